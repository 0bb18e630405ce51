"""Run jobs that the command line has already loaded, as one Prefect flow."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

from prefect import flow
from prefect.client.schemas.objects import State
from prefect.settings import get_current_settings

from ..flows import choose_play, lanes_state, run_and_publish
from ..servers.server import local_server, require_reachable, wait_until_recorded
from ..signals import stopping_cleanly
from .held import WORK, work_of
from .jobs import Job
from .running import Observer, Summary


def _run_held(run_ids: list[str]) -> "State[Any]":
    return work_of(run_ids[0])()


def run_in_flow(
    name: str, jobs: list[Job], warehouse: Path, dask_address: str | None, observer: Observer
) -> list[Summary]:
    """On the configured server, or else on a temporary one. An exception comes out as raised."""
    summaries: list[Summary] = []
    play, url = choose_play(dask_address), get_current_settings().api.url

    def work() -> "State[Any]":
        with stopping_cleanly():  # in place of Prefect's handler, which loses the hint to resume
            summaries.extend(run_and_publish(jobs, warehouse, play, observer))
        return lanes_state(summaries)

    if url:
        require_reachable(url)
    with nullcontext() if url else local_server():
        WORK[jobs[0].run_id] = work
        try:
            as_flow = flow(name=name, persist_result=False, retries=0)(_run_held)
            state = as_flow([job.run_id for job in jobs], return_state=True)
        finally:
            del WORK[jobs[0].run_id]
        if not summaries:
            state.result()
        if not url:
            tasks = sum(summary.task_count for summary in summaries)
            wait_until_recorded(str(state.state_details.flow_run_id), tasks)
    return summaries
