"""The facts as sets of names, in which a step of a query is quick to try.

This only guides a search. What it finds is checked by the engine.
"""

from typing import Any, Final, NamedTuple

from ...facts.cells import ValueType
from ...facts.knowledge import Knowledge
from ...facts.schema import PLAIN
from ...query.paths import hop_text
from ...ratification.lexicon.edges import Edge, Graph
from ..trials import Answers, by_value

Names = frozenset[str]
Place = str | Edge  # a kind, or the column whose cells these are

_FEW_CELLS: Final = 6
_NOTHING: Final[Names] = frozenset()


class Hop(NamedTuple):
    """`is_fenced` if the path alone would also lead to things of another kind than `to`."""

    edge: Edge
    backward: bool
    to: Place
    is_fenced: bool = False
    repeats: bool = False

    def path(self, is_turned: bool = False) -> str:
        return hop_text(self.edge.relation, self.backward != is_turned, self.repeats)


class World:
    def __init__(self, knowledge: Knowledge, graph: Graph) -> None:
        self._knowledge = knowledge
        self._graph = graph
        self.kinds = sorted(graph.declared)
        self._hops: dict[Place, list[Hop]] = {}
        self._tables: dict[tuple[str, bool], dict[str, Names]] = {}
        self._members: dict[Place, Names] = {}
        self._keys: dict[tuple[Edge, ValueType], dict[str, Any]] = {}
        self._counts: dict[tuple[Hop, Place], dict[str, int]] = {}
        self._reached: dict[tuple[Hop, Names], Names] = {}
        self._shown: dict[Names, Answers] = {}

    def forget(self) -> None:
        """What one search met is of little use to the next."""
        self._reached.clear()
        self._shown.clear()

    def members(self, place: Place) -> Names:
        if place not in self._members:
            facts = self._knowledge.facts
            if isinstance(place, str):
                self._members[place] = frozenset(facts.store.names.of(facts.members(place)))
            else:
                hop = Hop(place, False, place)
                self._members[place] = self.follow(hop, self.members(place.source))
        return self._members[place]

    def columns(self, place: Place) -> list[Edge]:
        edges = self._graph.leaving[place] if isinstance(place, str) else []
        return [edge for edge in edges if edge.is_value and not edge.backward]

    def measures(self, place: Place) -> list[Edge]:
        columns = [edge for edge in self.columns(place) if not edge.is_identifier]
        return [edge for edge in columns if edge.type in ("number", "date") and not edge.is_flag]

    def classes(self, place: Place) -> list[tuple[Edge, str]]:
        """Each cell of the columns of text that have only a few."""
        columns = [edge for edge in self.columns(place) if edge.type != "number"]
        few = [edge for edge in columns if 1 < len(self.members(edge)) <= _FEW_CELLS]
        return [(edge, cell) for edge in few for cell in sorted(self.members(edge))]

    def hops(self, place: Place) -> list[Hop]:
        if place not in self._hops:
            hops = self._leaving(place) if isinstance(place, str) else self._holders(place)
            self._hops[place] = hops
        return self._hops[place]

    def _leaving(self, kind: str) -> list[Hop]:
        hops = [Hop(edge, False, edge) for edge in self.columns(kind)]
        for edge in self._graph.leaving[kind]:
            for to in sorted(edge.targets.intersection(self.kinds)):
                hops.append(Hop(edge, edge.backward, to, len(edge.targets - {PLAIN}) > 1))
                hops += [hops[-1]._replace(repeats=True)] * edge.is_transitive
        return hops

    def _holders(self, column: Edge) -> list[Hop]:
        """Back to the rows that have these cells, in any table with a column of that name."""
        edges = self._graph.by_relation.get((column.relation, False), [])
        own = [e for e in edges if e.type == "text" and not (e is column and e.is_one_to_one)]
        return [Hop(edge, True, edge.source, len(edges) > 1) for edge in own if edge.is_value]

    def table(self, relation: str, backward: bool) -> dict[str, Names]:
        if (relation, backward) not in self._tables:
            table = self._tables[relation, backward] = {}
            for links in self._knowledge.links[relation]:
                for name, ends in links.by_source().items() if links.backward == backward else ():
                    table[name] = table.get(name, _NOTHING).union(ends.names)
        return self._tables[relation, backward]

    def follow(self, hop: Hop, names: Names) -> Names:
        if (hop, names) not in self._reached:
            table, found, frontier = self.table(hop.edge.relation, hop.backward), _NOTHING, names
            while frontier:
                frontier = _NOTHING.union(*[table[n] for n in frontier if n in table]) - found
                found, frontier = found | frontier, frontier if hop.repeats else _NOTHING
            self._reached[hop, names] = found & self.members(hop.to) if hop.is_fenced else found
        return self._reached[hop, names]

    def keys(self, column: Edge, type: ValueType) -> dict[str, Any]:
        """Each thing's cell in a column, as a value of this type."""
        if (column, type) not in self._keys:
            values = self._knowledge.facts.values(
                self._knowledge.links[column.relation][0].spelling
            )
            table = self.table(column.relation, False)
            cells = {
                name: min(table[name]) for name in self.members(column.source) if name in table
            }
            keys = cells if type == "text" else {n: values.key(c, type) for n, c in cells.items()}
            self._keys[column, type] = {name: key for name, key in keys.items() if key is not None}
        return self._keys[column, type]

    def counts(self, hop: Hop, place: Place) -> dict[str, int]:
        """How many ends a hop has from each thing."""
        if (hop, place) not in self._counts:
            ends = {name: self.follow(hop, frozenset([name])) for name in self.members(place)}
            self._counts[hop, place] = {name: len(each) for name, each in ends.items()}
        return self._counts[hop, place]

    def shown(self, names: Names) -> Answers:
        if names not in self._shown:
            self._shown[names] = by_value([self._knowledge.facts.label(name) for name in names])
        return self._shown[names]
