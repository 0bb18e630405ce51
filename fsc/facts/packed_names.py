"""Many names, as one array of UTF-8. Finding a name reads only a few of the others."""

from typing import Any, Final

import numpy as np

from .arrays import Array
from .derived import Derived
from .folding import closest, fold
from .names import ABSENT, Names, Numbers

# The keys under which the orders that `like` and `closest` search are derived.
BY_FOLD: Final = "by fold"
BY_ENDING: Final = "by ending"

_MOST_COMPARED: Final = 100_000  # among more names, a slip is sought only near its own place
_NEIGHBOURS: Final = 50
_MOST_REMEMBERED: Final = 100_000


class PackedNames(Names):
    """Name `n` is `text[offsets[n]:offsets[n + 1]]`, as in Arrow."""

    def __init__(self, text: Array, offsets: Array, derived: Derived) -> None:
        super().__init__([])
        self.text = text
        self.offsets = offsets
        self.derived = derived
        self._found: dict[str, int] = {}

    def count(self) -> int:
        return self.offsets.length - 1

    def name(self, number: int) -> str:
        start, end = self.offsets.item(number), self.offsets.item(number + 1)
        self.text.check(start, end)
        return self.text.view[start:end].tobytes().decode()

    def number(self, name: str) -> int:
        number = self._found.get(name)
        if number is None:
            if len(self._found) == _MOST_REMEMBERED:
                self._found.clear()
            number = self._found[name] = self._search(name)
        return number

    def _search(self, name: str) -> int:
        low, high = 0, self.count()
        while low < high:
            middle = (low + high) >> 1
            found = self.name(middle)
            if found == name:
                return middle
            if found < name:
                low = middle + 1
            else:
                high = middle
        return ABSENT

    def all(self) -> list[str]:
        if not self._ordered:
            self._ordered = self.of(np.arange(self.count(), dtype=np.int32))
        return self._ordered

    def of(self, numbers: Numbers) -> list[str]:
        starts, ends = self.offsets.take(numbers), self.offsets.take(numbers + 1)
        self.text.check_each(starts, ends)
        text, spans = self.text.view, zip(starts.tolist(), ends.tolist(), strict=True)
        return [text[start:end].tobytes().decode() for start, end in spans]

    def as_arrow(self) -> Any:
        from .arrow_text import viewed

        return viewed(self.text.whole(), self.offsets.whole())

    def derive_all(self) -> None:
        self.longest()
        self._order(False)
        self._order(True)

    def longest(self) -> int:
        return self.derived.value("longest", self._measured)

    def _measured(self) -> int:
        from .arrow_text import longest

        return longest(self.as_arrow())

    def like(self, folded: str) -> list[str]:
        order, found = self._order(False), []
        at = self._place(folded, False)
        while at < order.length and fold(name := self.name(order.item(at))) == folded:
            found.append(name)
            at += 1
        return found

    def closest(self, text: str) -> list[str]:
        """A slip leaves the start or the end of a name as it is, so those find it."""
        if self.count() <= _MOST_COMPARED:
            return super().closest(text)
        near: set[str] = set()
        for by_ending in (False, True):
            at = self._place(_key(text, by_ending), by_ending)
            around = self._order(by_ending).part(max(0, at - _NEIGHBOURS), at + _NEIGHBOURS)
            near.update(self.of(around))
        return closest(text, sorted(near))

    def _place(self, key: str, by_ending: bool) -> int:
        order = self._order(by_ending)
        low, high = 0, order.length
        while low < high:
            middle = (low + high) >> 1
            if _key(self.name(order.item(middle)), by_ending) < key:
                low = middle + 1
            else:
                high = middle
        return low

    def _order(self, by_ending: bool) -> Array:
        return self.derived.array(
            BY_ENDING if by_ending else BY_FOLD, lambda: self._sorted(by_ending)
        )

    def _sorted(self, by_ending: bool) -> Numbers:
        from .arrow_text import folded, text_order

        return text_order(folded(self.as_arrow(), by_ending))


def packed(texts: Any) -> PackedNames:
    """From a list or an Arrow array, which is in order if names are to be looked up."""
    from .arrow_text import buffers, one_array

    text, offsets = buffers(one_array(texts))
    return PackedNames(Array(text), Array(offsets), Derived())


def _key(name: str, by_ending: bool) -> str:
    return fold(name)[::-1] if by_ending else fold(name)
