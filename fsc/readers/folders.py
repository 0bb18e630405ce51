"""The files of facts in a folder, at any depth."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from ..errors import InputError

# What lies beside data without being any: its papers, a lock file, a run's own warehouse.
_NOT_DATA: Final = re.compile(
    r"(?:readme|licen[cs]e|copying|notice|changelog|requirements).*\.txt|~\$.*|fsc\.duckdb",
    re.IGNORECASE,
)


def files_in(folder: Path, suffixes: Sequence[str], notes: list[str]) -> list[Path]:
    files = data_files(folder, suffixes)
    if not files:
        cause = f"this folder holds no file of facts ({' '.join(suffixes)})"
        raise InputError.at(folder, None, cause)
    if others := [file.name for file in sorted(set(_visible(folder)) - set(files))]:
        listed = ", ".join(others[:5]) + ", ..." * (len(others) > 5)
        notes.append(f"Files in {folder.name}/ that are not read: {len(others):,} ({listed}).")
    return files


def data_files(folder: Path, suffixes: Sequence[str]) -> list[Path]:
    return [
        file
        for file in _visible(folder)
        if file.suffix.lower() in suffixes and not _NOT_DATA.fullmatch(file.name)
        if not _is_cases_of_lane(file)
    ]


def _visible(folder: Path) -> list[Path]:
    """A link to another folder is not followed, as it may lead in a circle."""
    try:
        entries = sorted(each for each in folder.iterdir() if not each.name.startswith((".", "__")))
    except OSError as error:
        raise InputError.at(folder, None, f"cannot be read: {error.strerror}") from error
    return [
        file
        for entry in entries
        for file in (_visible(entry) if entry.is_dir() and not entry.is_symlink() else [entry])
    ]


def _is_cases_of_lane(file: Path) -> bool:
    """Expected answers must never become facts."""
    return file.stem.lower() == "cases" and any(
        other.stem.lower() in ("facts", "lane") for other in file.parent.iterdir()
    )
