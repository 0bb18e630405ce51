"""Find the wording that the examples show to be misread, so that it is refused instead."""

from collections.abc import Callable, Mapping
from typing import Final

from ..query.tree import Query
from ..ratification.guessing.gaps import content_words
from ..ratification.lexicon.forms import singular
from ..ratification.meanings import Meaning
from .trials import Outcome, Trials

_LONGEST: Final = 4  # words
_FEWEST: Final = 2  # queries; one may just have a wrong answer. A lone word takes one more.
_EVERYWHERE: Final = ("name", "id", "code", "list")
_LITERALS: Final = ("name", "value", "number", "date")


def misread_wording(
    trials: Trials, outcomes: Mapping[int, Outcome], reading: Callable[[int], Query | None]
) -> dict[Meaning, tuple[int, ...]]:
    """Phrases that only wrongly answered examples have, each with those examples.

    Of two that cover as many, the longer is taken, as it refuses less.
    """
    wrong = {at: _phrases(trials, at) for at, outcome in outcomes.items() if outcome == "wrong"}
    queries = {at: reading(at) for at in wrong}
    right = [trials.words[at].words for at, outcome in outcomes.items() if outcome == "right"]
    sound = {phrase for words in right for phrase in _runs(words)} if wrong else set()
    found: dict[Meaning, tuple[int, ...]] = {}
    while wrong:
        holders: dict[tuple[str, ...], dict[Query | None, int]] = {}
        for at, phrases in wrong.items():
            for phrase in phrases - sound:
                holders.setdefault(phrase, {})[queries[at]] = at
        shown = [each for each, own in holders.items() if len(own) >= _FEWEST + (len(each) == 1)]
        best = max(sorted(shown), key=lambda each: (len(holders[each]), len(each)), default=())
        if not best:
            break
        found[Meaning(" ".join(best), unclear=True)] = tuple(holders[best].values())
        wrong = {at: phrases for at, phrases in wrong.items() if best not in phrases}
    return found


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    sizes = range(1, _LONGEST + 1)
    return {tuple(words[at : at + size]) for size in sizes for at in range(len(words) - size + 1)}


def _phrases(trials: Trials, index: int) -> set[tuple[str, ...]]:
    """Those of an example that hold a word of substance other than a kind, and no literal."""
    lattice, words = trials.lattice(index, ()), list(trials.words[index].words)
    for claims in lattice.starting:
        for claim in [each for category in _LITERALS for each in claims.get(category, [])]:
            words[claim.start : claim.end] = [""] * (claim.end - claim.start)
    places = [at for at in content_words(lattice) if "kind" not in lattice.starting[at]]
    own = {words[at] for at in places if singular(words[at]) not in _EVERYWHERE}
    own |= {words[at] for at in lattice.unknown()}
    return {run for run in _runs(words) if all(map(str.isalpha, run)) and own.intersection(run)}
