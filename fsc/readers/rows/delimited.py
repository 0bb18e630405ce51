"""Rows from delimited text: finding the delimiter, and reading quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Final

from ...errors import InputError
from ..text import File
from .layout import HEADER_ROWS, Layout, Options, Row, find_header

DELIMITED_SUFFIXES: Final = (".csv", ".tsv", ".tab", ".psv", ".txt")

_DELIMITERS: Final = ",\t;|"
_NO_DELIMITER: Final = "\x1f"  # for a single column, whose commas are text
_SPELLED: Final = {"tab": "\t", "\\t": "\t", "space": " "}
_BY_SUFFIX: Final = {".tsv": "\t", ".tab": "\t", ".psv": "|"}
_SEP_LINE: Final = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
_SAMPLE_LINES: Final = 500
_CHUNK: Final = 1 << 16


def delimited_rows(file: File, text: str, layout: Layout, options: Options) -> Iterator[Row]:
    return split_rows(file, text, *dialect(file, text, layout, options))


def dialect(file: File, text: str, layout: Layout, options: Options) -> tuple[str, int]:
    """The delimiter, and the number of lines to skip."""
    declared = _SEP_LINE.match(text)
    skip = max(options.skip or 0, 1 if declared else 0)
    if options.delimiter is not None:
        delimiter = _SPELLED.get(options.delimiter.lower(), options.delimiter)
        if len(delimiter) != 1 or delimiter in '"\r\n\0':
            raise InputError(f"--delimiter takes one character or 'tab', not {delimiter!r}")
    elif declared and declared[1] != '"':
        delimiter = declared[1]
    else:
        delimiter = _find_delimiter(file, _sample(text, skip), layout)
    return delimiter, skip


def has_header(text: str, layout: Layout) -> bool:
    return _header_delimiter(_sample(text, 0), layout) is not None


def _lines(text: str) -> Iterator[str]:
    """A chunk at a time, since StringIO takes four bytes for each character."""

    def chunks() -> Iterator[io.StringIO]:
        start = 0
        while start < len(text):
            end = text.find("\n", start + _CHUNK) + 1 or len(text)
            yield io.StringIO(text[start:end])
            start = end

    return chain.from_iterable(chunks())


def _sample(text: str, skip: int) -> list[str]:
    lines = filter(str.strip, islice(_lines(text), skip, None))
    return [line[: csv.field_size_limit()] for line in islice(lines, _SAMPLE_LINES)]


def _split(line: str, delimiter: str) -> list[str]:
    """A forgiving reading of one line, good enough to judge a delimiter by."""
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _header_delimiter(lines: list[str], layout: Layout) -> str | None:
    readings = [
        (delimiter, _split(line, delimiter))
        for line in lines[:HEADER_ROWS]
        for delimiter in _DELIMITERS + _NO_DELIMITER
        if delimiter in line + _NO_DELIMITER
    ]
    found = find_header([cells for _, cells in readings], layout)
    return None if found is None else readings[found][0]


def _find_delimiter(file: File, lines: list[str], layout: Layout) -> str:
    """The one that reveals a header, else the one that cuts most lines to one usable width.

    Sniffers, `csv`'s and CleverCSV's alike, pick one where two fit, and would misread in silence.
    """
    if found := _header_delimiter(lines, layout):
        return found
    usual = _BY_SUFFIX.get(Path(file).suffix.lower())
    lines = [line for line in lines if not line.startswith("# ")] or lines
    fits = {}
    for delimiter in _DELIMITERS:
        widths = Counter(len(_split(line, delimiter)) for line in lines if delimiter in line)
        usable = [
            (count, width >= len(layout.required)) for width, count in widths.items() if width > 1
        ]
        fits[delimiter] = max(usable, default=(0, False))
    best = [delimiter for delimiter in fits if fits[delimiter] == max(fits.values())]
    if usual in best:
        return usual
    if not any(
        count for count, _ in fits.values()
    ):  # no row is whole, and the table reader will say so
        return max(_DELIMITERS, key="".join(lines).count)
    if len(best) > 1:
        advice = layout.advice("--delimiter", "add a header row")
        cause = f"its columns could be split by {' or '.join(map(repr, best))}; {advice}"
        raise InputError.at(file, None, cause)
    return best[0]


def split_rows(file: File, text: str, delimiter: str, skip: int, above: int = 0) -> Iterator[Row]:
    """`above` counts the lines of the file that come before `text`."""
    lines = islice(_lines(text), skip, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    raw: list[str] = []  # split only if a row needs a second look
    end = skip
    while True:
        try:
            for cells in reader:
                line, end = end + 1, reader.line_num + skip
                if end > line:
                    raw = raw or text.split("\n")
                    _check_not_merged(
                        file, above + line, raw[line - 1 : end], len(cells), delimiter
                    )
                cells = [cell.strip() for cell in cells]
                if cells and (cells[0] or any(cells)):
                    yield above + line, cells
            return
        except csv.Error as error:
            line, end = end + 1, reader.line_num + skip
            raw = raw or text.split("\n")
            loose = _loosely_quoted(raw[line - 1], delimiter) if end == line else None
            if loose is None:
                cause = 'a quote is not closed where its cell ends; write " as "" in a quoted cell'
                raise InputError.at(file, above + line, cause) from error
        # Compiled, a yield inside `except` would leave the error as every later one's context.
        if any(loose):
            yield above + line, loose


def _check_not_merged(file: File, line: int, lines: list[str], width: int, delimiter: str) -> None:
    """Two stray quotes make valid CSV, in which one cell swallows the rows between them."""
    whole = [text.count(delimiter) >= width - 1 for text in lines]
    if whole[0] and any(whole[1:]):
        cause = (
            f"a quote runs from here to line {line + len(lines) - 1}, over what look like rows;"
            " close it, or take the line breaks out of the cell"
        )
        raise InputError.at(file, line, cause)


def _loosely_quoted(line: str, delimiter: str) -> list[str] | None:
    """Read what strict CSV forbids but has one meaning: `"padded" ,` and `"Weird Al" Yankovic`."""
    mark = re.escape(delimiter)
    pad = rf"[^\S{mark}]*+"
    quoted = rf'"((?:[^"]|"")*+)"{pad}'
    bare = rf'(?:"[^"{mark}]*"|(?!"))[^{mark}]*'
    pattern = re.compile(rf"{pad}(?:{quoted}|({bare})){mark}")
    line += delimiter
    cells = []
    start = 0
    while start < len(line):
        match = pattern.match(line, start)
        if match is None:
            return None
        cells.append((match[2] if match[1] is None else match[1].replace('""', '"')).strip())
        start = match.end()
    return cells
