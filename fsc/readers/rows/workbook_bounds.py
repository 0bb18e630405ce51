"""Keep a small workbook from taking gigabytes, by unzipping large or by one far-off cell.

The library that reads a sheet fills the whole rectangle around its cells.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from typing import Final

from ...errors import InputError, LimitError
from ..text import File, warn

MOST_BYTES: Final = 1 << 30  # unzipped; a million rows of ten columns take about 400 MB
MOST_GROWTH: Final = 100  # real sheets unzip to 5 to 25 times their size
MOST_EMPTY_CELLS: Final = 1_000_000  # beyond those that a sheet's own size explains

_ALWAYS_SMALL: Final = 1 << 25
_SPARSEST: Final = 20
_MOST_STRAYS: Final = 20
# A cell with content; one that is only formatted closes itself.
_CELL: Final = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_CELL_END: Final = re.compile(rb"</(?:\w+:)?c>")


def within_bounds(file: File, data: bytes) -> bytes:
    """The workbook, less any stray cells far from their sheet's table."""
    if not data.startswith(b"PK"):
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            _check_size(file, len(data), sum(part.file_size for part in book.infolist()))
            sheets = [name for name in book.namelist() if re.search("worksheets/[^/]+xml$", name)]
            mended = {n: xml for n in sheets if (xml := _without_strays(file, book.read(n)))}
            return _replaced(book, mended) if mended else data
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        cause = f"cannot be read as a workbook: {error}; is the file cut short?"
        raise InputError.at(file, None, cause) from error


def _check_size(file: File, zipped: int, unzipped: int) -> None:
    most = min(MOST_BYTES, max(_ALWAYS_SMALL, MOST_GROWTH * zipped))
    if unzipped > most:
        cause = f"unzips to {unzipped >> 20:,} MB, past the limit of {most >> 20:,} MB for its size"
        raise LimitError.at(file, None, f"{cause}; save it as CSV or Parquet")


def _without_strays(file: File, xml: bytes) -> bytes | None:
    """None if the sheet is dense enough as it is."""
    letters: Counter[bytes] = Counter()
    rows: Counter[int] = Counter()
    for cell in _CELL.finditer(xml):
        letters[cell[1]] += 1
        rows[int(cell[2])] += 1
    columns = Counter({_column_number(name): count for name, count in letters.items()})
    most = MOST_EMPTY_CELLS + _SPARSEST * rows.total()
    if not rows or max(rows) * max(columns) <= most:
        return None
    height, width = _before_gap(rows), _before_gap(columns)
    if height * width > most:
        cause = f"a sheet's {rows.total():,} cells are spread over {height:,} rows of {width:,}"
        raise LimitError.at(file, None, f"{cause}; move the table to the top left, on its own")
    kept, start = [], 0
    for cell in _CELL.finditer(xml):
        is_stray = int(cell[2]) > height or _column_number(cell[1]) > width
        if is_stray and (end := _CELL_END.search(xml, cell.end())):
            name = (cell[1] + cell[2]).decode()
            warn(file, int(cell[2]), f"left out the cell {name}, which is far outside the table")
            kept.append(xml[start : cell.start()])
            start = end.end()
    return b"".join([*kept, xml[start:]])


def _before_gap(counts: Counter[int]) -> int:
    """The last row or column of the table: only a few cells, and a wide gap, lie beyond it."""
    used = sorted(counts)
    last, beyond = used[-1], 0
    for nearer, farther in zip(used[-2::-1], used[::-1], strict=False):
        beyond += counts[farther]
        if beyond > min(_MOST_STRAYS, counts.total() // 2):
            break
        if farther > 2 * nearer + 10:
            last = nearer
    return last


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _replaced(book: zipfile.ZipFile, parts: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for name in book.namelist():
            copy.writestr(name, parts.get(name) or book.read(name))
    return out.getvalue()
