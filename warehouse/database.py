"""Connections to DuckDB, and small helpers for queries."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, Final, TypeVar

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fsc import FscError, InputError

__all__ = ["Connection"]

LOCK_WAIT_SECONDS: Final = 10.0
LEAST_MEMORY: Final = 48 << 20

Row = dict[str, Any]
Result = TypeVar("Result")


class NotWritableError(FscError):
    """The warehouse cannot be changed just now."""


class WarehouseLockedError(NotWritableError):
    """Another process, such as a notebook, holds the file."""


def sql_text(name: str, folder: str = "sql") -> str:
    return (files(__package__) / folder / f"{name}.sql").read_text(encoding="utf-8")


def literal(text: object) -> str:
    """A string for the few statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def stream(db: Connection, query: str, **parameters: object) -> Iterator[Row]:
    result = db.execute(query, parameters)
    names = [column[0] for column in result.description]
    while rows := result.fetchmany(1000):
        yield from (dict(zip(names, row, strict=True)) for row in rows)


def fetch(db: Connection, query: str, **parameters: object) -> list[Row]:
    return list(stream(db, query, **parameters))


def count(db: Connection, rows: str, **parameters: object) -> int:
    """`rows` is what follows FROM."""
    return int(db.execute(f"SELECT count(*) FROM {rows}", parameters).fetchall()[0][0])


def in_memory() -> Connection:
    db = duckdb.connect(config={"autoinstall_known_extensions": False})
    db.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
    return db


def sparingly(db: Connection, read: Callable[[], Result]) -> Result:
    """Have large joins spill to disk. If a very large row cannot, read again with no limit."""
    db.execute(f"SET memory_limit = '{LEAST_MEMORY}B'")
    try:
        with suppress(duckdb.OutOfMemoryException):
            return read()
    finally:
        db.execute("RESET memory_limit")
    return read()


def attach(db: Connection, path: Path, options: str, wait: float | None = None) -> None:
    """Make a file the database in use. `connect()` would open results.csv as one in memory."""
    deadline = time.monotonic() + (LOCK_WAIT_SECONDS if wait is None else wait)
    while not _try_to_attach(db, path, options):
        if time.monotonic() >= deadline:
            raise WarehouseLockedError(f"{path} is locked by another process")
        time.sleep(0.1)
    db.execute("USE warehouse")


def _try_to_attach(db: Connection, path: Path, options: str) -> bool:
    try:
        db.execute(f"ATTACH {literal(path)} AS warehouse (TYPE duckdb, {options})")
    except duckdb.Error as error:
        # The second is DuckDB's word for a file that this very process has open.
        if "Could not set lock" in str(error) or "Unique file handle conflict" in str(error):
            return False
        raise InputError.at(path, None, f"cannot open it as a warehouse: {error}") from error
    return True
