"""The schema: which relations join which kinds, and the type of each value.

It is derived from the facts, whatever their source. A thing may have several kinds; its *sort* is
the widest of those stated for it, so that a service and a website are both of the sort component.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any, Final

import numpy as np

from .arrays import Array, distinct, run_starts
from .cells import ValueType
from .derived import Derived
from .kinds import KIND, LABEL, Kinds
from .names import ABSENT, Numbers
from .store import Store
from .values import Values

PLAIN: Final = ""  # the sort of a value, and of a thing that has no kind

# With more kinds than this, `is_a` is a taxonomy and no longer says what sort a thing is.
_MOST_SORTS: Final = 50


@dataclass(frozen=True)
class Join:
    """The facts of one relation that lead from one sort to another."""

    source: str
    relation: str
    target: str
    type: ValueType
    is_flag: bool  # every value is true or false, be it written as 1 and 0
    facts: int
    heads: int
    tails: int


class Schema:
    """Of two kinds that are as wide, one of the `described` makes the sort."""

    def __init__(
        self,
        store: Store,
        kinds: Kinds,
        described: Container[str],
        values: Callable[[str], Values],
        derived: Derived,
    ) -> None:
        self._store = store
        self._kinds = kinds
        self._described = described
        self._values = values
        self._derived = derived

    @property
    def sorts(self) -> list[str]:
        return self._derived.value("sorts", lambda: self._sorting[0])

    @cached_property
    def joins(self) -> list[Join]:
        return [Join(*fields) for fields in self._derived.value("joins", self._join_fields)]

    def sort_of(self, name: str) -> str:
        number = ABSENT if len(self.sorts) == 1 else self._store.names.number(name)
        return PLAIN if number == ABSENT else self.sorts[self._sort_numbers().item(number)]

    def sorts_of(self, kind: str) -> list[str]:
        """The sorts of a kind's things."""
        if len(self.sorts) == 1:
            return [PLAIN]
        return self._derived.value(
            f"sorts of {kind}", lambda: self.sorts_among(self._kinds.members(kind))
        )

    def sorts_among(self, things: Numbers) -> list[str]:
        numbers = distinct(self._sort_numbers().take(things))
        return [self.sorts[number] for number in numbers.tolist()]

    def _sort_numbers(self) -> Array:
        """For each name, its sort's place in `sorts`."""
        return self._derived.array("sort of each name", lambda: self._sorting[1])

    @cached_property
    def _sorting(self) -> tuple[list[str], Numbers]:
        places = {PLAIN: 0}
        numbers = np.zeros(self._store.names.count(), np.int32)
        for relation in [KIND, *self._kinds.instance_of, *self._kinds.kind_of]:
            for kind, things in self._widest_first(relation):
                unsorted = things[numbers[things] == 0]
                if len(unsorted):
                    numbers[unsorted] = places.setdefault(kind, len(places))
        return list(places), numbers

    def _widest_first(self, relation: str) -> list[tuple[str, Numbers]]:
        """The kinds that one relation states, with their things."""
        if relation not in self._store.columns:
            return []
        edges = self._store.columns[relation].seen_from(True)
        starts = np.flatnonzero(run_starts(edges.sources))
        if relation != KIND and len(starts) > _MOST_SORTS:
            return []
        kinds = self._store.names.of(edges.sources_at(starts))
        found = zip(kinds, np.split(edges.targets, starts[1:]), strict=False)
        return sorted(found, key=lambda kind: (-len(kind[1]), kind[0] not in self._described))

    def _join_fields(self) -> list[list[Any]]:
        relations = [name for name in self._store.columns if name not in (LABEL, KIND)]
        return [list(astuple(join)) for relation in relations for join in self._joins(relation)]

    def _joins(self, relation: str) -> Iterator[Join]:
        sorts = self.sorts
        for source, target, heads, tails in self._by_sorts(relation):
            tails = distinct(tails)
            type = "text" if target else self._values(relation).type_of(tails)
            is_flag = type == "truth" or (
                len(tails) <= 2 and set(self._store.names.of(tails)) <= {"0", "1"}
            )
            counts = len(heads), int(np.count_nonzero(run_starts(heads))), len(tails)
            yield Join(sorts[source], relation, sorts[target], type, is_flag, *counts)

    def _by_sorts(self, relation: str) -> Iterator[tuple[int, int, Numbers, Numbers]]:
        """The heads and tails of a relation's facts from each sort to each other."""
        column, count = self._store.columns[relation], len(self.sorts)
        heads, tails = column.heads, column.tails
        if count == 1:
            yield 0, 0, heads, tails
            return
        numbers = self._sort_numbers().whole()
        pairs = numbers.take(heads).astype(np.int64) * count + numbers.take(tails)
        for pair in distinct(pairs[run_starts(pairs)]).tolist():
            rows = pairs == pair
            yield pair // count, pair % count, heads[rows], tails[rows]
