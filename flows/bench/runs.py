"""A run against an empty Prefect flow, and against a run of a tenth of the cases."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from fsc_evals.bench.figures import FSC, Figure, Process, interleaved, python_process
from fsc_evals.lanes import Lane

_COPIES: Final = 10
_EMPTY_FLOW: Final = "import prefect; prefect.flow(name='empty')(lambda: None)()"


def own_prefect(scratch: Path) -> dict[str, str]:
    """An environment in which no benchmark reaches the user's server or its database."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
    return kept | {
        "PREFECT_HOME": str(scratch / "prefect"),
        "PREFECT_API_URL": "",
        "PREFECT_SERVER_ALLOW_EPHEMERAL_MODE": "true",
        "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
        "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    }


def repeated_cases(lane: Lane, count: int, scratch: Path) -> Path:
    """A file of `count` cases: the lane's own, over and over."""
    file = scratch / f"cases-{count}.jsonl"
    with file.open("w", encoding="utf-8") as opened:
        for number in range(count):
            case = lane.cases[number % len(lane.cases)].model_copy(update={"id": str(number)})
            print(case.model_dump_json(exclude_defaults=True), file=opened)
    return file


def _run(lane: Lane, cases: Path, scratch: Path, *options: str) -> Process:
    with TemporaryDirectory(dir=scratch) as folder:
        where = ("--warehouse", Path(folder, "fsc.duckdb"))
        arguments = [*FSC, "run", "--cases", cases, *lane.as_options(), *where, *options]
        return python_process(arguments, own_prefect(scratch))


def flow_figures(lane: Lane, rounds: int, scratch: Path) -> Iterator[Figure]:
    def empty_flow() -> float:
        return python_process(["-c", _EMPTY_FLOW], own_prefect(scratch)).seconds

    # Each makes its Prefect database once, which neither should pay for.
    empty_flow()
    _run(lane, repeated_cases(lane, 1, scratch), scratch)
    ours, theirs = interleaved(
        rounds, lambda: _run(lane, lane.cases_file, scratch).seconds, empty_flow
    )
    yield Figure(f"fsc run ({len(lane.cases):,} cases)", "s", ours, "empty flow", theirs, 3.0)


def case_figures(lane: Lane, rounds: int, scratch: Path) -> Iterator[Figure]:
    """Without Prefect, whose start would hide how the time grows."""
    files = [repeated_cases(lane, copies * len(lane.cases), scratch) for copies in (_COPIES, 1)]
    many, few = interleaved(rounds, *(partial(_run, lane, f, scratch, "--inline") for f in files))
    what = f"{_COPIES}× the cases"
    times = [[process.seconds for process in side] for side in (many, few)]
    peaks = [[process.peak_megabytes for process in side] for side in (many, few)]
    yield Figure(f"time, {what}", "s", times[0], "1×", times[1], 11.0)
    yield Figure(f"memory, {what}", "MB", peaks[0], "1×", peaks[1], 1.3)
