"""Counts, sums, extremes and tables, read off the things that a walk ends at."""

from fractions import Fraction
from typing import NamedTuple

from ..facts.amounts import number_text
from ..facts.name_sets import NameSet
from ..query.tree import Fold, Measure, Table
from ..regions.comparisons import Value, value_at
from ..regions.extremes import best_row
from ..regions.measures import Cells, Measured, Totals, for_arithmetic
from ..regions.measuring import Measurer, is_one_hop
from ..regions.set_moves import reached


class Folded(NamedTuple):
    """A value, if there is one. That of a `min` or `max` is in `row` of what was `measured`."""

    value: Value | None
    measured: Measured | None = None
    row: int = 0


def fold(query: Fold, things: NameSet, measurer: Measurer) -> Folded:
    plan, path = measurer.plan, query.path
    if query.function == "count" and isinstance(path, str):
        ends = reached(plan.space, plan.route(path, plan.ban), things.numbers) if path else things
        return _number(len(ends))
    measured = measurer.measure(query.source, things, path, by_owner=False)
    if query.function == "count":
        return _number(len(measured.owners))
    measured = for_arithmetic(measured, path)
    if not isinstance(path, str) or is_one_hop(plan.route(path, plan.ban)):
        measurer.note_missing(measured, path, things)
    if query.function in ("min", "max"):
        measurer.note_order(measured, path)
        row = best_row(measured, query.function == "min")
        return Folded(None) if row is None else Folded(value_at(measured, row), measured, row)
    measurer.note_unread(measured, path, "number")
    if isinstance(measured, Totals):
        total, count = measured.total(), len(measured.owners)
    else:
        units, places = measured.amounts()
        total = Fraction(int(units.sum()), 10**places)
        count = len(units) - len(measured.unread("number"))
    if not count:
        return Folded(None)
    return _number(total / count if query.function == "mean" else total)


def _number(number: Fraction | int) -> Folded:
    return Folded(Value("number", Fraction(number), number_text(number)))


def table_column(
    query: Table, measure: Measure, things: NameSet, measurer: Measurer
) -> list[str | None]:
    """One cell for each of `things`, in their order. Several values are joined by commas."""
    measured = measurer.measure(query.source, things, measure, by_owner=True)
    if isinstance(measured, Cells) and not isinstance(measure, str):  # a min or max
        texts = [value_at(measured, row).text for row in range(len(measured.owners))]
    else:
        texts = measured.texts(slice(None))
    column: list[str | None] = [None] * len(things)
    several: dict[int, set[str]] = {}
    for at, text in zip(things.numbers.searchsorted(measured.owners).tolist(), texts, strict=True):
        first = column[at]
        if first is None:
            column[at] = text
        else:
            several.setdefault(at, {first}).add(text)
    for at, values in several.items():
        column[at] = ", ".join(sorted(values))
    return column
