"""The vocabulary, and the one way of finding a name in it."""

import unicodedata
from typing import Final

from ..geometry.conformal import Point
from ..geometry.ranking import NEAREST, Atlas
from .fact_set import Facts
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
    """The loaded names, or a conversation's taught names over them. `names` are sorted.

    The indexes are built on first use, so a question with an exact name pays for none.
    """

    def __init__(self, names: list[str], facts: Facts, base: "Vocabulary | None" = None) -> None:
        self._names = set(names)
        self._facts = facts
        self._aliases = aliases = facts.aliases if base is None else {}
        self._base = base
        self.tokens: TokenSet = TokenSet(names, None if base is None else base.tokens)
        longest = max(max(map(len, names), default=0), max(map(len, aliases), default=0))
        self.longest: int = longest if base is None else max(longest, base.longest)
        self._by_fold: dict[str, list[str]] | None = None
        self._folded: list[str] | None = None
        self._atlas: Atlas | None = None

    def with_names(self, names: list[str]) -> "Vocabulary":
        new = {name for name in names if not self.has(name)}
        if not new:
            return self
        if self._base is None:
            return Vocabulary(sorted(new), self._facts, self)
        return Vocabulary(sorted(self._names | new), self._facts, self._base)

    def has(self, name: str) -> bool:
        return name in self._names or (self._base is not None and name in self._base._names)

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
        return (self if self._base is None else self._base)._aliases.get(text, _NONE)

    def find_folded(self, text: str) -> list[str]:
        key = fold(text)
        found = self._fold_index().get(key, _NONE)
        if self._base is None:
            return found
        return sorted(found + self._base._fold_index().get(key, _NONE))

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
        found = closest(text, self.tokens.names, self._folded_names())
        return found if self._base is None else closest(text, found + self._base.suggest(text))

    def nearest(self, viewpoint: Point, taken: set[str]) -> str | None:
        """The token nearest to `viewpoint` that is not yet taken."""
        if self._atlas is None:
            self._atlas = Atlas(self.tokens.names)
        own = self._atlas.nearest(viewpoint, taken)
        loaded = None if self._base is None else self._base.nearest(viewpoint, taken)
        if own is None or loaded is None:
            return own or loaded
        pair = sorted([own, loaded])
        return pair[NEAREST.order(viewpoint, pair)[0]]
