"""Which meanings are never learned, however well they fit an example's answers."""

from typing import Final

from ..facts.vocabulary import fold
from ..ratification.general.grammar_words import ORDINAL_WORDS
from ..ratification.guessing.candidates import is_spelt_alike, shares_a_word, target_of
from ..ratification.inflection import is_past
from ..ratification.lexicon.forms import stem, words_in
from ..ratification.lexicon.lattice import Lattice
from ..ratification.lexicon.senses import Claim
from ..ratification.meanings import Meaning
from .filler import ADJECTIVES, is_exact, is_telling, may_be_filler
from .shapes import has_noun, is_aside, is_known, is_link, is_noun_phrase

_WEAK: Final = ("of", "with", "is", "have", "in", "what", "list", "named")
_NO_NOUNS: Final = {*ADJECTIVES, *ORDINAL_WORDS, *"best worst top bottom whole entire".split()}
_INNER: Final = ("-", "'", "'s", "'t", "?", ".")
_RANKING: Final = frozenset({"extreme", "superlative", "comparative", "ordinal", "most", "top"})
_QUALITIES: Final = frozenset({"often", "adjective", "flag", "in_total"})
_TIMES: Final = ("year", "date")


def may_learn(meaning: Meaning, claims: list[Claim], lattice: Lattice) -> bool:
    """`claims` are where an example, whose lattice this is, has the meaning's words."""
    if not all(_hangs_together(meaning, claim, lattice) for claim in claims):
        return False
    if meaning.nothing or meaning.joins or meaning.goes_with or meaning.same_as in _WEAK:
        return all(may_be_filler(lattice, claim.start, claim.end) for claim in claims)
    if meaning.name:  # a name and the words after it are no other name for it
        is_taken = any(_is_taken(each, lattice) for each in claims) and not is_spelt_alike(meaning)
        return not is_taken and f" {fold(meaning.name)} " not in f" {fold(meaning.words)} "
    if meaning.same_as:
        return not any(_is_taken(each, lattice) for each in claims)
    if not (meaning.noun or meaning.kind or meaning.verb):
        return True
    if meaning.words.endswith("ly") and is_telling(meaning.words):
        return False
    if not shares_a_word(meaning) and any(_is_a_noun(each, lattice, meaning) for each in claims):
        return False
    if meaning.kind and any(_ends_in_a_noun(each, lattice, meaning.kind) for each in claims):
        return False
    if meaning.kind and any(_swallows_a_quality(each, lattice) for each in claims):
        return False
    return bool(meaning.verb) or _may_be_a_noun(meaning)


def _hangs_together(meaning: Meaning, claim: Claim, lattice: Lattice) -> bool:
    start, end = claim.start, claim.end
    words = lattice.words.words
    if words[start].endswith("est") and is_telling(words[start]) and end == start + 1:
        return bool(meaning.highest or meaning.lowest or meaning.same_as or is_spelt_alike(meaning))
    if meaning.same_as == "named" and not is_past(words[start]):
        return False
    if meaning.name:
        return end == start + 1 or not lattice.words.has_pin_among(start, end)
    if not all(word.isalnum() or word in _INNER for word in lattice.words.words[start:end]):
        return False
    if meaning.noun or meaning.kind:
        return is_noun_phrase(lattice, start, end, set(map(stem, words_in(target_of(meaning)))))
    if meaning.joins or meaning.same_as in _WEAK:
        return is_link(lattice, start, end, meaning.same_as)
    return not meaning.nothing or is_aside(lattice, start, end)


def _is_taken(claim: Claim, lattice: Lattice) -> bool:
    """A noun of the facts, or a word that ranks, is no cell and no other word of the grammar."""
    start, end = claim.start, claim.end
    is_ranking = not _RANKING.isdisjoint(lattice.starting[start])
    return is_ranking or (has_noun(lattice, start, end) and is_known(lattice, start, end))


def _is_a_noun(claim: Claim, lattice: Lattice, meaning: Meaning) -> bool:
    """Whether the words are already the very name of a kind or, for a noun, of a column."""
    known = lattice.starting[claim.start]
    nouns = known.get("kind", []) + ([] if meaning.verb else known.get("role", []))
    said = list(map(stem, lattice.words.words[claim.start : claim.end]))
    return any(
        is_exact(each) and list(map(stem, words_in(each.sense.text))) == said for each in nouns
    )


def _ends_in_a_noun(claim: Claim, lattice: Lattice, kind: str) -> bool:
    """A phrase is for what its last word names, and not for the kind before it."""
    last = lattice.starting[claim.end - 1] if claim.end > claim.start + 1 else {}
    nouns = [each for key in ("kind", "role", "verb") for each in last.get(key, [])]
    return any(map(is_exact, nouns)) and all(each.sense.text != kind for each in nouns)


def _swallows_a_quality(claim: Claim, lattice: Lattice) -> bool:
    """ "Popular shows" are not just any."""
    starting = lattice.starting[claim.start : claim.end]
    return len(starting) > 1 and any(not _QUALITIES.isdisjoint(each) for each in starting)


def _may_be_a_noun(meaning: Meaning) -> bool:
    """ "Second author" is no word for any author, but "first year" may be one for a column."""
    words, own = meaning.words.split(), set(map(stem, words_in(target_of(meaning))))
    is_a_verb = is_past(words[0]) and (
        meaning.kind or (len(words) == 1 and not shares_a_word(meaning))
    )
    if meaning.words in _NO_NOUNS or is_a_verb:
        return False
    has_lost_word = any(is_telling(word) and stem(word) not in own for word in words)
    return len(words) == 1 or not has_lost_word or (len(own) > 1 and words[-1] in _TIMES)
