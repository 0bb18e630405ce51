"""Search a lattice for readings, cheapest first."""

from collections.abc import Mapping

from ...facts.knowledge import Knowledge
from ...query.intent import Gives
from ...query.tree import Query
from ..lexicon.lattice import Lattice, Lexicon
from ..lexicon.senses import TIE, Claim
from ..lexicon.taught import ASSUMES_MORE, Taught
from ..listed import REFERRING, Listed, namesakes
from ..marks import marks_of
from ..words import Words
from .antecedents import antecedents
from .attachment import Attachment
from .chart import Chart, Readings
from .follow_ups import earlier_things
from .phrases import Grammar
from .questions import Questions
from .variations import variations


class Reading:
    """A query, what it costs, and which words it takes to mean what. It reads up to `end`."""

    def __init__(self, query: Query, cost: int, claims: list[Claim], end: int) -> None:
        self.query = query
        self.cost = cost
        self.claims = claims
        self.end = end

    def __repr__(self) -> str:
        return f"<{self.cost} {self.query}>"


class Parser:
    def __init__(self, lexicon: Lexicon, taught: Taught, listed: Listed | None = None) -> None:
        self.lexicon = lexicon
        self.taught = taught
        self._listed = listed or Listed([])
        self._attachment = Attachment(lexicon.graph)

    def lattice(self, words: Words, knowledge: Knowledge) -> Lattice:
        lattice = self.lexicon.lattice(words, knowledge)
        lattice.add(self.taught.claims(words.words))
        lattice.add(self._listed.claims(lattice))
        return lattice

    def holds_wording(self, words: list[str]) -> bool:
        return self.lexicon.holds_wording(words) or bool(self.taught.claims(words))

    def in_context(self, lattice: Lattice, previous: Query | None, gives: Gives) -> list[Reading]:
        """The readings under each thing that a pronoun may stand for."""
        choices = antecedents(previous, lattice.words.words, gives)
        if len(choices) == 1:
            return self.readings(lattice, choices[0][0], [], [])
        found = [
            Reading(each.query, each.cost + cost, each.claims, each.end)
            for antecedent, cost in choices
            for each in self.readings(lattice, antecedent, [], [])
        ]
        end = max([each.end for each in found], default=0)
        return sorted([each for each in found if each.end == end], key=lambda each: each.cost)

    def readings(
        self, lattice: Lattice, previous: Query | None, skipped: list[int], extra: list[Claim]
    ) -> list[Reading]:
        """Those that read furthest, which need not be to the end.

        To find what a refused question comes close to, words may be `skipped` and `extra` claims
        supposed. The gate upholds neither.
        """
        preferences = self.taught.preferences
        matches = [] if skipped else self._listed.matches(lattice, extra)
        if not matches:
            return self.favoured(self._parsed(lattice, previous, skipped, extra), preferences)
        # A listed wording wins, but not over a namesake, nor over "those" as the last answer.
        others = {each for _, claims in matches for each in namesakes(claims, lattice)}
        for at in [] if previous is None else lattice.starting:
            others.update([claim for category in REFERRING for claim in at.get(category, [])])
        size = len(lattice.words.words)
        rivals = self._parsed(lattice, previous, [], extra)[:1] if others else []
        whole = [each for each in rivals if each.end == size and others.intersection(each.claims)]
        found: dict[Query, Reading] = {}
        for query, claims in matches + [(each.query, each.claims) for each in whole]:
            cost = sum([each.cost for each in claims if each in extra])
            if query not in found or cost < found[query].cost:
                found[query] = Reading(query, cost, claims, size)
        return self.favoured(list(found.values()), preferences)

    def _parsed(
        self, lattice: Lattice, previous: Query | None, skipped: list[int], extra: list[Claim]
    ) -> list[Reading]:
        graph, chart = self.lexicon.graph, Chart(lattice, skipped, extra)
        earlier = earlier_things(previous, graph) if chart.refers_back() else None
        questions = Questions(Grammar(chart, self.lexicon, self._attachment, earlier))
        others = variations(chart, previous, graph)
        found = self._furthest(questions.readings(True) + others, chart)
        if found and found[0].end == chart.size:
            return found
        return self._furthest(questions.readings(False) + others, chart)

    def _furthest(self, parses: Readings, chart: Chart) -> list[Reading]:
        parses += [whole for parse in parses for whole in chart.after(parse, "end")]
        found: dict[Query, Reading] = {}
        end = 0
        for parse in sorted(parses, key=lambda each: (-each.end, each.cost)):
            if parse.end < end:
                break
            if parse.value not in found:
                claims, marks = parse.trail.claims(), marks_of(parse.value)
                if all(claim.sense.is_among(marks) for claim in claims):
                    end = parse.end
                    found[parse.value] = Reading(parse.value, parse.cost, claims, end)
        return list(found.values())

    def favoured(self, readings: list[Reading], preferences: Mapping[str, int]) -> list[Reading]:
        """The best first. Which of two namesakes is meant is not settled by what they lead to."""
        readings = sorted(readings, key=lambda each: each.cost)
        if not (preferences and readings):
            return readings
        traits = [self.taught.traits(each.query) for each in readings]
        named = {
            frozenset([trait for trait in own if trait.startswith("names")])
            for own, each in zip(traits, readings, strict=True)
            if each.cost <= readings[0].cost + TIE
        }
        counted = ("names", ASSUMES_MORE) if len(named - {frozenset[str]()}) > 1 else ("",)
        favours = [
            sum([preferences.get(t, 0) for t in own if t.startswith(counted)]) for own in traits
        ]
        found = [
            Reading(each.query, each.cost - favour, each.claims, each.end)
            for each, favour in zip(readings, favours, strict=True)
        ]
        return sorted(found, key=lambda each: each.cost)
