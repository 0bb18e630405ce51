"""The message for an optional library that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError
from .text import File


def install_hint(extra: str) -> str:
    """By its path: the project is not on PyPI, where its name may be someone else's."""
    return f"run pip install '.[{extra}]' in your clone of fsc"


@contextmanager
def needs_extra(extra: str, file: File) -> Iterator[None]:
    """Wrap the import of an optional library."""
    try:
        yield
    except ImportError as error:
        cause = f"reading it needs {error.name}: {install_hint(extra)}"
        raise InputError.at(file, None, cause) from error
