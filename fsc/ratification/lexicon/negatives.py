"""Find "untested" and "unencrypted": a flag or a relation's own verb, denied by its prefix."""

from typing import Final

from .forms import singular
from .schema_words import SchemaWords
from .senses import LOOSE, Claim, Sense, marked

_DENIALS: Final = frozenset(
    "inactive invalid incomplete ineligible insecure unavailable unpaid unsafe unhealthy".split()
)


class Negatives:
    def __init__(self, schema_words: SchemaWords) -> None:
        self._own = schema_words
        self._senses: dict[Sense, Sense] = {}

    def claims(self, word: str, at: int) -> list[Claim]:
        rest = word[2:]
        is_participle = word.startswith("un") and rest.endswith("ed")
        if not (is_participle or word in _DENIALS):
            return []
        flags = self._own.nouns.claims([singular(rest)], 0)
        senses = [claim.sense for claim in flags if claim.sense.category == "flag"]
        senses = senses or (self._own.named_by_participle(rest) if is_participle else [])
        return [Claim(at, at + 1, self._denied(sense)) for sense in senses]

    def _denied(self, sense: Sense) -> Sense:
        if sense not in self._senses:
            marks = marked("hop", sense.text)
            self._senses[sense] = Sense("lacking", sense.text, LOOSE, marks)
            self._senses[sense].edge = sense.edge
        return self._senses[sense]
