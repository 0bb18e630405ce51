"""Find verbs in a prompt: those that name a relation, and those that only hint at a join."""

from typing import Final

from ..english import Phrase
from ..general.nouns import GENERIC
from ..general.verbs import (
    BROAD,
    DOERS,
    EXISTING,
    IMPACT,
    IMPACT_PHRASES,
    LINKING,
    LINKING_PHRASES,
    PHRASAL,
    TYPICAL_OF,
)
from ..inflection import PREPOSITIONS, is_past
from .edges import stems_of
from .forms import singular, stem, verb_forms
from .grammar import Phrases
from .senses import LOOSE, SLIGHT, STEP, Claim, Sense, marked

_COPULAS: Final = {"is": "present", "are": "present", "was": "past", "were": "past"}
# "Is a cat an animal?" and "Where is db01?" have no verb but "is".
_UNSAID: Final = {"is a kind of": "kind", "is located in": "place", "is located at": "place"}
_BEFORE_A_NOUN: Final = frozenset("the a an each every no most many what of its their 's".split())
_ANY_HOP: Final = frozenset({"hop"})
_IMPACT: Final = frozenset(map(stem, IMPACT))
_EXISTING: Final = frozenset(map(stem, EXISTING))
_EXISTS: Final = Sense("exists", cost=STEP)
_NO_VERBS: Final = stems_of([*GENERIC, *PREPOSITIONS])
_LIGHT: Final = {
    **{stem(verb): Sense("light", "broad", LOOSE) for verb in BROAD},
    **{stem(verb): Sense("light", "linking", SLIGHT + 1) for verb in LINKING},
    "share": Sense("light", "shared", SLIGHT),
    "own": Sense("light", "broad", LOOSE),
}
_LIGHT["own"].nouns = frozenset({"owner"})
_REDOING: Final = Phrases()
for _phrase in IMPACT_PHRASES:
    _REDOING.add([singular(word) for word in _phrase.split()], Sense("impact"))


def _nouns_by_verb(table: dict[str, list[str]]) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for verbs, nouns in table.items():
        for verb in map(stem, verbs.split()):
            found[verb] = found.get(verb, frozenset()) | frozenset(map(singular, nouns))
    return found


_TYPICAL: Final = _nouns_by_verb(TYPICAL_OF)
_DOERS: Final = _nouns_by_verb(DOERS)
for _verb in [each for each in _DOERS if each in _LIGHT]:
    _LIGHT[_verb] = Sense("light", _LIGHT[_verb].text, _LIGHT[_verb].cost)
    _LIGHT[_verb].doers = _DOERS[_verb]


class Verbs:
    """`nouns` are the words in the names of kinds and columns.

    `events` are those for rows that join others, and so are verbs too: lines "stop" at stations.
    """

    def __init__(self, nouns: set[str], events: set[str]) -> None:
        self._nouns = nouns
        self._events = events
        self._stems = stems_of(sorted(nouns)) - _NO_VERBS
        self._inflected: dict[str, list[tuple[list[str], Sense]]] = {}
        self._fixed = Phrases()
        self._hints: dict[str, Sense] = {}
        self.impacts: list[Sense] = []
        self.unsaid: dict[str, list[Sense]] = {}
        for text in LINKING_PHRASES:
            self._fixed.add(text.split(), Sense("light", "linking", STEP))

    def add(self, relation: str, phrase: Phrase, cost: int, depth: str = "") -> None:
        words = phrase.text.split()
        sense = Sense("verb", relation, cost, marked("hop", relation))
        sense.backward, sense.depth = phrase.backward, depth
        is_state = words[0] in _COPULAS and len(words) > 1
        if is_state:
            sense.tense = _COPULAS[words.pop(0)]
            words = words[1:] if words[0] in ("a", "an", "the") else words
        if len(words) > 1 and words[-1] in PREPOSITIONS:
            sense.particle = words.pop()
        if not words:
            return
        if phrase.text in _UNSAID:
            self.unsaid.setdefault(_UNSAID[phrase.text], []).append(sense)
        if is_state and sense.particle == "by" and len(words) == 1:
            sense.backward, sense.particle, sense.is_passive = not phrase.backward, "", True
        elif is_state:
            self._fixed.add([singular(word) for word in words], sense)
            return
        else:
            sense.tense = "past" if is_past(words[0]) else "present"
        rest = [singular(word) for word in words[1:]]
        self._inflected.setdefault(verb_forms(words[0])[0][0], []).append((rest, sense))

    def add_stem(self, verb: str, relation: str, backward: bool, cost: int) -> None:
        sense = Sense("verb", relation, cost, marked("hop", relation))
        sense.backward = backward
        self._inflected.setdefault(verb, []).append(([], sense))

    def doing(self, verb: str) -> list[Sense]:
        """The relations that a stem names by itself, with no further word."""
        found = self._inflected.get(verb, [])
        return [sense for rest, sense in found if not rest and not sense.particle]

    def claims(self, words: list[str], singulars: list[str], start: int) -> list[Claim]:
        found = self._fixed.claims(singulars, start)
        for said in _REDOING.claims(singulars, start) if self.impacts else []:
            found += [Claim(start, said.end, sense, 0, "base") for sense in self.impacts]
        for verb, form in verb_forms(words[start]):
            for rest, sense in self._inflected.get(verb, []):
                end = start + 1 + len(rest)
                if singulars[start + 1 : end] == rest:
                    found.append(Claim(start, end, sense, 0, form))
            particle, meant = PHRASAL.get(verb, ("", ""))
            if self._nouns and particle and words[start + 1 : start + 2] == [particle]:
                found.append(Claim(start, start + 2, self._hint(stem(meant)), SLIGHT, form))
            if verb in _IMPACT:
                found += [Claim(start, start + 1, sense, 0, form) for sense in self.impacts]
            if self._nouns and verb in _LIGHT and words[start] != "including":  # which widens
                found.append(
                    Claim(start, start + 1, _LIGHT[verb], STEP * (verb in self._stems), form)
                )
            if self._nouns and verb in _EXISTING and verb not in self._stems and form == "past":
                found.append(Claim(start, start + 1, _EXISTS))
            if self._nouns and (verb in _TYPICAL or verb in self._stems):
                is_verb = verb in _TYPICAL or form in ("past", "ing")
                if is_verb or not self._is_a_noun(words, singulars, start):
                    cost = SLIGHT if is_verb else STEP
                    found.append(Claim(start, start + 1, self._hint(verb), cost, form))
        return found

    def _is_a_noun(self, words: list[str], singulars: list[str], at: int) -> bool:
        if singulars[at] not in self._events:
            return singulars[at] in self._nouns
        return not at or words[at - 1] in _BEFORE_A_NOUN or words[at - 1].endswith("est")

    def is_in_a_name(self, verb: str) -> bool:
        return stem(verb) in self._stems

    def is_typical(self, verb: str, words: list[str]) -> bool:
        return not self._hint(stem(verb)).nouns.isdisjoint(words)

    def _hint(self, verb: str) -> Sense:
        if verb not in self._hints:
            self._hints[verb] = Sense("hint", verb, 0, _ANY_HOP)
            self._hints[verb].nouns = _TYPICAL.get(verb, frozenset())
            self._hints[verb].doers = _DOERS.get(verb, frozenset())
        return self._hints[verb]
