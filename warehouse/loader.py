"""Move waiting results into the warehouse. Doing it twice, or being killed in it, is harmless."""

import os
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path
from typing import Final

import duckdb

from fsc import InputError, InputWarning

from .database import Connection, WarehouseLockedError, attached, fetch, has_schema
from .spool import BY_DIGEST, BY_RUN, Spool, insert_run, pending_folder, scan, spools

# Or DuckDB would hold still more of a run in memory while it loads it. A memory_limit would be
# worse: a run with one very large row could then never be loaded.
_STREAMING: Final = """
    SET enable_external_file_cache = false;
    SET preserve_insertion_order = false;
    SET write_buffer_row_group_count = 1;
"""


def warehouse_path(given: str | os.PathLike[str] | None) -> Path:
    return Path(given or os.environ.get("FSC_WAREHOUSE") or "fsc.duckdb").expanduser().resolve()


def refuse_if_unusable(path: Path) -> None:
    """Fail before a run starts, not after. A locked file is judged when it is loaded."""
    if path.exists():
        with suppress(WarehouseLockedError), attached(path, write=False, wait=0):
            pass


def load_pending(path: Path) -> None:
    if not spools(path):
        return
    with attached(path, write=True) as db:
        db.execute(_STREAMING)
        for spool in spools(path):
            db.begin()
            try:
                is_over = _load(db, spool)
            except (duckdb.InvalidInputException, JSONDecodeError) as error:
                db.rollback()
                cause = f"damaged, so left out; delete the folder to give the run up ({error})"
                warnings.warn(f"{spool.folder}: {cause}", InputWarning, stacklevel=1)
            else:
                db.commit()
                if is_over:
                    _discard(spool)


def _load(db: Connection, spool: Spool) -> bool:
    """Say whether the run is over: complete, or failed with nothing to resume."""
    run = spool.read_run()  # before listing: a complete run has written all of its batches
    batches = _unloaded(db, spool)
    for table in (*BY_RUN, *BY_DIGEST):
        if files := spool.files(table, batches):
            rows = f"FROM {scan(files)}"
            if table in BY_DIGEST:
                once = "DISTINCT ON (digest) " if table == "token_sets" else ""
                rows = f"SELECT {once}* {rows} ANTI JOIN {table} USING (digest)"
            db.execute(f"INSERT INTO {table} BY NAME {rows}")
    db.execute("INSERT INTO loaded_batches SELECT ?, unnest(?::VARCHAR[])", [spool.run_id, batches])
    if batches or not _is_current(db, spool.run_id, run["status"]):
        # Checks of a part of the run say nothing about the whole.
        db.execute("DELETE FROM check_results WHERE run_id = ?", [spool.run_id])
    db.execute("DELETE FROM runs WHERE run_id = ?", [spool.run_id])
    insert_run(db, run)
    return run["status"] == "complete" or not spool.has_source()


def _unloaded(db: Connection, spool: Spool) -> list[str]:
    rows = fetch(db, "SELECT batch FROM loaded_batches WHERE run_id = $id", id=spool.run_id)
    loaded = {row["batch"] for row in rows}
    return [batch for batch in spool.batches() if batch not in loaded]


def _is_current(db: Connection, run_id: str, status: str) -> bool:
    query = "SELECT 1 FROM runs WHERE run_id = $run_id AND status = $status"
    return bool(fetch(db, query, run_id=run_id, status=status))


def _discard(spool: Spool) -> None:
    with spool.claim() as is_idle:
        if not is_idle:
            return  # its run is still reading it, and will load again
        hidden = spool.folder.rename(spool.folder.with_name(f".{spool.run_id}"))
    shutil.rmtree(hidden)


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """The warehouse with all waiting results in it. Nothing done here can change a file."""
    if not path.exists() and not spools(path):
        raise InputError.at(path, None, "no warehouse here yet; `fsc run` makes one")
    try:
        load_pending(path)
    except WarehouseLockedError as error:
        locked: WarehouseLockedError | None = error
    else:
        locked = None
    # A reader shuts out the loader but not other readers, so one more try may do.
    with attached(path, write=False, wait=0 if locked else None) as db:
        if locked:
            message = f"{locked}, so the results in {pending_folder(path)} are left out"
            warnings.warn(message, InputWarning, stacklevel=1)
        if not has_schema(db, path):
            raise InputError.at(path, None, "holds no runs yet; `fsc run` adds one")
        db.execute("SET enable_external_access = false")
        yield db
