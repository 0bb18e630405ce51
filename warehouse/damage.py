"""Find waiting files that are not as they were written, and set their run aside."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

import duckdb

from .database import Row, in_memory
from .schema import BY_DIGEST, migration
from .spool import DIGESTS, DamagedError, Spool, digest_of_file, insert_run, read_json, scan

# The tables that a batch of format 1 holds: a run's inputs, some turns, or its metrics.
_RELEASED_BATCHES: Final = (
    {*BY_DIGEST},
    {"turns", "trace_steps", "token_sets"},
    {"lane_metrics"},
)


def verify(spool: Spool, run: Row, batches: list[str]) -> None:
    """Raise `DamagedError` if a batch is missing, or one of `batches` has changed."""
    present = spool.batches()
    for number in range(max(run.get("batches", 0), len(present))):
        if f"{number:08}" not in present:
            raise DamagedError(f"batch {number} is missing")
    if run["format"] == 1:
        _verify_without_digests(spool, run, batches)
        return
    for batch in batches:
        folder = spool.folder / batch
        written = read_json(folder / DIGESTS)
        found = {file.name: digest_of_file(file) for file in folder.glob("*.parquet")}
        for name in sorted(written.keys() | found.keys()):
            if written.get(name) != found.get(name):
                fault = "is not as it was written" if name in found else "is missing"
                raise DamagedError(f"{batch}/{name} {fault}")


def _verify_without_digests(spool: Spool, run: Row, batches: list[str]) -> None:
    """Format 1 kept none, so all that can be seen is a file that is missing or unreadable."""
    _require_fit(run)
    if run["status"] == "complete" and not spool.files("lane_metrics", spool.batches()):
        raise DamagedError("its last batch is missing")
    for batch in batches:
        files = list((spool.folder / batch).glob("*.parquet"))
        if {file.stem for file in files} not in _RELEASED_BATCHES:
            raise DamagedError(f"a file of batch {batch} is missing")
        for file in files:
            with in_memory() as db:
                try:
                    db.execute(f"SELECT max(hash(row)) FROM {scan([file])} AS row").fetchall()
                except (duckdb.Error, UnicodeError) as error:
                    raise DamagedError(f"{batch}/{file.name} cannot be read") from error


def _require_fit(run: Row) -> None:
    with in_memory() as db:
        db.execute(migration(0))
        try:
            insert_run(db, run)
        except duckdb.Error as error:
            raise DamagedError("run.json is not as it was written") from error


def damaged_folder(spool: Spool) -> Path:
    return spool.warehouse.with_name(spool.warehouse.name + ".damaged") / spool.run_id


def set_aside(spool: Spool) -> None:
    """Move a run's files out of the loader's way. Nothing is deleted."""
    target = damaged_folder(spool)
    target.parent.mkdir(exist_ok=True)
    shutil.move(spool.folder, target)


def salvaged_run(spool: Spool) -> Row:
    """The run's row, or what is known without one."""
    for name in ("run.json", "spare.json"):
        with suppress(DamagedError):
            run = spool.read_run(name)
            _require_fit(run)
            return run | {"run_id": spool.run_id}
    return {"run_id": spool.run_id, "legs": [], "started_at": datetime.now(UTC).isoformat()}
