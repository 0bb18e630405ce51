"""Gather facts, one by one or a column at a time, and sort them into a store."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr
from numpy.typing import NDArray

from ..errors import InputError
from .names import Names, Numbers
from .store import PLACE_BITS, Column, Places, Store, paired

_Block = tuple[Numbers, Numbers, Places]


class _Loose:
    """The facts of one relation that came one by one."""

    def __init__(self) -> None:
        self.heads = vec[i64]()
        self.tails = vec[i64]()
        self.places = vec[i64]()

    def block(self) -> _Block:
        return (
            np.array(self.heads, np.int32),
            np.array(self.tails, np.int32),
            np.array(self.places, np.int64),
        )


@mypyc_attr(allow_interpreted_subclasses=True)
class Collector:
    """Names are numbered as they come, and renumbered in order once the last is in."""

    def __init__(self) -> None:
        self._count = 0
        self._numbers: dict[str, int] = {}
        self._arrow_names: list[tuple[int, Any]] = []  # each array, after its first number
        self._sources: dict[str, int] = {"": 0}
        self._loose: dict[str, _Loose] = {}
        self._blocks: dict[str, list[_Block]] = {}

    def add(self, head: str, relation: str, tail: str, source: str = "", place: int = 0) -> None:
        """The fact's origin is `source`, with `place` for its last `{}`."""
        loose = self._loose.get(relation)
        if loose is None:
            loose = self._loose[relation] = _Loose()
        loose.heads = append(loose.heads, self.add_name(head))
        loose.tails = append(loose.tails, self.add_name(tail))
        loose.places = append(loose.places, self._first_place(source) + place)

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
        self._arrow_names.append((self._count, texts))
        self._count += len(texts)
        return np.arange(self._count - len(texts), self._count, dtype=np.int32)

    def add_column(
        self, relation: str, heads: Numbers, tails: Numbers, source: str, places: NDArray[Any]
    ) -> None:
        if len(heads):
            block = (heads, tails, places.astype(np.int64) + self._first_place(source))
            self._blocks.setdefault(relation, []).append(block)

    def _first_place(self, source: str) -> int:
        number = self._sources.get(source)
        if number is None:
            number = self._sources[source] = len(self._sources)
        return number << PLACE_BITS

    def store(self) -> Store:
        """All that was added. The collector is spent."""
        names, ranks = self._ranked_by_arrow() if self._arrow_names else self._ranked()
        for relation, loose in self._loose.items():
            self._blocks.setdefault(relation, []).append(loose.block())
        columns = {}
        for relation in sorted(self._blocks):
            _check(relation)
            columns[relation] = _sorted_column(self._blocks.pop(relation), ranks)
        return Store(names, columns, list(self._sources))

    def _ranked(self) -> tuple[Names, Numbers]:
        ordered = sorted(self._numbers)
        ranks = np.empty(len(ordered), np.int32)
        ranks[[self._numbers[name] for name in ordered]] = np.arange(len(ordered))
        return Names(ordered), ranks

    def _ranked_by_arrow(self) -> tuple[Names, Numbers]:
        """UTF-8 bytes sort as code points do, so Arrow's order is Python's."""
        import pyarrow
        import pyarrow.compute as compute

        text = pyarrow.large_string()
        parts = [pyarrow.array(list(self._numbers), text)]
        numbers = [np.array(list(self._numbers.values()), np.int32)]
        for first, texts in self._arrow_names:
            parts.extend(pyarrow.chunked_array([texts.cast(text)]).chunks)
            numbers.append(np.arange(first, first + len(texts), dtype=np.int32))
        encoded = pyarrow.concat_arrays(parts).dictionary_encode()
        order = compute.sort_indices(encoded.dictionary).to_numpy()
        ordered = encoded.dictionary.take(order)
        for bad in ordered.filter(compute.match_substring_regex(ordered, r"^$|\x00")).to_pylist():
            _check(bad)
        rank_of_code, ranks = np.empty(len(order), np.int32), np.empty(self._count, np.int32)
        rank_of_code[order] = np.arange(len(order))
        ranks[np.concatenate(numbers)] = rank_of_code[encoded.indices.to_numpy()]
        return Names(ordered.to_pylist()), ranks


def _check(name: str) -> None:
    if not name or "\0" in name:
        raise InputError(f"a name cannot be empty or hold a NUL character: {name!r}")


def _sorted_column(blocks: list[_Block], ranks: Numbers) -> Column:
    """A repeated fact keeps its first origin."""
    heads = ranks[np.concatenate([block[0] for block in blocks])]
    tails = ranks[np.concatenate([block[1] for block in blocks])]
    places = np.concatenate([block[2] for block in blocks])
    rows = np.unique(paired(heads, tails), return_index=True)[1]
    return Column(heads[rows], tails[rows], places[rows])
