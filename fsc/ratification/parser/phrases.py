"""Read a noun phrase: its determiner, its owners, and the clauses that follow it."""

from typing import Final

from ..lexicon.forms import is_agent
from ..lexicon.lattice import Lexicon
from ..lexicon.senses import FAR, SLIGHT, STEP
from ..lexicon.times import holds_time
from .attachment import Attachment
from .chart import Chart, Parse, Phrases, best
from .clauses import ClauseRules
from .comparing import Comparing
from .coordination import coordinated
from .filled_roles import FilledRoles
from .holders import is_of_the_same_row
from .links import Links, is_finite
from .literal_tests import LiteralTests
from .meaning import (
    ANYTHING,
    COMPOUND,
    NO_LINK,
    Clause,
    Link,
    Rank,
    Things,
    is_bare,
    is_identity,
    is_measured,
    is_value,
    pull_of_last_noun,
)
from .measured_clauses import MeasuredClauses
from .nouns import OPENS_A_NOUN, Nouns

_COMPOUND: Final = Link(preposition=COMPOUND)
_OWNING: Final = ("of", "for")
_NOT: Final = Link(negated=True)
_OF: Final = Link(preposition="of")
_OPENS_A_PHRASE: Final = OPENS_A_NOUN | frozenset(
    """article all each_one some earlier earlier_own those name_of more quoted piece same""".split()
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
        self.nouns = Nouns(chart, attachment, self.tests)
        self._phrases: dict[int, Phrases] = {}
        self._singles: dict[int, Phrases] = {}
        self.measured = MeasuredClauses(chart, lexicon, attachment, self.tests, self.phrase)
        self.filled_roles = FilledRoles(chart, self.nouns, self.tests)
        self.comparing = Comparing(chart, attachment, self.nouns, self.measured, self.phrase)
        self.clauses = ClauseRules(chart, self.links, self.measured, self.phrase, self.statement)

    def phrase(self, start: int) -> Phrases:
        if not self.chart.has_any(start, _OPENS_A_PHRASE):
            return []
        if start not in self._phrases:
            self._phrases[start] = coordinated(self.chart, start, self._single)
        return self._phrases[start]

    def statement(self, start: int) -> Phrases:
        return self.modified(self.phrase(start), True)

    def _single(self, start: int) -> Phrases:
        if start not in self._singles:
            found = self._determined(start)
            for owner in found:  # grows, for "Ada's spouse's office"
                for mark in self.chart.after(owner, "possessive"):
                    found += self._possessed(mark)
            found += self.filled_roles.at(start) + self.comparing.at(start)
            found += self._most_done(start) if self.chart.has("most") else []
            found += self._of_two_kinds(found) if self.chart.has("and") else []
            self._singles[start] = self.modified(best(found), False)
        return self._singles[start]

    def _most_done(self, start: int) -> Phrases:
        """ "The most rented film" is the film that was rented the most."""
        chart, found = self.chart, []
        for most in chart.at(start, "most"):
            rank = Rank(1, most.value.sense.text == "lowest")
            for verb in [each for each in chart.at(most.end, "hint") if each.value.form == "past"]:
                link = Link(auxiliary="be", verb=verb.value.sense, form="past")
                for said in self.measured.most_done(most.then(verb, link), rank):
                    for noun in self.nouns.core(verb.end):
                        is_a_kind = noun.value.form == "noun" and noun.value.edge is None
                        found += self.nouns.attached(noun, said, True) if is_a_kind else []
        return found

    def _of_two_kinds(self, heads: Phrases) -> Phrases:
        """ "The phones of customers and suppliers" are in two columns, one for each table."""
        columns = [each for each in heads if is_value(each.value) and each.value.form == "noun"]
        found = []
        for first in columns if len(columns) > 1 else []:
            for of in self.chart.at(first.end, "preposition"):
                for one in self._owning(first, of.end) if of.value.sense.text in _OWNING else []:
                    for word in self.chart.after(first.then(of, None).then(one, None), "and"):
                        for second in [each for each in columns if each.end == first.end]:
                            for other in self._owning(second, word.end):
                                both = Things(options=(one.value, other.value), joiner="or")
                                if other.value.owner != one.value.owner:
                                    found.append(word.then(other, both, second.cost + SLIGHT))
        return found

    def _owning(self, column: Parse[Things], start: int) -> Phrases:
        """The column, of the kind that is named here if that is its own table."""
        things = column.value
        return [
            kind.meaning(things._replace(owner=kind.value, is_closed=True))
            for kind in self._determined(start)
            if things.edge and kind.value.sorts == {things.edge.source} and is_bare(kind.value)
            if not (things.filters or things.rank or is_measured(things))
        ]

    def _possessed(self, owner: Parse[Things]) -> Phrases:
        is_a_kind = is_bare(owner.value) and not owner.value.determiner  # "whose artist's name is"
        clause = owner.meaning(Clause(_COMPOUND if is_a_kind else _OF, owner.value))
        return [
            each
            for noun in self.nouns.core(owner.end)
            if noun.value.form == "noun"
            for each in self.nouns.attached(noun, clause, True)
        ]

    def _determined(self, start: int) -> Phrases:
        chart, found = self.chart, []
        openings = [Parse(start, "")]
        for determiner, category in (("all", "all"), ("each", "each_one")):
            openings += chart.after(Parse(start, determiner), category)
        for word in chart.at(start, "some"):
            openings.append(word.meaning("any" if word.value.sense.text == "any" else "some"))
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
            for those in chart.after(Parse(start, Clause(NO_LINK, self.earlier)), "those"):
                for noun in self.nouns.core(those.end):
                    found += (
                        self.nouns.attached(noun, those, True) if noun.value.form == "noun" else []
                    )
        return found

    def modified(self, heads: Phrases, is_subject: bool) -> Phrases:
        """Each head with every run of clauses after it. Only a subject takes a main verb."""
        found = list(heads)
        # A phrase, what it costs to pass over its last noun, and whether it has had a verb.
        frontier = [(head, 0, False) for head in heads]
        while frontier:
            longer: dict[Parse[Things], tuple[int, bool]] = {}
            for head, after_noun, has_verb in frontier:
                things = head.value
                is_fixed = things.form in ("name", "value") and not is_subject
                for clause, is_joined in self._following(head.end):
                    link, other = clause.value.link, clause.value.other
                    is_main = is_finite(link) and not (has_verb and is_joined)
                    is_filling = (
                        things.edge is not None and not things.is_closed and is_identity(link)
                    )
                    is_filling = is_filling or (bool(things.fold) and clause.value.test is not None)
                    is_stray = is_main and not is_subject and not is_filling
                    if is_fixed or (is_stray and not _lacks_that(link, head in heads)):
                        continue
                    if is_joined and head in heads and not is_subject:
                        continue
                    is_who = things == ANYTHING or (
                        things.determiner == "unsaid" and is_bare(things)
                    )
                    if is_subject and is_who and link == NO_LINK and other is not None:
                        continue  # "Which owner is Bob?" does not ask for what Bob owns
                    if is_subject and is_who and _is_its_own_subject(clause.value):
                        continue
                    if self._compares_columns(head, clause):
                        continue
                    is_name = link == NO_LINK and other is not None and other.form == "name"
                    if is_name and (after_noun or things.is_closed):
                        continue  # a name is put only beside the noun that it follows
                    is_run_on = not (is_joined or is_finite(link) or is_bare(things))
                    if is_run_on and self._is_of_the_last_word(head, clause.value):
                        continue
                    subject = self._sealed(head) if is_finite(link) and not is_joined else head
                    far = 0 if is_joined or is_finite(link) else after_noun
                    far += FAR * is_stray + FAR * (bool(far) and self._is_not_who(head))
                    if is_joined and link == _NOT and other is not None and other.form == "name":
                        far = STEP  # "border France but not Spain" is about Spain's borders
                    for each in self.nouns.attached(subject, clause.meaning(clause.value, far)):
                        pull = pull_of_last_noun(clause.value)
                        longer[each] = (pull, has_verb or bool(link.relative) or is_finite(link))
            kept = best(list(longer))
            found += kept
            frontier = [(each, *longer[each]) for each in kept]
        return best(found)

    def _is_of_the_last_word(self, head: Parse[Things], clause: Clause) -> bool:
        """Whether a clause cannot pass over the word before it, to be about the head."""
        chart, last, other = self.chart, head.end - 1, clause.other
        if self.lexicon.graph.has_triples:
            return False
        is_one = bool(chart.at(last, "ones")) and chart.word(last - 1) in ("no", "the")
        is_someone = is_one or chart.word(last) == "nobody" or bool(chart.at(last, "somebody"))
        if is_someone and head.value.form != "pronoun":
            # In "reports to someone in Paris" it cannot, but a time is that of the verb.
            is_time = other is not None and other.edge is not None and holds_time(other.edge)
            return not is_time or clause.link.verb is not None
        is_of_one = clause.link == _OF and other is not None and other.form == "name"
        owner = head.value.owner
        if not is_of_one or other is None or other.options or owner is None:
            return False
        is_of_several = head.value.is_closed and chart.is_plural(last)
        return is_of_several and owner.sorts == other.sorts  # "the parts of X" are not X

    def _compares_columns(self, head: Parse[Things], clause: Parse[Clause]) -> bool:
        """ "A buyer who is the seller" is that of the same order, and not just any."""
        chart, edge, other = self.chart, head.value.edge, clause.value.other
        if edge is None or other is None or not is_identity(clause.value.link):
            return False
        is_any = any(chart.word(at) in ("a", "an") for at in range(head.end, clause.end))
        return is_of_the_same_row(other, edge) and not (is_any or chart.is_plural(clause.end - 1))

    def _is_not_who(self, head: Parse[Things]) -> bool:
        """Whether "who" comes next, and the head is nobody."""
        words = self.lexicon.graph.sort_words
        things = head.value.owner if is_value(head.value) else head.value
        sorts = () if things is None else things.sorts
        is_someone = any(is_agent(words.get(sort, [])) for sort in sorts)
        return self.chart.word(head.end) == "who" and not is_someone

    def predicated(self, heads: Phrases, preposition: str) -> Phrases:
        """A fronted preposition belongs to the first clause: "On what does X depend?"."""
        if preposition:
            heads = [
                each
                for head in heads
                for clause in self.inverted(head.end, preposition)
                for each in self.nouns.attached(head, clause)
            ]
        found = self.modified(best(heads), True)
        found += [each for one in found for each in self.chart.after(one, "be")]  # "are there"
        return [each for each in found if each.value.form != "value"]

    def inverted(self, start: int, preposition: str) -> list[Parse[Clause]]:
        return [
            clause
            for link in self.links.at(start)
            if link.value.auxiliary and not (link.value.verb or link.value.preposition)
            for clause in self.clauses.with_subject(
                link.meaning(link.value._replace(preposition=preposition))
            )
        ]

    def _sealed(self, head: Parse[Things]) -> Parse[Things]:
        """In "Which of the 3 largest are landlocked?", the ranking comes before the condition."""
        things = head.value
        if things.rank is None or is_value(things) or is_measured(things):
            return head
        query = self.attachment.queries.of(things)
        return head if query is None else head.meaning(Things(things.sorts, query))

    def _following(self, start: int) -> list[tuple[Parse[Clause], bool]]:
        found = [(clause, False) for clause in self.clauses.at(start)]
        for word in self.chart.at(start, "and") + self.chart.at(start, "but"):
            found += [
                (word.then(clause, clause.value), True) for clause in self.clauses.at(word.end)
            ]
        return found


def _is_its_own_subject(clause: Clause) -> bool:
    """ "Which suppliers supply" does not ask for what suppliers supply."""
    link, other = clause.link, clause.other
    if other is None or other.edge is None or other.edge.is_open or other.is_closed:
        return False
    return link.is_gap and bool(link.relative) and other.form == "noun"


def _lacks_that(link: Link, is_first: bool) -> bool:
    """ "The name of the nurse has the most patients"."""
    return is_first and link == Link(auxiliary="have")
