"""How a table writes its numbers and dates, where one column's cells cannot show it alone."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from ...facts.cells import Format, as_date, as_number, date_format
from ..text import warn
from .model import Column, WideTable

_Found = tuple[str, Format, bool]  # a column, how it is written, and whether that must be declared

_YEAR_LAST: Final = re.compile(r"\d{1,2}([-/.])\d{1,2}\1\d{4}")


def find_formats(tables: Sequence[WideTable]) -> dict[str, Format]:
    """By relation. One that two tables write differently is text, since either reading is wrong."""
    declared = {name: way for table in tables for name, way in table.rules.formats.items()}
    shown: dict[str, Format] = {}
    needed: dict[str, Format] = {}
    for table in tables:
        for name, way, is_needed in (*_number_formats(table), *_date_formats(table)):
            if shown.setdefault(name, way) != way and name not in declared:
                needed[name] = "text"
                _warn(table, f"tables write {name!r} in two ways, so it is not compared")
            elif is_needed:
                needed.setdefault(name, way)
    return needed | declared


def _number_formats(table: WideTable) -> Iterator[_Found]:
    """In a text file `1,5` shows a decimal comma, and then `1.200` beside it is twelve hundred."""
    marks = {name: _decimal_mark(table.columns[name]) for name in table.names}
    shown = set(marks.values()) - {"", "text"}
    usual: Format = "decimal_comma" if table.delimiter and shown == {"decimal_comma"} else "number"
    for name, mark in marks.items():
        if mark != "text":
            yield name, mark or usual, (mark or usual) == "decimal_comma"
        # Semicolons are the delimiter where the comma is the decimal mark.
        if not mark and not shown and table.delimiter == ";" and name not in table.rules.formats:
            values = table.columns[name].values
            cell = min((values.having(",") or values.having(".")).sample)
            advice = _advice(table, name, '"number" or "decimal_comma"')
            _warn(table, f"{cell!r} in {name!r} is read as {as_number(cell)}; {advice}")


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


def _date_formats(table: WideTable) -> Iterator[_Found]:
    """Dates such as `03/04/2024` follow the table's other dates, if those show a way."""
    orders = {
        name: date_format(column.values)
        for name, column in table.columns.items()
        if any(map(_YEAR_LAST.match, column.values.sample)) and column.type == "date"
    }
    shown = set(orders.values()) - {""}
    for name, order in orders.items():
        if order:
            yield name, order, False
            continue
        values = table.columns[name].values
        doubtful = [v for v in values if as_date(v) is None and as_date(v, "day_first")]
        if doubtful and len(shown) == 1:
            yield name, min(shown), True
        elif doubtful and name not in table.rules.formats:
            cause = f"{min(doubtful)!r} in {name!r} could be day first or month first"
            advice = _advice(table, name, '"day_first" or "month_first"')
            _warn(table, f"{cause}, so such dates are not compared; {advice}")


def _advice(table: WideTable, name: str, choices: str) -> str:
    return f'in a pack, put "{name}" = {choices} under [tables."{table.name}".formats]'


def _warn(table: WideTable, cause: str) -> None:
    warn(table.home or table.name, None, cause)
