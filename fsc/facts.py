"""Facts, `head, relation, tail`, indexed from both ends."""

import gc
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256

from .errors import InputError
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

    def targets(self, source: str) -> TokenSet | None:
        if self._taught is not None and source in self._taught:
            return self._taught[source]
        return self.loaded.get(source)

    def joins(self, source: str, target: str) -> bool:
        targets = self.targets(source)
        return targets is not None and target in targets.names

    def some_source(self) -> str:
        """The first name that has a target, or nothing."""
        sources = [*self.loaded, *(self._taught or {})]
        return min([name for name in sources if self.has_targets(name)], default="")

    def has_targets(self, source: str) -> bool:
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
        self.names: dict[str, str] = {name: name for name in names}
        self.forward: dict[str, Links] = {}
        self.backward: dict[str, Links] = {}
        self.aliases = dict(aliases or {})
        self.relation_aliases = dict(relation_aliases or {})
        self.transitive = sorted(set(transitive))
        # The index holds no cycles, and collecting while it grows would double the time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            self._index(triples)
        finally:
            if collecting:
                gc.enable()
        for name in [*self.names, *self.forward]:
            if not name or "\0" in name:
                raise InputError(f"a name cannot be empty or hold a NUL character: {name!r}")

    def _index(self, triples: Iterable[Sequence[str]]) -> None:
        for triple in triples:
            if len(triple) != 3 or isinstance(triple, str):
                raise InputError(f"a fact is a head, a relation and a tail, not {triple!r}")
            head, relation, tail = self._shared(triple[0]), triple[1], self._shared(triple[2])
            if relation not in self.forward:
                self.forward[relation] = Links(relation, False, {})
                self.backward[relation] = Links(relation, True, {})
            _link(self.forward[relation].loaded, head, tail)
            _link(self.backward[relation].loaded, tail, head)
        for links in [*self.forward.values(), *self.backward.values()]:
            for targets in links.loaded.values():
                if len(targets.names) > 1:
                    targets.names = sorted(set(targets.names))

    def _shared(self, name: str) -> str:
        """One string object per name saves memory, and lets sets compare by identity."""
        return self.names.setdefault(name, name)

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


def _link(index: dict[str, TokenSet], source: str, target: str) -> None:
    targets = index.get(source)
    if targets is None:
        index[source] = TokenSet([target])
    else:
        targets.names.append(target)
