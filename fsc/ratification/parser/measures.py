"""What is counted or added up for each thing, in "the most albums" or "a total over 20"."""

from ...query.tree import Aggregate, Measure, Name, Query
from .meaning import Hop, Things, is_bare, is_counted, is_quantity, is_value
from .queries import Queries, hop_along, path_text, role_hops
from .ways import Way


def measure_along(
    way: Way, other: Things, via: tuple[Hop, ...], queries: Queries
) -> "Measure | None":
    """None if no single measure says it: a path cannot have a condition halfway."""
    rows, tail, hops = way.rows, way.tail, via + way.hops
    if other.rank is not None or way.fence is not None:
        return None
    among: Query | None = None
    is_all = rows is None or is_bare(rows)
    if rows is not None and not (is_all and way.is_exact and not via):
        among = queries.of(rows)
        if among is None and not is_all:
            return None
    if tail is None:
        is_count = other.fold in ("", "count") and bool(hops) and not isinstance(among, Name)
        is_count = is_count and not (way.is_single and not via)  # it would never pass 1
        weight = queries.weight(other)
        if is_count and weight is not None:
            return Aggregate("sum", path_text((*hops, hop_along(weight))), among)
        return Aggregate("count", path_text(hops), among) if is_count else None
    path = path_text(hops + role_hops(tail))
    if not is_value(tail) or is_counted(other):
        ends = queries.ends(tail) if tail.filters else None
        is_always_one = way.is_single and not via
        if not is_all or is_always_one or other.fold not in ("", "count"):
            return None
        return None if tail.filters and ends is None else Aggregate("count", path, ends)
    is_number = tail.edge is not None and not tail.edge.is_identifier
    if (
        tail.filters
        or not path
        or (other.fold and not is_quantity(tail))
        or (hops and not is_number)
    ):
        return None
    if not hops or (way.is_single and is_all and not (via or other.fold)):
        return None if other.fold == "mean" and other.bound and not hops else path
    function = _function(other)
    return Aggregate(function, path, among) if function else None


def _function(other: Things) -> str:
    extreme = other.extreme
    if other.fold:
        return "sum" if other.fold == "count" else other.fold
    if extreme is None:
        return ""
    if extreme.by_frequency:  # "the most points"
        return "sum"
    return "min" if extreme.lowest else "max"
