"""Connections to DuckDB: to the warehouse file, and to a scratch database with its schema."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fsc import FscError, InputError

__all__ = ["Connection"]

SCHEMA_VERSION: Final = 1
LOCK_WAIT_SECONDS: Final = 10.0

Row = dict[str, Any]


class WarehouseLockedError(FscError):
    """Another process, such as a notebook, holds the file."""


def sql_text(name: str) -> str:
    return (files(__package__) / "sql" / f"{name}.sql").read_text(encoding="utf-8")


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


def in_memory() -> Connection:
    db = duckdb.connect(config={"autoinstall_known_extensions": False})
    db.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
    return db


@contextmanager
def attached(path: Path, *, write: bool, wait: float | None = None) -> Iterator[Connection]:
    """The warehouse as it is on disk. Writing creates it."""
    # ATTACH, since connect() opens a name like results.csv as a database in memory. The storage
    # version is one that older clients in users' notebooks can open.
    mode = "STORAGE_VERSION 'v1.0.0'" if write and not path.exists() else f"READ_ONLY {not write}"
    deadline = time.monotonic() + (LOCK_WAIT_SECONDS if wait is None else wait)
    with in_memory() as db:
        while not _attach(db, path, mode):
            if time.monotonic() >= deadline:
                raise WarehouseLockedError(f"{path} is locked by another process")
            time.sleep(0.1)
        db.execute("USE warehouse")
        if not has_schema(db, path) and write:
            db.execute(f"BEGIN; {sql_text('tables')} {sql_text('views')}")
            db.execute(f"INSERT INTO schema_version VALUES ({SCHEMA_VERSION}); COMMIT")
        yield db


def _attach(db: Connection, path: Path, mode: str) -> bool:
    try:
        db.execute(f"ATTACH {literal(path)} AS warehouse (TYPE duckdb, {mode})")
    except duckdb.Error as error:
        # The second is DuckDB's word for a file that this very process has open.
        if "Could not set lock" in str(error) or "Unique file handle conflict" in str(error):
            return False
        raise InputError.at(path, None, f"cannot open it as a warehouse: {error}") from error
    return True


def has_schema(db: Connection, path: Path) -> bool:
    """False for an empty database. Raises for one that this version must not touch."""
    tables = {name for (name,) in db.execute("SHOW TABLES").fetchall()}
    if not tables:
        return False
    if not tables >= {"schema_version", "runs"}:
        raise InputError.at(path, None, "a DuckDB file, but not a warehouse; name another")
    version = fetch(db, "SELECT max(version) AS version FROM schema_version")[0]["version"]
    if version != SCHEMA_VERSION:
        cause = f"its format is {version}, and this fsc knows {SCHEMA_VERSION}; upgrade fsc"
        raise InputError.at(path, None, cause)
    return True
