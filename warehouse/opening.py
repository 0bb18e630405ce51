"""Open the warehouse file. Only writing creates or migrates it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

import duckdb
from filelock import FileLock

from fsc import FscError, InputError

from .database import Connection, NotWritableError, attach, in_memory
from .schema import BY_DIGEST, BY_RUN, SCHEMA_VERSION, format_of, migration, overlay

# A storage version that older clients in users' notebooks open. Blocks are the least by which the
# file can grow, and one of the usual size is larger than a night's change.
_NEW_FILE: Final = "STORAGE_VERSION 'v1.0.0', BLOCK_SIZE 16384"
_RUN_TABLES: Final = ("schema_version", "runs", "check_results", "accepted_runs", "loaded_batches")


def exists(path: Path) -> bool:
    """An empty file holds nothing, and DuckDB cannot open it."""
    return path.exists() and path.stat().st_size > 0


def require_writable(path: Path) -> None:
    """The folder too: DuckDB keeps its log there."""
    for place in (path, path.parent):
        if place.exists() and not os.access(place, os.W_OK):
            raise NotWritableError(f"{place} is read-only")


@contextmanager
def for_writing(path: Path, wait: float | None = None) -> Iterator[Connection]:
    require_writable(path)
    if not exists(path):
        _create(path)
    with in_memory() as db:
        attach(db, path, "READ_ONLY false", wait)
        if (start := format_of(db, path)) < SCHEMA_VERSION:
            try:
                db.execute(migration(start))
            except duckdb.Error as error:
                cause = f"cannot upgrade it from format {start}, so it is left as it was: {error}"
                raise FscError(f"{path}: {cause}") from error
        yield db


@contextmanager
def for_reading(path: Path, wait: float | None = None) -> Iterator[Connection]:
    """A file of an older format reads like one of today's."""
    with in_memory() as db:
        attach(db, path, "READ_ONLY true", wait)
        version = format_of(db, path)
        if not version:
            raise InputError.at(path, None, "holds no runs yet; `fsc run` adds one")
        if version < SCHEMA_VERSION:
            tables = (*_RUN_TABLES, *BY_RUN, *BY_DIGEST)
            overlay(db, {table: f"warehouse.{table}" for table in tables})
        yield db


def _create(path: Path) -> None:
    """Under another name until it is whole, so that a full disk or a kill leaves no stub."""
    draft, log, lock = (path.with_name(path.name + end) for end in (".new", ".new.wal", ".lock"))
    with FileLock(lock):
        if not exists(path):
            _remove(draft, log)
            try:
                with in_memory() as db:
                    attach(db, draft, _NEW_FILE)
                    db.execute(f"{migration(0)} CHECKPOINT")
                draft.replace(path)
            except InputError as error:
                raise FscError(f"cannot create {path}: {error.__cause__}") from error
            finally:
                _remove(draft, log)
    _remove(lock)


def _remove(*files: Path) -> None:
    for file in files:
        file.unlink(missing_ok=True)
