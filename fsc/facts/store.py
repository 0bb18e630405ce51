"""The store: numbered names, and each relation's facts as NumPy columns."""

from bisect import bisect_left, bisect_right
from typing import Final

import numpy as np
from numpy.typing import NDArray

from .names import ABSENT, Names, Numbers

Fact = tuple[str, str, str]
Rows = NDArray[np.intp]
Places = NDArray[np.int64]  # the number of a source, shifted by PLACE_BITS, and a place in it

PLACE_BITS: Final = 32


class Edges:
    """One relation's facts seen from one end, sorted by source and then by target."""

    def __init__(self, sources: Numbers, targets: Numbers) -> None:
        self.sources = sources
        self.targets = targets
        # For one name, bisecting a memoryview is several times quicker than a call to NumPy.
        self._sources = sources.data
        self._targets = targets.data

    def span(self, source: int) -> tuple[int, int]:
        """The first row that starts at `source`, and the row after the last."""
        start = bisect_left(self._sources, source)
        return start, bisect_right(self._sources, source, start)

    def targets_of(self, source: int) -> list[int]:
        start, end = self.span(source)
        return self._targets[start:end].tolist()

    def row_of(self, source: int, target: int) -> int:
        start, end = self.span(source)
        row = bisect_left(self._targets, target, start, end)
        return row if row < end and self._targets[row] == target else ABSENT

    def rows_from(self, sources: Numbers) -> Rows:
        """The rows that start at any of `sources`, in their order."""
        starts = self.sources.searchsorted(sources, "left")
        counts = self.sources.searchsorted(sources, "right") - starts
        rows: Rows = np.repeat(starts - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        return rows


class Column:
    """One relation's facts, each once, sorted by head and then by tail."""

    def __init__(
        self, heads: Numbers, tails: Numbers, places: Places, by_tail: Edges | None = None
    ) -> None:
        self.heads = heads
        self.tails = tails
        self.places = places
        self._by_head = Edges(heads, tails)
        self._by_tail = by_tail

    def seen_from(self, backward: bool) -> Edges:
        if not backward:
            return self._by_head
        if self._by_tail is None:
            pairs = np.sort(paired(self.tails, self.heads))
            self._by_tail = Edges((pairs >> 32).astype(np.int32), pairs.astype(np.int32))
        return self._by_tail


def paired(first: Numbers, second: Numbers) -> NDArray[np.int64]:
    """One sort key for two columns."""
    pairs: NDArray[np.int64] = first.astype(np.int64) << 32 | second
    return pairs


class Store:
    """`sources` say where facts came from, with `{}` for the row or line."""

    def __init__(self, names: Names, columns: dict[str, Column], sources: list[str]) -> None:
        self.names = names
        self.columns = columns
        self.sources = sources

    def origin(self, fact: Fact) -> str:
        """Empty for a fact that was taught, or that came with no origin."""
        column = self.columns.get(fact[1])
        if column is None:
            return ""
        row = column.seen_from(False).row_of(self.names.number(fact[0]), self.names.number(fact[2]))
        if row == ABSENT:
            return ""
        source, place = divmod(int(column.places[row]), 1 << PLACE_BITS)
        before, gap, after = self.sources[source].rpartition("{}")
        return f"{before}{place}{after}" if gap else after
