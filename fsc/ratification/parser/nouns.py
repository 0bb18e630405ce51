"""Read a noun, a name or a cell, with the nouns and names that stand before it: "Jazz tracks"."""

from typing import Final

from ...query.tree import Every, Name
from ..general.nouns import PEOPLE, PLACES
from ..lexicon.adjectives import is_named_by_superlative
from ..lexicon.edges import Edge, Graph
from ..lexicon.senses import FAR, LOOSE, OWNED, PARTIAL, SLIGHT, STEP, Claim, Sense
from ..lexicon.times import holds_time, is_plain_time
from .attachment import Attachment
from .chart import Chart, Clauses, Parse, Phrases, best
from .class_nouns import ClassNouns
from .coordination import coordinated
from .literal_tests import LiteralTests
from .meaning import (
    ANYTHING,
    COMPOUND,
    NAMED,
    NO_LINK,
    THE_ONE,
    Clause,
    Filter,
    Link,
    Test,
    Things,
    all_of,
    cell_of,
    implied_role,
    is_bare,
    is_measured,
    is_quantity,
    is_value,
    narrowed,
    role_of,
)
from .modifiers import OPENS_A_MODIFIER, Modifiers

OPENS_A_NOUN: Final = OPENS_A_MODIFIER | frozenset(
    "things everyone somebody name value flag lacking kind role non".split()
)
_FOLDED: Final = {"total": "sum", "average": "mean", "avg": "mean", "mean": "mean"}
_NOUNS: Final = frozenset({"kind", "role"})


class Nouns:
    def __init__(self, chart: Chart, attachment: Attachment, tests: LiteralTests) -> None:
        self._chart = chart
        self._attachment = attachment
        self._modifiers = Modifiers(chart, attachment, tests, self._nouns)
        self._classes = ClassNouns(chart, attachment, self._atom)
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
                has_twins=len([each for each in names if _are_twins(each, word)]) > 1,
            )
            found.append(word.meaning(things))
        for word in chart.at(start, "value") + chart.at(start, "flag"):
            found.append(word.meaning(cell_of(word.value.sense)))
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
            found += self._placed(start) + self._classes.of_names(start)
            found += self._with_names(heads) + self._modifiers.after(heads)
            self._singles[start] = best(found + self._modifiers.at(start))
        return self._singles[start]

    def _nouns(self, start: int) -> Phrases:
        return [each for each in self._single(start) if each.value.form == "noun"]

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
        found += chart.after(Parse(start, ANYTHING, STEP), "things")
        found += self._people(start)
        for word in chart.at(start, "role"):
            sense = word.value.sense
            assert sense.edge is not None
            role = role_of(sense.edge, sense.depth)._replace(needs_noun=word.value.form == PARTIAL)
            if is_named_by_superlative(sense.edge) and not chart.is_plural(word.end - 1):
                role = role._replace(determiner=THE_ONE)
            if word.value.form == OWNED:
                role = role._replace(owner=all_of(sense.edge.source))
            is_sum = any(each.end == word.end + 1 for each in chart.at(start, "fold"))
            if is_sum and is_quantity(role) and sense.edge.words == ["total"]:
                role = role._replace(fold="sum")  # "the total of all invoices"
            found.append(word.meaning(role))
            function = _FOLDED.get(chart.word(start)) if word.cost < STEP else None
            if function and is_quantity(role) and _FOLDED.get(sense.edge.words[0]) == function:
                is_one = start > 1 and chart.word(start - 2) in ("is", "was", "'s")
                if is_one or chart.at(word.end, "each"):  # "what is the total_sales in the north"
                    found.append(word.meaning(role._replace(fold=function), -LOOSE))
        return found + self._classes.of_cells(start)

    def _people(self, start: int) -> Phrases:
        """ "Everyone", and a "someone" of whom more is said."""
        chart, graph = self._chart, self._attachment.graph
        words = chart.at(start, "everyone")
        if not graph.has_triples:
            words = words + [w for w in chart.at(start, "somebody") if w.end < chart.size]
        return [
            word.meaning(all_of(sort), STEP)
            for word in words
            for sort in graph.sorts
            if PEOPLE.intersection(graph.sort_words[sort])
        ]

    def _with_names(self, heads: Phrases) -> Phrases:
        """ "Room 7" and "the store named Acme" are names, so "'s" or a verb may follow them."""
        found: Phrases = []
        for head in [each for each in heads if each.value.sorts and is_bare(each.value)]:
            for named in self._chart.maybe(head, "named"):
                for name in self._atom(named.end):
                    if name.value.form == "name" and name.value.sorts == head.value.sorts:
                        link = NO_LINK if named is head else Link(preposition=NAMED)
                        found += self.attached(named, name.meaning(Clause(link, name.value)))
        return found

    def _placed(self, start: int) -> Phrases:
        """ "Paris, Texas" is the Paris that is in Texas."""
        graph, found = self._attachment.graph, []
        for word in self._chart.at(start, "value"):
            edge = word.value.sense.edge
            if (
                edge is None
                or not edge.is_label
                or PLACES.isdisjoint(graph.sort_words[edge.source])
            ):
                continue
            cell = cell_of(word.value.sense)._replace(needs_noun=False)
            rows = word.meaning(self._attachment.queries.as_owner(cell)._replace(form="noun"))
            for place in self._atom(word.end):
                if place.value.form == "name" and self._attachment.are_neighbours(
                    place.value, rows.value
                ):
                    clause = Clause(Link(preposition="in"), place.value)
                    found += self.attached(rows, place.meaning(clause, -STEP))
        return found

    def _compound(self, first: Parse[Things], noun: Parse[Things]) -> Phrases:
        before, head = first.value, noun.value
        if is_measured(head) or (head.is_closed and before.form == "noun") or head.options:
            return []
        if before.form != "noun":
            cost = SLIGHT + LOOSE * (head.edge is not None and before.form == "name")
        elif before.edge is not None and head.edge is None:  # "parent groups"
            if is_value(before) or not (before.sorts & head.sorts or before.edge.is_open):
                return []
            kind = Filter("in", query=self._attachment.queries.of(head))
            return [first.then(noun, narrowed(before, kind)._replace(sorts=head.sorts))]
        elif head.edge is not None and not is_value(before):  # "customer names"
            cost = FAR if self._chart.is_plural(first.end - 1) or head.edge.is_transitive else 1
        elif before.edge is None and before.sorts == head.sorts and not before.filters:
            kinds = [] if is_bare(before) else [Filter("in", query=before.base)]
            return [first.then(noun, narrowed(head, *kinds), SLIGHT)]  # "website components"
        elif is_bare(before) and self._attachment.are_neighbours(before, head):
            if self._chart.is_plural(first.end - 1) and not self._chart.is_plural(noun.end - 1):
                return []  # "lines stop" is a sentence
            cost = LOOSE  # "customer orders"
        else:
            return []
        clause = first.meaning(Clause(Link(preposition=COMPOUND), before), cost)
        return self.attached(noun, clause, True)

    def _numbered(self, start: int) -> Clauses:
        """What "4-cylinder" and "2020" say before a noun."""
        chart, graph, found = self._chart, self._attachment.graph, []
        for number in chart.at(start, "number"):
            test, sense = Test("=", number.value.sense), number.value.sense
            columns = [
                dash.then(noun, noun.value)
                for dash in chart.maybe(number, "dash")
                for noun in self._heads(dash.end)
                if is_quantity(noun.value) and not chart.is_plural(noun.end - 1)
            ]
            if sense.moment is not None and chart.has_any(number.end, _NOUNS):
                times = [edge for edge in graph.edges.values() if _is_its_year(edge, graph)]
                columns += [number.meaning(implied_role(edge), LOOSE) for edge in times]
            for column in columns:
                for cell, _ in self._attachment.quantities.tested(column.value, NO_LINK, test):
                    own = Clause(Link(preposition=COMPOUND), cell._replace(is_own=True))
                    found.append(column.meaning(own, SLIGHT))
        return found

    def _is_misnamed(self, start: int, name: Parse[Things]) -> bool:
        """Where a river has a state's name, "the Ohio river" is that river."""
        chart = self._chart
        if not name.value.has_namesakes:
            return False
        kinds = [k for k in chart.at(name.end, "kind") if not chart.is_plural(k.end - 1)]
        sorts = {n.value.sense.sort for n in chart.at(start, "name") if n.end == name.end}
        said = sorts.intersection([kind.value.sense.sort for kind in kinds if kind.cost < STEP])
        return bool(said) and said.isdisjoint(name.value.sorts)

    def _compounds(self, start: int, heads: Phrases) -> Phrases:
        found: Phrases = []
        for first in heads + self.atoms(start):
            for noun in self._nouns(first.end):
                found += [] if self._is_misnamed(start, first) else self._compound(first, noun)
        for first in [each for each in found if each.value.form == "value"]:  # "high severity bugs"
            for after in self._chart.maybe(first, "dash"):
                clause = after.meaning(Clause(Link(preposition=COMPOUND), first.value), SLIGHT)
                for noun in self._nouns(after.end):
                    found += self.attached(noun, clause, True) if noun.value.edge is None else []
        for clause in lacking(self._chart, Parse(start, NO_LINK)) + self._numbered(start):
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


def lacking(chart: Chart, before: Parse[Link]) -> Clauses:
    """ "Untested" is "without a test"."""
    link = before.value._replace(negated=not before.value.negated, preposition="with")
    return [
        before.then(word, Clause(link, role_of(word.value.sense.edge)))
        for word in chart.at(before.end, "lacking")
        if word.value.sense.edge is not None
    ]


def _is_its_year(edge: Edge, graph: Graph) -> bool:
    return (
        edge.is_value and holds_time(edge) and (is_plain_time(edge, graph) or "year" in edge.words)
    )


def _are_twins(first: Parse[Claim], second: Parse[Claim]) -> bool:
    return first.end == second.end and first.value.sense.sort == second.value.sense.sort


def _is_said_of(verb: Sense, edge: Edge) -> bool:
    return verb.text in edge.stems or not verb.nouns.isdisjoint(edge.words)
