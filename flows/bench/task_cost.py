"""One task a turn, stored in the warehouse, against as many tasks that do nothing."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from time import perf_counter
from typing import Final

from fsc_evals.bench.figures import Figure, interleaved, python_process, seconds_for
from fsc_evals.lanes import Lane
from fsc_evals.legs import LANE_LEGS

from ..runs.jobs import Source, new_jobs
from ..runs.running import Observer, run_jobs
from .runs import own_prefect, repeated_cases

_TASKS: Final = 1000


def task_figures(lane: Lane, rounds: int, scratch: Path) -> Iterator[Figure]:
    source = json.dumps(asdict(Source.of(lane, repeated_cases(lane, _TASKS, scratch))))
    env = own_prefect(scratch) | {"PREFECT_LOGGING_LEVEL": "CRITICAL"}
    process = python_process(["-m", __name__, source, rounds, scratch], env)
    ours, theirs = json.loads(process.output)
    yield Figure(f"a task a turn ({_TASKS:,} tasks)", "ms", ours, "empty task", theirs, 1.25)


def _milliseconds_each(source: Source, rounds: int, warehouse: Path) -> list[list[float]]:
    from prefect import flow, task
    from prefect.cache_policies import NO_CACHE
    from prefect.runtime import flow_run

    from ..runs.tasks import play_as_tasks
    from ..servers.server import local_server, wait_until_recorded

    @task(cache_policy=NO_CACHE, persist_result=False)
    def nothing() -> None:
        pass

    @flow
    def measured(plays_turns: bool) -> float:
        if plays_turns:
            jobs = new_jobs([source], warehouse, LANE_LEGS, 1)
            seconds = seconds_for(
                lambda: run_jobs(jobs, warehouse, play_as_tasks, Observer()), perf_counter
            )
        else:
            seconds = seconds_for(lambda: [nothing() for _ in range(_TASKS)], perf_counter)
        wait_until_recorded(flow_run.id, _TASKS)  # or the server's backlog slows the other side
        return seconds / _TASKS * 1000

    with local_server():
        return interleaved(rounds, lambda: measured(True), lambda: measured(False))


if __name__ == "__main__":
    _source, _rounds, _scratch = sys.argv[1:]
    _warehouse = Path(_scratch, "tasks.duckdb")
    print(json.dumps(_milliseconds_each(Source(**json.loads(_source)), int(_rounds), _warehouse)))
