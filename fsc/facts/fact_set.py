"""Facts, `head, relation, tail`, and what their sources declared beside them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, Final

import numpy as np

from .cells import Format
from .collector import Collector
from .derived import Derived
from .digest import facts_digest
from .glossary import as_glossary
from .kinds import KIND, LABEL, KindInfo, Kinds
from .links import Links
from .names import ABSENT, Numbers
from .schema import Schema
from .store import Column, Fact, Store
from .values import Values

__all__ = ["Fact", "Facts"]

# The readers stand above this package, so they add theirs here. It gives None for what is no frame.
FRAME_READERS: Final[list[Callable[[object], "Facts | None"]]] = []


class Facts:
    """An unchanging set of facts: from triples, a data frame, or a dict of frames by name.

    `names` are things that exist without being in any fact. `aliases` maps other ways to ask for
    a thing, such as its id, to names, and `relation_aliases` does the same for relations. `rules`
    are what an ontology declares, and apply only with `infer`. `hints` maps a text to pairs of a
    name that it is not to be taken for, if any, and a sentence on why. `notes` say what a reader
    left out.
    """

    def __init__(
        self,
        triples: Iterable[Sequence[str]] | Store | Any = (),
        *,
        names: Iterable[str] = (),
        aliases: Mapping[str, list[str]] | None = None,
        relation_aliases: Mapping[str, list[str]] | None = None,
        transitive: Iterable[str] = (),
        kinds: Mapping[str, KindInfo | dict[str, Any]] | None = None,
        formats: Mapping[str, Format] | None = None,
        rules: Any = None,
        infer: bool = False,
        hints: Mapping[str, list[list[str]]] | None = None,
        notes: Iterable[str] = (),
    ) -> None:
        for read in FRAME_READERS:
            if (tables := read(triples)) is not None:
                triples, notes = tables.store, [*tables.notes, *notes]
                kinds = {**tables.kind_info, **(kinds or {})}
                formats = {**tables.formats, **(formats or {})}
        self.store: Store = triples if isinstance(triples, Store) else _collected(names, triples)
        self.aliases = as_glossary(aliases)
        self.relation_aliases = dict(relation_aliases or {})
        self.transitive = sorted(set(transitive))
        self.kind_info: dict[str, KindInfo] = {
            kind: info if isinstance(info, KindInfo) else KindInfo(**info)
            for kind, info in (kinds or {}).items()
        }
        self.formats: dict[str, Format] = dict(formats or {})
        self.rules = rules
        self.infer = infer
        self.hints = as_glossary(hints)
        self.notes: list[str] = list(notes)
        self.index_file: Path | None = None  # the index that these facts are mapped from
        self.derived = Derived()
        self.kinds = Kinds(self.store, self.derived)
        # By relation. Labels and kinds are not among them: no path follows those.
        self.forward = self._links(False)
        self.backward = self._links(True)
        self._values: dict[str, Values] = {}

    def _links(self, backward: bool) -> dict[str, Links]:
        return {
            relation: Links(relation, backward, self.store.names, column)
            for relation, column in self.store.columns.items()
            if relation not in (LABEL, KIND)
        }

    def __repr__(self) -> str:
        count = sum(self.column(relation).count for relation in self.forward)
        return f"<Facts: {count:,} in {len(self.forward):,} relations>"

    @property
    def names(self) -> list[str]:
        return self.store.names.all()

    def column(self, relation: str) -> Column:
        return self.store.columns[relation]

    def values(self, relation: str) -> Values:
        if relation not in self._values:
            declared = self.formats.get(relation, "")
            self._values[relation] = Values(self.store, relation, declared, self.derived)
        return self._values[relation]

    @cached_property
    def schema(self) -> Schema:
        return Schema(self.store, self.kinds, self.kind_info, self.values, self.derived)

    def members(self, kind: str) -> Numbers:
        return self.kinds.members(kind)

    def origin(self, fact: Fact) -> str:
        return self.store.origin(fact)

    @property
    def has_labels(self) -> bool:
        return LABEL in self.store.columns

    def label(self, name: str) -> str:
        """What people call a thing: its name, unless it has a label."""
        labels = self.linked(name, LABEL)
        return labels[0] if labels else name

    def linked(self, name: str, relation: str, backward: bool = False) -> list[str]:
        """The names at the other end of the loaded facts of one relation, be it LABEL or KIND."""
        column, names = self.store.columns.get(relation), self.store.names
        if column is None or (number := names.number(name)) == ABSENT:
            return []
        return [names.name(each) for each in column.seen_from(backward).targets_of(number)]

    def is_linked(self, name: str, relation: str, backward: bool = False) -> bool:
        """Whether `linked` would give any."""
        column = self.store.columns.get(relation)
        if column is None:
            return False
        start, end = column.seen_from(backward).span(self.store.names.number(name))
        return start < end

    def things_called(self, name: str) -> list[str]:
        """The things whose label or key a name is. One that has facts stands for itself."""
        found = self.linked(name, LABEL, True) or self._keyed_by(name)
        if not found or any(self.is_linked(name, relation) for relation in self.store.columns):
            return [name]
        return found

    def _keyed_by(self, key: str) -> list[str]:
        return sorted(
            {
                thing
                for kind, info in self.kind_info.items()
                if len(info.key) == 1
                for thing in self.linked(key, info.key[0], True)
                if kind in self.linked(thing, KIND)
            }
        )

    def triples(self) -> Iterator[Fact]:
        """Each fact once, ordered by relation, head and tail."""
        return self.store.triples()

    def digest(self) -> str:
        """Names these facts, whatever their files or order."""
        return self.derived.value("digest", lambda: facts_digest(self.store, self.declarations()))

    def declarations(self) -> dict[str, object]:
        """The keyword arguments that, with `triples()`, rebuild these facts."""
        return {
            "names": self.store.names.of(self.derived.array("unlinked", self._unlinked).whole()),
            "aliases": dict(self.aliases),
            **({"hints": dict(self.hints)} if self.hints else {}),
            **self.relation_declarations(),
        }

    def relation_declarations(self) -> dict[str, Any]:
        """Those of the `declarations` that do not grow with the number of things."""
        # Stored digests cover names, aliases and the next two even when empty, and no other.
        optional = {
            "kinds": {kind: asdict(info) for kind, info in self.kind_info.items()},
            "formats": self.formats,
            "rules": self.rules,
            "infer": self.infer,
        }
        return {
            "relation_aliases": self.relation_aliases,
            "transitive": self.transitive,
            **{key: value for key, value in optional.items() if value},
        }

    def _unlinked(self) -> Numbers:
        is_unlinked = np.ones(self.store.names.count(), bool)
        for column in self.store.columns.values():
            is_unlinked[column.heads] = is_unlinked[column.tails] = False
        return np.flatnonzero(is_unlinked).astype(np.int32)


def _collected(names: Iterable[str], triples: Iterable[Sequence[str]]) -> Store:
    collector = Collector()
    collector.intern(list(names))
    collector.add_triples(triples)
    return collector.store()
