"""Rows from a spreadsheet: choosing the sheet, and turning its values back into text."""

import datetime
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Final

from ...errors import InputError
from ..extras import needs_extra
from ..text import File, clean, read_bytes, warn
from .layout import HEADER_ROWS, Layout, Options, Row

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

WORKBOOK_SUFFIXES: Final = (".xlsx", ".xlsm", ".xls", ".ods")


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]

    def has_header(self, layout: Layout) -> bool:
        return any(layout.is_header(cells) for _, cells in self.rows[:HEADER_ROWS])


def workbook_rows(file: File, layout: Layout, options: Options) -> Iterator[Row]:
    """The rows of the one sheet that holds the table."""
    sheets = read_sheets(file, options)
    return iter(choose_sheet(file, sheets, layout).rows if sheets else ())


def read_sheets(file: File, options: Options) -> list[Sheet]:
    """Those that hold anything, or only the one that `options` names."""
    from .workbook_bounds import within_bounds

    data = within_bounds(file, read_bytes(file))
    with needs_extra("xlsx", file):
        from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [meta.name for meta in book.sheets_metadata if meta.typ == SheetTypeEnum.WorkSheet]
        if options.sheet is not None:
            wanted = [name for name in names if name.casefold() == options.sheet.casefold()]
            if not wanted:
                cause = f"no sheet is called {options.sheet!r}; it has {_listed(names)}"
                raise InputError.at(file, None, cause)
            names = wanted
        skip = options.skip or 0
        sheets = [Sheet(n, list(_rows(file, book.get_sheet_by_name(n), skip))) for n in names]
    except CalamineError as error:
        raise InputError.at(file, None, f"cannot be read as a workbook: {error}") from error
    return [sheet for sheet in sheets if sheet.rows]


def choose_sheet(file: File, sheets: list[Sheet], layout: Layout) -> Sheet:
    if len(sheets) == 1:
        return sheets[0]
    headed = [sheet for sheet in sheets if sheet.has_header(layout)]
    if len(headed) != 1:
        names = _listed([sheet.name for sheet in headed or sheets])
        advice = layout.advice("--sheet", "keep one")
        raise InputError.at(
            file, None, f"the table could be on any of the sheets {names}; {advice}"
        )
    others = _listed([sheet.name for sheet in sheets if sheet is not headed[0]])
    advice = layout.advice("--as table to read every sheet as a table", "remove them")
    cause = f"read the sheet {headed[0].name!r}, which has the header, and not {others}"
    warn(file, None, f"{cause}; {advice}")
    return headed[0]


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names))


def _rows(file: File, sheet: "CalamineSheet", skip: int) -> Iterator[Row]:
    if sheet.start is None:
        return
    first_row, first_column = sheet.start
    values = sheet.to_python()
    # A cell merged downwards is shown on all its rows, but stored only on the first.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        start, column = top - first_row, left - first_column
        if start >= 0 and 0 <= column < sheet.width:
            for row in values[start + 1 : bottom + 1 - first_row]:
                row[column] = values[start][column]
    margin = [""] * first_column
    for line, row in islice(enumerate(values, first_row + 1), max(0, skip - first_row), None):
        try:
            cells = [cell_text(value) for value in row]
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        if any(cells):
            yield line, margin + cells


def cell_text(value: object) -> str:
    """A typed value as a spreadsheet shows it by default, with dates in ISO form."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        # Excel keeps 15 digits; any beyond them are the noise of a formula.
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
