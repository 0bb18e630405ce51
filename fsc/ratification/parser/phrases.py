"""Read noun phrases and the clauses that follow them. Each holds the other, so they are one job."""

from typing import Final

from ...query.tree import TEXT_TESTS
from ..lexicon.edges import Edge
from ..lexicon.lattice import Lexicon
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP, Sense
from .attachment import Attachment
from .chart import Chart, Parse, best
from .comparisons import comparisons, holds_time
from .links import Links, is_count, is_finite, merged
from .literal_tests import OPENS_A_TEST, LiteralTests, by_adjective
from .meaning import (
    RANKED_BY,
    Clause,
    Link,
    Test,
    Things,
    all_of,
    is_identity,
    is_measured,
    is_value,
    narrowed,
    role_of,
)
from .nouns import OPENS_A_NOUN, Nouns, Phrases

Clauses = list[Parse[Clause]]
_OF: Final = Link(preposition="of")
_OPENS_A_PHRASE: Final = OPENS_A_NOUN | frozenset(
    """article all each_one some earlier earlier_own those name_of more quoted piece""".split()
)


class Grammar:
    """`earlier` is what "it" and "those" stand for, if anything."""

    def __init__(
        self, chart: Chart, lexicon: Lexicon, attachment: Attachment, earlier: Things | None
    ) -> None:
        self.chart = chart
        self.lexicon = lexicon
        self.attachment = attachment
        self.earlier = earlier
        self.links = Links(chart)
        self.tests = LiteralTests(chart)
        self.nouns = Nouns(chart, attachment, self.tests.at)
        self._phrases: dict[int, Phrases] = {}
        self._singles: dict[int, Phrases] = {}
        self._clauses: dict[int, Clauses] = {}

    def phrase(self, start: int) -> Phrases:
        if not self.chart.has_any(start, _OPENS_A_PHRASE):
            return []
        if start not in self._phrases:
            self._phrases[start] = self.nouns.coordinated(start, self._single)
        return self._phrases[start]

    def _single(self, start: int) -> Phrases:
        if start not in self._singles:
            found = self._determined(start)
            for owner in found:  # grows, for "Ada's spouse's office"
                for mark in self.chart.after(owner, "possessive"):
                    found += self._possessed(mark)
            found += self._special(start)
            self._singles[start] = self.modified(best(found), False)
        return self._singles[start]

    def _possessed(self, owner: Parse[Things]) -> Phrases:
        clause = owner.meaning(Clause(_OF, owner.value))
        return [
            each
            for noun in self.nouns.core(owner.end)
            if noun.value.form == "noun"
            for each in self.nouns.attached(noun, clause, True)
        ]

    def _determined(self, start: int) -> Phrases:
        chart, found = self.chart, []
        openings = [Parse(start, "")]
        for determiner, category in (("all", "all"), ("each", "each_one"), ("some", "some")):
            openings += chart.after(Parse(start, determiner), category)
        openings += [each for opening in openings for each in chart.after(opening, "article")]
        for opening in openings:
            for noun in self.nouns.core(opening.end):
                things = noun.value
                if opening.value and things.determiner in ("", "rows"):
                    things = things._replace(determiner=opening.value)
                found.append(opening.then(noun, things))
        for word in chart.at(start, "name_of"):  # a director is nothing but a name
            for noun in self._determined(word.end):
                edge = noun.value.edge
                if (
                    edge is not None
                    and edge.is_value
                    and edge.type == "text"
                    and noun.value.form == "noun"
                ):
                    found.append(word.then(noun, noun.value, SLIGHT))
        if self.earlier is not None:
            found += chart.after(Parse(start, self.earlier), "earlier")
            for own in chart.after(Parse(start, self.earlier), "earlier_own"):
                found += self._possessed(own)
            for those in chart.after(Parse(start, Clause(Link(), self.earlier)), "those"):
                for noun in self.nouns.core(those.end):
                    found += (
                        self.nouns.attached(noun, those, True) if noun.value.form == "noun" else []
                    )
        return found

    def _special(self, start: int) -> Phrases:
        """ "Ada as their manager" and "'x' in their name"."""
        chart, found = self.chart, []
        said = [atom.meaning(Clause(Link(), atom.value)) for atom in self.nouns.atoms(start)]
        said += [t.meaning(Clause(Link(), test=t.value)) for t in self.tests.at(start)]
        texts = [
            text.meaning(Clause(Link(), test=Test("contains", text.value)))
            for text in self.tests.texts(start, False)
            if not self.nouns.atoms(start)
        ]
        for clauses, prepositions in ((said, ("as", "for")), (texts, ("in",))):
            for clause in clauses:
                for word in chart.at(clause.end, "preposition"):
                    if word.value.sense.text in prepositions:
                        for opening in chart.maybe(
                            clause.then(word, clause.value), "article", "earlier_own"
                        ):
                            for noun in self.nouns.core(opening.end):
                                if noun.value.edge is not None and not noun.value.is_closed:
                                    found += [
                                        e
                                        for e in self.nouns.attached(noun, opening, True)
                                        if not e.value.is_closed
                                    ]
        for clause in [
            each for one in said for each in chart.after(one, "be")
        ]:  # "Ada is the lead"
            for opening in chart.after(clause, "article"):
                for noun in self.nouns.core(opening.end):
                    if is_value(noun.value) and not noun.value.is_closed:
                        stated = self.nouns.attached(noun, opening, True)
                        found += [each for each in stated if each.value.form == "value"]
        return found + self._compared(start)

    def _compared(self, start: int) -> Phrases:
        """ "A larger area than Egypt"."""
        chart, found = self.chart, []
        for opening in chart.maybe(Parse(start, None), "article"):
            words = [
                word.meaning(Test(word.value.sense.text)) for word in chart.at(opening.end, "more")
            ]
            words += [
                w.meaning(by_adjective(w.value.sense)) for w in chart.at(opening.end, "comparative")
            ]
            for word in words:
                for noun in self.nouns.core(word.end):
                    for than in chart.after(
                        opening.then(word, None).then(noun, noun.value), "than"
                    ):
                        for test in self._against(Parse(than.end, word.value)):
                            found += self.nouns.attached(
                                than, test.meaning(Clause(Link(), test=test.value))
                            )
        return found

    def modified(self, heads: Phrases, is_subject: bool) -> Phrases:
        """Each head with every run of clauses after it. Only a subject takes a main verb."""
        found = list(heads)
        # A phrase, whether its last clause ended in a noun, and whether it has had a verb.
        frontier = [(head, False, False) for head in heads]
        while frontier:
            longer: dict[Parse[Things], tuple[bool, bool]] = {}
            for head, ends_in_noun, has_verb in frontier:
                things = head.value
                is_fixed = things.form in ("name", "value") and not is_subject
                for clause, is_joined in self._following(head.end):
                    link, other = clause.value.link, clause.value.other
                    is_main = is_finite(link) and not (has_verb and is_joined)
                    is_filling = (
                        things.edge is not None and not things.is_closed and is_identity(link)
                    )
                    is_filling = is_filling or (bool(things.fold) and clause.value.test is not None)
                    if is_fixed or (is_main and not is_subject and not is_filling):
                        continue
                    if is_joined and head in heads and not is_subject:
                        continue
                    subject = self._sealed(head) if is_finite(link) and not is_joined else head
                    far = LOOSE if ends_in_noun and not (is_joined or is_finite(link)) else 0
                    for each in self.nouns.attached(subject, clause.meaning(clause.value, far)):
                        is_noun = other is not None and other.form == "noun"
                        longer[each] = (is_noun, has_verb or bool(link.relative) or is_finite(link))
            kept = best(list(longer))
            found += kept
            frontier = [(each, *longer[each]) for each in kept]
        return best(found)

    def _sealed(self, head: Parse[Things]) -> Parse[Things]:
        """In "Which of the 3 largest are landlocked?", the ranking comes before the condition."""
        things = head.value
        if things.rank is None or is_value(things) or is_measured(things):
            return head
        query = self.attachment.queries.of(things)
        return head if query is None else head.meaning(Things(things.sorts, query))

    def _following(self, start: int) -> list[tuple[Parse[Clause], bool]]:
        found = [(clause, False) for clause in self.clauses(start)]
        for word in self.chart.at(start, "and") + self.chart.at(start, "but"):
            found += [(word.then(clause, clause.value), True) for clause in self.clauses(word.end)]
        return found

    def clauses(self, start: int) -> Clauses:
        if start == self.chart.size:
            return []
        if start not in self._clauses:
            chart = self.chart
            found = self._ranking(start)
            for link in self.links.at(start):
                found += self._completed(link)
            found = best(found)
            for first in list(found):
                for word in chart.at(first.end, "or"):
                    for second in self.clauses(word.end):
                        either = _either(first.value, second.value)
                        if either is not None:
                            found.append(first.then(word, None).then(second, either, LOOSE))
            for either_word in chart.at(start, "either"):
                found += [
                    either_word.then(c, c.value)
                    for c in self.clauses(either_word.end)
                    if c.value.options
                ]
            self._clauses[start] = found
        return self._clauses[start]

    def _completed(self, parse: Parse[Link]) -> Clauses:
        link, verb = parse.value, parse.value.verb
        if verb is not None and verb.category == "impact":
            return self._impact(parse)
        found = self._with_test(parse) + self._with_superlative(parse) + self._without_object(parse)
        is_statement = link.relative == "whose" and link._replace(relative="") == Link()
        if is_statement:
            others = self.modified(self.phrase(parse.end), True)
        else:
            others = self.phrase(parse.end) + self._others(parse.end)
        for other in others:
            if self._may_follow(link, other.value):
                tie = parse.then(
                    other, link, LOOSE * (link == Link() and other.value.edge is not None)
                )
                for each in [tie, *self.links.depth(tie)]:
                    found.append(each.meaning(Clause(each.value, other.value)))
        if verb is None and not (link.preposition and not link.relative):
            found += self.with_subject(parse)
        if link.negated and link.preposition == "as":  # "except those with ..."
            for those in self.chart.after(parse, "those"):
                said = [each for each in self.clauses(those.end) if not each.value.link.negated]
                found += [
                    those.then(each, _denied(each.value)) for each in said if each.value.other
                ]
        found += self._within(parse) if verb is None else []
        return found

    def _others(self, start: int) -> Phrases:
        """ "Anything", and "other models"."""
        found = self.chart.after(Parse(start, Things()), "someone")
        for opening in self.chart.maybe(Parse(start, None), "some"):
            for word in self.chart.after(opening, "other"):
                found += [word.then(each, each.value) for each in self.phrase(word.end)]
        return found

    def _may_follow(self, link: Link, other: Things) -> bool:
        """With no verb or preposition, only a name or a condition can follow a noun."""
        if (
            link.verb
            or link.preposition
            or link.auxiliary in ("be", "have")
            or link.relative == "whose"
        ):
            return True
        is_condition = other.form in ("name", "value") or (is_value(other) and bool(other.filters))
        return is_condition and not link.relative and not link.auxiliary

    def with_subject(self, before: Parse[Link]) -> Clauses:
        """ "That X depends on", "does X have", "is X in"."""
        found = []
        is_bare_clause = before.value == Link()
        nobody = self.chart.after(Parse(before.end, Things()), "nothing", "someone")
        for subject in self.phrase(before.end) + nobody:
            is_denial = subject in nobody and bool(self.chart.at(before.end, "nothing"))
            for after in self.links.at(subject.end):
                link = merged(
                    before.value, after.value._replace(negated=True) if is_denial else after.value
                )
                if is_denial and after.value.negated:
                    continue
                if link is None or (subject.value.form == "value" and is_bare_clause):
                    continue
                if not (link.verb or link.preposition or after.value.auxiliary == "have"):
                    continue
                if (
                    before.value.auxiliary == "have"
                    and link.form != "past"
                    and after.value.auxiliary != "have"
                ):
                    continue
                if is_bare_clause and after.value.verb is None and not after.value.auxiliary:
                    continue
                tie = before.then(subject, None).then(after, link, STEP * is_bare_clause)
                for each in [tie, *self.links.depth(tie)]:
                    found.append(each.meaning(Clause(each.value, subject.value)))
        return found

    def _without_object(self, parse: Parse[Link]) -> Clauses:
        """ "Never been ordered": the verb names a relation, or the kind that records it."""
        link, verb = parse.value, parse.value.verb
        if verb is None or verb.category == "light" or link.form in ("", "ing"):
            return []
        if verb.category == "verb":
            return (
                [parse.meaning(Clause(link), STEP)]
                if link.preposition == verb.particle and (link.form == "past" or not verb.particle)
                else []
            )
        rows = self._recorded_by(verb) if link.form == "past" else []
        return [parse.meaning(Clause(link, each), STEP) for each in rows]

    def _recorded_by(self, verb: Sense) -> list[Things]:
        graph = self.lexicon.graph
        stems = graph.sort_stems if verb.category == "hint" else {}
        return [all_of(sort) for sort in graph.sorts if verb.text in stems.get(sort, ())]

    def _impact(self, parse: Parse[Link]) -> Clauses:
        """ "Break if X goes down", "break if we drop X", "affected by a change to X"."""
        chart, found = self.chart, []
        link = parse.value
        if link.preposition not in ("", "by"):
            return []
        for opening in [parse] if link.preposition else chart.after(parse, "clause"):
            for actor in chart.maybe(opening, "we"):
                for change in chart.after(actor, "changing"):
                    found += [
                        change.then(o, Clause(link, o.value)) for o in self.phrase(change.end)
                    ]
            for other in self.phrase(opening.end):
                whole = opening.then(other, Clause(link, other.value))
                found += chart.after(whole, "change") + ([whole] if link.preposition else [])
        return found

    def _within(self, parse: Parse[Link]) -> Clauses:
        """ "Within two borders of Portugal"."""
        chart, found = self.chart, []
        for within in chart.after(parse, "within"):
            for number in chart.at(within.end, "number"):
                for other in self.phrase(number.end) if is_count(number.value) else []:
                    things = other.value
                    if things.is_closed and not is_value(things) and not is_measured(things):
                        near = things._replace(repeat=f"{{1,{number.value.sense.number}}}")
                        found.append(
                            within.then(number, None).then(other, Clause(parse.value, near))
                        )
        return found

    def _with_test(self, parse: Parse[Link]) -> Clauses:
        link, found = parse.value, []
        if not self.chart.has_any(parse.end, OPENS_A_TEST):
            return []
        tests = self.tests.at(parse.end) + self.tests.of_text(parse.end)
        for opening in self.tests.operators(parse.end):
            tests = tests + self._against(opening)
        for test in tests:
            found.append(parse.then(test, Clause(link, test=test.value)))
            for edge, cost in self._columns_for(link, test.value):
                for filter in comparisons(edge, test.value, self.attachment.queries):
                    other = narrowed(role_of(edge), filter)._replace(form="value")
                    found.append(parse.then(test, Clause(link, other), cost))
        for pair in self.tests.pairs(parse.end):  # "in both 1989 and 1990"
            joiner, first, second = pair.value
            for edge, cost in self._columns_for(link, first):
                ways = [
                    comparisons(edge, each, self.attachment.queries) for each in (first, second)
                ]
                if all(ways):
                    options = tuple(
                        [narrowed(role_of(edge), way[0])._replace(form="value") for way in ways]
                    )
                    other = Things(edge.targets, options=options, joiner=joiner, form="value")
                    found.append(parse.then(pair, Clause(link, other), cost))
        for times in self._frequencies(parse.end):
            found.append(parse.then(times, Clause(link, times.value)))
        return found

    def _against(self, opening: Parse[Test]) -> list[Parse[Test]]:
        """A comparison with another thing's value, or with the average."""
        chart, test = self.chart, opening.value
        others = [] if chart.at(opening.end, "number") else self.phrase(opening.end)
        found = [
            opening.then(o, test._replace(than=o.value)) for o in others if not o.value.needs_noun
        ]
        for article in chart.maybe(opening, "article"):
            for word in chart.at(article.end, "fold"):
                if word.value.sense.text == "mean":
                    found.append(
                        article.then(word, test._replace(than=Things(fold="mean", form="unsaid")))
                    )
        for literal in self.tests.at(opening.end):
            if literal.value.op == "=" and literal.value.upper is None:
                found.append(opening.then(literal, test._replace(operand=literal.value.operand)))
        return found

    def _columns_for(self, link: Link, test: Test) -> list[tuple[Edge, int]]:
        """The columns that a comparison may be about when it names none."""
        if test.adjective is not None:
            return [(edge, cost + SLIGHT) for edge, _, cost in test.adjective.measures]
        operand, verb, edges = test.operand, link.verb, self.lexicon.value_edges
        if test.op in TEXT_TESTS:
            return []
        if test.is_of_time or (operand is not None and operand.moment is not None):
            is_said = test.op != "=" or link.preposition in (
                "in",
                "on",
                "during",
                "from",
                "for",
                "of",
                "at",
            )
            times = [(edge, LOOSE) for edge in edges if holds_time(edge) and is_said]
        else:
            times = []
        if verb is None or verb.category != "hint" or test.is_of_time:
            return times
        if times and test.op == "=":
            return times
        named = [e for e in edges if verb.text in e.stems or not verb.nouns.isdisjoint(e.words)]
        named = [edge for edge in named if not edge.is_identifier]
        return times + [(edge, FAR if test.op == "=" else SLIGHT) for edge in named]

    def _frequencies(self, start: int) -> Phrases:
        """ "More than 3 times": the rows are those of the column that this is said of."""
        found = []
        for test in self.tests.at(start):
            for times in self.chart.after(test, "times"):
                for sort in self.lexicon.graph.sorts:
                    ways = self.attachment.quantities.counted(all_of(sort), test.value)
                    found += [times.meaning(things, STEP) for things, _ in ways]
        return found

    def _with_superlative(self, parse: Parse[Link]) -> Clauses:
        """ "Is the largest", "lasts the longest", "appears most often"."""
        link, found = parse.value, []
        if link.negated or link.preposition or not (link.auxiliary or link.verb):
            return []
        for opening in self.chart.maybe(parse.meaning(1), "article"):
            for word in self.nouns.superlatives(opening):
                rank, adjective = word.value
                is_plain = link.verb is None or link.verb.category == "light"
                if adjective is not None and adjective.category == "superlative":
                    for edge, is_turned, cost in adjective.measures:
                        own = rank._replace(lowest=rank.lowest != is_turned)
                        found.append(
                            word.meaning(Clause(link, role_of(edge)._replace(extreme=own)), cost)
                        )
                elif link.verb is not None and link.form == "past" and self._recorded_by(link.verb):
                    most = rank._replace(by_frequency=True)  # "was ordered the most"
                    for rows in self._recorded_by(link.verb):
                        found.append(word.meaning(Clause(link, rows._replace(extreme=most)), STEP))
                elif is_plain and (adjective is None or link.verb is not None):
                    often = rank._replace(by_frequency=rank.by_frequency or adjective is not None)
                    found.append(word.meaning(Clause(link, rank=often)))
                elif adjective is not None:  # "spent the most"
                    for edge, cost in self._columns_for(link, Test(">")):
                        if edge.type == "number":
                            other = role_of(edge)._replace(extreme=rank._replace(by_frequency=True))
                            found.append(word.meaning(Clause(link, other), cost))
        return found

    def _ranking(self, start: int) -> Clauses:
        return [
            word.then(other, Clause(Link(preposition=RANKED_BY), other.value))
            for word in self.chart.at(start, "by")
            for other in self.phrase(word.end)
        ]


def _denied(clause: Clause) -> Clause:
    return clause._replace(link=clause.link._replace(negated=True))


def _either(first: Clause, second: Clause) -> Clause | None:
    """ "Or" after a negation or before "and" has two scopes, so neither is read."""
    if first.link.negated or first.rank or second.rank or first.options:
        return None
    if second.link == Link() and second.test is not None:
        second = second._replace(link=first.link)
    return Clause(first.link, options=(first, *(second.options or (second,))))
