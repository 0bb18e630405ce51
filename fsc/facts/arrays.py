"""The store's arrays, which are in memory or mapped from an index."""

from typing import Any

import numpy as np
from mypy_extensions import mypyc_attr
from numpy.typing import NDArray


@mypyc_attr(allow_interpreted_subclasses=True)
class Array:
    """A NumPy array that is read in stated parts, so that an index can check just those.

    Whoever reads `unchecked` or `view` calls `check` on all that the result depends on. In memory
    there is nothing to check.
    """

    def __init__(self, values: NDArray[Any]) -> None:
        self.unchecked = values
        self.view = values.data  # for one item, several times quicker than a call to NumPy
        self.length = len(values)

    def check(self, start: int, end: int) -> None:
        """Raise if an item from `start` up to `end` is damaged. Either may lie outside."""

    def check_each(self, starts: NDArray[Any], ends: NDArray[Any]) -> None:
        """`check` for many spans."""

    def check_around(self, rows: NDArray[Any]) -> None:
        """`check` for each of these rows and the one before it."""

    def whole(self) -> NDArray[Any]:
        self.check(0, self.length)
        return self.unchecked

    def part(self, start: int, end: int) -> NDArray[Any]:
        self.check(start, end)
        return self.unchecked[start:end]

    def take(self, rows: NDArray[Any]) -> NDArray[Any]:
        self.check_around(rows)
        taken: NDArray[Any] = self.unchecked.take(rows)
        return taken

    def item(self, row: int) -> int:
        self.check(row, row + 1)
        return self.view[row]


def as_array(values: NDArray[Any] | Array) -> Array:
    return values if isinstance(values, Array) else Array(values)


def run_starts(ordered: NDArray[Any]) -> NDArray[np.bool]:
    """Where an item differs from the one before it."""
    is_start = np.ones(len(ordered), np.bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_start[1:])
    return is_start


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, which hashes integers and takes many times as long."""
    ordered = np.sort(values)
    kept: NDArray[Any] = ordered[run_starts(ordered)]
    return kept


def stable_order(numbers: NDArray[np.int32]) -> NDArray[np.int32]:
    """As a stable `np.argsort`. NumPy sorts values several times faster than it sorts indices."""
    keys = numbers.astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(numbers), dtype=np.int32)
    keys.sort()
    return keys.astype(np.int32)
