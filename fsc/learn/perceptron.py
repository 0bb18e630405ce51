"""An averaged perceptron that wants the right path ahead by a margin. It uses integers only."""

from ..ratification.learned.cues import Hops
from ..ratification.learned.scores import ALL_SLOTS, Choices, Feature, Scores, Weights
from .wordings import shuffled

LEAD = 100  # the lead that training asks for, which sets the scale of the pack's margin
_EPOCHS = 8
# The order of the phrases says more than any one word, so it is learned in larger steps.
_STEPS = {"phrase": 6, "phrases": 6, "unnamed": 6, "after": 4, "cue": 2, "role": 2}


class _Perceptron:
    def __init__(self) -> None:
        # Until examples say otherwise, each phrase names one hop, in the usual order.
        self.weights: Weights = {f"phrase {slot}": {slot: LEAD} for slot in ALL_SLOTS}
        self.time = 1
        # Each change to a weight, times when it was made.
        self._timed = {(f"phrase {slot}", slot): 0 for slot in ALL_SLOTS}

    def move(self, features: list[Feature], sign: int) -> None:
        for feature in features:
            context, claim = feature
            step = sign * _STEPS.get(context.partition(" ")[0], 1)
            row = self.weights.setdefault(context, {})
            row[claim] = row.get(claim, 0) + step
            self._timed[feature] = self._timed.get(feature, 0) + step * self.time

    def averaged(self) -> Weights:
        found: Weights = {}
        for (context, claim), timed in sorted(self._timed.items()):
            total = self.weights[context][claim] * self.time - timed
            weight = (2 * total + self.time) // (2 * self.time)
            if weight:
                found.setdefault(context, {})[claim] = weight
        return found


def train(lessons: list[tuple[Choices, Hops]]) -> Weights:
    perceptron = _Perceptron()
    for epoch in range(_EPOCHS):
        # Variants of one wording, taken in a row, would each undo the last wording's.
        for _, at in sorted((shuffled(f"{epoch} {at}"), at) for at in range(len(lessons))):
            choices, path = lessons[at]
            scores = Scores(choices, perceptron.weights)
            rival_score, rival = next(entry for entry in scores.best_two() if entry[1] != path)
            if scores.score(path) < rival_score + LEAD:
                right, wrong = scores.features(path), scores.features(rival)
                perceptron.move(right, 1)
                perceptron.move(wrong, -1)
            perceptron.time += 1
    return perceptron.averaged()
