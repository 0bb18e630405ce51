"""Read the questions that open with "where", "when" or "how", whose noun goes unsaid."""

from typing import Final

from ..general.nouns import ENDS, HOMES, PLACES, PRICES, SALES, STARTS, UNITS, WORKPLACES
from ..lexicon.edges import Edge
from ..lexicon.senses import LOOSE, STEP, Sense
from ..lexicon.times import holds_time
from .chart import Parse, Phrases
from .meaning import ANYTHING, Clause, Link, Things, all_of, implied_role, names_a_relation, role_of
from .phrases import Grammar
from .ways import WHERE

_ENDS: Final = STARTS | ENDS
_OF_AMOUNTS: Final = ("cost", "earn", "weigh")  # "what" does it cost, as "how much"
_HOMELY: Final = HOMES | {"home", "birth"}
_AWAY: Final = ("work", "go", "play", "studi", "travel")  # stems of what is not done at home
_OF: Final = Link(preposition="of")
_OF_PLACE: Final = (WHERE, "from", "to", "at", "in")


class Adverbs:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chart = grammar.chart
        self._graph = grammar.lexicon.graph
        self._columns = grammar.lexicon.value_edges

    def at(self, start: int) -> Phrases:
        return (
            self._how(start)
            + self._price(start)
            + self._how_often(start)
            + self._where(start)
            + self._when(start)
        )

    def _where(self, start: int) -> Phrases:
        grammar, graph, found = self._grammar, self._graph, []
        for word in self._chart.at(start, "where"):
            anywhere = word.meaning(ANYTHING)
            found += grammar.predicated([anywhere], WHERE) if graph.has_triples else []
            for clause in grammar.inverted(word.end, WHERE) + grammar.inverted(word.end, ""):
                link = clause.value.link
                if graph.declared and names_a_relation(link) and link.preposition in _OF_PLACE:
                    found += grammar.nouns.attached(anywhere, clause)
            for clause in grammar.clauses.at(word.end) if self._is_for_anyone(word.end) else []:
                if names_a_relation(clause.value.link) and clause.value.link.preposition == "from":
                    found += grammar.nouns.attached(anywhere, clause)
            for verb in grammar.lexicon.schema_words.verbs.unsaid.get("place", []):
                for clause in grammar.inverted(word.end, verb.particle):
                    link = clause.value.link._replace(verb=clause.value.link.verb or verb)
                    located = clause.meaning(clause.value._replace(link=link))
                    found += grammar.nouns.attached(anywhere, located)
            places = [role_of(e) for e in self._columns if self._is_a_place(e)]
            places += [all_of(s) for s in graph.sorts if PLACES.intersection(graph.sort_words[s])]
            if self._chart.has("hint"):  # "Where do the trips end?"
                places += [role_of(edge) for edge in graph.edges.values() if self._is_an_end(edge)]
            typical = {noun for verb in self._verbs() for noun in verb.nouns}
            heads = [
                word.meaning(each, LOOSE * (not (each.edge and typical & set(each.edge.words[1:]))))
                for each in places
            ]
            if any(verb.text == "work" for verb in self._verbs()):
                sorts = [s for s in graph.sorts if WORKPLACES.intersection(graph.sort_words[s])]
                heads += [word.meaning(all_of(sort), -LOOSE) for sort in sorts]
            for place in grammar.predicated(heads, "in"):
                found.append(place.meaning(place.value, LOOSE * self._is_beyond(place.value)))
            found += self._where_from(word.meaning(None)) + self._seats(word.meaning(None))
        return [each for each in found if not (each.value.edge and holds_time(each.value.edge))]

    def _is_beyond(self, place: Things) -> bool:
        """A peak is in its province before it is in that province's country."""
        owner, words = place.owner, self._graph.sort_words
        if owner is None or owner.form != "unsaid" or place.edge is None:
            return False
        return not PLACES.isdisjoint(words.get(place.edge.source, []))

    def _is_for_anyone(self, at: int) -> bool:
        """ "Where can I go from X?"."""
        return (
            bool(self._graph.declared) and at < self._chart.size and self._chart.word(at) == "can"
        )

    def _where_from(self, where: Parse[None]) -> Phrases:
        """ "Where is Ada from?"."""
        chart, grammar = self._chart, self._grammar
        homes = [edge for edge in self._columns if not HOMES.isdisjoint(edge.words)]
        return [
            each
            for be in (chart.after(where, "be") if homes and chart.has("from") else [])
            for who in grammar.phrase(be.end)
            for said in chart.after(who.meaning(Clause(_OF, who.value)), "from")
            for home in homes
            if who.value.sorts == {home.source} and who.value.form != "value"
            for each in grammar.nouns.attached(be.meaning(role_of(home)), said)
        ]

    def _is_a_place(self, column: Edge) -> bool:
        """As `home_city` and `state_name` are, and `country_of_origin` after "made"."""
        words = column.words
        if words[-1:] == ["name"] and not column.is_label:
            words = words[:-1]
        if not _HOMELY.isdisjoint(words) and any(v.text in _AWAY for v in self._verbs()):
            return False
        if words[1:2] != ["of"]:
            return not PLACES.isdisjoint(words[-1:])
        return words[0] in PLACES and any(words[-1] in verb.nouns for verb in self._verbs())

    def _seats(self, where: Parse[None]) -> Phrases:
        """A company is where its `headquarters` are, whatever kind those may be."""
        graph, grammar = self._graph, self._grammar
        seats = [e for e in graph.edges.values() if e.words == ["headquarter"] and not e.backward]
        return [
            each
            for seat in seats
            if not (seat.is_value or seat.is_open)
            for clause in grammar.inverted(where.end, "of")
            for link, other in [clause.value[:2]]
            if link.auxiliary == "be" and other is not None and other.sorts == {seat.source}
            for each in grammar.nouns.attached(where.meaning(role_of(seat)), clause)
        ]

    def _is_an_end(self, edge: Edge) -> bool:
        is_link = not (edge.is_value or edge.backward or edge.is_open or edge.is_verb)
        return is_link and not _ENDS.isdisjoint(edge.words) and self._graph.has_rival(edge)

    def _verbs(self) -> list[Sense]:
        chart = self._chart
        return [verb.value.sense for at in range(chart.size) for verb in chart.at(at, "hint")]

    def _when(self, start: int) -> Phrases:
        found: Phrases = []
        chart, here = self._chart, Parse(start, None)
        years = [each for what in chart.after(here, "what") for each in chart.after(what, "year")]
        for word in chart.after(here, "when") + years:
            edges = [edge for edge in self._columns if holds_time(edge)]
            verbs = {verb.text for verb in self._verbs()}
            named = [edge for edge in edges if not verbs.isdisjoint(edge.stems)]
            if word in years:  # a column that is called so is read as a noun
                edges = [e for e in named if e.type == "number" and "year" not in e.words]
            tables = {edge.source for edge in named}
            times = [
                word.meaning(role_of(edge), STEP * (edge.source in tables and edge not in named))
                for edge in edges
            ]
            found += self._grammar.predicated(times, "in")
        return [each for each in found if not self._ends_in_a_status(each)]

    def _ends_in_a_status(self, asked: Parse[Things]) -> bool:
        """ "When was it closed?" does not ask for just any date of what is closed now."""
        last = asked.trail.claims()[-1]
        is_cell = last.sense.category in ("value", "flag") and last.end == last.start + 1
        return is_cell and self._chart.word(last.start).endswith("ed")

    def _how(self, start: int) -> Phrases:
        """ "How old is X?", "How is X licensed?" and "How much has X spent?"."""
        chart, grammar, found = self._chart, self._grammar, []
        for how in chart.at(start, "how"):
            for word in chart.at(how.end, "adjective"):
                heads = [
                    how.then(word, implied_role(edge), cost)
                    for edge, is_turned, cost in word.value.sense.measures
                    if not is_turned
                ]
                found += grammar.predicated(heads, "of")
        what = chart.at(start, "what") if chart.has("hint") else []
        for word in chart.at(start, "how") + chart.at(start, "how_much") + what:
            is_sum = word.value.sense.category != "how"
            for clause in grammar.inverted(word.end, "of"):
                verb = clause.value.link.verb
                if verb is None or verb.category != "hint":
                    continue
                if word in what and verb.text not in _OF_AMOUNTS:
                    continue
                for edge in [e for e in self._columns if is_sum == (e.type == "number")]:
                    noun = [word for word in edge.words if word not in UNITS][-1:] or edge.words
                    is_typical = is_sum and not verb.nouns.isdisjoint(noun)
                    is_typical = is_typical or (verb.text == "sell" and self._is_takings(edge))
                    is_not_paid = (
                        edge.is_per_unit and "amount" in verb.nouns and verb.text != "cost"
                    )
                    is_not_paid = is_not_paid or (
                        edge.is_per_unit and self._is_a_sale(clause.value)
                    )
                    if (verb.text in edge.stems or is_typical) and not is_not_paid:
                        head = word.meaning(role_of(edge)._replace(fold="sum" if is_sum else ""))
                        found += grammar.nouns.attached(head, clause)
        return grammar.modified(found, True) if found else []

    def _is_takings(self, edge: Edge) -> bool:
        """An order's total, which is how much its seller sold."""
        is_sale = not SALES.isdisjoint(self._graph.sort_words.get(edge.source, []))
        return is_sale and edge.type == "number" and edge.words in (["amount"], ["total"])

    def _is_a_sale(self, clause: Clause) -> bool:
        """An order does not cost the sum of its unit prices."""
        sorts = () if clause.other is None else clause.other.sorts
        return any(not SALES.isdisjoint(self._graph.sort_words.get(sort, [])) for sort in sorts)

    def _price(self, start: int) -> Phrases:
        """ "How much is the lamp?"."""
        return [
            each
            for word in self._chart.at(start, "price_of")
            for thing in self._grammar.phrase(word.end)
            for edge in self._columns
            if thing.value.sorts == {edge.source} and self._is_its_price(edge)
            for each in self._grammar.nouns.attached(
                word.meaning(role_of(edge)),
                thing.meaning(Clause(_OF, thing.value)),
            )
        ]

    def _is_its_price(self, edge: Edge) -> bool:
        """As `unit_price` is, and `replacement_cost` is not."""
        plain = {*UNITS, *self._graph.sort_words.get(edge.source, []), "unit", "list"}
        said = [word for word in edge.words if word not in plain]
        return len(said) == 1 and said[0] in PRICES

    def _how_often(self, start: int) -> Phrases:
        """ "How many times was X rented?" counts its rentals."""
        chart, grammar, found = self._chart, self._grammar, []
        for word in chart.at(start, "how_many") if chart.has("hint") else []:
            for times in chart.after(word, "times") if chart.word(word.end - 1) == "many" else []:
                for clause in grammar.inverted(times.end, "of"):
                    link = clause.value.link
                    said = clause.meaning(Clause(_OF, clause.value.other))
                    is_done = link.form == "past" and link.auxiliary == "be" and not link.negated
                    for rows in grammar.measured.recorded_by(link.verb) if link.verb else []:
                        head = times.meaning(rows._replace(fold="count"))
                        found += grammar.nouns.attached(head, said) if is_done else []
        return found
