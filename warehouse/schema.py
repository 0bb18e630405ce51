"""The warehouse's format. Step N, in migrations/N.sql, leads from format N - 1 to N."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from fsc import InputError

from .database import Connection, fetch, sql_text
from .versions import FACTS, NAMES

SCHEMA_VERSION: Final = 2

BY_RUN: Final = ("turns", "trace_steps", "lane_metrics")
BY_DIGEST: Final = ("fact_sets", "facts", "packs", "primes", "token_sets", "cases")


def format_of(db: Connection, path: Path) -> int:
    """0 for an empty database. Raises for one that this version must not touch."""
    tables = {name for (name,) in db.execute("SHOW TABLES").fetchall()}
    if not tables:
        return 0
    if not tables >= {"schema_version", "runs"}:
        raise InputError.at(path, None, "a DuckDB file, but not a warehouse; name another")
    version = fetch(db, "SELECT max(version) AS version FROM schema_version")[0]["version"]
    if version not in range(1, SCHEMA_VERSION + 1):
        cause = f"its format is {version}, and this fsc knows {SCHEMA_VERSION}; upgrade fsc"
        raise InputError.at(path, None, cause)
    return int(version)


def migration(start: int) -> str:
    """The statements that bring a database of format `start` up to date, as one transaction."""
    steps = [sql_text(str(step), "migrations") for step in range(start + 1, SCHEMA_VERSION + 1)]
    stamp = f"DELETE FROM schema_version; INSERT INTO schema_version VALUES ({SCHEMA_VERSION});"
    views = [FACTS.view(), NAMES.view(), sql_text("views")]
    return "\n".join(["BEGIN;", *steps, *views, stamp, "COMMIT;"])


def overlay(db: Connection, sources: Mapping[str, str]) -> None:
    """Show rows that lie elsewhere, in an older file or in Parquet, as a warehouse of today.

    `sources` says what to read for each table. A column that it lacks is null.
    """
    db.execute(f"USE memory; {migration(0)}")
    query = "SELECT table_name FROM duckdb_tables() WHERE database_name = 'memory'"
    tables = {name for (name,) in db.execute(query).fetchall()}
    for name, source in sources.items():
        columns = db.execute(f"SELECT column_name, column_type FROM (DESCRIBE {name})").fetchall()
        held = {column for column, *_ in db.execute(f"DESCRIBE FROM {source}").fetchall()}
        selected = (
            f'"{column}"' if column in held else f'NULL::{kind} AS "{column}"'
            for column, kind in columns
        )
        db.execute(f"DROP {'TABLE' if name in tables else 'VIEW'} {name}")
        db.execute(f"CREATE VIEW {name} AS SELECT {', '.join(selected)} FROM {source}")
