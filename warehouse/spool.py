"""A run's results as Parquet files beside the warehouse, where they wait for the loader.

    fsc.duckdb.pending/<run_id>/run.json                   the run's row
    fsc.duckdb.pending/<run_id>/source.json                the files it was read from
    fsc.duckdb.pending/<run_id>/<batch>/<table>.parquet    appears whole, by a rename

The folder stays until its run is complete and loaded, so that a killed run can be resumed.
"""

import glob
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Final

from filelock import FileLock, Timeout

from fsc import InputError
from fsc.hashing.records import Records

from .database import SCHEMA_VERSION, Connection, Row, in_memory, literal, sql_text

if TYPE_CHECKING:
    import pyarrow

BY_RUN: Final = ("turns", "trace_steps", "lane_metrics")
BY_DIGEST: Final = ("fact_sets", "facts", "packs", "primes", "token_sets", "cases")


def pending_folder(warehouse: Path) -> Path:
    return warehouse.with_name(warehouse.name + ".pending")


def spools(warehouse: Path) -> list["Spool"]:
    found = pending_folder(warehouse).glob("[!.]*/run.json")
    return [Spool(warehouse, file.parent.name) for file in sorted(found)]


class Spool:
    def __init__(self, warehouse: Path, run_id: str) -> None:
        self.run_id = run_id
        self.folder = pending_folder(warehouse) / run_id

    @contextmanager
    def claim(self) -> Iterator[bool]:
        """Whether this process now has the run to itself. A killed one lets go at once."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            yield False
            return
        try:
            yield True
        finally:
            lock.release()

    def read_run(self) -> Row:
        run: Row = json.loads((self.folder / "run.json").read_bytes())
        if run.pop("format") != SCHEMA_VERSION:
            raise InputError.at(self.folder, None, "a newer fsc wrote these results; upgrade fsc")
        return run

    def write_run(self, run: Row) -> None:
        self._write("run.json", {"format": SCHEMA_VERSION, **run})

    def has_source(self) -> bool:
        return (self.folder / "source.json").exists()

    def read_source(self) -> Row:
        return dict(json.loads((self.folder / "source.json").read_bytes()))

    def write_source(self, source: Row) -> None:
        self._write("source.json", source)

    def _write(self, name: str, content: Row) -> None:
        draft = self.folder / f".{name}"
        draft.write_text(json.dumps(content))
        _sync(draft)
        draft.replace(self.folder / name)

    def batches(self) -> list[str]:
        return sorted(batch.name for batch in self.folder.glob("[0-9]*"))

    def files(self, table: str, batches: list[str]) -> list[Path]:
        candidates = (self.folder / batch / f"{table}.parquet" for batch in batches)
        return [file for file in candidates if file.exists()]

    def write_batch(self, records: Records) -> None:
        import pyarrow.parquet

        draft = self.folder / ".draft"
        draft.mkdir(exist_ok=True)
        for left_by_a_kill in draft.iterdir():
            left_by_a_kill.unlink()
        for table, columns in records.items():
            if table in BY_RUN:
                columns = {"run_id": [self.run_id] * len(next(iter(columns.values()))), **columns}
            file = draft / f"{table}.parquet"
            pyarrow.parquet.write_table(pyarrow.table(columns, schema=_schemas()[table]), file)
            _sync(file)
        draft.rename(self.folder / f"{len(self.batches()):08}")

    @contextmanager
    def opened(self) -> Iterator[Connection]:
        """This run alone, under the warehouse's table names, so that the same SQL reads both."""
        with in_memory() as db:
            db.execute(sql_text("tables"))
            insert_run(db, self.read_run())
            batches = self.batches()
            for table in (*BY_RUN, *BY_DIGEST):
                if files := self.files(table, batches):
                    db.execute(f"DROP TABLE {table}; CREATE VIEW {table} AS FROM {scan(files)}")
            db.execute(sql_text("views"))
            yield db


def scan(files: list[Path]) -> str:
    """SQL that reads just these files, whatever `*`, `[` or `=` their folder's name holds."""
    names = ", ".join(literal(glob.escape(str(file))) for file in files)
    return f"read_parquet([{names}], hive_partitioning = false)"


def insert_run(db: Connection, run: Row) -> None:
    db.execute(f"INSERT INTO runs BY NAME SELECT {', '.join(f'${k} AS {k}' for k in run)}", run)


def _sync(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


@cache
def _schemas() -> "dict[str, pyarrow.Schema]":
    with in_memory() as db:
        db.execute(sql_text("tables"))
        return {table: db.table(table).to_arrow_table().schema for table in (*BY_RUN, *BY_DIGEST)}
