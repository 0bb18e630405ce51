"""How a table writes its numbers and dates, where one column's cells cannot show it alone."""

import re
from collections.abc import Sequence
from typing import Final

from ...facts.cells import Format, as_date, as_number, date_format
from ..text import warn
from .model import Column, WideTable

_YEAR_LAST: Final = re.compile(r"\d{1,2}([-/.])\d{1,2}\1\d{4}")


def find_formats(tables: Sequence[WideTable]) -> dict[str, Format]:
    """By relation. One that two tables write differently is text, since either reading is wrong."""
    found: dict[str, Format] = {}
    for table in tables:
        for name, format in (_number_formats(table) | _date_formats(table)).items():
            if found.setdefault(name, format) != format:
                found[name] = "text"
                warn(
                    table.home or table.name,
                    None,
                    f"tables write {name!r} in two ways, so it is not compared",
                )
    declared = {name: way for table in tables for name, way in table.rules.formats.items()}
    return {name: way for name, way in found.items() if way != "number"} | declared


def _number_formats(table: WideTable) -> dict[str, Format]:
    """`1,5` shows a decimal comma, and then `1.200` in the next column is twelve hundred."""
    shown = {name: _decimal_mark(table.columns[name]) for name in table.names}
    marks = set(shown.values())
    usual: Format = "decimal_comma" if marks & _MARKS == {"decimal_comma"} else "number"
    return {name: usual if mark == "" else mark for name, mark in shown.items() if mark != "text"}


_MARKS: Final = {"number", "decimal_comma"}


def _decimal_mark(column: Column) -> Format:
    """Empty if its numbers read both ways, and `text` if they have no mark or are no numbers."""
    sample = column.values.sample
    if column.is_list or 2 * sum(map(_is_number, sample)) <= len(sample):
        return "text"
    cells = (column.values.having(",") or column.values.having(".")).sample
    if not cells:
        return "text"
    with_point = sum(as_number(cell) is not None for cell in cells)
    with_comma = sum(as_number(cell, "decimal_comma") is not None for cell in cells)
    if with_point == with_comma:
        return ""
    either = sum(map(_is_number, cells))
    return "decimal_comma" if with_comma == either else "number"


def _is_number(cell: str) -> bool:
    return as_number(cell) is not None or as_number(cell, "decimal_comma") is not None


def _date_formats(table: WideTable) -> dict[str, Format]:
    """Dates such as `03/04/2024` follow the table's other dates, if those show a way."""
    orders = {
        name: date_format(column.values)
        for name, column in table.columns.items()
        if any(map(_YEAR_LAST.match, column.values.sample)) and column.type == "date"
    }
    shown = set(orders.values()) - {""}
    found: dict[str, Format] = {}
    for name in (name for name, order in orders.items() if not order):
        values = table.columns[name].values
        doubtful = [v for v in values if as_date(v) is None and as_date(v, "day_first")]
        if not doubtful or name in table.rules.formats:
            continue
        if len(shown) == 1:
            found[name] = min(shown)
        else:
            cause = (
                f"{min(doubtful)!r} in {name!r} could be day first or month first, so such dates"
                f' are not compared; in a pack, put "{name}" = "day_first" or "month_first"'
                f' under [tables."{table.name}".formats]'
            )
            warn(table.home or table.name, None, cause)
    return found
