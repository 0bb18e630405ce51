"""The tables and views of a DuckDB file, opened read-only and read in one transaction."""

from typing import TYPE_CHECKING, Any, Final

from ...errors import InputError
from ..text import File, warn
from ..wide.model import ForeignKey, WideTable
from .sqlite_file import quoted, select_all

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# A view in someone else's file must not read this machine's files, or fetch anything.
_SETTINGS: Final[dict[str, Any]] = {
    "autoinstall_known_extensions": False,
    "enable_external_access": False,
}
_LISTED: Final = """
    SELECT table_catalog, table_schema, table_name, table_type = 'VIEW'
    FROM information_schema.tables WHERE table_catalog = current_database() ORDER BY ALL
"""
_KEYS: Final = """
    SELECT constraint_column_names, referenced_table, referenced_column_names
    FROM duckdb_constraints()
    WHERE schema_name = ? AND table_name = ? AND constraint_type = ? ORDER BY constraint_index
"""


def duckdb_tables(file: File, notes: list[str]) -> list[WideTable]:
    import duckdb

    tables = []
    try:
        with duckdb.connect(str(file), read_only=True, config=_SETTINGS) as database:
            database.execute("SET arrow_lossless_conversion = false")
            database.begin()
            for *path, is_view in database.execute(_LISTED).fetchall():
                try:
                    tables.append(_table(file, database, path, is_view, notes))
                except (duckdb.ProgrammingError, duckdb.PermissionException) as error:
                    warn(file, None, f"left out {path[-1]}: {_first_line(error)}")
                    # The file cannot change meanwhile: a reader shuts out every writer.
                    database.rollback()
                    database.begin()
    except duckdb.Error as error:
        cause = f"cannot be read as DuckDB: {_first_line(error)}"
        raise InputError.at(file, None, cause) from error
    return tables


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _table(
    file: File, database: "DuckDBPyConnection", path: list[str], is_view: bool, notes: list[str]
) -> WideTable:
    from ..wide.from_arrow import table_of_arrow

    _, schema, own = path
    prefix = "" if schema == "main" else f"{schema}."
    primary = database.execute(_KEYS, [schema, own, "PRIMARY KEY"]).fetchall()
    key = primary[0][0] if primary else []
    data = database.sql(select_all(".".join(map(quoted, path)), key)).to_arrow_table()
    name = prefix + own
    table = table_of_arrow(name, str(file), f"{name} row {{}}", data, notes)
    table.primary_key, table.is_view, table.from_database = key, is_view, True
    for columns, target, theirs in database.execute(_KEYS, [schema, own, "FOREIGN KEY"]).fetchall():
        table.foreign_keys.append(ForeignKey(columns, prefix + target, theirs))
    return table
