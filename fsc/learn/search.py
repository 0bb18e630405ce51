"""The paths that give a wording's answers, and how well each does."""

from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from ..ratification.learned.cues import Hops
from .graph import Graph
from .wordings import Asked, Wording

_SEARCHED = 3  # examples of a wording that propose paths, if they have any
SAMPLED = 12  # examples that judge them
_MISS = 0.002  # the fit of a path that misses: about the chance that the gold is wrong
_HOPELESS = _MISS**2  # so far behind the best path, one cannot win
_MAX_UNLISTED = 50  # answers that a gold list may lack, beyond as many as it has


class Fit(NamedTuple):
    """How likely the sampled answers are under a path, with the subject kept and left out."""

    kept: float
    left_out: float


class Searched(NamedTuple):
    wording: Wording
    fits: dict[Hops, Fit]


def agreement(found: Set[str], gold: Set[str]) -> float:
    """1 for the same set, less if the gold lists only some or has some wrong, else 0."""
    shared = len(found & gold)
    if shared == len(gold) == len(found):
        return 1.0
    if 2 * shared < len(gold) or len(found) > 2 * len(gold) + _MAX_UNLISTED:
        return 0.0
    return shared / len(found | gold) * (0.5 if shared == len(gold) else 0.05)


def search(wording: Wording, graph: Graph) -> dict[Hops, Fit]:
    """The paths that miss no more than about a third of a sample of the wording's examples."""
    sample = wording.asked[:SAMPLED]
    proposed: set[Hops] = set()
    searched = 0
    for asked in sample:
        paths = graph.paths(asked.subject, asked.answers)
        proposed |= paths
        searched += bool(paths)
        if searched == _SEARCHED:
            break
    fits = dict.fromkeys(sorted(proposed), Fit(1.0, 1.0))
    misses: Counter[Hops] = Counter()
    for asked in sample:
        for path, fit in fits.items():
            kept, left_out = _agreements(path, asked, graph)
            misses[path] += not (kept or left_out)
            fits[path] = Fit(fit.kept * max(kept, _MISS), fit.left_out * max(left_out, _MISS))
        fits = {path: fit for path, fit in fits.items() if 3 * misses[path] <= len(sample) + 1}
        floor = _HOPELESS * max(map(max, fits.values()), default=0.0)
        fits = {path: fit for path, fit in fits.items() if max(fit) > floor}
    return {path: fit for path, fit in fits.items() if not _is_detour(path, fits)}


def _is_detour(path: Hops, fits: dict[Hops, Fit]) -> bool:
    """Whether `path` goes there, back by any relation and there again, and fits no better."""
    goes_back = path[2:] == path[:1] and path[0].startswith("^") != path[1].startswith("^")
    direct = fits.get(path[:1]) if goes_back else None
    return direct is not None and max(direct) >= max(fits[path])


def _agreements(path: Hops, asked: Asked, graph: Graph) -> tuple[float, float]:
    """With the subject kept, and with it left out."""
    found, returned = graph.follow(asked.subject, path, False)
    kept = agreement(found, asked.answers)
    if not returned:
        return kept, kept
    return kept, agreement(graph.follow(asked.subject, path, True)[0], asked.answers)
