"""Propose an intent from learned wording."""

from functools import partial
from typing import Final

from ...errors import InputError
from ...facts.knowledge import Knowledge
from ...facts.relations import Relations
from ...facts.vocabulary import Vocabulary, quoted
from ...query.intent import Intent, Refusal, left_over, path_query
from ...query.paths import compile_path
from ..inflection import BASE_OF_PAST, PREPOSITIONS
from ..learned_wording import LearnedWording
from ..near_miss import ambiguous_name, unknown_name
from ..relation_wording import phrases_of
from ..words import NEGATIONS, Mention, Words
from .cues import relation_of
from .owned import only_hop
from .reader import PathReader, PathReading
from .terms import GRAMMAR, NAME, stem

MAX_WORDS: Final = 60  # far beyond any question of three hops
_ASKING: Final = GRAMMAR | PREPOSITIONS | {"do", "where", "whom", "whose"}


class LearnedSeed:
    def __init__(self, wording: LearnedWording, relations: Relations) -> None:
        _check(wording, relations)
        own = {
            stem(word)[:4]
            for relation in relations.all
            for phrase in phrases_of(relation)
            for word in phrase.text.split()
        }
        self._only_learned = {
            word
            for word in [*wording.words, *wording.cues]
            if stem(BASE_OF_PAST.get(word, word))[:4] not in own and word not in _ASKING
        }
        self._margin = wording.margin
        self._cues = wording.cues
        self._reader = PathReader(wording)

    def propose(self, words: Words, knowledge: Knowledge) -> Intent | Refusal | None:
        """None if the pack has nothing to say about this prompt."""
        if len(words.words) > MAX_WORDS:
            return None
        vocabulary = knowledge.vocabulary
        for pin in words.pins:
            if words.mention(pin, pin + 1, vocabulary) is None:
                return unknown_name(words.typed(pin, pin + 1), vocabulary)
        terms = self._reader.terms(words.words)
        if not any(term.text in self._cues for term in terms):
            return None
        unknown = [term.start for term in terms if not term.is_known]
        subject = _subject(words, unknown, vocabulary)
        if subject is None:
            if unknown and unknown[-1] - unknown[0] == len(unknown) - 1:
                return unknown_name(words.typed(unknown[0], unknown[-1] + 1), vocabulary)
            return None
        reading = self._reader.read(
            masked(words, subject), partial(only_hop, subject.names[0], knowledge)
        )
        if reading is None:
            return None
        if len(subject.names) > 1:
            return ambiguous_name(words.typed(subject.start, subject.end), subject.names)
        return self._intent(words, subject, reading, vocabulary)

    def may_be_own_wording(self, words: Words) -> bool:
        """Whether no word is one that only the examples gave."""
        for at, word in enumerate(words.words):
            if word in self._only_learned and words.text[words.starts[at]].islower():
                return False
        return True

    def _intent(
        self, words: Words, subject: Mention, reading: PathReading, vocabulary: Vocabulary
    ) -> Intent:
        hidden = subject.end - subject.start - 1
        stray = {at if at < subject.start else at + hidden for at in reading.left_over}
        unexplained = sorted(stray | _never_wording(words, subject, vocabulary))
        path, name = "/".join(reading.path), subject.names[0]
        query = path_query(name, path, None, reading.excludes_subject)
        intent = Intent(query, words.without(unexplained))
        if reading.unsaid:
            intent.notes = (
                f"The question does not say how to go on from {quoted(name)}, "
                f"and the facts have only one way: {reading.unsaid}.",
            )
        if unexplained:
            hint = f" The closest learned reading is {path} from {quoted(name)}."
            intent.doubt = left_over(words.quote(unexplained), hint)
        elif reading.is_guess or reading.lead < max(self._margin, 1):
            intent.is_contested = True
            intent.doubt = Refusal(
                "no_intent",
                f"Two readings are too close to call: {path} or {'/'.join(reading.rival)} "
                f"from {quoted(name)}. Reword the question, or ask with a path.",
            )
        return intent


def masked(words: Words, subject: Mention) -> list[str]:
    return [*words.words[: subject.start], NAME, *words.words[subject.end :]]


def _subject(words: Words, unknown: list[int], vocabulary: Vocabulary) -> Mention | None:
    """The name that holds most of the words that are not wording; then the longest."""
    best: Mention | None = None
    best_rank = (0, False)
    for mention in words.mentions(vocabulary):
        held = len([at for at in unknown if mention.start <= at < mention.end])
        # "film" may be a thing in the facts, but only its spelling can show that it is meant.
        if held or _looks_like_name(words, mention):
            rank = (held, mention.exact)
            if best is None or rank > best_rank:
                best, best_rank = mention, rank
    return best


def _never_wording(words: Words, subject: Mention, vocabulary: Vocabulary) -> set[int]:
    """The words that no pack accounts for: negations, and those of a second or a longer name."""
    places: set[int] = set()
    count = len(words.words)
    for at, word in enumerate(words.words):
        if subject.start <= at < subject.end:
            continue
        if word in NEGATIONS:
            places.add(at)
        elif _has_capital(words, at, at + 1) and not words.text.isupper():
            if not words.pins and at in (subject.start - 1, subject.end):
                places.add(at)
            for end in range(at + 1, (subject.start if at < subject.start else count) + 1):
                if vocabulary.find_exact(words.typed(at, end)):
                    places.update(range(at, end))
    return places


def _looks_like_name(words: Words, mention: Mention) -> bool:
    start, end = mention.start, mention.end
    return mention.exact and (_has_capital(words, start, end) or "_" in words.typed(start, end))


def _has_capital(words: Words, start: int, end: int) -> bool:
    """Whether these words have a capital other than the one that opens the prompt."""
    typed = words.typed(start, end)[1 if start == 0 else 0 :]
    return typed != typed.lower()


def _check(wording: LearnedWording, relations: Relations) -> None:
    if wording.margin < 0:
        raise InputError("margin: it cannot be negative")
    for hop in wording.hops:
        try:
            compile_path(hop, relations.resolve)
        except InputError as error:
            raise InputError(f"hops: {error}") from error
    for hop in wording.owning:
        if hop not in wording.hops:
            raise InputError(f"owning: {quoted(hop)} is not among the hops")
    known = {relation_of(hop) for hop in wording.hops}
    listed = {f"cues.{term}": cue.relations for term, cue in wording.cues.items()}
    for key, names in {**listed, "implied": wording.implied}.items():
        if not names and key in listed:
            raise InputError(f"{key}: it names no relation")
        for name in names:
            if name not in known:
                raise InputError(f"{key}: {quoted(name)} is not among the hops")
