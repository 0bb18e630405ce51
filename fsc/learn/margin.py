"""Choose the margin on wordings that a model did not learn from."""

from typing import NamedTuple

from ..ratification.learned.reader import PathReader
from .graph import Graph
from .model import Model
from .perceptron import LEAD
from .search import agreement
from .variants import variants
from .wordings import Asked, Wording

_COST_OF_WRONG = 5  # refusals that one wrong answer is as bad as
_WHOLE = 100  # the weight of a wording, and that of all its variants together
_MARGINS = range(LEAD // 10, LEAD + 1, LEAD // 20)
_CAUTIOUS = LEAD // 2


class Trial(NamedTuple):
    lead: int
    is_right: bool
    weight: int = _WHOLE


def trials(model: Model, held_out: list[Wording], graph: Graph) -> list[Trial]:
    """One for each wording that would be answered but for the margin, by its first example.

    Examples are more alike than new questions will be, so their variants are tried too. Those of
    one wording tend to fail together, so they share one weight.
    """
    reader = PathReader(model.learned)

    def tried(words: list[str], asked: Asked) -> list[Trial]:
        reading = reader.read(words)
        if reading is None or reading.left_over or reading.is_guess:
            return []
        answers, _ = graph.follow(asked.subject, reading.path, reading.excludes_subject)
        return [Trial(reading.lead, agreement(answers, asked.answers) > 0)] if answers else []

    found = []
    for words, (asked, *_), _ in held_out:
        own, reading = tried(words, asked), reader.read(words)
        found += own
        if reading is not None and own and own[0].is_right:
            varied = []
            for other, path in variants([(reader.sentence(words), reading.path)], model.learned):
                varied += tried(other, asked) if other != words and path == reading.path else []
            found += [Trial(each.lead, each.is_right, _WHOLE // len(varied)) for each in varied]
    return found


def choose_margin(tried: list[Trial]) -> int:
    """The margin that gains most; of those that gain as much, the nearest to a cautious one."""

    def worth(margin: int) -> tuple[int, int]:
        answered = [trial for trial in tried if trial.lead >= margin]
        gain = sum(each.weight * (1 if each.is_right else -_COST_OF_WRONG) for each in answered)
        return (gain, -abs(margin - _CAUTIOUS))

    return max(_MARGINS, key=worth)
