"""The terms of a question: its words around the name, in the forms that a pack knows."""

from typing import Final

from ..inflection import ends_in_s

NAME: Final = "{}"
POSSESSIVE: Final = "'s"
# Known without an example, and never a cue.
GRAMMAR: Final = frozenset(
    "{} 's the a an of is are was were be been has have had does did what which who that".split()
)
_SAME_WORD: Final = {"'": POSSESSIVE, "’": POSSESSIVE, "whom": "who"}


def stem(word: str) -> str:
    """What "star", "stars", "starred" and "starring" share. It need not be a word."""
    if ends_in_s(word):
        word = word[:-1]
    elif len(word) > 4 and word.endswith("ed"):
        word = word[:-2]
    elif len(word) > 5 and word.endswith("ing"):
        word = word[:-3]
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 3 and word[-1] == "y" else word


class Term:
    """Words `start` to `end` of a question whose name is one word."""

    def __init__(self, text: str, start: int, end: int, is_known: bool) -> None:
        self.text = text
        self.start = start
        self.end = end
        self.is_known = is_known
        self.is_reworded = False


class Glossary:
    """Known terms. One of several words, such as "place of birth", is a relation's name."""

    def __init__(self, terms: list[str]) -> None:
        self._terms = {*terms, *GRAMMAR}
        self._by_stem = {stem(term): term for term in sorted(terms, reverse=True)}
        self._longest: dict[str, int] = {}
        for term in terms:
            words = term.split(" ")
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 1))

    def terms(self, words: list[str]) -> list[Term]:
        """`words` as terms, taking the longest at each place."""
        terms = []
        start = 0
        while start < len(words):
            end = min(len(words), start + self._longest.get(words[start], 1))
            while end > start + 1 and " ".join(words[start:end]) not in self._terms:
                end -= 1
            typed = words[start] if end == start + 1 else " ".join(words[start:end])
            known = self.known(typed)
            terms.append(Term(known or typed, start, end, bool(known)))
            start = end
        return terms

    def known(self, word: str) -> str:
        """The term that `word` is a form of, or nothing."""
        word = _SAME_WORD.get(word, word)
        return word if word in self._terms else self._by_stem.get(stem(word), "")
