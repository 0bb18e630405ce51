"""Read a cell or a name as a noun for the rows that have it: "engineers", "a goalkeeper"."""

from typing import Final

from ..general.nouns import CLASSES, QUANTITIES, SORTINGS
from ..lexicon.senses import FAR, LOOSE, STEP, Claim, Sense
from .attachment import Attachment
from .chart import Chart, Parse, Phrases, Rule
from .meaning import COMPOUND, Clause, Link, Things, all_of, cell_of

_NOUNS: Final = frozenset({"kind", "role"})
_GOODS: Final = frozenset({"product", "item"})
_HOW_MANY: Final = QUANTITIES | {"sold"}
_NAME: Final = frozenset({"name"})


class ClassNouns:
    """`atom` reads one name or cell."""

    def __init__(self, chart: Chart, attachment: Attachment, atom: Rule) -> None:
        self._chart = chart
        self._attachment = attachment
        self._atom = atom

    def of_cells(self, start: int) -> Phrases:
        chart, found = self._chart, []
        for word in chart.at(start, "value") + chart.at(start, "flag"):
            sense = word.value.sense
            is_plural = word.value.form == "s" or (
                sense.category == "flag" and chart.is_plural(word.end - 1)
            )
            if sense.needs_noun or self._is_sold_in_numbers(sense):
                continue
            if is_plural or self._is_a_noun(word):
                rows = self._attachment.queries.as_owner(cell_of(sense))._replace(form="noun")
                members = self._members(word.meaning(cell_of(sense), LOOSE), sense.sort)
                found += members or [word.meaning(rows, LOOSE + STEP * (not is_plural))]
        return found

    def _is_sold_in_numbers(self, cell: Sense) -> bool:
        """A row of sales with a quantity is not one of the "gadgets" that it sold."""
        if cell.edge is None or _GOODS.isdisjoint(cell.edge.words):
            return False
        columns = self._attachment.graph.leaving.get(cell.edge.source, [])
        return any(not _HOW_MANY.isdisjoint(e.words) for e in columns if e.type == "number")

    def _is_a_noun(self, cell: Parse[Claim]) -> bool:
        """ "A goalkeeper", "which hatchback"."""
        chart, claim = self._chart, cell.value
        edge, before = claim.sense.edge, chart.word(claim.start - 1) if claim.start else ""
        is_determined = before in ("a", "an", "which", "one", "1") or before.endswith("est")
        is_last = not chart.has_any(cell.end, _NOUNS)
        words = [] if edge is None or edge.is_unique else edge.words[-1:]
        return is_determined and is_last and not SORTINGS.isdisjoint(words)

    def of_names(self, start: int) -> Phrases:
        """ "Which Condiments ...?" asks for the rows in the category of that name."""
        return [
            each
            for name in (self._atom(start) if self._chart.has_any(start, _NAME) else [])
            if name.value.form == "name" and self._chart.is_plural(name.end - 1)
            for cost in [-STEP if name.cost > FAR else STEP]  # a plural of its name is no slip
            for each in self._members(name.meaning(name.value, cost), min(name.value.sorts))
        ]

    def _members(self, said: Parse[Things], sort: str) -> Phrases:
        """Nothing unless `sort` is a table of classes: "dogs" are pets, and not breeds."""
        graph = self._attachment.graph
        if sort not in graph.declared or CLASSES.isdisjoint(graph.sort_words[sort][-1:]):
            return []
        clause = said.meaning(Clause(Link(preposition=COMPOUND), said.value))
        kinds = self._attachment.members_of(sort)
        self._chart.work()
        return [
            clause.meaning(things, cost)
            for kind in sorted(kinds - graph.nameless or kinds)
            for things, cost in self._attachment.attach(all_of(kind), clause.value)
        ]
