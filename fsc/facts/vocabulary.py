"""The vocabulary, and the one way of finding a name in it."""

import unicodedata
from typing import Final

from ..geometry.conformal import Point
from ..geometry.ranking import NEAREST, Atlas
from .fact_set import Facts
from .layers import Layers
from .tokens import TokenSet

_NONE: Final[list[str]] = []


def fold(text: str) -> str:
    """Drop what a typist may get wrong: case, Unicode form, apostrophe style, `_` for space."""
    if not text.isascii():
        text = unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).casefold())
        for curly, straight in (("’", "'"), ("‘", "'"), ("“", '"'), ("”", '"')):
            text = text.replace(curly, straight)
    return " ".join(text.lower().replace("_", " ").split())


def closest(text: str, choices: list[str], folded: list[str] | None = None) -> list[str]:
    """Up to three of `choices` that `text` may be a slip for."""
    from rapidfuzz import fuzz, process

    folded = folded or [fold(choice) for choice in choices]
    found = process.extract(fold(text), folded, scorer=fuzz.ratio, limit=3, score_cutoff=65)
    return [choices[match[2]] for match in found]


def did_you_mean(names: list[str]) -> str:
    return f" Did you mean {either(names)}?" if names else ""


def either(names: list[str]) -> str:
    return " or ".join(map(quoted, names))


def quoted(name: str) -> str:
    return f'"{name}"'


class Vocabulary:
    """The loaded `names`, which are sorted.

    The indexes are built on first use, so a question with an exact name pays for none.
    """

    def __init__(self, names: list[str], facts: Facts) -> None:
        self._names = set(names)
        self._facts = facts
        self._aliases = facts.aliases
        self._tokens = TokenSet(names)
        self._longest = -1
        self._by_fold: dict[str, list[str]] | None = None
        self._folded: list[str] | None = None
        self._atlas: Atlas | None = None

    @property
    def tokens(self) -> TokenSet:
        return self._tokens

    @property
    def longest(self) -> int:
        """The length of the longest name or alias."""
        if self._longest < 0:
            self._longest = max(map(len, [*self._tokens.names, *self._aliases]), default=0)
        return self._longest

    def with_name(self, name: str) -> "Vocabulary":
        return self if self.has(name) else TaughtVocabulary(self, Layers({}), 0).with_name(name)

    def taught_names(self) -> list[str]:
        return []

    def has(self, name: str) -> bool:
        return name in self._names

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
        return self._aliases.get(text, _NONE)

    def find_folded(self, text: str) -> list[str]:
        return self._fold_index().get(fold(text), _NONE)

    def _fold_index(self) -> dict[str, list[str]]:
        if self._by_fold is None:
            index: dict[str, list[str]] = {}
            for name, key in zip(self.tokens.names, self._folded_names(), strict=True):
                index.setdefault(key, []).append(name)
            for alias, names in self._aliases.items():
                key = fold(alias)
                index[key] = sorted({*index.get(key, _NONE), *names})
            self._by_fold = index
        return self._by_fold

    def _folded_names(self) -> list[str]:
        if self._folded is None:
            self._folded = [fold(name) for name in self.tokens.names]
        return self._folded

    def suggest(self, text: str) -> list[str]:
        return closest(text, self.tokens.names, self._folded_names())

    def nearest(self, viewpoint: Point, taken: set[str]) -> str | None:
        """The token nearest to `viewpoint` that is not yet taken."""
        if self._atlas is None:
            self._atlas = Atlas(self.tokens.names)
        return self._atlas.nearest(viewpoint, taken)


class TaughtVocabulary(Vocabulary):
    """A conversation's taught names, filed by their folded form, over the loaded ones."""

    def __init__(self, loaded: Vocabulary, taught: Layers[list[str]], longest: int) -> None:
        super().__init__([], loaded._facts)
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
