"""Group facts by relation and by either end.

Names are numbered, and the facts are sorted as columns of numbers. Filing each fact under its
names as it comes would miss the processor's cache several times a fact.
"""

import gc
from collections.abc import Iterable, Sequence

from librt.vecs import append, vec
from mypy_extensions import i64

from ..errors import InputError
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
        names = list(self._numbers)
        self.names = sorted(names)
        ranks = vec[i64]([0] * len(names))
        for rank, name in enumerate(self.names):
            ranks[self._numbers[name]] = rank
        # Most names have one target. Each set of one is shared, as each name's string is.
        alone = [TokenSet([name]) for name in names]
        self.by_head = self._index(self._heads, self._tails, ranks, names, alone)
        self.by_tail = self._index(self._tails, self._heads, ranks, names, alone)

    def _index(
        self,
        sources: vec[i64],
        targets: vec[i64],
        ranks: vec[i64],
        names: list[str],
        alone: list[TokenSet],
    ) -> Index:
        """Sources keep the order in which they came, so that related facts stay near in memory."""
        kinds, rows = self._kinds, vec[i64](range(len(sources)))
        rows = _sorted_by(vec[i64]([ranks[target] for target in targets]), len(names), rows)
        rows = _sorted_by(sources, len(names), rows)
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
