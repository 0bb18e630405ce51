"""The columns that say when."""

from typing import Final

from .edges import Edge, Graph
from .senses import LOOSE

_OF_YEARS: Final = frozenset(
    "year yr season founded established formed built opened open released born date".split()
)
_PLAIN: Final = (["year"], ["date"], ["time"], ["timestamp"])


def holds_time(edge: Edge) -> bool:
    if edge.type != "number":
        return edge.type == "date"
    return edge.holds_years or not (_OF_YEARS.isdisjoint(edge.words) or edge.is_a_span())


def is_plain_time(edge: Edge, graph: Graph) -> bool:
    """A column called just "year" or "order date" says when its thing came about."""
    own = graph.sort_words.get(edge.source, [])
    return [word for word in edge.words if word not in own and word != "entry"] in _PLAIN


def times_among(edges: list[Edge], graph: Graph) -> list[tuple[Edge, int]]:
    """Each with what it costs where no word names it. A table's plain time comes first."""
    times = [edge for edge in edges if holds_time(edge)]
    plain = [edge for edge in times if is_plain_time(edge, graph)]
    sorts = {edge.source for edge in plain}
    return [(edge, LOOSE + LOOSE * (edge.source in sorts and edge not in plain)) for edge in times]
