"""A time that follows a clause is said of the same event: "bought Jazz in 2023"."""

from dataclasses import replace

from ...query.hops import hops_of
from ...query.tree import Aggregate, Every, Having, Measure, Query, Top, Where
from ..lexicon.edges import Edge, Graph
from .follow_ups import sorts_of
from .meaning import Clause, Filter, Hop, Things, narrowed, negated
from .queries import Queries, hop_along, path_text


class Occasions:
    def __init__(self, graph: Graph, queries: Queries) -> None:
        self._graph = graph
        self._queries = queries

    def attach(self, head: Things, clause: Clause) -> list[Things] | None:
        """`head` with the time put on the rows that it was last ranked or narrowed by.

        None if the clause is no such time, and may be about the noun itself.
        """
        link, time = clause.link, clause.other
        if time is None or time.edge is None or time.determiner != "unsaid" or time.form != "value":
            return None
        if link.verb or link.auxiliary or link.relative:
            return None
        timed = None if link.negated else self._same_time(head, time, time.edge.source)
        if link.negated and head.filters:
            return self._not_again(head, time, time.edge)
        return None if timed is None else [timed]

    def _not_again(self, head: Things, time: Things, column: Edge) -> list[Things] | None:
        """ "Ordered in 2023 but not in 2024" denies the same event at another time."""
        last = head.filters[-1]
        until = last.query if last.op == "leads" else None
        since = until.source if isinstance(until, Where) and until.op == "<" else None
        if not isinstance(since, Where) or since.op != ">=":
            return None
        if since.measure != path_text((hop_along(column),)):
            return []
        again = self._at(since.source, time, column.source)
        return [] if again is None else [narrowed(head, negated(last._replace(query=again)))]

    def _same_time(self, head: Things, time: Things, rows: str) -> Things | None:
        rank = head.rank
        if rows in head.sorts:
            return None
        if rank is not None and rank.measure is not None:
            summed = self._in_sum(rank.measure, time, rows)
            return None if summed is None else head._replace(rank=rank._replace(measure=summed))
        timed = self._in_filter(head.filters[-1], time, rows) if head.filters else None
        return None if timed is None else head._replace(filters=(*head.filters[:-1], timed))

    def _in_filter(self, filter: Filter, time: Things, rows: str) -> Filter | None:
        if filter.op == "not":
            denied = self._in_filter(filter.parts[0], time, rows)
            return None if denied is None else negated(denied)
        if filter.op != "leads":
            summed = self._in_sum(filter.measure, time, rows)
            is_fixed = not isinstance(filter.value, Query)  # another's sum would need the time too
            return filter._replace(measure=summed) if summed is not None and is_fixed else None
        event = self._as_far_as(filter, rows)
        timed = None if event is None else self._at(event[1], time, rows)
        return None if event is None or timed is None else Filter("leads", event[0], timed)

    def at_an_extreme(self, head: Things, column: Edge, is_first: bool) -> list[Things]:
        """`head`, narrowed by only the first or the last of the rows that it was narrowed by."""
        *others, last = head.filters
        event = self._as_far_as(last, column.source) if last.op == "leads" else None
        if event is None:
            return []
        top = Top(event[1], 1, path_text((hop_along(column),)), is_first)
        return [head._replace(filters=(*others, Filter("leads", event[0], top)))]

    def _as_far_as(self, filter: Filter, rows: str) -> tuple[tuple[Hop, ...], Query] | None:
        """A filter's hops up to the table `rows`, and those of its rows that lead on."""
        for at, hop in enumerate(filter.hops if any(h.backward for h in filter.hops) else (), 1):
            if (rows, hop.relation, not hop.backward) in self._graph.edges:
                if not self._goes_on_from(rows, filter.hops[at:], filter.query):
                    return None
                passed = filter.query or Every(rows)
                if filter.hops[at:]:
                    passed = Having(Every(rows), path_text(filter.hops[at:]), filter.query)
                return filter.hops[:at], passed
        return None

    def _goes_on_from(self, rows: str, hops: tuple[Hop, ...], end: Query | None) -> bool:
        """Several tables may have a column of one name, so one hop does not tell which is met."""
        if hops:
            return (rows, hops[0].relation, hops[0].backward) in self._graph.edges
        return end is None or rows in sorts_of(end, self._graph)

    def _in_sum(self, measure: Measure, time: Things, rows: str) -> Aggregate | None:
        """ "Spent the most in 2023" adds up the totals of that year's invoices."""
        if not isinstance(measure, Aggregate) or measure.function == "count":
            return None
        hops = hops_of(measure.path) or []
        if (
            len(hops) < 2
            or (rows, hops[-2].relation, not hops[-2].backward) not in self._graph.edges
        ):
            return None
        if (rows, hops[-1].relation, False) not in self._graph.edges:
            return None
        among = self._at(measure.among or Every(rows), time, rows)
        return None if among is None else replace(measure, among=among)

    def _at(self, query: Query, time: Things, rows: str) -> Query | None:
        owner = Things(frozenset([rows]), query)
        return self._queries.of(self._queries.as_owner(time._replace(owner=owner)))
