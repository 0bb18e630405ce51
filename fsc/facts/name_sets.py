"""Sets of names as sorted arrays of their numbers, for work on many names at once."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from . import arrays
from .names import ABSENT, Names, Numbers
from .tokens import FirstTokens, TokenSet

Mask = NDArray[np.bool_]

MAX_NAMES_IN_TRACE: Final = 100


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Sorted, and each once. What comes from the store is often so already."""
    if len(values) < 2 or (values[1:] > values[:-1]).all():
        return values
    return arrays.distinct(values)


def found_in(ordered: NDArray[Any], values: NDArray[Any]) -> Mask:
    """Which of `values` are in a sorted array."""
    if not len(ordered):
        return np.zeros(len(values), bool)
    found: Mask = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found


class NameSet:
    """`numbers` are sorted and distinct. `within` is a set that is known to hold them all."""

    def __init__(self, table: Names, numbers: Numbers, within: "NameSet | None" = None) -> None:
        self.table = table
        self.numbers = numbers
        self.within = within
        self._tokens: TokenSet | None = None

    def __len__(self) -> int:
        return len(self.numbers)

    def has(self, name: str) -> bool:
        number = self.table.number(name)
        return number != ABSENT and bool(found_in(self.numbers, np.array([number], np.int32))[0])

    def names(self) -> list[str]:
        return self.table.of(self.numbers)

    def holds(self, numbers: Numbers) -> Mask:
        """Which of `numbers` are in this set."""
        if 32 * len(numbers) < len(self.numbers) + self.table.count() // 64:
            return found_in(self.numbers, numbers)
        is_member = np.zeros(self.table.count(), bool)  # quicker than so many searches
        is_member[self.numbers] = True
        return is_member.take(numbers)

    def subset(self, numbers: Numbers) -> "NameSet":
        return NameSet(self.table, numbers, self)

    def both(self, other: "NameSet") -> "NameSet":
        small, large = (other, self) if len(other) <= len(self) else (self, other)
        if small is large or small.within is large:
            return small
        return self.subset(small.numbers[large.holds(small.numbers)])

    def either(self, other: "NameSet") -> "NameSet":
        return NameSet(self.table, distinct(np.concatenate([self.numbers, other.numbers])))

    def without(self, other: "NameSet") -> "NameSet":
        return self.subset(self.numbers[~other.holds(self.numbers)])

    def tokens(self) -> TokenSet:
        """This set as a trace holds it. A large one is known by its size and its first names."""
        if self._tokens is None:
            first, size = self.table.of(self.numbers[:MAX_NAMES_IN_TRACE]), len(self.numbers)
            self._tokens = FirstTokens(first, size) if size > len(first) else TokenSet(first)
        return self._tokens


def name_set(table: Names, names: list[str]) -> NameSet:
    """Those of `names` that the table has."""
    numbers = {table.number(name) for name in names} - {ABSENT}
    return NameSet(table, np.array(sorted(numbers), np.int32))
