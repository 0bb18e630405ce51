"""Read a clause, whatever noun it may turn out to be about."""

from typing import Final

from ..lexicon.senses import LOOSE, STEP
from .chart import Chart, Clauses, Parse, Phrases, Rule, best
from .links import Links, is_count, merged
from .meaning import (
    ANYTHING,
    NO_LINK,
    OTHER,
    RANKED_BY,
    WHEREIN,
    Clause,
    Link,
    Things,
    is_bare,
    is_measured,
    is_value,
    names_a_relation,
)
from .measured_clauses import MeasuredClauses
from .nouns import lacking

_OPENS_OTHERS: Final = frozenset({"someone", "some", "other"})
_NOT: Final = Link(negated=True)
_BY: Final = Link(preposition="by")
_NOBODY: Final = frozenset({"nothing", "someone"})
_BEFORE_AN_END: Final = ("by", "from", "into")
_LITERALS: Final = frozenset({"name", "value", "number", "date"})


class ClauseRules:
    """`phrase` reads a noun phrase, and `statement` one with a verb: "the owner is Ada"."""

    def __init__(
        self, chart: Chart, links: Links, measured: MeasuredClauses, phrase: Rule, statement: Rule
    ) -> None:
        self.chart = chart
        self.links = links
        self.phrase = phrase
        self._statement = statement
        self._measured = measured
        self._clauses: dict[int, Clauses] = {}

    def at(self, start: int) -> Clauses:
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
                    for second in self.at(word.end):
                        either = _either(first.value, second.value)
                        if either is not None:
                            found.append(first.then(word, None).then(second, either, LOOSE))
            for either_word in chart.at(start, "either"):
                found += [
                    either_word.then(c, c.value)
                    for c in self.at(either_word.end)
                    if c.value.options
                ]
            self._clauses[start] = found
        return self._clauses[start]

    def _completed(self, parse: Parse[Link]) -> Clauses:
        link, verb = parse.value, parse.value.verb
        if verb is not None and verb.category == "impact":
            return self._impact(parse)
        if link == _NOT and self._is_and_no(parse.end):  # "has tests but no owner"
            having = parse.meaning(link._replace(preposition="with"))
            return self._completed(having) + self.with_subject(parse)
        if link.preposition == WHEREIN:
            return self.with_subject(parse) if verb is None and not link.auxiliary else []
        found = (
            self._measured.with_test(parse)
            + self._measured.with_superlative(parse)
            + self._without_object(parse)
        )
        if verb is not None and verb.category == "hint" and not link.preposition:
            for filled in self.chart.after(parse, "someone"):  # "bought anything since May"
                found += self._without_object(filled)
                for word in self.chart.maybe(filled, "preposition"):
                    found += self._measured.with_test(word.meaning(link._replace(preposition="in")))
        if self.chart.has("lacking") and link.auxiliary == "be" and not (verb or link.preposition):
            found += lacking(self.chart, parse)
        is_statement = link.relative == "whose" and link._replace(relative="") == NO_LINK
        if is_statement:
            others = self._statement(parse.end)
        else:
            others = self.phrase(parse.end) + self._others(parse.end)
        if link.relative and self.chart.word(parse.end - 1) == "which":  # "in which town" asks
            others = [each for each in others if not is_bare(each.value)]
        for other in others:
            if self._is_a_grouping(parse, other):
                continue
            if self._may_follow(link, other.value) and not self._awaits_value(parse, other):
                tie = parse.then(
                    other, link, LOOSE * (link == NO_LINK and other.value.edge is not None)
                )
                for each in [tie, *self.links.depth(tie)]:
                    found.append(each.meaning(Clause(each.value, _if_shared(link, other.value))))
        if verb is None and not (link.preposition and not link.relative):
            found += self.with_subject(parse)
        if self.chart.has("nothing") and names_a_relation(link) and not link.negated:
            found += self.chart.after(
                parse.meaning(Clause(link._replace(negated=True), ANYTHING)), "nothing"
            )
        if link.negated and link.preposition == "as":  # "except those with ..."
            for those in self.chart.after(parse, "those"):
                said = [each for each in self.at(those.end) if not each.value.link.negated]
                found += [
                    those.then(each, _denied(each.value)) for each in said if each.value.other
                ]
        found += self._within(parse) if verb is None and self.chart.has("within") else []
        return found

    def _is_and_no(self, end: int) -> bool:
        chart = self.chart
        return end > 2 and chart.word(end - 1) == "no" and chart.word(end - 2) in ("and", "but")

    def _others(self, start: int) -> Phrases:
        """ "Anything", and "other models"."""
        if not self.chart.has_any(start, _OPENS_OTHERS):
            return []
        found = self.chart.after(Parse(start, ANYTHING), "someone")
        for opening in self.chart.maybe(Parse(start, None), "some"):
            for word in [] if self.chart.has("possessive") else self.chart.after(opening, "other"):
                found += [
                    word.then(each, each.value._replace(determiner=OTHER))
                    for each in self.phrase(word.end)
                ]
        return found

    def _awaits_value(self, link: Parse[Link], other: Parse[Things]) -> bool:
        """ "With name Ada" and "has the top speed" do not just say that there is one."""
        things = other.value
        is_bare_column = is_value(things) and not (
            things.filters or things.is_closed or is_measured(things)
        )
        if not is_bare_column or things.rank or (things.owner and things.owner.rank):
            return False
        is_had = link.value.auxiliary == "have" or link.value.preposition == "with"
        is_definite = is_had and self.chart.word(link.end) == "the"
        return is_definite or self.chart.has_any(other.end, _LITERALS)

    def _is_a_grouping(self, link: Parse[Link], other: Parse[Things]) -> bool:
        """ "By manager" does not just say that there is one."""
        things, chart = other.value, self.chart
        if link.value != _BY or other.end != link.end + 1 or chart.is_plural(link.end):
            return False
        return things.form == "noun" and bool(things.sorts) and not chart.at(link.end, "someone")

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
        is_bare_clause = before.value == NO_LINK
        nobody: Phrases = []
        if self.chart.has_any(before.end, _NOBODY):
            nobody = self.chart.after(Parse(before.end, ANYTHING), "nothing", "someone")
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
                if after.end == subject.end and not before.value.auxiliary:
                    continue  # "in which X" needs a verb to come
                if link.form == "ing" and (link.auxiliary == "have" or link.preposition == "with"):
                    resumed = before.then(subject, None).then(after, link._replace(auxiliary=""))
                    found += self._resumed(resumed, subject.value)
                if is_denial and link.form == "past" and link.verb and link.verb.category == "hint":
                    undone = link._replace(auxiliary="be", is_gap=False)  # "has nobody ordered"
                    found += self._without_object(before.then(subject, None).then(after, undone))
                if (
                    before.value.auxiliary == "have"
                    and link.form != "past"
                    and after.value.auxiliary not in ("have", "be")
                ):
                    continue
                is_impact = link.verb is not None and link.verb.category == "impact"
                if is_impact and (
                    before.value.auxiliary not in ("do", "modal") or link.preposition
                ):
                    continue
                if is_bare_clause and after.value.verb is None and not after.value.auxiliary:
                    continue
                if is_bare_clause and self.chart.has_any(after.end, _LITERALS):
                    continue  # in "employees work for Ada", the preposition is not stranded
                is_unmarked = not (before.value.relative or before.value.auxiliary)
                link = link._replace(relative="that") if is_unmarked else link
                tie = before.then(subject, None).then(after, link, STEP * is_unmarked)
                for each in [tie, *self.links.depth(tie)]:
                    found.append(each.meaning(Clause(each.value, _if_shared(link, subject.value))))
                found += self._unlike(tie, subject.value)
                if subject.value.joiner == "and":
                    both = Clause(link, subject.value._replace(joiner="both"))
                    found += self.chart.after(tie.meaning(both), "in_common")
        return found

    def _resumed(self, tie: Parse[Link], subject: Things) -> Clauses:
        """ "Have no models depending on them"."""
        is_back = tie.end < self.chart.size and self.chart.word(tie.end) in ("them", "it")
        clause = tie.meaning(Clause(tie.value._replace(relative="that"), subject))
        return self.chart.after(clause, "earlier") if is_back else []

    def _unlike(self, tie: Parse[Link], subject: Things) -> Clauses:
        """ "Does A depend on that B doesn't"."""
        found: Clauses = []
        if tie.value.negated or subject.form != "name" or subject.options:
            return []
        for word in self.chart.after(tie, "relative", "but"):
            for other in self.phrase(word.end):
                for denial in self.links.at(other.end) if other.value.form == "name" else []:
                    if denial.value._replace(tense="") == Link(True, auxiliary="do"):
                        pair = (subject, other.value)
                        both = Things(subject.sorts, options=pair, joiner="but_not", form="name")
                        found.append(word.then(other, None).then(denial, Clause(tie.value, both)))
        return found

    def _without_object(self, parse: Parse[Link]) -> Clauses:
        """ "Never been ordered": the verb names a relation, or the kind that records it."""
        link, verb = parse.value, parse.value.verb
        if verb is None or verb.category == "light" or link.form in ("", "ing"):
            return []
        is_aimed = parse.end < self.chart.size and self.chart.word(parse.end) in _BEFORE_AN_END
        if verb.category == "verb":
            if is_aimed or self.chart.has_any(parse.end, _LITERALS):
                return []  # what follows is its object
            if self._shares_a_subject(parse.end - 1):
                return []
            return (
                [parse.meaning(Clause(link), STEP)]
                if link.preposition == verb.particle and (link.form == "past" or not verb.particle)
                else []
            )
        flags = self._measured.flagged_by(verb) if not link.preposition else []
        if flags and link.auxiliary == "do":  # "did not survive"
            having = link._replace(verb=None, form="", auxiliary="", preposition="with")
            return [parse.meaning(Clause(having, each), LOOSE) for each in flags]
        if link.form != "past":
            return []
        dates = self._measured.dated_by(verb)  # "not shipped" is "with no shipped date"
        is_sent = parse.end < self.chart.size and self.chart.word(parse.end) in ("to", "from")
        if dates and not (link.preposition or is_sent):
            having = link._replace(verb=None, form="", preposition="with")
            return [parse.meaning(Clause(having, each), LOOSE) for each in dates]
        is_aimed = is_aimed or (bool(link.preposition) and self.chart.has_any(parse.end, _LITERALS))
        rows = [] if is_aimed else self._measured.recorded_by(verb)
        return [parse.meaning(Clause(link, each), STEP) for each in rows]

    def _shares_a_subject(self, verb: int) -> bool:
        """What X did "direct and write" is not what writes."""
        is_joined = verb > 1 and self.chart.word(verb - 1) in ("and", "or")
        return is_joined and bool(self.chart.at(verb - 2, "verb"))

    def _impact(self, parse: Parse[Link]) -> Clauses:
        """ "Break if X goes down", "break if we drop X", "affected by a change to X"."""
        link, found = parse.value, []
        if link.preposition not in ("", "by"):
            return []
        for opening in [parse] if link.preposition else self.chart.after(parse, "clause"):
            causes = self.changed(opening.end) + self.phrase(opening.end) * bool(link.preposition)
            found += [opening.then(each, Clause(link, each.value)) for each in causes]
        return found

    def changed(self, start: int) -> Phrases:
        """The X of "X goes down" and "we drop X"."""
        chart = self.chart
        found = [each for one in self.phrase(start) for each in chart.after(one, "change")]
        for actor in chart.maybe(Parse(start, None), "we"):
            for change in chart.after(actor, "changing"):
                found += [change.then(each, each.value) for each in self.phrase(change.end)]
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

    def _ranking(self, start: int) -> Clauses:
        return [
            word.then(other, Clause(Link(preposition=RANKED_BY), other.value))
            for word in self.chart.at(start, "by")
            for other in self.phrase(word.end)
        ]


def _if_shared(link: Link, things: Things) -> Things:
    """What A and B share, they both have."""
    is_shared = link.verb is not None and link.verb.text == "shared" and things.joiner == "and"
    return things._replace(joiner="both") if is_shared else things


def _denied(clause: Clause) -> Clause:
    return clause._replace(link=clause.link._replace(negated=True))


def _either(first: Clause, second: Clause) -> Clause | None:
    """ "Or" after a negation or before "and" has two scopes, so neither is read."""
    if first.link.negated or first.rank or second.rank or first.options:
        return None
    if second.link == NO_LINK and second.other is not None and second.other.form == "name":
        return None
    if second.link == NO_LINK and second.test is not None:
        second = second._replace(link=first.link)
    return Clause(first.link, options=(first, *(second.options or (second,))))
