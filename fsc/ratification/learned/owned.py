"""In "X's books", a hop leads from the name to the noun, but no word says which."""

from typing import Final

from ...facts.knowledge import Knowledge
from ...query.paths import hop_text
from ..inflection import ends_in_s
from .cues import Sentence
from .terms import POSSESSIVE, Term

LINKS: Final = ("of", "by", "for", "with")


def owned_nouns(sentence: Sentence, words: list[str], nouns: list[str]) -> list[int]:
    """The place of the plural in "X's books", "the X books" or "books by X"."""
    name = sentence.name
    places = [name + 2 if sentence.text_at(name + 1) == POSSESSIVE else name + 1]
    if sentence.text_at(name - 1) in LINKS:
        places.append(name - 2)
    found = [at for at in places if sentence.text_at(at) in nouns]
    terms = sentence.terms
    return [at for at in found if any(map(ends_in_s, words[terms[at].start : terms[at].end]))]


def is_asked_for(sentence: Sentence, noun: int) -> bool:
    """Whether the answers are among the noun's things, as in "which of X's books"."""
    before = min(noun, sentence.name) - 1
    while sentence.text_at(before) in ("of", "the"):
        before -= 1
    return sentence.text_at(before) in ("what", "which")


def spelled_out(sentence: Sentence, noun: int, verb: list[Term]) -> list[Term]:
    """The terms, with "books written by X" for "X's books"."""
    terms, name = sentence.terms, sentence.name
    own = terms[noun]
    added = [Term(term.text, own.start, own.end, term.is_known) for term in verb]
    return [*terms[: min(noun, name)], own, *added, terms[name], *terms[max(noun, name) + 1 :]]


def only_hop(name: str, knowledge: Knowledge) -> str:
    """The hop that the facts have from `name`, if they have just one."""
    hops = {
        hop_text(relation, links.backward)
        for relation, spellings in knowledge.links.items()
        for links in spellings
        if links.targets(name) is not None
    }
    return min(hops) if len(hops) == 1 else ""
