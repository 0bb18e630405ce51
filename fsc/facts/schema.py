"""The schema: which relations join which kinds, and the type of each value.

It is derived from the facts, whatever their source. A thing may have several kinds; its *sort* is
the widest of those stated for it, so that a service and a website are both of the sort component.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from .cells import ValueType
from .fact_set import Facts
from .kinds import KIND
from .names import ABSENT, Numbers
from .store import Edges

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
    """`sort_numbers` holds, for each name, its sort's place in `sorts`."""

    def __init__(
        self, facts: Facts, sorts: list[str], sort_numbers: NDArray[np.int32], joins: list[Join]
    ) -> None:
        self._facts = facts
        self.sorts = sorts
        self.sort_numbers = sort_numbers
        self.joins = joins

    def sort_of(self, name: str) -> str:
        number = ABSENT if len(self.sorts) == 1 else self._facts.store.names.number(name)
        return PLAIN if number == ABSENT else self.sorts[int(self.sort_numbers[number])]

    def sorts_of(self, kind: str) -> list[str]:
        """The sorts of a kind's things."""
        if len(self.sorts) == 1:
            return [PLAIN]
        numbers = np.unique(self.sort_numbers[self._facts.members(kind)])
        return [self.sorts[number] for number in numbers.tolist()]


def schema_of(facts: Facts) -> Schema:
    sorts = [PLAIN]
    numbers = np.zeros(facts.store.names.count(), np.int32)
    for kind, things in _stated_kinds(facts):
        unsorted = things[numbers[things] == 0]
        if len(unsorted):
            if kind not in sorts:
                sorts.append(kind)
            numbers[unsorted] = sorts.index(kind)
    joins = [join for name in facts.forward for join in _joins(facts, name, sorts, numbers)]
    return Schema(facts, sorts, numbers, joins)


def _stated_kinds(facts: Facts) -> list[tuple[str, Numbers]]:
    """Each kind and its things: a reader's before the facts' own, and the widest first."""
    found = []
    for relation in [KIND, *facts.kinds.instance_of, *facts.kinds.kind_of]:
        if relation in facts.store.columns:
            edges = facts.column(relation).seen_from(True)
            kinds = np.unique(edges.sources).tolist()
            if relation == KIND or len(kinds) <= _MOST_SORTS:
                named = [(facts.store.names.name(kind), _things(edges, kind)) for kind in kinds]
                found += sorted(named, key=lambda k: (-len(k[1]), k[0] not in facts.kind_info))
    return found


def _things(edges: Edges, kind: int) -> Numbers:
    start, end = edges.span(kind)
    return edges.targets[start:end]


def _joins(facts: Facts, relation: str, sorts: list[str], numbers: NDArray[np.int32]) -> list[Join]:
    column, values = facts.column(relation), facts.values(relation)
    pairs = numbers[column.heads].astype(np.int64) * len(sorts) + numbers[column.tails]
    joins = []
    for pair in np.unique(pairs).tolist():
        rows = pairs == pair
        heads, tails = column.heads[rows], np.unique(column.tails[rows])
        source, target = divmod(pair, len(sorts))
        type = "text" if target else values.type_of(tails)
        is_flag = type == "truth" or (
            len(tails) <= 2 and set(facts.store.names.of(tails)) <= {"0", "1"}
        )
        counts = len(heads), 1 + int(np.count_nonzero(np.diff(heads))), len(tails)
        joins.append(Join(sorts[source], relation, sorts[target], type, is_flag, *counts))
    return joins
