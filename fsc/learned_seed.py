"""Propose an intent from learned wording."""

from .intent import Intent, Refusal
from .learned import LearnedWording
from .names import Vocabulary
from .relations import Relations
from .words import Words


class LearnedSeed:
    def __init__(self, wording: LearnedWording, relations: Relations) -> None:
        self._wording = wording
        self._relations = relations

    def propose(self, words: Words, vocabulary: Vocabulary) -> Intent | Refusal | None:
        raise NotImplementedError
