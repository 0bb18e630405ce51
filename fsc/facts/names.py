"""The table of names. A name's number is its place in code point order."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from .folding import closest, fold

Numbers = NDArray[np.int32]  # of names; "sorted" means without repeats too

ABSENT: Final = -1
NO_NUMBERS: Final[Numbers] = np.empty(0, np.int32)

_NO_NAMES: Final[list[str]] = []


class Names:
    """Sorting numbers sorts their names, so the store never has to compare text.

    Each way of looking a name up is prepared on first use.
    """

    def __init__(self, ordered: list[str]) -> None:
        self._ordered = ordered
        self._numbers: dict[str, int] | None = None
        self._folded: list[str] | None = None
        self._by_fold: dict[str, list[str]] | None = None

    def count(self) -> int:
        return len(self._ordered)

    def name(self, number: int) -> str:
        return self._ordered[number]

    def number(self, name: str) -> int:
        """`ABSENT` for a name that no fact has."""
        if self._numbers is None:
            self._numbers = {each: number for number, each in enumerate(self._ordered)}
        return self._numbers.get(name, ABSENT)

    def all(self) -> list[str]:
        return self._ordered

    def of(self, numbers: Numbers) -> list[str]:
        listed: list[int] = numbers.tolist()
        return [self._ordered[number] for number in listed]

    def longest(self) -> int:
        """In characters."""
        return max(map(len, self._ordered), default=0)

    def like(self, folded: str) -> list[str]:
        """The names that fold to this, in order."""
        if self._by_fold is None:
            by_fold: dict[str, list[str]] = {}
            for name, key in zip(self._ordered, self._folded_names(), strict=True):
                by_fold.setdefault(key, []).append(name)
            self._by_fold = by_fold
        return self._by_fold.get(folded, _NO_NAMES)

    def closest(self, text: str) -> list[str]:
        """Up to three names that `text` may be a slip for."""
        return closest(text, self.all(), self._folded_names())

    def _folded_names(self) -> list[str]:
        if self._folded is None:
            self._folded = [fold(name) for name in self.all()]
        return self._folded
