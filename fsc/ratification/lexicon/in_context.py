"""The words of the grammar whose sense depends on the words around them."""

from typing import Final

from ..general.nouns import OWN_VERBS, PEOPLE
from ..words import NEGATIONS, Words
from .adjectives import is_named_by_superlative
from .forms import singular, stem, verb_of_agent
from .grammar import GRAMMAR, OURS
from .senses import LOOSE, STEP, Claim
from .verbs import Verbs

Starting = list[dict[str, list[Claim]]]  # claims by where they start, then by category

_ARTICLES: Final = ("the", "a", "an")
_BEFORE_AN_ADJECTIVE: Final = ("the", "its", "our", "their", "'s")
_BEFORE_IS: Final = ("that", "who", "what", "it", "there", "where", "how", "when")
_BEFORE_A_PARTICIPLE: Final = ("has", "have", "had", "who", "that")
_VERBS_TOO: Final = OWN_VERBS | {"register", "deliver", "engineer"}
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


def settle_for_tables(starting: Starting, words: list[str]) -> None:
    """The same, for words that keep their released senses in plain triples."""
    for at, word in enumerate(words):
        claims = starting[at]
        if word == "won" and words[at + 1 : at + 2] != ["'t"]:
            claims.pop("modal", None)
        if word == "then" and at and _follows_a_comparative(starting, at):
            claims["than"] = _read_as("than", at)
            _complete_test(starting, words, at)
        if (
            word == "once"
            and at
            and words[at - 1] in _BEFORE_A_PARTICIPLE
            and _is_past(starting, at)
        ):
            claims["idle"] = _read_as("ever", at)
        if word == "single" and _follows_not_a(words, at):
            claims.pop("number", None)  # "not a single one" is none
            claims["idle"] = _read_as("ever", at)
        if any(map(_names_a_column, claims.get("role", []))):
            claims.pop("superlative", None)
        if word in ("one", "ones") and at > 2 and words[at - 1] == "the" and at + 1 < len(words):
            claims["kind"] = claims.get("kind", []) + _said_earlier(starting, at)
        if any(_is_a_doer(singular(word), role) for role in claims.get("role", [])):
            claims.pop("verb", None)
            claims.pop("hint", None)


def _follows_not_a(words: list[str], at: int) -> bool:
    """A verb may come between, as in "never had a"."""
    return at > 1 and words[at - 1] == "a" and not NEGATIONS.isdisjoint(words[max(0, at - 3) : at])


def _names_a_column(role: Claim) -> bool:
    """As "hottest planet" may."""
    edge = role.sense.edge
    return edge is not None and not role.cost and is_named_by_superlative(edge)


def _follows_a_comparative(starting: Starting, at: int) -> bool:
    before = [
        c for each in starting[:at] for c in each.get("comparative", []) + each.get("more", [])
    ]
    return any(claim.end == at for claim in before)


def _complete_test(starting: Starting, words: list[str], at: int) -> None:
    """ "More then" is a slip for "more than", which the grammar has as one phrase."""
    for claim in GRAMMAR.claims([words[at - 1], "than"], 0):
        if claim.end == 2:
            own = starting[at - 1].setdefault(claim.sense.category, [])
            own.append(Claim(at - 1, at + 1, claim.sense))


def _is_past(starting: Starting, at: int) -> bool:
    """ "Have once bought" says "ever", where "bought once" counts."""
    return any(verb.form == "past" for verb in starting[at + 1].get("hint", []))


def _said_earlier(starting: Starting, at: int) -> list[Claim]:
    """In "provinces next to the one with X" it is a province. After "is", it may be narrower."""
    kinds = [c.sense for each in starting[:at] for c in each.get("kind", []) if c.cost < STEP]
    is_tied = any(each in starting[at - 2] for each in ("preposition", "verb", "hint"))
    is_tied = is_tied and "among" not in starting[at - 2]
    return [Claim(at, at + 1, sense, LOOSE) for sense in dict.fromkeys(kinds)] if is_tied else []


def _is_a_doer(noun: str, role: Claim) -> bool:
    """ "Followers" has the stem of "follows"."""
    edge = role.sense.edge
    is_derived = stem(noun) == verb_of_agent(noun) and noun not in _VERBS_TOO
    if not is_derived or edge is None or role.end > role.start + 1:
        return False
    return noun in edge.words or noun in PEOPLE


def _is_idle(claim: Claim, starting: Starting, words: list[str], verbs: Verbs) -> bool:
    """ "In the project" is not where the facts have projects, nor "we ship" if they say when."""
    if claim.sense.text == OURS and words[claim.start - 1] in _HELPERS:
        return False  # "Who did we sell it to?"
    if claim.sense.text != OURS and claim.end > 1 and words[claim.end - 2] == "we":
        return not verbs.is_in_a_name(words[claim.end - 1])
    if words[claim.start] in ("value", "values") and "role" in starting[claim.start]:
        roles = [each for own in starting[: claim.start] for each in own.get("role", [])]
        return any(role.end == claim.start for role in roles)  # or it is the column of that name
    kinds = [c for each in starting[claim.start + 2 : claim.end] for c in each.get("kind", [])]
    return all(kind.cost or kind.sense.text in ("row", "record") for kind in kinds)


def _leaves_subject_out(starting: Starting, at: int) -> bool:
    """ "The same" and "affected" do, so "which other" before them adds nothing."""
    is_asked_for = at <= 2
    return any("same" in each or (is_asked_for and "impact" in each) for each in starting[at:])
