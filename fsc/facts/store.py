"""The store: numbered names, and each relation's facts as NumPy columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from .arrays import Array, as_array
from .names import ABSENT, Names, Numbers

Fact = tuple[str, str, str]
Rows = NDArray[np.intp]
Places = NDArray[np.int64]  # the number of a source, shifted by PLACE_BITS, and a place in it

PLACE_BITS: Final = 32
_BATCH: Final = 1 << 16


class Edges:
    """One relation's facts seen from one end, sorted by source and then by target.

    `sources` and `targets` read all of them. The methods read only the rows that they need.
    """

    def __init__(self, sources: Numbers | Array, targets: Numbers | Array) -> None:
        self.source_array = as_array(sources)
        self.target_array = as_array(targets)

    @property
    def sources(self) -> Numbers:
        return self.source_array.whole()

    @property
    def targets(self) -> Numbers:
        return self.target_array.whole()

    def sources_at(self, rows: Rows) -> Numbers:
        return self.source_array.take(rows)

    def targets_at(self, rows: Rows) -> Numbers:
        return self.target_array.take(rows)

    def span(self, source: int) -> tuple[int, int]:
        """The first row that starts at `source`, and the row after the last."""
        sources = self.source_array
        start = bisect_left(sources.view, source)
        end = bisect_right(sources.view, source, start)
        # A search is right if the items on either side of its result are, whatever led it there.
        sources.check(start - 1, start + 1)
        sources.check(end - 1, end + 1)
        return start, end

    def targets_of(self, source: int) -> list[int]:
        start, end = self.span(source)
        self.target_array.check(start, end)
        return self.target_array.view[start:end].tolist()

    def row_of(self, source: int, target: int) -> int:
        start, end = self.span(source)
        targets = self.target_array
        row = bisect_left(targets.view, target, start, end)
        targets.check(row - 1, row + 1)
        return row if row < end and targets.view[row] == target else ABSENT

    def spans(self, sources: Numbers) -> tuple[Rows, Rows]:
        """`span` for each of `sources`."""
        ordered = self.source_array.unchecked
        sought = sources.astype(np.int32, copy=False)  # or NumPy would convert all of `ordered`
        starts, ends = ordered.searchsorted(sought, "left"), ordered.searchsorted(sought, "right")
        self.source_array.check_around(starts)
        self.source_array.check_around(ends)
        return starts, ends

    def rows_from(self, sources: Numbers) -> Rows:
        """The rows that start at any of `sources`, in their order."""
        starts, ends = self.spans(sources)
        counts = ends - starts
        rows: Rows = np.repeat(ends - counts.cumsum(), counts) + np.arange(counts.sum())
        return rows


class Column:
    """One relation's facts, each once, sorted by head and then by tail."""

    def __init__(
        self,
        heads: Numbers | Array,
        tails: Numbers | Array,
        places: Places | Array,
        by_tail: Edges | None = None,
    ) -> None:
        self._by_head = Edges(heads, tails)
        self._by_tail = by_tail
        self.place_array = as_array(places)
        self.count = self.place_array.length

    @property
    def heads(self) -> Numbers:
        return self._by_head.sources

    @property
    def tails(self) -> Numbers:
        return self._by_head.targets

    @property
    def places(self) -> Places:
        return self.place_array.whole()

    def seen_from(self, backward: bool) -> Edges:
        if not backward:
            return self._by_head
        if self._by_tail is None:
            pairs = paired(self.tails, self.heads)
            pairs.sort()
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
        return "" if row == ABSENT else self._origin_at(column.place_array.item(row))

    def origins(self) -> Iterator[str]:
        """Of each fact, in the order of `triples`."""
        for _, column, start in self._batches():
            for place in column.place_array.part(start, start + _BATCH).tolist():
                yield self._origin_at(place)

    def triples(self) -> Iterator[Fact]:
        for relation, column, start in self._batches():
            heads = self.names.of(column.heads[start : start + _BATCH])
            tails = self.names.of(column.tails[start : start + _BATCH])
            for head, tail in zip(heads, tails, strict=True):
                yield (head, relation, tail)

    def _batches(self) -> Iterator[tuple[str, Column, int]]:
        for relation in sorted(self.columns):
            for start in range(0, self.columns[relation].count, _BATCH):
                yield relation, self.columns[relation], start

    def _origin_at(self, source_and_place: int) -> str:
        source, place = divmod(source_and_place, 1 << PLACE_BITS)
        before, gap, after = self.sources[source].rpartition("{}")
        return f"{before}{place}{after}" if gap else after
