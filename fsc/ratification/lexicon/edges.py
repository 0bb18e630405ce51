"""The schema as a graph of sorts, and the routes across it that a question may leave unsaid."""

from copy import copy
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from ...facts.arrays import distinct
from ...facts.cells import ValueType
from ...facts.knowledge import Knowledge
from ...facts.relations import Relation, name_words
from ...facts.schema import PLAIN, Join
from ..english import is_named_by_verb
from ..general.nouns import IDENTIFIERS, ORDINALS
from ..inflection import ends_in_s, is_past
from .forms import stem, verb_of_agent, words_in

ANY: Final = "\0"  # the source of an open edge
MAX_ROUTE: Final = 4
_MOST_ROUTES: Final = 12
_COUNTS: Final = ("count", "num", "number", "of", "total")
_MOST_STEPS: Final = 20_000


class Edge:
    """A relation in one direction, from the things of one sort.

    Plain triples promise nothing about which things a relation joins, so theirs is also an *open*
    edge, which starts anywhere. The edge with no relation leads from a thing to its own label.
    """

    def __init__(self, source: str, relation: str, backward: bool) -> None:
        self.source = source
        self.relation = relation
        self.backward = backward
        self.targets: frozenset[str] = frozenset()
        self.type: ValueType = "text"
        self.is_open = source == ANY
        self.is_value = False  # it ends at cells, and not at things
        self.is_flag = False
        self.holds_years = False  # under a name such as `joined`
        self.blanks: list[str] = []  # its cells that say that there is none, as "n/a" does
        self.is_label = not relation
        self.is_single = False  # no thing has two targets
        self.is_unique = False  # no two things share a target
        self.is_one_to_one = False  # not even a few do
        self.is_per_unit = False  # a price beside a quantity, so their sum is not what was paid
        self.is_transitive = False
        self.is_verb = False
        self.chain: tuple[Edge, ...] = ()  # what it is made of, if a pack has a word for a path
        self.words = words_in(relation)
        self.stems = stems_of(self.words)
        said = name_words(relation)
        self.is_ordinal = not ORDINALS.isdisjoint(said[:1] + said[-1:])
        self.is_identifier = not IDENTIFIERS.isdisjoint(self.words[-1:])  # a number, but no amount

    def is_tally(self) -> bool:
        """Whether its numbers count something, so that "no moons" is 0 as well as no value."""
        said = name_words(self.relation)
        is_count = any(ends_in_s(word) or word in ("count", "num", "number") for word in said)
        return self.type == "number" and is_count and not self.is_identifier

    def is_a_span(self) -> bool:
        """As `years_experience` is, which says how long and not when."""
        return self.type == "number" and name_words(self.relation)[:1] == ["years"]

    def __repr__(self) -> str:
        return f"<{self.source} {'^' * self.backward}{self.relation}>"


Route = tuple[Edge, ...]


def is_had(edge: Edge) -> bool:
    """ "The parts of X" are first what is `part_of` it; "the parts X has" are its `has_part`."""
    return edge.is_open and edge.relation.lower().startswith(("has_", "has ", "have"))


def stems_of(words: list[str]) -> set[str]:
    done_to = [stem(word[:-1] + "d") for word in words if word.endswith("ee") and len(word) > 6]
    return {*map(stem, words), *map(verb_of_agent, words), *done_to} - {""}


class Root(NamedTuple):
    """The one thing that a graph of dependencies is about, as an SBOM is about its product."""

    name: str
    edge: Edge


class Graph:
    """`declared` holds the sorts that a reader declared, whose relations are known in full."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.schema = schema = knowledge.facts.schema
        self._facts = knowledge.facts
        self.resolve = knowledge.relations.resolve
        self.sorts = [sort for sort in schema.sorts if sort != PLAIN]
        self.sort_words = {sort: words_in(sort) for sort in schema.sorts}
        for kind, info in knowledge.facts.kind_info.items():
            if kind in self.sort_words:
                self.sort_words[kind] += [word for noun in info.words for word in words_in(noun)]
        self.kind_words = {word for sort in self.sorts for word in self.sort_words[sort]}
        described = knowledge.facts.kind_info.items()
        self.nameless = {kind for kind, info in described if info.columns and not info.label}
        columns = {column for _, info in described for column in info.columns}
        # The direct relations of tables that only join two others.
        self.pairings = {kind for kind, info in described if info.columns} - columns
        self.sort_stems = {sort: stems_of(words) for sort, words in self.sort_words.items()}
        self.edges: dict[tuple[str, str, bool], Edge] = {}
        self.by_relation: dict[tuple[str, bool], list[Edge]] = {}  # those that words can name
        self.leaving: dict[str, list[Edge]] = {sort: [] for sort in schema.sorts}
        self.declared = set(self.sorts).intersection(knowledge.facts.kinds.declared)
        self._routes: dict[tuple[str, str], list[tuple[Route, list[str]]]] = {}
        self._narrowed: dict[tuple[Edge, str], Edge] = {}
        self._has_rival: dict[Edge, bool] = {}
        by_spelling: dict[str, list[Join]] = {}
        for join in schema.joins:
            by_spelling.setdefault(join.relation, []).append(join)
        for relation in knowledge.relations.all:
            joins = [join for name in relation.spellings for join in by_spelling.get(name, [])]
            self._add(relation, joins)
        self.has_triples = any(join.source not in self.declared for join in schema.joins)

    def _add(self, relation: Relation, joins: list[Join]) -> None:
        is_open = not joins or any(join.source not in self.declared for join in joins)
        for backward in (False, True):
            by_source: dict[str, list[Join]] = {ANY: joins} if is_open else {}
            for join in joins:
                source = join.target if backward else join.source
                if source != PLAIN:
                    by_source.setdefault(source, []).append(join)
            for source, own in by_source.items():
                edge = self._edge(source, relation, backward, own)
                self.edges[source, relation.name, backward] = edge
                if source == ANY or not is_open:
                    self.by_relation.setdefault((relation.name, backward), []).append(edge)
                if source != ANY:
                    self.leaving[source].append(edge)

    def _edge(self, source: str, relation: Relation, backward: bool, joins: list[Join]) -> Edge:
        edge = Edge(source, relation.name, backward)
        targets = frozenset([join.source if backward else join.target for join in joins])
        edge.is_value = targets == {PLAIN} and source in self.declared
        # A reference to something that is not there does not make a link a value.
        edge.targets = targets if edge.is_open or targets == {PLAIN} else targets - {PLAIN}
        edge.is_transitive = relation.is_transitive and not edge.is_value
        edge.is_verb = is_named_by_verb(relation.name) and not edge.is_value
        if joins:
            facts = sum([join.facts for join in joins])
            has_one_tail = all(join.heads == join.facts for join in joins) and len(joins) == 1
            has_one_head = 10 * sum([join.tails for join in joins]) > 9 * facts
            edge.is_single = sum([j.tails for j in joins]) == facts if backward else has_one_tail
            edge.is_unique = has_one_tail if backward else has_one_head
            edge.is_one_to_one = has_one_tail and joins[0].tails == facts
            if not backward and targets == {PLAIN}:
                edge.type, edge.is_flag = joins[0].type, joins[0].is_flag
                if edge.type == "number" and len(edge.words) == 1 and is_past(edge.words[0]):
                    keys = self._facts.values(joins[0].relation).keys("number")
                    edge.holds_years = bool(np.nanmin(keys) >= 1000 and np.nanmax(keys) < 2200)
                if edge.type == "date":  # only a relation of dates is compared as dates
                    edge.type = self._facts.values(joins[0].relation).type
        return edge

    @cached_property
    def root(self) -> Root | None:
        """It alone has dependencies and no dependents, and most of its kind are dependencies."""
        facts = self._facts
        for edge in self.by_relation.get(("depends_on", False), []):
            if edge.source in self.declared and "depends_on" in facts.forward:
                column = facts.column("depends_on")
                tops = np.setdiff1d(column.heads, column.tails)
                is_most = 2 * len(distinct(column.tails)) >= len(facts.members(edge.source))
                if len(tops) == 1 and is_most:
                    return Root(facts.store.names.of(tops)[0], edge)
        return None

    def has_rival(self, edge: Edge) -> bool:
        """Whether another edge joins the same sorts."""
        if edge not in self._has_rival:
            self._has_rival[edge] = any(
                (each.relation, each.backward) != (edge.relation, edge.backward)
                and not each.targets.isdisjoint(edge.targets)
                for each in self.leaving[edge.source]
            )
        return self._has_rival[edge]

    def is_a_role(self, link: Edge, target: str) -> bool:
        """Whether a link to `target` is named neither for that kind nor for its key."""
        info = self._facts.kind_info.get(target)
        is_key = info is None or link.relation in info.key
        return not is_key and link.stems.isdisjoint(self.sort_stems[target])

    def events(self) -> set[str]:
        """The one-word names of the tables whose rows have no name, and link two other kinds."""
        return {
            self.sort_words[sort][0]
            for sort in self.nameless.intersection(self.leaving)
            if len(self.sort_words[sort]) == 1
            and len({e.targets for e in self.leaving[sort] if not (e.is_value or e.backward)}) > 1
        }

    def weight_of(self, sorts: frozenset[str]) -> Edge | None:
        """Rows that are tallies count for as many as their `count`, or their `trips`, says."""
        return next((self._weights[sort] for sort in sorted(sorts) if sort in self._weights), None)

    @cached_property
    def _weights(self) -> dict[str, Edge]:
        found: dict[str, Edge] = {}
        for sort, edges in self.leaving.items():
            for edge in [edge for edge in edges if edge.type == "number"]:
                counted = [word for word in edge.words if word not in _COUNTS]
                is_own = bool(counted) and counted == self.sort_words[sort][:1] and edge.is_tally()
                if edge.words == ["count"] or (is_own and sort in self.nameless):
                    found.setdefault(sort, edge)
        return found

    def label_edge(self, sort: str) -> Edge:
        edge = Edge(sort, "", False)
        edge.targets, edge.is_value, edge.is_single = frozenset([PLAIN]), True, True
        edge.is_unique = True
        return self.edges.setdefault((sort, "", False), edge)

    def _toward(self, edge: Edge, sort: str) -> Edge:
        """Several tables may have a column of one name, and only one of them a row a thing."""
        forward = self.edges.get((sort, edge.relation, False))
        if not edge.backward or len(edge.targets) == 1 or forward is None:
            return edge
        if (edge, sort) not in self._narrowed:
            narrowed = self._narrowed[edge, sort] = copy(edge)
            narrowed.is_single, narrowed.is_unique = forward.is_one_to_one, forward.is_single
        return self._narrowed[edge, sort]

    def routes(self, start: str, end: str) -> list[tuple[Route, list[str]]]:
        """The shortest routes between two sorts and those one edge longer, with the sorts met."""
        if (start, end) not in self._routes:
            self._routes[start, end] = [((), [start])] if start == end else self._search(start, end)
        return self._routes[start, end]

    def _search(self, start: str, end: str) -> list[tuple[Route, list[str]]]:
        found: list[tuple[Route, list[str]]] = []
        frontier: list[tuple[Route, list[str]]] = [((), [start])]
        for length in range(1, MAX_ROUTE + 1):
            if len(frontier) > _MOST_STEPS or (found and length > len(found[0][0]) + 1):
                break
            longer = [
                ((*route, self._toward(edge, sort)), [*met, sort])
                for route, met in frontier
                for edge in self.leaving.get(met[-1], [])
                for sort in sorted(edge.targets)
                if sort != PLAIN and sort not in met
            ]
            arrived = [each for each in longer if each[1][-1] == end]
            if len(found) + len(arrived) > _MOST_ROUTES:
                break  # to keep only some would hide a tie
            found += arrived
            frontier = [each for each in longer if each[1][-1] != end]
        return found
