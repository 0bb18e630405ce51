"""Group facts by relation and by either end.

Names are numbered, and the facts are sorted as columns of numbers. Filing each fact under its
names as it comes would miss the processor's cache several times a fact.
"""

import gc
from collections.abc import Iterable, Sequence

from librt.vecs import append, vec
from mypy_extensions import i64

from .errors import InputError
from .tokens import TokenSet

Index = dict[str, dict[str, TokenSet]]  # by relation, then by the name at one end


class FactIndex:
    def __init__(self, names: Iterable[str], triples: Iterable[Sequence[str]]) -> None:
        self._numbers: dict[str, int] = {}
        self._relations: dict[str, int] = {}
        self._heads, self._kinds, self._tails = vec[i64](), vec[i64](), vec[i64]()
        self.names: list[str] = []  # sorted
        self.by_head: Index = {}
        self.by_tail: Index = {}
        for name in names:
            _number(self._numbers, name)
        # The index holds no cycles, and collecting while it grows would double the time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            self._read(triples)
            self._group()
        finally:
            if collecting:
                gc.enable()

    def _read(self, triples: Iterable[Sequence[str]]) -> None:
        for triple in triples:
            if isinstance(triple, str) or len(triple) != 3:
                raise InputError(f"a fact is a head, a relation and a tail, not {triple!r}")
            head, relation, tail = triple
            self._heads = append(self._heads, _number(self._numbers, head))
            self._kinds = append(self._kinds, _number(self._relations, relation))
            self._tails = append(self._tails, _number(self._numbers, tail))

    def _group(self) -> None:
        names = self.names = sorted(self._numbers)
        ranks = vec[i64]([0] * len(names))
        for rank, name in enumerate(names):
            ranks[self._numbers[name]] = rank
        heads = vec[i64]([ranks[number] for number in self._heads])
        tails = vec[i64]([ranks[number] for number in self._tails])
        # Most names have one target. Each set of one is shared, as each name's string is.
        alone = [TokenSet([name]) for name in names]
        rows = _sorted_by(tails, len(names), vec[i64](range(len(tails))))
        rows = _sorted_by(heads, len(names), rows)
        self.by_head = self._index(rows, heads, tails, alone)
        rows = _sorted_by(tails, len(names), rows)
        self.by_tail = self._index(rows, tails, heads, alone)

    def _index(
        self, rows: vec[i64], sources: vec[i64], targets: vec[i64], alone: list[TokenSet]
    ) -> Index:
        """`rows` are in order of source, then target."""
        names, kinds = self.names, self._kinds
        rows = _sorted_by(kinds, len(self._relations), rows)
        indexes: list[dict[str, TokenSet]] = [{} for _ in self._relations]
        start: i64 = 0
        while start < len(rows):
            first = rows[start]
            kind, source, end = kinds[first], sources[first], start + 1
            while end < len(rows) and sources[rows[end]] == source and kinds[rows[end]] == kind:
                end += 1
            if end == start + 1:
                found = alone[targets[first]]
            else:
                found = TokenSet([names[targets[first]]])
                for at in range(start + 1, end):
                    if targets[rows[at]] != targets[rows[at - 1]]:
                        found.names.append(names[targets[rows[at]]])
            indexes[kind][names[source]] = found
            start = end
        return dict(zip(self._relations, indexes, strict=True))


def _number(numbers: dict[str, int], name: str) -> int:
    number = numbers.get(name)
    if number is None:
        number = numbers[name] = len(numbers)
    return number


def _sorted_by(keys: vec[i64], key_count: int, rows: vec[i64]) -> vec[i64]:
    """A counting sort, which is stable."""
    starts = vec[i64]([0] * (key_count + 1))
    for key in keys:
        starts[key + 1] += 1
    for key in range(i64(key_count)):
        starts[key + 1] += starts[key]
    ordered = vec[i64]([0] * len(rows))
    for row in rows:
        ordered[starts[keys[row]]] = row
        starts[keys[row]] += 1
    return ordered
