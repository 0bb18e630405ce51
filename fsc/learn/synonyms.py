"""Other words for those that the examples used. What the examples show always comes first."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..ratification.general.equivalents import (
    OPENERS,
    SAME_NOUN,
    SAME_VERB,
    SAME_WORD,
)
from ..ratification.inflection import BASE_OF_PAST, noun_forms, past_forms, with_s
from ..ratification.learned_wording import LearnedWording
from .known_words import Known
from .labels import Schema
from .set_phrases import set_phrases

Pairs = Iterator[tuple[str, str]]


def with_synonyms(
    learned: LearnedWording, wordings: list[list[str]], schema: Schema
) -> LearnedWording:
    """Add `openers`, `same_as` and `verbs`, from general English."""
    known = Known(learned, wordings, schema)
    past, present = [], []
    for base in sorted({*SAME_VERB, *BASE_OF_PAST.values()}):
        if target := known.verb(base):
            for verb in [base, *SAME_VERB.get(base, [])]:
                head, space, rest = verb.partition(" ")
                past += [(form + space + rest, target) for form in past_forms(head)]
                present += [(form + space + rest, target) for form in _present_forms(head)]
    words = [(phrase, key) for key, phrases in SAME_WORD.items() for phrase in phrases]
    same_as = known.free([*_nouns(), *words, *past])
    same_as = {new: old for new, old in same_as.items() if not schema.vocabulary.find_exact(new)}
    phrases = set_phrases(learned, known, known.free([*past, *present]), same_as)
    return replace(
        learned,
        openers=sorted(filter(known.is_spare, OPENERS)),
        same_as=dict(sorted({**same_as, **phrases}.items())),
        verbs={new: old for new, old in known.free(present).items() if new not in same_as},
    )


def _nouns() -> Pairs:
    for noun, others in SAME_NOUN.items():
        for other in others:
            for form in noun_forms(other):
                yield form, noun


def _present_forms(verb: str) -> list[str]:
    doubles = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb)
    return [verb, with_s(verb), (verb + verb[-1] if doubles else verb.removesuffix("e")) + "ing"]
