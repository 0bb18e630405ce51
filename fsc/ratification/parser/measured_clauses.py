"""Read the clauses that compare or rank: "costs more than 5", "was ordered most often"."""

from decimal import Decimal
from typing import Final

from ...query.tree import TEXT_TESTS, Name
from ..general.nouns import PRICES, QUANTITIES
from ..general.units import CURRENCIES, UNIT_OF
from ..general.verbs import CUMULATIVE
from ..inflection import is_past
from ..lexicon.edges import Edge
from ..lexicon.forms import is_agent, stem
from ..lexicon.lattice import Lexicon
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP, Sense
from ..lexicon.times import holds_time
from .attachment import Attachment
from .chart import Chart, Clauses, Parse, Phrases, Rule
from .comparisons import comparisons
from .joins import is_a_sum_paid
from .literal_tests import OPENS_A_TEST, LiteralTests
from .meaning import (
    Clause,
    Link,
    Rank,
    Test,
    Things,
    all_of,
    implied_role,
    is_having,
    narrowed,
    role_of,
)
from .modifiers import SUPERLATIVES, superlatives

_ASKED: Final = frozenset({"price", "fare", "fee"})
_OLDEST: Final = 120
_AT_A_TIME: Final = ("in", "on", "during", "from", "for", "of", "at")


class MeasuredClauses:
    def __init__(
        self,
        chart: Chart,
        lexicon: Lexicon,
        attachment: Attachment,
        tests: LiteralTests,
        phrase: Rule,
    ) -> None:
        self.chart = chart
        self.lexicon = lexicon
        self.attachment = attachment
        self.tests = tests
        self.phrase = phrase

    def with_test(self, parse: Parse[Link]) -> Clauses:
        link, found = parse.value, []
        if is_having(link):
            held = self.tests.held(parse.end)
            found += [parse.then(test, Clause(link, test=test.value)) for test in held]
        if not self.chart.has_any(parse.end, OPENS_A_TEST):
            return found
        tests = self.tests.at(parse.end) + self.tests.of_text(parse.end)
        for opening in self.tests.operators(parse.end):
            tests = tests + self.against(opening)
        for test in tests:
            found.append(parse.then(test, Clause(link, test=test.value)))
            found += [parse.then(test, each, LOOSE) for each in self._by_unit(link, test.value)]
            for edge, cost in self._columns_for(link, test.value):
                if holds_time(edge) and self._follows_a_status(parse):
                    continue
                than = test.value.than
                if _adds_up(link) and than is not None and isinstance(than.base, Name):
                    summed = implied_role(edge)._replace(
                        fold="sum", bound=((test.value.op, than.base),)
                    )
                    found += [parse.then(test, Clause(link, summed), cost)] * (
                        edge.type == "number"
                    )
                for filter in comparisons(edge, test.value, self.attachment.queries):
                    other = narrowed(implied_role(edge), filter)._replace(form="value")
                    if _adds_up(link) and isinstance(filter.value, Decimal):
                        other = implied_role(edge)._replace(
                            fold="sum", bound=((filter.op, filter.value),)
                        )
                    elif _adds_up(link) and edge.type == "number":
                        continue
                    found.append(parse.then(test, Clause(link, other, than=than), cost))
        for pair in self.tests.pairs(parse.end):  # "in both 1989 and 1990"
            joiner, first, second = pair.value
            for edge, cost in self._columns_for(link, first):
                ways = [
                    comparisons(edge, each, self.attachment.queries) for each in (first, second)
                ]
                if all(ways):
                    options = tuple(
                        [
                            narrowed(implied_role(edge), way[0])._replace(form="value")
                            for way in ways
                        ]
                    )
                    other = Things(edge.targets, options=options, joiner=joiner, form="value")
                    found.append(parse.then(pair, Clause(link, other), cost))
        is_broad = link.verb is not None and link.verb.category == "light"
        if is_broad and self.chart.at(parse.end - 1, "verb"):
            return found  # where "used" names a relation, "used twice" counts no other
        for times in self._frequencies(parse.end, link.verb is not None):
            found.append(parse.then(times, Clause(link, times.value)))
        return found

    def _by_unit(self, link: Link, test: Test) -> list[Clause]:
        """ "Under 3 km" is said of a thing's own column in that unit, and "under 18" of its age."""
        number = test.operand
        if number is None or test.adjective or test.is_of_time or test.op == "=" or link.verb:
            return []
        return [
            Clause(link, narrowed(implied_role(edge), filter)._replace(form="value", is_own=True))
            for edge in self.lexicon.value_edges
            if edge.type == "number" and self._goes_unsaid(edge, number, link.preposition)
            for filter in comparisons(edge, test, self.attachment.queries)
        ]

    def _goes_unsaid(self, edge: Edge, number: Sense, preposition: str) -> bool:
        unit = number.unit
        if is_a_sum_paid(edge, self.lexicon.graph):
            return preposition in ("", "of", "for") and number.moment is None
        if preposition:
            return False
        if number.sign.strip("%") or (unit is not None and unit.dimension in CURRENCIES):
            return not _ASKED.isdisjoint(edge.words)
        if unit is None:
            return edge.words == ["age"] and number.number < _OLDEST and not number.sign
        return unit in map(UNIT_OF.get, edge.words)

    def _follows_a_status(self, parse: Parse[Link]) -> bool:
        """What was "closed in May" is not what is closed now and has some date in May."""
        at = parse.end - 1 - bool(parse.value.preposition)
        if at < 0 or parse.value.verb is not None or not self.chart.word(at).endswith("ed"):
            return False
        return any(each.end == at + 1 for each in self.chart.at(at, "value"))

    def against(self, opening: Parse[Test]) -> list[Parse[Test]]:
        """A comparison with another thing's value, or with the average."""
        chart, test = self.chart, opening.value
        found = [
            lead.then(other, test._replace(than=other.value))
            for lead in chart.maybe(opening, "that_of")
            for other in ([] if chart.at(lead.end, "number") else self.phrase(lead.end))
            if not other.value.needs_noun
        ]
        found += self.than_average(opening)
        for literal in self.tests.at(opening.end):
            if literal.value.op == "=" and literal.value.upper is None:
                found.append(opening.then(literal, test._replace(operand=literal.value.operand)))
        return found

    def than_average(self, opening: Parse[Test]) -> list[Parse[Test]]:
        test = opening.value._replace(than=Things(fold="mean", form="unsaid"))
        return [
            article.then(word, test)
            for article in self.chart.maybe(opening, "article")
            for word in self.chart.at(article.end, "fold")
            if word.value.sense.text == "mean"
        ]

    def _columns_for(self, link: Link, test: Test) -> list[tuple[Edge, int]]:
        """The columns that a comparison may be about when it names none."""
        if test.adjective is not None:
            return [(edge, cost + SLIGHT) for edge, _, cost in test.adjective.measures]
        operand, verb, edges = test.operand, link.verb, self.lexicon.value_edges
        if test.op in TEXT_TESTS:
            return []
        if test.is_of_time or (operand is not None and operand.moment is not None):
            is_said = test.op != "=" or link.preposition in _AT_A_TIME
            times = self.lexicon.times if is_said else []
            if link.preposition and not is_said:  # "hired by 2003" is not "in 2003"
                edges = [edge for edge in edges if not holds_time(edge)]
        else:
            times = []
        if operand is not None and operand.category == "ordinal":  # "born first" is in no year 1
            edges = [edge for edge in edges if not holds_time(edge)]
        if verb is None or verb.category != "hint" or test.is_of_time:
            return times
        if times and test.op == "=":
            return times
        named = [e for e in edges if verb.text in e.stems or not verb.nouns.isdisjoint(e.words)]
        named = [e for e in named if not (e.is_identifier or (e.is_per_unit and _adds_up(link)))]
        return times + [(edge, FAR if test.op == "=" else SLIGHT) for edge in named]

    def _frequencies(self, start: int, has_verb: bool) -> Phrases:
        """ "More than 3 times": the rows are those of the column that this is said of."""
        found = []
        for test in self.tests.frequencies(start, has_verb):
            for sort in self.lexicon.graph.sorts:
                ways = self.attachment.quantities.counted(all_of(sort), test.value)
                found += [test.meaning(things, STEP) for things, _ in ways]
        return found

    def with_superlative(self, parse: Parse[Link]) -> Clauses:
        """ "Is the largest", "lasts the longest", "appears most often"."""
        link, found = parse.value, []
        if link.negated or link.preposition or not (link.auxiliary or link.verb):
            return []
        if not self.chart.has_later(parse.end - 1, SUPERLATIVES):
            return []
        for opening in self.chart.maybe(parse.meaning(1), "article"):
            for word in superlatives(self.chart, opening):
                rank, adjective = word.value
                is_plain = link.verb is None or link.verb.category == "light"
                if link.verb is not None and self.chart.word(parse.end - 1) in ("do", "does"):
                    continue
                if adjective is not None and self._counts_what_follows(adjective, word.end):
                    continue
                if link.auxiliary == "have" and not link.verb and self.chart.at(word.end, "value"):
                    continue  # who "has the cheapest soup" need not be the cheapest
                if adjective is not None and adjective.category == "superlative":
                    for edge, is_turned, cost in adjective.measures:
                        own = rank._replace(lowest=rank.lowest != is_turned)
                        found.append(
                            word.meaning(
                                Clause(link, implied_role(edge)._replace(extreme=own)), cost
                            )
                        )
                elif link.verb is not None and _is_passive(link) and self.recorded_by(link.verb):
                    found += self.most_done(word.meaning(link), rank)
                elif is_plain and (adjective is None or link.verb is not None):
                    often = rank._replace(by_frequency=rank.by_frequency or adjective is not None)
                    found.append(word.meaning(Clause(link, rank=often)))
                elif adjective is not None:  # "spent the most"
                    for edge, cost in self._columns_for(link, Test(">")):
                        if edge.type == "number" and not _is_a_price_for_sales(link, edge):
                            other = implied_role(edge)._replace(
                                extreme=rank._replace(by_frequency=True)
                            )
                            found.append(word.meaning(Clause(link, other), cost))
        return found

    def _counts_what_follows(self, adjective: Sense, end: int) -> bool:
        """In "got the most reviews", the last word is no verb."""
        kinds = [each.value.sense.sort for each in self.chart.at(end, "kind")]
        return adjective.category == "most" and not self.lexicon.graph.declared.isdisjoint(kinds)

    def most_done(self, said: Parse[Link], rank: Rank) -> Clauses:
        """ "Was ordered the most". Unless it says "often", it may as well be by quantity."""
        link, most, found = said.value, rank._replace(by_frequency=True), []
        for rows in [] if link.verb is None else self.recorded_by(link.verb):
            found.append(said.meaning(Clause(link, rows._replace(extreme=most)), STEP))
            for edge in [] if rank.by_frequency else self._quantities_in(rows):
                sold = implied_role(edge)._replace(extreme=most)
                found.append(said.meaning(Clause(link, sold), STEP))
        return found

    def _quantities_in(self, rows: Things) -> list[Edge]:
        edges = [edge for edge in self.lexicon.value_edges if edge.source in rows.sorts]
        return [e for e in edges if e.type == "number" and not QUANTITIES.isdisjoint(e.words)]

    def flagged_by(self, verb: Sense) -> list[Things]:
        edges = [edge for edge in self.lexicon.value_edges if edge.is_flag]
        return [role_of(edge) for edge in edges if [verb.text] == list(map(stem, edge.words))]

    def dated_by(self, verb: Sense) -> list[Things]:
        return [
            role_of(edge)
            for edge in self.lexicon.value_edges
            if edge.type == "date"
            and any(is_past(word) and stem(word) == verb.text for word in edge.words)
        ]

    def recorded_by(self, verb: Sense) -> list[Things]:
        graph = self.lexicon.graph
        stems = graph.sort_stems if verb.category == "hint" else {}
        named = [
            sort
            for sort in graph.sorts
            if verb.text in stems.get(sort, ()) and not is_agent(graph.sort_words[sort])
        ]
        typical = [
            sort
            for sort in stems
            if sort in graph.nameless and verb.nouns.intersection(graph.sort_words[sort])
        ]
        return [all_of(sort) for sort in named or typical]


def _adds_up(link: Link) -> bool:
    return link.verb is not None and link.verb.category == "hint" and link.verb.text in CUMULATIVE


def _is_a_price_for_sales(link: Link, edge: Edge) -> bool:
    """What "sells the most" is not what is dearest."""
    return link.verb is not None and link.verb.text == "sell" and not PRICES.isdisjoint(edge.words)


def _is_passive(link: Link) -> bool:
    """ "Was ordered the most" counts orders, but "spent the most" adds up their amounts."""
    is_of_money = link.verb is not None and "amount" in link.verb.nouns
    return link.form == "past" and link.auxiliary in ("", "be") and not is_of_money
