"""Search the query trees that give some examples' answers, the cheapest first."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Final, NamedTuple

from ...query.paths import hop_text
from ...query.tree import Every, Query
from ..trials import Answers, by_value
from .bounds import bounded, endings
from .cues import Cues
from .nodes import Node
from .steps import ASSUMED, Steps
from .world import Hop, Names, Place, World

_MOST_WORK: Final = 8_000_000  # names read or kept, which bounds both time and memory
_A_STEP: Final = 200  # takes as long as so many names


class Tree(NamedTuple):
    """`others` is what the query gives for the fillings whose answers are not known."""

    query: Query
    cost: int
    others: tuple[Answers, ...]
    node: Node

    def places(self) -> set[Place]:
        """Those that it passes, or counts the things of."""
        counted = [part.kind for part in self.query.tree() if isinstance(part, Every)]
        return {self.node.place, *self.node.left, *counted}


class TreeSearch:
    """`gold` is for the first of the fillings that `steps` tries.

    Of queries that give the same for every filling, only the cheapest is made larger. Those that
    are nearly as cheap are its `twins`.
    """

    def __init__(self, world: World, steps: Steps, cues: Cues, gold: list[Answers]) -> None:
        self._world = world
        self._steps = steps
        self._cues = cues
        self._gold = gold
        self.work = 0
        self.twins: dict[Query, list[Query]] = {}
        self._is_a_number = all([type(one) for one in each] == [float] for each in gold)

    def cheapest(self, most: int, margin: int) -> list[Tree]:
        """Those within `margin` of the cheapest, or none if the search cannot rule others out."""
        self._world.forget()
        waiting: list[list[Node]] = [[] for _ in range(most + margin + 1)]
        seen: dict[tuple[Place, tuple[Names, ...], int], Node] = {}
        done: dict[Place, dict[int, list[Node]]] = {}
        found: list[Tree] = []
        limit = most + margin
        for node in self._steps.starts():
            waiting[node.cost].append(node)
        for cost, nodes in enumerate(waiting):
            for node in nodes if cost <= limit else []:
                first = seen.setdefault((node.place, node.sets, node.used), node)
                if first is not node:
                    if node.cost <= first.cost + margin:
                        self.twins.setdefault(first.query, []).append(node.query)
                    continue
                found += self._answering(node)
                limit = min([limit, *[each.cost + margin for each in found]])
                for larger in self._larger(node, done.setdefault(node.place, {}), limit):
                    self.work += _A_STEP + sum(map(len, node.sets + larger.sets))
                    if self.work > _MOST_WORK:
                        return []
                    if larger.cost <= limit and any(larger.sets[: len(self._gold)]):
                        waiting[larger.cost].append(larger)
        found = sorted([each for each in found if each.cost <= limit], key=lambda each: each.cost)
        return found if found and found[0].cost <= most else []

    def _larger(self, node: Node, done: dict[int, list[Node]], limit: int) -> Iterator[Node]:
        if node.cost < limit:
            yield from self._steps.grown(node)
        for used, others in done.items():
            for other in others if not used & node.used else []:
                if other.cost + node.cost >= limit:
                    break
                yield from self._steps.joined(other, node)
        done.setdefault(node.used, []).append(node)

    def _answering(self, node: Node) -> Iterator[Tree]:
        if not self._steps.is_whole(node):
            return
        yield from self._bounded(node)
        known = len(self._gold)
        are_enough = all(len(s) >= len(g) for s, g in zip(node.sets, self._gold, strict=False))
        is_listed = not self._cues.folds & {"mean"}
        if is_listed and are_enough and self._is_gold(map(self._world.shown, node.sets)):
            yield Tree(
                node.query, node.cost, tuple(map(self._world.shown, node.sets[known:])), node
            )
        for query, cost, numbers in self._folds(node) if self._is_a_number else []:
            answers = [by_value([] if each is None else [f"{each:f}"]) for each in numbers]
            if self._is_gold(iter(answers)):
                yield Tree(query, node.cost + cost, tuple(answers[known:]), node)

    def _bounded(self, node: Node) -> Iterator[Tree]:
        """What answers once it keeps only the things past some bound, as "recent" ones are."""
        if not self._steps.may_assume(node) or not isinstance(node.place, str):
            return
        counts = "count" in self._cues.folds and self._is_a_number
        for ending in endings(self._world, node.place, counts):
            if not all(map(ending.may_give, node.sets, self._gold)):
                continue
            last = 0 if ending.hop is None else self._cues.cost_of(ending.hop)
            cost = node.cost + ASSUMED + 1 + last
            for query, answers in bounded(node, ending, self._gold):
                yield Tree(query, cost, tuple(answers[len(self._gold) :]), node)

    def _is_gold(self, answers: Iterator[Answers]) -> bool:
        return all(gold == own for gold, own in zip(self._gold, answers, strict=False))

    def _folds(self, node: Node) -> Iterator[tuple[Query, int, list[Decimal | None]]]:
        said = self._cues.folds
        if "count" in said:
            yield node.query.count(), 1, [Decimal(len(each)) for each in node.sets]
        for column in self._world.measures(node.place):
            keys, path = self._world.keys(column, column.type), hop_text(column.relation)
            cost = self._cues.cost_of(Hop(column, False, column)) + 1
            cells = [[keys[name] for name in each if name in keys] for each in node.sets]
            if column.type != "number" or all(len(each) < 2 for each in cells):
                continue
            sums = [sum(each, Decimal(0)) if each else None for each in cells]
            if "mean" in said:
                means = [s and s / len(each) for s, each in zip(sums, cells, strict=True)]
                yield node.query.mean(path), cost, means
            else:
                yield node.query.sum(path), cost + 2 * ("sum" not in said), sums
