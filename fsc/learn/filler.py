"""Which words may be learned as adding nothing, whatever the examples seem to show."""

from typing import Final

from ..ratification.general.adjectives import MEASURES
from ..ratification.general.grammar_words import NUMBER_WORDS
from ..ratification.guessing.gaps import looks_like_name
from ..ratification.lexicon.forms import stem
from ..ratification.lexicon.lattice import Lattice
from ..ratification.lexicon.senses import LOOSE, Claim
from ..ratification.words import NEGATIONS
from .narrowing import NARROWING

ADJECTIVES: Final = frozenset([word for pair in MEASURES for word in pair.split()]) - {"-"}
_TELLING: Final = frozenset(
    stem(word)
    for word in [
        *ADJECTIVES,
        *NARROWING,
        *NEGATIONS,
        *NUMBER_WORDS.keys() - {"one"},
        *"""number count total sum average second third previous next current future past ex
        unable fail refuse stop avoid lack miss hate dislike deny cease quit hardly rarely seldom
        barely non opposite reverse indirect indirectly upstream downstream best worst top
        bottom""".split(),
    ]
)
_TELLING_SENSES: Final = frozenset(
    """number date name value not no non without except neither nor or test time_test more or_more
    most extreme top ordinal several alone so_often lacking outside same comparative superlative
    fold how_many when where depth between text each way""".split()
)
_NOUNS: Final = ("kind", "role", "flag")
_SET_PHRASE: Final = 4  # words, as in "I am unable to recall", which is matched only whole


def is_telling(word: str) -> bool:
    """Whether a word is apt to negate, count, compare or narrow."""
    return stem(word) in _TELLING or (word.endswith("est") and len(word) > 6)


def is_exact(claim: Claim) -> bool:
    """Whether the words are the very name of a kind or a column, and not just like one."""
    return claim.cost <= claim.sense.cost and (claim.cost < LOOSE or claim.sense.category == "kind")


def holds_telling_sense(lattice: Lattice, start: int, end: int) -> bool:
    """Whether the words touch a name, a number, a negation or a comparison."""
    for at in range(end):
        for category in _TELLING_SENSES.intersection(lattice.starting[at]):
            claims = [claim for claim in lattice.starting[at][category] if claim.end > start]
            # The unit after a number is no part of it, where the column names none.
            claims = [c for c in claims if c.sense.unit is None or c.start >= start]
            if any(not claim.sense.needs_noun for claim in claims):
                return True
    return False


def may_be_filler(lattice: Lattice, start: int, end: int) -> bool:
    """Never a name, a number or a noun of the facts; a telling word only in a set phrase."""
    words = lattice.words.words
    nouns = [c for at in lattice.starting[start:end] for key in _NOUNS for c in at.get(key, [])]
    unknown = [at for at in lattice.unknown() if start <= at < end]
    nouns += [c for at in lattice.starting[start:end] for c in at.get("verb", []) if not c.cost]
    has_noun = any(claim.end <= end and is_exact(claim) for claim in nouns)
    has_name = any(looks_like_name(lattice.words, (at, at + 1)) for at in unknown)
    if has_noun or has_name or not words[start].isalpha():
        return False
    if holds_telling_sense(lattice, start, end):
        return False
    is_set_phrase = end - start >= _SET_PHRASE and (start == 0 or end == len(words))
    return is_set_phrase or not any(map(is_telling, words[start:end]))
