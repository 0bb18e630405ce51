"""Find the runs of a prompt's words that are names in the facts."""

import re
import unicodedata
from typing import Final

from ...facts.fact_set import Facts
from ...facts.folding import fold
from ...facts.vocabulary import Vocabulary
from ..words import Mention, Words
from .literals import quoted_spans

MAX_NAMES_MATCHED_LOOSELY: Final = 200_000
_NAMES_PER_PROMPT: Final = 200  # listing this many names takes as long as it saves on one prompt
_MARKS: Final = re.compile(r"[\u0300-\u036f]|\s+(?=\W)|(?<=\W)\s+|[,.](?= |$)")
_WORD: Final = re.compile(r"[^\W_]+")


def _loose(text: str) -> str:
    """Without accents, and without the spaces and stops that go with punctuation."""
    return _MARKS.sub("", unicodedata.normalize("NFD", fold(text)).replace("–", "-"))


class NamedSpans:
    """`is_loose` is for the cells of tables, which people retype from memory."""

    def __init__(self, facts: Facts, is_loose: bool) -> None:
        self._facts = facts
        self._is_loose = is_loose and facts.store.names.count() <= MAX_NAMES_MATCHED_LOOSELY
        self._by_loose: dict[str, list[str]] | None = None
        self._prompts = 0
        self._words: set[str] | None = None

    def find(self, words: Words, vocabulary: Vocabulary) -> list[Mention]:
        found = []
        strangers = self._strangers(words, vocabulary)
        for start, end in words.spans(2 * vocabulary.longest):
            if strangers[end] == strangers[start]:
                mention = words.mention(start, end, vocabulary) or self._loosely(words, start, end)
                found += [] if mention is None else [mention]
        for start, end, text in quoted_spans(words) if self._facts.kind_info else []:
            names = vocabulary.find_exact(text) or vocabulary.find_folded(text)
            found += [Mention(start, end, names, True)] if names else []
        return found

    def _strangers(self, words: Words, vocabulary: Vocabulary) -> list[int]:
        """For each place, how many words before it are in no name. This only saves time."""
        self._prompts += 1
        if (
            self._words is None
            and self._prompts * _NAMES_PER_PROMPT > self._facts.store.names.count()
        ):
            texts = [*vocabulary.tokens.all_names(), *self._facts.aliases]
            self._words = {
                word for text in texts for word in _WORD.findall(_loose(text) + " " + fold(text))
            }
        known = None if vocabulary.is_taught() else self._words
        counts = [0]
        for word in words.words:
            is_plain = word.isascii() and word.isalnum()
            is_stranger = known is not None and is_plain and word.lower() not in known
            counts.append(counts[-1] + is_stranger)
        return counts

    def _loosely(self, words: Words, start: int, end: int) -> Mention | None:
        if not self._is_loose:
            return None
        if self._by_loose is None:
            self._by_loose = {}
            for name in self._facts.names:
                if len(name) < 100 and not (name.isascii() and name.replace(" ", "").isalnum()):
                    self._by_loose.setdefault(_loose(name), []).append(name)
        names = self._by_loose.get(_loose(words.typed(start, end)))
        return None if names is None else Mention(start, end, names, False)
