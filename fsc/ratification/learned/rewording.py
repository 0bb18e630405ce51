"""Put a question into the words that a pack's examples used."""

from typing import Final

from ..learned_wording import LearnedWording
from .terms import Glossary, Term

# What follows one of these is a noun, as in "which plays".
_BEFORE_NOUNS: Final = frozenset(
    """a an the what which whose 's ' its their his her this these those some any of in on for by
    with about as""".split()
)


class _Phrases:
    """Phrases, and the words that take their place."""

    def __init__(self, table: dict[str, str]) -> None:
        self._table = table
        self._longest: dict[str, int] = {}
        for phrase in table:
            words = phrase.split(" ")
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def at(self, words: list[str], start: int) -> tuple[int, list[str]]:
        """The end of the longest phrase at `start`, and its new words. `start` if there is none."""
        for end in range(min(len(words), start + self._longest.get(words[start], 0)), start, -1):
            found = self._table.get(" ".join(words[start:end]))
            if found is not None:
                return end, found.split()
        return start, []


class Rewording:
    def __init__(self, wording: LearnedWording) -> None:
        self._is_empty = not (wording.openers or wording.same_as or wording.verbs)
        self._openers = _Phrases(dict.fromkeys(wording.openers, ""))
        self._no_verbs = _Phrases(wording.same_as)
        self._all = _Phrases({**wording.verbs, **wording.same_as})

    def terms(self, words: list[str], glossary: Glossary) -> list[Term]:
        """The terms of the reworded question, each at the place of the words that it stands for."""
        if self._is_empty:
            return glossary.terms(words)
        pieces = self._pieces(words)
        terms = glossary.terms([piece.text for piece in pieces])
        for term in terms:
            own = pieces[term.start : term.end]
            term.start, term.end = own[0].start, own[-1].end
            term.is_reworded = all(piece.is_reworded for piece in own)
        return terms

    def _pieces(self, words: list[str]) -> list[Term]:
        pieces = []
        start = self._after_openers(words)
        while start < len(words):
            is_noun = start > 0 and words[start - 1] in _BEFORE_NOUNS
            end, new = (self._no_verbs if is_noun else self._all).at(words, start)
            if end == start:
                end, new = start + 1, [words[start]]
            for word in new:
                piece = Term(word, start, end, False)
                piece.is_reworded = word not in words[start:end]
                pieces.append(piece)
            start = end
        return pieces

    def _after_openers(self, words: list[str]) -> int:
        start = 0
        while start < len(words):
            end = self._openers.at(words, start)[0]
            if end == start:
                break
            start = end
        return start
