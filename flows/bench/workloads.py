"""Queries, each with the SQL that asks the same, timed against DuckDB and SQLite."""

import sqlite3
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, Final

import duckdb
import pyarrow

from fsc import ChatRuntime, CognitiveTurnPipeline, CognitiveTurnResult, InputError, parse_query
from fsc.readers import is_url
from fsc_evals.bench.figures import Figure, check_same, interleaved, microseconds_each, seconds_for
from fsc_evals.lanes import Lane

WORKLOADS: Final = Path(__file__).with_name("sql")
_GROUPS: Final = {"filter": "filters", "count": "counts and sums", "top": "top-N", "join": "joins"}


@dataclass(frozen=True)
class Workload:
    """`groups` holds pairs of a query and its SQL."""

    tables: list[str]
    indexes: list[str]
    groups: dict[str, list[tuple[str, str]]]

    @classmethod
    def read(cls, file: Path) -> "Workload":
        said = tomllib.loads(file.read_text("utf-8"))
        groups = {key: [(each["query"], each["sql"]) for each in said[key]] for key in _GROUPS}
        return cls(said["tables"], said["indexes"], groups)


class Peers:
    """The same tables, with the same indexes, in memory in each database."""

    def __init__(self, tables: dict[str, Any], indexes: list[str]) -> None:
        self.duck, self.lite = duckdb.connect(), sqlite3.connect(":memory:")
        for name, table in tables.items():
            self.duck.from_arrow(table).create(name)
            self.lite.execute(f"CREATE TABLE {name} ({', '.join(table.column_names)})")
            insert = f"INSERT INTO {name} VALUES ({', '.join('?' * table.num_columns)})"
            for batch in table.to_batches(1 << 16):
                self.lite.executemany(insert, zip(*batch.to_pydict().values(), strict=True))
        for number, index in enumerate(indexes):
            for database in (self.duck, self.lite):
                database.execute(f"CREATE INDEX i{number} ON {index}")
        self.lite.execute("ANALYZE")

    def prepared(self, sql: str) -> Any:
        """A statement that DuckDB neither parses nor plans again. SQLite keeps its own."""
        name = f"q{abs(hash(sql))}"
        self.duck.execute(f"PREPARE {name} AS {sql}")
        return self.duck.extract_statements(f"EXECUTE {name}")[0]

    def in_duckdb(self, statement: Any) -> list[Any]:
        return self.duck.execute(statement).fetchall()

    def in_sqlite(self, sql: str) -> list[Any]:
        return self.lite.execute(sql).fetchall()

    def duckdb_microseconds(self, statements: list[Any], all_cores: bool = False) -> float:
        self.duck.execute("RESET threads" if all_cores else "SET threads = 1")
        if all_cores:
            return microseconds_each(self.in_duckdb, statements, perf_counter)
        return microseconds_each(self.in_duckdb, statements)


def workload_of(lane: Lane) -> tuple[Workload, Path] | None:
    """The bundled workload whose tables the lane has, and the SQLite file that holds them."""
    files = [Path(source) for source in lane.sources if not is_url(source)]
    for workload in map(Workload.read, sorted(WORKLOADS.glob("*.toml"))):
        if set(workload.tables) <= set(lane.facts.kind_info):
            for file in files:
                if file.suffix in (".sqlite", ".sqlite3", ".db"):
                    return workload, file
    return None


def peers_of(lanes: list[Lane]) -> tuple[Lane, Workload, Peers]:
    for lane in lanes:
        if found := workload_of(lane):
            workload, file = found
            source = sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)
            source.row_factory = sqlite3.Row
            rows = {name: source.execute(f"SELECT * FROM {name}") for name in workload.tables}
            tables = {name: pyarrow.Table.from_pylist([*map(dict, rows[name])]) for name in rows}
            source.close()
            return lane, workload, Peers(tables, workload.indexes)
    raise InputError("this suite needs a lane whose facts are the Chinook database, in SQLite")


def table_figures(lanes: list[Lane], rounds: int) -> Iterator[Figure]:
    lane, workload, peers = peers_of(lanes)
    yield from query_figures(lane.runtime.fork(), workload, peers, rounds, 0.5)


def query_figures(
    runtime: ChatRuntime, workload: Workload, peers: Peers, rounds: int, target: float
) -> Iterator[Figure]:
    """The target is held against DuckDB on one core or on all, whichever is quicker."""
    run = CognitiveTurnPipeline(runtime).run
    for group, pairs in workload.groups.items():
        queries, texts = [parse_query(query) for query, _ in pairs], [sql for _, sql in pairs]
        statements = list(map(peers.prepared, texts))
        for query, sql, statement in zip(queries, texts, statements, strict=True):
            ours = _shown(run(query))
            check_same("DuckDB", query, ours, _cells(peers.in_duckdb(statement)))
            check_same("SQLite", query, ours, _cells(peers.in_sqlite(sql)))
        own, one_core, all_cores, lite = interleaved(
            rounds,
            partial(microseconds_each, run, queries),
            partial(peers.duckdb_microseconds, statements),
            partial(peers.duckdb_microseconds, statements, True),
            partial(microseconds_each, peers.in_sqlite, texts),
        )
        yield Figure(
            _GROUPS[group], "µs", own, "DuckDB", min(one_core, all_cores, key=median), target
        )
        yield Figure(_GROUPS[group], "µs", own, "SQLite", lite)


def reading_figures(lanes: list[Lane], rounds: int) -> Iterator[Figure]:
    """From English to a query, against DuckDB going from SQL to its answer."""
    _, workload, peers = peers_of(lanes)
    join = [workload.groups["join"][0][1]]
    for lane in lanes:
        read, prompts = lane.runtime.fork().read, [c.prompt for c in lane.cases if not c.prime]
        _median_microseconds(read, prompts)  # the lexicon is made on first use
        ours, theirs = interleaved(
            rounds,
            partial(_median_microseconds, read, prompts),
            partial(peers.duckdb_microseconds, join),
        )
        what = f"reading the median question of {Path(lane.name).name}"
        yield Figure(what, "µs", ours, "DuckDB, a join", theirs, 1.0)


def _median_microseconds(read: Callable[[str], object], prompts: list[str]) -> float:
    return median(seconds_for(partial(read, prompt)) for prompt in prompts) * 1e6


def _shown(turn: CognitiveTurnResult) -> list[str]:
    things, facts = turn.walk.things, turn.space.knowledge.facts
    return sorted(map(facts.label, things)) if things else _cells([map(float, turn.answers)])


def _cells(rows: list[Any]) -> list[str]:
    """A number to the cent: the peers add in floating point."""
    cells = [cell for row in rows for cell in row if cell is not None]  # the sum of nothing
    return sorted(cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells)
