"""What an index was built from, and whether that has changed since."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from hashlib import file_digest
from pathlib import Path
from typing import Any, Final

from ..facts.index.layout import is_index
from .folders import data_files
from .reading import Reading
from .sources import VARIABLE, Source, expand, is_url

# A larger file is not read to tell a change from a mere touch, as that would slow each question.
_MOST_COMPARED: Final = 64 << 20
_FILE_URL: Final = re.compile(r"(?:sqlite|duckdb)(?:\+\w+)?:///([^?]+)")
_SHOWN: Final = {"read_as": "--as", "tables": "the [tables] of this pack"}


def provenance_of(
    sources: Sequence[Source], reading: Reading, index: Path, suffixes: Sequence[str]
) -> dict[str, Any]:
    """Take it before reading, so that a change meanwhile shows. No URL is kept."""
    roots = [path.absolute() for path in map(_local_path, sources) if path and _can_reread(path)]
    return {
        "reading": _said(reading),
        "home": str(index.absolute().parent),
        "roots": list(map(str, roots)),
        "suffixes": list(suffixes),
        "files": {str(file): _stamp(file) for file in _files(roots, suffixes)},
    }


def other_options(provenance: dict[str, Any], reading: Reading) -> list[str]:
    """The options given now that the index was not built with."""
    differing = [
        key for key, said in _said(reading).items() if said != provenance["reading"].get(key)
    ]
    return [_SHOWN.get(key, f"--{key}") for key in differing]


def source_files(provenance: dict[str, Any], index: Path) -> dict[Path, Any]:
    return {_now_at(file, provenance, index): stamp for file, stamp in provenance["files"].items()}


def changes(provenance: dict[str, Any], index: Path) -> Iterator[str]:
    stamps = source_files(provenance, index)
    roots = [_now_at(root, provenance, index) for root in provenance["roots"]]
    for file, stamp in stamps.items():
        if not file.is_file():
            if not file.name.endswith(("-wal", ".wal")):  # or else its database has changed
                yield f"{file} is gone"
        elif not _is_same(file, *stamp):
            yield f"{file} has changed"
    yield from (
        f"{file} is new" for file in _files(roots, provenance["suffixes"]) if file not in stamps
    )


def _said(reading: Reading) -> dict[str, Any]:
    plain: dict[str, Any] = json.loads(json.dumps(asdict(reading)))
    return {key: said for key, said in plain.items() if said or (key, said) == ("skip", 0)}


def _local_path(source: Source) -> Path | None:
    if not is_url(source):
        return Path(source)
    text = os.fspath(source)
    match = _FILE_URL.match(expand(text) if VARIABLE.search(text) else text)
    return match and Path(match[1])


def _can_reread(path: Path) -> bool:
    is_stream = path.as_posix().startswith(("/dev/stdin", "/dev/fd/"))
    return (path.is_dir() or path.is_file()) and not is_stream


def _files(roots: Iterable[Path], suffixes: Sequence[str]) -> Iterator[Path]:
    """With a database's log, which holds its latest changes."""
    for root in roots:
        inside = data_files(root, suffixes) if root.is_dir() else [root]
        for file in inside:
            if not file.is_file() or (file != root and is_index(file)):
                continue
            logs = (Path(f"{file}-wal"), Path(f"{file}.wal"))
            yield from (file, *(log for log in logs if log.is_file() and log.stat().st_size))


def _now_at(path: str, provenance: dict[str, Any], index: Path) -> Path:
    """An index may have moved together with its sources."""
    home, now = Path(provenance["home"]), index.absolute().parent
    if home == now or home.anchor != Path(path).anchor:
        return Path(path)
    moved = Path(os.path.normpath(now / os.path.relpath(path, home)))
    return moved if moved.exists() else Path(path)


def _stamp(file: Path) -> tuple[int, int, str]:
    status = file.stat()
    return (
        status.st_size,
        status.st_mtime_ns,
        _digest(file) if status.st_size <= _MOST_COMPARED else "",
    )


def _is_same(file: Path, size: int, modified: int, digest: str) -> bool:
    status = file.stat()
    if status.st_size != size:
        return False
    is_cheap = size < 1 << 16  # an edit may well keep the size, and some tools keep the time
    if status.st_mtime_ns == modified and not is_cheap:
        return True
    return bool(digest) and _digest(file) == digest


def _digest(file: Path) -> str:
    with file.open("rb") as opened:
        return file_digest(opened, "sha256").hexdigest()
