"""Values that no fact has, and that cannot be slips: a rule may ask for what should never be."""

from ...facts.vocabulary import Vocabulary, quoted
from ..words import Words
from .edges import Edge
from .senses import STEP, Claim, Sense, marked


def absent_claims(
    words: Words, starting: list[dict[str, list[Claim]]], unknown: list[int], vocabulary: Vocabulary
) -> list[Claim]:
    """Quoted text that is like no name may be a value of a column that is named beside it."""
    pins = [at for at in unknown if at in words.pins]
    roles = [claim for each in starting for claim in each.get("role", [])] if pins else []
    edges = dict.fromkeys([claim.sense.edge for claim in roles if claim.cost <= STEP])
    columns = [edge for edge in edges if edge and edge.is_value and edge.type == "text"]
    return [
        Claim(at, at + 1, absent_value(edge, words.typed(at, at + 1), True))
        for at in pins
        if columns and not vocabulary.suggest(words.typed(at, at + 1))
        for edge in columns
    ]


def absent_value(edge: Edge, text: str, needs_noun: bool) -> Sense:
    sense = Sense("value", text, STEP, marked("value", text))
    sense.edge, sense.sort, sense.spellings = edge, edge.source, [text]
    sense.needs_noun = needs_noun
    sense.note = f"No fact has the value {quoted(text)}."
    return sense
