"""The shortest ways through a plan. Chains and explanations are made from them."""

from collections.abc import Iterator

from ..facts.fact_set import Fact
from ..regions.plans import RegionPlan
from ..regions.space import Space


class Way:
    """A token in a state, and how it was reached: by `fact`, from the way `before`.

    A start has neither. Its `length` is that of whatever chain led to it.
    """

    def __init__(
        self, token: str, state: int, length: int, before: "Way | None", fact: Fact | None
    ) -> None:
        self.token = token
        self.state = state
        self.length = length
        self.before = before
        self.fact = fact
        self.start: str = token if before is None else before.start
        self.rank = 0  # among ways of its length, by the names along them

    def facts(self) -> list[Fact]:
        found: list[Fact] = []
        way: Way | None = self
        while way is not None and way.fact is not None:
            found.append(way.fact)
            way = way.before
        found.reverse()
        return found


def ways(plan: RegionPlan, space: Space, starts: dict[str, int]) -> Iterator[Way]:
    """Each start and each move, the shortest first, and ties by the names along them.

    Only the first way to a token in a state is followed further.
    """
    waiting = sorted([(length, token) for token, length in starts.items()], reverse=True)
    seen: list[set[str]] = [set() for _ in plan.passages]
    level: list[Way] = []
    while level or waiting:
        length = level[0].length if level else waiting[-1][0]
        while waiting and waiting[-1][0] == length:
            level.append(Way(waiting.pop()[1], 0, length, None, None))
        level.sort(key=_order)
        firsts, rank, previous = [], 0, (0, "")
        for way in level:
            order = _order(way)
            if order != previous:
                rank, previous = rank + 1, order
            way.rank = rank
            yield way
            if way.token not in seen[way.state]:
                seen[way.state].add(way.token)
                firsts.append(way)
        level = []
        for way in firsts:
            _extend(way, plan, space, level)


def _order(way: Way) -> tuple[int, str]:
    return (0 if way.before is None else way.before.rank, way.token)


def _extend(way: Way, plan: RegionPlan, space: Space, onward: list[Way]) -> None:
    for passage in plan.passages[way.state]:
        for links in space.opened(passage.region.blade):
            targets = links.targets(way.token)
            for token in [] if targets is None else targets.names:
                if passage.region.holds(token):
                    fact = links.fact(way.token, token)
                    onward.append(Way(token, passage.target, way.length + 1, way, fact))


def shortest_ways(
    plan: RegionPlan, space: Space, starts: dict[str, int], ends: set[str]
) -> dict[str, Way]:
    """The first way that completes `plan` at each of `ends`."""
    found: dict[str, Way] = {}
    for way in ways(plan, space, starts):
        if plan.accepting[way.state] and way.token in ends and way.token not in found:
            found[way.token] = way
            if len(found) == len(ends):
                break
    return found
