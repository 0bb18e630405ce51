"""A run's results as Parquet files beside the warehouse, where they wait for the loader.

    fsc.duckdb.pending/<run_id>/run.json                   the run's row, with its own digest
    fsc.duckdb.pending/<run_id>/spare.json                 a copy, to name the run if that is lost
    fsc.duckdb.pending/<run_id>/source.json                where it was read from
    fsc.duckdb.pending/<run_id>/<batch>/<table>.parquet    a batch appears whole, by a rename
    fsc.duckdb.pending/<run_id>/<batch>/digests.json       the SHA-256 of each of its files

The folder stays until its run is complete and loaded, so that a killed run can be resumed.
"""

import glob
import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Final

from filelock import FileLock, Timeout

from fsc import InputError
from fsc.hashing.records import Records

from .database import Connection, Row, in_memory, literal
from .schema import BY_DIGEST, BY_RUN, SCHEMA_VERSION, migration, overlay

if TYPE_CHECKING:
    import pyarrow

DIGESTS: Final = "digests.json"


class DamagedError(InputError):
    """A waiting file is not as it was written."""


def pending_folder(warehouse: Path) -> Path:
    return warehouse.with_name(warehouse.name + ".pending")


def spools(warehouse: Path) -> list["Spool"]:
    """The runs that wait. One that has only just claimed its folder is not yet among them."""
    folder = pending_folder(warehouse)
    found = {
        file.parent.name for sign in ("run.json", "[0-9]*") for file in folder.glob(f"[!.]*/{sign}")
    }
    return [Spool(warehouse, run_id) for run_id in sorted(found)]


class Spool:
    def __init__(self, warehouse: Path, run_id: str) -> None:
        self.warehouse = warehouse
        self.run_id = run_id
        self.folder = pending_folder(warehouse) / run_id

    @contextmanager
    def claim(self) -> Iterator[bool]:
        """Whether this process now has the run to itself. A killed one lets go at once."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / "lock", thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            yield False
            return
        try:
            yield True
        finally:
            lock.release()

    def read_run(self, name: str = "run.json") -> Row:
        """The run's row. `batches` says how many there were when it was written."""
        run = read_json(self.folder / name)
        digest, version = run.pop("digest", None), run.get("format")
        if digest is not None and digest != _digest_of_row(run):
            raise DamagedError(f"{name} is not as it was written")
        if isinstance(version, int) and version > SCHEMA_VERSION:
            raise InputError.at(self.folder, None, "a newer fsc wrote these results; upgrade fsc")
        if digest is None and version != 1:
            raise DamagedError(f"{name} has lost its digest")
        return run

    def write_run(self, run: Row) -> None:
        run = {"format": SCHEMA_VERSION, **run, "batches": len(self.batches())}
        for name in ("spare.json", "run.json"):
            self._write(name, {**run, "digest": _digest_of_row(run)})

    def has_source(self) -> bool:
        return (self.folder / "source.json").exists()

    def read_source(self) -> Row:
        return read_json(self.folder / "source.json")

    def write_source(self, source: Row) -> None:
        self._write("source.json", source)

    def _write(self, name: str, content: Row) -> None:
        draft = self.folder / f".{name}"
        _write_json(draft, content)
        draft.replace(self.folder / name)

    def batches(self) -> list[str]:
        return sorted(batch.name for batch in self.folder.glob("[0-9]*"))

    def files(self, table: str, batches: list[str]) -> list[Path]:
        candidates = (self.folder / batch / f"{table}.parquet" for batch in batches)
        return [file for file in candidates if file.exists()]

    def write_batch(self, parts: Iterable[Records]) -> None:
        """All of `parts` or none. Only one of them is in memory at a time."""
        draft = self.folder / ".draft"
        draft.mkdir(exist_ok=True)
        for left_by_a_kill in draft.iterdir():
            left_by_a_kill.unlink()
        self._write_tables(draft, parts)
        files = sorted(draft.iterdir())
        for file in files:
            _sync(file)
        _write_json(draft / DIGESTS, {file.name: digest_of_file(file) for file in files})
        draft.rename(self.folder / f"{len(self.batches()):08}")

    def _write_tables(self, folder: Path, parts: Iterable[Records]) -> None:
        import pyarrow.parquet

        writers: dict[str, pyarrow.parquet.ParquetWriter] = {}
        with ExitStack() as stack:
            for records in parts:
                for table, columns in records.items():
                    schema = _schemas()[table]
                    if table not in writers:
                        writer = pyarrow.parquet.ParquetWriter(folder / f"{table}.parquet", schema)
                        writers[table] = stack.enter_context(writer)
                    if table in BY_RUN:
                        size = len(next(iter(columns.values())))
                        columns = {"run_id": [self.run_id] * size, **columns}
                    writers[table].write_table(pyarrow.table(columns, schema=schema))

    @contextmanager
    def opened(self) -> Iterator[Connection]:
        """This run alone, under the warehouse's table names, so that the same SQL reads both."""
        batches = self.batches()
        found = {table: self.files(table, batches) for table in (*BY_RUN, *BY_DIGEST)}
        with in_memory() as db:
            stream_files(db, self.folder)
            overlay(db, {table: scan(files) for table, files in found.items() if files})
            insert_run(db, self.read_run())
            yield db


def stream_files(db: Connection, beside: Path) -> None:
    """Have DuckDB hold as little of a run in memory as it can."""
    db.execute("SET temp_directory = ?", [str(beside / ".spilled")])
    db.execute("""
        SET threads = 1;
        SET enable_external_file_cache = false;
        SET write_buffer_row_group_count = 1;
    """)


def scan(files: list[Path]) -> str:
    """SQL that reads just these files, whatever `*`, `[` or `=` their folder's name holds."""
    names = ", ".join(literal(glob.escape(str(file))) for file in files)
    return f"read_parquet([{names}], hive_partitioning = false)"


def insert_run(db: Connection, run: Row) -> None:
    row = {name: value for name, value in run.items() if name != "batches"}
    db.execute(f"INSERT INTO runs BY NAME SELECT {', '.join(f'${k} AS {k}' for k in row)}", row)


def read_json(file: Path) -> Row:
    try:
        return dict(json.loads(file.read_bytes()))
    except FileNotFoundError as error:
        raise DamagedError(f"{file.name} is missing") from error
    except (ValueError, TypeError) as error:
        raise DamagedError(f"{file.name} is not as it was written") from error


def digest_of_file(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def _digest_of_row(row: Row) -> str:
    return hashlib.sha256(json.dumps(row, sort_keys=True).encode()).hexdigest()


def _write_json(file: Path, content: Row) -> None:
    file.write_text(json.dumps(content))
    _sync(file)


def _sync(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


@cache
def _schemas() -> "dict[str, pyarrow.Schema]":
    with in_memory() as db:
        db.execute(migration(0))
        shapes = {table: table for table in (*BY_RUN, *BY_DIGEST)} | {"facts": "fact_rows"}
        return {table: db.sql(f"FROM {s}").to_arrow_table().schema for table, s in shapes.items()}
