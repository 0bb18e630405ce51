"""A large table of ten columns: loading it, and querying it."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Final

import duckdb
import numpy as np
import pyarrow.csv

from fsc import ChatRuntime, CognitiveTurnPipeline, every, load_facts
from fsc_evals.bench.figures import (
    Figure,
    check_same,
    interleaved,
    microseconds_each,
    python_process,
    seconds_for,
)

from .workloads import WORKLOADS, Peers, Workload, query_figures

_TABLES: Final = {
    "orders": """
        SELECT i + 1 AS id, 'order ' || md5(i::TEXT)[:12] AS name,
            (1 + hash(i, 1) % ($rows // 10))::BIGINT AS customer_id,
            'city ' || hash(i, 2) % 1000 AS city, 'category ' || hash(i, 3) % 20 AS category,
            hash(i, 4) % 100000 / 100 AS amount, (hash(i, 5) % 50)::INT AS quantity,
            (DATE '2020-01-01' + (hash(i, 6) % 2000)::INT)::TEXT AS placed,
            i * 7919 % 1000003 AS grams,
            CASE WHEN hash(i, 8) % 10 > 0 THEN 'SKU-' || hash(i, 9) % 10000 END AS sku
        FROM range($rows) numbers(i)""",
    "customers": """
        SELECT i + 1 AS id, 'customer ' || md5(i::TEXT)[:12] AS name,
            'country ' || hash(i) % 50 AS country
        FROM range($rows // 10) numbers(i)""",
}


def _written(rows: int, folder: Path) -> dict[str, Any]:
    with duckdb.connect() as db:
        tables = {
            n: db.sql(sql, params={"rows": rows}).to_arrow_table() for n, sql in _TABLES.items()
        }
        for name, table in tables.items():
            db.from_arrow(table).to_csv(str(folder / f"{name}.csv"))
    return tables


def row_figures(rows: int, rounds: int, scratch: Path) -> Iterator[Figure]:
    tables, workload = _written(rows, scratch), Workload.read(WORKLOADS / "orders.toml")
    runtime = ChatRuntime(load_facts(scratch))
    yield from query_figures(runtime, workload, Peers(tables, workload.indexes), rounds, 2.0)
    ids = tables["orders"]["id"].to_numpy().astype(np.float64)
    run, query = CognitiveTurnPipeline(runtime).run, every("order").where("id", "<=", 10)
    check_same("NumPy", query, len(run(query).answers), int((ids <= 10).sum()))
    ours, theirs = interleaved(
        rounds,
        partial(microseconds_each, run, [query]),
        partial(microseconds_each, lambda values: values <= 10, [ids]),
    )
    yield Figure(f"a where that keeps ten of {rows:,}", "µs", ours, "NumPy's <=", theirs, 5.0)


def table_load_figures(rows: int, rounds: int, scratch: Path) -> Iterator[Figure]:
    """Each loader runs in a process of its own, whose start is not timed."""
    _written(rows, scratch)
    loads = (["-m", __name__, loader, scratch / "orders.csv"] for loader in _LOADERS)
    runs = interleaved(rounds, *(partial(python_process, load) for load in loads))
    ours, duck, arrow = ([float(run.output) for run in side] for side in runs)
    what = f"loading {rows:,} rows of ten columns"
    yield Figure(what, "s", ours, "DuckDB, read and encode", duck, 3.0)
    yield Figure(what, "s", ours, "Arrow, read and encode", arrow)
    yield Figure("its memory", "MB", [run.peak_megabytes for run in runs[0]], target=1500)


def _load_in_duckdb(file: str) -> None:
    """Numbering the distinct values in a join is quicker than making an ENUM of them."""
    db = duckdb.connect(config={"threads": 1})
    db.execute("CREATE TABLE cells AS FROM read_csv(?, all_varchar = true)", [file])
    for name in db.table("cells").columns:
        db.execute(f"""
            CREATE TABLE {name}_values AS SELECT value, row_number() OVER () AS code
            FROM (SELECT DISTINCT {name} AS value FROM cells);
            CREATE TABLE {name}_codes AS SELECT cells.rowid, code
            FROM cells JOIN {name}_values ON {name} = value""")


def _load_in_arrow(file: str) -> None:
    types = dict.fromkeys(pyarrow.csv.open_csv(file).schema.names, pyarrow.string())
    table = pyarrow.csv.read_csv(
        file, convert_options=pyarrow.csv.ConvertOptions(column_types=types)
    )
    for column in table.columns:
        column.combine_chunks().dictionary_encode()


_LOADERS: Final[dict[str, Callable[[str], object]]] = {
    "fsc": load_facts,
    "duckdb": _load_in_duckdb,
    "arrow": _load_in_arrow,
}

if __name__ == "__main__":
    print(seconds_for(partial(_LOADERS[sys.argv[1]], sys.argv[2])))
