"""An index's arrays, mapped into memory. A block is checked when it is first read."""

import json
import mmap
from pathlib import Path
from typing import Any, Final
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ..arrays import Array, distinct
from .layout import BLOCK, BLOCK_BITS, MARK, OPENING, TRAILER, VERSION, unusable

_CHECKED_AT_ONCE: Final = 16 << 20  # bytes; a file this small is checked in about 15 ms


class MappedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._bytes = _mapped(path)
        trailer_start = len(self._bytes) - TRAILER.size
        table_start, header_start, checksum, mark = TRAILER.unpack(self._bytes[trailer_start:])
        if mark != MARK:
            raise unusable(path, "is cut off or damaged at its end")
        blocks: int = table_start >> BLOCK_BITS
        header = self._bytes[header_start:trailer_start]
        if header_start != blocks * (BLOCK + 4) or table_start % BLOCK or crc32(header) != checksum:
            raise unusable(path, "is damaged")
        self.header: dict[str, Any] = json.loads(header.tobytes())
        self._checksums = np.frombuffer(self._bytes, "<u4", blocks, table_start).data
        self._is_sound = bytearray(blocks)
        self._is_all_sound = table_start <= _CHECKED_AT_ONCE
        if self._is_all_sound:
            self.check(0, table_start)

    def array(self, extent: list[Any]) -> Array:
        start, type, length = extent
        values = np.frombuffer(self._bytes, type, length, start)
        return Array(values) if self._is_all_sound else _MappedArray(values, self, start)

    def check(self, start: int, end: int) -> None:
        for block in range(start >> BLOCK_BITS, (end + BLOCK - 1) >> BLOCK_BITS):
            if not self._is_sound[block]:
                first = block << BLOCK_BITS
                if crc32(self._bytes[first : first + BLOCK]) != self._checksums[block]:
                    raise unusable(self._path, f"is damaged near byte {first:,}")
                self._is_sound[block] = 1

    def check_bytes(self, places: NDArray[np.int64]) -> None:
        blocks = places >> BLOCK_BITS
        is_sound = np.frombuffer(self._is_sound, np.bool).take(blocks)
        if not is_sound.all():
            for block in distinct(blocks[~is_sound]).tolist():
                self.check(block << BLOCK_BITS, (block + 1) << BLOCK_BITS)


class _MappedArray(Array):
    def __init__(self, values: NDArray[Any], file: MappedFile, start: int) -> None:
        super().__init__(values)
        self._file = file
        self._start = start
        self._size: int = values.itemsize
        self._is_sound = self.length == 0

    def check(self, start: int, end: int) -> None:
        if not self._is_sound:
            start, end = max(start, 0), min(end, self.length)
            self._file.check(self._start + start * self._size, self._start + end * self._size)
            self._is_sound = end - start == self.length

    def check_each(self, starts: NDArray[Any], ends: NDArray[Any]) -> None:
        self._check_rows(np.concatenate([starts, ends - 1]))
        if not self._is_sound:
            for at in np.flatnonzero(ends - starts > BLOCK // self._size).tolist():
                self.check(int(starts[at]), int(ends[at]))

    def check_around(self, rows: NDArray[Any]) -> None:
        if not self._is_sound:
            self._check_rows(np.concatenate([rows - 1, rows]))

    def _check_rows(self, rows: NDArray[Any]) -> None:
        if len(rows) > self.length // 8:  # they will hardly miss a block
            self.check(0, self.length)
        elif not self._is_sound:
            within = rows.astype(np.int64).clip(0, self.length - 1)
            self._file.check_bytes(self._start + within * self._size)


def _mapped(path: Path) -> memoryview:
    try:
        with path.open("rb") as file:
            opening = file.read(OPENING.size + TRAILER.size)
            if not MARK.startswith(opening[: len(MARK)]):
                raise unusable(path, "is damaged at its start, or was never one")
            if len(opening) < OPENING.size + TRAILER.size:
                raise unusable(path, "is cut off")
            version = OPENING.unpack_from(opening)[1]
            if version > VERSION:
                newer = f"has format {version}, which is newer than this fsc's {VERSION}"
                raise InputError.at(path, None, f"this index {newer}; upgrade fsc")
            if version < VERSION:
                raise unusable(path, f"has format {version}, and this fsc reads {VERSION}")
            return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        raise InputError.at(path, None, f"cannot be read: {error.strerror}") from error
