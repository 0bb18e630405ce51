"""A relation's tails as typed values."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final

import numpy as np
from numpy.typing import NDArray

from .arrays import Array, distinct
from .cells import Format, ValueType, as_key, date_format
from .derived import Derived
from .names import Names, Numbers
from .packed_names import PackedNames
from .store import Store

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
_MANY_CELLS: Final = 20_000  # from here on, Arrow repays its import
# The usual way to write each type, which Arrow reads as `as_key` does. Every such date exists.
_DAYS: Final = r"(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31"
_USUAL: Final[dict[ValueType, tuple[str, str]]] = {
    "number": (r"-?\d{1,30}(\.\d+)?", "double"),
    "date": (rf"[1-9]\d{{3}}-({_DAYS})([ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d)?", "timestamp[s]"),
}


class Values:
    """Cells are parsed on first use, each distinct one once."""

    def __init__(self, store: Store, relation: str, declared: Format, derived: Derived) -> None:
        self._names = store.names
        self._column = store.columns[relation]
        self._relation = relation
        self._declared = declared
        self._derived = derived

    @property
    def type(self) -> ValueType:
        key = f"type of {self._relation}"
        return self._derived.value(key, lambda: self.type_of(self._column.tails))

    def type_of(self, tails: Numbers) -> ValueType:
        """What most of these cells are. Two tables may share a column's name, and not its type."""
        if self._declared:
            return _TYPE_OF[self._declared]
        return type_of(self._names.of(tails[:: len(tails) // _SAMPLE + 1]))

    def keys(self, type: ValueType) -> NDArray[np.float64]:
        """`key` for each row of the column, as the nearest float, or NaN.

        Rounding keeps order, so only cells whose floats are equal need their exact keys compared.
        """
        return self._key_array(type).whole()

    def key(self, text: str, type: ValueType) -> Decimal | None:
        """One cell's exact value, or None if it is not of this type."""
        if self._declared == "text":
            return None
        return as_key(text, type, self._date_format() if type == "date" else self._declared)

    def derive_all(self, type: ValueType) -> None:
        self._key_array(type)
        if type == "date":
            self._date_format()

    def _key_array(self, type: ValueType) -> Array:
        return self._derived.array(f"{type} keys of {self._relation}", lambda: self._keys(type))

    def _keys(self, type: ValueType) -> NDArray[np.float64]:
        cells = distinct(tails := self._column.tails)
        is_usual = self._declared not in ("text", "decimal_comma")
        floats = _usual_keys(self._names, cells, type) if is_usual else np.full(len(cells), np.nan)
        rest = np.flatnonzero(np.isnan(floats))
        exact = (self.key(text, type) for text in self._names.of(cells[rest]))
        floats[rest] = [np.nan if key is None else float(key) for key in exact]
        by_name = np.empty(self._names.count())  # only the pages that are written take memory
        by_name[cells] = floats
        return by_name[tails]

    def _date_format(self) -> Format:
        if self._declared in ("day_first", "month_first"):
            return self._declared
        return self._derived.value(f"date format of {self._relation}", self._shown_date_format)

    def _shown_date_format(self) -> Format:
        cells = distinct(self._column.tails)
        unusual = cells[np.isnan(_usual_keys(self._names, cells, "date"))]
        return date_format(self._names.of(unusual))


def _usual_keys(names: Names, cells: Numbers, type: ValueType) -> NDArray[np.float64]:
    """The keys that are quick to find, and NaN for the rest."""
    if type not in _USUAL or len(cells) < _MANY_CELLS:
        return np.full(len(cells), np.nan)
    from .arrow_text import converted, one_array

    if isinstance(names, PackedNames):
        return converted(names.as_arrow().take(cells), *_USUAL[type])
    return converted(one_array(names.of(cells)), *_USUAL[type])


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
