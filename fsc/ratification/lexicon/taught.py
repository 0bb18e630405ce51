"""Find a pack's `[[meanings]]` in a prompt, in any of their forms."""

import warnings
from typing import Final

from ...errors import InputError, InputWarning
from ...facts.knowledge import Knowledge
from ...query.tree import Query
from ..inflection import PREPOSITIONS, ends_in_s
from ..marks import marks_of
from ..meanings import Meaning
from ..pack import Pack
from ..words import Words
from .forms import singular, verb_forms
from .lattice import Lexicon
from .senses import Claim, Sense
from .taught_senses import TaughtSenses

VERBS: Final = ("verb", "hint", "light", "impact")
ASSUMES_MORE: Final = "assumes more"  # true of every reading, so it changes only how far all may go
_NOUNS: Final = ("kind", "role", "flag", "value")
_COPULAS: Final = ("is", "are", "was", "were")


class Entry:
    """A meaning, ready to be matched. A verb's closing preposition is left to the grammar."""

    def __init__(self, meaning: Meaning, senses: TaughtSenses) -> None:
        words, particle = Words(meaning.words).words, ""
        self.meaning = meaning
        self._is_state = bool(meaning.verb) and len(words) > 1 and words[0] in _COPULAS
        words = words[self._is_state :]
        if meaning.verb and len(words) > 1 and words[-1] in PREPOSITIONS:
            particle = words.pop()
        self._forms = senses.forms(meaning, words, particle)

    def openings(self) -> set[str]:
        return {key for words, _ in self._forms for key in opening_keys(words[0])}

    def claims(self, words: list[str], start: int) -> list[Claim]:
        found = []
        for own, sense in self._forms:
            said = words[start : start + len(own)]
            if len(said) == len(own):
                forms = self._matching_forms(said, own, sense)
                found += [
                    Claim(start, start + len(own), sense, self.meaning.cost, f) for f in forms
                ]
        return found

    def _matching_forms(self, said: list[str], own: list[str], sense: Sense) -> list[str]:
        if sense.category in VERBS and not self._is_state:
            verb = verb_forms(own[0])[0][0]
            has_rest = list(map(singular, said[1:])) == list(map(singular, own[1:]))
            return [form for each, form in verb_forms(said[0]) if each == verb and has_rest]
        if sense.category in _NOUNS and list(map(singular, said)) == list(map(singular, own)):
            return ["s" if ends_in_s(said[-1]) else ""]
        if self.meaning.goes_with:
            return [""] if are_forms_of(said, own) else []
        return [""] if said == own else []


def opening_keys(word: str) -> set[str]:
    """Two words may be forms of one only if they share one of these."""
    return {singular(word), *[verb for verb, _ in verb_forms(word)]}


def are_forms_of(said: list[str], own: list[str]) -> bool:
    return len(said) == len(own) and all(
        opening_keys(one) & opening_keys(other) for one, other in zip(said, own, strict=True)
    )


class Taught:
    """A meaning that the facts do not bear out is left out with a warning, as facts change."""

    def __init__(
        self, pack: Pack, lexicon: Lexicon, knowledge: Knowledge, with_learned: bool = False
    ) -> None:
        self.senses = TaughtSenses(lexicon, knowledge)
        self.preferences = pack.preferences
        self._sort_of = lexicon.graph.schema.sort_of
        self._by_opening: dict[str, list[Entry]] = {}
        for index, meaning in enumerate(pack.meanings):
            if meaning.learned and pack.learned is not None and not with_learned:
                continue
            try:
                entry = Entry(meaning, self.senses)
            except InputError as error:
                cause = pack.error(f"meanings.{index}", str(error))
                warnings.warn(str(cause), InputWarning, stacklevel=1)
                continue
            for key in entry.openings():
                self._by_opening.setdefault(key, []).append(entry)

    def entries(self, word: str) -> list[Entry]:
        """Those that may start with this word."""
        lists = [self._by_opening.get(key, []) for key in sorted(opening_keys(word))]
        return list(dict.fromkeys([entry for each in lists for entry in each]))

    def claims(self, words: list[str]) -> list[Claim]:
        return [
            claim
            for at, word in enumerate(words if self._by_opening else [])
            for entry in self.entries(word)
            for claim in entry.claims(words, at)
        ]

    def within(self, words: list[str]) -> set[Meaning]:
        """The meanings whose words are among these."""
        entries = [(at, entry) for at, word in enumerate(words) for entry in self.entries(word)]
        return {entry.meaning for at, entry in entries if entry.claims(words, at)}

    def traits(self, query: Query) -> set[str]:
        """What `[preferences]` can favour: a relation followed, a kind named, or any reading."""
        parts = [mark.partition(":") for mark in marks_of(query)]
        return {ASSUMES_MORE} | {
            f"follows {text}" if key == "hop" else f"names {self._sort_of(text)}".rstrip()
            for key, _, text in parts
            if text and key in ("hop", "name")
        }
