"""Facts, `head, relation, tail`, indexed from both ends."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256

from ..errors import InputError
from .fact_index import FactIndex
from .tokens import TokenSet

Fact = tuple[str, str, str]


class Links:
    """The facts of one relation, as one file spells it, seen from one end."""

    def __init__(
        self,
        spelling: str,
        backward: bool,
        loaded: dict[str, TokenSet],
        taught: dict[str, TokenSet] | None = None,
    ) -> None:
        self.spelling = spelling
        self.backward = backward
        self.loaded = loaded
        self._taught = taught
        self._first_source: str | None = None

    def targets(self, source: str) -> TokenSet | None:
        if self._taught is not None and source in self._taught:
            return self._taught[source]
        return self.loaded.get(source)

    def joins(self, source: str, target: str) -> bool:
        targets = self.targets(source)
        return targets is not None and target in targets.names

    def some_source(self) -> str:
        """The first name that has a target, or nothing."""
        if self._first_source is None:
            sources = [name for name in [*self.loaded, *(self._taught or {})] if self._leads(name)]
            self._first_source = min(sources, default="")
        return self._first_source

    def _leads(self, source: str) -> bool:
        targets = self.targets(source)
        return targets is not None and len(targets.names) > 0

    def fact(self, source: str, target: str) -> Fact:
        if self.backward:
            return (target, self.spelling, source)
        return (source, self.spelling, target)

    def amended(self, head: str, tail: str, holds: bool) -> "Links":
        """These links with one fact added or removed. The loaded ones are shared, not copied."""
        source, target = (tail, head) if self.backward else (head, tail)
        before = self.targets(source)
        names = [] if before is None else [name for name in before.names if name != target]
        taught = {} if self._taught is None else self._taught.copy()
        taught[source] = TokenSet(sorted([*names, target]) if holds else names)
        return Links(self.spelling, self.backward, self.loaded, taught)


class Facts:
    """An unchanging set of facts, with what their files declared beside them.

    `names` are things that exist without being in any fact. `aliases` maps other ways to ask for
    a thing, such as its id, to names, and `relation_aliases` does the same for relations.
    """

    def __init__(
        self,
        triples: Iterable[Sequence[str]] = (),
        *,
        names: Iterable[str] = (),
        aliases: Mapping[str, list[str]] | None = None,
        relation_aliases: Mapping[str, list[str]] | None = None,
        transitive: Iterable[str] = (),
    ) -> None:
        index = FactIndex(names, triples)
        self.names = index.names
        self.forward = {name: Links(name, False, by) for name, by in index.by_head.items()}
        self.backward = {name: Links(name, True, by) for name, by in index.by_tail.items()}
        self.aliases = dict(aliases or {})
        self.relation_aliases = dict(relation_aliases or {})
        self.transitive = sorted(set(transitive))
        for name in [*self.names, *self.forward]:
            if not name or "\0" in name:
                raise InputError(f"a name cannot be empty or hold a NUL character: {name!r}")

    def triples(self) -> Iterator[Fact]:
        """Each fact once, ordered by relation, head and tail."""
        for relation in sorted(self.forward):
            loaded = self.forward[relation].loaded
            for head in sorted(loaded):
                for tail in loaded[head].names:
                    yield (head, relation, tail)

    def digest(self) -> str:
        """Names these facts, whatever their files or order."""
        digest = sha256(json.dumps(self.declarations(), sort_keys=True).encode())
        for head, relation, tail in self.triples():
            digest.update(f"\0{head}\0{relation}\0{tail}".encode())
        return digest.hexdigest()

    def declarations(self) -> dict[str, object]:
        """The keyword arguments that, with `triples()`, rebuild these facts."""
        unlinked = set(self.names)
        for links in [*self.forward.values(), *self.backward.values()]:
            unlinked.difference_update(links.loaded)
        return {
            "names": sorted(unlinked),
            "aliases": self.aliases,
            "relation_aliases": self.relation_aliases,
            "transitive": self.transitive,
        }
