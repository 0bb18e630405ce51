"""A list that is kept compressed, so that a lane's memory hardly grows with its cases."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Final, TypeVar, overload

Item = TypeVar("Item")

_PAGE: Final = 500


def in_groups(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while group := list(islice(rest, size)):
        yield group


class Packed(Sequence[Item]):
    def __init__(self, items: Iterable[Item]) -> None:
        self._pages: list[bytes] = []
        self._count = 0
        self._open: tuple[int, list[Item]] = (-1, [])
        for page in in_groups(items, _PAGE):
            self._pages.append(zlib.compress(pickle.dumps(page), 1))
            self._count += len(page)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Item]:
        for number in range(len(self._pages)):
            yield from self._page(number)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        place = range(self._count)[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        return self._page(place // _PAGE)[place % _PAGE]

    def _page(self, number: int) -> list[Item]:
        if self._open[0] != number:
            self._open = (number, pickle.loads(zlib.decompress(self._pages[number])))
        return self._open[1]
