"""Settle which of the paths that fit a wording's answers it asks for.

Many paths lead to "male". In the model, each hop of a path says one of the wording's terms,
mostly in order outward from the name, and the other terms are filler. Expectation maximisation
finds what each hop says and how common each path is. A wording is always judged by the counts of
the others, or a rare hop would win by having said whatever its one example does.

Only the four basic operations touch a float, in a fixed order, so every machine agrees.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import comb, fsum, prod
from operator import mul
from typing import NamedTuple

from ..ratification.learned.cues import Hops, relation_of
from ..ratification.learned.terms import GRAMMAR, NAME, POSSESSIVE
from .labels import Schema

_ROUNDS = 8
_EVEN_ROUNDS = 2  # before common paths are favoured, which would let short ones win unopposed
_KEPT = 30  # paths for each wording, after those rounds
_SMOOTHING = 4.0  # terms that each hop is taken to have said at random
_NAMED = 3.0  # times that a relation is taken to have said its own name
_BACKOFF = 50.0  # wordings that are taken to have composed their paths at random
_DISORDER = 0.1  # the odds that the hops say their terms in any order


class Tie(NamedTuple):
    """`terms` are as `outward` gives them, and `fits` say how well each path gives the answers."""

    terms: list[str]
    fits: dict[Hops, float]


def outward(terms: list[str]) -> list[str]:
    """The terms that may name a hop: those that the name owns, then leftwards, then the rest."""
    name = terms.index(NAME)
    end = max([at + 2 for at in range(name, len(terms)) if terms[at] == POSSESSIVE], default=name)
    return [
        term for term in terms[name:end] + terms[:name][::-1] + terms[end:] if term not in GRAMMAR
    ]


class _Share(NamedTuple):
    """What one wording adds to the counts."""

    paths: dict[Hops, float]
    said: dict[tuple[str, str], float]


class _Model:
    def __init__(self, ties: list[Tie], schema: Schema) -> None:
        self.schema = schema
        self.size = len(ties)
        self.terms = Counter(term for tie in ties for term in tie.terms)
        self.term_count = self.terms.total()
        self.filler_count = self.term_count / 3  # a guess: it only sets the scale of a lift
        self.needs = _needs(ties)
        self.paths: defaultdict[Hops, float] = defaultdict(float)
        self.hops: defaultdict[str, float] = defaultdict(float)
        self.said: defaultdict[tuple[str, str], float] = defaultdict(float)
        self.said_by_any: defaultdict[str, float] = defaultdict(float)

    def add(self, share: _Share, sign: float) -> None:
        for path, count in share.paths.items():
            self.paths[path] += sign * count
        for (hop, term), count in share.said.items():
            self.said[hop, term] += sign * count
            self.said_by_any[term] += sign * count
            self.hops[hop] += sign * count

    def weigh(self, tie: Tie, favour_common: bool) -> tuple[dict[Hops, float], _Share]:
        """The chance of each path, and what the wording then adds to the counts."""
        hops = dict.fromkeys(hop for path in tie.fits for hop in path)
        lifts = {hop: [self._lift(hop, term) for term in tie.terms] for hop in hops}
        odds = {}
        for path, fit in tie.fits.items():
            prior = self._commonness(path) if favour_common else prod(map(self._leaning, path))
            need = prod([self.needs[hop] for hop in dict.fromkeys(path)])
            odds[path] = fit * prior * need * _likelihood([lifts[hop] for hop in path])
        whole = fsum(odds.values())
        chances = {path: own / whole for path, own in odds.items()}
        share = _Share({path: c for path, c in chances.items() if c > 0.005}, defaultdict(float))
        for path, chance in share.paths.items():
            for hop, row in zip(path, _alignment([lifts[hop] for hop in path]), strict=True):
                for term, part in zip(tie.terms, row, strict=True):
                    share.said[hop, term] += chance * part
        return chances, share

    def _lift(self, hop: str, term: str) -> float:
        """How much likelier `hop` is to say `term` than filler is."""
        said = self.said.get((hop, term), 0.0) + _SMOOTHING * self.terms[term] / self.term_count
        if relation_of(hop) in self.schema.labels.get(term, ()):
            said += _NAMED * self._leaning(hop)
        as_filler = max(self.terms[term] - self.said_by_any[term], 1.0) / self.filler_count
        return said / (self.hops[hop] + _SMOOTHING) / as_filler

    def _commonness(self, path: Hops) -> float:
        rates = [(self.hops[hop] + self._leaning(hop)) / (2 * self.size + 4) for hop in path]
        return max(self.paths.get(path, 0.0), 0.0) + _BACKOFF * prod(rates)

    def _leaning(self, hop: str) -> float:
        """Other things being equal: forwards, and to the end just if the relation is transitive."""
        is_usual = hop.endswith("+") == (relation_of(hop) in self.schema.transitive)
        return (0.5 if hop.startswith("^") else 1.0) * (1.0 if is_usual else 0.25)


def _leading(lifts: Sequence[list[float]]) -> list[list[float]]:
    """For each hop and place: the ways in which the hops before it say earlier terms in order."""
    ways = [[1.0] * (len(lifts[0]) + 1)]
    for row in lifts:
        ways.append([0.0, *accumulate(map(mul, ways[-1], row))])
    return ways


def _likelihood(lifts: list[list[float]]) -> float:
    """Of the terms, given the lift of each under each hop of a path."""
    count = len(lifts[0])
    if not count:
        return 1.0
    in_order = _leading(lifts)[-1][-1] / max(comb(count, len(lifts)), 1)
    return in_order + _DISORDER * prod([fsum(row) / count for row in lifts])


def _alignment(lifts: list[list[float]]) -> list[list[float]]:
    """For each hop, the chance that it says each term."""
    count, hops = len(lifts[0]), len(lifts)
    if not count:
        return lifts
    before, after = _leading(lifts), _leading([row[::-1] for row in lifts[::-1]])
    orders, whole = max(comb(count, hops), 1), _likelihood(lifts)
    disordered = 1.0 - before[-1][-1] / orders / whole
    found = []
    for slot, row in enumerate(lifts):
        ways = map(mul, before[slot], after[hops - 1 - slot][count - 1 :: -1])
        loose = disordered / fsum(row)
        found.append(
            [lift * (w / orders / whole + loose) for lift, w in zip(row, ways, strict=True)]
        )
    return found


def _needs(ties: list[Tie]) -> dict[str, float]:
    """For each hop, 1, or less if the wordings that it fits can nearly all do without it.

    `^parents` fits most questions about children, but `children` fits them all.
    """
    fitted: Counter[str] = Counter()
    needed: Counter[str] = Counter()
    for tie in ties:
        best = max(tie.fits.values())
        good = [
            {*path, *(hop.removesuffix("+") for hop in path)}
            for path, fit in tie.fits.items()
            if 20 * fit >= best
        ]
        fitted.update({hop for path in tie.fits for hop in path})
        needed.update(set.intersection(*good))
    shares = {hop: min(1.0, 50 * (needed[hop] + 0.2) / (fitted[hop] + 1)) for hop in fitted}
    return {hop: share * share for hop, share in shares.items()}


def settle(ties: list[Tie], schema: Schema) -> list[dict[Hops, float]]:
    """For each wording, the chance of each of its likeliest paths, best first."""
    model = _Model(ties, schema)
    ties = ties.copy()
    shares = [_Share({}, {}) for _ in ties]
    settled: list[dict[Hops, float]] = [{} for _ in ties]
    for done in range(_ROUNDS):
        for index, tie in enumerate(ties):
            model.add(shares[index], -1.0)
            chances, shares[index] = model.weigh(tie, done >= _EVEN_ROUNDS)
            model.add(shares[index], 1.0)
            best = sorted(chances, key=chances.__getitem__, reverse=True)[:_KEPT]
            settled[index] = {path: chances[path] for path in best}
            if done >= _EVEN_ROUNDS - 1:
                ties[index] = Tie(tie.terms, {path: tie.fits[path] for path in best})
    return settled
