"""Run the command line's jobs, with progress, and print how they went."""

import os
import textwrap
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

from fsc_warehouse.checking import Verdict, unaccepted_changes
from fsc_warehouse.database import Connection, WarehouseLockedError, fetch
from fsc_warehouse.opening import for_reading

from ..files import refuse_to_overwrite
from ..runs.exports import AnswerFile, answer_file
from ..runs.jobs import Job
from ..runs.running import Observer, Summary, play_inline, run_jobs
from .findings import print_findings, print_next_steps
from .output import complain, print_json, print_rows, print_table, progress_bar, say

_FIRST_ANSWERS: Final = """
    SELECT prompt, coalesce(passed, is_understood) AS is_fine, coalesce(error, surface) AS outcome
    FROM case_turns WHERE leg = 'constrained' ORDER BY is_fine, position LIMIT 20
"""


class _Terminal(Observer):
    def __init__(self, show: Callable[[str, int, int], None], answers: AnswerFile | None) -> None:
        self._show = show
        self._answers = answers

    def progressed(self, job: Job, done: int) -> None:
        self._show(job.lane.name, done, len(job.lane.cases))

    def finished(self, summary: Summary, results: Connection) -> None:
        if self._answers is not None:
            self._answers.add(summary.lane, summary.run_id, results)


class _FirstAnswers(Observer):
    def finished(self, summary: Summary, results: Connection) -> None:
        for case in fetch(results, _FIRST_ANSWERS):
            say(f"{case['prompt']}{'' if case['is_fine'] else ' (FAILED)'}")
            say(f"  {textwrap.shorten(case['outcome'], 200, placeholder=' …')}")
        say()


def run_and_print_answers(jobs: list[Job], warehouse: Path) -> bool:
    """Run without Prefect, show the first few answers, and say whether the lanes pass."""
    return all(each.passes for each in run_jobs(jobs, warehouse, play_inline, _FirstAnswers()))


def run_and_print(
    flow_name: str | None,
    jobs: list[Job],
    warehouse: Path,
    dask_address: str | None,
    out: Path | None,
    as_json: bool,
) -> int:
    refuse_to_overwrite(out, [warehouse, *(file for job in jobs for file in job.lane.files())])
    with ExitStack() as stack:
        answers = None if out is None else stack.enter_context(answer_file(out))
        observer = _Terminal(stack.enter_context(progress_bar()), answers)
        if flow_name is None:
            summaries = run_jobs(jobs, warehouse, play_inline, observer)
        else:
            # Faults reach the user as one message, and Prefect would log each with its traceback.
            os.environ.setdefault("PREFECT_LOGGING_LEVEL", "CRITICAL")
            from ..runs.local_flow import run_in_flow

            summaries = run_in_flow(flow_name, jobs, warehouse, dask_address, observer)
    for job, summary in zip(jobs, summaries, strict=True):
        if as_json:
            legs = {"ablation": summary.ablation} if summary.ablation else {}
            whole = {"run_id": summary.run_id, "lane": summary.lane, "metrics": summary.metrics}
            print_json(whole | {"kinds": summary.kinds} | legs)
        else:
            _print_summary(summary, _changes(job) if job.lane.strict else None, warehouse)
    return 0 if all(summary.passes for summary in summaries) else 1


def _changes(job: Job) -> Verdict | None:
    """A run is judged by itself, but "passed" must not hide what its check will fail on."""
    if not job.spool.folder.exists():  # or it has not landed
        with suppress(WarehouseLockedError), for_reading(job.spool.warehouse, wait=0) as db:
            return unaccepted_changes(db, job.run_id)
    complain(f"warning: {job.run_id} was not compared with earlier runs; `fsc check` does that")
    return None


def _print_summary(summary: Summary, compared: Verdict | None, warehouse: Path) -> None:
    outcome = "passed" if summary.passes else "FAILED"
    if summary.passes and compared and compared.changes:
        outcome = "CHANGED, so `fsc check` will fail"
    say(f"{summary.lane}: {outcome} (run {summary.run_id})")
    print_table(["metric", "value"], [m for m in summary.metrics.items() if m[1] is not None])
    say()
    if len(summary.kinds) > 1:
        print_rows(summary.kinds)
        say()
    if summary.ablation:
        print_rows([_ablation_row(leg) for leg in summary.ablation])
        say()
    if summary.failures:
        say("The first cases that failed:")
        print_rows(summary.failures)
        say()
    if compared:
        print_findings(compared.changes)
        print_next_steps(compared, warehouse)


def _ablation_row(leg: dict[str, object]) -> dict[str, object]:
    low, high = leg["wilson_low"], leg["wilson_high"]
    return {
        "leg": leg["leg"],
        "pass rate": leg["pass_rate"],
        "95% interval": None if low is None else f"{low:.3f}–{high:.3f}",
        "true chains": leg["true_chain_rate"],
        "must-refuse answered": leg["must_refuse_answered_rate"],
        "against": leg["compared_with"],
        "McNemar p": leg["mcnemar_p"],
    }
