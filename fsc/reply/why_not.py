"""Why a name is not among the answers."""

from ..facts.name_sets import NameSet, name_set
from ..facts.vocabulary import either, quoted
from ..generation.set_walk import SetWalk
from ..generation.ways import Way, ways
from ..query.intent import PathQuestion
from ..query.tree import Both, Either, Every, Follow, Pair, Query, Step, Top, Where
from ..ratification.near_miss import unknown_name
from ..regions.admissibility import AdmissibilityRegion
from ..regions.measuring import Measurer
from ..regions.plans import NO_LIMIT, RegionPlan, passages_of, subject_limit
from ..regions.set_moves import leading_to
from ..regions.space import Space
from .response import CognitiveTurnResult


def why_not(turn: CognitiveTurnResult, typed: str, limits: list[AdmissibilityRegion]) -> str:
    """Which condition, or which part of a region, kept a name out. `limits` are the caller's."""
    knowledge = turn.space.knowledge
    names = knowledge.vocabulary.find(typed)
    if not names:
        return unknown_name(typed, knowledge.vocabulary).message
    if len(names) > 1:
        return f"{quoted(typed)} may mean {either(names)}."
    name, walk = names[0], turn.walk
    shown = quoted(knowledge.facts.label(name))
    if name in walk.things:
        return f"{shown} is an answer."
    if isinstance(walk, SetWalk):
        if walk.found.has(name):
            return f"{shown} is among the things that the answer is made from."
        for limit in limits:
            if not limit.holds(name):
                return f"{shown} is kept out by the {_token_set(limit)}, which does not hold it."
        lost = name_set(walk.found.table, [name])
        return f"{shown} is kept out {_Sets(walk, name).cause(walk.source, lost)}."
    if turn.question is None or turn.region is None:
        return f"No region was built for this turn, so none judged {shown}."
    return f"{shown} is {_on_path(name, turn.question, turn, limits)}."


def _token_set(limit: AdmissibilityRegion) -> str:
    return f"token set of the region {quoted(limit.label)}"


class _Sets:
    """Goes back through a query, to the last part that the name or a way to it got as far as."""

    def __init__(self, walk: SetWalk, name: str) -> None:
        self.walk = walk
        self.name = name

    def cause(self, query: Query, lost: NameSet) -> str:
        """`query` gave none of `lost`: the name, or else the things that would have led to it."""
        if isinstance(query, Either):
            return f"{self.cause(query.left, lost)}; and {self.cause(query.right, lost)}"
        if isinstance(query, Follow):
            return self._not_reached(query, lost)
        if not isinstance(query, Step | Pair):
            which = "of that kind" if isinstance(query, Every) else "that thing"
            if lost.has(self.name):
                return f"by {query}: it is not {which}"
            return f"by {query}: nothing that leads to it is {which}"
        source = query.source if isinstance(query, Step) else query.left
        removed = lost.both(self.walk.things_of(source))
        if not len(removed):
            return self.cause(source, lost)
        if isinstance(query, Both):
            return self.cause(query.right, removed)
        thing = self.name if removed.has(self.name) else removed.names()[0]
        condition = f"by the condition {query.call()}"
        if thing != self.name:
            label = quoted(self.walk.plan.numbered.facts.label(thing))
            condition += f", which removed {label}, on the way to it"
        return condition + self._value(query, thing)

    def _not_reached(self, query: Follow, lost: NameSet) -> str:
        plan = self.walk.plan
        starts = leading_to(plan.space, plan.route(query.path, NO_LIMIT), lost)
        if not len(starts):
            return f"by {query.call()}: no facts lead there by that path"
        if not len(starts.both(self.walk.things_of(query.source))):
            return self.cause(query.source, starts)
        bound = plan.bound_of(query, self.walk.things_of(query.source))
        return f"by the {_token_set(bound)}, which closes every way there by {query.call()}"

    def _value(self, query: Query, thing: str) -> str:
        if not isinstance(query, Where | Top) or not query.measure:
            return ""
        measurer = Measurer(self.walk.plan, self.walk.things_of)
        things = name_set(self.walk.found.table, [thing])
        texts = measurer.measure(query.source, things, query.measure, True).texts(slice(5))
        values = " and ".join(map(quoted, texts))
        return f": its {query.measure} is {values}" if texts else f": it has no {query.measure}"


def _on_path(
    name: str, question: PathQuestion, turn: CognitiveTurnResult, limits: list[AdmissibilityRegion]
) -> str:
    space, path = turn.space, turn.space.walked_path(question.path)
    blades_alone = RegionPlan(question.subject, passages_of(path, space, NO_LIMIT), path.accepting)
    sources, is_reached = set(), False
    for way in ways(blades_alone, space, {question.subject: 0}):
        if way.token == name and path.accepting[way.state]:
            bounds = [*limits, subject_limit(question)]
            return f"kept out by the {_limit_on(way, question, bounds, space)}"
        is_reached = is_reached or (way.token == name and way.before is not None)
        if path.transitions[way.state]:
            sources.add(way.token)
    region = f"of the region {question.path}"
    if name in turn.tokens:
        return f"walked on the way, but {question.path} does not end there"
    if is_reached:
        return f"kept out by the token set {region}: the question cannot be completed from it"
    return (
        f"kept out by the relation blade {region}: {_missing_move(name, sources, question, space)}"
    )


def _limit_on(
    end: Way, question: PathQuestion, limits: list[AdmissibilityRegion], space: Space
) -> str:
    label = space.knowledge.facts.label
    way: Way | None = end
    while way is not None:
        for limit in limits if way.before is not None or way is end else ():
            if not limit.holds(way.token):
                if way.token == end.token:
                    return f"{_token_set(limit)}, which does not hold it"
                blocked = quoted(label(way.token))
                return f"{_token_set(limit)}, which does not hold {blocked}, on the way to it"
        way = way.before
    target = quoted(label(question.target or ""))
    return f'token set of the region "the object", which holds only {target}'


def _missing_move(name: str, sources: set[str], question: PathQuestion, space: Space) -> str:
    knowledge, label = space.knowledge, space.knowledge.facts.label
    for relation in knowledge.relations.all:
        for links in knowledge.links[relation.name]:
            neighbours = links.targets(name)
            for other in neighbours.names if neighbours else ():
                if other in sources:
                    head, spelling, tail = links.fact(name, other)
                    fact = f"{quoted(label(head))} {spelling} {quoted(label(tail))}"
                    return f"the fact {fact} is of another relation or direction"
    subject = quoted(label(question.subject))
    return f"it admits only moves by a fact, and none leads there from {subject}"
