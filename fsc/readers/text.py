"""The one place where a file becomes bytes, and bytes become text."""

import re
import unicodedata
import warnings
from os import PathLike
from pathlib import Path
from typing import Final

from ..errors import InputError, InputWarning

File = str | PathLike[str]

# Most likely first: nearly any bytes are valid Windows-1252, but few are UTF-8 by chance.
_ENCODINGS: Final = ["utf_8", "utf_16", "cp1252"]
# An accented letter, a curly quote or a BOM. One stray byte would turn them all into other names.
_SURELY_UTF_8: Final = re.compile(rb"[\xc3\xc5][\xa1-\xbf]|\xe2\x80[\x90-\xa6]|\xef\xbb\xbf")
_INVISIBLE: Final = (("\ufeff", ""), ("\u200b", ""), ("\xa0", " "), ("\u202f", " "))
_NOT_TEXT: Final = re.compile("[\0\ud800-\udfff]")


def read_bytes(path: File, size: int = -1) -> bytes:
    """The whole file, or its first `size` bytes."""
    if Path(path).is_dir():
        raise InputError.at(path, None, "this is a folder, not a file")
    try:
        with Path(path).open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        raise InputError.at(path, None, "no such file") from None
    except OSError as error:
        raise InputError.at(path, None, f"cannot be read: {error.strerror}") from error


def read_text(path: File) -> str:
    """A UTF-8, UTF-16 or Windows-1252 file as text, with `\\n` for every kind of line end."""
    return decoded(path, read_bytes(path))


def decoded(path: File, data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The threshold is out of reach, so that an encoding is never ruled out for odd-looking names.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    if not matches:
        raise InputError.at(path, None, "not text in UTF-8, UTF-16 or Windows-1252")
    # The library's own `best()` takes some short UTF-8 files for Windows-1252.
    best = min(matches, key=lambda match: _ENCODINGS.index(match.encoding))
    if best.encoding == "cp1252" and b"\0" not in data and (mixed := _SURELY_UTF_8.search(data)):
        cause = "this line is UTF-8 but other text is not; save the whole file as UTF-8"
        raise InputError.at(path, data.count(b"\n", 0, mixed.start()) + 1, cause)
    text = str(best)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError.at(
            path, line, "holds a NUL character: it is binary, or UTF-16 without a BOM"
        )
    return one_form(text)


def read_names(path: File) -> list[str]:
    """One name a line. Blank lines are skipped."""
    return [name for line in read_text(path).split("\n") if (name := line.strip())]


def clean(value: str) -> str:
    """A name from JSON, a workbook or an ontology, as a cell of a text file would have it."""
    if "\0" in value or (not value.isascii() and _NOT_TEXT.search(value)):
        raise ValueError(f"{value[:60]!r} holds a NUL character or a lone surrogate")
    return one_form(value).replace("\r\n", "\n").strip()


def one_form(text: str) -> str:
    """A difference that nobody can see would make two names of one, and break a chain."""
    if text.isascii():
        return text
    for invisible, plain in _INVISIBLE:
        text = text.replace(invisible, plain)
    return unicodedata.normalize("NFC", text)


def warn(file: File, line: int | None, cause: str) -> None:
    warnings.warn(str(InputError.at(file, line, cause)), InputWarning, stacklevel=2)
