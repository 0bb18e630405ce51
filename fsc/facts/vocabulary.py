"""The vocabulary, and the one way of finding a name in it."""

from typing import Final

from ..geometry.conformal import Point
from ..geometry.ranking import NEAREST, Atlas
from .fact_set import Facts
from .folding import closest, fold
from .layers import Layers
from .names import ABSENT, Names
from .tokens import AllTokens, TokenSet

__all__ = ["Vocabulary", "closest", "did_you_mean", "either", "fold", "quoted"]

_NONE: Final[list[str]] = []


def did_you_mean(names: list[str]) -> str:
    return f" Did you mean {either(names)}?" if names else ""


def either(names: list[str]) -> str:
    return " or ".join(map(quoted, names))


def quoted(name: str) -> str:
    return f'"{name}"'


class Vocabulary:
    """The names of some facts, and more `words` that need be in no fact.

    Only `nearest`, and listing the `tokens`, read every name.
    """

    def __init__(self, facts: Facts, words: list[str]) -> None:
        self._facts = facts
        self._names: Names = facts.store.names
        self._words = Names(sorted({word for word in words if self._names.number(word) == ABSENT}))
        self._has_aliases = bool(facts.aliases)
        self._tokens: TokenSet = AllTokens(self._names, self._words)
        self._longest = -1
        self._atlas: Atlas | None = None

    @property
    def tokens(self) -> TokenSet:
        return self._tokens

    @property
    def longest(self) -> int:
        """The length of the longest name or alias."""
        if self._longest < 0:
            tables = (self._names, self._words, self._facts.aliases.texts)
            self._longest = max([table.longest() for table in tables])
        return self._longest

    def with_name(self, name: str) -> "Vocabulary":
        return self if self.has(name) else TaughtVocabulary(self, Layers({}), 0).with_name(name)

    def is_taught(self) -> bool:
        return False

    def taught_names(self) -> list[str]:
        return []

    def has(self, name: str) -> bool:
        return self._names.number(name) != ABSENT or self._words.number(name) != ABSENT

    def find(self, text: str) -> list[str]:
        """The things that `text` may mean, by name, label or key. An exact match wins."""
        names = self.find_exact(text) or self.find_folded(text)
        if not self._facts.kind_info and not self._facts.has_labels:
            return names
        things = {thing for name in names for thing in self._facts.things_called(name)}
        return sorted(things) or self._told_apart(text)

    def _told_apart(self, text: str) -> list[str]:
        """The thing that an answer would call `label (id)`."""
        ids = [text[at + 2 : -1] for at in range(len(text)) if text.startswith(" (", at)]
        return [id for id in ids if text == f"{self._facts.label(id)} ({id})" and self.has(id)]

    def find_exact(self, text: str) -> list[str]:
        if self.has(text):
            return [text]
        return self._facts.aliases.under(text) if self._has_aliases else _NONE

    def find_folded(self, text: str) -> list[str]:
        key = fold(text)
        names, words = self._names.like(key), self._words.like(key)
        aliased = self._facts.aliases.like(key) if self._has_aliases else _NONE
        return sorted({*names, *words, *aliased}) if words or aliased else names

    def suggest(self, text: str) -> list[str]:
        return closest(text, sorted(self._names.closest(text) + self._words.closest(text)))

    def nearest(self, viewpoint: Point, taken: set[str]) -> str | None:
        """The token nearest to `viewpoint` that is not yet taken."""
        if self._atlas is None:
            self._atlas = Atlas(self.tokens.names)
        return self._atlas.nearest(viewpoint, taken)


class TaughtVocabulary(Vocabulary):
    """A conversation's taught names, filed by their folded form, over the loaded ones."""

    def __init__(self, loaded: Vocabulary, taught: Layers[list[str]], longest: int) -> None:
        super().__init__(loaded._facts, [])
        self._loaded = loaded
        self._taught = taught
        self._longest = longest

    @property
    def tokens(self) -> TokenSet:
        if self._tokens.base is None:
            names = [name for alike in self._taught.flattened().values() for name in alike]
            self._tokens = TokenSet(sorted(names), self._loaded.tokens)
        return self._tokens

    @property
    def longest(self) -> int:
        return max(self._longest, self._loaded.longest)

    def with_name(self, name: str) -> Vocabulary:
        if self.has(name):
            return self
        taught = self._taught.with_entry(fold(name), [*self._taught_like(name), name])
        return TaughtVocabulary(self._loaded, taught, max(self._longest, len(name)))

    def is_taught(self) -> bool:
        return True

    def taught_names(self) -> list[str]:
        return self.tokens.names

    def has(self, name: str) -> bool:
        return self._loaded.has(name) or name in self._taught_like(name)

    def find_folded(self, text: str) -> list[str]:
        return sorted(self._taught_like(text) + self._loaded.find_folded(text))

    def _taught_like(self, text: str) -> list[str]:
        return self._taught.get(fold(text)) or _NONE

    def suggest(self, text: str) -> list[str]:
        return closest(text, closest(text, self.taught_names()) + self._loaded.suggest(text))

    def nearest(self, viewpoint: Point, taken: set[str]) -> str | None:
        own, loaded = super().nearest(viewpoint, taken), self._loaded.nearest(viewpoint, taken)
        if own is None or loaded is None:
            return own or loaded
        pair = sorted([own, loaded])
        return pair[NEAREST.order(viewpoint, pair)[0]]
