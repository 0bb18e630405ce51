"""What "it", "those" and "what about X?" mean after an earlier question."""

from dataclasses import fields, replace

from ...facts.schema import PLAIN
from ...query.paths import compile_path, hop_text, is_name, unquoted
from ...query.tree import (
    Aggregate,
    Both,
    Either,
    Every,
    Fold,
    Follow,
    Name,
    Query,
    Table,
    Where,
    Without,
)
from ..lexicon.edges import ANY, Graph
from ..lexicon.senses import Sense
from .chart import Chart, Parse
from .meaning import Things


def earlier_things(previous: Query | None, graph: Graph) -> Things | None:
    """What was counted or listed, if the last answer was a number or a table."""
    if previous is None:
        return None
    query = previous.source if isinstance(previous, Fold | Table) else previous
    if isinstance(query, Follow) and _is_their_label(query, graph):
        query = query.source  # a list of names stands for the things that have them
    return Things(_sorts(query, graph), query, form="pronoun")


def _is_their_label(step: Follow, graph: Graph) -> bool:
    sorts = _sorts(step.source, graph) if is_name(step.path) else frozenset()
    edges = [graph.edges.get((sort, unquoted(step.path), False)) for sort in sorts]
    return bool(edges) and all(edge is not None and edge.is_label for edge in edges)


def _sorts(query: Query, graph: Graph) -> frozenset[str]:
    if isinstance(query, Name):
        return frozenset([graph.schema.sort_of(query.name)])
    if isinstance(query, Every):
        return frozenset(graph.schema.sorts_of(query.kind))
    if isinstance(query, Follow):
        return _sorts_after(_sorts(query.source, graph), query.path, graph)
    if isinstance(query, Both):
        return _sorts(query.left, graph) & _sorts(query.right, graph) or frozenset([PLAIN])
    if isinstance(query, Either):
        return _sorts(query.left, graph) | _sorts(query.right, graph)
    return _sorts(query.left if isinstance(query, Without) else query.parts()[0], graph)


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


def what_about(chart: Chart, previous: Query | None, graph: Graph) -> list[Parse[Query]]:
    """The earlier query with another name or cell. If it had two that fit, both are readings."""
    found = []
    for lead in [] if previous is None else chart.at(0, "what_about"):
        for opening in [
            each for one in chart.maybe(lead, "preposition") for each in chart.maybe(one, "article")
        ]:
            for word in chart.at(opening.end, "name") + chart.at(opening.end, "value"):
                sense = word.value.sense
                assert previous is not None
                for old in _replaceable(previous, sense, graph):
                    found.append(opening.then(word, _swapped(previous, old, sense)))
    return found


def _replaceable(query: Query, sense: Sense, graph: Graph) -> list[object]:
    found: list[object] = []
    pending = [query]
    while pending:
        part = pending.pop()
        pending += part.parts()
        if isinstance(part, Name) and sense.edge is None:
            is_alike = graph.schema.sort_of(part.name) == sense.sort
            found += (
                [part]
                if is_alike or graph.has_triples or sense.sort in _sorts_like(part, graph)
                else []
            )
        elif isinstance(part, Where) and sense.edge is not None and part.op == "=":
            is_same = part.measure == hop_text(sense.edge.relation)
            found += [(part.measure, part.value)] if is_same else []
    return list(dict.fromkeys(found))


def _sorts_like(name: Name, graph: Graph) -> set[str]:
    """Sorts that stand in one transitive relation, as models and sources do."""
    edges = graph.leaving.get(graph.schema.sort_of(name.name), [])
    return {sort for edge in edges if edge.is_transitive for sort in edge.targets}


def _swapped(query: Query, old: object, sense: Sense) -> Query:
    if isinstance(query, Name):
        return Name(sense.text) if query == old else query
    changes = {each.name: _within(getattr(query, each.name), old, sense) for each in fields(query)}  # type: ignore[arg-type]
    if isinstance(query, Where) and (query.measure, query.value) == old:
        changes["value"] = sense.text
    return replace(query, **changes)  # type: ignore[type-var]


def _within(value: object, old: object, sense: Sense) -> object:
    if isinstance(value, Aggregate) and value.among is not None:
        return replace(value, among=_swapped(value.among, old, sense))
    if isinstance(value, tuple):
        return tuple([_within(each, old, sense) for each in value])
    return _swapped(value, old, sense) if isinstance(value, Query) else value
