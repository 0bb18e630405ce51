"""Run the command line's jobs, with progress, and print how they went."""

import os
import textwrap
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Final

from fsc_warehouse.database import Connection, fetch

from ..files import refuse_to_overwrite
from ..runs.exports import AnswerFile, answer_file
from ..runs.jobs import Job
from ..runs.running import Observer, Summary, play_inline, run_jobs
from .output import print_json, print_rows, print_table, progress_bar, say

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
    for summary in summaries:
        if as_json:
            legs = {"ablation": summary.ablation} if summary.ablation else {}
            whole = {"run_id": summary.run_id, "lane": summary.lane, "metrics": summary.metrics}
            print_json(whole | {"kinds": summary.kinds} | legs)
        else:
            _print_summary(summary)
    return 0 if all(summary.passes for summary in summaries) else 1


def _print_summary(summary: Summary) -> None:
    say(f"{summary.lane}: {'passed' if summary.passes else 'FAILED'} (run {summary.run_id})")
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
