"""All that the spans of one prompt may mean, and the lexicon that finds it."""

from typing import Final

from ...facts.knowledge import Knowledge
from ..words import Words
from .absent import absent_claims
from .adjectives import adjective_phrases, firsts_and_lasts
from .edges import Graph
from .forms import singular, verb_of_agent
from .grammar import GRAMMAR
from .idioms import idiom_claims
from .in_context import grammar_claims, settle, settle_for_tables
from .licences import licence_claims
from .literals import literal_claims
from .mentions import Mentions
from .negatives import Negatives
from .noun_rules import likely_nouns
from .ordering import ordering_claims
from .pairs import aside_phrases
from .schema_words import SchemaWords
from .senses import Claim
from .times import times_among

_WORDING: Final = ("role", "verb", "impact", "depth", "flag")
_BLANKS: Final = ("no", "none", "n/a")


class Lattice:
    """Claims by where they start, then by category. The parser chooses among them."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.starting: list[dict[str, list[Claim]]] = [{} for _ in range(len(words.words) + 1)]

    def add(self, claims: list[Claim]) -> None:
        for claim in claims:
            self.starting[claim.start].setdefault(claim.sense.category, []).append(claim)

    def unknown(self) -> list[int]:
        """The places of the words that are part of no claim."""
        reached, places = 0, []
        for at in range(len(self.words.words)):
            for category, claims in self.starting[at].items():
                is_any_word = category == "bare" and not (at and self._wants_text(at))
                for claim in [] if is_any_word else claims:
                    reached = max(reached, claim.end)
            if reached <= at:
                places.append(at)
        return places

    def _wants_text(self, at: int) -> bool:
        earlier = self.starting[max(0, at - 2) : at]
        return any(
            c.end == at for each in earlier for c in each.get("text", []) + each.get("piece", [])
        )

    def allows(self, claim: Claim) -> bool:
        """Whether the lexicon gives this span this sense."""
        if 0 <= claim.start < len(self.starting):
            for own in self.starting[claim.start].get(claim.sense.category, []):
                if own.end == claim.end and own.sense is claim.sense:
                    return True
        return False


class Lexicon:
    """Built once from the loaded facts. Only the names in a prompt depend on what was taught."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.graph = Graph(knowledge)
        self.schema_words = SchemaWords(knowledge.facts, knowledge.relations.all, self.graph)
        self.value_edges = [
            edge
            for (_, backward), edges in self.graph.by_relation.items()
            for edge in edges
            if not backward and (edge.is_value or edge.type != "text")
        ]
        self.times = times_among(self.value_edges, self.graph)
        self._licences = [edge for edge in self.value_edges if edge.words == ["license"]]
        self._adjectives = adjective_phrases(self.value_edges)
        self._years = [edge for edge, _ in self.times if edge.type == "number"]
        self._asides = aside_phrases(knowledge.facts)
        self._negatives = Negatives(self.schema_words)
        self.mentions = Mentions(knowledge, self.graph)
        for text in _BLANKS if self.graph.declared else ():
            for sense in self.mentions.senses(knowledge.vocabulary.find_folded(text)):
                if sense.edge is not None and not sense.edge.is_flag:
                    sense.edge.blanks += sense.spellings

    def holds_wording(self, words: list[str]) -> bool:
        """Whether any of these words could name a relation, or say how far to follow one."""
        own, singulars = self.schema_words, [singular(word) for word in words]
        for at in range(len(words)):
            claims = own.nouns.claims(singulars, at) + own.verbs.claims(words, singulars, at)
            categories = {claim.sense.category for claim in claims + GRAMMAR.claims(words, at)}
            if own.agents(singulars[at]) or not categories.isdisjoint(_WORDING):
                return True
        return False

    def lattice(self, words: Words, knowledge: Knowledge) -> Lattice:
        lattice, forms, own = Lattice(words), words.words, self.schema_words
        singulars = [singular(word) for word in forms]
        for at in range(len(forms)):
            lattice.add(grammar_claims(words, at))
            lattice.add(likely_nouns(own.nouns.claims(singulars, at), forms, self.graph))
            if verb_of_agent(singulars[at]):
                lattice.add([Claim(at, at + 1, sense) for sense in own.agents(singulars[at])])
            lattice.add(self._adjectives.claims(forms, at) + self._negatives.claims(forms[at], at))
        is_common = [_has_one_word(claims) for claims in lattice.starting]
        for at in range(len(forms)):
            lattice.add(own.verbs.claims(forms, singulars, at))
            for verb in lattice.starting[at].get("hint", []) if self._years else []:
                lattice.add(firsts_and_lasts(verb, forms, self._years))
        wants_text = any("text" in claims or "piece" in claims for claims in lattice.starting)
        lattice.add(
            literal_claims(
                words, wants_text or ("in" in forms and bool(words.pins or "'" in forms))
            )
        )
        lattice.add(idiom_claims(words))
        lattice.add(self.mentions.claims(words, knowledge, is_common))
        unknown, vocabulary = lattice.unknown(), knowledge.vocabulary
        lattice.add(absent_claims(words, lattice.starting, unknown, vocabulary))
        lattice.add(licence_claims(words, unknown, self._licences, vocabulary))
        lattice.add(ordering_claims(forms, lattice.starting))
        settle(lattice.starting, forms, own.verbs)
        if not self.graph.has_triples:
            settle_for_tables(lattice.starting, forms)
        for at in range(len(forms)) if self._asides.next else ():
            lattice.add(self._asides.claims(forms, at))
        return lattice


def _has_one_word(claims: dict[str, list[Claim]]) -> bool:
    return any(c.end == c.start + 1 and c.cost < 5 for each in claims.values() for c in each)
