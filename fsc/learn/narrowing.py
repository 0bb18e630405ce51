"""Words that narrow a question's answers. A path cannot do that, so they are never learned."""

from collections import Counter
from typing import NamedTuple

from ..ratification.learned.cues import Hops
from ..ratification.learned.terms import GRAMMAR

# These may name a hop ("what comes before X"), but never pass as mere wording.
NARROWING = frozenset(
    """after and before besides between both but during earliest eldest excluding fewer first
    former last latest least less many more most much newest oldest only outside since than
    unless until youngest""".split()
)
_MIN_EXAMPLES = 4


class Sample(NamedTuple):
    """A wording's terms and path, and whether its examples mostly list only some answers."""

    terms: list[str]
    path: Hops
    examples: int
    is_partial: bool


def narrowing_terms(samples: list[Sample]) -> set[str]:
    """Terms, such as "female", that come with partial answers where the same paths have none."""
    by_term: dict[str, list[Sample]] = {}
    for sample in samples:
        for term in set(sample.terms) - GRAMMAR:
            by_term.setdefault(term, []).append(sample)
    everyone, partial = _by_path(samples), _by_path([s for s in samples if s.is_partial])
    found = set()
    for term, own in by_term.items():
        count, cut = _by_path(own), _by_path([sample for sample in own if sample.is_partial])
        others = sum(everyone[path] - count[path] for path in cut)
        others_cut = sum(partial[path] - cut[path] for path in cut)
        if (
            min(cut.total(), others) >= _MIN_EXAMPLES
            and 2 * cut.total() >= count.total()
            and 20 * others_cut < others
        ):
            found.add(term)
    return found


def _by_path(samples: list[Sample]) -> Counter[Hops]:
    counts: Counter[Hops] = Counter()
    for sample in samples:
        counts[sample.path] += sample.examples
    return counts
