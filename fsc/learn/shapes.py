"""Whether some words of a question hang together, so that they can have one meaning.

Many a run of words makes an example read rightly, as "tests that" may if taken for a column.
"""

from typing import Final

from ..ratification.guessing.good_sense import FUNCTION_WORDS
from ..ratification.inflection import PREPOSITIONS, ends_in_s, is_past
from ..ratification.lexicon.forms import stem
from ..ratification.lexicon.lattice import Lattice
from ..ratification.lexicon.senses import FAR, PARTIAL, Claim

_GRAMMAR: Final = frozenset(
    """be do have modal what who whose relative clause and or but article all some each_one those
    distinct earlier earlier_own possessive preposition me""".split()
)
_BEFORE_A_VERB: Final = frozenset("to i we they can could would should must".split())
_VERBS: Final = frozenset({"verb", "hint", "light"})
_UNFINISHED: Final = _GRAMMAR - {"be", "have", "do", "earlier", "me", "preposition"}


def is_noun_phrase(lattice: Lattice, start: int, end: int, own: set[str]) -> bool:
    """`own` has the stems in the name that the words stand for, which may be of any sort."""
    words = lattice.words.words
    others = [at for at in range(start, end) if stem(words[at]) not in own]
    loose = [at for at in others if not (words[at] == "of" and start < at < end - 1)]
    if any(_is_one_of(lattice, at, _GRAMMAR) for at in loose):
        return False
    if start in others and _stands_as_a_verb(lattice, start):
        return False
    if end == start + 1:
        return True
    first, last = [words[at] if at in others else "" for at in (start, end - 1)]
    may_qualify = is_past(first) or first.endswith("ing") or has_noun(lattice, start, start + 1)
    is_led_by_a_verb = bool(first) and _is_one_of(lattice, start, _VERBS) and not may_qualify
    return not (
        is_led_by_a_verb or is_past(last) or last.endswith("ly") or _ends_in_a_verb(lattice, end)
    )


def _ends_in_a_verb(lattice: Lattice, end: int) -> bool:
    """As in "the line calling at" and "which line goes from"."""
    last, after = [*lattice.words.words, ""][end - 1 : end + 1]
    is_verbal = last.endswith("ing") or _is_one_of(lattice, end - 1, _VERBS)
    return is_verbal and after in PREPOSITIONS - {"of"} and not has_noun(lattice, end - 1, end)


def _stands_as_a_verb(lattice: Lattice, at: int) -> bool:
    """As in "places to eat", "is Acme hiring" and "does Acme recruit"."""
    words, earlier = lattice.words.words, lattice.starting[:at]
    if at and words[at - 1] in _BEFORE_A_VERB and not ends_in_s(words[at]):
        return True
    names = [claim for own in earlier for claim in own.get("name", []) if claim.end == at]
    helper = "be" if is_past(words[at]) or words[at].endswith("ing") else "do"
    return any(helper in own for name in names for own in earlier[: name.start][-2:])


def is_aside(lattice: Lattice, start: int, end: int) -> bool:
    """Whether it can be lifted out: an opening, "in the whole land", or unknown words alone."""
    words = lattice.words.words
    if end == start + 1 or start == 0:
        return True
    is_opened = words[start] in FUNCTION_WORDS or _is_one_of(lattice, start, _GRAMMAR)
    is_opened = is_opened or not has_noun(lattice, start, end)
    is_closed = end == len(words) or not (
        words[end - 1] in PREPOSITIONS or _is_one_of(lattice, end - 1, _UNFINISHED)
    )
    return is_opened and is_closed


def is_link(lattice: Lattice, start: int, end: int, same_as: str) -> bool:
    """Whether it can tie two nouns, as the word `same_as` does or else as a verb."""
    words = lattice.words.words
    if end == start + 1:
        return True
    if _is_one_of(lattice, end - 1, _UNFINISHED) or _is_one_of(lattice, start, _UNFINISHED):
        return False
    if ends_in_s(words[start]) and has_noun(lattice, start - 1, start) and same_as:
        return False  # it ends a compound noun, as "medals" does in "gold medals for"
    if same_as in PREPOSITIONS:
        return words[end - 1] in PREPOSITIONS
    return words[start] not in PREPOSITIONS


def is_known(lattice: Lattice, start: int, end: int) -> bool:
    """Whether each of these words has a sense that is not far-fetched."""
    claims = [c for each in lattice.starting[:end] for own in each.values() for c in own]
    near = [claim for claim in claims if _is_near(claim) and claim.sense.category != "bare"]
    return all(any(each.start <= at < each.end for each in near) for at in range(start, end))


def has_noun(lattice: Lattice, start: int, end: int) -> bool:
    """Whether any of these words may name a kind or a column, however loosely."""
    return any(
        claim.end > start and _is_near(claim)
        for claims in lattice.starting[:end]
        for claim in claims.get("kind", []) + claims.get("role", [])
    )


def _is_near(claim: Claim) -> bool:
    return claim.cost < FAR and claim.form != PARTIAL


def _is_one_of(lattice: Lattice, at: int, categories: frozenset[str]) -> bool:
    claims = lattice.starting[at]
    return any(
        each.end == at + 1 for key in categories.intersection(claims) for each in claims[key]
    )
