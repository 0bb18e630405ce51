"""Sort more facts than fit in memory. DuckDB sorts the names, and NumPy the facts, in parts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path
from typing import Any, Final

import duckdb
import numpy as np
import pyarrow
from numpy.typing import DTypeLike, NDArray

from .. import arrow_text
from ..arrays import Array, distinct
from ..collector import MAX_NAMES
from ..derived import Derived
from ..names import Names, Numbers
from ..packed_names import BY_ENDING, BY_FOLD, PackedNames
from ..piles import Block, Pile, sorted_column
from ..store import Column, Edges, Rows, paired

_NUMBERED: Final = pyarrow.schema({"text": arrow_text.TEXT, "number": pyarrow.int32()})
_BATCH: Final = 1 << 18
_SORT_MEMORY: Final = "1GB"
_SORTED_AT_ONCE: Final = 16_000_000  # facts, each of which takes about 60 bytes meanwhile
_SAMPLE_STEP: Final = 100
_FEW_FACTS: Final = 10_000  # a column this short stays in memory, and needs no files


class DiskPile(Pile):
    """What it gives is mapped from files in `scratch`, which must outlast it."""

    def __init__(self, scratch: Path) -> None:
        super().__init__()
        self._paths = (scratch / str(number) for number in count())
        self._name_files: list[Path] = []
        self._block_file = next(self._paths)
        self._extents: dict[str, list[tuple[int, int]]] = {}  # each block's first byte, and rows

    def add_names(self, texts: Any, numbers: Numbers) -> None:
        self._name_files.append(next(self._paths))
        with pyarrow.ipc.new_stream(self._name_files[-1], _NUMBERED) as stream:
            table = pyarrow.table([arrow_text.one_array(texts), numbers], schema=_NUMBERED)
            stream.write_table(table, _BATCH)

    def add_block(self, relation: str, block: Block) -> None:
        with self._block_file.open("ab") as file:
            self._extents.setdefault(relation, []).append((file.tell(), len(block[0])))
            for values, type in zip(block, (np.int32, np.int32, np.int64), strict=True):
                file.write(np.ascontiguousarray(values, type).data)

    def take_names(self, count: int) -> tuple[Names, Numbers]:
        ranks = np.empty(count, np.int32)
        text, offsets = self._kept(self._distinct_names(ranks), np.uint8, np.int64)
        names = PackedNames(text, offsets, Derived())
        for key in (BY_FOLD, BY_ENDING):
            batches = self._sorted(_folded(names, key == BY_ENDING), "number")
            order = ([batch["number"].to_numpy()] for batch in batches)
            names.derived.arrays[key] = self._kept(order, np.int32)[0]
        return names, ranks

    def take_column(self, relation: str, ranks: Numbers) -> Column:
        extents = self._extents.pop(relation)
        if sum(rows for _, rows in extents) < _FEW_FACTS:
            return sorted_column([self._block(*extent) for extent in extents], ranks)
        heads, tails, places = self._kept(
            self._by_head(extents, ranks), np.int32, np.int32, np.int64
        )
        by_tail = self._kept(_by_tail(heads.whole(), tails.whole()), np.int32, np.int32)
        return Column(heads, tails, places, Edges(*by_tail))

    def _by_head(self, extents: list[tuple[int, int]], ranks: Numbers) -> Iterator[Block]:
        sample = [ranks[self._block(*extent)[0][::_SAMPLE_STEP]] for extent in extents]
        for low, high in _ranges(np.concatenate(sample)):
            blocks = []
            for heads, tails, places in (self._block(*extent) for extent in extents):
                rows = _within(ranks[heads], low, high)
                blocks.append((heads[rows], tails[rows], places[rows]))
            column = sorted_column(blocks, ranks)
            yield column.heads, column.tails, column.places

    def _block(self, start: int, rows: int) -> Block:
        ends = np.fromfile(self._block_file, np.int32, 2 * rows, offset=start)
        places = np.fromfile(self._block_file, np.int64, rows, offset=start + ends.nbytes)
        return ends[:rows], ends[rows:], places

    def _distinct_names(self, ranks: Numbers) -> Iterator[tuple[NDArray[Any], ...]]:
        """Their text and their offsets, in order. This fills in the `ranks`."""
        yield np.empty(0), np.zeros(1)
        known, size, last = 0, 0, ""
        for batch in self._sorted(self._given_names(), "text, number"):
            texts = arrow_text.one_array(batch["text"])
            is_new = arrow_text.run_starts(texts, last)
            ranks[batch["number"].to_numpy()] = known - 1 + is_new.cumsum()
            text, offsets = arrow_text.buffers(texts.filter(is_new))
            yield text, size + offsets[1:]
            known, size, last = known + len(offsets) - 1, size + len(text), texts[-1].as_py()

    def _given_names(self) -> Iterator[Any]:
        for path in self._name_files:
            with pyarrow.OSFile(str(path)) as file:
                yield from pyarrow.ipc.open_stream(file)
            path.unlink()

    def _sorted(self, batches: Iterator[Any], columns: str) -> Iterator[Any]:
        settings: dict[str, Any] = {
            "memory_limit": _SORT_MEMORY,
            "temp_directory": str(next(self._paths)),
            "threads": min(4, pyarrow.cpu_count()),  # each needs its share of that memory
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(config=settings) as connection:
            connection.execute("SET enable_progress_bar = false")
            rows = connection.from_arrow(pyarrow.RecordBatchReader.from_batches(_NUMBERED, batches))
            yield from rows.order("text, number").select(columns).to_arrow_reader(_BATCH)

    def _kept(self, parts: Iterable[Sequence[NDArray[Any]]], *types: DTypeLike) -> list[Array]:
        """Each part holds the next items of each array."""
        paths = [next(self._paths) for _ in types]
        for path in paths:
            path.touch()
        for part in parts:
            for path, values, type in zip(paths, part, types, strict=True):
                with path.open("ab") as file:
                    file.write(np.ascontiguousarray(values, type).data)
        return [
            _FileArray(path, type) if path.stat().st_size else Array(np.empty(0, type))
            for path, type in zip(paths, types, strict=True)
        ]


class _FileArray(Array):
    """`whole` maps the file anew, so that its pages leave the process when that work is done."""

    def __init__(self, path: Path, type: DTypeLike) -> None:
        self._path = path
        self._type = np.dtype(type)
        super().__init__(self.whole())

    def whole(self) -> NDArray[Any]:
        return np.asarray(np.memmap(self._path, self._type, "r"))


def _by_tail(heads: Numbers, tails: Numbers) -> Iterator[tuple[NDArray[Any], ...]]:
    for low, high in _ranges(tails[::_SAMPLE_STEP]):
        rows = _within(tails, low, high)
        pairs = np.sort(paired(tails[rows], heads[rows]))
        yield pairs >> 32, pairs.astype(np.int32)


def _ranges(sample: Numbers) -> Iterator[tuple[int, int]]:
    """Ranges of names that cover them all, each with few enough facts to be sorted at once."""
    step = _SORTED_AT_ONCE // _SAMPLE_STEP
    return pairwise([0, *distinct(np.sort(sample)[step::step]).tolist(), MAX_NAMES])


def _within(numbers: Numbers, low: int, high: int) -> Rows:
    return np.flatnonzero((numbers >= low) & (numbers < high))


def _folded(names: PackedNames, backward: bool) -> Iterator[Any]:
    texts = names.as_arrow()
    for start in range(0, len(texts), _BATCH):
        keys = arrow_text.folded(texts.slice(start, _BATCH), backward)
        numbers = np.arange(start, start + len(keys), dtype=np.int32)
        yield pyarrow.record_batch([keys, numbers], schema=_NUMBERED)
