"""A large, regular CSV file read by Arrow. Anything irregular is left to the row-by-row reader."""

import re
from pathlib import Path
from typing import Final

import numpy as np

from ..rows.layout import Row
from ..text import File, read_bytes
from .from_rows import NULLS, TOTAL, UNIT, named_columns
from .model import Column, WideTable

_NOT_DATA: Final = rf"(?i)^(?:{TOTAL.pattern}|:?-{{3,}}:?|# .*|{UNIT.pattern})$"


def large_table(file: File, delimiter: str, header: Row, origin: str) -> WideTable | None:
    """None unless each line below the header is one whole row of UTF-8, strictly quoted."""
    import pyarrow
    from pyarrow import csv

    from .from_arrow import columns_of_arrow

    line, names = header
    data = read_bytes(file)
    if not delimiter.isascii() or delimiter == " " or _has_loose_quote(data, delimiter):
        return None
    numbered = [str(number) for number in range(len(names))]
    try:
        read = csv.read_csv(
            pyarrow.BufferReader(data),
            csv.ReadOptions(skip_rows=line, column_names=numbered),
            csv.ParseOptions(delimiter=delimiter),
            csv.ConvertOptions(
                column_types=dict.fromkeys(numbered, pyarrow.large_string()),
                null_values=["", *NULLS],
                strings_can_be_null=True,
            ),
        )
    except pyarrow.ArrowInvalid:
        return None
    blank_end = data[-1000:].removeprefix(data[-1000:].rstrip(b"\r\n"))
    lines = data.count(b"\n") - blank_end.count(b"\n") + 1
    if lines != line + read.num_rows or b"\0" in data:
        return None
    columns = columns_of_arrow(read.columns)
    if _has_odd_rows(names, columns, read.num_rows):
        return None
    places = np.arange(line + 1, line + 1 + read.num_rows)
    named = named_columns(file, names, columns, places)
    return WideTable(Path(file).stem, str(file), origin, places, named, delimiter=delimiter)


def _has_loose_quote(data: bytes, delimiter: str) -> bool:
    """One in the middle of a cell, which Arrow would drop; or one that is never closed."""
    inner = rb'[^%b\r\n"\xbf]' % re.escape(delimiter.encode())
    if b'"' not in data:
        return False
    return (
        data.count(b'"') % 2 == 1 or re.search(rb'"(?<=%b")%b' % (inner, inner), data) is not None
    )


def _has_odd_rows(names: list[str], columns: list[Column], height: int) -> bool:
    """An empty row, a repeated header, a comment, units, a total, or a padded NULL."""
    counts = np.zeros(height, np.int32)
    for column in columns:
        counts[column.rows] += 1
    return (
        int(counts.min(initial=2)) < min(2, len(columns))
        or 0 not in columns[0].rows[:1]
        or all(name in column.values for name, column in zip(names, columns, strict=True) if name)
        or any(column.values.matching(_NOT_DATA) for column in columns[:2])
        or any(null in column.values for column in columns for null in NULLS)
    )
