"""Which of the nouns that fit some words are worth trying, and which may take one word more."""

from typing import Final

from ..general.nouns import AFTER_A_QUANTITY, SAID_AFTER
from .edges import Graph
from .forms import singular
from .senses import FAR, LOOSE, SLIGHT, STEP, Claim

_BEFORE_A_KIND: Final = ("which", "what", "each", "every", "any", "no", "one", "per")


def likely_nouns(nouns: list[Claim], words: list[str], graph: Graph) -> list[Claim]:
    nouns = [claim for claim in nouns if _may_be_kind(claim, words, graph)]
    kinds = [claim for claim in nouns if claim.sense.category == "kind" and claim.cost < STEP]
    if kinds:
        nouns = [claim for claim in nouns if _stands_beside(claim, kinds)]
    return nouns + [longer for claim in nouns for longer in _lengthened(claim, words)]


def _may_be_kind(claim: Claim, words: list[str], graph: Graph) -> bool:
    """A kind that the facts state is a name too. "What is a dog?" does not ask for all dogs."""
    if claim.sense.category != "kind" or claim.sense.sort in graph.declared:
        return True
    before, last = words[claim.start - 1] if claim.start else "", words[claim.end - 1]
    is_defined = claim.end == len(words) and claim.start < 4 and words[0] in ("what", "who")
    has_article = before in ("a", "an", "the") and not is_defined
    return (
        last != singular(last) or before in _BEFORE_A_KIND or before.endswith("est") or has_article
    )


def _stands_beside(claim: Claim, kinds: list[Claim]) -> bool:
    """Words that name a kind never mean part of another name, nor a mere link to that kind."""
    own = [kind for kind in kinds if kind.end == claim.end]
    sorts, edge = {kind.sense.sort for kind in own}, claim.sense.edge
    is_whole = any(kind.cost <= SLIGHT for kind in own)
    if edge is None or claim.sense.category != "role":
        return not is_whole or claim.cost < FAR
    if not edge.is_open and edge.source not in edge.targets and not sorts.isdisjoint(edge.targets):
        return False
    if is_whole and (claim.cost >= STEP or claim.form):
        return False
    claim.cost += LOOSE * (edge.source in sorts)
    return True


def _lengthened(claim: Claim, words: list[str]) -> list[Claim]:
    """A column with one more noun that adds nothing. Only a column of unique cells is a code."""
    edge, end = claim.sense.edge, claim.end
    if edge is None or not edge.is_value or end == len(words) or claim.cost > SLIGHT:
        return []
    word = singular(words[end])
    fits = (
        singular(words[end - 1]) in SAID_AFTER.get(word, [])
        or (word in AFTER_A_QUANTITY and edge.type == "number")
        or (word == "name" and edge.type == "text")
        or (word == "code" and edge.is_unique and "name" not in edge.words)
    )
    return [Claim(claim.start, end + 1, claim.sense, LOOSE + SLIGHT)] if fits else []
