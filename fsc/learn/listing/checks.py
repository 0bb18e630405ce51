"""Have the engine show that the examples bear out a query, and no rival of it."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import starmap
from typing import Final

from ...facts.cells import as_number
from ...query.paths import is_name, unquoted
from ...query.tree import Both, Every, Query, Top, Where, Without, swapped
from ...ratification.slots import Slot, filled, slot_in
from ..trials import Answers, Trials
from .nodes import Filling
from .wordings import Use
from .world import World

_PROBES: Final = 100


class Checks:
    """`examples` are the fillings of all that have the wording of `use`."""

    def __init__(self, trials: Trials, world: World, use: Use, examples: list[Filling]) -> None:
        self._trials = trials
        self._world = world
        self._use = use
        self._slots = use.slots()
        self._examples = examples

    def bear_out(self, query: Query, rivals: list[tuple[Query, Query]]) -> bool:
        return not self._has_idle_step(query) and not any(starmap(self._are_rivals, rivals))

    def _has_idle_step(self, query: Query) -> bool:
        """Whether every example would have the same answers without some step that narrows."""
        for part in query.tree():
            if isinstance(part, Top | Where):
                rest = part.source
            elif isinstance(part, Both | Without) and not isinstance(part.right, Every):
                rest = part.left
            else:
                continue
            if self._agree(query, swapped(query, part, rest), self._examples):
                return True
        return False

    def _are_rivals(self, first: Query, second: Query) -> bool:
        """Whether they answer the examples alike, and yet not every other filling."""
        are_alike = self._agree(first, second, self._examples)
        return are_alike and not self._agree(first, second, self.others(_PROBES, first))

    def others(self, count: int, query: Query | None = None) -> list[Filling]:
        """Fillings that differ from an example's in one slot each, spread over the facts.

        Numbers are taken from the column that `query` compares them with.
        """
        found, slots = [], self._slots
        choices = [
            (at, own) for at, slot in enumerate(slots) if (own := self._all(at, slot, query))
        ]
        for turn in range(count if choices else 0):
            at, own = choices[turn % len(choices)]
            filling = list(self._examples[turn % len(self._examples)])
            filling[at] = own[len(own) * (2 * turn + 1) // (2 * count)]
            found.append(tuple(filling))
        return list(dict.fromkeys(found))

    def _all(self, at: int, slot: Slot, query: Query | None) -> list[str]:
        sense, taken = self._use.fillers[at].sense, {each[at] for each in self._examples}
        if slot.category != "number":
            return sorted(self._world.members(sense.edge or sense.sort) - taken)
        parts = [] if query is None else [each for each in query.tree() if slot_in(each) == slot]
        return sorted({number for part in parts for number in self._compared(part)} - taken)

    def _compared(self, part: Query) -> Iterator[str]:
        assert isinstance(part, Where)
        if isinstance(part.measure, str) and is_name(part.measure):
            cells = map(as_number, self._world.table(unquoted(part.measure), True))
            yield from [str(number) for number in cells if number is not None]
        else:
            yield from map(str, range(_PROBES))

    def _agree(self, first: Query, second: Query, fillings: list[Filling]) -> bool:
        return all(self._gives(first, each) == self._gives(second, each) for each in fillings)

    def _gives(self, query: Query, filling: Filling) -> Answers:
        values = {
            slot: [Decimal(text) if slot.category == "number" else text]
            for slot, text in zip(self._slots, filling, strict=True)
        }
        return self._trials.answers(filled(query, values))
