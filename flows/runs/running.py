"""Carry out jobs: play the cases, spool the results as they finish, and load them."""

import gc
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from fsc import InputError
from fsc.hashing.records import Records
from fsc_evals.cases import Case
from fsc_evals.inputs import input_records
from fsc_evals.legs import LANE_LEGS
from fsc_evals.packed import in_groups
from fsc_evals.player import Player
from fsc_warehouse.database import Connection, Row, fetch, sparingly, sql_text, stream
from fsc_warehouse.loader import land
from fsc_warehouse.metrics import Metrics, ablation, lane_metrics, metrics_by_kind
from fsc_warehouse.spool import Spool

from ..commands import command_line
from .jobs import Job, now

Play = Callable[[Job, Iterable[list[Case]]], Iterator[Records]]

_FLUSH_SECONDS: Final = 1.0
_FLUSH_STEPS: Final = 30_000
_FAILURES_SHOWN: Final = 10


@dataclass(frozen=True)
class Summary:
    run_id: str
    lane: str
    metrics: Metrics
    kinds: list[Row]
    ablation: list[Row]  # empty unless a sweep's legs were run
    failures: list[Row]  # the first few
    task_count: int

    @property
    def passes(self) -> bool:
        return bool(self.metrics["overall_pass"])


class Observer:
    """Told of a job's progress and outcome. This one does nothing with them."""

    def progressed(self, job: Job, done: int) -> None: ...

    def finished(self, summary: Summary, results: Connection) -> None: ...


def play_inline(job: Job, groups: Iterable[list[Case]]) -> Iterator[Records]:
    return map(Player(job.lane.runtime, job.run["legs"], job.lane.strict).play, groups)


def run_jobs(jobs: list[Job], warehouse: Path, play: Play, observer: Observer) -> list[Summary]:
    gc.freeze()  # or each full collection would walk the loaded facts, in the middle of a turn
    try:
        summaries = [_run_job(job, play, observer) for job in jobs]
    finally:
        gc.unfreeze()
    land(warehouse)
    return summaries


def _run_job(job: Job, play: Play, observer: Observer) -> Summary:
    spool = job.spool
    with spool.claim() as is_ours:
        if not is_ours:
            raise InputError(f"{job.run_id} is still running")
        run = {"started_at": now(), **job.run, "status": "running", "error": None}
        spool.write_source(job.source.without_secrets())
        spool.write_run(run)
        try:
            task_count = _play_remaining(job, play, observer)
            with spool.opened() as results:
                summary = sparingly(results, lambda: _summarise(job, results, task_count))
                _store_metrics(spool, summary.metrics)
                spool.write_run({**run, "status": "complete", "finished_at": now()})
                observer.finished(summary, results)
                return summary
        except BaseException as error:
            if spool.read_run()["status"] == "complete":
                raise
            resume = command_line(spool.warehouse, "run", "--resume", job.run_id)
            error.add_note(f"Finish the run with: {resume}")
            try:
                spool.write_run({**run, "status": "failed", "error": repr(error)})
            except OSError as second:  # a full disk, most likely; the run stays "running"
                raise error from second
            raise


def _play_remaining(job: Job, play: Play, observer: Observer) -> int:
    """Play the cases that have no stored result, and say in how many groups."""
    spool, stored = job.spool, set()
    if spool.batches():
        with spool.opened() as results:
            stored = {row["case_id"] for row in stream(results, "SELECT case_id FROM turns")}
    else:
        spool.write_batch(input_records(job.lane, job.digests))
    done, batch = len(stored), _Batch(spool)
    remaining = (case for case in job.lane.cases if case.id not in stored)
    for records in play(job, in_groups(remaining, job.group_size)):
        done += len(records["turns"]["leg"]) // len(job.run["legs"])
        batch.take(records)
        observer.progressed(job, done)
    batch.flush()
    return math.ceil((done - len(stored)) / job.group_size)


class _Batch:
    """Gathers about a second of results, since a file a turn would cost more than the turn."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._records: Records = {}
        self._due = time.monotonic() + _FLUSH_SECONDS

    def take(self, records: Records) -> None:
        for table, columns in records.items():
            for name, values in columns.items():
                self._records.setdefault(table, {}).setdefault(name, []).extend(values)
        records.clear()  # Prefect keeps every task's result until the flow ends
        if time.monotonic() > self._due or len(self._records["trace_steps"]["step"]) > _FLUSH_STEPS:
            self.flush()

    def flush(self) -> None:
        if self._records:
            self._spool.write_batch([self._records])
        self._records, self._due = {}, time.monotonic() + _FLUSH_SECONDS


def _summarise(job: Job, results: Connection, task_count: int) -> Summary:
    is_sweep = not set(job.run["legs"]) <= set(LANE_LEGS)
    return Summary(
        job.run_id,
        job.run["lane"],
        lane_metrics(results, job.run_id),
        metrics_by_kind(results, job.run_id),
        ablation(results, job.run_id) if is_sweep else [],
        fetch(results, sql_text("failures"), strict=job.lane.strict, most=_FAILURES_SHOWN),
        task_count,
    )


def _store_metrics(spool: Spool, metrics: Metrics) -> None:
    if not spool.files("lane_metrics", spool.batches()):  # a kill may have come just after
        values = [None if value is None else float(value) for value in metrics.values()]
        spool.write_batch([{"lane_metrics": {"metric": list(metrics), "value": values}}])
