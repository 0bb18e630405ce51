"""Rows from a spreadsheet: choosing the sheet, and turning its values back into text."""

import datetime
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Final

from ...errors import InputError
from ..extras import needs_extra
from ..text import File, clean, read_bytes, warn
from .layout import HEADER_ROWS, Layout, Options, Row

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

WORKBOOK_SUFFIXES: Final = (".xlsx", ".xlsm", ".xls", ".ods")

_Merged = list[tuple[tuple[int, int], tuple[int, int]]]  # each range's first and last cell
_ODS_MERGED_DOWNWARDS: Final = re.compile(rb'number-rows-spanned="(?!1")')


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
        sheets = [
            Sheet(sheet.name, list(_rows(file, sheet, merged, skip)))
            for sheet, merged in _open_sheets(file, data, book, names)
        ]
    except CalamineError as error:
        raise InputError.at(file, None, f"cannot be read as a workbook: {error}") from error
    return [sheet for sheet in sheets if sheet.rows]


def _open_sheets(
    file: File, data: bytes, book: "CalamineWorkbook", names: list[str]
) -> Iterator[tuple["CalamineSheet", _Merged]]:
    from python_calamine import MergedCellsNotSupported

    try:
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            yield sheet, sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in any sheet of an ODS file, whatever its suffix
        import zipfile  # slow to import, and this module loads at start-up

        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            if _ODS_MERGED_DOWNWARDS.search(parts.read("content.xml")):
                cause = "a cell that is merged downwards is read on its first row only"
                warn(file, None, f"{cause}; save the file as .xlsx to have it on each")
        for name in names:
            yield book.get_sheet_by_name(name, load_merged_cells=False), []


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


def _rows(file: File, sheet: "CalamineSheet", merged: _Merged, skip: int) -> Iterator[Row]:
    if sheet.start is None:
        return
    first_row, first_column = sheet.start
    values = sheet.to_python()
    # A cell merged downwards is shown on all its rows, but stored only on the first.
    for (top, left), (bottom, _) in merged:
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
