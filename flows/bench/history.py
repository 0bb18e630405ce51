"""What nights add up to: the time of `fsc check`, and the size of the warehouse."""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Final

from fsc import InputError
from fsc.readers.triples.fact_layout import FIELDS
from fsc_evals.bench.figures import FSC, Figure, interleaved, python_process
from fsc_evals.lanes import Lane
from fsc_evals.legs import LANE_LEGS
from fsc_warehouse.checking import check_runs, load_checks

from ..runs.jobs import Source, new_jobs
from ..runs.running import Observer, play_inline, run_jobs
from .runs import repeated_cases

_CHANGED_NIGHTS: Final = 10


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


def change_figures(lane: Lane, scratch: Path) -> Iterator[Figure]:
    """A mean over several nights, since the file grows by whole blocks. Each plays one case."""
    triples = [fact for fact in lane.facts.triples() if fact[1] in lane.facts.forward]
    if not triples:
        raise InputError(f"{lane.name}: there is no fact to change")
    facts, warehouse = scratch / "facts.jsonl", scratch / "fsc.duckdb"
    cases = repeated_cases(lane, 1, scratch)
    sizes = []
    for night in range(_CHANGED_NIGHTS + 1):
        at = night * 7919 % len(triples)
        triples[at] = (*triples[at][:2], f"changed in night {night}")
        lines = (json.dumps(dict(zip(FIELDS, fact, strict=True))) for fact in triples)
        facts.write_text("\n".join(lines))
        options = ["--cases", cases, "--facts", facts, "--warehouse", warehouse, "--inline"]
        python_process([*FSC, "run", *options])
        sizes.append(warehouse.stat().st_size / 1000)
    each = (sizes[-1] - sizes[0]) / _CHANGED_NIGHTS
    yield Figure(f"the first night of {len(triples):,} facts", "KB", sizes[:1])
    yield Figure("a night with one of them changed", "KB", [each], target=200)
