"""From what a question asks for to its query, reading any last words on the way."""

from typing import Final

from ...query.tree import Aggregate, Fold, Query, Table
from ..lexicon.senses import STEP
from ..marks import marks_of
from .chart import Parse, Phrases, Readings
from .meaning import (
    Clause,
    Link,
    Things,
    is_bare,
    is_measured,
    is_quantity,
    is_value,
)
from .phrases import Grammar
from .queries import hop_along, path_text, role_hops

_TOTALS: Final = frozenset({"fold:sum", "fold:count"})
_NO_ENDING: Final = frozenset({"role", "fold"})
_OPENS_AN_ENDING: Final = frozenset("end in_total on_average preposition each by ordering".split())


class Endings:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chart = grammar.chart
        self._graph = grammar.lexicon.graph
        self._attachment = grammar.attachment
        self._queries = grammar.attachment.queries

    def may_follow(self, place: int) -> bool:
        """Whether the words from here on could be a question's last."""
        chart = self._chart
        return chart.has_any(place, _OPENS_AN_ENDING) or chart.ends_sentence(place)

    def finished(self, asked: Parse[Things]) -> Readings:
        """A question's last words: "in total", a second sentence, a grouping or an order."""
        chart = self._chart
        phrases = [asked]
        totals: Readings = []
        for word in chart.after(asked, "in_total"):
            things = asked.value
            if is_quantity(things) and not is_measured(things):
                things = things._replace(fold="sum")
            owner, edge = things.owner, things.edge
            if (
                things.fold == "count"
                and edge
                and edge.is_value
                and not edge.is_single
                and not things.determiner
            ):
                owners = None if owner is None or things.filters else self._queries.of(owner)
                counts = Aggregate(
                    "count", path_text(role_hops(things))
                )  # shared values count again
                totals += (
                    [] if owners is None else [word.meaning(Fold(owners, "sum", counts), -STEP)]
                )
            phrases.append(word.meaning(things))
        if is_quantity(asked.value) and asked.value.fold in ("", "count"):
            phrases += chart.after(asked.meaning(asked.value._replace(fold="mean")), "on_average")
        phrases += [each for one in phrases for each in self._units(one)]
        phrases += [each for one in phrases for each in self._second_sentence(one)]
        found = totals + [each for one in phrases for each in self._answers(one) + self._per(one)]
        if self._bounds_a_total():
            found = [each for each in found if not _TOTALS.isdisjoint(marks_of(each.value))]
        lists = [each for each in found if not isinstance(each.value, Fold)]
        return found + [each for one in lists for each in chart.after(one, "ordering")]

    def _units(self, asked: Parse[Things]) -> Phrases:
        """ "In milliseconds" says nothing new if that is the column."""
        edge = asked.value.edge
        return [
            word.then(unit, asked.value)
            for word in self._chart.after(asked, "preposition")
            for unit in self._chart.at(word.end, "role")
            if edge is not None and unit.value.sense.edge is edge and edge.type == "number"
        ]

    def _second_sentence(self, asked: Parse[Things]) -> Phrases:
        """ "Which rooms are free? Give me their names."."""
        chart, found = self._chart, []
        if is_measured(asked.value) or not chart.ends_sentence(asked.end):
            return []
        leads = [each for one in chart.after(asked, "command") for each in chart.maybe(one, "me")]
        leads += [each for one in chart.after(asked, "what") for each in chart.after(one, "be")]
        for lead in [each for one in leads for each in chart.maybe(one, "article", "earlier_own")]:
            clause = lead.meaning(Clause(Link(preposition="of"), asked.value))
            for noun in self._grammar.nouns.core(lead.end):
                if noun.value.edge is not None and noun.value.edge is asked.value.edge:
                    found.append(lead.then(noun, asked.value, -noun.cost))  # it only says it again
                elif is_value(noun.value.options[0] if noun.value.options else noun.value):
                    found += self._grammar.nouns.attached(noun, clause, True)
        for named in [each for one in found for each in chart.after(one, "preposition")]:
            for opening in chart.maybe(named, "article", "those"):  # "of those rooms"
                kinds = [
                    k
                    for k in chart.at(opening.end, "kind")
                    if k.value.sense.sort in asked.value.sorts
                ]
                found += [opening.then(kind, opening.value) for kind in kinds]
        return found

    def _answers(self, asked: Parse[Things]) -> Readings:
        things = asked.value
        if things.form in ("name", "value") or (
            things.form == "pronoun" and not (things.filters or things.fold or things.rank)
        ):
            return []
        if things.options and is_value(things.options[0]):
            table = self._columns(things)
            columns = {each.edge for each in things.options}
            tables = {edge.source for edge in columns if edge}
            if table is not None or (len(columns) > 1 and (len(tables) == 1 or things.sorts)):
                return [] if table is None else [asked.meaning(table)]
        if any(is_measured(option) for option in things.options):
            return []
        weight = self._queries.weight(things) if things.fold == "count" else None
        query = self._queries.answer(things)
        if weight is not None and isinstance(query, Fold):
            return [asked.meaning(Fold(query.source, "sum", path_text((hop_along(weight),))))]
        is_nameless = not things.fold and not things.sorts.isdisjoint(self._graph.nameless)
        return [] if query is None else [asked.meaning(query, STEP * is_nameless)]

    def _bounds_a_total(self) -> bool:
        """Files with "more than 150 lines in total" need not have one function that long."""
        chart = self._chart
        if not (chart.has("in_total") and chart.has("test")):
            return False
        bounds = [at for at in range(chart.size) if chart.at(at, "test")]
        totals = [
            at
            for at in range(bounds[0], chart.size)
            if chart.at(at, "in_total") and not chart.has_any(at, _NO_ENDING)
        ]
        return any(chart.word(at) != "total" for at in totals)

    def _columns(self, things: Things) -> Query | None:
        """ "The name and age of each singer"."""
        options = things.options
        owners = {None if each.owner is None else self._queries.of(each.owner) for each in options}
        owner = owners.pop()
        is_plain = not any(each.filters or each.rank or is_measured(each) for each in options)
        if len({each.edge for each in options}) < len(options):
            return None  # "clean and jerk" is one column
        if owners or owner is None or not is_plain or things.joiner != "and" or things.fold:
            return None
        others = [each for each in options if each.edge and not each.edge.is_label]
        return Table(owner, tuple([path_text(role_hops(each)) for each in others or options]))

    def _is_one_noun(self, start: int, group: Parse[Things]) -> bool:
        """ "By country" groups, but "by the customers" and "by French customers" do not."""
        things, chart = group.value, self._chart
        is_plain = not (things.filters or things.is_closed) and things.determiner in ("", "rows")
        return is_plain and not (chart.at(start, "article") or chart.is_plural(group.end - 1))

    def _per(self, asked: Parse[Things]) -> Readings:
        things = asked.value
        found: Readings = []
        if things.options or things.bound or not things.fold:
            return []
        by = [each.meaning(each.value, -STEP) for each in self._chart.at(asked.end, "by")]
        for word in self._chart.at(asked.end, "each") + by:
            for group in self._grammar.phrase(word.end):
                if word in by and not self._is_one_noun(word.end, group):
                    continue
                groups = self._queries.of(group.value)
                if groups is None or group.value.form != "noun" or is_measured(group.value):
                    continue
                if self._chart.word(word.end - 1) == "per" and _is_an_amount(group.value):
                    continue  # "goals per appearance" is a ratio
                if _is_its_own_mean(things, group.value):
                    if self._queries.weight(group.value):
                        continue  # each row stands for another number of them
                    found += self._answers(asked.then(word, None).then(group, things))
                    continue
                is_mean = things.fold == "mean count"
                counted = things._replace(fold="count") if is_mean else things
                for measure, cost in self._attachment.quantities.measures(
                    group.value, Link(preposition="with"), counted
                ):
                    query = Fold(groups, "mean", measure) if is_mean else Table(groups, (measure,))
                    found.append(asked.then(word, None).then(group, query, cost))
        return found


def _is_its_own_mean(things: Things, group: Things) -> bool:
    """ "The average docks per station" is one number, as each station has one of its own."""
    is_own = things.owner is not None and things.owner.sorts == group.sorts and is_bare(group)
    return is_own and is_quantity(things) and things.fold == "mean"


def _is_an_amount(things: Things) -> bool:
    return is_quantity(things) and things.edge is not None and not things.edge.is_ordinal
