"""Move waiting results into the warehouse. Doing it twice, or being killed in it, is harmless."""

import os
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

import duckdb

from fsc import FscError, InputError, InputWarning

from .damage import damaged_folder, salvaged_run, set_aside, verify
from .database import (
    LEAST_MEMORY,
    Connection,
    NotWritableError,
    Row,
    WarehouseLockedError,
    attach,
    count,
    fetch,
    in_memory,
)
from .inserting import insert_batches
from .opening import exists, for_reading, for_writing, require_writable
from .schema import format_of
from .spool import DamagedError, Spool, insert_run, pending_folder, spools, stream_files

# DuckDB keeps all that it writes in memory until it meets a limit. This one goes by the largest
# waiting file, which does not grow with the number of cases.
_MEMORY_PER_FILE_BYTE: Final = 8


def warehouse_path(given: str | os.PathLike[str] | None) -> Path:
    return Path(given or os.environ.get("FSC_WAREHOUSE") or "fsc.duckdb").expanduser().resolve()


def refuse_if_unusable(path: Path) -> None:
    """Fail before a run starts, not after. A locked file is judged when it is loaded."""
    require_writable(path)
    if exists(path):
        with suppress(WarehouseLockedError), in_memory() as db:
            attach(db, path, "READ_ONLY true", wait=0)
            format_of(db, path)


def holds_facts(path: Path, digest: str) -> bool:
    """False too where that cannot be seen just now."""
    if exists(path):
        with suppress(FscError), for_reading(path, wait=0) as db:
            return count(db, "fact_sets WHERE digest = $digest", digest=digest) > 0
    return False


def land(path: Path, wait: float | None = None) -> None:
    """Load what waits, or say where it waits. A lock is no fault."""
    waiting = f"the results wait in {pending_folder(path)} and land with the next command"
    try:
        load_pending(path, wait)
    except NotWritableError as error:
        warnings.warn(f"{error}; {waiting}", InputWarning, stacklevel=1)
    except duckdb.Error as error:
        raise FscError(f"cannot write {path}: {error}; {waiting}") from error


def load_pending(path: Path, wait: float | None = None) -> None:
    if not spools(path):
        return
    try:
        _load_all(path, wait, sparing=True)
    except duckdb.Error:  # one very large row may need more memory; any other fault comes again
        _load_all(path, wait, sparing=False)


def _load_all(path: Path, wait: float | None, sparing: bool) -> None:
    with for_writing(path, wait) as db:
        stream_files(db, pending_folder(path))
        if sparing:
            sizes = (file.stat().st_size for file in pending_folder(path).glob("[!.]*/[0-9]*/*"))
            limit = LEAST_MEMORY + _MEMORY_PER_FILE_BYTE * max(sizes, default=0)
            db.execute(f"SET memory_limit = '{limit}B'")
        for spool in spools(path):
            try:
                _load(db, spool)
            except DamagedError as error:
                _give_up(db, spool, error)
        db.execute("RESET memory_limit")


def _load(db: Connection, spool: Spool) -> None:
    run = spool.read_run()  # before listing: a complete run has written all of its batches
    listed = spool.batches()
    rows = fetch(db, "SELECT batch FROM loaded_batches WHERE run_id = $id", id=spool.run_id)
    batches = sorted(set(listed) - {row["batch"] for row in rows})
    verify(spool, run, batches)
    db.begin()
    insert_batches(db, spool, batches)
    db.execute("INSERT INTO loaded_batches SELECT ?, unnest(?::VARCHAR[])", [spool.run_id, batches])
    _replace_run(db, run, has_grown=bool(batches))
    db.commit()
    if run["status"] == "complete" or not spool.has_source():  # or it can be resumed
        _discard(spool, run, listed)


def _replace_run(db: Connection, run: Row, has_grown: bool) -> None:
    same = "runs WHERE run_id = $run_id AND status = $status"
    if has_grown or not count(db, same, run_id=run["run_id"], status=run["status"]):
        # Checks of a part of the run say nothing about the whole.
        db.execute("DELETE FROM check_results WHERE run_id = ?", [run["run_id"]])
    db.execute("DELETE FROM runs WHERE run_id = ?", [run["run_id"]])
    insert_run(db, run)


def _discard(spool: Spool, run: Row, batches: list[str]) -> None:
    with spool.claim() as is_idle:
        if not is_idle or (spool.read_run(), spool.batches()) != (run, batches):
            return  # its process is not done with it, or has written more since
        hidden = spool.folder.rename(spool.folder.with_name(f".{spool.run_id}"))
    shutil.rmtree(hidden)


def _give_up(db: Connection, spool: Spool, error: DamagedError) -> None:
    """Store the run as failed. Its files are set aside once its process is done with them."""
    cause = f"its waiting files are damaged: {error}"
    with spool.claim() as is_idle:
        db.begin()
        _replace_run(db, salvaged_run(spool) | {"status": "failed", "error": cause}, False)
        db.commit()
        if is_idle:
            set_aside(spool)
    place = damaged_folder(spool) if is_idle else spool.folder
    message = f"run {spool.run_id} is stored as failed, as {cause}. They are kept in {place}"
    warnings.warn(message, InputWarning, stacklevel=1)


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """The warehouse with all waiting results in it. Nothing done here can change a file."""
    if not exists(path) and not spools(path):
        raise InputError.at(path, None, "no warehouse here yet; `fsc run` makes one")
    obstacle = None
    try:
        load_pending(path)
    except NotWritableError as error:
        obstacle = error
    # A reader shuts out the loader but not other readers, so one more try may do.
    with for_reading(path, wait=0 if isinstance(obstacle, WarehouseLockedError) else None) as db:
        if obstacle:
            message = f"{obstacle}, so the results in {pending_folder(path)} are left out"
            warnings.warn(message, InputWarning, stacklevel=1)
        db.execute("SET enable_external_access = false")
        yield db
