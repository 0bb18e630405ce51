"""Read the phrases that set things against each other: "a larger area than Egypt"."""

from typing import Final

from ..lexicon.senses import SLIGHT, STEP, Sense
from .attachment import Attachment
from .chart import Chart, Parse, Phrases, Rule
from .literal_tests import by_adjective
from .meaning import (
    MORE_THAN,
    NO_LINK,
    Clause,
    Link,
    Rank,
    Test,
    Things,
    is_measured,
    is_quantity,
    is_value,
)
from .measured_clauses import MeasuredClauses
from .modifiers import superlatives
from .nouns import Nouns

_COMPARING: Final = frozenset("test more comparative same superlative shared".split())


class Comparing:
    def __init__(
        self,
        chart: Chart,
        attachment: Attachment,
        nouns: Nouns,
        measured: MeasuredClauses,
        phrase: Rule,
    ) -> None:
        self._chart = chart
        self._attachment = attachment
        self._nouns = nouns
        self._measured = measured
        self._phrase = phrase

    def at(self, start: int) -> Phrases:
        if not self._chart.has_later(start - 1, _COMPARING):
            return []
        found = self._than_average(start)
        for opening in self._chart.maybe(Parse(start, 1), "article"):
            found += self._more_than(opening) + self._same_as(opening) + self._most_of(opening)
            found += self._shared(opening)
        return found

    def _more_than(self, opening: Parse[int]) -> Phrases:
        chart, nouns, found = self._chart, self._nouns, []
        words = [w.meaning(Test(w.value.sense.text)) for w in chart.at(opening.end, "more")]
        words += [
            w.meaning(by_adjective(w.value.sense)) for w in chart.at(opening.end, "comparative")
        ]
        for word in words:
            for noun in nouns.core(word.end):
                if noun.value.form == "value":
                    continue  # "more scarce than" is no more of the column that makes a part scarce
                for than in chart.after(opening.then(word, None).then(noun, noun.value), "than"):
                    for test in self._measured.against(Parse(than.end, word.value)):
                        clause = Clause(Link(relative=MORE_THAN), test=test.value)
                        found += nouns.attached(than, test.meaning(clause))
        return found

    def _than_average(self, start: int) -> Phrases:
        """ "More than the average number of points"."""
        found: Phrases = []
        for operator in self._measured.tests.operators(start):
            for test in self._measured.than_average(operator):
                clause = test.meaning(Clause(NO_LINK, test=test.value), STEP)
                for noun in self._nouns.core(test.end):
                    if is_quantity(noun.value) and noun.value.fold in ("", "count"):
                        plain = noun.meaning(noun.value._replace(fold=""))
                        found += self._nouns.attached(plain, clause, True)
        return found

    def _same_as(self, opening: Parse[int]) -> Phrases:
        """ "The same city as Ada" is hers, and whatever is said to have it is not Ada."""
        chart, found = self._chart, []
        for same in chart.after(opening, "same"):
            for noun in self._nouns.core(same.end):
                for word in chart.after(same.then(noun, noun.value), "as"):
                    for other in self._phrase(word.end):
                        if other.value.form == "name" and not other.value.options:
                            clause = other.meaning(Clause(Link(preposition="of"), other.value))
                            found += [
                                each.meaning(each.value._replace(apart_from=other.value.base))
                                for each in self._nouns.attached(word, clause)
                            ]
        return found

    def _shared(self, opening: Parse[int]) -> Phrases:
        """ "The shared dependencies of A and B"."""
        chart, found = self._chart, []
        for shared in chart.after(opening, "shared"):
            for noun in self._nouns.core(shared.end):
                for of in chart.after(shared.then(noun, noun.value), "among", "between"):
                    for pair in [p for p in self._phrase(of.end) if p.value.joiner == "and"]:
                        both = Clause(Link(preposition="of"), pair.value._replace(joiner="both"))
                        found += self._nouns.attached(of, pair.meaning(both))
        return found

    def _most_of(self, opening: Parse[int]) -> Phrases:
        """ "The largest of Peru's neighbours"."""
        found: Phrases = []
        for word in superlatives(self._chart, opening):
            rank, adjective = word.value
            for of in self._chart.after(word, "among") if _measures(adjective) else []:
                for among in self._phrase(of.end):
                    found += self._ranked(of.then(among, among.value), rank, adjective)
        return found

    def _ranked(self, among: Parse[Things], rank: Rank, adjective: Sense | None) -> Phrases:
        whole = self._as_a_set(among.value)
        ways = (
            [] if whole is None else self._attachment.quantities.superlative(whole, rank, adjective)
        )
        return [among.meaning(things, cost) for things, cost in ways]

    def _as_a_set(self, things: Things) -> Things | None:
        is_one = things.form == "name" and not things.options
        if is_one or is_value(things) or is_measured(things) or things.form == "value":
            return None
        query = self._attachment.queries.of(things)
        return None if query is None else Things(things.sorts, query)

    def choice(self, start: int) -> Phrases:
        """After "which is" or "which has": "larger, Peru or Chile" or "more albums, A or B"."""
        chart, found = self._chart, []
        for opening in chart.maybe(Parse(start, None), "article"):
            for word in chart.at(opening.end, "comparative"):
                sense = word.value.sense
                for among in self._alternatives(opening.then(word, None)):
                    found += self._ranked(among, Rank(1, sense.text == "lowest"), sense)
            for word in chart.at(opening.end, "more"):
                most = Rank(1, word.value.sense.text == "<", by_frequency=True)
                for noun in self._nouns.core(word.end):
                    having = Clause(Link(preposition="with"), noun.value._replace(extreme=most))
                    for among in self._alternatives(opening.then(word, None).then(noun, None)):
                        whole = self._as_a_set(among.value)
                        ways = [] if whole is None else self._attachment.attach(whole, having)
                        found += [among.meaning(things, cost + SLIGHT) for things, cost in ways]
        return found

    def _alternatives(self, before: Parse[None]) -> Phrases:
        names = [each for each in self._phrase(before.end) if each.value.form == "name"]
        return [before.then(each, each.value) for each in names if each.value.joiner == "or"]


def _measures(adjective: Sense | None) -> bool:
    return adjective is not None and adjective.category == "superlative"
