"""The nouns of a schema's kinds: their names, and what their keys and columns say that they are."""

from typing import Final

from ...facts.fact_set import Facts
from ..general.nouns import (
    EDGE_NOUNS,
    ENDS,
    EXTREMES,
    GENERIC,
    IDENTIFIERS,
    NUMBERINGS,
    PEOPLE,
    ROW_NOUNS,
    STARTS,
)
from .edges import Graph
from .forms import words_in
from .nouns import Nouns
from .senses import LOOSE, SLIGHT, STEP, Sense, marked

MAX_KIND_FACTS: Final = 20_000
_NO_NAME: Final = frozenset({"list", "data", "table", "record", "row", "sheet"})
_TAGS: Final = IDENTIFIERS | NUMBERINGS | {"name"}


class KindWords:
    """`senses` has one for each kind and each sort of its things."""

    def __init__(self, facts: Facts, graph: Graph, nouns: Nouns) -> None:
        self._facts = facts
        self._graph = graph
        self._nouns = nouns
        self.senses: list[Sense] = []
        for kind in _askable_kinds(facts):
            self._add_kind(kind)
        for sense in self.senses:
            self._add_implied_nouns(sense)

    def _add_kind(self, kind: str) -> None:
        graph, info = self._graph, self._facts.kind_info.get(kind)
        for sort in graph.schema.sorts_of(kind):
            hops = [edge.relation for edge in graph.leaving[sort]] if sort == kind else []
            marks = marked("every", kind) | marked("hop", kind, *hops)
            words = words_in(kind)
            sense = _kind(kind, sort, 0, marks)
            self.senses.append(sense)
            if sort not in graph.declared:
                sense.cost = STEP + LOOSE  # it is a name too, and in the singular that comes first
                self._nouns.add(words, sense)
                continue
            others = {each[0] for name, each in graph.sort_words.items() if len(each) == 1}
            self._nouns.add_loosely(words, sense, (others - set(words[-1:] * (len(words) == 1))))
            for noun in [] if info is None else info.words:
                if words_in(noun)[:1] == words:  # a "source table" is not just any table
                    self._nouns.add(words_in(noun), _kind(kind, sort, 1, marks))
                else:
                    self._nouns.add_loosely(words_in(noun), _kind(kind, sort, 1, marks), set())
            for noun in self._row_nouns(sort) if sort == kind else []:
                row = _kind(kind, sort, STEP, marks)
                row.is_row = True
                self._nouns.add_loosely([noun], row, set())

    def _add_implied_nouns(self, kind: Sense) -> None:
        """A table with the key `branch_id` holds branches, and one labelled by `player` players."""
        info, graph = self._facts.kind_info.get(kind.text), self._graph
        if info is None or not info.columns:
            return
        for columns, cost in ((info.key, SLIGHT), (info.label, STEP + LOOSE)):
            edge = graph.edges.get((kind.sort, columns[0], False)) if len(columns) == 1 else None
            if edge is None or not edge.is_value or len(edge.words) < 1 + edge.is_identifier:
                continue
            if edge.words[0] in EXTREMES:
                continue
            is_tagged = edge.words[-1] in _TAGS
            words = edge.words[:-1] if is_tagged else edge.words
            if len(graph.sorts) == 1 and not is_tagged:
                continue  # the column itself will do
            is_taken = cost == SLIGHT and words in graph.sort_words.values()
            if words and words[-1] not in GENERIC - {"type"} and not is_taken:
                self._nouns.add(words, _kind(kind.text, kind.sort, cost, kind.marks))

    def _row_nouns(self, sort: str) -> list[str]:
        """What the columns say that a row is."""
        edges = [edge for edge in self._graph.leaving[sort] if not edge.backward]
        ends = {word for edge in edges if not edge.is_value for word in edge.words}
        nouns = EDGE_NOUNS if ends & STARTS and ends & ENDS else []
        words = {word for edge in edges for word in edge.words}
        typical = [noun for noun, signs in ROW_NOUNS.items() if len(words.intersection(signs)) > 1]
        if len(self._graph.sorts) == 1:
            return [*nouns, *typical, "row", "record", "entry", "time"]
        own = self._graph.sort_words[sort][-1:]
        typical = typical if not _NO_NAME.isdisjoint(own) else []
        typical += ["person"] if {"first", "last"} <= words or PEOPLE.intersection(own) else []
        return nouns + [noun for noun in typical if noun not in self._graph.kind_words]


def _askable_kinds(facts: Facts) -> list[str]:
    """The classes of a large taxonomy are asked for by name: "What is a kind of leaf?"."""
    kinds = facts.kinds
    is_taxonomy = sum([facts.column(name).count for name in kinds.kind_of]) > MAX_KIND_FACTS
    return sorted({*kinds.declared, *facts.schema.sorts[1:]}) if is_taxonomy else kinds.names


def _kind(kind: str, sort: str, cost: int, marks: frozenset[str]) -> Sense:
    sense = Sense("kind", kind, cost, marks)
    sense.sort = sort
    return sense
