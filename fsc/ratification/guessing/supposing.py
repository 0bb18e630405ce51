"""Suppose meanings for the gaps in a question, and keep those with which it reads to the end."""

from itertools import groupby
from typing import Final, NamedTuple

from ...errors import InputError
from ...facts.knowledge import Knowledge
from ...query.tree import Query
from ..lexicon.lattice import Lattice
from ..lexicon.senses import Claim
from ..lexicon.taught import Entry
from ..meanings import Meaning
from ..pack import Question, fault_in
from ..parser.chart import TooMuchWorkError
from ..parser.search import Parser
from .candidates import Candidate, Candidates
from .gaps import Span, content_words, layouts, looks_like_name, near_names

_BATCH: Final = 16  # meanings supposed at once: the parser keeps only so many for a span
_MOST_BATCHES: Final = 40  # for a gap, the likeliest first
_BESIDE: Final = 10  # of each sort of meaning for the other gaps
_KNOWN_WORD: Final = 12  # what it costs to give a known word another meaning


class Guess(NamedTuple):
    """A query, and what a pack would need to read it: `meanings`, or else a whole `question`."""

    query: Query
    cost: int
    meanings: tuple[Meaning, ...] = ()
    question: Question | None = None


Supposed = dict[Claim, Meaning]


class Supposer:
    def __init__(self, parser: Parser, knowledge: Knowledge, candidates: Candidates) -> None:
        self._parser = parser
        self._knowledge = knowledge
        self._candidates = candidates

    def for_unknown_words(self, lattice: Lattice, previous: Query | None) -> list[Guess]:
        found = []
        for spans in layouts(lattice.unknown()):
            options = [self._options(lattice, span) for span in spans]
            found += self.filling(lattice, previous, list(zip(spans, options, strict=True)))
        return found

    def for_known_words(self, lattice: Lattice, previous: Query | None) -> list[Guess]:
        """Each word in turn is supposed to mean something else."""
        return [
            guess._replace(cost=guess.cost + _KNOWN_WORD)
            for at in content_words(lattice)
            for options in [self._candidates.of(lattice.words, at, at + 1)]
            for guess in self.filling(lattice, previous, [((at, at + 1), options)])
        ]

    def _options(self, lattice: Lattice, span: Span) -> list[Candidate]:
        """A name that the facts lack is not taken for a word, unless it is spelt much like one."""
        words = self._candidates.of(lattice.words, *span)
        if looks_like_name(lattice.words, span):
            words = [each for each in words if each.cost < 0]
        return near_names(lattice.words, span, self._knowledge) + words

    def filling(
        self, lattice: Lattice, previous: Query | None, gaps: list[tuple[Span, list[Candidate]]]
    ) -> list[Guess]:
        """Every option of each gap is tried, beside the likeliest options of the other gaps."""
        batches = [
            [self._supposed(lattice, span, batch) for batch in _batches(options)]
            for span, options in gaps
        ]
        found = []
        for index, own in enumerate(batches):
            beside: Supposed = {}
            for span, options in gaps[:index] + gaps[index + 1 :]:
                beside |= self._supposed(lattice, span, _likeliest(options))
            for supposed in own:
                found += self._read(lattice, previous, supposed | beside)
        return found

    def _supposed(self, lattice: Lattice, span: Span, options: list[Candidate]) -> Supposed:
        words, supposed = lattice.words.words, {}
        for meaning, cost in options:
            if fault_in(meaning):
                continue
            try:
                entry = Entry(meaning, self._parser.taught.senses)
            except InputError:
                continue  # these facts give it nothing to mean
            for start in range(span[0] + 1):
                for claim in entry.claims(words, start):
                    if claim.end >= span[1]:
                        claim.cost += cost
                        supposed[claim] = meaning
        return supposed

    def _read(self, lattice: Lattice, previous: Query | None, supposed: Supposed) -> list[Guess]:
        try:
            readings = self._parser.readings(lattice, previous, [], list(supposed))
        except TooMuchWorkError:
            return []  # a guess is optional, and the other batches may still give one
        return [
            Guess(reading.query, reading.cost, tuple(dict.fromkeys(used)))
            for reading in readings
            if reading.end == len(lattice.words.words)
            and (used := [supposed[claim] for claim in reading.claims if claim in supposed])
        ]


def _by_sense(options: list[Candidate]) -> list[list[Candidate]]:
    ordered = sorted(options, key=lambda each: (each.meaning.senses(), each.cost))
    return [list(group) for _, group in groupby(ordered, lambda each: each.meaning.senses())]


def _batches(options: list[Candidate]) -> list[list[Candidate]]:
    groups = _by_sense(options)
    batches = [group[at : at + _BATCH] for group in groups for at in range(0, len(group), _BATCH)]
    return sorted(batches, key=lambda batch: batch[0].cost)[:_MOST_BATCHES]


def _likeliest(options: list[Candidate]) -> list[Candidate]:
    return [each for group in _by_sense(options) for each in group[:_BESIDE]]
