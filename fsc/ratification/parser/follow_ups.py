"""What "it" and "those" mean after an earlier question."""

from ...facts.schema import PLAIN
from ...query.paths import compile_path, is_name, unquoted
from ...query.tree import Both, Either, Every, Fold, Follow, Name, Query, Table, Without
from ..lexicon.edges import ANY, Graph
from .meaning import Things


def earlier_things(previous: Query | None, graph: Graph) -> Things | None:
    """What was counted or listed, if the last answer was a number or a table."""
    if previous is None:
        return None
    query = previous.source if isinstance(previous, Fold | Table) else previous
    if isinstance(query, Follow) and _is_their_label(query, graph):
        query = query.source  # a list of names stands for the things that have them
    return Things(sorts_of(query, graph), query, form="pronoun")


def _is_their_label(step: Follow, graph: Graph) -> bool:
    sorts = sorts_of(step.source, graph) if is_name(step.path) else frozenset()
    edges = [graph.edges.get((sort, unquoted(step.path), False)) for sort in sorts]
    return bool(edges) and all(edge is not None and edge.is_label for edge in edges)


def sorts_of(query: Query, graph: Graph) -> frozenset[str]:
    if isinstance(query, Name):
        return frozenset([graph.schema.sort_of(query.name)])
    if isinstance(query, Every):
        return frozenset(graph.schema.sorts_of(query.kind))
    if isinstance(query, Follow):
        return _sorts_after(sorts_of(query.source, graph), query.path, graph)
    if isinstance(query, Both):
        return sorts_of(query.left, graph) & sorts_of(query.right, graph) or frozenset([PLAIN])
    if isinstance(query, Either):
        return sorts_of(query.left, graph) | sorts_of(query.right, graph)
    return sorts_of(query.left if isinstance(query, Without) else query.parts()[0], graph)


def _sorts_after(sorts: frozenset[str], text: str, graph: Graph) -> frozenset[str]:
    if not text:
        return sorts
    path = compile_path(text, graph.resolve)
    reached = [(sort, 0) for sort in sorts]
    for sort, state in reached:
        for move in path.transitions[state]:
            for source in (sort, ANY):
                edge = graph.edges.get((source, move.relation, move.backward))
                targets = [] if edge is None else [(each, move.target) for each in edge.targets]
                reached += [each for each in targets if each not in reached]
    return frozenset([sort for sort, state in reached if path.accepting[state]] or [PLAIN])
