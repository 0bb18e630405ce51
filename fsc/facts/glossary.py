"""Lists filed under texts that are no names: aliases and hints."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from .names import ABSENT, Names

Entry = TypeVar("Entry")


class Glossary(Mapping[str, list[Entry]]):
    def __init__(self, entries: Mapping[str, list[Entry]]) -> None:
        self._entries = dict(entries)

    @cached_property
    def texts(self) -> Names:
        return Names(sorted(self._entries))

    def under(self, text: str) -> list[Entry]:
        """Empty for a text that has nothing."""
        return self._entries.get(text) or []

    def like(self, folded: str) -> list[Entry]:
        """All that is under the texts that fold to this."""
        return [entry for text in self.texts.like(folded) for entry in self.under(text)]

    def __getitem__(self, text: str) -> list[Entry]:
        return self._entries[text]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class StoredGlossary(Glossary[Entry]):
    """In an index. The list for text `n` is the JSON that `lists` has as its name `n`."""

    def __init__(self, texts: Names, lists: Names) -> None:
        self.texts = texts
        self._lists = lists

    def under(self, text: str) -> list[Entry]:
        return self.get(text, [])

    def __getitem__(self, text: str) -> list[Entry]:
        if (number := self.texts.number(text)) == ABSENT:
            raise KeyError(text)
        entries: list[Entry] = json.loads(self._lists.name(number))
        return entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts.all())

    def __len__(self) -> int:
        return self.texts.count()


def as_glossary(entries: Mapping[str, list[Entry]] | None) -> Glossary[Entry]:
    return entries if isinstance(entries, Glossary) else Glossary(entries or {})
