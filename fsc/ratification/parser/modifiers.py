"""Read a noun after a word that counts, ranks or folds it: "the three longest tracks"."""

from typing import Final

from ..general.nouns import CLASSES, ENDS, EXTREMES, QUANTITIES, STARTS
from ..lexicon.senses import LOOSE, SLIGHT, STEP, Sense
from .attachment import Attachment
from .chart import Chart, Parse, Phrases, Rule
from .joins import is_a_group, is_a_sum_paid
from .links import is_count, repeat_for
from .literal_tests import OPENS_A_TEST, LiteralTests
from .meaning import Rank, Test, Things, cell_of, is_bare, is_quantity, is_value, role_of

Superlative = tuple[Rank, Sense | None]
SUPERLATIVES: Final = frozenset({"extreme", "superlative", "most"})
_AMOUNTS: Final = QUANTITIES | {"amount", "total"}
_MANY: Final = ("people", "staff", "personnel", "children", "men", "women")
_RANKS: Final = SUPERLATIVES | {"number", "ordinal", "top"}
OPENS_A_MODIFIER: Final = (
    OPENS_A_TEST | _RANKS | frozenset({"depth", "way", "distinct", "fold", "kind_of"})
)


class Modifiers:
    """`nouns` reads the noun that follows, with any modifiers of its own."""

    def __init__(
        self, chart: Chart, attachment: Attachment, tests: LiteralTests, nouns: Rule
    ) -> None:
        self._chart = chart
        self._attachment = attachment
        self._quantities = attachment.quantities
        self._tests = tests
        self._nouns = nouns

    def at(self, start: int) -> Phrases:
        if not self._chart.has_any(start, OPENS_A_MODIFIER):
            return []
        found = self._directed(start) + self._folded(start) + self._counted(start)
        found += self._named_extremes(start)
        return found + self._ranked(start) if self._chart.has_any(start, _RANKS) else found

    def after(self, heads: Phrases) -> Phrases:
        """Who placed "an order most recently" placed the latest order."""
        chart, found = self._chart, []
        for head in heads if chart.has("counted") else []:  # "by column count"
            edge = head.value.edge
            is_one = edge is not None and edge.is_single and not edge.is_tally()
            counted = None if is_one else _with_fold(head.value, "count")
            found += chart.after(head.meaning(counted, LOOSE), "counted") if counted else []
        for head in heads if chart.has("superlative") else []:
            for word in chart.at(head.end, "superlative") if is_bare(head.value) else []:
                sense = word.value.sense
                if (
                    chart.word(word.end - 1) == "recently"
                    and head.value.sorts <= self._attachment.graph.nameless
                ):
                    ways = self._quantities.superlative(
                        head.value, Rank(1, sense.text == "lowest"), sense
                    )
                    found += [head.then(word, things, cost) for things, cost in ways]
        return found

    def _named_extremes(self, start: int) -> Phrases:
        """Each land has a `highest_point`, but "the highest point" is the highest of those."""
        chart, found = self._chart, []
        for word in chart.at(start, "role") if chart.word(start) in EXTREMES else []:
            edge = word.value.sense.edge
            if edge is None or word.value.form or word.end == start + 1:
                continue
            lowest = EXTREMES[chart.word(start)]
            if EXTREMES.get(edge.words[0]) == lowest and not chart.is_plural(word.end - 1):
                for things in self._quantities.at_its_extreme(edge, Rank(1, lowest)):
                    found.append(word.meaning(things, -LOOSE))
        return found

    def _nouns_or_classes(self, start: int) -> Phrases:
        """After "the oldest" or "one", a cell that rows share names them: "engineer"."""
        found = list(self._nouns(start))
        for word in self._chart.at(start, "value"):
            sense = word.value.sense
            if not CLASSES.isdisjoint(self._attachment.graph.sort_words.get(sense.sort, [])[-1:]):
                continue  # a "cat" is a pet, and not a breed
            if sense.edge and not (sense.edge.is_unique or sense.needs_noun or word.value.form):
                rows = self._attachment.queries.as_owner(cell_of(sense))
                found.append(word.meaning(rows._replace(form="noun"), STEP))
        return found

    def _directed(self, start: int) -> Phrases:
        """ "Direct dependencies", "outgoing routes"."""
        chart, found = self._chart, []
        for word in chart.at(start, "depth"):
            for noun in self._nouns(word.end):
                things = noun.value
                if things.edge is not None and not is_value(things):
                    found.append(word.then(noun, things._replace(repeat=repeat_for(word.value))))
                elif word.value.sense.text == "direct" and self._ends_of(things, STARTS):
                    found.append(word.then(noun, things))  # a row of edges is one hop
        for word in chart.at(start, "way"):
            for noun in self._nouns(word.end):
                taken = self._ends_of(
                    noun.value, ENDS if word.value.sense.text == "out" else STARTS
                )
                found += [word.then(noun, noun.value._replace(used=taken))] if taken else []
        return found

    def _ends_of(self, things: Things, words: frozenset[str]) -> tuple[str, ...]:
        """The columns of a table of edges that are named by one of `words`."""
        leaving = self._attachment.graph.leaving
        links = [e for sort in things.sorts for e in leaving.get(sort, []) if not e.is_value]
        return tuple([e.relation for e in links if not e.backward and words.intersection(e.words)])

    def _folded(self, start: int) -> Phrases:
        chart, found = self._chart, []
        for word in chart.at(start, "kind_of"):  # a column of a few words holds kinds already
            for noun in self._nouns(word.end):
                if is_a_group(noun.value) and noun.value.edge and noun.value.edge.type == "text":
                    found.append(word.then(noun, noun.value, STEP + LOOSE))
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
                        if function == "amount" and self._are_only_counted(noun):
                            function = "count"
                        folded = _with_fold(self._amount_of(noun.value, function), function)
                        found += [] if folded is None else [after.then(noun, folded, 1)]
        return found

    def _amount_of(self, noun: Things, function: str) -> Things:
        """ "The total of the payments" is that of their amounts."""
        graph = self._attachment.graph
        is_summed = function in ("sum", "mean") and is_bare(noun) and not noun.fold
        edges = [edge for sort in noun.sorts for edge in graph.leaving[sort]] if is_summed else []
        amounts = [edge for edge in edges if is_a_sum_paid(edge, graph)]
        is_money = len(amounts) == 1 and amounts[0].words[-1] == "amount"  # a `total` is a noun
        return role_of(amounts[0])._replace(owner=noun) if is_money else noun

    def _are_only_counted(self, noun: Parse[Things]) -> bool:
        """ "The amount of pilots" is their number, if no column nearby could be their amount."""
        graph, things = self._attachment.graph, noun.value
        near = {s for sort in things.sorts for e in graph.leaving.get(sort, []) for s in e.targets}
        edges = [edge for sort in near | things.sorts for edge in graph.leaving.get(sort, [])]
        has_amount = any(not _AMOUNTS.isdisjoint(edge.words) for edge in edges)
        return things.edge is None and self._chart.is_plural(noun.end - 1) and not has_amount

    def _counted(self, start: int) -> Phrases:
        found: Phrases = []
        is_a_year = any(each.value.sense.moment for each in self._chart.at(start, "number"))
        for test in self._tests.at(start):
            for counting in self._chart.maybe(test, "other"):
                for noun in self._nouns_or_classes(counting.end):
                    if is_a_year and test.value.op == "=" and not is_quantity(noun.value):
                        continue  # "2014 movies" are not that many
                    self._chart.work()
                    ways = self._quantities.counted(noun.value, test.value)
                    found += [counting.then(noun, things, cost) for things, cost in ways]
                    found += self._or_more(counting, noun) if test.value.op == "=" else []
        return found

    def _or_more(self, number: Parse[Test], noun: Parse[Things]) -> Phrases:
        """ "35 docks or more"."""
        return [
            number.then(noun, None).then(word, things, cost)
            for word in self._chart.at(noun.end, "or_more")
            for test in [number.value._replace(op=word.value.sense.text)]
            for things, cost in self._quantities.counted(noun.value, test)
        ]

    def _ranked(self, start: int) -> Phrases:
        """ "Top 5", "5 oldest", "most common" or "highest", and then a noun."""
        chart, found = self._chart, []
        openings = [Parse(start, 1)]
        for lead in chart.maybe(Parse(start, 1), "top"):
            for number in chart.at(lead.end, "number"):
                if is_count(number.value):
                    openings.append(lead.then(number, int(number.value.sense.number)))
        for top in chart.at(start, "top"):
            for count in [top.meaning(1), *[each for each in openings[1:] if each.end > top.end]]:
                rank = Rank(count.value, top.value.sense.text == "lowest")
                for noun in self._nouns(count.end):
                    ways = self._quantities.superlative(noun.value, rank, None)
                    found += [count.then(noun, things, cost + 1) for things, cost in ways]
        for opening in openings:
            for word in [each for one in superlatives(chart, opening) for each in self._sized(one)]:
                rank, adjective = word.value
                is_most = adjective is not None and adjective.category == "most"
                for said in chart.maybe(word, "other") if is_most else [word]:
                    for noun in self._nouns_or_classes(said.end):
                        if is_most and self._grades_a_quality(said.end, noun.end):
                            continue
                        ways = self._quantities.superlative(noun.value, rank, adjective)
                        found += [said.then(noun, things, cost) for things, cost in ways]
        return found

    def _grades_a_quality(self, start: int, end: int) -> bool:
        """ "The least urgent ticket" is not the fewest urgent tickets."""
        chart = self._chart
        is_led_by_a_cell = any(cell.end < end for cell in chart.at(start, "value"))
        is_many = chart.is_plural(end - 1) or chart.word(end - 1) in _MANY
        return (is_led_by_a_cell or bool(chart.at(start, "flag"))) and not is_many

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


def _with_fold(noun: Things, function: str) -> Things | None:
    if noun.options or noun.bound or noun.extreme:
        return None
    if function == "amount":  # of things, it may be their number or the sum of a quantity column
        return _with_fold(noun, "count") if is_quantity(noun) else None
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
