"""Kinds: the class nouns of things, as readers declare them or as the facts state them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

import numpy as np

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


def _squashed(relation: str) -> str:
    return "".join(filter(str.isalnum, relation.lower()))


class Kinds:
    """A thing whose reader declared its kinds gets no more from a column called `type`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.kind_of = [name for name in store.columns if _squashed(name) in _KIND_OF]
        self.instance_of = [name for name in store.columns if _squashed(name) in _INSTANCE_OF]
        self._members: dict[str, Numbers] = {}

    @cached_property
    def _by_kind(self) -> list[Edges]:
        columns = self._store.columns
        stated = [columns[name].seen_from(True) for name in self.kind_of + self.instance_of]
        if KIND not in columns:
            return stated
        found = [columns[KIND].seen_from(True)]
        for edges in stated:
            undeclared = ~np.isin(edges.targets, columns[KIND].heads)
            found.append(Edges(edges.sources[undeclared], edges.targets[undeclared]))
        return found

    @cached_property
    def names(self) -> list[str]:
        """Every kind that has a thing, in order."""
        kinds = [NO_NUMBERS, *[edges.sources for edges in self._by_kind]]
        return self._store.names.of(np.unique(np.concatenate(kinds)))

    def members(self, kind: str) -> Numbers:
        """The things of this kind, and of whatever is a kind of it, sorted."""
        if kind not in self._members:
            number = self._store.names.number(kind)
            kinds = NO_NUMBERS if number == ABSENT else self._with_subkinds(number)
            found = [edges.targets[edges.rows_from(kinds)] for edges in self._by_kind]
            self._members[kind] = np.unique(np.concatenate([NO_NUMBERS, *found]))
        return self._members[kind]

    def _with_subkinds(self, kind: int) -> Numbers:
        downward = [self._store.columns[name].seen_from(True) for name in self.kind_of]
        found, pending = {kind}, [kind]
        while pending:
            above = pending.pop()
            below = {each for edges in downward for each in edges.targets_of(above)} - found
            found |= below
            pending += below
        return np.array(sorted(found), np.int32)
