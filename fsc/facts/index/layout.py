"""The bytes of an index.

    mark, version | arrays | a checksum for each block so far | header, as JSON | trailer

The header says where each array lies. The trailer, which is written last, says where the header
lies, so a file that was cut off has none.
"""

import struct
from os import PathLike
from pathlib import Path
from typing import Final

from ...errors import InputError

# Raise it when the layout changes, or the meaning of anything in a `Derived`.
VERSION: Final = 1
SUFFIX: Final = ".fsci"

MARK: Final = b"\x89FSCI\r\n\x1a"  # as in PNG, a copy in text mode spoils it
OPENING: Final = struct.Struct("<8sI")  # mark, version
TRAILER: Final = struct.Struct("<QQI8s")  # where the checksums and the header start, its CRC, mark
BLOCK_BITS: Final = 12
BLOCK: Final = 1 << BLOCK_BITS
ALIGNMENT: Final = 64

Extent = tuple[int, str, int]  # an array's first byte, its NumPy type and its length


def is_index(source: str | PathLike[str]) -> bool:
    """By its suffix, or else by how it starts."""
    path = Path(source)
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(len(MARK)) == MARK
    except OSError:  # whoever reads it next reports why
        return False


def unusable(file: str | PathLike[str], cause: str) -> InputError:
    return InputError.at(file, None, f"this index {cause}; build it again with `fsc index`")
