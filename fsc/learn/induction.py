"""Grow a pack's meanings and preferences, by the change that mends most examples each time."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from ..ratification.guessing.candidates import shares_a_word
from ..ratification.lexicon.taught import ASSUMES_MORE
from ..ratification.meanings import Meaning
from .evidence import is_shown, weight_of
from .misread import misread_wording
from .proposals import Change, Proposer
from .rivals import are_mirrors, compete, may_differ
from .thresholds import Gap, with_bound
from .trials import Outcome, Trials

Progress = Callable[[str, int, int], None]

_ROUNDS: Final = 10
_MOST_UNKNOWN: Final = 7
_SEARCHED_ALIKE: Final = 4  # examples with the same unknown words that propose changes
_MOST_SEARCHED: Final = 400  # in a round
_MOST_MENDED: Final = 40  # examples that judge a change, of those that are not yet right
_MOST_KEPT_RIGHT: Final = 120  # and of those that are
_WORTH: Final[dict[Outcome, int]] = {"right": 1, "refused": 0, "wrong": -2}
_BREAKING: Final = 2  # on top, for an example that was right
_LEAST_SHARE: Final = 0.2
_FAR_FETCHED: Final = 12  # a rival that costs so much more does not make a tie


class Verdict(NamedTuple):
    gain: float
    mended: tuple[int, ...]
    harmed: tuple[int, ...]


class Induction:
    """`doubts` says, for an example, why a change that would have mended it was not made."""

    def __init__(self, trials: Trials, proposer: Proposer, indices: Sequence[int]) -> None:
        self._trials = trials
        self._proposer = proposer
        self.meanings: list[Meaning] = []
        self.preferences: dict[str, int] = {}
        self.support: dict[Meaning, tuple[int, ...]] = {}
        self.doubts: dict[int, str] = {}
        self.outcomes = {index: trials.outcome(index, [], {}) for index in indices}

    def run(self, stage: str, progress: Progress) -> None:
        """Examples with several unknown words wait until the others have no more to teach."""
        most_unknown = 1
        for number in range(1, _ROUNDS + 1):
            if not self._adopt(self._propose(most_unknown, f"{stage}, round {number}", progress)):
                if most_unknown > 1:
                    break
                most_unknown = _MOST_UNKNOWN
        self._prune()

    def finish(self, listed: list[int]) -> None:
        """The `listed` examples are now read whole. What is still misread is to be refused."""
        self.outcomes |= dict.fromkeys(listed, "right")
        reading = partial(self._trials.query, meanings=self.meanings, preferences=self.preferences)
        misread = misread_wording(self._trials, self.outcomes, reading)
        self.meanings += misread
        self.support |= misread

    def _prune(self) -> None:
        """Drop each meaning that later ones made needless. It may have fitted only by chance."""
        for meaning in list(self.meanings):
            others = [each for each in self.meanings if each != meaning]
            touched = self._touched(Change((meaning,)))
            without = {i: self._trials.outcome(i, others, self.preferences) for i in touched}
            if all(_WORTH[now] >= _WORTH[self.outcomes[i]] for i, now in without.items()):
                self.meanings = others
                self.outcomes |= without

    def _propose(self, most_unknown: int, stage: str, progress: Progress) -> dict[Change, int]:
        trials, costs = self._trials, dict[Change, int]()
        gaps: dict[Meaning, list[Gap]] = {}
        failing = [index for index, outcome in self.outcomes.items() if outcome != "right"]
        searched = Counter[tuple[str, ...]]()
        for done, index in enumerate(failing, 1):
            lattice = trials.lattice(index, trials.within(index, self.meanings))
            unknown = tuple([lattice.words.words[at] for at in lattice.unknown()])
            is_spent = len(unknown) > most_unknown or (
                unknown and searched[unknown] >= _SEARCHED_ALIKE
            )
            changes = self._proposer.of_ranking(index, self.meanings, self.preferences)
            if searched.total() < _MOST_SEARCHED and not is_spent:
                found = self._proposer.of_meanings(index, self.meanings)
                changes |= found.changes
                searched[unknown] += not unknown or (bool(found.changes) and not found.gaps)
                for meaning, gap in found.gaps:
                    gaps.setdefault(meaning, []).append(gap)
            for change, cost in changes.items():
                costs[change] = min(cost, costs.get(change, cost))
            progress(stage, done, len(failing))
        bounded = [with_bound(meaning, own, self.meanings) for meaning, own in gaps.items()]
        return costs | {Change((meaning,)): 8 for meaning in bounded}

    def _adopt(self, costs: dict[Change, int]) -> bool:
        """Single meanings first, and the best first. Each is judged again when its turn comes."""
        verdicts = {change: self._judge(change) for change in costs}
        ranked = sorted(
            costs, key=lambda c: (len(c.meanings) > 1, -verdicts[c].gain, costs[c], repr(c))
        )
        has_grown, has_single, undecided = False, False, set[int]()
        for change in ranked:
            if has_single and len(change.meanings) > 1:
                break  # the next round may need only one of them
            verdict = self._judge(change) if verdicts[change].gain > 0 else verdicts[change]
            if undecided.issuperset(verdict.mended):
                continue
            shown = is_shown(change, verdict.mended, verdict.gain, self.meanings, self._trials)
            if not shown or self._is_a_fluke(change, verdict):
                self._doubt(verdict, self._weakness(change, verdict))
                # If the plainest change needs more examples, a stranger one is no better shown.
                undecided.update(() if verdict.harmed else verdict.mended)
                continue
            rivals = [c for c in ranked if verdicts[c].gain >= verdict.gain and c != change]
            rivals = [c for c in rivals if costs[c] < costs[change] + _FAR_FETCHED]
            rival = next((c for c in rivals if self._is_tied(change, c, verdict)), None)
            if rival is not None:
                both = f"{_said(change)}; or {_said(rival)}"
                self._doubt(verdict, f"the examples fit two meanings equally, so add more: {both}")
                undecided.update(verdict.mended)
            else:
                self._apply(change, verdict)
                has_grown, has_single = True, len(change.meanings) < 2
        return has_grown

    def _after(self, change: Change) -> tuple[list[Meaning], dict[str, int]]:
        new = [meaning for meaning in change.meanings if meaning not in self.meanings]
        return self.meanings + new, self.preferences | dict(change.preferences)

    def _touched(self, change: Change) -> list[int]:
        uses = [self._trials.uses(meaning) for meaning in change.meanings]
        return [i for i in self.outcomes if change.preferences or any(i in each for each in uses)]

    def _judge(self, change: Change) -> Verdict:
        after, touched = self._after(change), self._touched(change)
        failing = [index for index in touched if self.outcomes[index] != "right"]
        right = [index for index in touched if self.outcomes[index] == "right"]
        gain, mended, harmed = 0.0, [], []
        if change.meanings:  # a preference needs no new parse, so it is tried on all
            failing, right = failing[:_MOST_MENDED], right[:_MOST_KEPT_RIGHT]
        for index in failing + right:
            before = self.outcomes[index]
            if before == "right" and gain <= 0:
                break
            now = self._trials.outcome(index, *after)
            if now == "right" and before != "right":
                gain += weight_of(self._trials.gold[index])
                mended.append(index)
            elif _WORTH[now] < _WORTH[before]:
                gain += _WORTH[now] - _WORTH[before] - _BREAKING * (before == "right")
                harmed.append(index)
        return Verdict(gain, tuple(mended), tuple(harmed))

    def _is_a_fluke(self, change: Change, verdict: Verdict) -> bool:
        """A common word's new sense may fit a few of the many examples that it leaves unread."""
        if not any(each.cost and not shares_a_word(each) for each in change.meanings):
            return False
        trials = self._trials
        failing = [at for at in self._touched(change) if self.outcomes[at] != "right"]
        lattices = [trials.lattice(at, trials.within(at, self.meanings)) for at in failing]
        known = sum([not lattice.unknown() for lattice in lattices[:_MOST_MENDED]])
        return len(verdict.mended) < _LEAST_SHARE * known

    def _is_tied(self, change: Change, rival: Change, verdict: Verdict) -> bool:
        """Whether another meaning of the same words mends the same examples by other queries."""
        ours, theirs = set(change.meanings), set(rival.meanings)
        pairs = [(a, b) for a in ours - theirs for b in theirs - ours if compete(a, b)]
        pairs = [pair for pair in pairs if not are_mirrors(*pair, self._trials)]
        if not pairs or not set(self._judge(rival).mended).issuperset(verdict.mended):
            return False
        query, first, second = self._trials.query, self._after(change), self._after(rival)
        queries = [(query(index, *first), query(index, *second)) for index in verdict.mended[:3]]
        return any(may_differ(*pair, self._trials) for pair in queries)

    def _apply(self, change: Change, verdict: Verdict) -> None:
        self.meanings, self.preferences = self._after(change)
        for meaning in change.meanings:
            self.support.setdefault(meaning, verdict.mended)
        for index in self._touched(change):
            self.outcomes[index] = self._trials.outcome(index, self.meanings, self.preferences)

    def _weakness(self, change: Change, verdict: Verdict) -> str:
        if not verdict.harmed:
            return f"more examples are needed to show that {_said(change)}"
        fits, misses = self._ids(verdict.mended), self._ids(verdict.harmed)
        return f"the examples disagree: that {_said(change)} fits {fits}, but not {misses}"

    def _ids(self, indices: tuple[int, ...]) -> str:
        ids = sorted([self._trials.examples[index].id for index in indices])
        return ", ".join(ids[:3]) + (f" and {len(ids) - 3} more" if len(ids) > 3 else "")

    def _doubt(self, verdict: Verdict, reason: str) -> None:
        for index in verdict.mended:
            self.doubts.setdefault(index, reason)


def _said(change: Change) -> str:
    preferred = [preference_in_words(trait) for trait, _ in change.preferences]
    return ", and ".join([*map(str, change.meanings), *preferred])


def preference_in_words(trait: str) -> str:
    if trait == ASSUMES_MORE:
        return "a reading may assume more that goes unsaid"
    return f"a reading that {trait} is preferred"
