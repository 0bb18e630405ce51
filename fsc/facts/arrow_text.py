"""Work on many names at once, in Arrow. Import this on first use: Arrow is slow to load."""

from typing import Any, Final

import numpy as np
import pyarrow
import pyarrow.compute as compute
from numpy.typing import NDArray

from .folding import fold
from .names import Numbers

TEXT: Final = pyarrow.large_string()

# Anything but printable ASCII words with one space or underscore between them.
_HARD_TO_FOLD: Final = r"[^ -~]|^[ _]|[ _]$|[ _][ _]"


def one_array(texts: Any) -> Any:
    """A list, or any Arrow array of text, as one array of `TEXT`."""
    if isinstance(texts, list):
        return pyarrow.array(texts, TEXT)
    texts = texts.cast(TEXT)
    return texts.combine_chunks() if isinstance(texts, pyarrow.ChunkedArray) else texts


def viewed(text: NDArray[np.uint8], offsets: NDArray[np.int64]) -> Any:
    buffers = [None, pyarrow.py_buffer(offsets), pyarrow.py_buffer(text)]
    return pyarrow.Array.from_buffers(TEXT, len(offsets) - 1, buffers)


def buffers(texts: Any) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The inverse of `viewed`."""
    if not len(texts):
        return np.empty(0, np.uint8), np.zeros(1, np.int64)
    _, offset_bytes, text_bytes = texts.buffers()
    offsets = np.frombuffer(offset_bytes, np.int64, len(texts) + 1, 8 * texts.offset)
    return np.frombuffer(text_bytes, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]


def encoded(*columns: Any) -> tuple[Any, list[Numbers]]:
    """The distinct texts of columns of one length, and each cell's place among them."""
    found = pyarrow.concat_arrays([one_array(column) for column in columns]).dictionary_encode()
    return found.dictionary, np.split(found.indices.to_numpy(), len(columns))


def text_order(texts: Any) -> Numbers:
    """A stable order. UTF-8 bytes sort as code points do, so it is Python's."""
    order: Numbers = compute.sort_indices(texts).to_numpy().astype(np.int32)
    return order


def run_starts(ordered: Any, previous: str = "") -> NDArray[np.bool]:
    """Where a text differs from the one before it."""
    is_start = np.empty(len(ordered), np.bool)
    if len(ordered):
        is_start[0] = ordered[0].as_py() != previous
        is_start[1:] = compute.not_equal(ordered[1:], ordered[:-1]).to_numpy(zero_copy_only=False)
    return is_start


def folded(texts: Any, backward: bool = False) -> Any:
    """`fold` of each text, which `backward` reverses."""
    result = compute.replace_substring(compute.ascii_lower(texts), "_", " ")
    is_hard = compute.match_substring_regex(texts, _HARD_TO_FOLD)
    if hard := texts.filter(is_hard).to_pylist():
        result = compute.replace_with_mask(result, is_hard, one_array(list(map(fold, hard))))
    return compute.utf8_reverse(result) if backward else result


def longest(texts: Any) -> int:
    return compute.max(compute.utf8_length(texts)).as_py() or 0


def joined(*parts: Any) -> NDArray[np.uint8]:
    """The UTF-8 of all rows, each the concatenation of `parts`, which are arrays or strings."""
    columns = [pyarrow.scalar(p, TEXT) if isinstance(p, str) else p for p in (*parts, "")]
    return buffers(compute.binary_join_element_wise(*columns))[0]


def converted(texts: Any, pattern: str, type: str) -> NDArray[np.float64]:
    """The texts that match, read as this Arrow type. NaN for the rest."""
    result = np.full(len(texts), np.nan)
    matches = compute.match_substring_regex(texts, f"^(?:{pattern})$")
    values = texts.filter(matches).cast(pyarrow.type_for_alias(type))
    result[matches.to_numpy(zero_copy_only=False)] = values.to_numpy().astype(np.float64)
    return result
