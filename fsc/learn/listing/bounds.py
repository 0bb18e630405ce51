"""Find a bound on a column that no word of a wording names, from the answers that it leaves."""

from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ...query.paths import hop_text
from ...query.tree import Query
from ..thresholds import roundest
from ..trials import Answers
from .nodes import Node, along
from .world import Hop, Names, World


class Ending(NamedTuple):
    """What is done with the things that are left: they are given, counted, or followed."""

    world: World
    hop: Hop | None = None
    counts: bool = False

    def gives(self, names: Names) -> Answers:
        if self.counts:
            return frozenset([float(len(names))])
        return self.world.shown(names if self.hop is None else self.world.follow(self.hop, names))

    def may_give(self, names: Names, gold: Answers) -> bool:
        """With only some of these things."""
        if self.counts:
            return any(count in gold for count in range(len(names) + 1))
        return gold <= self.gives(names)

    def after(self, query: Query) -> Query:
        if self.counts:
            return query.count()
        return query if self.hop is None else along(query, self.hop)


def endings(world: World, kind: str, counts: bool) -> list[Ending]:
    if counts:
        return [Ending(world, counts=True)]
    return [Ending(world), *[Ending(world, hop) for hop in world.hops(kind) if not hop.backward]]


def bounded(
    node: Node, ending: Ending, gold: list[Answers]
) -> Iterator[tuple[Query, list[Answers]]]:
    """Each query with the roundest bound that fits every example, and what it then gives."""
    world, known = ending.world, list(zip(node.sets, gold, strict=False))
    if all(ending.gives(names) == answers for names, answers in known):
        return
    for column in [each for each in world.measures(node.place) if each.type == "number"]:
        keys = world.keys(column, "number")
        values = sorted({keys[name] for names, _ in known for name in names if name in keys})
        for op in (">", "<"):
            gaps = list(pairwise(values))
            for names, answers in sorted(known, key=lambda each: len(each[0])):
                gaps = _fitting(gaps, names, answers, ending, keys, op)
            if gaps:
                bound = roundest(float(gaps[0][0]), float(gaps[-1][1]))
                left = [_past(names, keys, op, Decimal(str(bound))) for names in node.sets]
                query = ending.after(node.query.where(hop_text(column.relation), op, bound))
                yield query, list(map(ending.gives, left))


def _fitting(
    gaps: list[tuple[Decimal, Decimal]],
    names: Names,
    gold: Answers,
    ending: Ending,
    keys: dict[str, Decimal],
    op: str,
) -> list[tuple[Decimal, Decimal]]:
    """Fewer things never give more, so the gaps that fit are one run, and bisection finds it."""
    ordered = gaps if op == "<" else gaps[::-1]  # from the one that keeps fewest

    def kept(gap: tuple[Decimal, Decimal]) -> Names:
        return _past(names, keys, op, (gap[0] + gap[1]) / 2)

    first = bisect_left(ordered, True, key=lambda gap: ending.may_give(kept(gap), gold))
    last = bisect_left(ordered, True, first, key=lambda gap: ending.gives(kept(gap)) != gold)
    return sorted(ordered[first:last])


def _past(names: Names, keys: dict[str, Decimal], op: str, bound: Decimal) -> Names:
    return frozenset([n for n in names if n in keys and (keys[n] > bound) == (op == ">")])
