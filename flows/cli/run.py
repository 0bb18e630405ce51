"""`fsc run` and `fsc sweep`"""

from pathlib import Path
from typing import Any

import click

from . import options
from .output import complain

_shared = options.together(
    click.argument("lanes", nargs=-1, metavar="[LANE]..."),
    options.once("--cases", type=options.FILE, help="A file of cases, in place of a lane."),
    options.facts_and_pack,
    click.option("--legs", callback=options.comma_list, metavar="A,B", help="Run only these legs."),
    click.option(
        "--turns-per-task",
        type=click.IntRange(1),
        metavar="N",
        help="Cases in each Prefect task.  [default: 1 up to 200 cases, then grouped]",
    ),
    click.option("--inline", is_flag=True, help="Call the same functions without Prefect."),
    click.option("--dask", metavar="ADDRESS", help="Run the tasks on this Dask scheduler."),
    click.option("--resume", metavar="RUN", help="Finish an unfinished run."),
    click.option("--out", type=options.FILE, help="Write the answers to a .csv or .jsonl file."),
    options.warehouse,
    options.as_json,
)


@click.command()
@_shared
def run(**given: Any) -> int:
    """Run lanes, print their metrics, and store every trace.

    A LANE is a folder or a bundled name. With none, the bundled lanes run.

    \b
    Example:
      fsc run incidents
      fsc run --cases questions.txt --facts facts.csv --out answers.csv
    """
    return _start("lane", **given)


@click.command()
@_shared
def sweep(**given: Any) -> int:
    """Run lanes with every ablation leg, and compare each with the full system.

    \b
    Example:
      fsc sweep incidents
    """
    return _start("sweep", **given)


def _start(
    flow_name: str,
    lanes: tuple[str, ...],
    cases: Path | None,
    facts: tuple[Path, ...],
    pack: Path | None,
    legs: list[str] | None,
    turns_per_task: int | None,
    inline: bool,
    dask: str | None,
    resume: str | None,
    out: Path | None,
    warehouse: Path | None,
    as_json: bool,
    **read_options: Any,
) -> int:
    from fsc_evals.legs import LANE_LEGS, SWEEP_LEGS, known_legs
    from fsc_warehouse.loader import warehouse_path

    from ..runs.jobs import Source, lane_sources, new_jobs, resumed_job
    from ..signals import Stopped, stopping_cleanly
    from .run_jobs import run_and_print

    for is_wrong, cause in (
        (cases and lanes, "Give lanes or --cases, not both."),
        ((facts or pack) and not (cases or lanes), "--facts and --pack need --cases or a lane."),
        (inline and dask, "--inline runs no tasks, so it cannot run them on Dask."),
        (resume and len(lanes) > 1, "--resume finishes one run of one lane."),
    ):
        if is_wrong:
            raise click.UsageError(cause)
    path = warehouse_path(warehouse)
    places = [cases] if cases else [Path(source.path) for source in lane_sources(lanes)]
    sources = [Source.given(place, facts, pack, read_options) for place in places]
    chosen = known_legs(legs or (SWEEP_LEGS if flow_name == "sweep" else LANE_LEGS))
    if resume is None:
        jobs = new_jobs(sources, path, chosen, turns_per_task, inline=inline)
    else:
        jobs = [resumed_job(resume, sources[0] if cases or lanes else None, path)]
        if legs and chosen != jobs[0].run["legs"]:
            raise click.UsageError(f"That run's legs are {','.join(jobs[0].run['legs'])}.")
    if out and "constrained" not in jobs[0].run["legs"]:
        raise click.UsageError("--out writes the constrained leg's answers; add it to --legs.")
    try:
        with stopping_cleanly():
            return run_and_print(None if inline else flow_name, jobs, path, dask, out, as_json)
    except Stopped as stop:
        complain(". ".join([str(stop), *getattr(stop, "__notes__", [])]))
        return stop.exit_code
