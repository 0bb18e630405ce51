"""Many texts, and what is done to all of them at once. `ArrowTexts` does the same for millions."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Digests = NDArray[np.uint64]

MISSING: Final = -1

_SAMPLE: Final = 200


class Texts:
    def __init__(self, items: Any) -> None:
        self.items = items  # as the builder takes them

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[str]:
        items: list[str] = self.items
        return iter(items)

    def __contains__(self, text: str) -> bool:
        return text in self.items

    def having(self, part: str) -> "Texts":
        return Texts([text for text in self.items if part in text])

    def matching(self, pattern: str) -> "Texts":
        """The pattern must mean the same to Python and to Arrow, which has no look-around."""
        return Texts(list(filter(re.compile(pattern, re.ASCII).search, self.items)))

    def taken(self, places: Ints, prefix: str = "") -> "Texts":
        return Texts([prefix + self.items[place] for place in places.tolist()])

    def places_of(self, texts: "Texts") -> Ints:
        """Where each of `texts` is among these, or MISSING."""
        places = self._places
        return np.fromiter((places.get(text, MISSING) for text in texts), np.int32, len(texts))

    def overlaps(self, texts: "Texts") -> bool:
        return bool((self.places_of(texts) != MISSING).any())

    @cached_property
    def _places(self) -> dict[str, int]:
        return {text: place for place, text in enumerate(self)}

    @cached_property
    def sample(self) -> list[str]:
        """Some of them: the same ones in any row order, so that no inference depends on it."""
        if len(self) <= _SAMPLE:
            return list(self)
        return list(self.taken(np.argpartition(self.digests(), _SAMPLE)[:_SAMPLE]))

    def digests(self) -> Digests:
        """64 bits of each, eight bytes at a time. Ids are made of these, so they never change."""
        data, offsets = self._encoded()
        padded = np.concatenate([data, np.zeros(8, np.uint8)])
        eights = np.ndarray((len(data) + 1,), "<u8", padded, strides=(1,))
        starts, left = offsets[:-1], np.diff(offsets)
        digests, active = mixed(left.astype(np.uint64)), np.arange(len(self))
        while len(active):
            spare_bits = (8 * np.clip(8 - left, 0, 7)).astype(np.uint64)
            digests[active] = mixed(digests[active] ^ (eights[starts] << spare_bits))
            has_more = left > 8
            active, starts, left = active[has_more], starts[has_more] + 8, left[has_more] - 8
        return digests

    def _encoded(self) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
        """The UTF-8 of all, and where each starts."""
        parts = [text.encode() for text in self.items]
        return np.frombuffer(b"".join(parts), np.uint8), np.cumsum([0, *map(len, parts)])


def mixed(bits: Digests) -> Digests:
    """The finaliser of SplitMix64: each bit of the result depends on every bit given."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
