"""Gather facts, one by one or a column at a time, and sort them into a store."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

import numpy as np
from librt.vecs import append, vec
from mypy_extensions import i64
from numpy.typing import NDArray

from ..errors import InputError, LimitError
from .arrays import stable_order
from .names import Numbers
from .piles import Block, Pile
from .store import PLACE_BITS, Fact, Store

MAX_NAMES: Final = 2**31 - 1
_MOST_LOOSE: Final = 2_000_000


class _Loose:
    """The facts of one relation that came one by one."""

    def __init__(self) -> None:
        self.heads = vec[i64]()
        self.tails = vec[i64]()
        self.places = vec[i64]()

    def block(self) -> Block:
        return (
            np.array(self.heads, np.int32),
            np.array(self.tails, np.int32),
            np.array(self.places, np.int64),
        )


class Collector:
    """Names are numbered as they come, and renumbered in order once the last is in."""

    def __init__(self, pile: Pile | None = None) -> None:
        self._pile = pile or Pile()
        self._count = 0
        self._numbers: dict[str, int] = {}
        self._sources: dict[str, int] = {"": 0}
        self._relations: set[str] = set()
        self._loose: dict[str, _Loose] = {}
        self._loose_count = 0

    def add(self, head: str, relation: str, tail: str, source: str = "", place: int = 0) -> None:
        """The fact's origin is `source`, with `place` for its last `{}`."""
        loose = self._loose.get(relation)
        if loose is None:
            loose = self._loose[relation] = _Loose()
        loose.heads = append(loose.heads, self.add_name(head))
        loose.tails = append(loose.tails, self.add_name(tail))
        loose.places = append(loose.places, self._first_place(source) + place)
        self._loose_count += 1
        if self._loose_count == _MOST_LOOSE:
            self._pile_loose()

    def add_placed(self, placed: Iterable[tuple[int, Fact]], source: str) -> None:
        for place, (head, relation, tail) in placed:
            self.add(head, relation, tail, source, place)

    def add_triples(self, triples: Iterable[Sequence[str]]) -> None:
        for triple in triples:
            if isinstance(triple, str) or len(triple) != 3:
                raise InputError(f"a fact is a head, a relation and a tail, not {triple!r}")
            head, relation, tail = triple
            self.add(head, relation, tail)

    def add_name(self, name: str) -> int:
        """A name exists once added, even if no fact has it."""
        number = self._numbers.get(name)
        if number is None:
            _check(name)
            number = self._numbers[name] = self._count
            self._count += 1
        return number

    def intern(self, texts: Any) -> Numbers:
        """The numbers that `add_column` takes, for a list or an Arrow array of names."""
        if isinstance(texts, list):
            return np.array([self.add_name(text) for text in texts], np.int32)
        from .arrow_text import buffers, one_array

        texts = one_array(texts)
        text, offsets = buffers(texts)
        if texts.null_count or not (text.all() and np.diff(offsets).all()):
            for name in texts.to_pylist():
                _check(name or "")
        first = self._count
        self._count += len(texts)
        if self._count > MAX_NAMES:
            raise LimitError(f"the facts have more than the limit of {MAX_NAMES:,} names")
        numbers = np.arange(first, self._count, dtype=np.int32)
        self._pile.add_names(texts, numbers)
        return numbers

    def add_column(
        self, relation: str, heads: Numbers, tails: Numbers, source: str, places: NDArray[Any]
    ) -> None:
        self._add_block(relation, (heads, tails, places + np.int64(self._first_place(source))))

    def add_batch(
        self, heads: Any, relations: Any, tails: Any, source: str, places: NDArray[Any]
    ) -> None:
        """Many facts of any relations, as three Arrow arrays of text."""
        from .arrow_text import encoded

        if self._loose:  # so that a repeated fact keeps its first origin
            self._pile_loose()
        texts, ends = encoded(heads, tails)
        numbers = self.intern(texts)
        names, (codes,) = encoded(relations)
        groups = np.split(stable_order(codes), np.bincount(codes).cumsum())
        for relation, rows in zip(names.to_pylist(), groups, strict=False):
            found = numbers[ends[0][rows]], numbers[ends[1][rows]]
            self.add_column(relation, found[0], found[1], source, places[rows])

    def add_store(self, store: Store) -> None:
        numbers = self.intern(store.names.all())
        firsts = np.array([self._first_place(source) for source in store.sources], np.int64)
        for relation, column in store.columns.items():
            sources, places = np.divmod(column.places, 1 << PLACE_BITS)
            block = (numbers[column.heads], numbers[column.tails], firsts[sources] + places)
            self._add_block(relation, block)

    def _add_block(self, relation: str, block: Block) -> None:
        if len(block[0]):
            _check(relation)
            self._relations.add(relation)
            self._pile.add_block(relation, block)

    def _first_place(self, source: str) -> int:
        number = self._sources.get(source)
        if number is None:
            number = self._sources[source] = len(self._sources)
        return number << PLACE_BITS

    def _pile_loose(self) -> None:
        self._pile.add_names(list(self._numbers), np.array(list(self._numbers.values()), np.int32))
        for relation, loose in self._loose.items():
            self._add_block(relation, loose.block())
        self._numbers, self._loose, self._loose_count = {}, {}, 0

    def store(self) -> Store:
        """All that was added. The collector is spent."""
        self._pile_loose()
        names, ranks = self._pile.take_names(self._count)
        columns = {name: self._pile.take_column(name, ranks) for name in sorted(self._relations)}
        return Store(names, columns, list(self._sources))


def _check(name: str) -> None:
    if not name or "\0" in name:
        raise InputError(f"a name cannot be empty or hold a NUL character: {name!r}")
