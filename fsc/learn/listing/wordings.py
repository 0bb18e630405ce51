"""Group examples by their words, once the names, cells and numbers in them are slots."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Final, Literal, NamedTuple

from ...errors import InputError
from ...ratification.guessing.good_sense import FUNCTION_WORDS
from ...ratification.lexicon.lattice import Lattice
from ...ratification.lexicon.senses import Claim
from ...ratification.slots import Slot, parts_of, slot_for, values_of
from .nodes import Filling

Parts = tuple[str | Slot, ...]

_LITERALS: Final = ("name", "value", "number")
_MOST_SLOTS: Final = 3
_MOST_WAYS: Final = 8  # to take one example's names


class Use(NamedTuple):
    """One way to take an example: a claim for each slot."""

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
        found: list[Slot] = []
        for slot in filter(None, [slot_for(claim.sense) for claim in self.fillers]):
            found.append(slot._replace(nth=1 + sum([each.of == slot.of for each in found])))
        return found

    def filling(self) -> Filling:
        return tuple([str(values_of(claim.sense)[0]) for claim in self.fillers])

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


def uses_of(lattice: Lattice) -> dict[Parts, Use]:
    """A name may be of several kinds, and a word that is also a cell may be just a word."""
    found: dict[Parts, Use] = {}
    for choice in islice(product(*_choices(lattice)), _MOST_WAYS):
        use = Use(lattice, tuple([c for c in choice if isinstance(c, Claim)]), "cell" in choice)
        try:
            parts = tuple(parts_of(use.text(), use.slots()))
        except InputError:
            continue  # its own braces or quotes would be misread, so it cannot be listed
        if 0 < len(use.fillers) <= _MOST_SLOTS and len(parts) > len(use.fillers):
            found.setdefault(parts, use)
    return found


def _choices(lattice: Lattice) -> Iterator[list[Claim | Literal["word", "cell"]]]:
    at, words = 0, lattice.words
    while at < len(words.words):
        own = lattice.starting[at]
        claims = [c for key in _LITERALS for c in own.get(key, []) if slot_for(c.sense)]
        end = max([claim.end for claim in claims], default=at + 1)
        by_slot = {slot_for(claim.sense): claim for claim in claims if claim.end == end}
        others = [c for key in own.keys() - {*_LITERALS, "bare"} for c in own[key] if c.end >= end]
        is_digits = "number" in own and not words.words[at].isalpha()
        if by_slot and (is_digits or (not others and ("name" in own or "number" in own))):
            yield [*by_slot.values()]
        elif by_slot and words.typed(at, end) not in FUNCTION_WORDS:  # "a" is no grade
            yield [*by_slot.values(), "word" if others else "cell"]
        at = end
