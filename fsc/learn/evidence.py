"""How much evidence a change to a pack needs, and how much some examples give."""

from collections.abc import Sequence
from typing import Final

from ..ratification.guessing.candidates import is_spelt_alike, sense_of, shares_a_word
from ..ratification.meanings import Meaning
from .proposals import Change
from .rivals import compete
from .shapes import is_known
from .trials import Answers, Trials

CHANCE: Final = 0.6  # the weight of an answer such as 2, which many queries give
_ONE: Final = 1.0
_TWO: Final = 1.5
_THREE: Final = 2.5


def weight_of(answers: Answers) -> float:
    one, *more = answers
    return CHANCE if not more and one in range(11) else _ONE


def is_shown(
    change: Change, mended: Sequence[int], gain: float, adopted: list[Meaning], trials: Trials
) -> bool:
    """A question that is asked again in other words fits by the same chance, so it counts once.

    Small counts often recur, though, and few bounds cut a column at just the right place.
    """
    answers = [trials.gold[index] for index in mended]
    is_bound = any(each.where for each in change.meanings)
    repeats = [] if is_bound else [each for each in answers if weight_of(each) > CHANCE]
    independent = min(gain, sum(map(weight_of, answers)) - len(repeats) + len(set(repeats)))
    return bool(mended) and independent >= _needed(change, mended[0], adopted, trials)


def _needed(change: Change, index: int, adopted: list[Meaning], trials: Trials) -> float:
    """One example may teach a word, or settle a tie. Bolder changes take two."""
    if change.settles_a_tie:
        return _ONE
    bounds = [sense_of(meaning) for meaning in adopted if meaning.where]
    new = [meaning for meaning in change.meanings if sense_of(meaning) not in bounds]
    if any(_takes_over(each, other) for each in change.meanings for other in adopted):
        return _THREE
    if change.preferences or any(_is_bold(each, index, trials) for each in new):
        return _TWO
    unlike = [each for each in change.meanings if not (_is_alike(each) or _is_slight(each))]
    return _TWO if len(unlike) > 1 else _ONE if unlike else CHANCE


def _takes_over(meaning: Meaning, adopted: Meaning) -> bool:
    """Whether it gives a learned word a rival sense. One for each kind is no rival."""
    is_apart = bool(meaning.of or adopted.of or meaning.highest or meaning.lowest)
    return not is_apart and compete(meaning, adopted) and not meaning.nothing


def _is_alike(meaning: Meaning) -> bool:
    return shares_a_word(meaning) or is_spelt_alike(meaning)


def _is_slight(meaning: Meaning) -> bool:
    """The other words fix the query, so even a small count shows that these did not narrow it."""
    return bool(meaning.goes_with or meaning.joins)


def _is_bold(meaning: Meaning, index: int, trials: Trials) -> bool:
    """To drop words, or to take one for a condition, for grammar or in a new sense."""
    if meaning.where or meaning.name:
        return not is_spelt_alike(meaning)
    lattice, uses = trials.lattice(index, ()), trials.uses(meaning).get(index, [])
    are_known = any(is_known(lattice, each.start, each.end) for each in uses)
    is_one_word = " " not in meaning.words
    if meaning.nothing or meaning.same_as:
        return is_one_word or are_known
    if meaning.goes_with:
        return are_known and not shares_a_word(meaning)
    if meaning.highest or meaning.lowest:
        return bool(meaning.cost) or (is_one_word and not meaning.words.endswith("est"))
    kinds = [(kind, use) for use in uses for kind in lattice.starting[use.start].get("kind", [])]
    own = {kind.sense.text for kind, use in kinds if kind.end == use.end and not kind.cost}
    return bool(meaning.cost) and (bool(own - {meaning.kind}) or not _is_alike(meaning))
