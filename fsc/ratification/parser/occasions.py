"""A time that follows a clause is said of the same event: "bought Jazz in 2023"."""

from ...query.tree import Every, Having, Query
from ..lexicon.edges import Graph
from .meaning import Clause, Filter, Things, negated
from .queries import Queries, path_text


def on_the_same_occasion(
    head: Things, clause: Clause, graph: Graph, queries: Queries
) -> list[Things]:
    """`head` with the time put on the rows that its last condition passes, if they have one."""
    link, time = clause.link, clause.other
    if time is None or time.edge is None or time.determiner != "unsaid" or not head.filters:
        return []
    if link.verb or link.auxiliary or link.relative or link.negated or time.form != "value":
        return []
    last, rows = head.filters[-1], time.edge.source
    tie = last.parts[0] if last.op == "not" else last
    if tie.op != "leads" or not any(hop.backward for hop in tie.hops):
        return []
    found = []
    for at, hop in enumerate(tie.hops, 1):
        if (rows, hop.relation, not hop.backward) in graph.edges and rows not in head.sorts:
            passed: Query = tie.query or Every(rows)
            if tie.hops[at:]:
                passed = Having(Every(rows), path_text(tie.hops[at:]), tie.query)
            timed = queries.of(
                queries.as_owner(time._replace(owner=Things(frozenset([rows]), passed)))
            )
            both = Filter("leads", tie.hops[:at], timed)
            filters = (*head.filters[:-1], negated(both) if last.op == "not" else both)
            found += [] if timed is None else [head._replace(filters=filters)]
    return found[:1]
