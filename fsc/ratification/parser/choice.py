"""Choose among whole readings. Those that tie must agree."""

from itertools import pairwise
from typing import Final

from ...facts.knowledge import Knowledge
from ...facts.vocabulary import fold
from ...query.intent import Gives, Refusal, path_question
from ...query.tree import Fold, Name, Query
from ..gate import Proposal
from ..lexicon.lattice import Lattice
from ..lexicon.senses import TIE, Claim
from ..near_miss import ambiguous_name
from .repeated import counted_twice
from .search import Reading

_MOST_TIED: Final = 12
# What a word and its join usually cost. A verb such as "bought" vouches for a longer one.
_USUAL: Final = {
    **dict.fromkeys("kind role name value flag verb light".split(), 8),
    "hint": 18,
    "who": 10,
    "idle": 5,
}
_A_MEASURE: Final = 6  # and the column that an adjective stands for, as in "the largest moon"
_MOST_LIBERTY: Final = (
    23  # on top; on Spider, nearly half of the readings that took more were wrong
)
_RIVAL: Final = 25  # what another relation's passive, or another tense, costs at most
_SHOWN: Final = 5


def choose(
    readings: list[Reading], lattice: Lattice, knowledge: Knowledge, gives: Gives
) -> Proposal | Refusal:
    best = readings[0]
    unclear = _unclear(best, lattice)
    if unclear:
        message = f'The pack says that "{unclear}" would be misread. Say it in other words.'
        return Refusal("no_intent", message, near=tuple([each.query for each in readings[:_SHOWN]]))
    if knowledge.facts.kind_info and liberty_taken(best):
        message = f"The nearest reading assumes too much that was not said: {best.query}."
        return Refusal("no_intent", message, near=tuple([each.query for each in readings[:_SHOWN]]))
    said = {claim.sense.category for claim in best.claims}
    asks_how_many = "how_many" in said and said.isdisjoint(["verb", "hint", "light"])
    repeated = counted_twice(best.query, knowledge.facts, asks_how_many)
    if repeated:
        return Refusal("no_intent", repeated)
    tied = [each for each in readings if each.cost <= best.cost + TIE]
    if len(tied) > _MOST_TIED or not _agree(tied, gives):
        return _ambiguous(tied, lattice, knowledge)
    notes = tuple(dict.fromkeys(_notes(best, lattice, knowledge)))
    proposal = Proposal(best.query, best.claims, lattice, notes)
    proposal.was_tied = len(tied) > 1
    if not knowledge.facts.kind_info:
        proposal.rivals = _rivals(best, readings[len(tied) :])
    return proposal


def _unclear(best: Reading, lattice: Lattice) -> str:
    """The first words that a pack marks so, unless they are part of a name."""
    for claims in lattice.starting:
        for claim in claims.get("unclear", []):
            if all(name.end <= claim.start or claim.end <= name.start for name in _names(best)):
                return lattice.words.typed(claim.start, claim.end)
    return ""


def liberty_taken(reading: Reading) -> int:
    """By how much a reading assumes more than one may, or 0."""
    usual = sum([_USUAL.get(claim.sense.category, 0) for claim in reading.claims])
    categories = [claim.sense.category for claim in reading.claims]
    usual += _A_MEASURE * list(pairwise(categories)).count(("superlative", "kind"))
    return max(0, reading.cost - usual - _MOST_LIBERTY)


def _agree(tied: list[Reading], gives: Gives) -> bool:
    if len(tied) == 1:
        return True
    sums = [each.query for each in tied if isinstance(each.query, Fold)]
    if len({s.source for s in sums if s.function == "sum" and isinstance(s.source, Name)}) > 1:
        return False  # a total for rows of one name is neither's, though they have the same
    first = gives(tied[0].query)
    return all(gives(other.query) == first for other in tied[1:])


def _notes(best: Reading, lattice: Lattice, knowledge: Knowledge) -> list[str]:
    notes = [claim.sense.note for claim in best.claims if claim.sense.note]
    hints = knowledge.facts.hints
    for claim in _names(best) if hints else []:
        notes += [hint[1] for hint in hints.like(fold(lattice.words.typed(claim.start, claim.end)))]
    return notes


def _rivals(best: Reading, others: list[Reading]) -> list[Query]:
    """A relation's own wording wins over another's passive, but not in silence."""
    asked, rivals = path_question(best.query), []
    for other in others:
        rival = path_question(other.query) if other.cost <= best.cost + _RIVAL else None
        if asked and rival and (rival.subject, rival.target) == (asked.subject, asked.target):
            rivals.append(other.query)
    return rivals


def _names(reading: Reading) -> list[Claim]:
    return [claim for claim in reading.claims if claim.sense.category == "name"]


def _ambiguous(tied: list[Reading], lattice: Lattice, knowledge: Knowledge) -> Refusal:
    near = tuple([reading.query for reading in tied])
    for claim in _names(tied[0]):
        alike = [
            c
            for each in tied
            for c in _names(each)
            if c.end == claim.end and abs(c.start - claim.start) < 2
        ]
        names = sorted({each.sense.text for each in alike})
        if len(names) > 1:
            typed = lattice.words.typed(min([each.start for each in alike]), claim.end)
            labels = [knowledge.facts.label(name) for name in names]
            shown = [
                name if name == label else f"{label} ({name})"
                for name, label in zip(names, labels, strict=True)
            ]
            return Refusal("ambiguous_subject", ambiguous_name(typed, shown).message, near=near)
    listed = "; ".join(sorted(map(str, near[:_SHOWN])))
    message = f"This can be read in more than one way, with different answers: {listed}."
    return Refusal("no_intent", message, near=near)
