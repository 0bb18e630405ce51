"""A walk drawn as a tree, and why a name is not among its answers."""

from collections import deque
from collections.abc import Iterator
from typing import Final

from ..facts.fact_set import Fact
from ..facts.vocabulary import either, quoted
from ..query.intent import PathQuestion
from ..ratification.near_miss import unknown_name
from ..regions.admissibility import AdmissibilityRegion
from ..regions.plans import subject_limit
from ..regions.space import Space
from .response import CognitiveTurnResult

_MAX_INDENT: Final = 12  # deeper moves state their depth, so that output stays linear

_Place = tuple[str, int]  # a token in a state


def draw_walk(turn: CognitiveTurnResult) -> Iterator[str]:
    if turn.region is None:
        return
    yield turn.region.subject
    steps, answers = turn.admissibility_trace, set(turn.answers)
    has_sibling = _has_later_sibling([step.depth for step in steps])
    rails: list[str] = []
    for step, continues in zip(steps, has_sibling, strict=True):
        del rails[step.depth - 1 :]
        deep = f"(move {step.depth}, from {step.source}) " if step.depth > _MAX_INDENT else ""
        counts = f"{step.candidates_before.size():,} → {step.candidates_after.size():,} candidates"
        mark = ", answer" if step.destination in answers else ""
        yield (
            f"{''.join(rails[:_MAX_INDENT])}{'├─' if continues else '└─'} {deep}{step.destination}"
            f"  [{step.region_label}: {counts}, {step.verdict.value}{mark}]"
        )
        rails.append("│  " if continues else "   ")


def _has_later_sibling(depths: list[int]) -> list[bool]:
    found, open_depths = [], [0]
    for depth in reversed(depths):
        while open_depths[-1] > depth:
            open_depths.pop()
        found.append(open_depths[-1] == depth)
        open_depths.append(depth)
    return found[::-1]


def why_not(
    turn: CognitiveTurnResult, typed: str, space: Space, limits: list[AdmissibilityRegion]
) -> str:
    """Which part of which region kept a name out. `limits` are those that the caller gave."""
    names = space.knowledge.vocabulary.find(typed)
    if not names:
        return unknown_name(typed, space.knowledge.vocabulary).message
    if len(names) > 1:
        return f"{quoted(typed)} may mean {either(names)}."
    name, intent = names[0], turn.question
    if name in turn.answers:
        return f"{quoted(name)} is an answer."
    if intent is None or turn.region is None:
        return f"No region was built for this turn, so none judged {quoted(name)}."
    arrivals = _reach(intent, space)
    lead = f"{quoted(name)} is kept out by the "
    for place in arrivals:
        if place[0] == name and space.walked_path(intent.path).accepting[place[1]]:
            return lead + _limit_on_route(place, arrivals, intent, [*limits, subject_limit(intent)])
    region = f"of the region {intent.path}"
    if name in turn.tokens:
        return f"{quoted(name)} is walked on the way, but {intent.path} does not end there."
    if any(token == name and arrival for (token, _), arrival in arrivals.items()):
        return f"{lead}token set {region}: the question cannot be completed from it."
    return f"{lead}relation blade {region}: {_missing_move(name, arrivals, intent, space)}."


def _reach(intent: PathQuestion, space: Space) -> dict[_Place, tuple[_Place, Fact] | None]:
    """Every place that the blades alone allow, with a shortest way to it."""
    start = (intent.subject, 0)
    arrivals: dict[_Place, tuple[_Place, Fact] | None] = {start: None}
    pending = deque([start])
    while pending:
        source, state = place = pending.popleft()
        for move in space.walked_path(intent.path).transitions[state]:
            blade = space.hop(move.relation, move.backward).blade
            for links in space.opened(blade):
                targets = links.targets(source)
                for token in targets.names if targets else ():
                    if (token, move.target) not in arrivals:
                        arrivals[token, move.target] = (place, links.fact(source, token))
                        pending.append((token, move.target))
    return arrivals


def _limit_on_route(
    end: _Place,
    arrivals: dict[_Place, tuple[_Place, Fact] | None],
    intent: PathQuestion,
    limits: list[AdmissibilityRegion],
) -> str:
    place: _Place | None = end
    while place is not None:
        arrival = arrivals[place]
        for limit in limits if arrival or place == end else ():
            if not limit.holds(place[0]):
                region = f"token set of the region {quoted(limit.label)}"
                if place[0] == end[0]:
                    return f"{region}, which does not hold it."
                return f"{region}, which does not hold {quoted(place[0])}, on the way to it."
        place = arrival[0] if arrival else None
    return f'token set of the region "the object", which holds only {quoted(intent.target or "")}.'


def _missing_move(
    name: str,
    arrivals: dict[_Place, tuple[_Place, Fact] | None],
    intent: PathQuestion,
    space: Space,
) -> str:
    sources = {
        token for token, state in arrivals if space.walked_path(intent.path).transitions[state]
    }
    for relation in space.knowledge.relations.all:
        for links in space.knowledge.links[relation.name]:
            neighbours = links.targets(name)
            for other in neighbours.names if neighbours else ():
                if other in sources:
                    head, spelling, tail = links.fact(name, other)
                    fact = f"{quoted(head)} {spelling} {quoted(tail)}"
                    return f"the fact {fact} is of another relation or direction"
    return f"it admits only moves by a fact, and none leads there from {quoted(intent.subject)}"
