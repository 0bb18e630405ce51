"""`fsc check` on a long history of nightly runs, against one of two runs."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from fsc_evals.bench.figures import FSC, Figure, interleaved, python_process
from fsc_evals.lanes import Lane
from fsc_evals.legs import LANE_LEGS
from fsc_warehouse.checking import check_runs, load_checks

from ..runs.jobs import Source, new_jobs
from ..runs.running import Observer, play_inline, run_jobs


def history_figures(lane: Lane, rounds: int, scratch: Path, nights: int) -> Iterator[Figure]:
    """Every night is really run and checked, so the file grows as a user's would."""
    long, short = scratch / "long.duckdb", scratch / "short.duckdb"
    for night in range(1, nights + 1):
        jobs = new_jobs([Source.of(lane, lane.cases_file)], long, LANE_LEGS, None, inline=True)
        run_jobs(jobs, long, play_inline, Observer())
        check_runs(long, [], load_checks())
        if night == 2:
            shutil.copy(long, short)
    size = long.stat().st_size
    ours, theirs = interleaved(rounds, partial(_check, long), partial(_check, short))
    yield Figure(f"fsc check after {nights} runs", "s", ours, "after 2 runs", theirs, 2.0)
    turns = nights * len(lane.cases) * len(LANE_LEGS)
    yield Figure("warehouse size a stored turn", "bytes", [size / turns])


def _check(warehouse: Path) -> float:
    return python_process([*FSC, "check", "--warehouse", warehouse]).seconds
