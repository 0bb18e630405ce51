"""The table of names. A name's number is its place in code point order."""

from bisect import bisect_left
from typing import Final

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]  # of names; "sorted" means without repeats too

ABSENT: Final = -1
NO_NUMBERS: Final[Numbers] = np.empty(0, np.int32)


class Names:
    """Sorting numbers sorts their names, so the store never has to compare text."""

    def __init__(self, ordered: list[str]) -> None:
        self._ordered = ordered

    def count(self) -> int:
        return len(self._ordered)

    def name(self, number: int) -> str:
        return self._ordered[number]

    def number(self, name: str) -> int:
        """`ABSENT` for a name that no fact has."""
        at = bisect_left(self._ordered, name)
        return at if at < len(self._ordered) and self._ordered[at] == name else ABSENT

    def all(self) -> list[str]:
        return self._ordered

    def of(self, numbers: Numbers) -> list[str]:
        return [self.name(number) for number in numbers.tolist()]
