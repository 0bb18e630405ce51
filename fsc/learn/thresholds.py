"""Find the bound at which a word such as "major" starts to hold."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor, log10
from typing import Final, NamedTuple

from ..facts.cells import as_number
from ..query.paths import unquoted
from ..query.text import parse_query
from ..query.tree import Without
from ..ratification.guessing.supposing import Guess
from ..ratification.meanings import Meaning
from .trials import Answers, Trials

OPEN_BOUND: Final = 987_654_321_987  # stands in a supposed query for the bound to be found
_MOST_VALUES: Final = 50_000


class Gap(NamedTuple):
    """Any bound between these two values of a column gives an example's answers."""

    low: float
    high: float


def gap_of(guess: Guess, meaning: Meaning, gold: Answers, trials: Trials) -> Gap | None:
    """Bisect for the bounds at which the query gives as much as is expected, and check one."""
    assert meaning.where is not None
    facts, (path, op, _) = trials.knowledge.facts, meaning.where
    tails = facts.column(unquoted(path)).tails
    if len(tails) > _MOST_VALUES:
        return None
    values = sorted(
        {float(n) for n in map(as_number, facts.store.names.of(tails)) if n is not None}
    )
    cuts = [(low + high) / 2 for low, high in pairwise(values)]
    is_negated = any(
        isinstance(part, Without) and str(OPEN_BOUND) in str(part.right)
        for part in guess.query.tree()
    )
    sign = -1 if (op == ">") != is_negated else 1

    def answers(cut: float) -> Answers:
        return trials.answers(parse_query(str(guess.query).replace(str(OPEN_BOUND), f"{cut:f}")))

    def size(found: Answers) -> float:
        one = next(iter(found), "")
        return sign * (one if len(found) == 1 and isinstance(one, float) else len(found))

    first = bisect_left(cuts, True, key=lambda cut: size(answers(cut)) >= size(gold))
    last = bisect_left(cuts, True, first, key=lambda cut: size(answers(cut)) > size(gold))
    if first == last or (first == 0 if op == ">" else last == len(cuts)):
        return None  # no bound gives it, or none is needed
    is_right = answers(cuts[first]) == gold == answers(cuts[last - 1])
    return Gap(values[first], values[last]) if is_right else None


def with_bound(meaning: Meaning, gaps: list[Gap], adopted: list[Meaning]) -> Meaning:
    """Of the bounds that most examples allow, one that another word has, or else the roundest."""
    assert meaning.where is not None
    allowed = Counter(
        {gap.low: len([each for each in gaps if each.low <= gap.low < each.high]) for gap in gaps}
    )
    low = max(sorted(allowed), key=allowed.__getitem__)
    high = min([each.high for each in gaps if each.low <= low < each.high])
    for where in [each.where for each in adopted if each.where and each.of == meaning.of]:
        if where[:2] == meaning.where[:2] and low <= float(where[2]) < high:
            return replace(meaning, where=where)
    return replace(meaning, where=(*meaning.where[:2], roundest(low, high)))


def roundest(low: float, high: float) -> int | float:
    """Strictly between the two, so that it makes no difference whether the bound itself counts."""
    top = ceil(log10(max(abs(low), abs(high))))
    for power in range(top, top - 12, -1):
        for step in (10.0**power, 10.0**power / 2):
            bound = round((floor(low / step) + 1) * step, 12)
            if low < bound < high:
                return int(bound) if bound.is_integer() else bound
    return (low + high) / 2
