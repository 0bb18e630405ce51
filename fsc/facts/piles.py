"""Where a collector puts names and facts until the last is in, and how they are then sorted."""

from typing import Any

import numpy as np

from .arrays import run_starts, stable_order
from .names import Names, Numbers
from .packed_names import packed
from .store import Column, Places, paired

Block = tuple[Numbers, Numbers, Places]  # heads and tails, numbered as their names came


class Pile:
    """In memory. Building an index uses one on disk."""

    def __init__(self) -> None:
        self._names: list[tuple[Any, Numbers]] = []
        self._blocks: dict[str, list[Block]] = {}

    def add_names(self, texts: Any, numbers: Numbers) -> None:
        """`texts` are a list or an Arrow array. A name may come again, with another number."""
        self._names.append((texts, numbers))

    def add_block(self, relation: str, block: Block) -> None:
        self._blocks.setdefault(relation, []).append(block)

    def take_names(self, count: int) -> tuple[Names, Numbers]:
        """The table of names, and the number in it for each of the `count` that were given."""
        ranks = np.empty(count, np.int32)
        if len(self._names) > 1 or not isinstance(self._names[0][0], list):
            return self._take_many_names(ranks), ranks
        texts, numbers = self._names.pop()
        order = sorted(range(len(texts)), key=texts.__getitem__)
        ranks[numbers[order]] = np.arange(len(order))
        return Names([texts[at] for at in order]), ranks

    def _take_many_names(self, ranks: Numbers) -> Names:
        import pyarrow

        from . import arrow_text

        texts = pyarrow.concat_arrays([arrow_text.one_array(part) for part, _ in self._names])
        numbers = np.concatenate([part for _, part in self._names])
        self._names.clear()
        order = arrow_text.text_order(texts)
        texts = texts.take(order)
        is_new = arrow_text.run_starts(texts)
        ranks[numbers[order]] = is_new.cumsum(dtype=np.int32) - 1
        return packed(texts.filter(is_new))

    def take_column(self, relation: str, ranks: Numbers) -> Column:
        return sorted_column(self._blocks.pop(relation), ranks)


def sorted_column(blocks: list[Block], ranks: Numbers) -> Column:
    """A repeated fact keeps its first origin."""
    heads = ranks.take(np.concatenate([block[0] for block in blocks]))
    tails = ranks.take(np.concatenate([block[1] for block in blocks]))
    rows = stable_order(heads)
    if not run_starts(heads.take(rows)).all():  # in a table's column, no head recurs
        by_tail = stable_order(tails)
        rows = by_tail.take(stable_order(heads.take(by_tail)))
        rows = rows[run_starts(paired(heads.take(rows), tails.take(rows)))]
    places = np.concatenate([block[2] for block in blocks])
    return Column(heads.take(rows), tails.take(rows), places.take(rows))
