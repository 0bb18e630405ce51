"""Find runs, and run users' own queries."""

import duckdb

from fsc import InputError

from .database import Connection, Row, fetch

# PIVOT is a CREATE and a SELECT. A read-only warehouse refuses any CREATE that would change it.
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.CREATE)


def find_run(db: Connection, given: str) -> Row:
    """A run by its id, or by the start of it."""
    runs = fetch(db, "FROM runs WHERE starts_with(run_id, $given) LIMIT 2", given=given)
    if len(runs) != 1:
        found = "several runs have an id that starts with" if runs else "no run has the id"
        raise InputError(f'{found} {given!r}. See: fsc sql "SELECT run_id, lane FROM runs"')
    return runs[0]


def latest_runs(db: Connection) -> list[Row]:
    """Each lane's latest, finished or not. A run with no answers to check cannot hide one."""
    order = "list_contains(legs, 'constrained') DESC, started_at DESC"
    latest = f"row_number() OVER (PARTITION BY lane ORDER BY {order}) = 1"
    return fetch(db, f"FROM runs QUALIFY {latest} ORDER BY lane")


def run_query(db: Connection, query: str) -> Connection:
    """Execute a user's query. Even a read-only connection could COPY over a file."""
    try:
        statements = db.extract_statements(query)
        if not statements or any(statement.type not in _READING for statement in statements):
            raise InputError("only a SELECT can be run here; the history is read-only")
        return db.execute(query)
    except duckdb.Error as error:
        raise InputError(str(error).split("\n\n")[0].replace("\n", " ")) from error
