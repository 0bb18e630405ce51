"""Learn which wording leaves the subject out of its own answers."""

from collections import Counter
from typing import NamedTuple

_MIN_EXAMPLES = 3
_MIN_ODDS = 9


class Verdict(NamedTuple):
    """A wording for which leaving the subject out changes the answers."""

    signs: list[str]
    leaves_out: bool
    examples: int


def learn_leave_out(verdicts: list[Verdict]) -> list[str]:
    """A few signs that between them cover the wordings that leave it out, and hardly any other."""
    against = _examples_by_sign([verdict for verdict in verdicts if not verdict.leaves_out])
    uncovered = [verdict for verdict in verdicts if verdict.leaves_out]
    support = _examples_by_sign(uncovered)
    least = _MIN_EXAMPLES if against else 1
    sound = [sign for sign in sorted(support) if support[sign] >= _MIN_ODDS * against[sign]]
    chosen: list[str] = []
    while sound:
        gains = _examples_by_sign(uncovered)
        best = max(sound, key=gains.__getitem__)
        if gains[best] < least:
            break
        chosen.append(best)
        uncovered = [verdict for verdict in uncovered if best not in verdict.signs]
    return sorted(chosen)


def _examples_by_sign(verdicts: list[Verdict]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for verdict in verdicts:
        counts.update(dict.fromkeys(verdict.signs, verdict.examples))
    return counts
