"""Which words are still free to be given a sense, once the examples have had their say."""

from itertools import pairwise

from ..ratification.inflection import past_forms, with_s
from ..ratification.learned.terms import GRAMMAR, NAME, Glossary, stem
from ..ratification.learned_wording import LearnedWording
from .labels import Schema
from .lexicon import FUNCTION_WORDS


class Known:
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
        self.wordings = wordings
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
