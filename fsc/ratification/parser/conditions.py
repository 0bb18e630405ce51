"""A clause as a condition on a noun's things, or as a measure of each."""

from typing import NamedTuple

from ...query.tree import Aggregate, Every, Having, Measure, Name, Query
from ..lexicon.edges import Edge, Graph
from ..lexicon.senses import SLIGHT
from .meaning import (
    Clause,
    Filter,
    Hop,
    Link,
    Rank,
    Things,
    combined,
    is_bare,
    is_measured,
    is_quantity,
    is_value,
    narrowed,
    negated,
)
from .queries import Queries, path_text, role_hops
from .ways import Way, Ways


class Condition(NamedTuple):
    """A `filter` or a `rank` for things of `sorts`."""

    sorts: frozenset[str]
    cost: int
    filter: Filter | None = None
    rank: Rank | None = None
    used: tuple[str, ...] = ()
    is_single: bool = False  # a thing can meet only one condition of this kind


class Conditions:
    """`via` are hops that come first: from a city, say, back to the rows that have it."""

    def __init__(self, graph: Graph) -> None:
        self.queries = Queries(graph)
        self._ways = Ways(graph)

    def of(
        self, head: Things, clause: Clause, role: Edge | None = None, via: tuple[Hop, ...] = ()
    ) -> list[Condition]:
        link, other = clause.link, clause.other
        if clause.options:
            each = [self.of(head, option, role, via) for option in clause.options]
            return _joined("any", each)
        if other is not None and other.options:
            each = [
                self.of(head, Clause(link._replace(negated=False), option), role, via)
                for option in other.options
            ]
            is_open = link.preposition == "of" or link.is_gap or link.negated or not head.sorts
            found = self._coordinated(other.joiner, each, is_open)
        elif other is not None and other.determiner == "all" and role is None and not via:
            return []  # "depends on all of them" is more than any query here says
        else:
            ways = self._ways.between(head, link, other, role)
            found = [each for way in ways for each in self._along(way, other, via)]
        if not link.negated:
            return found
        return [
            each._replace(filter=negated(each.filter), sorts=head.sorts, is_single=False)
            for each in found
            if each.filter is not None and head.sorts
        ]

    def _coordinated(
        self, joiner: str, each: list[list[Condition]], is_open: bool
    ) -> list[Condition]:
        if joiner == "but_not":
            kept = [c._replace(filter=negated(c.filter)) for c in each[1] if c.filter is not None]
            return _joined("all", [each[0], kept])
        both, either = _joined("all", each), _joined("any", each)
        if joiner == "or":
            return either
        possible = [condition for condition in both if not condition.is_single]
        if joiner == "both":
            return possible
        # "In France and Spain" can only mean either; "of A and B" may, and "not A and B" may too.
        return possible + [condition for condition in either if condition.is_single or is_open]

    def _along(self, way: Way, other: Things | None, via: tuple[Hop, ...]) -> list[Condition]:
        used = tuple([hop.relation for hop in way.hops[:1]])
        if other is None or not is_measured(other):
            filter = self._tie(way, via)
            return (
                []
                if filter is None
                else [Condition(way.sorts, way.cost, filter, None, used, way.is_single and not via)]
            )
        measure = self.measure(way, other, via)
        if measure is None:
            return []
        if other.extreme is not None:
            rank = other.extreme._replace(measure=measure)
            own = self._own_filters(way) if isinstance(measure, str) else None
            return [] if other.bound else [Condition(way.sorts, way.cost, own, rank, used)]
        tests = [Filter(op, measure=measure, value=value) for op, value in other.bound]
        return [Condition(way.sorts, way.cost, combined("all", tests), None, used)] if tests else []

    def _own_filters(self, way: Way) -> Filter | None:
        rows = way.rows
        return None if way.hops or rows is None or is_bare(rows) else self._same_as(rows)

    def _tie(self, way: Way, via: tuple[Hop, ...]) -> Filter | None:
        rows, tail, hops = way.rows, way.tail, via + way.hops
        held = None if tail is None else self.queries.holding(tail)
        if (
            held is not None
            and tail is not None
            and held.query is None
            and (tail.rank or tail.is_closed)
        ):
            return None
        if rows is None:
            return Filter("leads", hops) if held is None else None if via else held
        if not hops:
            own = self._same_as(rows)
            return (
                own
                if held is None or own is None
                else held
                if is_bare(rows)
                else combined("all", [own, held])
            )
        if (
            held is None
            and is_bare(rows)
            and way.arrives_only_there
            and way.fence is None
            and not via
        ):
            return Filter("leads", hops)
        query = self.queries.of(rows if held is None else narrowed(rows, held))
        if query is None:
            return Filter("leads", hops) if is_bare(rows) and held is None else None
        if way.fence is not None and way.fence[0] < len(way.hops):
            at = len(via) + way.fence[0]
            hops, query = hops[:at], Having(Every(way.fence[1]), path_text(hops[at:]), query)
        return Filter("leads", hops, query)

    def _same_as(self, rows: Things) -> Filter | None:
        """Being one of `rows`, which are of the noun's own sort."""
        if rows.edge is None and rows.rank is None and is_bare(rows._replace(filters=())):
            if rows.filters or rows.form == "unsaid":
                return (
                    Filter("all", parts=rows.filters) if len(rows.filters) != 1 else rows.filters[0]
                )
        query = self.queries.of(rows)
        if query is None and rows.edge is not None and rows.owner and is_bare(rows.owner):
            back = tuple([hop._replace(backward=not hop.backward) for hop in role_hops(rows)])
            return combined("all", [Filter("leads", back), *rows.filters])
        return None if query is None else Filter("in", query=query)

    def measures(
        self, head: Things, link: Link, other: Things, via: tuple[Hop, ...] = ()
    ) -> list[tuple[Measure, int]]:
        """ "Number of albums" or "total price" as a measure of each of `head`, and its cost."""
        ways = self._ways.between(head, link, other, None)
        found = [(self.measure(way, other, via), way.cost) for way in ways]
        return [(measure, cost) for measure, cost in found if measure is not None]

    def measure(self, way: Way, other: Things, via: tuple[Hop, ...]) -> "Measure | None":
        rows, tail, hops = way.rows, way.tail, via + way.hops
        if other.rank is not None or (tail is not None and tail.is_closed and other.fold == ""):
            return None
        if tail is not None and tail.is_closed:
            rows = tail.owner
        is_open = rows is None or (
            is_bare(rows) and way.arrives_only_there and way.fence is None and not via
        )
        among: Query | None = None if rows is None or is_open else self.queries.of(rows)
        if (not is_open and among is None and rows is not None and not is_bare(rows)) or (
            isinstance(among, Name) and tail is None
        ):
            return None
        if way.fence is not None and way.fence[0] < len(way.hops):
            return None
        if tail is None:
            is_count = other.fold in ("", "count", "sum") and bool(hops)
            return Aggregate("count", path_text(hops), among) if is_count else None
        path = path_text(hops + role_hops(tail))
        is_counted = other.determiner == "distinct" or bool(
            other.fold == "count" or other.bound or (other.extreme and other.extreme.by_frequency)
        )
        if (
            not is_value(tail)
            or (is_counted and not is_quantity(tail))
            or other.determiner == "distinct"
        ):
            if (
                (rows is not None and not is_bare(rows))
                or way.fence is not None
                or other.fold == "mean"
            ):
                return None
            ends = self.queries.ends(tail) if tail.filters else None
            return None if tail.filters and ends is None else Aggregate("count", path, ends)
        if tail.filters or not path or (other.fold and not is_quantity(tail)):
            return None
        if not hops or (way.is_single and not via and is_open):
            return path if other.fold != "mean" or not other.bound or hops else None
        extreme = other.extreme
        function = other.fold or ("" if extreme is None else "min" if extreme.lowest else "max")
        if extreme is not None and extreme.by_frequency and not other.fold:
            function = "sum"  # "the most points"
        return (
            Aggregate("sum" if function == "count" else function, path, among) if function else None
        )


def _joined(op: str, each: list[list[Condition]]) -> list[Condition]:
    """One condition from each list: the cheapest that start alike, else the cheapest."""
    joined = []
    for first in each[0]:
        chosen = [first]
        for others in each[1:]:
            usable = [other for other in others if other.filter is not None and other.rank is None]
            if usable:
                chosen.append(min(usable, key=lambda c: c.cost - SLIGHT * (c.used == first.used)))
        filters = [c.filter for c in chosen if c.filter is not None and c.rank is None]
        if len(filters) == len(each):
            sorts = frozenset().union(*[condition.sorts for condition in chosen])
            is_single = all(c.is_single and c.used == first.used for c in chosen)
            cost = max([condition.cost for condition in chosen])
            joined.append(
                Condition(
                    sorts, cost, Filter(op, parts=tuple(filters)), None, first.used, is_single
                )
            )
    return joined
