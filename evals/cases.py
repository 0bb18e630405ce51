"""A lane's cases, and reading them from JSON Lines, tables and plain text."""

import difflib
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Final, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from fsc.errors import InputError
from fsc.readers.delimited import DELIMITED_SUFFIXES, delimited_rows, has_header
from fsc.readers.json_lines import DECODER, JSON_SUFFIXES, json_records, looks_like_json
from fsc.readers.layout import Options, Row, filled, header_key, shown
from fsc.readers.table import Table
from fsc.readers.text import File, clean, read_text
from fsc.readers.workbook import WORKBOOK_SUFFIXES, workbook_rows

__all__ = ["CASE_SUFFIXES", "Case", "load_cases"]

CASE_SUFFIXES: Final[tuple[str, ...]] = (*JSON_SUFFIXES, *DELIMITED_SUFFIXES, *WORKBOOK_SUFFIXES)


class Case(BaseModel):
    """A prompt and what should come of it. With no expectation it is answered but not scored."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    kind: str = ""
    prompt: str
    prime: list[str] = Field(default_factory=list)
    expected_answers: list[str] | None = None
    expected_endpoint: str | None = None
    expect_refusal: bool = False
    forbidden_token: str | None = None
    chain_tokens: list[str] = Field(default_factory=list)
    baseline_must_fail: bool = True

    @model_validator(mode="after")
    def _can_pass(self) -> Self:
        if self.expect_refusal and (self.expected_answers or self.expected_endpoint):
            raise ValueError("a case cannot expect both a refusal and an answer")
        return self


_Record = tuple[int, dict[str, Any]]

_LISTS: Final = ("prime", "expected_answers", "chain_tokens")
_FLAGS: Final = ("expect_refusal", "baseline_must_fail")
_FIELDS: Final = {header_key(field): field for field in Case.model_fields}
_PROMPTS: Final = ("prompt", "question", "query", "prompts", "questions")
# Names too unlike a field's for spelling to catch, but likely meant for it.
_LOOSE_NAMES: Final = {
    "expected_answers": r"(expect(ed)?|gold|correct)(answers?|results?|outputs?)?|answers?",
    "expected_endpoint": r"endpoints?",
    "expect_refusal": r"(should|must|expect)?refus(e|ed|al)",
    "forbidden_token": r"forbidden",
    "chain_tokens": r"chain",
}
_TRUE: Final = ("true", "t", "yes", "y", "1", "1.0", "x", "✓", "wahr", "vrai", "verdadero")
_FALSE: Final = ("false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso")


def load_cases(file: str | PathLike[str]) -> list[Case]:
    """The cases of `file`, in its order."""
    records = list(_records(file))
    if not records:
        raise InputError.at(file, None, "holds no cases")
    own_lines = len({line for line, _ in records}) == len(records)
    lines: dict[str, int] = {}
    cases = []
    for position, (line, record) in enumerate(records, 1):
        try:
            case = _case(record, line if own_lines else position)
        except ValidationError as error:
            cause = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise InputError.at(file, line, cause) from error
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        if case.id in lines:
            cause = f"the id {case.id!r} is already used on line {lines[case.id]}"
            raise InputError.at(file, line, cause)
        lines[case.id] = line
        cases.append(case)
    return cases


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
            columns = _columns(tuple(record))
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        values = list(record.values())
        yield line, {field: values[column] for field, column in columns.items()}


def _from_table(file: File, table: Table) -> Iterator[_Record]:
    for line, cells in table:
        record: dict[str, Any] = {field: cells[column] for field, column in table.columns.items()}
        for field in _LISTS:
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


@lru_cache(maxsize=256)
def _columns(keys: tuple[str, ...]) -> dict[str, int]:
    """The position of each field among a header's cells or an object's keys."""
    words = [header_key(key) for key in keys]
    prompt = next((word for word in _PROMPTS if word in words), "prompt")
    fields = _FIELDS | {prompt: "prompt"}
    columns: dict[str, int] = {}
    for column, word in enumerate(words):
        if word in fields and columns.setdefault(fields[word], column) != column:
            raise ValueError(f"{fields[word]} is given twice")
    absent = {word: field for word, field in _FIELDS.items() if field not in columns}
    for key, word in zip(keys, words, strict=True):
        if word not in fields and (meant := _near_miss(word, absent)):
            raise ValueError(f"{key!r} is not a case field; rename it, to {meant} if that is meant")
    return columns


def _near_miss(word: str, absent: dict[str, str]) -> str | None:
    """Ignoring a misspelt expectation would leave its case unscored."""
    for field in absent.values():
        if field in _LOOSE_NAMES and re.fullmatch(_LOOSE_NAMES[field], word):
            return field
    close = difflib.get_close_matches(word, absent, n=1, cutoff=0.82)
    return absent[close[0]] if close else None


def _case(record: dict[str, Any], number: int) -> Case:
    values: dict[str, Any] = {"id": str(number)}
    for field, value in record.items():
        if isinstance(value, str):
            value = clean(value)
        if value is None or value == "":
            continue
        if field in _FLAGS:
            value = _flag(field, value)
        elif field in _LISTS:
            value = _names(field, value)
        elif not isinstance(value, str):
            raise ValueError(f"{field} must be text")
        values[field] = value
    if "prompt" not in values:
        raise ValueError("the case has no prompt")
    if values.get("expected_answers") == []:  # only a refusal has no answers
        del values["expected_answers"]
        if not values.setdefault("expect_refusal", True):
            raise ValueError("empty expected_answers means a refusal, but expect_refusal is false")
    return Case.model_validate(values)


def _flag(field: str, value: object) -> bool:
    word = str(value).lower()
    if word not in _TRUE and word not in _FALSE:
        raise ValueError(f"{field} must be true or false, not {shown([str(value)])}")
    return word in _TRUE


def _names(field: str, value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    names = [clean(item) if isinstance(item, str) else "" for item in items]
    if "" in names:
        raise ValueError(f"{field} must be a list of texts, none of them empty")
    return names


class _CaseLayout:
    """A table of cases has a header, unless it is a single column of questions."""

    required: Sequence[str] = ("prompt",)
    numbered = None

    def is_column_name(self, cell: str) -> bool:
        return header_key(cell) in _PROMPTS or header_key(cell) in _FIELDS

    def is_header(self, cells: Sequence[str]) -> bool:
        return any(header_key(cell) in _PROMPTS and not cell.endswith("?") for cell in cells)

    def columns(self, header: Sequence[str]) -> dict[str, int]:
        return _columns(tuple(header))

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
