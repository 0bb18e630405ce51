"""Kinds: the class nouns of things, as readers declare them or as the facts state them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from .arrays import distinct, run_starts
from .derived import Derived
from .names import ABSENT, NO_NUMBERS, Numbers
from .store import Edges, Store

# Labels and declared kinds are facts, so they are stored, digested and compared like any other.
LABEL: Final = "fsc:label"
KIND: Final = "fsc:kind"

# Relations' names, less case and punctuation.
_INSTANCE_OF: Final = {"type", "instanceof", "isinstanceof", "isaninstanceof"}
_KIND_OF: Final = {"isa", "isan", "kindof", "iskindof", "isakindof", "subclassof"}


@dataclass(frozen=True)
class KindInfo:
    """The relations that identify and that label a kind's things, and its other nouns."""

    key: list[str] = field(default_factory=list)
    label: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # if its things are the rows of a table
    links: dict[str, str] = field(default_factory=dict)  # the kind that a column refers to
    inferred: list[str] = field(default_factory=list)  # the links that nobody declared
    lists: list[str] = field(default_factory=list)  # the columns whose cells hold several values


def _squashed(relation: str) -> str:
    return "".join(filter(str.isalnum, relation.lower()))


class Kinds:
    """A thing whose reader declared its kinds gets no more from a column called `type`."""

    def __init__(self, store: Store, derived: Derived) -> None:
        self._store = store
        self._derived = derived
        self.kind_of = [name for name in store.columns if _squashed(name) in _KIND_OF]
        self.instance_of = [name for name in store.columns if _squashed(name) in _INSTANCE_OF]
        self._members: dict[str, Numbers] = {}

    @cached_property
    def names(self) -> list[str]:
        """Every kind that has a thing, in order."""
        return self._store.names.of(self.numbers)

    @property
    def numbers(self) -> Numbers:
        return self._derived.array("kinds", self._every_kind).whole()

    @property
    def declared(self) -> list[str]:
        """The kinds that readers gave, in order."""
        return self._derived.value("declared kinds", lambda: self._store.names.of(self._declared()))

    def members(self, kind: str) -> Numbers:
        """The things of this kind, and of whatever is a kind of it, sorted."""
        if kind not in self._members:
            number = self._store.names.number(kind)
            kinds = NO_NUMBERS if number == ABSENT else self._with_subkinds(number)
            stated = [edges.targets_at(edges.rows_from(kinds)) for edges in self._stated()]
            found = [things[self._is_undeclared(things)] for things in stated]
            if KIND in self._store.columns:
                edges = self._store.columns[KIND].seen_from(True)
                found.append(edges.targets_at(edges.rows_from(kinds)))
            self._members[kind] = distinct(np.concatenate([NO_NUMBERS, *found]))
        return self._members[kind]

    def _stated(self) -> list[Edges]:
        relations = self.kind_of + self.instance_of
        return [self._store.columns[name].seen_from(True) for name in relations]

    def _declared(self) -> Numbers:
        column = self._store.columns.get(KIND)
        kinds = NO_NUMBERS if column is None else column.seen_from(True).sources
        return kinds[run_starts(kinds)]

    def _every_kind(self) -> Numbers:
        stated = [edges.sources[self._is_undeclared(edges.targets)] for edges in self._stated()]
        return distinct(np.concatenate([self._declared(), *stated]))

    def _is_undeclared(self, things: Numbers) -> NDArray[np.bool]:
        if KIND not in self._store.columns:
            return np.ones(len(things), np.bool)
        starts, ends = self._store.columns[KIND].seen_from(False).spans(things)
        return np.equal(starts, ends)

    def _with_subkinds(self, kind: int) -> Numbers:
        downward = [self._store.columns[name].seen_from(True) for name in self.kind_of]
        found, pending = {kind}, [kind]
        while pending:
            above = pending.pop()
            below = {each for edges in downward for each in edges.targets_of(above)} - found
            found |= below
            pending += below
        return np.array(sorted(found), np.int32)
