"""The words of the grammar whose sense depends on the words around them."""

from typing import Final

from ..words import Words
from .forms import singular
from .grammar import GRAMMAR, OURS
from .senses import LOOSE, Claim
from .verbs import Verbs

Starting = list[dict[str, list[Claim]]]  # claims by where they start, then by category

_ARTICLES: Final = ("the", "a", "an")
_BEFORE_AN_ADJECTIVE: Final = ("the", "its", "our", "their", "'s")
_BEFORE_IS: Final = ("that", "who", "what", "it", "there", "where", "how", "when")
_HELPERS: Final = ("did", "do", "have", "can")
_NO_RANKINGS: Final = frozenset(
    f"{first} {noun}"
    for first in ("first", "last")
    for noun in "name year quarter month week day night season".split()
)


def grammar_claims(words: Words, at: int) -> list[Claim]:
    forms = words.words
    word, before = forms[at], forms[at - 1] if at else ""
    if word in _ARTICLES and words.after_article(at, len(forms)) <= at:
        return []
    found = [each for each in GRAMMAR.claims(forms, at) if at > 1 or each.sense.text != OURS]
    if word in ("full", "entire") and before in _BEFORE_AN_ADJECTIVE:  # and not "disk full"
        return found + _read_as("transitive", at)
    if word == "'s" and before in _BEFORE_IS:
        return found + _read_as("is", at)
    if word == "that" and at == len(forms) - 1 and before in ("is", "was", "of"):
        return found + _read_as("it", at, LOOSE)
    if before in ("a", "an", "no"):  # "a unique test" is a kind of test
        return [each for each in found if each.sense.category != "distinct"]
    return found


def _read_as(word: str, at: int, cost: int = 0) -> list[Claim]:
    return [Claim(at, at + 1, each.sense, cost) for each in GRAMMAR.claims([word], 0)]


def settle(starting: Starting, words: list[str], verbs: Verbs) -> None:
    """Drop or add the senses that the prompt's other claims decide."""
    for at, claims in enumerate(starting):
        if "distinct" in claims and "value" in claims:
            del claims["distinct"]
        if "idle" in claims:
            claims["idle"] = [c for c in claims["idle"] if _is_idle(c, starting, words, verbs)]
        if ("other" in claims or "else" in claims) and _leaves_subject_out(starting, at):
            claims["idle"] = claims.get("idle", []) + _read_as("also", at)
        if "superlative" in claims and " ".join(map(singular, words[at : at + 2])) in _NO_RANKINGS:
            del claims["superlative"]


def _is_idle(claim: Claim, starting: Starting, words: list[str], verbs: Verbs) -> bool:
    """ "In the project" is not where the facts have projects, nor "we ship" if they say when."""
    if claim.sense.text == OURS and words[claim.start - 1] in _HELPERS:
        return False  # "Who did we sell it to?"
    if claim.sense.text != OURS and claim.end > 1 and words[claim.end - 2] == "we":
        return not verbs.is_in_a_name(words[claim.end - 1])
    kinds = [c for each in starting[claim.start + 2 : claim.end] for c in each.get("kind", [])]
    return all(kind.cost or kind.sense.text in ("row", "record") for kind in kinds)


def _leaves_subject_out(starting: Starting, at: int) -> bool:
    """ "The same" and "affected" do, so "which other" before them adds nothing."""
    is_asked_for = at <= 2
    return any("same" in each or (is_asked_for and "impact" in each) for each in starting[at:])
