"""The facts as a walk over whole sets meets them. Each index is built on first use."""

from typing import Final

import numpy as np

from ..errors import LimitError
from .amounts import Amounts, amounts_of
from .arrays import run_starts
from .cells import ValueType
from .fact_set import Facts
from .kinds import LABEL
from .name_sets import NameSet
from .names import NO_NUMBERS, Numbers
from .store import Edges, Rows

_NO_EDGES: Final = Edges(NO_NUMBERS, NO_NUMBERS)
_NO_ROWS: Final[Rows] = np.empty(0, np.intp)
_ALWAYS_INDEXED: Final = 1 << 16  # names from the first source to the last


class Adjacency:
    """Finds the rows of `edges` that start at many names: by search, or by an index of its own."""

    def __init__(self, edges: Edges) -> None:
        self.edges = edges
        sources = edges.source_array
        self._before = sources.item(0) - 1 if sources.length else 0
        self._span = sources.item(sources.length - 1) - self._before + 2 if sources.length else 0
        # By name, with an empty entry at either end for the names beyond.
        self._starts = self._counts = _NO_ROWS
        self._is_to_one = False

    def rows(self, sources: Numbers, most: int | None = None) -> tuple[Rows | slice, Rows]:
        """For each fact from one of `sources`: the place of its source among them, and its row."""
        if not self._span:
            return _NO_ROWS, _NO_ROWS
        if self._starts is _NO_ROWS and self._span < max(_ALWAYS_INDEXED, 32 * len(sources)):
            self._index()
        if self._starts is _NO_ROWS:
            starts, ends = self.edges.spans(sources)
            counts = ends - starts
        else:
            slots = np.subtract(sources, self._before, dtype=np.intp)
            starts = self._starts.take(slots, mode="clip")
            if self._is_to_one:
                if starts.min(initial=0) >= 0:
                    return slice(None), starts
                places = (starts >= 0).nonzero()[0]
                return places, starts.take(places)
            counts = self._counts.take(slots, mode="clip")
        totals = counts.cumsum()
        if most is not None and len(totals) and totals[-1] > most:
            raise too_many_pairs(most)
        places = np.arange(len(sources)).repeat(counts)
        return places, (starts + counts - totals).take(places) + np.arange(len(places))

    def _index(self) -> None:
        self._counts = np.bincount(self.edges.sources - self._before, minlength=self._span)
        self._is_to_one = bool(self._counts.max() == 1)
        self._starts = np.where(self._counts, self._counts.cumsum() - self._counts, -1)


def too_many_pairs(most: int) -> LimitError:
    return LimitError(f"a measure joins more than the limit of {most:,} pairs of names")


class Numbered:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.names = facts.store.names
        self._kinds: dict[str, NameSet] = {}
        self._adjacencies: dict[tuple[str, bool], Adjacency] = {}
        self._amounts: dict[str, Amounts] = {}
        self._totals: dict[
            tuple[Edges, NameSet], Rows
        ] = {}  # of the rows so far that end in a kind

    def members(self, kind: str) -> NameSet:
        if kind not in self._kinds:
            self._kinds[kind] = NameSet(self.names, self.facts.members(kind))
        return self._kinds[kind]

    def is_kind(self, things: NameSet) -> bool:
        """Whether `things` is what `members` gave, and so lasts as long as the facts do."""
        return things.within is None and things in self._kinds.values()

    def adjacency(self, relation: str, backward: bool) -> Adjacency:
        found = self._adjacencies.get((relation, backward))
        if found is None:
            column = self.facts.store.columns.get(relation)
            found = Adjacency(_NO_EDGES if column is None else column.seen_from(backward))
            self._adjacencies[relation, backward] = found
        return found

    def labels(self, things: Numbers) -> Numbers:
        """The label of each thing, or its name. The same array if none has a label."""
        labels = self.adjacency(LABEL, False)
        places, rows = labels.rows(things)
        if not len(rows):
            return things
        if isinstance(places, slice):
            return labels.edges.targets_at(rows)
        first = run_starts(places)
        shown = things.copy()
        shown[places[first]] = labels.edges.targets_at(rows[first])
        return shown

    def counts(
        self, relation: str, backward: bool, things: Numbers, among: NameSet | None
    ) -> Rows | None:
        """How many facts lead from each thing, into `among`. None if that takes following them."""
        edges = self.adjacency(relation, backward).edges
        if among is not None and not self.is_kind(among):
            return None
        starts, ends = edges.spans(things)
        if among is None:
            return ends - starts
        if (edges, among) not in self._totals:
            self._totals[edges, among] = np.append(0, among.holds(edges.targets).cumsum())
        totals = self._totals[edges, among]
        return totals[ends] - totals[starts]

    def leads_to_labels(self, relation: str) -> bool:
        def has_labelled_tail() -> bool:
            return len(self.adjacency(LABEL, False).rows(self.facts.column(relation).tails)[1]) > 0

        return self.facts.derived.value(f"{relation} leads to labels", has_labelled_tail)

    def is_all_of_type(self, relation: str, type: ValueType) -> bool:
        keys = self.facts.values(relation).keys
        return self.facts.derived.value(
            f"all {relation} are {type}", lambda: not np.isnan(keys(type)).any()
        )

    def amounts(self, relation: str) -> Amounts:
        """The exact number in each row of a relation."""
        if relation not in self._amounts:
            values, tails = self.facts.values(relation), self.facts.column(relation).tails
            self._amounts[relation] = amounts_of(
                self.names, tails, values.keys("number"), values.key
            )
        return self._amounts[relation]
