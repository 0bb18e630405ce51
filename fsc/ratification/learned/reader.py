"""Read the words around a name as a path, and say what speaks against that reading."""

from collections.abc import Callable
from typing import Final

from ..learned_wording import LearnedWording
from .cues import (
    MAX_PHRASES,
    Hops,
    Sentence,
    relation_of,
    stray_phrases,
    turn_in,
    unnamed_slots,
)
from .owned import LINKS, is_asked_for, owned_nouns, spelled_out
from .rewording import Rewording
from .scores import Choices, Scores, hops_by_relation, leave_out_signs
from .terms import NAME, POSSESSIVE, Glossary, Term

_BEFORE_A_NOUN: Final = ("the", "a", "an", NAME, POSSESSIVE)


class PathReading:
    """The best path, the next best and the lead of one over the other.

    `left_over` indexes the words that it does not account for. `is_guess` says that it has a hop
    that no phrase asks for, and no example took the same path. `unsaid` is a first hop that the
    facts supplied.
    """

    def __init__(self, path: Hops, rival: Hops, lead: int) -> None:
        self.path = path
        self.rival = rival
        self.lead = lead
        self.left_over: list[int] = []
        self.is_guess = False
        self.unsaid = ""
        self.excludes_subject = False


class PathReader:
    def __init__(self, wording: LearnedWording) -> None:
        self._glossary = Glossary([*wording.words, *wording.cues])
        self._rewording = Rewording(wording)
        self._wording = wording
        self._hops = hops_by_relation(list(wording.hops))
        self._paths = set(wording.paths)
        self._leave_out = set(wording.leave_out)

    def terms(self, words: list[str]) -> list[Term]:
        return self._rewording.terms(words, self._glossary)

    def sentence(self, words: list[str]) -> Sentence:
        return Sentence(self.terms(words), self._wording.cues)

    def choices(self, sentence: Sentence) -> Choices:
        return Choices(sentence, self._hops, self._wording.implied)

    def leaves_out(self, sentence: Sentence, path: Hops) -> bool:
        return not self._leave_out.isdisjoint(leave_out_signs(sentence.texts, path))

    def read(
        self, words: list[str], only_hop: Callable[[], str] | None = None
    ) -> PathReading | None:
        """`words` hold `{}` for the name. None if they ask for no hop, or for far too many.

        `only_hop` gives the one hop that the facts have from that name, or nothing.
        """
        sentence = self.sentence(words)
        reading = self._read(sentence)
        owned = owned_nouns(sentence, words, self._wording.bridges)
        if reading is None or not owned or (turn_in(reading.path) and not reading.is_guess):
            return reading
        if only_hop is not None and len(owned) == 1 and reading.path[0] not in self._wording.owning:
            joined = self._joined(sentence, owned[0], only_hop())
            if joined is not None:
                return joined
        reading.left_over += [sentence.terms[at].start for at in owned]
        return reading

    def _joined(self, sentence: Sentence, noun: int, hop: str) -> PathReading | None:
        """The reading that goes by `hop` to the noun, and on from there."""
        if hop not in self._wording.owning or is_asked_for(sentence, noun):
            return None
        verb = self._glossary.terms(self._wording.owning[hop].split())
        reading = self._read(Sentence(spelled_out(sentence, noun, verb), self._wording.cues))
        if reading is None:
            return None
        reading.unsaid = hop
        path = reading.path
        return reading if len(path) > 1 and path[0] == hop and turn_in(path) != 1 else None

    def _read(self, sentence: Sentence) -> PathReading | None:
        phrases = sentence.phrases
        if not 0 < len(phrases) <= MAX_PHRASES:
            return None
        best, rival = Scores(self.choices(sentence), self._wording.weights).best_two()
        score, path = best
        stray = self._stray(sentence, path)
        reading = PathReading(path, rival[1], score - rival[0])
        for at, term in enumerate(sentence.terms):
            if at in stray or not term.is_known:
                reading.left_over.extend(range(term.start, term.end))
        reading.is_guess = self._is_guess(sentence, path)
        reading.excludes_subject = self.leaves_out(sentence, path)
        return reading

    def _stray(self, sentence: Sentence, path: Hops) -> list[int]:
        """The places of the terms that ask for something that `path` does not do."""
        phrases = stray_phrases(sentence.phrases, path, self._wording.hops)
        places = [at for phrase in phrases for at in phrase.places]
        if path[-1] in self._wording.not_who:
            places += sentence.who()
        return places if turn_in(path) else places + self._turning(sentence)

    def _turning(self, sentence: Sentence) -> list[int]:
        return [at for at, text in enumerate(sentence.texts) if text in self._wording.turning]

    def _is_guess(self, sentence: Sentence, path: Hops) -> bool:
        """A hop needs a phrase, unless an example took this path and the hop goes unsaid."""
        unsaid = []
        if "/".join(path) in self._paths:
            unsaid = [
                at for at, hop in enumerate(path) if relation_of(hop) in self._wording.implied
            ]
            if turn_in(path) and (self._turning(sentence) or self._is_bridged(sentence)):
                unsaid.append(turn_in(path))
        unnamed = unnamed_slots(sentence.phrases, path)
        return not any(all(slot in unsaid for slot in slots) for slots in unnamed)

    def _is_bridged(self, sentence: Sentence) -> bool:
        """Whether a noun leads back from the first phrase: "books by the author of X"."""
        bridges = self._wording.bridges
        first, last = sentence.span(sentence.phrases[0])
        if sentence.text_at(last + 1) == POSSESSIVE:
            return sentence.text_at(last + 2) in bridges
        if sentence.text_at(last + 1) == NAME:
            return False  # in "books by the author X", X is the author
        at = first - 1
        while sentence.text_at(at) in _BEFORE_A_NOUN:
            at -= 1
        return sentence.text_at(at) in LINKS and sentence.text_at(at - 1) in bridges
