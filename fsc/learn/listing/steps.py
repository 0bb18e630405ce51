"""The ways to make a query one step larger. Each slot and each cue is taken in once."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Final

from ...query.paths import hop_text
from ...query.tree import Every, Name, Query, Without
from ...ratification.lexicon.edges import Edge
from ...ratification.slots import Slot
from .cues import UNSAID, Cue, Cues
from .measuring import Measuring
from .nodes import Filling, Node
from .world import Place, World

ASSUMED: Final = 5  # the cost of a condition that no word names


class Steps:
    """The first `known` of the `fillings` are those of examples."""

    def __init__(
        self, world: World, cues: Cues, slots: list[Slot], fillings: list[Filling], known: int
    ) -> None:
        self._world = world
        self._cues = cues
        self._measuring = Measuring(world, cues, known)
        self._size = len(fillings)
        self._slots = [(1 << at, s, [each[at] for each in fillings]) for at, s in enumerate(slots)]
        self._cued = [(1 << at, cue) for at, cue in enumerate(cues.all, len(slots))]
        self._assumption = int(cues.is_common) << (len(slots) + len(cues.all))
        self._needed = sum([bit for bit, *_ in self._slots])
        self._needed += sum([bit for bit, cue in self._cued if cue.is_needed])

    def is_whole(self, node: Node) -> bool:
        return node.used & self._needed == self._needed

    def may_assume(self, node: Node) -> bool:
        return bool(node.used and self._assumption & ~node.used)

    def starts(self) -> Iterator[Node]:
        for bit, slot, names in self._slots:
            if slot.category == "name":
                yield Node(Name(str(slot)), slot.of, tuple([frozenset([n]) for n in names]), bit, 0)
        for kind in self._world.kinds:
            cost = 0 if self._cues.names(kind) else 1
            yield Node(Every(kind), kind, (self._world.members(kind),) * self._size, 0, cost)

    def grown(self, node: Node) -> Iterator[Node]:
        world, denials = self._world, self._free(node, "negate")
        if node.used or denials:  # or it would be just another "every"
            for hop in world.hops(node.place):
                yield node.followed(hop, world, self._cues.cost_of(hop))
        yield from self._by_slots(node)
        for bit, cue in self._free(node, "rank"):
            yield from self._measuring.ranked(node.taking(bit), cue)
        for bit, cue in self._free(node, "narrow"):
            yield from self._measuring.flagged(node.taking(bit), cue.flag) if cue.flag else ()
        for bit, _ in denials[:1]:
            sets = [world.members(node.place) - each for each in node.sets]
            yield node.taking(bit).then(_all_of(node.place) - node.query, sets, 1)
        for column, cell in world.classes(node.place) if self.may_assume(node) else []:
            taken = node.taking(self._assumption)
            yield self._with_cells(taken, column, cell, [cell] * self._size, ASSUMED)

    def joined(self, left: Node, right: Node) -> Iterator[Node]:
        """Both are in one place, and share no bit."""
        pairs = list(zip(left.sets, right.sets, strict=True))
        trail = left.trail + right.whole_trail()
        cost, places = left.cost + right.cost + 1, left.left + right.left
        both = left.taking(right.used)._replace(cost=cost, trail=trail, left=places)
        if left.used and right.used:
            yield both.then(_both(left.query, right.query), [a & b for a, b in pairs], 0)
            if self._cues.has_or:
                yield both.then(left.query | right.query, [a | b for a, b in pairs], 0)
        for bit, cue in self._free(both, "compare")[:1]:
            for one, other in ((left, right), (right, left)):
                if other.used and all(len(each) == 1 for each in other.sets):
                    things = both.taking(bit).then(one.query, list(one.sets), 0)
                    yield from self._measuring.compared(things, other, cue)

    def _free(self, node: Node, does: str) -> list[tuple[int, Cue]]:
        return [(bit, cue) for bit, cue in self._cued if cue.does == does and not node.used & bit]

    def _by_slots(self, node: Node) -> Iterator[Node]:
        for bit, slot, fillers in self._slots:
            if node.used & bit and slot[:2] == ("name", node.place):
                sets = [own - {name} for own, name in zip(node.sets, fillers, strict=True)]
                cost = 1 if self._cues.has_other else UNSAID
                yield node.then(node.query - Name(str(slot)), sets, cost)
            elif not node.used & bit and slot.category == "number":
                numbers = list(map(Decimal, fillers))
                yield from self._measuring.bounded(node.taking(bit), str(slot), numbers)
            elif not node.used & bit and slot.category == "value":
                for column in self._world.columns(node.place):
                    if column.relation == slot.of:
                        yield self._with_cells(node.taking(bit), column, str(slot), fillers, 1)

    def _with_cells(self, node: Node, column: Edge, text: str, cells: list[str], cost: int) -> Node:
        holders = self._world.table(column.relation, True)
        sets = [s.intersection(holders.get(c, ())) for s, c in zip(node.sets, cells, strict=True)]
        return node.then(node.query.where(hop_text(column.relation), "=", text), sets, cost)


def _all_of(place: Place) -> Query:
    if isinstance(place, str):
        return Every(place)
    return Every(place.source).follow(hop_text(place.relation))


def _both(left: Query, right: Query) -> Query:
    for one, other in ((left, right), (right, left)):
        if isinstance(other, Without) and isinstance(other.left, Every):
            return one - other.right
    return left & right
