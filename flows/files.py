"""Write a file so that a failure leaves what was there."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from fsc import InputError


def require_writable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError.at(path, None, "not a regular file, so it is not written")
    if not path.parent.is_dir():
        raise InputError.at(path, None, "its folder does not exist")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    path = path.resolve()
    require_writable(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(out: Path | None, inputs: Iterable[Path]) -> None:
    if out is not None and any(out.resolve() == path.resolve() for path in inputs):
        raise InputError.at(out, None, "this command reads that file; write to another")
