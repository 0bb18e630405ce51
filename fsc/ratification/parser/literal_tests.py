"""Read a comparison with a number, a date or some text: "at least 5", "starting with 'a'"."""

from typing import Final

from ..lexicon.senses import SLIGHT, Sense
from .chart import Chart, Parse
from .meaning import Test

Tests = list[Parse[Test]]
OPENS_A_TEST: Final = frozenset(
    """number date test time_test comparative between from text both either year several alone
    ordinal so_often""".split()
)


class LiteralTests:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._tests: dict[int, Tests] = {}

    def at(self, start: int) -> Tests:
        """A bare number or date is a test too: that a value equals it."""
        if not self._chart.has_any(start, OPENS_A_TEST):
            return []
        if start not in self._tests:
            chart = self._chart
            found = self._ranges(start)
            for literal in self._literals(start):
                found.append(literal.meaning(Test("=", literal.value), SLIGHT))
                for word in chart.at(literal.end, "or_more"):
                    found.append(literal.then(word, Test(word.value.sense.text, literal.value)))
            for category, op in (("several", ">"), ("alone", "="), ("ordinal", "=")):
                found += [w.meaning(Test(op, w.value.sense)) for w in chart.at(start, category)]
            for opening in self.operators(start):
                for literal in self._literals(opening.end):
                    found.append(
                        opening.then(literal, opening.value._replace(operand=literal.value))
                    )
            measured = [each for each in found if each.value.operand and each.value.operand.unit]
            for test in measured + [each for one in found for each in chart.after(one, "year")]:
                for word in chart.at(test.end, "adjective"):
                    found.append(test.then(word, test.value._replace(adjective=word.value.sense)))
            self._tests[start] = found
        return self._tests[start]

    def pairs(self, start: int) -> list[Parse[tuple[str, Test, Test]]]:
        """ "Both 1999 and 2000", or "either": the joiner and the two tests."""
        chart, found = self._chart, []
        openings = chart.after(Parse(start, "both"), "both") + chart.maybe(
            Parse(start, "and"), "either"
        )
        for opening in [each for one in openings for each in chart.maybe(one, "year")]:
            for first in self.at(opening.end):
                before = opening.then(first, opening.value)
                for joiner in chart.after(before, "and") + chart.after(before.meaning("or"), "or"):
                    for second in self.at(joiner.end):
                        if first.value.op == second.value.op == "=":
                            found.append(
                                joiner.then(second, (joiner.value, first.value, second.value))
                            )
        return found

    def operators(self, start: int) -> Tests:
        """ "More than", "before" or "older than", with nothing yet to compare with."""
        chart = self._chart
        found = [word.meaning(Test(word.value.sense.text)) for word in chart.at(start, "test")]
        for word in chart.at(start, "time_test"):
            test = word.meaning(Test(word.value.sense.text, is_of_time=True))
            found += chart.maybe(test, "year")
        for word in chart.at(start, "comparative"):
            found += chart.after(word.meaning(by_adjective(word.value.sense)), "than")
        return found

    def _literals(self, start: int) -> list[Parse[Sense]]:
        words = self._chart.at(start, "number") + self._chart.at(start, "date")
        return [word.meaning(word.value.sense) for word in words]

    def _ranges(self, start: int) -> Tests:
        chart, found = self._chart, []
        openings = chart.at(start, "between") + chart.at(start, "from")
        for opening in [each for one in openings for each in chart.maybe(one, "year")]:
            for low in self._literals(opening.end):
                middles = chart.at(low.end, "and") + chart.at(low.end, "to")
                for middle in middles:
                    for high in self._literals(middle.end):
                        before = opening.then(low, None).then(middle, None)
                        found.append(before.then(high, Test(">=", low.value, high.value)))
        return found

    def of_text(self, start: int) -> Tests:
        chart, found = self._chart, []
        for word in chart.at(start, "text"):
            is_of_name = start > 0 and chart.word(start - 1) in ("name", "names", "title", "titles")
            for text in self.texts(word.end, word.value.sense.text != "contains" or is_of_name):
                found.append(word.then(text, Test(word.value.sense.text, text.value)))
        for first in list(found):  # "contains 'a' or 'b'"
            for joiner in chart.after(first, "or"):
                for text in self.texts(joiner.end, False):
                    found.append(joiner.then(text, first.value._replace(upper=text.value)))
        return found

    def held(self, start: int) -> Tests:
        """After "has" or "with": "the word 'x'", "the prefix 'x'"."""
        chart, found = self._chart, []
        for article in chart.maybe(Parse(start, None), "article"):
            found += [article.then(each, each.value) for each in self.of_text(article.end)]
            for text in self.texts(article.end, False) if chart.at(article.end, "piece") else []:
                found.append(article.then(text, Test("contains", text.value)))
        return found

    def frequencies(self, start: int, has_verb: bool) -> Tests:
        """ "More than 3 times"; after a verb, also "at least twice"."""
        chart = self._chart
        found = [each for test in self.at(start) for each in chart.after(test, "times")]
        for opening in [Parse(start, Test("=")), *self.operators(start)] if has_verb else []:
            for word in chart.at(opening.end, "so_often"):
                found.append(opening.then(word, opening.value._replace(operand=word.value.sense)))
        return found

    def texts(self, start: int, may_be_bare: bool) -> list[Parse[Sense]]:
        """ "The word 'x'". Unless so announced, a bare word could as well be an unknown one."""
        chart, found = self._chart, []
        for article in chart.maybe(Parse(start, None), "article"):
            for opening in chart.maybe(article, "piece"):
                words = chart.at(opening.end, "quoted")
                if opening is not article or (may_be_bare and article.end == start):
                    words = words + chart.at(opening.end, "bare")
                found += [opening.then(word, word.value.sense) for word in words]
        return found


def by_adjective(sense: Sense) -> Test:
    return Test(">" if sense.text == "highest" else "<", adjective=sense)
