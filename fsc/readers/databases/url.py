"""The tables and views behind a database URL, read through SQLAlchemy in one read-only snapshot."""

import re
import warnings
from collections.abc import Iterator
from typing import Final
from urllib.parse import quote

import sqlalchemy as sql
from sqlalchemy.exc import DBAPIError, NoSuchModuleError, SAWarning, SQLAlchemyError

from ...errors import InputError
from ..extras import install_hint
from ..sources import VARIABLE, expand, redact
from ..text import read_bytes, warn
from ..wide.from_values import table_of_values
from ..wide.model import ForeignKey, WideTable
from .duckdb_file import duckdb_tables
from .sqlite_file import sqlite_tables

_CONNECT_SECONDS: Final = 10
_SNAPSHOT: Final = {
    "postgresql": ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"],
    "mysql": [
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
        "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY",
    ],
    "oracle": ["SET TRANSACTION READ ONLY"],
}
_SNAPSHOT["mariadb"] = _SNAPSHOT["mysql"]
_FILES: Final = {"sqlite": sqlite_tables, "duckdb": duckdb_tables}
_STANDING: Final = """
    SELECT relispartition, relispopulated AND has_table_privilege(pg_class.oid, 'SELECT')
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname = :schema AND relname = :name
"""


def url_tables(source: str, notes: list[str]) -> list[WideTable]:
    """No error raised here has a cause or a context, since a driver's may quote the password."""
    shown, url = redact(source), _parsed(source)
    if url.get_backend_name() in _FILES:
        if not url.database:
            raise InputError.at(shown, None, "names no file")
        read_bytes(url.database, 0)  # SQLite's own message does not say that the file is missing
        return _FILES[url.get_backend_name()](url.database, notes)
    try:
        return _read(url, shown, notes)
    except NoSuchModuleError:
        cause = f"SQLAlchemy knows no database called {url.drivername!r}; files are not downloaded"
    except ImportError as error:
        cause = f"reading it needs {error.name}"
        if url.drivername == "postgresql+psycopg":
            cause += f": {install_hint('postgres')}"
    except (SQLAlchemyError, ValueError, TypeError) as error:
        cause = f"cannot be read: {_without_secrets(error, url)}"
    raise InputError.at(shown, None, cause)


def _parsed(source: str) -> sql.URL:
    text = VARIABLE.sub(_value, source)
    try:
        url = sql.make_url(text)
    except (SQLAlchemyError, ValueError):
        url = None
    if url is None or ("@" in f"{url.host}{url.database}" and url.password is not None):
        cause = (
            "not a database URL such as postgresql://user@host/name; write @ in a password as %40"
        )
        raise InputError.at(redact(source), None, cause)
    is_postgres = url.drivername in ("postgres", "postgresql")
    return url.set(drivername="postgresql+psycopg") if is_postgres else url


def _value(variable: re.Match[str]) -> str:
    """A user, a password or a setting may hold any character; a host may hold its port."""
    before, after = variable.string[: variable.start()], variable.string[variable.end() :]
    value = expand(variable[0])
    return quote(value, safe="") if "@" in after or "?" in before else value


def _without_secrets(error: Exception, url: sql.URL) -> str:
    text = " ".join(str(error.orig if isinstance(error, DBAPIError) else error).split())
    settings = [(key, value) for key, values in url.normalized_query.items() for value in values]
    secrets = [value for key, value in settings if "***" in redact(f"db://?{key}=x")]
    for secret in filter(None, [url.password, *secrets]):
        text = text.replace(secret, "***")
    return text


def _read(url: sql.URL, shown: str, notes: list[str]) -> list[WideTable]:
    backend = url.get_backend_name()
    schemas = [name for each in url.normalized_query.get("schema", ()) for name in each.split(",")]
    url = url.difference_update_query(["schema"])
    if backend == "postgresql" and "connect_timeout" not in url.query:
        url = url.update_query_dict({"connect_timeout": str(_CONNECT_SECONDS)})
    engine = sql.create_engine(url, poolclass=sql.NullPool)
    with engine.connect() as connection, warnings.catch_warnings():
        warnings.simplefilter("ignore", SAWarning)  # of column types, which are not used
        if backend not in _SNAPSHOT:
            connection.execution_options(isolation_level="SERIALIZABLE")
        for statement in _SNAPSHOT.get(backend, ()):
            connection.exec_driver_sql(statement)
        reader = _Reader(connection, shown, notes)
        wanted: list[str | None] = [*schemas] or [None]
        tables = [table for schema in wanted for table in reader.tables(schema)]
        if not schemas and backend == "postgresql":
            reader.note_other_schemas()
        return tables


class _Reader:
    def __init__(self, connection: sql.Connection, shown: str, notes: list[str]) -> None:
        self._connection = connection
        self._inspector = sql.inspect(connection)
        self._is_postgres = connection.dialect.name == "postgresql"
        self._shown = shown
        self._notes = notes

    def tables(self, schema: str | None) -> Iterator[WideTable]:
        inspector = self._inspector
        if schema is not None and not inspector.has_schema(schema):
            raise InputError.at(self._shown, None, f"there is no schema {schema!r}")
        names, views = inspector.get_table_names(schema), inspector.get_view_names(schema)
        if self._is_postgres:
            views = views + inspector.get_materialized_view_names(schema)
        for name in sorted(names + views):
            if self._is_readable(schema, name):
                yield self._table(schema, name, name in views)

    def _is_readable(self, schema: str | None, name: str) -> bool:
        """A partition's rows are read through its parent."""
        if not self._is_postgres:
            return True
        asked = {"schema": schema or self._inspector.default_schema_name, "name": name}
        found = self._connection.execute(sql.text(_STANDING), asked).first()
        is_partition, is_allowed = found or (False, True)
        if not is_allowed and not is_partition:
            warn(self._shown, None, f"left out {name}, which this user cannot read")
        return is_allowed and not is_partition

    def _table(self, schema: str | None, name: str, is_view: bool) -> WideTable:
        key, foreign = [], []
        if not is_view:
            key = self._inspector.get_pk_constraint(name, schema)["constrained_columns"]
            foreign = self._inspector.get_foreign_keys(name, schema)
        query = sql.select(sql.text("*")).select_from(sql.table(name, schema=schema))
        result = self._connection.execute(query.order_by(*map(sql.column, key)))
        own, names = self._qualified(schema, name), list(result.keys())
        table = table_of_values(own, self._shown, names, result.all(), self._notes)
        table.primary_key, table.is_view = key, is_view
        for each in foreign:
            target = self._qualified(each["referred_schema"], each["referred_table"])
            columns = each["constrained_columns"]
            table.foreign_keys.append(ForeignKey(columns, target, each["referred_columns"]))
        return table

    def _qualified(self, schema: str | None, name: str) -> str:
        is_default = schema in (None, self._inspector.default_schema_name)
        return name if is_default else f"{schema}.{name}"

    def note_other_schemas(self) -> None:
        skipped = ("information_schema", self._inspector.default_schema_name)
        if others := [name for name in self._inspector.get_schema_names() if name not in skipped]:
            self._notes.append(
                f"Schemas that are not read: {', '.join(others)}. Add ?schema=NAME,NAME to the URL."
            )
