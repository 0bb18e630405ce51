"""A relation's tails as typed values."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from .cells import Format, ValueType, as_key, date_format
from .names import Names, Numbers

_SAMPLE: Final = 200
_TYPE_OF: Final[dict[Format, ValueType]] = {
    "number": "number",
    "decimal_comma": "number",
    "date": "date",
    "day_first": "date",
    "month_first": "date",
    "truth": "truth",
    "text": "text",
}


class Values:
    """Cells are parsed on first use, each distinct one once."""

    def __init__(self, names: Names, tails: Numbers, declared: Format) -> None:
        self._names = names
        self._tails = tails
        self._declared = declared
        self._keys: dict[ValueType, NDArray[np.float64]] = {}

    @cached_property
    def type(self) -> ValueType:
        return self.type_of(self._tails)

    def type_of(self, tails: Numbers) -> ValueType:
        """What most of these cells are. Two tables may share a column's name, and not its type."""
        if self._declared:
            return _TYPE_OF[self._declared]
        return type_of(self._names.of(tails[:: len(tails) // _SAMPLE + 1]))

    def keys(self, type: ValueType) -> NDArray[np.float64]:
        """`key` for each row of the column, as the nearest float, or NaN.

        Rounding keeps order, so only cells whose floats are equal need their exact keys compared.
        """
        if type not in self._keys:
            distinct, rows = np.unique(self._tails, return_inverse=True)
            keys = (self.key(text, type) for text in self._names.of(distinct))
            floats = [np.nan if key is None else float(key) for key in keys]
            self._keys[type] = np.array(floats, np.float64)[rows]
        return self._keys[type]

    def key(self, text: str, type: ValueType) -> Decimal | None:
        """One cell's exact value, or None if it is not of this type."""
        if self._declared == "text":
            return None
        return as_key(text, type, self._date_format if type == "date" else self._declared)

    @cached_property
    def _date_format(self) -> Format:
        if self._declared in ("day_first", "month_first"):
            return self._declared
        return date_format(self._names.of(np.unique(self._tails)))


def type_of(cells: Sequence[str]) -> ValueType:
    """The type of more than half of the cells. Words are truth values only if all of them are."""
    if 2 * sum(as_key(cell, "number") is not None for cell in cells) > len(cells):
        return "number"
    either_way: tuple[Format, ...] = ("day_first", "month_first")
    dates = sum(any(as_key(c, "date", way) is not None for way in either_way) for c in cells)
    if 2 * dates > len(cells):
        return "date"
    is_truth = bool(cells) and all(as_key(cell, "truth") is not None for cell in cells)
    return "truth" if is_truth else "text"
