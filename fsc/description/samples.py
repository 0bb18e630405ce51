"""A few facts of each join, found without reading all of them."""

from typing import Final

import numpy as np

from ..facts.fact_set import Facts
from ..facts.names import Numbers
from ..facts.schema import Join

_FACTS: Final = 24
_ROWS_TRIED: Final = 2_000


class Samples:
    """They are spread evenly over the facts in name order, so row order does not change them."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._found: dict[Join, list[tuple[str, str]]] = {}

    def of(self, join: Join) -> list[tuple[str, str]]:
        """Heads and tails."""
        if join not in self._found:
            column, names = self._facts.column(join.relation), self._facts.store.names
            tries = min(_FACTS * column.count // join.facts + 1, _ROWS_TRIED, column.count)
            rows = np.arange(tries) * column.count // tries
            edges = column.seen_from(False)
            ends: list[Numbers] = [edges.sources_at(rows), edges.targets_at(rows)]
            sort_of = self._facts.schema.sort_of
            self._found[join] = [
                (head, tail)
                for head, tail in zip(*map(names.of, ends), strict=True)
                if join.facts == column.count
                or (sort_of(head), sort_of(tail)) == (join.source, join.target)
            ]
        return self._found[join]

    def degree(self, name: str, relation: str, backward: bool) -> int:
        """How many facts of a relation lead from a name."""
        edges = self._facts.column(relation).seen_from(backward)
        start, end = edges.span(self._facts.store.names.number(name))
        return end - start
