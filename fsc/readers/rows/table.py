"""The table in a file's rows: its header, what lies above it, and which rows are whole."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Final

from ...errors import InputError
from ..text import File, warn
from .layout import (
    HEADER_ROWS,
    Layout,
    Row,
    filled,
    find_header,
    header_key,
    is_remark,
    is_rule,
    outside,
    shown,
)

_SAMPLE_ROWS: Final = 200


class Table:
    """Finds the table in `rows`. Iterating gives each row of data once, checked for width."""

    def __init__(self, file: File, rows: Iterator[Row], layout: Layout) -> None:
        self._file = file
        self._layout = layout
        sample = list(islice(rows, _SAMPLE_ROWS))
        if all(is_remark(cells) for _, cells in sample):
            raise InputError.at(file, None, "the file is empty")
        found = find_header([cells for _, cells in sample[:HEADER_ROWS]], layout)
        self.header = None if found is None else sample[found][1]
        body = self._below_title(sample) if found is None else sample[found + 1 :]
        if self.header and body and is_rule(body[0][1]):
            body = body[1:]
        data = [row for row in body if not is_remark(row[1])]
        line, model = data[0] if found is None else sample[found]
        try:
            self.columns = (
                layout.columns_without_header(data) if found is None else layout.columns(model)
            )
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        if found is not None:
            self._leave_out(sample[:found], sample[found])
        self._required = [self.columns[field] for field in layout.required]
        self.width = max(filled(model)[-1], *self.columns.values()) + 1
        self._length = max(len(model), self.width)
        lengths = {len(cells) for _, cells in data}
        self._uniform = lengths.pop() if len(lengths) == 1 and len(data) > 1 else None
        self._rows = chain(body, rows)
        self._warned: set[str] = set()

    def __iter__(self) -> Iterator[Row]:
        width = self.width
        # A header has a column's name in every required column. Watch the relation's, whose
        # values repeat, so that most rows cost one look-up.
        watched = self._required[len(self._required) // 2]
        ordinary: set[str] = set()
        for row in self._rows:
            cells = row[1]
            is_usual = len(cells) == width and not cells[0].startswith(("#", "`"))
            if not is_usual and not self._fits(*row):
                continue
            if cells[watched] not in ordinary:
                if not self._layout.is_column_name(cells[watched]):
                    ordinary.add(cells[watched])
                elif self._repeats_header(*row):
                    continue
            yield row

    def _below_title(self, rows: list[Row]) -> list[Row]:
        """With no header to mark the start, a title is one cell with an empty row below it."""
        if len(rows) > 1 and len(self._layout.required) > 1:
            (line, cells), (next_line, next_cells) = rows[:2]
            alone = len(filled(cells)) == 1 and next_line > line + 1
            if alone and not is_remark(cells) and len(filled(next_cells)) > 1:
                warn(self._file, line, f"left out {shown(cells)} as a title")
                return rows[1:]
        return rows

    def _leave_out(self, above: list[Row], header: Row) -> None:
        least = len(self._layout.required)
        for line, cells in above:
            count = len(filled(cells))
            if is_remark(cells) or count == 1 < len(filled(header[1])):
                continue
            if count >= least > 1 and not cells[0].startswith("# "):
                option = f"--skip {header[0] - 1} if it is a title, else --columns 1,2,3"
                advice = self._layout.advice(option, "remove it")
                cause = f"{shown(cells)} looks like data, but the header is on line {header[0]}"
                raise InputError.at(self._file, line, f"{cause}; {advice}")
            warn(self._file, line, f"left out {shown(cells)}, which is above the header")

    def _fits(self, line: int, cells: list[str]) -> bool:
        """Judge an unusual row: true for data, false for a comment, and an error otherwise."""
        width = self.width
        if is_remark(cells) and (self._required != [0] or is_remark(cells, spaced=True)):
            return False
        surplus = any(cells[width:])
        if surplus and not any(cells[:width]):
            warn(self._file, line, outside(line, cells))
            return False
        if cells[0].startswith("# "):
            if len(cells) < width or surplus:
                warn(self._file, line, f"left out {shown(cells)} as a comment")
                return False
            self._warn_once(line, "a whole row that starts with # is read as data", cells)
        if len(cells) < width:
            cause = f"short row: {len(cells)} of {width} cells in {shown(cells)}"
            raise InputError.at(self._file, line, cause)
        if not surplus and (len(cells) <= self._length or self._ends_in_padding(cells)):
            return True
        advice = "quote a name that holds the delimiter"
        if len(cells) == self._length:  # the first row has this column too, but left it empty
            if self.header:
                self._warn_once(line, "left out a column that has no name", cells[width:])
            if self.header or self._layout.numbered:
                return True
            advice = self._layout.advice("--columns to leave a column out", "add a header row")
        cause = f"long row: {len(cells)} cells, not {width}, in {shown(cells)}"
        raise InputError.at(self._file, line, f"{cause}; {advice}")

    def _ends_in_padding(self, cells: list[str]) -> bool:
        """An empty surplus cell may be an optional one, pushed out by a delimiter in a name."""
        last = self.width - 1
        return last in self._required or not cells[last] or len(cells) == self._uniform

    def _repeats_header(self, line: int, cells: list[str]) -> bool:
        if self.header is not None and _keys(cells) == _keys(self.header):
            return True
        if self._layout.is_header(cells):
            advice = self._layout.advice("--columns if it is data", "split the file")
            cause = f"{shown(cells)} looks like the header of another table; {advice}"
            raise InputError.at(self._file, line, cause)
        return False

    def _warn_once(self, line: int, cause: str, cells: list[str]) -> None:
        if cause not in self._warned:
            self._warned.add(cause)
            warn(self._file, line, f"{cause}: {shown(cells)}")


def _keys(cells: Sequence[str]) -> list[str]:
    return [header_key(cell) for cell in cells if cell]
