"""Read cases from JSON Lines, tables and plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any, Final

from pydantic import ValidationError

from fsc.errors import InputError
from fsc.readers.rows.delimited import DELIMITED_SUFFIXES, delimited_rows, has_header
from fsc.readers.rows.json_lines import DECODER, JSON_SUFFIXES, json_records, looks_like_json
from fsc.readers.rows.layout import Options, Row, filled, header_key
from fsc.readers.rows.table import Table
from fsc.readers.rows.workbook import WORKBOOK_SUFFIXES, workbook_rows
from fsc.readers.text import File, read_text

from .case import FIELDS, LISTS, PROMPTS, Case, case_of, columns_of
from .packed import Packed

__all__ = ["CASE_SUFFIXES", "Case", "load_cases", "read_cases"]

CASE_SUFFIXES: Final[tuple[str, ...]] = (*JSON_SUFFIXES, *DELIMITED_SUFFIXES, *WORKBOOK_SUFFIXES)

_Record = tuple[int, dict[str, Any]]

_QUESTIONS: Final = (*PROMPTS, "querytext")


def load_cases(file: str | PathLike[str]) -> list[Case]:
    """The cases of `file`, in its order."""
    return list(read_cases(file))


def read_cases(file: str | PathLike[str]) -> Iterator[Case]:
    records = Packed(_records(file))
    if not records:
        raise InputError.at(file, None, "holds no cases")
    own_lines = all(this != following for (this, _), (following, _) in pairwise(records))
    lines: dict[str, int] = {}
    for position, (line, record) in enumerate(records, 1):
        try:
            case = case_of(record, line if own_lines else position)
        except ValidationError as error:
            cause = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise InputError.at(file, line, cause) from error
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        if case.id in lines:
            cause = f"the id {case.id!r} is already used on line {lines[case.id]}"
            raise InputError.at(file, line, cause)
        lines[case.id] = line
        yield case


def _records(file: File) -> Iterator[_Record]:
    suffix = Path(file).suffix.lower()
    layout = _CaseLayout()
    if suffix in WORKBOOK_SUFFIXES:
        return _from_table(file, Table(file, workbook_rows(file, layout, Options()), layout))
    text = read_text(file)
    if suffix not in ("", *CASE_SUFFIXES):
        cause = f"cases are read from {' '.join(CASE_SUFFIXES)}, not {suffix}"
        raise InputError.at(file, None, cause)
    if suffix in JSON_SUFFIXES or looks_like_json(text):
        return _from_json(file, text)
    if suffix in ("", ".txt") and not has_header(text, layout):
        lines = enumerate(map(str.strip, text.split("\n")), 1)
        return ((n, {"prompt": line}) for n, line in lines if line and not _is_comment(line))
    return _from_table(file, Table(file, delimited_rows(file, text, layout, Options()), layout))


def _is_comment(line: str) -> bool:
    return line.startswith(("# ", "```"))


def _from_json(file: File, text: str) -> Iterator[_Record]:
    for line, record in json_records(file, text):
        if not isinstance(record, dict):
            raise InputError.at(file, line, 'a case is an object, such as {"prompt": "..."}')
        try:
            columns = columns_of(tuple(record))
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        values = list(record.values())
        yield line, {field: values[column] for field, column in columns.items()}


def _from_table(file: File, table: Table) -> Iterator[_Record]:
    for line, cells in table:
        record: dict[str, Any] = {field: cells[column] for field, column in table.columns.items()}
        for field in LISTS:
            if record.get(field):
                try:
                    record[field] = _list_cell(record[field])
                except (ValueError, RecursionError) as error:
                    cause = f'{field} is not a JSON array such as ["a", "b"]: {error}'
                    raise InputError.at(file, line, cause) from error
        yield line, record


def _list_cell(cell: str) -> object:
    # A name such as [REC] starts with a bracket too.
    if re.fullmatch(r"""\[\s*["'“‘].*|\[[-\d.,\s]*\]""", cell, re.DOTALL):
        return DECODER.decode(cell)
    separator = next((mark for mark in "|\n" if mark in cell), ";")
    return [item for item in cell.split(separator) if item.strip()] or None


class _CaseLayout:
    """A table of cases has a header, unless it is a single column of questions."""

    required: Sequence[str] = ("prompt",)
    numbered = None

    def is_column_name(self, cell: str) -> bool:
        return header_key(cell) in _QUESTIONS or header_key(cell) in FIELDS

    def is_header(self, cells: Sequence[str]) -> bool:
        return any(header_key(cell) in _QUESTIONS and not cell.endswith("?") for cell in cells)

    def columns(self, header: Sequence[str]) -> dict[str, int]:
        return columns_of(tuple(header))

    def columns_without_header(self, rows: Sequence[Row]) -> dict[str, int]:
        used = {column for _, cells in rows for column in filled(cells)}
        if len(used) > 1:
            raise ValueError(
                "several columns, and no header that names one of them prompt or question;"
                " add a header row, or put a question a line in a .txt file"
            )
        return {"prompt": used.pop()}

    def advice(self, option: str, otherwise: str) -> str:
        return otherwise
