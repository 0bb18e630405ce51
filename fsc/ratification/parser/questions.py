"""Read a whole question or command into queries."""

from typing import Final

from ...query.tree import Name, Table, Top
from ..general.nouns import BUYERS, GROUPS, PLACES
from ..general.verbs import BUYING, PERSONAL, TRADING
from ..inflection import ends_in_s
from ..lexicon.forms import is_agent, stem
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP
from ..lexicon.times import holds_time
from .adverbs import Adverbs
from .chart import Parse, Phrases, Readings, best
from .endings import Endings
from .joins import is_a_group
from .meaning import (
    ANYTHING,
    NO_LINK,
    Clause,
    Things,
    all_of,
    is_bare,
    is_measured,
)
from .phrases import Grammar
from .reordered import Reordered
from .yes_no import YesOrNo

_OPENS_A_QUESTION: Final = frozenset(
    "what who how_many command where when preposition clause".split()
)
_OF_PEOPLE: Final = frozenset(map(stem, PERSONAL))
_OF_GOODS: Final = frozenset(map(stem, TRADING))
_OF_BUYERS: Final = frozenset(map(stem, BUYING))
_HELPERS: Final = frozenset({"do", "have"})
_FRONTED: Final = frozenset({"preposition", "clause", "without", "except", "outside"})


class Questions:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chart = grammar.chart
        self._graph = grammar.lexicon.graph
        self._attachment = grammar.attachment
        self._queries = grammar.attachment.queries
        self._endings = Endings(grammar)
        self._adverbs = Adverbs(grammar)
        self._reordered = Reordered(grammar)
        self._questions: dict[int, Phrases] = {}
        self._yes_or_no = YesOrNo(grammar)

    def readings(self, only_whole: bool) -> Readings:
        """With `only_whole`, most readings that stop short of the end are not worked out."""
        chart, found = self._chart, []
        if chart.size > 1 and chart.word(1) == "about" and chart.at(0, "what_about"):
            return []  # it only varies the last question
        openings = [Parse(0, None)]
        for _ in range(2):
            openings += [each for one in openings for each in chart.after(one, "politeness")]
        for opening in openings:
            start = opening.end
            whole = self._yes_or_no.whether(start) + self._yes_or_no.why(start)
            whole += self._for_each(start) + self._reordered.identified(start)
            for asked in self._fronted(start):
                for each in [asked, *self._existing(asked)] if chart.has("exists") else [asked]:
                    if not only_whole or self._endings.may_follow(each.end):
                        whole += self._endings.finished(each)
            found += [opening.then(each, each.value) for each in whole]
        return found

    def _existing(self, asked: Parse[Things]) -> Phrases:
        """ "How many bookings have been made?", where no column or cell tells which have."""
        chart = self._chart
        helped = [each for one in chart.maybe(asked, "have") for each in chart.maybe(one, "be")]
        return [
            each
            for one in (helped if is_bare(asked.value) or _is_a_column(asked.value) else [])
            for each in chart.after(one, "exists")
            if not (chart.at(one.end, "value") or chart.at(one.end, "name"))
        ]

    def _fronted(self, start: int) -> Phrases:
        """A question, perhaps after conditions of its own: "In 2011, who won?"."""
        if start in self._questions:
            return self._questions[start]
        grammar = self._grammar
        found = self._asked(start)
        for clause in grammar.clauses.at(start) if self._chart.has_any(start, _FRONTED) else []:
            link = clause.value.link
            is_condition = bool(link.preposition) or link.relative == "whose"
            is_plain = is_condition and not (link.is_gap or link.auxiliary)
            if is_plain and self._chart.has_any(clause.end, _OPENS_A_QUESTION):
                for head in self._fronted(clause.end):
                    ways = grammar.nouns.attached(head, clause.meaning(clause.value, SLIGHT), True)
                    found += [each for each in ways if not _comes_too_late(head.value, each.value)]
        return self._questions.setdefault(start, best(found))

    def _asked(self, start: int) -> Phrases:
        chart, grammar = self._chart, self._grammar
        here = Parse(start, None)
        commands = [each for one in chart.after(here, "command") for each in chart.maybe(one, "me")]
        found = [
            opening.then(each, each.value)
            for opening in [here, *commands]
            for each in self._by_question_word(opening.end)
        ]
        found += self._reordered.at(start) + self._just(start)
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

    def _just(self, start: int) -> Phrases:
        """ "Only the views" and "just the ones in Peru" narrow the last answer."""
        chart, grammar, found = self._chart, self._grammar, []
        if grammar.earlier is None:
            return []
        for just in chart.after(Parse(start, grammar.earlier), "just"):
            for article in chart.maybe(just, "article"):
                found += grammar.modified(chart.after(article, "ones", "earlier"), False)
            for phrase in grammar.phrase(just.end):
                for whole in chart.maybe(phrase.meaning(Clause(NO_LINK, phrase.value)), "ones"):
                    found += grammar.nouns.attached(just, whole)
        return found

    def _by_question_word(self, start: int) -> Phrases:
        chart, here = self._chart, Parse(start, "")
        found = self._adverbs.at(start)
        fronted = [word.meaning(word.value.sense.text) for word in chart.at(start, "preposition")]
        for opening in [here, *fronted]:
            heads = []
            for word in chart.after(opening, "what", "who"):
                if not self._names_a_kind(word.end):  # "which parts ..." asks for parts
                    heads.append(word.meaning(ANYTHING))
            heads += self._goods(opening)
            heads += self._of_the_last(opening)
            for word in chart.after(opening, "what"):
                owners = [n for n in chart.at(word.end, "kind") if chart.at(n.end, "possessive")]
                heads += [
                    word.then(each, each.value)
                    for each in self._subjects(word.end)
                    if not (owners and each.end > owners[0].end)
                ]
            for word in chart.after(opening, "who"):
                heads += [
                    word.meaning(all_of(sort)._replace(determiner="unsaid"), STEP + LOOSE)
                    for sort in self._people()
                ]
            for word in chart.after(opening, "how_many", "how_much"):
                for each in self._subjects(word.end):
                    if not is_measured(each.value) or each.value.fold in ("count", "sum"):
                        heads.append(word.then(each, each.value._replace(fold="count")))
            said = self._grammar.predicated(heads, opening.value) if heads else []
            is_who = bool(chart.after(opening, "who"))
            found += self._of_someone(said) if is_who else said
        return found

    def _names_a_kind(self, place: int) -> bool:
        """In "What adjoins X?", the verb is only part of a table's name."""
        is_verb = any(each.value.form == "s" for each in self._chart.at(place, "verb"))
        return any(not (is_verb and 0 < each.cost < STEP) for each in self._chart.at(place, "kind"))

    def _goods(self, opening: Parse[str]) -> Phrases:
        """ "What did Ada buy?" asks for something that has a name, and is nobody."""
        chart, graph = self._chart, self._graph
        if not (chart.has("hint") and chart.has_any(min(opening.end + 1, chart.size), _HELPERS)):
            return []
        verbs = {v.value.sense.text for at in range(chart.size) for v in chart.at(at, "hint")}
        is_a_price = chart.word(chart.size - 1) == "for"  # "What does it sell for?"
        sorts = (
            []
            if verbs.isdisjoint(_OF_GOODS) or is_a_price
            else sorted(graph.declared - graph.nameless)
        )
        return [
            word.meaning(all_of(sort)._replace(determiner="unsaid"), LOOSE)
            for word in chart.after(opening, "what")
            for sort in sorts
            if not is_agent(graph.sort_words[sort])
        ]

    def _of_the_last(self, opening: Parse[str]) -> Phrases:
        """After a list, "Which is the cheapest?" is about that list. "What is ...?" may be."""
        chart, earlier = self._chart, self._grammar.earlier
        if earlier is None or opening.end or not chart.ranks_nothing_said():
            return []
        if not earlier.sorts <= self._graph.declared or isinstance(earlier.base, Top | Name):
            return []
        if chart.at(1, "be") and any(chart.at(at, "kind") for at in range(2, chart.size)):
            return []
        lead = STEP * (chart.word(0) == "which")
        return chart.after(opening.meaning(earlier, -lead), "what", "who")

    def _of_someone(self, asked: Phrases) -> Phrases:
        """Where some rows are people, "who" is rather one of those, and no product "spends"."""
        people, found = self._people(), []
        buyers = [sort for sort in people if not BUYERS.isdisjoint(self._graph.sort_words[sort])]
        for parse in asked:
            things = parse.value
            if things.edge or not (things.sorts and people):
                found.append(parse)
                continue
            senses = [claim.sense for claim in parse.trail.claims()]
            verbs = [sense.text for sense in senses if sense.category == "hint"]
            verbs = verbs or [each.value.sense.text for each in self._chart.at(1, "hint")]
            if not things.sorts.isdisjoint(people):
                is_other = bool(buyers) and things.sorts.isdisjoint(buyers)
                found.append(parse.meaning(things, STEP * (is_other and _is_buying(verbs))))
            elif _OF_PEOPLE.isdisjoint(verbs):
                is_said = any(sense.category == "verb" for sense in senses)
                found.append(parse.meaning(things, self._cost_of_who(things, is_said)))
        return found

    def _cost_of_who(self, things: Things, has_own_verb: bool) -> int:
        if not things.sorts <= self._graph.declared:
            return 0
        words = [word for sort in things.sorts for word in self._graph.sort_words[sort]]
        has_own_verb = has_own_verb and not things.sorts <= self._graph.nameless
        return LOOSE if has_own_verb or not GROUPS.isdisjoint(words) else FAR + STEP

    def _people(self) -> list[str]:
        return [sort for sort in self._graph.sorts if is_agent(self._graph.sort_words[sort])]

    def _subjects(self, start: int) -> Phrases:
        """What follows "which" or "how many": "ones", "of those" or a noun."""
        chart, grammar, here = self._chart, self._grammar, Parse(start, None)
        is_sentence = any(  # "countries border" is no compound noun
            ends_in_s(chart.word(noun.end - 1)) and chart.at(noun.end, "verb")
            for noun in chart.at(start, "kind") + chart.at(min(start + 1, chart.size), "kind")
        )
        found = [
            each
            for each in grammar.phrase(start)
            if each.value.form == "noun" and not chart.at(start, "article")
            if not (is_sentence and each.value.edge is not None)
        ]
        for word in chart.at(start, "preposition"):
            if word.value.sense.text in ("of", "among"):
                found += [word.then(each, each.value) for each in grammar.phrase(word.end)]
        found = [each for each in found if not _is_a_flag(each.value)]
        found += chart.after(here.meaning(grammar.earlier or ANYTHING, STEP), "ones")
        if grammar.earlier is not None and not _is_one_thing(grammar.earlier):
            found.append(here.meaning(grammar.earlier, 2 * STEP + SLIGHT))
        return found

    def _for_each(self, start: int) -> Readings:
        """ "How many services does each team own?"."""
        found: Readings = []
        for word in self._chart.at(start, "how_many") if self._chart.has("each_one") else []:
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


def _comes_too_late(role: Things, narrowed: Things) -> bool:
    """ "Of the flights from X, which destination has the top fare?" narrows before it ranks."""
    is_ranked = role.owner is not None and role.owner.rank is not None
    is_a_column = role.edge is not None and not role.edge.is_open
    return is_ranked and is_a_column and narrowed.owner == role.owner


def _is_a_flag(things: Things) -> bool:
    """ "How many vaccinated?" does not count yes and no."""
    return things.edge is not None and things.edge.is_flag and things.determiner != "distinct"


def _is_one_thing(things: Things) -> bool:
    """Of one product, "How many are in stock?" does not count products."""
    return isinstance(things.base, Name) or (isinstance(things.base, Top) and things.base.n == 1)


def _is_a_column(things: Things) -> bool:
    is_whole = things.owner is not None and is_bare(things.owner)
    return is_whole and is_a_group(things) and not (things.filters or things.rank)


def _is_buying(verbs: list[str]) -> bool:
    return bool(verbs) and verbs[0] in _OF_BUYERS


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
