"""The message for a format whose library is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError
from .text import File


@contextmanager
def needs_extra(extra: str, file: File) -> Iterator[None]:
    """Wrap the import of an optional library."""
    try:
        yield
    except ImportError as error:
        cause = f"reading it needs {error.name}: pip install 'fsc[{extra}]'"
        raise InputError.at(file, None, cause) from error
