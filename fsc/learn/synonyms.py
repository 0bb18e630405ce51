"""Other words for those that the examples used. What the examples show always comes first."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..ratification.general.equivalents import (
    OPENERS,
    SAME_NOUN,
    SAME_VERB,
    SAME_WORD,
)
from ..ratification.inflection import BASE_OF_PAST, ends_in_s, noun_forms, past_forms, with_s
from ..ratification.learned.cues import turn_in
from ..ratification.learned.scores import leave_out_signs
from ..ratification.learned.terms import GRAMMAR, NAME, Glossary, stem
from ..ratification.learned_wording import LearnedWording
from .labels import Schema
from .lexicon import FUNCTION_WORDS, agent_nouns

Pairs = Iterator[tuple[str, str]]


def with_synonyms(
    learned: LearnedWording, wordings: list[list[str]], schema: Schema
) -> LearnedWording:
    """Add `openers`, `same_as` and `verbs`, from general English."""
    known = _Known(learned, wordings, schema)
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
    phrases = [*_light_verbs(learned, known), *_around_bridges(learned, known)]
    phrases += _companions(learned, known, [*past, *present])
    return replace(
        learned,
        openers=sorted(filter(known.is_spare, OPENERS)),
        same_as=dict(sorted({**same_as, **dict(phrases)}.items())),
        verbs={new: old for new, old in known.free(present).items() if new not in same_as},
    )


class _Known:
    """What the examples and the relations' names have laid claim to."""

    def __init__(self, learned: LearnedWording, wordings: list[list[str]], schema: Schema) -> None:
        self.glossary = Glossary([*learned.words, *learned.cues])
        self._cues = learned.cues
        self._said = {word for words in wordings for word in words}
        self._after_subject = {
            word for words in wordings for last, word in pairwise(words) if last in (NAME, "who")
        }
        named = {word for label in schema.labels for word in label.split()}
        asking = {term for term, cue in learned.cues.items() if cue.kind != "bound"}
        self._taken = set(map(stem, (named | asking) - GRAMMAR - FUNCTION_WORDS))
        self.pairs = {pair for words in wordings for pair in pairwise(words)}
        self._seen = set(map(stem, self._said))

    def verb(self, base: str) -> str:
        """The term for a verb, if the examples use it as one."""
        past = past_forms(base)
        if self._said.isdisjoint(past) and self._after_subject.isdisjoint([base, with_s(base)]):
            return ""
        terms = filter(None, map(self.glossary.known, [*past[::-1], base]))
        return next((term for term in terms if term not in GRAMMAR | FUNCTION_WORDS), "")

    def is_spare(self, phrase: str) -> bool:
        """Whether no word of it names a hop."""
        return self._taken.isdisjoint(map(stem, phrase.split()))

    def free(self, pairs: list[tuple[str, str]]) -> dict[str, str]:
        """The new phrases that mean nothing yet, and stand for known words in only one sense."""
        meanings: dict[str, list[str]] = {}
        for new, old in pairs:
            is_seen = " " not in new and (stem(new) in self._seen or self.glossary.known(new))
            if not is_seen and self.is_spare(new) and all(map(self.glossary.known, old.split())):
                meanings.setdefault(new, []).append(old)
        return {
            new: olds[0]
            for new, olds in sorted(meanings.items())
            if len(set(map(self.relations, olds))) == 1
        }

    def relations(self, word: str) -> tuple[str, ...]:
        cue = self._cues.get(self.glossary.known(word))
        return () if cue is None else tuple(cue.relations)


def _nouns() -> Pairs:
    for noun, others in SAME_NOUN.items():
        for other in others:
            for form in noun_forms(other):
                yield form, noun


def _present_forms(verb: str) -> list[str]:
    doubles = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb)
    return [verb, with_s(verb), (verb + verb[-1] if doubles else verb.removesuffix("e")) + "ing"]


def _light_verbs(learned: LearnedWording, known: _Known) -> Pairs:
    """What was "made by the author" was written: the noun gives the verb its sense."""
    if learned.bridges and known.is_spare("made"):
        for noun in agent_nouns(learned):
            for before in ("", "the ", "the same ", f"{NAME} ", f"the {NAME} ", f"{NAME} 's "):
                for form in noun_forms(noun):
                    yield f"made by {before}{form}", f"by {before}{form}"


def _around_bridges(learned: LearnedWording, known: _Known) -> Pairs:
    """Words that are plain only beside such a noun: "other books", "books where"."""
    turns = [path for text in learned.paths if turn_in(path := tuple(text.split("/")))]
    signs = set(learned.leave_out)
    for noun in learned.bridges:
        leaves_out = all(signs.intersection(leave_out_signs([noun], path)) for path in turns)
        if "also" in learned.turning and leaves_out and known.is_spare("other"):
            yield f"other {noun}", f"{noun} also"
        if learned.owning and ends_in_s(noun) and known.is_spare("made"):
            yield f"{noun} made by {NAME}", f"{noun} by {NAME}"
        if known.is_spare("where"):
            yield f"{noun} where", f"{noun} in which"


def _companions(learned: LearnedWording, known: _Known, verbs: list[tuple[str, str]]) -> Pairs:
    """Where the examples say "sang together with", "sang with" is the same."""
    if "together" in learned.turning:
        joint = {known.glossary.known(last) for last, word in known.pairs if word == "together"}
        forms = {**known.free(verbs), **{term: term for term in learned.cues}}
        for form, term in forms.items():
            if term in joint and known.relations(term) and (form, "with") not in known.pairs:
                yield f"{form} with", f"{term} together with"
