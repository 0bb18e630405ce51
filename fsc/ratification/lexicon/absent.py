"""Values that no fact has, and that cannot be slips: a rule may ask for what should never be."""

from ...facts.knowledge import Knowledge
from ...facts.vocabulary import quoted
from ..words import Words
from .edges import Edge
from .senses import STEP, Claim, Sense, marked


def absent_claims(
    words: Words, starting: list[dict[str, list[Claim]]], unknown: list[int], knowledge: Knowledge
) -> list[Claim]:
    """Beside its column's name: an SPDX licence id, or quoted text that is like no name."""
    roles = [claim for each in starting for claim in each.get("role", [])] if unknown else []
    edges = [claim.sense.edge for claim in roles if claim.cost <= STEP]
    columns = [
        edge for edge in dict.fromkeys(edges) if edge and edge.is_value and edge.type == "text"
    ]
    if not columns:
        return []
    start, end = words.whole_word(unknown[0], unknown[-1] + 1)
    typed = words.typed(start, end)
    if words.is_pinned(start, end) and not knowledge.vocabulary.suggest(typed):
        return [Claim(start, end, _absent(edge, typed, True)) for edge in columns]
    licences = [edge for edge in columns if edge.words == ["license"]]
    id = _spdx_id(typed) if licences else ""
    if not id or knowledge.vocabulary.has(id):
        return []
    return [Claim(start, end, _absent(edge, id, False)) for edge in licences]


def _absent(edge: Edge, text: str, needs_noun: bool) -> Sense:
    sense = Sense("value", text, STEP, marked("value", text))
    sense.edge, sense.sort, sense.spellings = edge, edge.source, [text]
    sense.needs_noun = needs_noun
    sense.note = f"No fact has the value {quoted(text)}."
    return sense


def _spdx_id(typed: str) -> str:
    from license_expression import get_spdx_licensing

    known = get_spdx_licensing().known_symbols_lowercase.get(typed.lower())
    return "" if known is None else str(known.key)
