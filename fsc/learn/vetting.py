"""Of the guesses for an example, keep those that give its answers and that may be learned."""

from typing import Final

from ..query.tree import Query
from ..ratification.guessing.candidates import shares_a_word
from ..ratification.guessing.supposing import Guess, Supposer
from ..ratification.inflection import PREPOSITIONS, is_past
from ..ratification.lexicon.lattice import Lattice
from ..ratification.lexicon.senses import Claim
from ..ratification.meanings import Meaning
from .companions import as_companion
from .shapes import has_noun
from .sound_meanings import may_learn
from .trials import Meanings, Trials

_MOST_RUN: Final = 150  # guesses for one example that are tried on the facts
_MOST_KEPT: Final = 12


class Vetter:
    def __init__(self, trials: Trials, supposer: Supposer, index: int, lattice: Lattice) -> None:
        self._trials = trials
        self._supposer = supposer
        self._index = index
        self._lattice = lattice

    def fitting(self, guesses: list[Guess]) -> dict[Meanings, int]:
        """The meanings of each, and their cost. Filler is also offered as a mere companion."""
        found: dict[Meanings, int] = {}
        for guess in sorted(guesses, key=lambda each: each.cost)[:_MOST_RUN]:
            narrower = tuple([self._narrowed(each, guess.query) for each in guess.meanings])
            for extra, meanings in enumerate(dict.fromkeys([narrower, guess.meanings])):
                fits = all(map(self._may_learn, meanings)) and self._answers(guess.query)
                if fits and not any(map(self._is_needless, meanings)):
                    found.setdefault(meanings, guess.cost + extra)
            if len(found) >= _MOST_KEPT:
                break
        return found

    def _claims(self, meaning: Meaning) -> list[Claim]:
        return self._trials.uses(meaning).get(self._index, [])

    def _answers(self, query: Query) -> bool:
        return self._trials.answers(query) == self._trials.gold[self._index]

    def _may_learn(self, meaning: Meaning) -> bool:
        return may_learn(meaning, self._claims(meaning), self._lattice)

    def _narrowed(self, meaning: Meaning, query: Query) -> Meaning:
        narrower = as_companion(meaning, self._claims(meaning)[0], self._lattice, query)
        return narrower if narrower is not None and self._claims(narrower) else meaning

    def _is_needless(self, meaning: Meaning) -> bool:
        """A word is not shown to be grammar, or a noun beside another, if it can be left out."""
        lattice, claim = self._lattice, self._claims(meaning)[0]
        start, end, words = claim.start, claim.end, lattice.words.words
        if meaning.same_as:
            is_doubtful = end == start + 1
        else:
            is_verbal = is_past(words[start]) or words[start].endswith("ing")
            is_state = meaning.words.startswith("is ") and words[start] not in PREPOSITIONS
            is_noun = bool(meaning.noun or meaning.kind) or (is_state and not is_verbal)
            start -= start > 0 and words[start - 1] == "of"
            is_beside = has_noun(lattice, start - 1, start) or has_noun(lattice, end, end + 1)
            is_doubtful = is_noun and is_beside and not shares_a_word(meaning)
        without = self._supposer.skipping(lattice, list(range(start, end))) if is_doubtful else []
        return any(map(self._answers, without[:1]))
