"""A wide table from the rows of a text file or a sheet, as people lay them out."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Final

import numpy as np

from ...errors import InputError
from ...facts.cells import as_number
from ..rows.header import header_index, looks_like_data
from ..rows.layout import HEADER_ROWS, Row, filled, is_remark, is_rule, outside, shown
from ..table_rules import Shape
from ..text import File, warn
from .model import Column, WideTable, distinct_names
from .texts import Ints

NULLS: Final = ("NULL", "null", "\\N")
TOTAL: Final = re.compile(r"(?:grand )?totals?:?|sum", re.IGNORECASE)
UNIT: Final = re.compile(r"[(\[][^\d\"']*\d?[)\]]")


def table_of_rows(
    file: File, name: str, origin: str, rows: Iterator[Row], shape: Shape | None
) -> WideTable:
    sample = list(islice(rows, HEADER_ROWS))
    header_line, header = checked_header(file, sample, shape)
    below = (row for row in chain(sample, rows) if row[0] > header_line)
    data = list(_data_rows(file, header, below))
    if len(data) > 1 and _gives_units(data[0][1], data[1][1]):
        line, cells = data.pop(0)
        warn(file, line, f"left out {shown(cells)}, which gives units")
    _drop_footnotes(file, header, data)
    _drop_totals(file, data)
    if not data:
        warn(file, None, "has a header but no rows")
    width = max([len(header), *(len(cells) for _, cells in data)])
    names = [*header, *[""] * (width - len(header))]
    columns = [
        Column.of(cells[n] if n < len(cells) else "" for _, cells in data) for n in range(width)
    ]
    columns = [_without_nulls(column) for column in columns]
    places = np.array([line for line, _ in data], np.int64)
    return WideTable(name, str(file), origin, places, named_columns(file, names, columns, places))


def checked_header(file: File, sample: list[Row], shape: Shape | None) -> Row:
    """The header and its line. Edges may do without one, and a table is taken at its word."""
    if all(is_remark(cells) for _, cells in sample):
        raise InputError.at(file, None, "the file is empty")
    index = header_index(sample)
    line, header = sample[index]
    if shape != "table" and looks_like_data(header, sample[index + 1 :]):
        if shape == "edges":
            return line - 1, ["source", "target", *distinct_names([""] * len(header))[2:]]
        cause = (
            f"{shown(header)} looks like data, not a header; add one. Or pass --as table if it is"
            " one, --as edges if the rows are edges, or --columns 1,2,3 if they are triples"
        )
        raise InputError.at(file, line, cause)
    for above, cells in sample[:index]:
        if len(filled(cells)) > 1 and not cells[0].startswith("#"):
            warn(file, above, f"left out {shown(cells)}, which is above the header")
    return line, header


def _data_rows(file: File, header: list[str], rows: Iterator[Row]) -> Iterator[Row]:
    width = filled(header)[-1] + 1
    for line, cells in rows:
        is_layout = cells[0][:1] in "#`-=:" and (is_rule(cells) or is_remark(cells, spaced=True))
        if is_layout or cells[:width] == header[:width]:
            continue
        if not any(cells[:width]):
            warn(file, line, outside(line, cells))
            continue
        is_footnote = len(cells) == 1 < width - 1  # judged once the last row is known
        if len(cells) < width and not is_footnote:
            cause = f"short row: {len(cells)} of {width} cells in {shown(cells)}"
            raise InputError.at(file, line, cause)
        if any(cells[len(header) :]):
            cause = f"long row: {len(cells)} cells, not {width}, in {shown(cells)}"
            raise InputError.at(file, line, f"{cause}; quote a cell that holds the delimiter")
        yield line, cells


def _gives_units(cells: list[str], below: list[str]) -> bool:
    """They are in brackets; or the row has no name, and only words where the next has numbers."""
    pairs = [(cell, under) for cell, under in zip(cells, below, strict=False) if cell]
    is_over_numbers = all(as_number(a) is None and as_number(b) is not None for a, b in pairs)
    return (not cells[0] and is_over_numbers) or all(UNIT.fullmatch(cell) for cell, _ in pairs)


def _drop_footnotes(file: File, header: list[str], data: list[Row]) -> None:
    """Lone cells at the end, set off by an empty row, are remarks on the table."""
    end = len(data)
    while end and len(filled(data[end - 1][1])) == 1 < len(filled(header)):
        end -= 1
    start = next((n for n in range(max(end, 1), len(data)) if data[n][0] > data[n - 1][0] + 1), 0)
    if start:
        for line, cells in data[start:]:
            warn(file, line, f"left out {shown(cells)}, which is below the table")
        del data[start:]
    width = filled(header)[-1] + 1
    for line, cells in data:
        if len(cells) < width:
            raise InputError.at(file, line, f"short row: 1 of {width} cells in {shown(cells)}")


def _drop_totals(file: File, data: list[Row]) -> None:
    """A row that is called a total, and is the sum of the others, would double every sum."""
    called = [row for row in data if any(map(TOTAL.fullmatch, row[1][:2]))]
    if len(called) != 1 or len(data) < 3:
        return
    line, cells = called[0]
    for n, cell in enumerate(cells):
        for way in ("number", "decimal_comma"):
            total = as_number(cell, way)
            each = (as_number(other[n], way) or 0 for _, other in data if n < len(other))
            if total and sum(each) == 2 * total:
                warn(file, line, f"left out {shown(cells)}, which adds up the other rows")
                data.remove(called[0])
                return


def _without_nulls(column: Column) -> Column:
    if not any(null in column.values for null in NULLS):
        return column
    return column.mapped(lambda value: "" if value in NULLS else value)


def named_columns(
    file: File, header: list[str], columns: list[Column], places: Ints
) -> dict[str, Column]:
    """A column with no name is kept if most rows fill it, unless it only numbers them."""
    found: dict[str, Column] = {}
    names = distinct_names([" ".join(name.split()) for name in header])
    for given, name, column in zip(header, names, columns, strict=True):
        is_index = not given and not found and all(map(str.isdigit, column.values))
        if given or (2 * len(column.rows) > len(places) and not is_index):
            found[name] = column
        elif column.values and not is_index:
            cause = f"left out a column that has no name: {shown(column.values.sample)}"
            warn(file, int(places[column.rows[0]]), cause)
    return found
