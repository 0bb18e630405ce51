"""Read a whole question or command into queries."""

from typing import Final

from ...query.tree import Both, Table
from ..general.nouns import PLACES
from ..lexicon.forms import is_agent
from ..lexicon.senses import LOOSE, SLIGHT, STEP
from ..lexicon.times import holds_time
from .chart import Parse, Phrases, Readings, best
from .endings import Endings
from .links import is_finite
from .meaning import (
    Clause,
    Link,
    Things,
    all_of,
    implied_role,
    is_bare,
    is_measured,
    role_of,
)
from .phrases import Grammar
from .ways import WHERE
from .yes_no import YesOrNo

_WITH: Final = Link(preposition="with")


class Questions:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chart = grammar.chart
        self._graph = grammar.lexicon.graph
        self._attachment = grammar.attachment
        self._queries = grammar.attachment.queries
        self._endings = Endings(grammar)
        self._yes_or_no = YesOrNo(grammar)

    def readings(self) -> Readings:
        chart, found = self._chart, []
        openings = [Parse(0, None)]
        for _ in range(2):
            openings += [each for one in openings for each in chart.after(one, "politeness")]
        for opening in openings:
            whole = (
                self._yes_or_no.whether(opening.end)
                + self._yes_or_no.why(opening.end)
                + self._for_each(opening.end)
                + self._identified(opening.end)
            )
            for asked in self._fronted(opening.end):
                for each in [asked, *self._existing(asked)]:
                    whole += self._endings.finished(each)
            found += [opening.then(each, each.value) for each in whole]
        return found

    def _existing(self, asked: Parse[Things]) -> Phrases:
        """ "How many bookings have been made?", where no column or cell tells which have."""
        chart = self._chart
        helped = [each for one in chart.maybe(asked, "have") for each in chart.maybe(one, "be")]
        return [
            each
            for one in (helped if is_bare(asked.value) else [])
            for each in chart.after(one, "exists")
            if not (chart.at(one.end, "value") or chart.at(one.end, "name"))
        ]

    def _fronted(self, start: int) -> Phrases:
        """A question, perhaps after conditions of its own: "In 2011, who won?"."""
        grammar = self._grammar
        found = self._asked(start)
        for clause in grammar.clauses.at(start):
            link = clause.value.link
            if (
                (link.preposition or link.relative == "whose")
                and not link.is_gap
                and not link.auxiliary
            ):
                for head in self._fronted(clause.end) if self._opens_question(clause.end) else []:
                    found += grammar.nouns.attached(
                        head, clause.meaning(clause.value, SLIGHT), True
                    )
        return best(found)

    def _opens_question(self, at: int) -> bool:
        wanted = ("what", "who", "how_many", "command", "where", "when", "preposition", "clause")
        return any(self._chart.at(at, category) for category in wanted)

    def _asked(self, start: int) -> Phrases:
        chart, grammar = self._chart, self._grammar
        here = Parse(start, None)
        commands = [each for one in chart.after(here, "command") for each in chart.maybe(one, "me")]
        found = [
            opening.then(each, each.value)
            for opening in [here, *commands]
            for each in self._by_question_word(opening.end)
        ]
        found += self._in_place(start) + self._whose_role(start) + self._choice(start)
        found += self._just(start) + self._supposing(start)
        leads = [here.meaning(None, STEP), *commands]
        leads += [each for one in commands for each in chart.after(one, "a_list")]
        for word in chart.after(here, "what"):
            leads += [each for be in chart.after(word, "be") for each in chart.maybe(be, "a_list")]
        for category in ("who", "where", "when"):
            for lead in [
                each for one in chart.after(here, category) for each in chart.after(one, "be")
            ]:
                heads = [
                    each for each in grammar.phrase(lead.end) if _answers(category, each.value)
                ]
                found += [lead.then(each, each.value) for each in heads]
        for lead in leads:
            heads = [
                each for each in grammar.phrase(lead.end) if each.value.form in ("noun", "pronoun")
            ]
            found += [lead.then(each, each.value) for each in heads]
        return best(found)

    def _in_place(self, start: int) -> Phrases:
        """ "Peru is in which region?"."""
        grammar, found = self._grammar, []
        for subject in grammar.phrase(start):
            for link in grammar.links.at(subject.end):
                for word in self._chart.after(link, "what", "who") if is_finite(link.value) else []:
                    clause = Clause(link.value._replace(is_gap=True), subject.value)
                    said = subject.then(word, clause)
                    for head in [Parse(word.end, Things()), *grammar.nouns.core(word.end)]:
                        found += grammar.nouns.attached(head, said, True)
        return found

    def _supposing(self, start: int) -> Phrases:
        """ "If X goes down, what breaks?"."""
        grammar, found = self._grammar, []
        for word in self._chart.at(start, "clause"):
            for cause in grammar.clauses.changed(word.end):
                for head in self._which(cause.end):
                    for link in grammar.links.at(head.end):
                        verb = link.value.verb
                        if verb and verb.category == "impact" and not link.value.preposition:
                            before = word.then(cause, None).then(head, head.value)
                            clause = link.meaning(Clause(link.value, cause.value))
                            found += grammar.nouns.attached(before, clause)
        return found

    def _just(self, start: int) -> Phrases:
        """ "Only the views" and "just the ones in Peru" narrow the last answer."""
        chart, grammar, found = self._chart, self._grammar, []
        if grammar.earlier is None:
            return []
        for just in chart.after(Parse(start, grammar.earlier), "just"):
            for article in chart.maybe(just, "article"):
                found += grammar.modified(chart.after(article, "ones", "earlier"), False)
            for phrase in grammar.phrase(just.end):
                found += grammar.nouns.attached(just, phrase.meaning(Clause(Link(), phrase.value)))
        return found

    def _whose_role(self, start: int) -> Phrases:
        """ "Lima is the capital of what?" and "Which country is Lima the capital of?"."""
        chart, grammar, found = self._chart, self._grammar, []
        for role in grammar.filled_roles.at(start):
            for of in chart.after(role.meaning(Clause(_WITH, role.value)), "among"):
                for head in self._which(of.end):
                    found += grammar.nouns.attached(head, of, True)
        for lead in chart.maybe(Parse(start, None), "among"):
            for head in self._which(lead.end):
                for be in chart.after(lead.then(head, head.value), "be"):
                    for role in grammar.filled_roles.inverted(be.end):
                        clause = role.meaning(Clause(_WITH, role.value))
                        for whole in [clause] if lead.end > start else chart.after(clause, "among"):
                            found += grammar.nouns.attached(be, whole)
        return found

    def _identified(self, start: int) -> Readings:
        """ "Which airport is PDX?" asks for the name that goes with a code."""
        return [
            be.then(name, Both(name.value.base, head.value.base), LOOSE)
            for head in self._which(start)
            if head.value.base is not None and head.value.sorts <= self._graph.declared
            for be in self._chart.after(head, "be")
            for name in self._grammar.nouns.atoms(be.end)
            if name.value.base is not None and name.value.sorts == head.value.sorts
            if is_bare(head.value) and not name.value.has_namesakes
        ]

    def _which(self, start: int) -> Phrases:
        """ "What", or "which" and a noun."""
        found = self._chart.after(Parse(start, Things()), "what", "who")
        for word in self._chart.after(Parse(start, None), "what"):
            nouns = self._grammar.nouns.core(word.end)
            found += [word.then(each, each.value) for each in nouns if each.value.form == "noun"]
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

    def _by_question_word(self, start: int) -> Phrases:
        chart, here = self._chart, Parse(start, "")
        found = self._how(start) + self._where_and_when(start)
        fronted = [word.meaning(word.value.sense.text) for word in chart.at(start, "preposition")]
        for opening in [here, *fronted]:
            heads = []
            for word in chart.after(opening, "what", "who"):
                heads.append(word.meaning(Things()))
            for word in chart.after(opening, "what"):
                heads += [word.then(each, each.value) for each in self._subjects(word.end)]
            for word in chart.after(opening, "who"):
                people = [s for s in self._graph.sorts if is_agent(self._graph.sort_words[s])]
                heads += [
                    word.meaning(all_of(sort)._replace(determiner="unsaid"), STEP + LOOSE)
                    for sort in people
                ]
            for word in chart.after(opening, "how_many", "how_much"):
                for each in self._subjects(word.end):
                    if not is_measured(each.value) or each.value.fold in ("count", "sum"):
                        heads.append(word.then(each, each.value._replace(fold="count")))
            owners = [
                each.meaning(each.value, -LOOSE)
                for one in self._which(opening.end)
                for each in chart.after(one, "possessive")
            ]
            for word in chart.after(opening.meaning(Things()), "whose") + owners * (
                opening is here
            ):
                for each in self._grammar.statement(word.end):
                    clause = each.meaning(Clause(Link(relative="whose"), each.value))
                    found += self._grammar.nouns.attached(word, clause)
            found += self._predicated(heads, opening.value)
        return found

    def _subjects(self, start: int) -> Phrases:
        """What follows "which" or "how many": "ones", "of those" or a noun."""
        chart, grammar, here = self._chart, self._grammar, Parse(start, None)
        found = [
            each
            for each in grammar.phrase(start)
            if each.value.form == "noun" and not chart.at(start, "article")
        ]
        for word in chart.at(start, "preposition"):
            if word.value.sense.text in ("of", "among"):
                found += [word.then(each, each.value) for each in grammar.phrase(word.end)]
        found += chart.after(here.meaning(grammar.earlier or Things(), STEP), "ones")
        if grammar.earlier is not None:
            found.append(here.meaning(grammar.earlier, 2 * STEP + SLIGHT))
        return found

    def _predicated(self, heads: Phrases, preposition: str) -> Phrases:
        """A fronted preposition belongs to the first clause: "On what does X depend?"."""
        grammar = self._grammar
        if preposition:
            heads = [
                each
                for head in heads
                for clause in self._inverted(head.end, preposition)
                for each in grammar.nouns.attached(head, clause)
            ]
        found = grammar.modified(best(heads), True)
        found += [each for one in found for each in self._chart.after(one, "be")]  # "are there"
        return [each for each in found if each.value.form != "value"]

    def _inverted(self, start: int, preposition: str) -> list[Parse[Clause]]:
        return [
            clause
            for link in self._grammar.links.at(start)
            if link.value.auxiliary and not (link.value.verb or link.value.preposition)
            for clause in self._grammar.clauses.with_subject(
                link.meaning(link.value._replace(preposition=preposition))
            )
        ]

    def _where_and_when(self, start: int) -> Phrases:
        chart, found, edges = self._chart, [], self._grammar.lexicon.value_edges
        for word in chart.at(start, "where"):
            found += (
                self._predicated([word.meaning(Things())], WHERE) if self._graph.has_triples else []
            )
            for verb in self._grammar.lexicon.schema_words.verbs.unsaid.get("place", []):
                for clause in self._inverted(word.end, verb.particle):
                    link = clause.value.link._replace(verb=clause.value.link.verb or verb)
                    located = clause.meaning(clause.value._replace(link=link))
                    found += self._grammar.nouns.attached(word.meaning(Things()), located)
            places = [role_of(edge) for edge in edges if PLACES.intersection(edge.words[-1:])]
            places += [
                all_of(s)
                for s in self._graph.sorts
                if PLACES.intersection(self._graph.sort_words[s])
            ]
            found += self._predicated([word.meaning(each, LOOSE) for each in places], "in")
        for word in chart.at(start, "when"):
            times = [word.meaning(role_of(edge)) for edge in edges if holds_time(edge)]
            found += self._predicated(times, "in")
        return found

    def _how(self, start: int) -> Phrases:
        """ "How old is X?", "How is X licensed?" and "How much has X spent?"."""
        chart, found = self._chart, []
        for how in chart.at(start, "how"):
            for word in chart.at(how.end, "adjective"):
                heads = [
                    how.then(word, implied_role(edge), cost)
                    for edge, is_turned, cost in word.value.sense.measures
                    if not is_turned
                ]
                found += self._predicated(heads, "of")
        for word in chart.at(start, "how") + chart.at(start, "how_much"):
            is_sum = word.value.sense.category == "how_much"
            for clause in self._inverted(word.end, "of"):
                verb = clause.value.link.verb
                for edge in (
                    self._grammar.lexicon.value_edges if verb and verb.category == "hint" else []
                ):
                    assert verb is not None
                    is_typical = is_sum and not verb.nouns.isdisjoint(edge.words[-1:])
                    if (verb.text in edge.stems or is_typical) and is_sum == (
                        edge.type == "number"
                    ):
                        head = word.meaning(role_of(edge)._replace(fold="sum" if is_sum else ""))
                        found += self._grammar.nouns.attached(head, clause)
        return self._grammar.modified(found, True)

    def _for_each(self, start: int) -> Readings:
        """ "How many services does each team own?"."""
        found: Readings = []
        for word in self._chart.at(start, "how_many"):
            for head in self._subjects(word.end):
                for clause in self._grammar.clauses.at(head.end):
                    link, group = clause.value.link, clause.value.other
                    if group is None or group.determiner != "each" or link.negated:
                        continue
                    groups, counted = self._queries.of(group), head.value._replace(fold="count")
                    turned = link._replace(is_gap=not link.is_gap)
                    for measure, cost in self._attachment.quantities.measures(
                        group, turned, counted
                    ):
                        whole = word.then(head, None).then(clause, None)
                        found += [whole.meaning(Table(groups, (measure,)), cost)] if groups else []
        return found


def _answers(question_word: str, things: Things) -> bool:
    """Whether "who is", "where is" or "when is" can ask for this noun phrase."""
    edge = things.edge
    if things.form not in ("noun", "pronoun"):
        return False
    if question_word == "who":
        return edge is None or edge.type == "text"
    if edge is None or not edge.is_value:
        return False
    return holds_time(edge) if question_word == "when" else not PLACES.isdisjoint(edge.words[-1:])
