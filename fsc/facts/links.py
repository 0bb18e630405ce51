"""A relation's facts by name, as a walk meets them: the loaded ones, and any taught over them."""

from bisect import bisect_left
from typing import Final

from .layers import Layers
from .names import ABSENT, NO_NUMBERS, Names
from .store import Column, Edges, Fact
from .tokens import TokenSet

_NO_TARGETS: Final = TokenSet([])
_UNTAUGHT: Final[Layers[TokenSet]] = Layers({})


class Links:
    """The facts of one relation, as one file spells it, seen from one end.

    A relation that was only ever taught has no `column`.
    """

    def __init__(self, spelling: str, backward: bool, names: Names, column: Column | None) -> None:
        self.spelling = spelling
        self.backward = backward
        self._taught: Layers[TokenSet] | None = None
        self._names = names
        self._column = column
        self._met: dict[str, TokenSet] = {}  # kept, since a set remembers its digest

    def edges(self) -> Edges:
        """The loaded facts, by number."""
        if self._column is None:
            return Edges(NO_NUMBERS, NO_NUMBERS)
        return self._column.seen_from(self.backward)

    def targets(self, source: str) -> TokenSet | None:
        found = None if self._taught is None else self._taught.get(source)
        if found is None:
            found = self._met.get(source)
        if found is None:
            found = self._met[source] = self._loaded_targets(source)
        return None if found is _NO_TARGETS else found

    def taught(self) -> dict[str, TokenSet]:
        """The sources whose loaded targets were amended, with all the targets they have now."""
        return {} if self._taught is None else self._taught.flattened()

    def _loaded_targets(self, source: str) -> TokenSet:
        number = self._names.number(source)
        targets = [] if number == ABSENT else self.edges().targets_of(number)
        return TokenSet([self._names.name(each) for each in targets]) if targets else _NO_TARGETS

    def leads_from(self, source: str) -> bool:
        """Whether `source` has a target. The loaded ones are not listed to find that out."""
        taught = None if self._taught is None else self._taught.get(source)
        if taught is not None:
            return len(taught.names) > 0
        start, end = self.edges().span(self._names.number(source))
        return start < end

    def joins(self, source: str, target: str) -> bool:
        targets = self.targets(source)
        names = [] if targets is None else targets.names
        at = bisect_left(names, target)
        return at < len(names) and names[at] == target

    def by_source(self) -> dict[str, TokenSet]:
        """Every name that has a target, in order."""
        loaded = self._names.of(self.edges().sources)
        found = {name: self.targets(name) for name in sorted({*loaded, *self.taught()})}
        return {name: each for name, each in found.items() if each is not None and each.names}

    def some_source(self) -> str:
        """The first name that has a target, or nothing."""
        taught, edges = self.taught(), self.edges()
        found = [source for source, targets in taught.items() if targets.names]
        row = 0
        while row < edges.source_array.length:
            number = edges.source_array.item(row)
            if self._names.name(number) not in taught:
                found.append(self._names.name(number))
                break
            row = edges.span(number)[1]
        return min(found, default="")

    def fact(self, source: str, target: str) -> Fact:
        if self.backward:
            return (target, self.spelling, source)
        return (source, self.spelling, target)

    def amended(self, head: str, tail: str, holds: bool) -> "Links":
        """These links with one fact added or removed. The loaded ones are shared, not copied."""
        source, target = (tail, head) if self.backward else (head, tail)
        before = self.targets(source)
        names = [] if before is None else before.names.copy()
        at = bisect_left(names, target)
        names[at : at + self.joins(source, target)] = [target] if holds else []
        links = Links(self.spelling, self.backward, self._names, self._column)
        links._taught = (self._taught or _UNTAUGHT).with_entry(source, TokenSet(names))
        links._met = self._met
        return links
