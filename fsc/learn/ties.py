"""Settle which of the paths that fit a wording's answers it asks for.

Many paths lead to "male". Expectation maximisation finds the one whose hops make the wording's
terms likeliest and that other wordings take too. A wording is always judged by the counts of the
others, or a rare hop would win by explaining every word of its one example. Only the four basic
operations touch a float, in a fixed order, so the result is the same on any machine.
"""

from collections import Counter, defaultdict
from math import fsum
from typing import NamedTuple

from ..learned_cues import Hops, relation_of
from ..learned_terms import GRAMMAR

_ROUNDS = 7
_KEPT = 40  # paths for each wording, after the first rounds
_SMOOTHING = 4.0  # terms that each hop is taken to have had at random
_NAMED = 3.0  # times that a relation is taken to have been called by its name
_BACKOFF = 20.0  # wordings that are taken to have composed their paths at random


class Tie(NamedTuple):
    terms: list[str]
    fits: dict[Hops, float]


class _Counts:
    def __init__(self) -> None:
        self.paths: defaultdict[Hops, float] = defaultdict(float)
        self.hops: defaultdict[str, float] = defaultdict(float)
        self.said: defaultdict[tuple[str, str], float] = defaultdict(float)
        self.said_any: defaultdict[str, float] = defaultdict(float)

    def add(self, other: "_Counts", sign: float) -> None:
        for path, count in other.paths.items():
            self.paths[path] += sign * count
        for hop, count in other.hops.items():
            self.hops[hop] += sign * count
        for (hop, term), count in other.said.items():
            self.said[hop, term] += sign * count
            self.said_any[hop] += sign * count


class _Model:
    def __init__(self, ties: list[Tie], named: dict[str, list[str]], transitive: set[str]) -> None:
        terms = Counter(term for tie in ties for term in tie.terms)
        self.background = {term: count / terms.total() for term, count in terms.items()}
        self.size = len(ties)
        self.named = named
        self.transitive = transitive
        self.counts = _Counts()

    def weigh(self, tie: Tie) -> tuple[dict[Hops, float], _Counts]:
        """The chance of each path, and what the wording then adds to the counts."""
        terms = [term for term in tie.terms if term not in GRAMMAR]
        hops = dict.fromkeys(hop for path in tie.fits for hop in path)
        lifts = {hop: [self._lift(hop, term) for term in terms] for hop in hops}
        rates = {hop: self._rate(hop) for hop in hops}
        chances, totals = {}, {}
        for path, fit in tie.fits.items():
            composed = _BACKOFF
            for hop in path:
                composed *= rates[hop]
            chance = fit * (max(self.counts.paths[path], 0.0) + composed)
            # Each term comes from one of the hops, or from none.
            totals[path] = [1.0 + fsum(row) for row in zip(*map(lifts.get, path), strict=True)]
            for total in totals[path]:
                chance *= total / (1 + len(path))
            chances[path] = chance
        whole = fsum(chances.values())
        own = _Counts()
        for path in chances:
            chance = chances[path] = chances[path] / whole
            if chance > 0.001:
                own.paths[path] = chance
                for hop in path:
                    own.hops[hop] += chance
                    for term, lift, total in zip(terms, lifts[hop], totals[path], strict=True):
                        own.said[hop, term] += chance * lift / total
        return chances, own

    def _lift(self, hop: str, term: str) -> float:
        """How much likelier `term` is with `hop` than at random."""
        said = max(self.counts.said.get((hop, term), 0.0), 0.0)
        if relation_of(hop) in self.named.get(term, ()):
            said += _NAMED * self._leaning(hop)
        return (said / self.background[term] + _SMOOTHING) / (
            self.counts.said_any[hop] + _SMOOTHING
        )

    def _rate(self, hop: str) -> float:
        return (self.counts.hops[hop] + self._leaning(hop)) / (2 * self.size + 4)

    def _leaning(self, hop: str) -> float:
        """Other things being equal: forwards, and to the end just if the relation is transitive."""
        is_usual = hop.endswith("+") == (relation_of(hop) in self.transitive)
        return (0.5 if hop.startswith("^") else 1.0) * (1.0 if is_usual else 0.25)


def settle(
    ties: list[Tie], named: dict[str, list[str]], transitive: set[str]
) -> list[dict[Hops, float]]:
    """For each wording, the chance of each of its likeliest paths, best first."""
    model = _Model(ties, named, transitive)
    ties = ties.copy()
    added = [_Counts() for _ in ties]
    settled: list[dict[Hops, float]] = [{} for _ in ties]
    for round_number in range(_ROUNDS):
        for index, tie in enumerate(ties):
            model.counts.add(added[index], -1.0)
            chances, added[index] = model.weigh(tie)
            model.counts.add(added[index], 1.0)
            best = sorted(chances, key=chances.__getitem__, reverse=True)[:_KEPT]
            settled[index] = {path: chances[path] for path in best}
            if round_number > 0:
                ties[index] = Tie(tie.terms, {path: tie.fits[path] for path in best})
    return settled
