"""What a kind of table looks like, and the options with which a user can say so."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Protocol

# A line number and the cells from that line, stripped. Rows with no text are left out.
Row = tuple[int, list[str]]

HEADER_ROWS: Final = 50  # how far down a header is looked for

_RULE: Final = re.compile(r":?-{3,}:?|={3,}")


@dataclass(frozen=True)
class Options:
    delimiter: str | None = None
    skip: int | None = None
    sheet: str | None = None


class Layout(Protocol):
    """What the table reader must know about facts, or about cases."""

    @property
    def required(self) -> Sequence[str]:
        """The fields that every row fills, in the order of a table without a header."""

    @property
    def numbered(self) -> dict[str, int] | None:
        """The columns, if the user gave them by number."""

    def is_column_name(self, cell: str) -> bool:
        """Whether a header could have this cell."""

    def is_header(self, cells: Sequence[str]) -> bool:
        """Whether these cells name the required fields."""

    def columns(self, header: Sequence[str]) -> dict[str, int]:
        """The column of each field. Raises ValueError if the header leaves that open."""

    def columns_without_header(self, rows: Sequence[Row]) -> dict[str, int]:
        """The same, from a table's first rows."""

    def advice(self, option: str, otherwise: str) -> str:
        """How to settle a doubt: by `option` if the user has such options, else `otherwise`."""


def find_header(rows: Sequence[Sequence[str]], layout: Layout) -> int | None:
    """The index of the row that names most columns, since a title may be a column's name too."""
    headers = [index for index, cells in enumerate(rows) if layout.is_header(cells)]
    return max(headers, key=lambda n: sum(map(layout.is_column_name, rows[n])), default=None)


def header_key(cell: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, cell.casefold()))


def filled(cells: Sequence[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if cell]


def is_remark(cells: Sequence[str], spaced: bool = False) -> bool:
    """A comment or a Markdown code fence, alone on its row."""
    return cells[0].startswith(("# " if spaced else "#", "```")) and not any(cells[1:])


def is_rule(cells: Sequence[str]) -> bool:
    """The dashes under a Markdown table's header."""
    return all(_RULE.fullmatch(cell) for cell in cells if cell)


def outside(line: int, cells: Sequence[str]) -> str:
    """The warning for a row that has text only beside the table."""
    letters, number = "", filled(cells)[0] + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"left out the cell {letters}{line}, {shown(cells)}, which is outside the table"


def shown(cells: Sequence[str]) -> str:
    """A row for a one-line message."""
    text = ", ".join(cell for cell in cells if cell)
    return repr(text if len(text) <= 80 else text[:77] + "...")
