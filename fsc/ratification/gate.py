"""The gate: a prompt's field against the anchor of the words that its reading accounts for."""

from enum import StrEnum

from ..geometry.conformal import Point
from ..geometry.field import field_of
from ..query.intent import Intent
from ..query.tree import Query
from .lexicon.lattice import Lattice
from .lexicon.senses import Claim
from .marks import marks_of


class RatificationOutcome(StrEnum):
    RATIFIED = "ratified"
    DEMOTED = "demoted"
    PASSTHROUGH = "passthrough"


class Proposal(Intent):
    """A parser's query and claims, beside the `lattice` that the lexicon made without it."""

    def __init__(
        self, query: Query, claims: list[Claim], lattice: Lattice, notes: tuple[str, ...] = ()
    ) -> None:
        super().__init__(query, [], notes=notes)
        self.claims = claims
        self.lattice = lattice
        self.was_tied = False  # with readings that happened to give the same answers


def ratify_intent(intent: Intent, field: Point) -> RatificationOutcome:
    """Field and anchor coincide exactly when the intent leaves no word of the prompt over."""
    accounted = _upheld(intent) if isinstance(intent, Proposal) else intent.accounted
    if accounted is None:
        return RatificationOutcome.PASSTHROUGH
    if field.inner(field_of(accounted)) == 0.0 and not intent.is_contested:
        return RatificationOutcome.RATIFIED
    return RatificationOutcome.DEMOTED


def _upheld(proposal: Proposal) -> list[str]:
    """The words of each claim that the lexicon allows and that the query bears out.

    Only the lexicon's closed list of filler has no marks, so no negation, number, comparative
    or name can be passed over.
    """
    lattice, marks = proposal.lattice, marks_of(proposal.query)
    words: list[str] = []
    reached = 0
    for claim in proposal.claims:
        if claim.start >= reached and claim.sense.is_among(marks) and lattice.allows(claim):
            words += lattice.words.words[claim.start : claim.end]
            reached = claim.end
    return words
