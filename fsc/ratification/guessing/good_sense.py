"""Meanings that English rules out, however well they fit some answers."""

from typing import Final

from ..general.adjectives import MEASURES
from ..inflection import PREPOSITIONS
from ..lexicon.forms import stem, words_in
from ..meanings import Meaning

FUNCTION_WORDS: Final = PREPOSITIONS | frozenset(
    """the a an many no any all each every most 's its their which what who is are has have do does
    and or""".split()
)
PARTICLES: Final = ("up", "down", "out", "off", "away")
_DENYING: Final = ("un", "in", "non", "not", "dis")
# Whether each adjective rises with what it measures. Those of age go either way, as a date falls.
_RISES: Final = {
    adjective: rises
    for pair, nouns in MEASURES.items()
    if not any(noun.startswith("-") for noun in nouns) and not pair.startswith("good")
    for adjective, rises in zip(pair.split(), (True, False), strict=True)
}


def goes_against_english(meaning: Meaning) -> bool:
    words = meaning.words.lower().split()
    if FUNCTION_WORDS.issuperset(words):
        return not (meaning.name or meaning.verb)
    if meaning.highest or meaning.lowest:
        return direction_of(words[-1]) not in (None, bool(meaning.highest))
    if meaning.where is not None and meaning.where[2] is True:
        return denies(meaning.where[0], meaning.words)
    if meaning.where is not None and meaning.where[1] in ("<", ">"):
        return _RISES.get(words[-1]) not in (None, meaning.where[1] == ">")
    return bool(meaning.kind or meaning.noun) and words[-1] in PARTICLES


def denies(column: str, said: str) -> bool:
    """Whether a flag is named for the opposite of the words, as `unavailable` is of "available"."""
    name, own = "".join(words_in(column)).removeprefix("is"), "".join(words_in(said))
    return any(stem(name) == stem(no + own) or stem(own) == stem(no + name) for no in _DENYING)


def direction_of(word: str) -> bool | None:
    """Whether a superlative picks the highest, if English says."""
    root = word.removesuffix("est")
    forms = (root, root + "e", root[:-1], root[:-1] + "y")
    return next((_RISES[form] for form in forms if form in _RISES), None)
