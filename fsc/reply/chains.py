"""The facts behind each answer. They are looked for only when someone asks."""

from itertools import islice
from typing import Final, NamedTuple

import numpy as np

from ..facts.fact_set import Fact
from ..facts.kinds import KIND
from ..facts.name_sets import NameSet, name_set
from ..generation.set_walk import SetWalk
from ..generation.ways import Way, shortest_ways, ways
from ..query.paths import hop_text
from ..query.tree import (
    Aggregate,
    Both,
    Either,
    Every,
    Fold,
    Follow,
    Having,
    Measure,
    Pair,
    Query,
    Step,
    Table,
    Top,
    Where,
    Without,
)
from ..regions.admissibility import AdmissibilityRegion
from ..regions.measures import Cells
from ..regions.measuring import is_one_hop
from ..regions.plans import NO_LIMIT, RegionPlan
from ..regions.set_moves import leading_to, moves, reached
from ..regions.space import Space

MAX_FACTS_OF_MEASURE: Final = 100  # chains to the values of one thing


class Chain(NamedTuple):
    """The `way` by which the query's paths reach a thing, after an `earlier` chain to its start.

    `grounds` are the facts for which its conditions hold.
    """

    way: Way | None = None
    earlier: "Chain | None" = None
    grounds: tuple[Fact, ...] = ()

    @property
    def length(self) -> int:
        return 0 if self.way is None else self.way.length

    def legs(self) -> "list[Chain]":
        return [self] if self.earlier is None else [*self.earlier.legs(), self]

    def facts(self, with_grounds: bool) -> list[Fact]:
        found: list[Fact] = []
        for leg in self.legs():
            found += [] if leg.way is None else leg.way.facts()
            found += leg.grounds if with_grounds else ()
        return list(dict.fromkeys(found)) if with_grounds else found

    def because(self, facts: list[Fact]) -> "Chain":
        return self._replace(grounds=(*self.grounds, *facts))


def path_chains(plan: RegionPlan, space: Space, things: list[str]) -> list[Chain]:
    """For a walk from one name."""
    ends = set(things) - ({plan.subject} if plan.answers_subject else set())
    found = shortest_ways(plan, space, {plan.subject: 0}, ends) if ends else {}
    return [Chain(found.get(thing)) for thing in things]


class SetChains:
    """For a walk of sets. Each part of the query is retraced for just the things wanted."""

    def __init__(self, walk: SetWalk) -> None:
        self.walk = walk
        self.plan = walk.plan
        self.space = walk.plan.space

    def of_things(self, things: list[str]) -> list[Chain]:
        query = self.plan.query
        found = self._chains(query, name_set(self.plan.numbered.names, things))
        return [found[thing] if any(found[thing]) else self._of_kind(thing) for thing in things]

    def behind_value(self) -> NameSet:
        """The things that a fold's value comes from."""
        query, things, folded = self.plan.query, self.walk.found, self.walk.folded
        if not isinstance(query, Fold) or folded is None or folded.measured is None:
            return things
        row = slice(folded.row, folded.row + 1)
        if isinstance(query.path, str) and isinstance(folded.measured, Cells):
            value = NameSet(things.table, folded.measured.ends[row])
            return things.both(leading_to(self.space, self._route(query.path), value))
        return things.subset(folded.measured.owners[row])

    def _route(self, path: str) -> RegionPlan:
        return self.plan.route(path, self.plan.ban)

    def _chains(self, query: Query, wanted: NameSet) -> dict[str, Chain]:
        if not len(wanted) or not isinstance(query, Step | Pair):
            return dict.fromkeys(wanted.names(), Chain())
        if isinstance(query, Pair):
            return self._of_pair(query, wanted)
        if isinstance(query, Follow):
            return self._followed(query, wanted)
        chains = self._chains(query.source, wanted)
        grounds = self._grounds(query, wanted)
        return {thing: chain.because(grounds.get(thing, [])) for thing, chain in chains.items()}

    def _of_pair(self, query: Pair, wanted: NameSet) -> dict[str, Chain]:
        chains = self._chains(query.left, wanted.both(self.walk.things_of(query.left)))
        if isinstance(query, Without):
            return chains
        others = self._chains(query.right, wanted.both(self.walk.things_of(query.right)))
        for thing, other in others.items():
            own = chains.get(thing, other)
            if isinstance(query, Both):
                first, second = (own, other) if own.length else (other, own)
                chains[thing] = first.because(second.facts(True))
            else:
                chains[thing] = min(own, other, key=lambda chain: chain.length)
        return chains

    def _followed(self, query: Follow, wanted: NameSet) -> dict[str, Chain]:
        sources = self.walk.things_of(query.source)
        route = self.plan.route(query.path, self.plan.bound_of(query, sources))
        if is_one_hop(route) and not _has_path(query.source):
            sources = self._first_sources(route, sources, wanted)
        elif len(sources) > 1:
            sources = sources.both(leading_to(self.space, route, wanted))
        earlier = self._chains(query.source, sources)
        starts = {thing: chain.length for thing, chain in earlier.items()}
        found = shortest_ways(route, self.space, starts, set(wanted.names()))
        return {thing: Chain(way, earlier[way.start]) for thing, way in found.items()}

    def _first_sources(self, route: RegionPlan, sources: NameSet, wanted: NameSet) -> NameSet:
        """One source for each thing: a million rows may all name the same city."""
        firsts = []
        for passage in route.passages[0]:
            for each in moves(self.space, passage.region, wanted.numbers, back=True):
                kept = sources.holds(each.ends)
                firsts.append(each.ends[kept][np.unique(each.places[kept], return_index=True)[1]])
        return sources.subset(np.unique(np.concatenate(firsts)))

    def _grounds(self, query: Step, wanted: NameSet) -> dict[str, list[Fact]]:
        if isinstance(query, Having):
            return self._ways_into(query, query.path, self.plan.limit, wanted)
        if isinstance(query, Where) and isinstance(query.measure, str):
            return self._ways_into(query, query.measure, self.plan.ban, wanted)
        measures: tuple[Measure, ...] = ()
        if isinstance(query, Where | Top):
            measures = (query.measure,)
        elif isinstance(query, Fold | Table):
            measures = (query.path,) if isinstance(query, Fold) else query.measures
        return {
            thing: [fact for measure in measures for fact in self._measured(thing, measure)]
            for thing in wanted.names()
        }

    def _ways_into(
        self, query: Step, path: str, bound: AdmissibilityRegion, wanted: NameSet
    ) -> dict[str, list[Fact]]:
        """From each thing to an end that met the condition, and on through what made that an end.

        One search backwards, among the names that the things lead to, serves them all.
        """
        ends_of = self.walk.condition_of(query).ends
        assert ends_of is not None
        route = self.plan.route(path, bound)
        near = NameSet(wanted.table, reached(self.space, route, wanted.numbers, on_the_way=True))
        ends = NameSet(wanted.table, reached(self.space, route, wanted.numbers)).both(ends_of())
        back = self.plan.route(
            path and f"^({path})", AdmissibilityRegion("", tokens=set(near.names()))
        )
        found = shortest_ways(back, self.space, dict.fromkeys(ends.names(), 0), set(wanted.names()))
        used = name_set(wanted.table, [way.start for way in found.values()])
        other = query.other if isinstance(query, Having) else None
        onward = {} if other is None else self._chains(other, used)
        return {
            thing: way.facts()[::-1] + onward.get(way.start, Chain()).facts(True)
            for thing, way in found.items()
        }

    def _measured(self, thing: str, measure: Measure) -> list[Fact]:
        route = self._route(measure if isinstance(measure, str) else measure.path)
        arrivals = (w for w in ways(route, self.space, {thing: 0}) if route.accepting[w.state])
        if isinstance(measure, Aggregate) and measure.among is not None:
            among, is_count = self.walk.things_of(measure.among), measure.function == "count"
            arrivals = (w for w in arrivals if among.has((w if is_count else w.before or w).token))
        return [fact for way in islice(arrivals, MAX_FACTS_OF_MEASURE) for fact in way.facts()]

    def _of_kind(self, thing: str) -> Chain:
        """For a thing that needs no other fact: those that make it one of the kinds asked for."""
        facts = self.plan.numbered.facts
        for kind in _kinds_in(self.walk.source):
            if kind in facts.linked(thing, KIND):
                return Chain(grounds=((thing, KIND, kind),))
            if self.plan.numbered.members(kind).has(thing):
                route = self.plan.route(
                    _kind_path(facts.kinds.instance_of, facts.kinds.kind_of), NO_LIMIT
                )
                way = shortest_ways(route, self.space, {thing: 0}, {kind}).get(kind)
                return Chain(grounds=() if way is None else tuple(way.facts()))
        return Chain()


def _kind_path(instance_of: list[str], kind_of: list[str]) -> str:
    first, more = ("|".join(map(hop_text, names)) for names in (instance_of + kind_of, kind_of))
    return f"({first})/({more})*" if more else first


def _has_path(query: Query) -> bool:
    """Whether the things of `query` may be reached by a path, and so by chains of any length."""
    if isinstance(query, Pair):
        return _has_path(query.left) or _has_path(query.right)
    return isinstance(query, Follow) or (isinstance(query, Step) and _has_path(query.source))


def _kinds_in(query: Query) -> list[str]:
    if isinstance(query, Every):
        return [query.kind]
    if isinstance(query, Pair):
        return _kinds_in(query.left) + (
            _kinds_in(query.right) if isinstance(query, Both | Either) else []
        )
    return _kinds_in(query.source) if isinstance(query, Step) else []
