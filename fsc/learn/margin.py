"""Choose the margin on wordings that a model did not learn from."""

from typing import NamedTuple

from ..learned_reader import PathReader
from .model import Model, Searched
from .perceptron import LEAD

_COST_OF_WRONG = 5  # refusals that one wrong answer is as bad as
_MARGINS = range(LEAD // 10, LEAD + 1, LEAD // 20)
_CAUTIOUS = LEAD // 2  # no higher, unless that spares wrong answers


class Trial(NamedTuple):
    lead: int
    is_right: bool


def trials(model: Model, held_out: list[Searched]) -> list[Trial]:
    """One for each wording that only the margin could make the gate refuse."""
    reader = PathReader(model.learned)
    found = []
    for wording, fits in held_out:
        reading = reader.read(wording.words)
        if reading is not None and not reading.left_over and not reading.is_guess:
            found.append(Trial(reading.lead, reading.path in fits))
    return found


def choose_margin(tried: list[Trial]) -> int:
    def worth(margin: int) -> tuple[int, int]:
        answered = [trial.is_right for trial in tried if trial.lead >= margin]
        gain = answered.count(True) - _COST_OF_WRONG * answered.count(False)
        return (gain, -abs(margin - _CAUTIOUS))

    return max(_MARGINS, key=worth)
