"""What a pack must say for one of several tied readings to win."""

from ...query.paths import hop_text
from ..lexicon.lattice import Lattice
from ..lexicon.senses import FAR, TIE, Claim
from ..meanings import Meaning
from ..pack import fault_in
from ..parser.search import Reading
from .supposing import Guess


def tied_guesses(readings: list[Reading], lattice: Lattice) -> list[Guess]:
    """A reading that differs only in a join that goes unsaid has no meaning to save."""
    tied = [each for each in readings if each.cost <= readings[0].cost + TIE]
    guesses = []
    for reading in tied:
        own = [c for c in reading.claims if any(not has_claim(other, c) for other in tied)]
        meanings = [meaning for claim in own if (meaning := preferring(claim, lattice))]
        guesses.append(Guess(reading.query, reading.cost, tuple(meanings)))
    return guesses


def has_claim(reading: Reading, claim: Claim) -> bool:
    return any(each.sense is claim.sense and each.end == claim.end for each in reading.claims)


def preferring(claim: Claim, lattice: Lattice) -> Meaning | None:
    """The meaning that makes this claim cheaper than its rivals, if a pack can state one."""
    meaning = _stated(claim, lattice)
    return None if meaning is None or fault_in(meaning) else meaning


def _stated(claim: Claim, lattice: Lattice) -> Meaning | None:
    sense, words = claim.sense, lattice.words
    said = words.text[words.starts[claim.start] : words.ends[claim.end - 1]]
    edge, cost = sense.edge, -FAR
    if sense.category == "name":
        return Meaning(said, name=sense.text, cost=cost)
    if sense.category == "kind":
        return Meaning(said, kind=sense.text, cost=cost)
    if sense.category == "verb" and f"hop:{sense.text}" in sense.marks:  # not a taught path
        phrase = ("" if claim.form else "is ") + f"{said} {sense.particle}".strip()
        return Meaning(phrase, verb=hop_text(sense.text, sense.backward), cost=cost)
    if edge is None or not edge.relation or edge.chain:
        return None
    path, kind = hop_text(edge.relation, edge.backward), "" if edge.is_open else edge.source
    if sense.category == "value":
        return Meaning(said, where=(path, "=", sense.text), of=kind, cost=cost)
    return Meaning(said, noun=path, of=kind, cost=cost) if sense.category == "role" else None
