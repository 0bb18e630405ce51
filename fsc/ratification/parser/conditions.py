"""A clause as a condition on a noun's things, or as a measure of each."""

from decimal import Decimal
from typing import NamedTuple

from ...query.tree import Aggregate, Every, Fold, Having, Measure, Name, Query
from ..lexicon.edges import Edge, Graph
from ..lexicon.senses import SLIGHT
from .meaning import (
    FROM_TABLE,
    IMPLIED,
    INDIRECT,
    ONCE,
    REPEATED,
    THE_ONE,
    Clause,
    Filter,
    Hop,
    Link,
    Rank,
    Things,
    combined,
    is_bare,
    is_measured,
    names_a_relation,
    narrowed,
    negated,
    with_rank,
)
from .measures import measure_along
from .queries import Queries, is_of_the_whole, path_text, role_hops, turned
from .ways import Way, Ways

Attached = list[tuple[Things, int]]


class Condition(NamedTuple):
    """A `filter` or a `rank` for things of `sorts`."""

    sorts: frozenset[str]
    cost: int
    filter: Filter | None = None
    rank: Rank | None = None
    used: tuple[str, ...] = ()
    is_single: bool = False  # a thing can meet only one condition of this kind
    is_implied: bool = False  # no word names its column
    column: Edge | None = None


class Conditions:
    """`via` are hops that come first: from a city, say, back to the rows that have it."""

    def __init__(self, graph: Graph) -> None:
        self.queries = Queries(graph)
        self._ways = Ways(graph, self.queries)
        self._schema = graph.schema

    def of(
        self, head: Things, clause: Clause, role: Edge | None = None, via: tuple[Hop, ...] = ()
    ) -> list[Condition]:
        link, other = clause.link, clause.other
        if link.repeat == INDIRECT:
            deep = clause._replace(link=link._replace(repeat=REPEATED))
            near = clause._replace(link=link._replace(repeat=ONCE))
            each = [self.of(head, deep, role, via), self.of(head, near, role, via)]
            return (
                []
                if link.negated or not names_a_relation(link)
                else _coordinated("but_not", each, False)
            )
        if clause.options:
            return _joined("any", [self.of(head, option, role, via) for option in clause.options])
        if other is not None and other.options:
            plain = link._replace(negated=False)
            each = [self.of(head, Clause(plain, option), role, via) for option in other.options]
            # "In France and Spain" can only mean either; "of A and B" may, as may "not A and B".
            may_be_either = (
                link.preposition == "of" or link.is_gap or link.negated or not head.sorts
            )
            found = _coordinated(other.joiner, each, may_be_either)
        elif other is not None and _is_universal(link, other) and (role is None or via):
            return []  # "depends on all of them" is more than a query can say
        else:
            if other is not None and link.negated:  # Ada is not "not in the same city as Ada"
                other = other._replace(apart_from=None)
            ways = self._ways.between(head, link, other, role, bool(via))
            found = [one for way in ways for one in self._along(way, other, via)]
        if not link.negated:
            return found
        return [
            Condition(head.sorts, one.cost, negated(one.filter), None, one.used)
            for one in found
            if one.filter is not None and one.rank is None and head.sorts
            if not (one.filter.op == "in" and _is_its_own_kind(one.filter.query, head))
            if not (one.is_single and any(_is_idle(one.filter, each) for each in head.filters))
        ]

    def measures(
        self, head: Things, link: Link, other: Things, via: tuple[Hop, ...] = ()
    ) -> list[tuple[Measure, int]]:
        """ "Number of albums" or "total price" as a measure of each of `head`, and its cost."""
        ways = self._ways.between(head, link, other, None, bool(via))
        found = [(measure_along(way, other, via, self.queries), way.cost) for way in ways]
        return [(measure, cost) for measure, cost in found if measure is not None]

    def _along(self, way: Way, other: Things | None, via: tuple[Hop, ...]) -> list[Condition]:
        used = tuple([hop.relation for hop in way.hops[:1]])
        used += (FROM_TABLE + way.first_met,) if way.first_met else ()
        is_implied = way.tail is not None and way.tail.determiner == "unsaid"
        if used and is_implied:
            used += (IMPLIED,)
        if other is None or not is_measured(other):
            filter, is_single = self._tie(way, via), way.is_single and not via
            if filter is not None and other is not None and other.apart_from is not None:
                filter = combined("all", [filter, negated(Filter("in", query=other.apart_from))])
            column = None if way.tail is None else way.tail.edge
            condition = Condition(
                way.sorts, way.cost, filter, None, used, is_single, is_implied, column
            )
            summed = None if via else _on_the_sum(way)
            sums = [] if summed is None else [condition._replace(filter=summed)]
            return [condition, *sums] if filter else []
        measure = measure_along(way, other, via, self.queries)
        if measure is None or bool(other.bound) == bool(other.extreme):
            return []
        if other.extreme is not None:
            rows = way.rows if isinstance(measure, str) and not way.hops else None
            own = None if rows is None or is_bare(rows) else self._same_as(rows)
            return [
                Condition(way.sorts, way.cost, own, other.extreme._replace(measure=measure), used)
            ]
        tests = []
        for op, value in other.bound:
            if isinstance(value, Name) and self._schema.sort_of(value.name) not in way.sorts:
                return []
            theirs = Fold(value, "max", measure) if isinstance(value, Name) else value
            tests.append(Filter(op, measure=measure, value=theirs))
        return [Condition(way.sorts, way.cost, combined("all", tests), None, used)]

    def _tie(self, way: Way, via: tuple[Hop, ...]) -> Filter | None:
        rows, hops = way.rows, via + way.hops
        if way.tail is not None:
            held = self.queries.holding(way.tail)
            if held is None or rows is None or (not hops and is_bare(rows)):
                return None if via else held
            rows = narrowed(rows, held)
        if rows is None or (hops and is_bare(rows) and way.is_exact and not via):
            return Filter("leads", hops)
        if not hops:
            return self._same_as(rows)
        query = self.queries.of(rows)
        if query is None:
            return Filter("leads", hops) if is_bare(rows) else None
        if way.fence is not None:
            at = len(via) + way.fence[0]
            hops, query = hops[:at], Having(Every(way.fence[1]), path_text(hops[at:]), query)
        return Filter("leads", hops, query)

    def _same_as(self, rows: Things) -> Filter | None:
        """Being one of `rows`, which are of the noun's own sort."""
        if rows.filters and is_bare(rows._replace(filters=())):
            return combined("all", list(rows.filters))
        query = self.queries.of(rows)
        if query is None and rows.owner is not None and is_bare(rows.owner):
            if is_of_the_whole(rows) or rows.repeat == INDIRECT or rows.determiner == THE_ONE:
                return None
            return combined("all", [Filter("leads", turned(role_hops(rows))), *rows.filters])
        return None if query is None else Filter("in", query=query)


def restricted(head: Things, condition: Condition, may_be_named: bool = False) -> list[Things]:
    """The phrase under a condition, if it can take it."""
    filter, rank = condition.filter, condition.rank
    if filter is not None and _clashes(head, filter, condition):
        return []
    is_narrower = not head.sorts or len(condition.sorts) < len(head.sorts)
    sorts = condition.sorts if is_narrower else head.sorts
    things = head._replace(sorts=sorts, used=head.used + condition.used)
    if (
        filter is not None
        and filter.op == "in"
        and isinstance(filter.query, Name)
        and not may_be_named
    ):
        if head.edge is not None or head.filters or head.rank or not isinstance(head.base, Every):
            return []  # only a bare noun can be put beside a name: "the album Big Ones"
        named = things._replace(base=filter.query, form="name")
        return [named if is_bare(head) else narrowed(named, Filter("in", query=head.base))]
    is_unsaid = head.base is None and head.edge is None and not head.options
    if is_unsaid and len(sorts) == 1 and not condition.used and _is_from_a_name(filter):
        things = things._replace(base=Every(min(sorts)))  # "which of Ada's books" are books
    if filter is not None:
        things = narrowed(things, filter)
    if rank is None:
        return [things]
    if head.rank is not None and (head.rank.measure is not None or head.rank.by_frequency):
        return []
    return [with_rank(things, rank._replace(n=(head.rank or rank).n, by_frequency=False))]


def _on_the_sum(way: Way) -> Filter | None:
    """A team with "over 50 goals" may have them in all, or have a player who has. The two tie."""
    tail, rows = way.tail, way.rows
    if tail is None or tail.edge is None or rows is None or way.is_single or not way.hops:
        return None
    if not (tail.edge.is_tally() and rows.form == "unsaid" and is_bare(rows)) or way.fence:
        return None
    bound = tail.filters[0] if len(tail.filters) == 1 else Filter("")
    total = Aggregate("sum", path_text(way.hops + role_hops(tail)))
    return bound._replace(measure=total) if bound.op in ("<", "<=", ">", ">=") else None


def _clashes(head: Things, filter: Filter, condition: Condition) -> bool:
    if filter.op == "leads" and filter in head.filters:
        return True  # two words were taken for the same thing
    if filter.op == "any" and any(_excludes(a, b) for a in filter.parts for b in head.filters):
        return True  # "in Paris, Texas or in Lima" is not in Paris either way
    is_implied = filter.op[0] in "<>" and condition.is_implied
    return condition.is_single and any(
        _excludes(filter, each.parts[0] if each.op == "not" else each)
        or (is_implied and _is_out_of_range(filter, each))
        for each in head.filters
    )


def _is_from_a_name(filter: Filter | None) -> bool:
    parts = () if filter is None else filter.parts if filter.op == "all" else (filter,)
    return any(each.op == "leads" and each.query is not None for each in parts)


def _is_its_own_kind(query: Query | None, head: Things) -> bool:
    """Nobody asks which tests are not tests."""
    return isinstance(query, Every) and head.sorts == {query.kind}


def _is_universal(link: Link, other: Things) -> bool:
    """The commonest "among all tracks" is not one that every track has."""
    is_range = link.preposition in ("among", "across") and link.verb is None
    return other.determiner == "each" or (other.determiner == "all" and not is_range)


def _excludes(one: Filter, other: Filter) -> bool:
    """Nobody asks for what is in two countries at once."""
    return one.measure == other.measure and one.op == other.op == "="


def _is_out_of_range(one: Filter, other: Filter) -> bool:
    """Those "older than 23 and younger than 20" are two sets of people."""
    low, high = (one, other) if one.op.startswith(">") else (other, one)
    if not (isinstance(low.value, Decimal) and isinstance(high.value, Decimal)):
        return False
    is_range = one.measure == other.measure and (low.op[0], high.op[0]) == (">", "<")
    return is_range and low.value > high.value


def _is_idle(denied: Filter, known: Filter) -> bool:
    """Whether what is `known` of one cell already rules out what is `denied` of it."""
    if denied.op == known.op == "all":  # two years
        ends = [(part.op, part.measure) for part in denied.parts]
        if [op for op, _ in ends] != [">=", "<"] or ends != [
            (p.op, p.measure) for p in known.parts
        ]:
            return False
        days = [str(part.value) for part in (*denied.parts, *known.parts)]
        return days[1] <= days[2] or days[3] <= days[0]
    if denied.op == known.op == "leads" and denied.hops == known.hops:
        return isinstance(denied.query, Name) and isinstance(known.query, Name)
    return _excludes(denied, known) and denied.value != known.value


def _coordinated(joiner: str, each: list[list[Condition]], may_be_either: bool) -> list[Condition]:
    if joiner == "but_not":
        held = [one.filter for one in each[0] if one.filter and one.is_single]
        lacking = [
            one._replace(filter=negated(one.filter))
            for one in each[1]
            if one.filter and not any(_is_idle(one.filter, known) for known in held)
        ]
        return _joined("all", [each[0], lacking])
    if joiner == "or":
        return _joined("any", each)
    both = [one for one in _joined("all", each) if not one.is_single]
    if joiner == "both":
        return both
    return both + [one for one in _joined("any", each) if one.is_single or may_be_either]


def _joined(op: str, each: list[list[Condition]]) -> list[Condition]:
    """For each of the first list, the cheapest of every other; at a tie, one that starts alike."""
    usable = [[one for one in ones if one.filter and one.rank is None] for ones in each]
    joined = []
    for first in usable[0] if all(usable) else []:
        chosen = [first]
        for others in usable[1:]:
            costs = [one.cost - SLIGHT * (one.used == first.used) for one in others]
            chosen.append(others[costs.index(min(costs))])
        filter = Filter(op, parts=tuple([one.filter for one in chosen if one.filter]))
        sorts = frozenset().union(*[one.sorts for one in chosen])
        is_one_cell = len({(one.used, one.column) for one in chosen}) == 1
        is_single = is_one_cell and all(one.is_single for one in chosen)
        cost = max([one.cost for one in chosen])
        column = first.column if is_one_cell else None
        joined.append(Condition(sorts, cost, filter, None, first.used, is_single, column=column))
    return joined
