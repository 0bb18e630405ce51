"""The tables and views of a SQLite file, opened read-only and read in one transaction."""

import sqlite3
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Final

from ...errors import InputError
from ..text import File, warn
from ..wide.from_values import table_of_values
from ..wide.model import ForeignKey, WideTable

_LISTED: Final = """
    SELECT name, type = 'view' FROM sqlite_master
    WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name
"""
_KEY: Final = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
_FOREIGN_KEYS: Final = """
    SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq
"""


def sqlite_tables(file: File, notes: list[str]) -> list[WideTable]:
    uri = f"{Path(file).absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            database.execute("BEGIN")
            internal = _internal_tables(database)
            listed = [row for row in database.execute(_LISTED).fetchall() if row[0] not in internal]
            found = [_table(file, database, name, is_view, notes) for name, is_view in listed]
    except sqlite3.Error as error:
        raise InputError.at(file, None, f"cannot be read as SQLite: {error}") from error
    return [table for table in found if table is not None]


def _internal_tables(database: sqlite3.Connection) -> set[str]:
    """Those in which a full-text index keeps its data."""
    return {row[1] for row in database.execute("PRAGMA table_list") if row[2] == "shadow"}


def _table(
    file: File, database: sqlite3.Connection, name: str, is_view: bool, notes: list[str]
) -> WideTable | None:
    try:
        key = [column for (column,) in database.execute(_KEY, [name])]
        cursor = database.execute(select_all(quoted(name), key))
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
        warn(file, None, f"left out {name}: {error}")  # a stale view, or a missing extension
        return None
    names = [column[0] for column in cursor.description]
    table = table_of_values(name, str(file), names, cursor.fetchall(), notes)
    table.primary_key, table.is_view = key, bool(is_view)
    for _, group in groupby(database.execute(_FOREIGN_KEYS, [name]), lambda row: row[0]):
        _, targets, own, theirs = zip(*group, strict=True)
        table.foreign_keys.append(ForeignKey(list(own), targets[0], list(filter(None, theirs))))
    return table


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def select_all(table: str, key: list[str]) -> str:
    """In the order of the key, so that `row 12` in an origin can be found again."""
    return f"SELECT * FROM {table}" + (f" ORDER BY {', '.join(map(quoted, key))}" if key else "")
