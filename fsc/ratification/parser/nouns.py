"""Read a noun with what stands before it: "the three longest Jazz tracks"."""

from collections.abc import Callable
from typing import Final

from ...query.tree import Every, Name
from ..general.nouns import ENDS, PEOPLE, STARTS
from ..lexicon.edges import Edge
from ..lexicon.senses import FAR, LOOSE, OWNED, PARTIAL, SLIGHT, STEP, Sense
from .attachment import Attachment
from .chart import Chart, Clauses, Parse, Phrases, best
from .coordination import coordinated
from .links import is_count, repeat_for
from .literal_tests import OPENS_A_TEST
from .meaning import (
    COMPOUND,
    Clause,
    Filter,
    Link,
    Rank,
    Test,
    Things,
    all_of,
    combined,
    is_bare,
    is_measured,
    is_quantity,
    is_value,
    narrowed,
    role_of,
)

Superlative = tuple[Rank, Sense | None]
OPENS_A_NOUN: Final = OPENS_A_TEST | frozenset(
    """things everyone name value flag lacking kind role non depth way distinct fold top extreme superlative
    most""".split()
)


class Nouns:
    """`tests` reads a comparison with a number or a date, which may stand before a noun."""

    def __init__(
        self, chart: Chart, attachment: Attachment, tests: Callable[[int], list[Parse[Test]]]
    ) -> None:
        self._chart = chart
        self._attachment = attachment
        self._tests = tests
        self._cores: dict[int, Phrases] = {}
        self._singles: dict[int, Phrases] = {}
        self._atoms: dict[int, Phrases] = {}

    def attached(
        self, head: Parse[Things], clause: Parse[Clause], is_before: bool = False
    ) -> Phrases:
        self._chart.work()
        first, second = (clause, head) if is_before else (head, clause)
        ways = self._attachment.attach(head.value, clause.value)
        return [first.then(second, things, cost) for things, cost in ways]

    def atoms(self, start: int) -> Phrases:
        """A name or a cell, or several with "and" or "or"."""
        if start not in self._atoms:
            self._atoms[start] = coordinated(self._chart, start, self._atom)
        return self._atoms[start]

    def _atom(self, start: int) -> Phrases:
        chart, found = self._chart, []
        names, cells = chart.at(start, "name"), chart.at(start, "value")
        for word in names:
            sense = word.value.sense
            alike = names + [each for each in cells if not each.value.sense.needs_noun]
            sorts = {each.value.sense.sort for each in alike if each.end == word.end}
            things = Things(
                frozenset([sense.sort]),
                Name(sense.text),
                form="name",
                needs_noun=sense.needs_noun,
                has_namesakes=len(sorts) > 1,
            )
            found.append(word.meaning(things))
        for word in chart.at(start, "value") + chart.at(start, "flag"):
            found.append(word.meaning(_cell(word.value.sense)))
            for dash in chart.maybe(found[-1], "dash"):  # "MIT-licensed"
                for verb in chart.at(dash.end, "hint"):
                    edge = word.value.sense.edge
                    said, form = verb.value.sense, verb.value.form
                    if edge and form in ("past", "ing") and _is_said_of(said, edge):
                        found.append(dash.then(verb, dash.value._replace(needs_noun=False)))
        return found

    def core(self, start: int) -> Phrases:
        if start not in self._cores:
            self._cores[start] = coordinated(self._chart, start, self._single)
        return self._cores[start]

    def _single(self, start: int) -> Phrases:
        if not self._chart.has_any(start, OPENS_A_NOUN):
            return []
        if start not in self._singles:
            heads = self._heads(start)
            found = heads + self.atoms(start) + self._compounds(start, heads)
            found += self._with_names(heads)
            self._singles[start] = best(found + self._qualified(start) + self._ranked(start))
        return self._singles[start]

    def _nouns(self, start: int) -> Phrases:
        return [each for each in self._single(start) if each.value.form == "noun"]

    def _classes(self, start: int) -> Phrases:
        """After "the oldest" or "one", a cell that rows share names them: "engineer"."""
        found = []
        for word in self._chart.at(start, "value"):
            sense = word.value.sense
            if sense.edge and not (sense.edge.is_unique or sense.needs_noun or word.value.form):
                rows = self._attachment.queries.as_owner(_cell(sense))
                found.append(word.meaning(rows._replace(form="noun"), STEP))
        return found

    def _heads(self, start: int) -> Phrases:
        chart, found = self._chart, []
        for word in chart.at(start, "kind"):
            sense = word.value.sense
            found.append(
                word.meaning(
                    Things(
                        frozenset([sense.sort]), Every(sense.text), determiner="rows" * sense.is_row
                    )
                )
            )
        found += chart.after(Parse(start, Things(), STEP), "things")
        for word in chart.at(start, "everyone"):
            graph = self._attachment.graph
            people = [sort for sort in graph.sorts if PEOPLE.intersection(graph.sort_words[sort])]
            found += [word.meaning(all_of(sort), STEP) for sort in people]
        for word in chart.at(start, "role"):
            sense = word.value.sense
            assert sense.edge is not None
            role = role_of(sense.edge, sense.depth)._replace(needs_noun=word.value.form == PARTIAL)
            if word.value.form == OWNED:
                role = role._replace(owner=all_of(sense.edge.source))
            is_sum = any(each.end == word.end + 1 for each in chart.at(start, "fold"))
            if is_sum and is_quantity(role) and sense.edge.words == ["total"]:
                role = role._replace(fold="sum")  # "the total of all invoices"
            found.append(word.meaning(role))
        for word in chart.at(start, "value") + chart.at(start, "flag"):  # "engineers"
            sense = word.value.sense
            is_plural = word.value.form == "s" or (
                sense.category == "flag" and chart.is_plural(word.end - 1)
            )
            if is_plural and not sense.needs_noun:
                rows = self._attachment.queries.as_owner(_cell(sense))
                found.append(word.meaning(rows._replace(form="noun"), LOOSE))
        return found

    def _with_names(self, heads: Phrases) -> Phrases:
        """ "Room 7" and "the store named Acme" are names, so "'s" or a verb may follow them."""
        found: Phrases = []
        for head in [each for each in heads if each.value.sorts and is_bare(each.value)]:
            for named in self._chart.maybe(head, "named"):
                for name in self._atom(named.end):
                    if name.value.form == "name" and name.value.sorts == head.value.sorts:
                        found += self.attached(named, name.meaning(Clause(Link(), name.value)))
        return found

    def _compounds(self, start: int, heads: Phrases) -> Phrases:
        found: Phrases = []
        for first in heads + self.atoms(start):
            for noun in self._nouns(first.end):
                before, head = first.value, noun.value
                if is_measured(head) or (head.is_closed and before.form == "noun") or head.options:
                    continue
                if before.form != "noun":
                    cost = (
                        LOOSE + SLIGHT
                        if head.edge is not None and before.form == "name"
                        else SLIGHT
                    )
                    clause = first.meaning(Clause(Link(preposition=COMPOUND), before), cost)
                    found += self.attached(noun, clause, True)
                elif before.edge is not None and head.edge is None:  # "parent groups"
                    if not is_value(before) and (before.sorts & head.sorts or before.edge.is_open):
                        kind = Filter("in", query=self._attachment.queries.of(head))
                        found.append(
                            first.then(noun, narrowed(before, kind)._replace(sorts=head.sorts))
                        )
                elif head.edge is not None and not is_value(before):  # "customer names"
                    cost = FAR if self._chart.is_plural(first.end - 1) else 1
                    clause = first.meaning(Clause(Link(preposition=COMPOUND), before), cost)
                    found += self.attached(noun, clause, True)
                elif before.edge is None and before.sorts == head.sorts and head.edge is None:
                    kind = [] if is_bare(before) else [Filter("in", query=before.base)]
                    if not before.filters:  # "bank branches", "website components"
                        found.append(first.then(noun, narrowed(head, *kind), SLIGHT))
                elif is_bare(before) and self._attachment.are_neighbours(before, head):
                    clause = first.meaning(Clause(Link(preposition=COMPOUND), before), LOOSE)
                    found += self.attached(noun, clause, True)  # "customer orders"
        for first in [each for each in found if each.value.form == "value"]:  # "high severity bugs"
            for after in self._chart.maybe(first, "dash"):
                clause = after.meaning(Clause(Link(preposition=COMPOUND), first.value), SLIGHT)
                for noun in self._nouns(after.end):
                    found += self.attached(noun, clause, True) if noun.value.edge is None else []
        for clause in lacking(self._chart, Parse(start, Link())):
            for noun in self._nouns(clause.end):
                found += self.attached(noun, clause, True)
        for non in self._chart.at(start, "non"):
            for first in self.atoms(non.end):
                clause = non.then(first, Clause(Link(True, preposition=COMPOUND), first.value))
                found += [
                    each
                    for noun in self._nouns(first.end)
                    for each in self.attached(noun, clause, True)
                ]
        return found

    def _qualified(self, start: int) -> Phrases:
        chart, found = self._chart, []
        for word in chart.at(start, "depth"):
            for noun in self._nouns(word.end):
                edge = noun.value.edge
                if edge is not None and not is_value(noun.value):
                    found.append(
                        word.then(noun, noun.value._replace(repeat=repeat_for(word.value)))
                    )
                elif word.value.sense.text == "direct" and self._ends_of(noun.value, STARTS):
                    found.append(word.then(noun, noun.value))  # a row of edges is one hop
        for word in chart.at(start, "way"):
            for noun in self._nouns(word.end):
                taken = self._ends_of(
                    noun.value, ENDS if word.value.sense.text == "out" else STARTS
                )
                found += [word.then(noun, noun.value._replace(used=taken))] if taken else []
        for word in chart.at(start, "distinct"):
            for noun in self._nouns(word.end):
                found.append(word.then(noun, noun.value._replace(determiner="distinct")))
        for word in chart.at(start, "fold"):
            for opening in chart.maybe(word, "article", "all"):
                for after in chart.maybe(opening, "article"):
                    for noun in self._nouns(after.end):
                        function = word.value.sense.text
                        if function == "sum" and self._attachment.queries.weight(noun.value):
                            function = "count"  # "total flights"
                        folded = _folded(noun.value, function)
                        found += [] if folded is None else [after.then(noun, folded, 1)]
        for test in self._tests(start):
            for counting in chart.maybe(test, "other"):
                for noun in self._nouns(counting.end) + self._classes(counting.end):
                    chart.work()
                    ways = self._attachment.quantities.counted(noun.value, test.value)
                    found += [counting.then(noun, things, cost) for things, cost in ways]
        return found

    def _ends_of(self, things: Things, words: frozenset[str]) -> tuple[str, ...]:
        """The columns of a table of edges that are named by one of `words`."""
        edges = [
            edge for sort in things.sorts for edge in self._attachment.graph.leaving.get(sort, [])
        ]
        return tuple(
            [
                e.relation
                for e in edges
                if not e.backward and not e.is_value and words.intersection(e.words)
            ]
        )

    def _ranked(self, start: int) -> Phrases:
        """ "Top 5", "5 oldest", "most common" or "highest", and then a noun."""
        chart, found = self._chart, []
        openings = [Parse(start, 1)]
        for lead in chart.maybe(Parse(start, 1), "top"):
            for number in chart.at(lead.end, "number"):
                if is_count(number.value):
                    openings.append(lead.then(number, int(number.value.sense.number)))
        for top in chart.at(start, "top"):
            for sized in [top.meaning(1), *[each for each in openings[1:] if each.end > top.end]]:
                rank = Rank(sized.value, top.value.sense.text == "lowest")
                for noun in self._nouns(sized.end):
                    ranked = self._attachment.quantities.superlative(noun.value, rank, None)
                    found += [sized.then(noun, things, cost + 1) for things, cost in ranked]
        for opening in openings:
            for word in superlatives(chart, opening):
                for sized in self._sized(word):
                    rank, adjective = sized.value
                    for noun in self._nouns(sized.end) + self._classes(sized.end):
                        ranked = self._attachment.quantities.superlative(
                            noun.value, rank, adjective
                        )
                        found += [sized.then(noun, things, cost) for things, cost in ranked]
        return found

    def _sized(self, word: Parse[Superlative]) -> list[Parse[Superlative]]:
        """The number may come second: "the oldest three"."""
        rank, adjective = word.value
        is_unsized = rank.n == 1 and adjective is not None and adjective.category == "superlative"
        numbers = self._chart.at(word.end, "number") if is_unsized else []
        return [word] + [
            word.then(each, (rank._replace(n=int(each.value.sense.number)), adjective), SLIGHT)
            for each in numbers
            if is_count(each.value) and not each.value.sense.moment
        ]


def superlatives(chart: Chart, opening: Parse[int]) -> list[Parse[Superlative]]:
    """A rank by frequency stands for "most common", and a sense `most` for "the most"."""
    found: list[Parse[Superlative]] = []
    for place in chart.at(opening.end, "ordinal") if opening.value == 1 else []:
        n = int(place.value.sense.number)
        for each in superlatives(chart, opening.then(place, n)) if n > 1 else []:
            found.append(each.meaning((each.value[0]._replace(is_nth=True), each.value[1])))
    for category in ("extreme", "superlative", "most"):
        for word in chart.at(opening.end, category):
            sense = word.value.sense
            rank = Rank(opening.value, sense.text == "lowest")
            found.append(opening.then(word, (rank, None if category == "extreme" else sense)))
            if category == "most":
                commonest = rank._replace(by_frequency=True)
                found += [
                    each.meaning((commonest, None)) for each in chart.after(found[-1], "often")
                ]
    return found


def lacking(chart: Chart, before: Parse[Link]) -> Clauses:
    """ "Untested" is "without a test"."""
    link = before.value._replace(negated=not before.value.negated, preposition="with")
    return [
        before.then(word, Clause(link, role_of(word.value.sense.edge)))
        for word in chart.at(before.end, "lacking")
        if word.value.sense.edge is not None
    ]


def _is_said_of(verb: Sense, edge: Edge) -> bool:
    return verb.text in edge.stems or not verb.nouns.isdisjoint(edge.words)


def _cell(sense: Sense) -> Things:
    assert sense.edge is not None
    op, value = sense.test
    equal = [Filter("=", value=text) for text in sense.spellings] or [Filter(op, value=value)]
    cell = narrowed(role_of(sense.edge), combined("any", equal))
    return cell._replace(form="value", needs_noun=sense.needs_noun)


def _folded(noun: Things, function: str) -> Things | None:
    if noun.options or noun.bound or noun.extreme:
        return None
    if function == "amount":  # of things, it may be their number or the sum of a quantity column
        return _folded(noun, "count") if is_quantity(noun) else None
    if noun.fold:  # "the average number of rooms" is a mean if rooms are a column
        is_mean = function == "mean" and noun.fold in ("count", "sum") and is_quantity(noun)
        if is_mean or (function == "sum" and noun.fold in ("count", "sum")):
            return noun._replace(fold=function if is_quantity(noun) else "count")
        return (
            noun._replace(fold="mean count") if (function, noun.fold) == ("mean", "count") else None
        )
    if function == "count" or is_quantity(noun):
        return noun._replace(fold=function)
    return None
