"""A query that is being searched for, with what it gives for each filling of its slots."""

from typing import NamedTuple

from ...query.tree import Every, Follow, Query
from .world import Hop, Names, Place, World

Filling = tuple[str, ...]  # an id, a cell or a number for each slot


class Node(NamedTuple):
    """`used` has a bit for each slot and each cue that the query has taken in.

    `trail` has the smaller queries that it was grown from, and `left` the places of those.
    """

    query: Query
    place: Place
    sets: tuple[Names, ...]
    used: int
    cost: int
    trail: tuple[Query, ...] = ()
    left: tuple[Place, ...] = ()

    def taking(self, bit: int) -> "Node":
        return self._replace(used=self.used | bit)

    def then(self, query: Query, sets: list[Names], cost: int) -> "Node":
        trail = self.whole_trail()
        return Node(query, self.place, tuple(sets), self.used, self.cost + cost, trail, self.left)

    def followed(self, hop: Hop, world: World, cost: int) -> "Node":
        sets = tuple([world.follow(hop, each) for each in self.sets])
        query, left = along(self.query, hop), (*self.left, self.place)
        return Node(query, hop.to, sets, self.used, self.cost + cost, self.whole_trail(), left)

    def whole_trail(self) -> tuple[Query, ...]:
        return (*self.trail, self.query)


def along(query: Query, hop: Hop) -> Query:
    if isinstance(query, Follow):
        query = query.source.follow(f"{query.path}/{hop.path()}")
    else:
        query = query.follow(hop.path())
    return query & Every(hop.to) if hop.is_fenced and isinstance(hop.to, str) else query
