"""A table held a column at a time, each distinct cell once, so that most work is per value."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

import numpy as np

from ...facts.cells import ValueType
from ...facts.values import type_of
from ..table_rules import TableRules
from .texts import MISSING, Ints, Texts

MANY: Final = 50_000  # from here on, Arrow repays its import
HIDDEN: Final = "\0"  # starts the name of a column that only joins, and gives no facts

_ESCAPED: Final = re.compile(r"[,\\]")


@dataclass(eq=False)
class Column:
    """Row `rows[n]` holds `values[codes[n]]`. A blank row is absent; in a list, a row recurs."""

    values: Texts
    codes: Ints
    rows: Ints
    is_list: bool = False

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Column":
        """From one text for each row, which is empty where the row has none."""
        numbers = {"": MISSING}
        codes = np.fromiter((numbers.setdefault(c, len(numbers) - 1) for c in cells), np.int32)
        return cls.of_codes(texts_of(list(numbers)[1:]), codes)

    @classmethod
    def of_codes(cls, values: Texts, codes: Ints) -> "Column":
        rows = np.flatnonzero(codes != MISSING).astype(np.int32)
        return cls(values, codes if len(rows) == len(codes) else codes[rows], rows)

    @classmethod
    def of_lists(cls, cells: Sequence[Sequence[str]]) -> "Column":
        items = cls.of(item for cell in cells for item in cell)
        rows = np.repeat(np.arange(len(cells)), [len(cell) for cell in cells])[items.rows]
        return cls(items.values, items.codes, rows, bool((rows[1:] == rows[:-1]).any()))

    def mapped(self, change: Callable[[str], str]) -> "Column":
        """With each value changed. One that becomes empty is dropped."""
        changed = Column.of(map(change, self.values))
        codes = changed.by_row(len(self.values))[self.codes]
        kept = codes != MISSING
        return Column(changed.values, codes[kept], self.rows[kept], self.is_list)

    def by_row(self, height: int) -> Ints:
        codes = np.full(height, MISSING, np.int32)
        codes[self.rows] = self.codes
        return codes

    def cells(self, height: int) -> list[str]:
        """The inverse of `of`."""
        texts: list[str] = np.array([*self.values, ""], object)[self.by_row(height)].tolist()
        return texts

    def rows_of(self, texts: Texts) -> Ints:
        """A row that holds each text, or MISSING."""
        codes = self.values.places_of(texts)
        absent = np.flatnonzero(codes == MISSING)
        # A column of ids with a blank in it leaves pandas as 1.0, 2.0.
        if (others := texts.taken(absent)).having(".0"):
            codes[absent] = self.values.places_of(Texts([t.removesuffix(".0") for t in others]))
        rows = np.full(len(self.values) + 1, MISSING, np.int32)
        rows[self.codes] = self.rows
        return rows[codes]

    @cached_property
    def type(self) -> ValueType:
        return type_of(self.values.sample)

    @property
    def has_repeats(self) -> bool:
        return self.is_list or len(self.values) < len(self.codes)


@dataclass(frozen=True)
class ForeignKey:
    """As a database declares it. With no `target_columns` it refers to the primary key."""

    columns: list[str]
    target: str
    target_columns: list[str]


@dataclass(eq=False)
class WideTable:
    """The origin of row `n` is `origin` with `places[n]` in it.

    Foreign keys name tables of the same `home`, which is the source as it may be shown.
    """

    name: str
    home: str
    origin: str
    places: Ints
    columns: dict[str, Column]
    primary_key: list[str] = field(default_factory=list)
    foreign_keys: list[ForeignKey] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # other nouns for its rows
    delimiter: str = ""  # of the text that it came from, if any
    is_view: bool = False
    from_database: bool = False
    rules: TableRules = field(default_factory=TableRules)
    kind: str = ""  # given once all the tables are known
    one_thing_by: str = ""  # a column whose rows with one cell are all one thing

    @property
    def height(self) -> int:
        return len(self.places)

    @property
    def names(self) -> list[str]:
        """Of the columns that give facts."""
        return [name for name in self.columns if not name.startswith(HIDDEN)]

    def identifies(self, column: Column) -> bool:
        """Whether every thing has a value of its own."""
        if self.one_thing_by and column is self.columns[self.one_thing_by]:
            return True
        return len(column.codes) == self.height and not column.has_repeats

    def combined(self, names: Sequence[str]) -> Column:
        """Several columns as one, `a,b`, which is blank where any of them is."""
        if len(names) == 1:
            return self.columns[names[0]]
        escaped = [self.columns[name].mapped(_escape) for name in names]
        rows = zip(*(column.cells(self.height) for column in escaped), strict=True)
        return Column.of(",".join(row) if all(row) else "" for row in rows)

    def find(self, name: str) -> str | None:
        """A column's own spelling. SQL, and people, ignore letter case."""
        alike = (own for own in self.columns if own.casefold() == name.casefold())
        return name if name in self.columns else next(alike, None)


def texts_of(items: list[str]) -> Texts:
    if len(items) < MANY:
        return Texts(items)
    from .arrow_texts import ArrowTexts

    return ArrowTexts(items)


def _escape(value: str) -> str:
    return _ESCAPED.sub(r"\\\g<0>", value)


def distinct_names(names: Sequence[str]) -> list[str]:
    """A header's names, with `column 3` for a blank one and `score 2` for a second `score`."""
    given, found = set(names), dict[str, None]()
    for number, name in enumerate(names, 1):
        own = first = name or f"column {number}"
        count = 1
        while own in found or (own != name and own in given):
            count += 1
            own = f"{first} {count}"
        found[own] = None
    return list(found)
