"""What a measure gives for some things: cells that a path leads to, or totals made from them."""

from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..facts.amounts import Amounts, amounts_of, number_text
from ..facts.cells import Format, ValueType, as_key, date_format
from ..facts.kinds import KIND
from ..facts.name_sets import distinct
from ..facts.names import NO_NUMBERS, Numbers
from ..facts.numbered import Numbered
from ..facts.store import Rows
from ..facts.values import Values, type_of

Exact = Decimal | Fraction | str
Floats = NDArray[np.float64]

_SAMPLE: Final = 200
_MAX_LINKS_IN_KEY: Final = 8  # two tables may be keyed by each other
_FEW: Final = 1000  # to read one cell in so many, the rest of its column is not parsed


class Cells:
    """The names that a path ends at, each with the thing that it is a value of, its `owner`.

    `relation` says how they are written. `rows` are theirs in it, if it holds them all.
    """

    def __init__(
        self,
        numbered: Numbered,
        owners: Numbers,
        tokens: Numbers,
        relation: str = "",
        rows: Rows | slice | None = None,
    ) -> None:
        self.numbered = numbered
        self.owners = owners
        self.tokens = self.ends = tokens
        self.relation = relation
        self._rows = rows
        self._is_much_of_column = (
            rows is not None and _FEW * len(tokens) >= numbered.facts.column(relation).count
        )
        self._keys: dict[ValueType, Floats] = {}
        self._unread: dict[ValueType, Numbers] = {}

    @cached_property
    def shown(self) -> Numbers:
        """A thing's value is its label."""
        if self._is_much_of_column and not self.numbered.leads_to_labels(self.relation):
            return self.tokens
        return self.numbered.labels(self.tokens)

    @cached_property
    def is_one_each(self) -> bool:
        """Whether the owners are in order, and none has two values."""
        return bool((self.owners[1:] > self.owners[:-1]).all())

    @property
    def alike(self) -> NDArray[Any]:
        """Rows that are equal in this and in their keys have the same exact value."""
        return self.shown

    @cached_property
    def _values(self) -> Values | None:
        is_known = self.relation and self.shown is self.tokens
        return self.numbered.facts.values(self.relation) if is_known else None

    def _key(self, text: str, type: ValueType) -> Decimal | None:
        if self._values is not None:
            return self._values.key(text, type)
        return as_key(text, type, self._date_format if type == "date" else "")

    @cached_property
    def _date_format(self) -> Format:
        return date_format(self.numbered.names.of(distinct(self.shown)))

    @cached_property
    def _column_rows(self) -> Rows | slice | None:
        return self._rows if self._is_much_of_column and self.shown is self.tokens else None

    @cached_property
    def type(self) -> ValueType:
        """That of the relation. But tables may share a column's name, and not its type."""
        values, tables = self._values, self.numbered.facts.kind_info.values()
        if values is None:
            return type_of(self.numbered.names.of(self.shown[:: len(self.shown) // _SAMPLE + 1]))
        is_shared = sum(self.relation in table.columns for table in tables) > 1
        if values.type != "text" and not (is_shared and len(self.unread(values.type))):
            return values.type
        # A word such as "unknown" may fill most rows of a column of numbers.
        return values.type_of(distinct(self.shown[:: len(self.shown) // _SAMPLE + 1]))

    @cached_property
    def by_key(self) -> "Cells | None":
        """The same rows as the table wrote them, if they link to things: each thing's key."""
        written, keys = self.tokens, [""]
        # A key may itself be a link, as where students are people.
        while (key := self._key_of(written)) and keys.count(key) < _MAX_LINKS_IN_KEY:
            adjacency = self.numbered.adjacency(key, False)
            places, rows = adjacency.rows(written)
            written = written.copy()
            written[places] = adjacency.edges.targets_at(rows)
            keys.append(key)
        if written is self.tokens:
            return None
        cells = Cells(self.numbered, self.owners, written, keys[-1])
        cells.ends = self.tokens  # where the path led
        return cells

    def _key_of(self, things: Numbers) -> str:
        """Going by a sample, since a reference to a row that is not there stays as text."""
        facts, declared = self.numbered.facts, self.numbered.adjacency(KIND, False)
        rows = declared.rows(things[:: len(things) // _SAMPLE + 1])[1]
        kinds = self.numbered.names.of(declared.edges.targets_at(rows[:1]))
        keys = [facts.kind_info[kind].key for kind in kinds if kind in facts.kind_info]
        return keys[0][0] if keys and len(keys[0]) == 1 else ""

    def keys(self, type: ValueType) -> Floats:
        """Each value as the nearest float, or NaN. Rounding keeps order, but may make ties."""
        if type not in self._keys:
            if type == "text":
                keys = self.shown.astype(np.float64)  # numbers are in the order of their names
            elif self._column_rows is not None:
                keys = _at(self.numbered.facts.values(self.relation).keys(type), self._column_rows)
            else:
                each = distinct(self.shown)
                exact = [self._key(text, type) for text in self.numbered.names.of(each)]
                floats = np.array([np.nan if key is None else float(key) for key in exact])
                keys = floats[each.searchsorted(self.shown)]
            self._keys[type] = keys
        return self._keys[type]

    def unread(self, type: ValueType) -> Numbers:
        """The cells that are not of this type."""
        if type not in self._unread:
            is_whole = self._column_rows is not None and self.numbered.is_all_of_type(
                self.relation, type
            )
            self._unread[type] = NO_NUMBERS if is_whole else self.shown[np.isnan(self.keys(type))]
        return self._unread[type]

    def exact(self, row: int, type: ValueType) -> Exact:
        text = self.numbered.names.name(int(self.shown[row]))
        return text if type == "text" else self._key(text, type) or Decimal(0)

    def texts(self, rows: Rows | slice) -> list[str]:
        return self.numbered.names.of(self.shown[rows])

    @cached_property
    def folded(self) -> tuple[list[str], Rows]:
        """The distinct texts without their case, and which of them each row has."""
        each = distinct(self.shown)
        texts = [text.casefold() for text in self.numbered.names.of(each)]
        return texts, each.searchsorted(self.shown)

    def amounts(self) -> Amounts:
        if self._column_rows is None:
            return amounts_of(self.numbered.names, self.shown, self.keys("number"), self._key)
        units, places = self.numbered.amounts(self.relation)
        return Amounts(_at(units, self._column_rows), places)

    def only(self, rows: Rows) -> "Cells":
        own = self._rows
        kept = None if own is None else rows + own.start if isinstance(own, slice) else own[rows]
        return Cells(self.numbered, self.owners[rows], self.tokens[rows], self.relation, kept)


class Totals:
    """One exact number for each of `owners`, which are sorted: `units / (shares * 10**places)`."""

    type: Final[ValueType] = "number"
    is_one_each: Final = True

    def __init__(self, owners: Numbers, amounts: Amounts, shares: Rows | None = None) -> None:
        self.owners = owners
        self.units = self.alike = amounts.units
        self.scale: int = 10**amounts.places
        self.shares = shares

    def keys(self, type: ValueType) -> Floats:
        if type != "number":
            return np.full(len(self.owners), np.nan)
        most = 1 if self.shares is None else int(self.shares.max(initial=1))
        if self.units.dtype == object or most * self.scale >= 1 << 53:
            return np.array(
                [nearest_float(self.exact(row, type)) for row in range(len(self.units))]
            )
        keys: Floats = self.units / (
            self.scale if self.shares is None else self.shares * self.scale
        )
        return keys

    def exact(self, row: int, type: ValueType) -> Fraction:
        shares = 1 if self.shares is None else int(self.shares[row])
        return Fraction(int(self.units[row]), shares * self.scale)

    def texts(self, rows: Rows | slice) -> list[str]:
        if self.shares is None and self.scale == 1:
            return [number_text(units) for units in self.units[rows].tolist()]
        return [number_text(self.exact(row, "number")) for row in np.arange(len(self.units))[rows]]

    def total(self) -> Fraction:
        if self.shares is None:
            return Fraction(int(self.units.sum()), self.scale)
        return sum((self.exact(row, "number") for row in range(len(self.units))), Fraction(0))


Measured = Cells | Totals


def _at(column: NDArray[Any], rows: Rows | slice) -> NDArray[Any]:
    return column[rows] if isinstance(rows, slice) else column.take(rows)


def for_arithmetic(measured: Measured, measure: object) -> Measured:
    """A link that its table wrote as a number is added up and ordered as that number."""
    if not measure or isinstance(measured, Totals) or measured.by_key is None:
        return measured
    return measured.by_key if measured.by_key.type == "number" else measured


def nearest_float(number: Decimal | Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        return np.inf if number > 0 else -np.inf
