"""Group examples by their words, once the names, cells and numbers in them are slots."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import Final, Literal, NamedTuple

from ...ratification.lexicon.lattice import Lattice
from ...ratification.lexicon.senses import Claim
from ...ratification.slots import Slot, number_of, plain_words, slot_for
from .nodes import Filling

Parts = tuple[str | Slot, ...]

_LITERALS: Final = ("name", "value", "number")
_MOST_SLOTS: Final = 3
_MOST_WAYS: Final = 8  # to take one example's names


class Use(NamedTuple):
    """One way to take an example: a claim for each slot."""

    parts: Parts
    lattice: Lattice
    fillers: tuple[Claim, ...]
    drops_a_cell: bool

    def is_doubtful(self) -> bool:
        """Whether it passes over a cell, or takes a number for an id with no noun to say so."""
        starting = self.lattice.starting
        nouns = {c.end for own in starting for key in ("kind", "role") for c in own.get(key, [])}
        ids = [c for c in self.fillers if c.sense.needs_noun and "number" in starting[c.start]]
        return self.drops_a_cell or any(claim.start not in nouns for claim in ids)

    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    def filling(self) -> Filling:
        senses = [claim.sense for claim in self.fillers]
        return tuple([str(number_of(s)) if s.category == "number" else s.text for s in senses])

    def places(self) -> list[int]:
        """Those of the words outside the slots."""
        places = range(len(self.lattice.words.words))
        return [at for at in places if not any(c.start <= at < c.end for c in self.fillers)]

    def text(self) -> str:
        words, pieces, end = self.lattice.words, [], 0
        for slot, claim in zip(self.slots(), self.fillers, strict=True):
            pieces += [words.text[end : words.starts[claim.start]], str(slot)]
            end = words.ends[claim.end - 1]
        return "".join([*pieces, words.text[end:]]).strip()


def uses_of(lattice: Lattice) -> Iterator[Use]:
    """A name may be of several kinds, and a word that is also a cell may be just a word."""
    if "{" in lattice.words.text or "}" in lattice.words.text:
        return
    for choice in islice(product(*_choices(lattice)), _MOST_WAYS):
        fillers = tuple([each for each in choice if isinstance(each, Claim)])
        parts = _parts(lattice, fillers)
        if 0 < len(fillers) <= _MOST_SLOTS and len(parts) > len(fillers):
            yield Use(parts, lattice, fillers, "cell" in choice)


def _choices(lattice: Lattice) -> Iterator[list[Claim | Literal["word", "cell"]]]:
    at = 0
    while at < len(lattice.words.words):
        own = lattice.starting[at]
        claims = [c for key in _LITERALS for c in own.get(key, []) if slot_for(c.sense)]
        end = max([claim.end for claim in claims], default=at + 1)
        by_slot = {slot_for(claim.sense): claim for claim in claims if claim.end == end}
        others = [c for key in own.keys() - {*_LITERALS, "bare"} for c in own[key] if c.end >= end]
        is_digits = "number" in own and not lattice.words.words[at].isalpha()
        if by_slot and (is_digits or (not others and ("name" in own or "number" in own))):
            yield [*by_slot.values()]
        elif by_slot:
            yield [*by_slot.values(), "word" if others else "cell"]
        at = end


def _parts(lattice: Lattice, fillers: tuple[Claim, ...]) -> Parts:
    parts: list[str | Slot] = list(plain_words(lattice.words.words))
    seen = Counter[str]()
    for claim in fillers:
        slot = slot_for(claim.sense)
        assert slot is not None
        seen[slot.of] += 1
        parts[claim.start : claim.end] = [""] * (claim.end - claim.start)
        parts[claim.start] = slot._replace(nth=seen[slot.of])
    return tuple([part for part in parts if part])
