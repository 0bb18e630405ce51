"""A time that follows a clause is said of the same event: "bought Jazz in 2023"."""

from dataclasses import replace

from ...query.hops import hops_of
from ...query.tree import Aggregate, Every, Having, Measure, Query, Where
from ..lexicon.edges import Edge, Graph
from .meaning import Clause, Filter, Things, narrowed, negated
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
        for at, hop in enumerate(filter.hops if any(h.backward for h in filter.hops) else (), 1):
            if (rows, hop.relation, not hop.backward) in self._graph.edges:
                passed = filter.query or Every(rows)
                if filter.hops[at:]:
                    passed = Having(Every(rows), path_text(filter.hops[at:]), filter.query)
                timed = self._at(passed, time, rows)
                return None if timed is None else Filter("leads", filter.hops[:at], timed)
        return None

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
