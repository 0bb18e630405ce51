"""Find runs, and run users' own queries."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
from duckdb import Statement, StatementType

from fsc import InputError

from .database import Connection, Row, fetch, sql_text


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
    return fetch(db, f"FROM runs WHERE lane IS NOT NULL QUALIFY {latest} ORDER BY lane")


def pair_cases(db: Connection, earlier: list[str], run_id: str) -> None:
    """Make the temporary table `case_pairs`."""
    db.execute(sql_text("case_pairs"), {"earlier": earlier, "run_id": run_id})


def run_query(db: Connection, text: str) -> Connection:
    """Execute a user's queries, and give the last. Even a read-only connection could COPY."""
    with _as_input_errors():
        statements = db.extract_statements(text)
        # A temporary view or macro may come first. The warehouse refuses any other CREATE.
        allowed = (s.type == StatementType.CREATE or _is_query(db, s) for s in statements)
        if not statements or not all(allowed):
            raise InputError("only a SELECT can be run here; the history is read-only")
        return db.execute(text)


def run_one_select(db: Connection, text: str, rows_kept: int) -> tuple[int, list[Row]]:
    """The number of rows and the first of them. Nothing is left behind for the next query."""
    with _as_input_errors():
        statements = db.extract_statements(text)
        if len(statements) != 1:
            cause = f"this has {len(statements)} statements; WITH can name a step"
            raise InputError(f"a check is exactly one SELECT, and {cause}")
        if not _is_query(db, statements[0]):
            raise InputError("a check is exactly one SELECT, and this is something else")
        result = db.execute(text)
        names = [column[0] for column in result.description]
        kept = [dict(zip(names, row, strict=True)) for row in result.fetchmany(rows_kept)]
        total = len(kept)
        while more := result.fetchmany(10_000):
            total += len(more)
    return total, kept


def _is_query(db: Connection, statement: Statement) -> bool:
    if statement.type != StatementType.MULTI:
        return bool(statement.type == StatementType.SELECT)
    # Any statement with a PIVOT in it is a MULTI, a COPY too. Only a query can stand after FROM.
    text = statement.query.encode()
    ends = [at for at, _ in duckdb.tokenize(statement.query) if text[at : at + 1] == b";"]
    try:
        db.extract_statements(f"FROM ({text[: min(ends, default=None)].decode()}\n)")
    except duckdb.ParserException:
        return False
    return True


@contextmanager
def _as_input_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise InputError(str(error).split("\n\n")[0].replace("\n", " ")) from error
