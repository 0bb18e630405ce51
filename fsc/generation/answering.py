"""Walk whichever kind of plan a query has."""

from typing import Final

from ..errors import AmbiguousValueError
from ..geometry.conformal import IDENTITY, Motor, Point
from ..geometry.ranking import NEAREST, Ranker
from ..query.intent import Intent
from ..query.tree import Query
from ..regions.constrain import Plan, constrain
from ..regions.plans import RegionPlan
from ..regions.space import Space
from .result import GenerationResult, told_apart
from .set_walk import SetWalk
from .walk import walk

_ORIGIN: Final = Point(0.0, 0.0, 0.0)


def generate(
    plan: Plan,
    space: Space,
    persona: Motor,
    ranker: Ranker,
    field: Point,
    max_moves: int | None = None,
) -> GenerationResult:
    """A set is listed by label, or by its `top`. So only a walk from one name is ranked."""
    if not isinstance(plan, RegionPlan):
        return SetWalk(plan)
    result = walk(space, persona, ranker, field, plan, "", max_moves)
    if space.knowledge.has_things:
        label = space.knowledge.facts.label
        result.answers = told_apart(result.things, [label(thing) for thing in result.things])
        shown = dict(zip(result.things, result.answers, strict=True))
        result.endpoints = [shown[thing] for thing in result.endpoints]
    return result


def what_it_gives(query: Query, space: Space) -> frozenset[str]:
    """The ids of a query's things, its one value, or its rows as text."""
    try:
        result = generate(
            constrain(Intent(query, None), space, None), space, IDENTITY, NEAREST, _ORIGIN
        )
    except AmbiguousValueError:
        return frozenset()
    if result.rows is not None:
        return frozenset([repr(row) for row in result.rows])
    return frozenset(result.things or result.answers)
