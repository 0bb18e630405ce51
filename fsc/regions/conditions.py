"""Each condition of a query as a region: a token set, labelled with the condition's own text."""

from collections.abc import Callable
from typing import NamedTuple

from ..errors import AmbiguousValueError
from ..facts.name_sets import NameSet, distinct
from ..facts.names import Numbers
from ..facts.store import Rows
from ..facts.vocabulary import quoted
from ..query.tree import Both, Fold, Having, Pair, Query, Top, Where
from .admissibility import AdmissibilityRegion
from .comparisons import Value, rows_among, rows_where, typed_value, value_at
from .extremes import best_row, ranked
from .measures import Cells, Measured, for_arithmetic
from .measuring import Measurer, is_one_hop
from .set_moves import joined, last_moves, leading_to, reached


class Condition(NamedTuple):
    """`ends` are where a path had to lead for it to hold, and `order` ranks those that pass."""

    region: AdmissibilityRegion
    ends: Callable[[], NameSet] | None = None
    order: Numbers | None = None


def other_side(query: Pair, others: NameSet) -> Condition:
    """The right of `&` or `-`."""
    if isinstance(query, Both):
        return Condition(AdmissibilityRegion(query.call(), members=others))
    return Condition(AdmissibilityRegion(query.call(), non_members=others))


def having(query: Having, things: NameSet, measurer: Measurer) -> Condition:
    space, route = measurer.plan.space, measurer.plan.route(query.path, measurer.plan.limit)

    def all_ends() -> NameSet:
        return NameSet(things.table, reached(space, route, things.numbers))

    ends = None if query.other is None else measurer.things_of(query.other)
    if is_one_hop(route) and (ends is None or len(ends) >= len(things)):
        found = last_moves(space, route, things.numbers)
        starts = [
            each.places if ends is None else each.places[ends.holds(each.ends)] for each in found
        ]
        members = things.subset(distinct(joined(starts)))
    else:
        members = leading_to(space, route, all_ends() if ends is None else ends)
    region = AdmissibilityRegion(query.call(), members=members)
    return Condition(region, all_ends if ends is None else lambda: ends)


def where(
    query: Where, things: NameSet, measurer: Measurer, fold: Callable[[Fold], Value | None]
) -> Condition:
    measured = measurer.measure(query.source, things, query.measure, by_owner=False)
    rows = _rows_that_pass(query, measured, measurer, fold)
    owners = measured.owners.take(rows)
    members = things.subset(owners if measured.is_one_each else distinct(owners))
    if not isinstance(query.measure, str) or not isinstance(measured, Cells):
        return Condition(AdmissibilityRegion(query.call(), members=members))

    def ends() -> NameSet:
        return NameSet(things.table, distinct(measured.tokens[rows]))

    route = measurer.plan.route(query.measure, measurer.plan.ban)
    if query.measure and not is_one_hop(route):  # those were only the last to hold the values
        members = leading_to(measurer.plan.space, route, ends())
    return Condition(AdmissibilityRegion(query.call(), members=members), ends)


def _rows_that_pass(
    query: Where, measured: Measured, measurer: Measurer, fold: Callable[[Fold], Value | None]
) -> Rows:
    if isinstance(query.value, Fold):
        value = fold(query.value)
    elif isinstance(query.value, Query):
        others = measurer.things_of(query.value)
        cells = measurer.measure(query.value, others, "", by_owner=False)
        if query.op in ("=", "!=") and isinstance(measured, Cells) and _are_names(cells):
            return rows_among(measured, query.op, others)
        value = _only_value(query, cells)
    else:
        value = typed_value(query.value, query.op, measured)
    if value is None:
        measurer.notes[f"There is nothing to compare with: {query.value} gives no value."] = None
        return measured.owners[:0].nonzero()[0]
    if value.type == "number":
        measured = for_arithmetic(measured, query.measure)
    measurer.note_unread(measured, query.measure, value.type)
    if value.type == "text" and query.op in ("=", "!="):
        measurer.note_spelling(value.text)
    return rows_where(measured, query.op, value)


def _are_names(cells: Measured) -> bool:
    """Whether they are to be matched one by one, and not read as one number or date."""
    is_labelled = isinstance(cells, Cells) and cells.shown is not cells.tokens
    return len(cells.owners) > 1 or (
        len(cells.owners) == 1 and (is_labelled or cells.type == "text")
    )


def _only_value(query: Where, cells: Measured) -> Value | None:
    low, high = best_row(cells, True), best_row(cells, False)
    if low is None or high is None:
        return None
    least, most = value_at(cells, low), value_at(cells, high)
    if least.exact != most.exact:
        raise AmbiguousValueError(
            f"{query.op} needs one value, but {query.value} gives {len(cells.owners):,}, from "
            f"{quoted(least.text)} to {quoted(most.text)}. Ask for their min() or max()."
        )
    return least


def top(query: Top, things: NameSet, measurer: Measurer) -> Condition:
    measured = measurer.measure(query.source, things, query.measure, by_owner=True)
    measured = for_arithmetic(measured, query.measure)
    measurer.note_order(measured, query.measure)
    measurer.note_missing(measured, query.measure, things)
    order = ranked(measured, query.n, query.lowest)
    if len(order) > query.n:
        measurer.notes[
            f"There is a tie at the cut, so {len(order):,} are kept, not {query.n:,}."
        ] = None
    region = AdmissibilityRegion(query.call(), members=things.subset(distinct(order)))
    return Condition(region, order=order)
