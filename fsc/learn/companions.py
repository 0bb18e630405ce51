"""Words that only go with a column or a kind, as "medals" does in "gold medals".

To pass over such a word in just those questions is a smaller claim than to pass over it anywhere.
"""

from typing import Final

from ..query.paths import hop_text
from ..query.tree import Query
from ..ratification.guessing.good_sense import FUNCTION_WORDS
from ..ratification.lexicon.lattice import Lattice
from ..ratification.lexicon.senses import Claim
from ..ratification.lexicon.taught_senses import WEAK_ARTICLES, WEAK_PREPOSITIONS
from ..ratification.marks import marks_of
from ..ratification.meanings import Meaning

_WEAK: Final = frozenset([*WEAK_PREPOSITIONS, *WEAK_ARTICLES])


def as_companion(meaning: Meaning, use: Claim, lattice: Lattice, query: Query) -> Meaning | None:
    """For filler or a joining verb that has one word of substance, and a noun near it."""
    words = lattice.words.words
    own = [at for at in range(use.start, use.end) if words[at] not in _WEAK]
    if not (meaning.nothing or meaning.joins) or len(own) != 1 or words[own[0]] in FUNCTION_WORDS:
        return None
    marks = marks_of(query)
    near = [
        (max(claim.start - own[0], own[0] + 1 - claim.end), claim.cost, _target(claim))
        for claims in lattice.starting
        for category in ("role", "kind", "value", "flag")
        for claim in claims.get(category, [])
        if not claim.start <= own[0] < claim.end and claim.sense.is_among(marks) and _target(claim)
    ]
    return Meaning(words[own[0]], goes_with=min(near)[2]) if near else None


def _target(claim: Claim) -> str:
    edge = claim.sense.edge
    if edge is None:
        return claim.sense.text
    return "" if edge.chain or not edge.relation else hop_text(edge.relation)
