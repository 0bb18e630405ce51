"""Rows from a spreadsheet: choosing the sheet, and turning its values back into text."""

import datetime
import io
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Final

from ..errors import InputError
from .extras import needs_extra
from .layout import HEADER_ROWS, Layout, Options, Row
from .text import File, clean, read_bytes, warn

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

WORKBOOK_SUFFIXES: Final = (".xlsx", ".xlsm", ".xls", ".ods")


def workbook_rows(file: File, layout: Layout, options: Options) -> Iterator[Row]:
    data = read_bytes(file)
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
        sheets = [book.get_sheet_by_name(name) for name in names]
    except CalamineError as error:
        raise InputError.at(file, None, f"cannot be read as a workbook: {error}") from error
    sheets = [sheet for sheet in sheets if sheet.height]
    if not sheets:
        return iter(())
    sheet = sheets[0] if len(sheets) == 1 else _choose(file, sheets, layout)
    return _rows(file, sheet, options.skip or 0)


def _choose(file: File, sheets: "list[CalamineSheet]", layout: Layout) -> "CalamineSheet":
    headed = [
        sheet
        for sheet in sheets
        if any(layout.is_header(cells) for _, cells in islice(_rows(file, sheet, 0), HEADER_ROWS))
    ]
    if len(headed) != 1:
        names = _listed([sheet.name for sheet in headed or sheets])
        advice = layout.advice("--sheet", "keep one")
        raise InputError.at(
            file, None, f"the table could be on any of the sheets {names}; {advice}"
        )
    others = _listed([sheet.name for sheet in sheets if sheet is not headed[0]])
    warn(file, None, f"read the sheet {headed[0].name!r}, which has the header, and not {others}")
    return headed[0]


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names))


def _rows(file: File, sheet: "CalamineSheet", skip: int) -> Iterator[Row]:
    values = sheet.to_python(skip_empty_area=False)
    # A cell merged downwards is shown on all its rows, but stored only on the first.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in values[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = values[top][column]
    for line, row in enumerate(values[skip:], skip + 1):
        try:
            cells = [cell_text(value) for value in row]
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        if any(cells):
            yield line, cells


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
