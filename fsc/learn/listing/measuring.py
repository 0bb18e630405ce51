"""The steps that keep some things by a measure: a bound, a rank or a comparison."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, Final

from ...facts.cells import ValueType
from ...query.paths import hop_text
from ...query.tree import Aggregate, Every, Measure, Top
from ...ratification.lexicon.senses import Sense
from ...regions.comparisons import OPERATORS
from .cues import Cue, Cues
from .nodes import Node
from .world import Hop, Names, World

Keys = Mapping[str, Any]  # each thing's value

_TYPES: Final[dict[type, ValueType]] = {bool: "truth", str: "text"}


class Measuring:
    """The first `known` fillings are examples. A step that changes none of them is not shown."""

    def __init__(self, world: World, cues: Cues, known: int) -> None:
        self._world = world
        self._cues = cues
        self._known = known

    def bounded(self, node: Node, slot: str, numbers: list[Decimal]) -> Iterator[Node]:
        for measure, keys, cost in self._measures(node, "number"):
            for op in self._cues.bounds:
                query = node.query.where(measure, op, slot)
                yield from self._shown(
                    node, node.then(query, _passing(node, keys, op, numbers), cost)
                )

    def flagged(self, node: Node, flag: Sense) -> Iterator[Node]:
        """By a word for a condition, such as "major"."""
        column, (op, value) = flag.edge, flag.test
        if column is not None and column in self._world.columns(node.place):
            keys = self._world.keys(column, _TYPES.get(type(value), "number"))
            sets = _passing(node, keys, op, [value] * len(node.sets))
            query = node.query.where(hop_text(column.relation), op, value)
            yield from self._shown(node, node.then(query, sets, 1))

    def compared(self, node: Node, other: Node, cue: Cue) -> Iterator[Node]:
        """With one other thing."""
        for measure, keys, cost in self._measures(node, "number", "date"):
            theirs = [keys.get(min(each)) for each in other.sets]
            for op in (">", "<") if cue.rises is None else (">" if cue.rises else "<",):
                query = node.query.where(measure, op, other.query.max(measure))
                yield from self._shown(
                    node, node.then(query, _passing(node, keys, op, theirs), cost)
                )

    def ranked(self, node: Node, cue: Cue) -> Iterator[Node]:
        for lowest in (False, True) if cue.rises is None else (not cue.rises,):
            for measure, keys, cost in self._measures(node, "number", "date"):
                sets = [_extreme(each, keys, lowest) for each in node.sets]
                query = Top(node.query, 1, measure, lowest)
                yield from self._shown(node, node.then(query, sets, cost))
            for hop in self._world.hops(node.place) if isinstance(node.place, str) else []:
                if not (hop.edge.is_unique or hop.repeats):
                    yield from self._commonest(node, hop, lowest)

    def _commonest(self, node: Node, hop: Hop, lowest: bool) -> Iterator[Node]:
        """What most of these things lead to."""
        ends = node.followed(hop, self._world, self._cues.cost_of(hop))
        back = self._world.table(hop.edge.relation, not hop.backward)
        sets = [
            _extreme(own, {end: len(back[end] & rows) for end in own}, lowest)
            for own, rows in zip(ends.sets, node.sets, strict=True)
        ]
        query = Top(ends.query, 1, Aggregate("count", hop.path(True), node.query), lowest)
        return self._shown(ends, ends.then(query, sets, 1))

    def _shown(self, before: Node, after: Node) -> Iterator[Node]:
        if before.sets[: self._known] != after.sets[: self._known]:
            yield after

    def _measures(self, node: Node, *types: str) -> Iterator[tuple[Measure, Keys, int]]:
        world = self._world
        for column in [each for each in world.measures(node.place) if each.type in types]:
            cost = self._cues.cost_of(Hop(column, False, column))
            yield hop_text(column.relation), world.keys(column, column.type), cost
        for hop in world.hops(node.place):
            if isinstance(hop.to, str) and (hop.backward or not hop.edge.is_single):
                count = Aggregate("count", hop.path(), Every(hop.to) if hop.is_fenced else None)
                yield count, world.counts(hop, node.place), self._cues.cost_of(hop) + 1


def _passing(node: Node, keys: Keys, op: str, bounds: Sequence[Any]) -> list[Names]:
    test = OPERATORS[op]
    return [
        frozenset([n for n in own if bound is not None and n in keys and test(keys[n], bound)])
        for own, bound in zip(node.sets, bounds, strict=True)
    ]


def _extreme(names: Names, keys: Keys, lowest: bool) -> Names:
    own = [name for name in names if name in keys]
    best = (min if lowest else max)([keys[name] for name in own], default=None)
    return frozenset([name for name in own if keys[name] == best])
