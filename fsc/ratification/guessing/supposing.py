"""Suppose meanings for the gaps in a question, and keep those with which it reads to the end."""

from dataclasses import replace
from itertools import groupby
from typing import Final, NamedTuple

from ...errors import InputError
from ...facts.knowledge import Knowledge
from ...query.tree import Query
from ..lexicon.lattice import Lattice
from ..lexicon.senses import FAR, STEP, Claim
from ..lexicon.taught import Entry
from ..meanings import Meaning
from ..pack import Question, fault_in
from ..parser.chart import TooMuchWorkError
from ..parser.search import Parser, Reading
from .candidates import Candidate, Candidates
from .gaps import Span, content_words, layouts, looks_like_name, near_names
from .good_sense import goes_against_english

_LONGEST_GAP: Final = 5  # words
_MISSPELT: Final = -12  # only a likeness of spelling brings a meaning's cost below this
_BATCH: Final = 16  # meanings supposed at once: the parser keeps only so many for a span
_MOST_BATCHES: Final = 40  # for a lone gap, the likeliest first
_BESIDE: Final = 4  # of each likely sort of meaning, for the other gaps
_LIKELY: Final = 14  # a meaning that costs more is tried only for a lone unknown word
LIKELY_COSTS: Final = range(-100, _LIKELY)
UNLIKELY_COSTS: Final = range(_LIKELY, 2 * _LIKELY)
_KNOWN_WORD: Final = 20  # what it costs to give a known word another meaning


class Guess(NamedTuple):
    """A query, and what a pack would need to read it: `meanings`, or else a whole `question`."""

    query: Query
    cost: int
    meanings: tuple[Meaning, ...] = ()
    question: Question | None = None


Gap = tuple[Span, list[Candidate]]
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

    def for_known_words(
        self, lattice: Lattice, previous: Query | None, costs: range = LIKELY_COSTS
    ) -> list[Guess]:
        """Each word in turn is supposed to mean something else, of the meanings of these costs."""
        return [
            guess._replace(cost=guess.cost + _KNOWN_WORD)
            for at in content_words(lattice)
            for options in [preferred(self._candidates.of(lattice.words, at, at + 1), costs)]
            for guess in self.filling(lattice, previous, [((at, at + 1), options)])
        ]

    def _options(self, lattice: Lattice, span: Span) -> list[Candidate]:
        """A name that the facts lack is not taken for a word, unless it is spelt much like one."""
        is_long = span[1] - span[0] > _LONGEST_GAP
        words = [] if is_long else self._candidates.of(lattice.words, *span)
        if looks_like_name(lattice.words, span):
            words = [each for each in words if each.cost < _MISSPELT]
        return near_names(lattice.words, span, self._knowledge) + words

    def filling(self, lattice: Lattice, previous: Query | None, gaps: list[Gap]) -> list[Guess]:
        """Every option of each gap is tried, beside the likeliest options of the other gaps."""
        most = _MOST_BATCHES // len(gaps) ** 2 if gaps else 0
        batches = [
            [self._supposed(lattice, span, batch) for batch in _batches(options)[:most]]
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

    def beside(self, lattice: Lattice, gaps: list[Gap], others: list[Span]) -> list[Guess]:
        """All these options at once, beside the likeliest meanings of the `others`."""
        supposed: Supposed = {}
        for span, options in gaps:
            supposed |= self._supposed(lattice, span, options)
        for span in others:
            supposed |= self._supposed(
                lattice, span, _likeliest(self._candidates.of(lattice.words, *span))
            )
        return self._read(lattice, None, supposed)

    def skipping(self, lattice: Lattice, places: list[int]) -> list[Query]:
        """What the question would ask without these words."""
        readings = self._whole(lattice, None, places, [])
        return [reading.query for reading in readings]

    def _whole(
        self, lattice: Lattice, previous: Query | None, skipped: list[int], claims: list[Claim]
    ) -> list[Reading]:
        try:
            readings = self._parser.readings(lattice, previous, skipped, claims)
        except TooMuchWorkError:
            return []  # a guess is optional, and other suppositions may still give one
        return [reading for reading in readings if reading.end == len(lattice.words.words)]

    def _supposed(self, lattice: Lattice, span: Span, options: list[Candidate]) -> Supposed:
        words, supposed = lattice.words.words, {}
        for meaning, cost in options:
            if fault_in(meaning) or goes_against_english(meaning):
                continue
            try:
                entry = Entry(meaning, self._parser.taught.senses)
            except InputError:
                continue  # these facts give it nothing to mean
            for start in range(span[0] + 1):
                for claim in entry.claims(words, start):
                    if claim.end >= span[1]:
                        claim.cost += cost + FAR * _is_odd(claim, lattice)
                        supposed[claim] = meaning
        return supposed

    def _read(self, lattice: Lattice, previous: Query | None, supposed: Supposed) -> list[Guess]:
        return [
            Guess(reading.query, reading.cost, used)
            for reading in self._whole(lattice, previous, [], list(supposed))
            if (used := tuple({supposed[c]: None for c in reading.claims if c in supposed}))
        ]

    def holds(self, guess: Guess, lattice: Lattice, previous: Query | None) -> bool:
        """Whether the guess is the best reading, once a pack has its meanings and no others."""
        words = lattice.words.words
        entries = [Entry(meaning, self._parser.taught.senses) for meaning in guess.meanings]
        claims = [
            c for entry in entries for at in range(len(words)) for c in entry.claims(words, at)
        ]
        readings = self._whole(lattice, previous, [], claims)
        return bool(readings) and readings[0].query == guess.query

    def rival_kinds(
        self, meaning: Meaning, guess: Guess, lattice: Lattice, previous: Query | None
    ) -> list[str]:
        """Those that give the very same query, as tracks and albums do in "bought X by Ada"."""
        others = tuple([each for each in guess.meanings if each != meaning])
        graph = self._parser.lexicon.graph
        is_new = bool(meaning.kind) and not meaning.cost  # a known word keeps the kind that it has
        kinds = sorted(graph.declared - graph.nameless - {meaning.kind}) if is_new else []
        rivals = [guess._replace(meanings=(replace(meaning, kind=k), *others)) for k in kinds]
        return [each.meanings[0].kind for each in rivals if self.holds(each, lattice, previous)]


def _is_odd(claim: Claim, lattice: Lattice) -> bool:
    """A plural beside a name, as in "Jazz tunes", is hardly the kind of that one thing.

    Nor does a question often have two words for one kind.
    """
    sense = claim.sense
    if sense.category not in ("kind", "role"):
        return False
    names, kinds = [
        [c for at in lattice.starting for c in at.get(key, [])] for key in ("name", "kind")
    ]
    names = [name for name in names if not name.sense.needs_noun]  # as the code ARE does
    beside = {n.sense.sort for n in names if n.end == claim.start or n.start == claim.end}
    sorts = {sense.sort} if sense.edge is None else sense.edge.targets
    said = [k for k in kinds if not k.cost and (k.end <= claim.start or claim.end <= k.start)]
    is_twice = any(k.sense is sense and "other" not in lattice.starting[k.start - 1] for k in said)
    return is_twice or (claim.form == "s" and bool(beside) and beside <= sorts)


def preferred(options: list[Candidate], costs: range = LIKELY_COSTS) -> list[Candidate]:
    """A new meaning for a known word must beat those that it has."""
    return [
        Candidate(replace(meaning, cost=-STEP), cost)
        for meaning, cost in options
        if cost in costs and not meaning.nothing
    ]


def _by_sense(options: list[Candidate]) -> list[list[Candidate]]:
    ordered = sorted(options, key=lambda each: (each.meaning.senses(), each.cost))
    return [list(group) for _, group in groupby(ordered, lambda each: each.meaning.senses())]


def _batches(options: list[Candidate]) -> list[list[Candidate]]:
    groups = _by_sense(options)
    batches = [group[at : at + _BATCH] for group in groups for at in range(0, len(group), _BATCH)]
    return sorted(batches, key=lambda batch: batch[0].cost)


def _likeliest(options: list[Candidate]) -> list[Candidate]:
    return [each for group in _by_sense(options) for each in group[:_BESIDE] if each.cost < _LIKELY]
