"""`Texts` that stay in Arrow: making millions of Python strings would cost more than all else."""

from collections.abc import Iterator
from typing import Any, Final

import numpy as np
import pyarrow
import pyarrow.compute as compute
from numpy.typing import NDArray

from ...facts.arrow_text import TEXT, buffers, one_array
from .texts import MISSING, Ints, Texts

_BATCH: Final = 4096


class ArrowTexts(Texts):
    def __init__(self, items: Any) -> None:
        super().__init__(one_array(items))

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), _BATCH):
            yield from self.items[start : start + _BATCH].to_pylist()

    def __contains__(self, text: str) -> bool:
        return bool(compute.any(compute.equal(self.items, text)).as_py())

    def having(self, part: str) -> Texts:
        if not (self._encoded()[0] == part.encode()[0]).any():  # ten times as quick as the search
            return Texts([])
        return ArrowTexts(self.items.filter(compute.match_substring(self.items, part)))

    def matching(self, pattern: str) -> Texts:
        return ArrowTexts(self.items.filter(compute.match_substring_regex(self.items, pattern)))

    def taken(self, places: Ints, prefix: str = "") -> Texts:
        found = self.items.take(places)
        if prefix:
            before, between = pyarrow.scalar(prefix, TEXT), pyarrow.scalar("", TEXT)
            found = compute.binary_join_element_wise(before, found, between)
        return ArrowTexts(found)

    def places_of(self, texts: Texts) -> Ints:
        found = compute.index_in(one_array(texts.items), self.items).fill_null(MISSING)
        return np.array(found, np.int32)

    def _encoded(self) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
        return buffers(self.items)
