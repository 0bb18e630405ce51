"""Read a role that comes after what fills it: "Ada as their manager", "'x' in their name"."""

from typing import Final

from .chart import Chart, Clauses, Parse, Phrases
from .literal_tests import OPENS_A_TEST, LiteralTests
from .meaning import NO_LINK, Clause, Test, is_bare
from .nouns import Nouns

_OPENS_A_FILLING: Final = OPENS_A_TEST | {"name", "value", "flag", "article", "piece", "quoted"}
_NOUNS: Final = frozenset({"role", "kind"})


class FilledRoles:
    def __init__(self, chart: Chart, nouns: Nouns, tests: LiteralTests) -> None:
        self._chart = chart
        self._nouns = nouns
        self._tests = tests

    def at(self, start: int) -> Phrases:
        chart = self._chart
        if not (chart.has_any(start, _OPENS_A_FILLING) and chart.has_later(start + 1, _NOUNS)):
            return []
        atoms, found = self._atoms(start), []
        said = atoms + [t.meaning(Clause(NO_LINK, test=t.value)) for t in self._tests.at(start)]
        for clause in said:
            found += self._after(clause, ("as", "for"))
            for be in self._chart.after(clause, "be"):  # "Ada is the lead"
                for opening in self._chart.maybe(be, "article"):
                    found += [each for each in self._role(opening) if each.value.form == "value"]
        for text in [] if atoms else self._tests.texts(start, False):
            found += self._after(
                text.meaning(Clause(NO_LINK, test=Test("contains", text.value))), ("in",)
            )
        return found

    def inverted(self, start: int) -> Phrases:
        """ "Lima the capital", as in "What is Lima the capital of?"."""
        return [
            each
            for atom in self._atoms(start)
            for opening in self._chart.after(atom, "article")
            for each in self._role(opening)
            if each.value.form == "value"
        ]

    def _atoms(self, start: int) -> Clauses:
        return [atom.meaning(Clause(NO_LINK, atom.value)) for atom in self._nouns.atoms(start)]

    def _after(self, filling: Parse[Clause], prepositions: tuple[str, ...]) -> Phrases:
        chart, found = self._chart, []
        for word in chart.at(filling.end, "preposition"):
            if word.value.sense.text in prepositions:
                before = filling.then(word, filling.value)
                for opening in chart.maybe(before, "article", "earlier_own"):
                    found += self._role(opening) + self._kind(opening)
        return found

    def _role(self, filling: Parse[Clause]) -> Phrases:
        return [
            each
            for noun in self._nouns.core(filling.end)
            if noun.value.edge is not None and not noun.value.is_closed
            for each in self._nouns.attached(noun, filling, True)
            if not each.value.is_closed
        ]

    def _kind(self, filling: Parse[Clause]) -> Phrases:
        """ "Ada as an author", where authors are a table and Ada is one."""
        name = filling.value.other
        if name is None or name.form != "name":
            return []
        nouns = self._nouns.core(filling.end)
        return [
            filling.then(n, name) for n in nouns if is_bare(n.value) and n.value.sorts == name.sorts
        ]
