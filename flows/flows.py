"""The flows behind the deployments.

None is retried, whatever the user's default: a lane that failed would be stored twice.
"""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from prefect import Flow, flow, get_run_logger
from prefect.artifacts import create_table_artifact
from prefect.client.schemas.objects import FlowRun, State
from prefect.logging.loggers import flow_run_logger
from prefect.states import Cancelled, Completed, Failed
from pydantic import NonNegativeInt, PositiveInt

from fsc import FscError, InputError
from fsc.readers.extras import install_hint
from fsc_evals.lanes import BUNDLED, lane_location
from fsc_evals.legs import LANE_LEGS, SWEEP_LEGS
from fsc_warehouse.checking import Verdict, check_runs, load_checks
from fsc_warehouse.loader import reading, refuse_if_unusable, warehouse_path

from .night.delivery import Message, send
from .night.missed import reason_to_skip
from .night.news import night_message, unfinished_message
from .replay.turns import replay_sample
from .runs.jobs import Job, lane_sources, new_jobs, store_unread
from .runs.running import Observer, Play, Summary, run_jobs
from .runs.tasks import play_as_tasks


@flow(name="lane", persist_result=False, retries=0)
def lane(
    lanes: list[str] | None = None,
    warehouse: str | None = None,
    turns_per_task: PositiveInt | None = None,
    dask_address: str | None = None,
) -> "State[Any]":
    """Run lanes: folders, or bundled names. With none, run the bundled ones."""
    summaries = _run_lanes(lanes, warehouse, LANE_LEGS, turns_per_task, dask_address)
    return lanes_state(summaries)


@flow(name="sweep", persist_result=False, retries=0)
def sweep(
    lanes: list[str] | None = None,
    warehouse: str | None = None,
    turns_per_task: PositiveInt | None = None,
    dask_address: str | None = None,
) -> "State[Any]":
    """Run lanes with every ablation leg."""
    summaries = _run_lanes(lanes, warehouse, SWEEP_LEGS, turns_per_task, dask_address)
    return lanes_state(summaries)


def _tell_of_crash(flow: "Flow[..., Any]", flow_run: FlowRun, state: "State[Any]") -> None:
    """The worker calls this even for a flow whose process was killed."""
    message = unfinished_message(flow_run.parameters.get("lanes"), state.message or "It crashed.")
    for fault in send(message):
        flow_run_logger(flow_run, flow).error("%s", fault)


@flow(name="nightly", persist_result=False, retries=0, on_crashed=[_tell_of_crash])
def nightly(
    lanes: list[str] | None = None,
    warehouse: str | None = None,
    turns_per_task: PositiveInt | None = None,
    dask_address: str | None = None,
    checks: str | None = None,
    report: str | None = None,
    replay_size: NonNegativeInt = 50,
) -> "State[Any]":
    """Run lanes, check them, replay a sample of the history, write the report, and notify."""
    if reason := reason_to_skip():
        return Cancelled(name="Skipped", message=reason)
    try:
        path = warehouse_path(warehouse)
        own_checks = load_checks(None if checks is None else Path(checks))
        play = choose_play(dask_address)
        refuse_if_unusable(path)
        run_ids = [_run_overnight(given, path, turns_per_task, play) for given in _each_once(lanes)]
        page = path.with_name("report.html") if report is None else Path(report)
        failures, message = _review(path, check_runs(path, run_ids, own_checks), replay_size, page)
    except Exception as error:
        _notify(unfinished_message(lanes, _cause(error)))
        raise
    return _state(failures + (_notify(message) if message else []))


def _review(
    warehouse: Path, verdicts: list[Verdict], replay_size: int, page: Path
) -> tuple[list[str], Message | None]:
    """Publish the findings, replay and write the report. Give what failed, and what to tell."""
    from .report import write_report
    from .report.sections import comparison_of

    findings = [(verdict.lane, finding) for verdict in verdicts for finding in verdict.findings]
    rows = [
        {"lane": name, **vars(finding), "first_rows": str(finding.first_rows[:3])}
        for name, finding in findings
    ]
    create_table_artifact(rows, key="fsc-checks")
    with reading(warehouse) as db:
        replay = replay_sample(db, replay_size, seed=verdicts[0].run_id)
        compared = [(verdict, comparison_of(db, verdict)) for verdict in verdicts]
    get_run_logger().info("Replayed %d turns; %d differ", replay.turns, len(replay.differences))
    write_report(warehouse, verdicts, page, replay.differences)
    failures = [f"{name}: {finding.check_name}" for name, finding in findings if finding.fails]
    failures += [f"replay: {difference}" for difference in replay.differences[:5]]
    return failures, night_message(compared, replay.differences, warehouse, page.absolute())


def _cause(error: Exception) -> str:
    text = str(error) if isinstance(error, FscError | OSError) else repr(error)
    return ". ".join([text, *getattr(error, "__notes__", [])])


def _notify(message: Message) -> list[str]:
    faults = send(message)
    for fault in faults:
        get_run_logger().error("%s", fault)
    return faults


def _each_once(lanes: list[str] | None) -> list[str]:
    given = lanes or list(map(str, BUNDLED.values()))
    return list({lane_location(lane).resolve(): lane for lane in given}.values())


def _run_overnight(given: str, warehouse: Path, turns_per_task: int | None, play: Play) -> str:
    """Nobody is watching, so bad input is stored as a failed run, and the other lanes go on."""
    try:
        jobs = new_jobs(lane_sources([given]), warehouse, LANE_LEGS, turns_per_task)
    except (FscError, OSError) as error:
        get_run_logger().error("%s", error)
        return store_unread(given, LANE_LEGS, error, warehouse)
    return run_and_publish(jobs, warehouse, play, Observer())[0].run_id


def _run_lanes(
    lanes: list[str] | None,
    warehouse: str | None,
    legs: Sequence[str],
    turns_per_task: int | None,
    dask_address: str | None,
) -> list[Summary]:
    path, play = warehouse_path(warehouse), choose_play(dask_address)
    jobs = new_jobs(lane_sources(lanes), path, legs, turns_per_task)
    return run_and_publish(jobs, path, play, Observer())


def choose_play(dask_address: str | None) -> Play:
    if dask_address is None:
        return play_as_tasks
    try:
        from .runs.on_dask import play_on_dask
    except ModuleNotFoundError as error:
        raise InputError(f"running on Dask needs {error.name}: {install_hint('dask')}") from error

    return partial(play_on_dask, dask_address)


def run_and_publish(
    jobs: list[Job], warehouse: Path, play: Play, observer: Observer
) -> list[Summary]:
    summaries = run_jobs(jobs, warehouse, play, observer)
    for summary in summaries:
        key = re.sub("[^a-z0-9]+", "-", summary.lane.lower())[-80:].strip("-")
        facts = {"lane": summary.lane, "run_id": summary.run_id, **summary.metrics}
        rows = [{"metric": name, "value": value} for name, value in facts.items()]
        create_table_artifact(rows, key=f"fsc-metrics-{key}")
        if summary.ablation:
            create_table_artifact(summary.ablation, key=f"fsc-ablation-{key}")
    return summaries


def lanes_state(summaries: list[Summary]) -> State[Any]:
    return _state([f"{each.lane}: overall_pass is false" for each in summaries if not each.passes])


def _state(failures: list[str]) -> State[Any]:
    return Failed(message="; ".join(failures)) if failures else Completed()
