"""Read the examples as the parser would with some meanings and preferences, and judge them."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from ..errors import InputError
from ..facts.cells import as_number
from ..pipeline import CognitiveTurnPipeline
from ..query.intent import Intent
from ..query.tree import Query
from ..ratification.gate import RatificationOutcome
from ..ratification.lexicon.lattice import Lattice
from ..ratification.lexicon.senses import Claim
from ..ratification.lexicon.taught import Entry, opening_keys
from ..ratification.meanings import Meaning
from ..ratification.parser.chart import TooMuchWorkError
from ..ratification.parser.choice import choose
from ..ratification.parser.search import Reading
from ..ratification.words import Words
from ..runtime import ChatRuntime
from .wordings import Example

Outcome = Literal["right", "wrong", "refused"]
Meanings = tuple[Meaning, ...]
Answers = frozenset[object]

_MOST_FACTS_SEARCHED: Final = 300_000


def by_value(answers: Sequence[str]) -> Answers:
    """So that 12.5 is the expected 12.50."""
    numbers = [as_number(answer) for answer in answers]
    return frozenset(
        [a if n is None else round(float(n), 5) for a, n in zip(answers, numbers, strict=True)]
    )


class Trials:
    """Examples are known by their index. Each is parsed once for each set of meanings in it."""

    def __init__(self, examples: Sequence[Example], runtime: ChatRuntime) -> None:
        self.examples = examples
        self.knowledge = runtime.knowledge
        self.parser = runtime.seed.parser(self.knowledge)
        self.words = [Words(example.prompt) for example in examples]
        self.gold = [by_value(example.answers) for example in examples]
        self._runtime = runtime
        self._lattices = [self.parser.lattice(words, self.knowledge) for words in self.words]
        self._places: dict[str, set[tuple[int, int]]] = {}
        for index, words in enumerate(self.words):
            for at, word in enumerate(words.words):
                for key in opening_keys(word):
                    self._places.setdefault(key, set()).add((index, at))
        self._claims: dict[Meaning, dict[int, list[Claim]]] = {}
        self._readings: dict[tuple[int, Meanings], tuple[Lattice, list[Reading]]] = {}
        self._answers: dict[Query, Answers] = {}
        self._given: dict[Query, frozenset[str]] = {}

    def may_search_facts(self) -> bool:
        """Whether they are few enough to be held as sets of names."""
        joins = self.knowledge.facts.schema.joins
        return sum([join.facts for join in joins]) <= _MOST_FACTS_SEARCHED

    def uses(self, meaning: Meaning) -> dict[int, list[Claim]]:
        """The claims of a meaning in each example that has its words."""
        if meaning not in self._claims:
            entry, found = Entry(meaning, self.parser.taught.senses), dict[int, list[Claim]]()
            places = set().union(*[self._places.get(key, ()) for key in entry.openings()])
            for index, at in sorted(places):
                if claims := entry.claims(self.words[index].words, at):
                    found[index] = found.get(index, []) + claims
            self._claims[meaning] = found
        return self._claims[meaning]

    def within(self, index: int, meanings: Sequence[Meaning]) -> Meanings:
        return tuple([meaning for meaning in meanings if index in self.uses(meaning)])

    def lattice(self, index: int, meanings: Meanings) -> Lattice:
        lattice, base = Lattice(self.words[index]), self._lattices[index]
        lattice.add([claim for at in base.starting for each in at.values() for claim in each])
        lattice.add([claim for meaning in meanings for claim in self.uses(meaning)[index]])
        return lattice

    def readings(
        self, index: int, meanings: Sequence[Meaning], preferences: Mapping[str, int]
    ) -> tuple[Lattice, list[Reading]]:
        """The whole readings, best first."""
        key = (index, self.within(index, meanings))
        if key not in self._readings:
            lattice = self.lattice(*key)
            try:
                found = [] if lattice.unknown() else self.parser.readings(lattice, None, [], [])
            except TooMuchWorkError:
                found = []  # as the seed refuses it
            whole = [each for each in found if each.end == len(lattice.words.words)]
            self._readings[key] = (lattice if whole else self._lattices[index]), whole
        lattice, whole = self._readings[key]
        return lattice, self.parser.favoured(whole, preferences)

    def query(
        self, index: int, meanings: Sequence[Meaning], preferences: Mapping[str, int]
    ) -> Query | None:
        lattice, readings = self.readings(index, meanings, preferences)
        chosen = choose(readings, lattice, self.knowledge, self.gives) if readings else None
        return chosen.query if isinstance(chosen, Intent) and chosen.doubt is None else None

    def outcome(
        self, index: int, meanings: Sequence[Meaning], preferences: Mapping[str, int]
    ) -> Outcome:
        query = self.query(index, meanings, preferences)
        if query is None:
            return "refused"
        return "right" if self.answers(query) == self.gold[index] else "wrong"

    def gives(self, query: Query) -> frozenset[str]:
        if query not in self._given:
            self._given[query] = self._runtime.gives(query)
        return self._given[query]

    def answers(self, query: Query) -> Answers:
        if query not in self._answers:
            pipeline = CognitiveTurnPipeline(self._runtime.fork())
            try:
                answers = pipeline.rerun("", query, RatificationOutcome.PASSTHROUGH).answers
            except InputError:
                answers = []  # a guess that cannot be run explains no example
            self._answers[query] = by_value(answers)
        return self._answers[query]
