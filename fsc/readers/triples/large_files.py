"""A large file of triples, read a part at a time so that it need not fit in memory.

A part in which every line is plainly a fact goes to the builder through Arrow. Any other is left
to the row-by-row reader, so both give the same facts, warnings and errors.
"""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, Final

import numpy as np

from ...facts.builder import FactsBuilder
from ..rows.delimited import split_rows
from ..rows.layout import Row
from ..rows.table import Table
from ..text import File, clean, one_form
from .fact_layout import FIELDS, FactLayout

STREAMED: Final = 2 << 20  # bytes; a smaller file is read row by row

_FIRST_PART: Final = 1 << 18
_PART: Final = 32 << 20
_BATCH_ROWS: Final = 1 << 20
_MANY_ROWS: Final = 200_000
_MOST_LINES_IN_A_CELL: Final = 1000
_NEEDS_CLEANING: Final = r"^[ \t]|[ \t]$|[^\t -~]"


def is_large(file: File) -> bool:
    return Path(file).is_file() and Path(file).stat().st_size > STREAMED


def first_lines(file: File) -> str:
    return _text(next(_parts(file)))


def is_plain_text(file: File, most: int | None = None) -> bool:
    """Whether it is UTF-8 with no NUL, and with no line that ends in a bare carriage return."""
    for part in islice(_parts(file), most):
        if b"\0" in part or (b"\r" in part and part.count(b"\r") != part.count(b"\r\n")):
            return False
        try:
            part.decode()
        except UnicodeDecodeError:
            return False
    return True


class LargeText:
    """Iterating `table` gives the rows that did not go to the builder in bulk."""

    def __init__(
        self, file: File, delimiter: str, skip: int, layout: FactLayout, builder: FactsBuilder
    ) -> None:
        self._file = file
        self._delimiter = delimiter
        self._layout = layout
        self._builder = builder
        self._is_table_found = False
        self.table = Table(file, chain.from_iterable(self._rows(skip)), layout)
        self._is_table_found = True

    def _rows(self, skip: int) -> Iterator[Iterator[Row]]:
        above = 0
        for text in map(_text, _parts(self._file)):
            lines = text.count("\n") + (not text.endswith("\n"))
            if not (self._is_table_found and self._added(text.encode(), above, lines)):
                yield split_rows(self._file, text, self._delimiter, max(0, skip - above), above)
            above += lines

    def _added(self, data: bytes, above: int, lines: int) -> bool:
        import pyarrow.compute as compute

        cells = _cells(data, self._delimiter, self.table.width, lines)
        if cells is None or any(
            compute.any(compute.starts_with(cells[0], c)).as_py() for c in "#`"
        ):
            return False
        heads, relations, tails = facts = [cells[self.table.columns[field]] for field in FIELDS]
        if any(map(_has_blank, facts)) or self._may_hold_header(heads, relations):
            return False
        origin, places = f"{Path(self._file).name} line {{}}", np.arange(lines) + above + 1
        self._builder.add_batch(heads, relations, tails, origin, places)
        return True

    def _may_hold_header(self, heads: Any, relations: Any) -> bool:
        import pyarrow.compute as compute

        is_name = self._layout.is_column_name
        for relation in filter(is_name, relations.unique().to_pylist()):
            if any(
                map(is_name, heads.filter(compute.equal(relations, relation)).unique().to_pylist())
            ):
                return True
        return False


def batches_of(parquet: Any, names: list[str]) -> Any:
    return parquet.iter_batches(_BATCH_ROWS, columns=names)


def added_batch(file: File, builder: FactsBuilder, columns: list[Any], above: int) -> bool:
    """Add the heads, relations and tails of a Parquet file, if they are many plain names."""
    from pyarrow import types

    from ...facts.arrow_text import one_array

    if len(columns[0]) < _MANY_ROWS:
        return False
    plain = (types.is_string, types.is_large_string, types.is_integer, types.is_dictionary)
    if not all(any(test(each.type) for test in plain) and not each.null_count for each in columns):
        return False
    try:
        heads, relations, tails = facts = [_cleaned(one_array(each)) for each in columns]
    except ValueError:  # the row-by-row reader says what is wrong
        return False
    if any(map(_has_blank, facts)):
        return False
    origin, places = f"{Path(file).name} row {{}}", np.arange(len(heads)) + above + 1
    builder.add_batch(heads, relations, tails, origin, places)
    return True


def _parts(file: File) -> Iterator[bytes]:
    """Each ends with a line, and outside any quoted cell."""
    with Path(file).open("rb") as opened:
        size = _FIRST_PART
        while part := opened.read(size):
            lines = [part, opened.readline()]
            quotes = part.count(b'"') + lines[-1].count(b'"')
            while quotes % 2 and len(lines) < _MOST_LINES_IN_A_CELL:
                lines.append(opened.readline())
                quotes += lines[-1].count(b'"')
            yield b"".join(lines)
            size = _PART


def _text(part: bytes) -> str:
    text = part.decode()
    return one_form(text.replace("\r\n", "\n") if "\r" in text else text)


def _cells(data: bytes, delimiter: str, width: int, lines: int) -> list[Any] | None:
    """The stripped columns, unless some line is not a row of just this width."""
    import pyarrow
    import pyarrow.compute as compute
    from pyarrow import csv

    if not delimiter.isascii() or delimiter == " " or not _is_strictly_quoted(data, delimiter):
        return None
    names = [str(number) for number in range(width)]
    try:
        read = csv.read_csv(
            pyarrow.BufferReader(data),
            csv.ReadOptions(column_names=names),
            csv.ParseOptions(delimiter=delimiter),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pyarrow.large_string())),
        )
    except pyarrow.ArrowInvalid:
        return None
    if read.num_rows != lines:
        return None
    return [compute.utf8_trim_whitespace(column.combine_chunks()) for column in read.columns]


def _is_strictly_quoted(data: bytes, delimiter: str) -> bool:
    """Whether every quote belongs to a whole quoted cell on one line."""
    import pyarrow
    import pyarrow.compute as compute

    if b'"' not in data:
        return True
    ends = rf"\n\x{ord(delimiter):02x}"
    cell = rf'(?:"(?:[^"\n]|"")*"|[^"{ends}]*)'
    pattern = rf"\A(?:{cell}[{ends}])*{cell}\z"
    return bool(compute.match_substring_regex(pyarrow.scalar(data), pattern).as_py())


def _cleaned(texts: Any) -> Any:
    import pyarrow
    import pyarrow.compute as compute

    is_odd = compute.match_substring_regex(texts, _NEEDS_CLEANING)
    odd = [clean(text) for text in texts.filter(is_odd).to_pylist()]
    return (
        compute.replace_with_mask(texts, is_odd, pyarrow.array(odd, texts.type)) if odd else texts
    )


def _has_blank(texts: Any) -> bool:
    import pyarrow.compute as compute

    return bool(compute.any(compute.equal(texts, "")).as_py())
