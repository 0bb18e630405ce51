"""Read the questions whose words are not in the usual order: "Peru is in which region?"."""

from typing import Final

from ...query.tree import Both
from ..lexicon.senses import LOOSE, STEP
from .chart import Parse, Phrases, Readings
from .links import is_finite
from .meaning import ANYTHING, Clause, Link, is_bare, is_measured
from .phrases import Grammar

_WITH: Final = Link(preposition="with")
_WHOSE: Final = Link(relative="whose")
_ASKING: Final = frozenset({"what", "who", "how_many"})


class Reordered:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chart = grammar.chart
        self._nouns = grammar.nouns

    def at(self, start: int) -> Phrases:
        chart, found = self._chart, self._whose(start)
        if chart.has_later(start, _ASKING):
            found += self._in_place(start) + self._role_in_place(start) + self._supposing(start)
        if chart.has("among"):
            found += self._role_inverted(start)
        return found + self._choice(start) if chart.has("or") else found

    def identified(self, start: int) -> Readings:
        """ "Which airport is PDX?" asks for the name that goes with a code."""
        declared = self._grammar.lexicon.graph.declared
        return [
            be.then(name, Both(name.value.base, head.value.base), LOOSE)
            for head in self._which(start)
            if head.value.base is not None and head.value.sorts <= declared
            for be in self._chart.after(head, "be")
            for name in self._nouns.atoms(be.end)
            if name.value.base is not None and name.value.sorts == head.value.sorts
            if is_bare(head.value) and not name.value.has_namesakes
        ]

    def _which(self, start: int) -> Phrases:
        """ "What", or "which" and a noun."""
        found = self._chart.after(Parse(start, ANYTHING), "what", "who")
        for word in self._chart.at(start, "what"):
            nouns = self._nouns.core(word.end)
            found += [word.then(each, each.value) for each in nouns if each.value.form == "noun"]
        return found

    def _whose(self, start: int) -> Phrases:
        """ "Whose capital is Lima?" and "Which country's capital is Lima?"."""
        chart = self._chart
        owners = chart.after(Parse(start, ANYTHING), "whose")
        for head in self._which(start) if chart.has("possessive") else []:
            owners += chart.after(head.meaning(head.value, -LOOSE), "possessive")
        return [
            each
            for owner in owners
            for said in self._grammar.statement(owner.end)
            for each in self._nouns.attached(owner, said.meaning(Clause(_WHOSE, said.value)))
        ]

    def _in_place(self, start: int) -> Phrases:
        grammar, found = self._grammar, []
        for subject in grammar.phrase(start):
            for link in grammar.links.at(subject.end):
                for word in self._chart.after(link, "what", "who") if is_finite(link.value) else []:
                    clause = Clause(link.value._replace(is_gap=True), subject.value)
                    said = subject.then(word, clause)
                    for head in [Parse(word.end, ANYTHING), *self._nouns.core(word.end)]:
                        found += self._nouns.attached(head, said, True)
                for word in self._chart.after(link, "how_many") if is_finite(link.value) else []:
                    clause = Clause(link.value._replace(is_gap=True), subject.value)
                    for noun in self._nouns.core(word.end):
                        counted = noun.meaning(noun.value._replace(fold="count"))
                        if noun.value.form == "noun" and not is_measured(noun.value):
                            found += self._nouns.attached(counted, subject.then(word, clause), True)
        return found

    def _role_in_place(self, start: int) -> Phrases:
        """ "Lima is the capital of what?"."""
        return [
            each
            for role in self._grammar.filled_roles.at(start)
            for of in self._chart.after(role.meaning(Clause(_WITH, role.value)), "among")
            for head in self._which(of.end)
            for each in self._nouns.attached(head, of, True)
        ]

    def _role_inverted(self, start: int) -> Phrases:
        """ "Which country is Lima the capital of?", or with "of" first."""
        chart, found = self._chart, []
        for lead in chart.maybe(Parse(start, None), "among"):
            for head in self._which(lead.end):
                for be in chart.after(lead.then(head, head.value), "be"):
                    for role in self._grammar.filled_roles.inverted(be.end):
                        clause = role.meaning(Clause(_WITH, role.value), STEP + LOOSE)
                        for whole in [clause] if lead.end > start else chart.after(clause, "among"):
                            found += self._nouns.attached(be, whole)
        return found

    def _supposing(self, start: int) -> Phrases:
        """ "If X goes down, what breaks?"."""
        grammar, found = self._grammar, []
        for word in self._chart.maybe(Parse(start, None), "clause"):
            for cause in grammar.clauses.changed(word.end):
                for head in self._which(cause.end):
                    before = word.then(cause, None).then(head, head.value)
                    for link in grammar.links.at(head.end):
                        verb = link.value.verb
                        if verb and verb.category == "impact" and not link.value.preposition:
                            clause = link.meaning(Clause(link.value, cause.value))
                            found += self._nouns.attached(before, clause)
        return found

    def _choice(self, start: int) -> Phrases:
        """ "Which country is larger, Peru or Chile?"."""
        return [
            verb.then(each, each.value)
            for head in self._which(start)
            for verb in self._chart.after(head, "be", "have")
            for each in self._grammar.comparing.choice(verb.end)
            if is_bare(head.value) and each.value.sorts >= head.value.sorts
        ]
