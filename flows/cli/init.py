"""`fsc init`"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from fsc import InputError

from . import options
from .output import say


@click.command(cls=options.WithSources)
@click.argument("lane", type=options.FILE)
@options.facts_and_pack
@options.once(
    "--cases",
    type=options.FILE,
    help="Your questions, to copy into the lane.  [default: those of `fsc describe`]",
)
@options.warehouse
def init(
    lane: Path,
    facts: tuple[Path | str, ...],
    pack: Path | None,
    cases: Path | None,
    warehouse: Path | None,
    **read_options: Any,
) -> int:
    """Make a strict lane that watches questions about live sources, and run it once.

    \b
    Example:
      fsc init deps --facts bom.json
      fsc init shop --facts shop.sqlite --cases questions.txt
    """
    from fsc_evals.cases import load_cases
    from fsc_evals.legs import LANE_LEGS
    from fsc_warehouse.loader import warehouse_path

    from ..commands import command_line
    from ..runs import new_lane
    from ..runs.jobs import lane_sources, new_jobs
    from .run_jobs import run_and_print_answers

    new_lane.refuse_if_taken(lane, cases, pack)
    listed, passwords = new_lane.as_listed(facts, lane)
    os.environ.update(passwords)
    files = {"lane.toml": new_lane.settings_text(listed, read_options).encode()}
    if pack is not None:
        files["pack.toml"] = pack.read_bytes()
    if cases is None:
        cases_name = "cases.jsonl"
        files[cases_name] = new_lane.cases_text(_questions(facts, pack, read_options)).encode()
    else:
        load_cases(cases)  # so that a mistake is named in the user's file, not in its copy
        cases_name = f"cases{cases.suffix.lower() or '.txt'}"
        files[cases_name] = cases.read_bytes()
    path = warehouse_path(warehouse)
    with new_lane.written(lane, files):
        jobs = new_jobs(lane_sources([str(lane)]), path, LANE_LEGS, None, inline=True)
    passes = run_and_print_answers(jobs, path)

    say(f"Made the lane {lane}. Its questions are in {lane / cases_name}; add your own.")
    for name in passwords:
        say(f"No password is saved: set {name} wherever the lane runs.")
    if not passes:
        say("Some of them fail, as each night would. Mend them, and try again with:")
        say(f"  {command_line(warehouse or path, 'run', str(lane), '--inline')}")
    say("To run it every night, and hear of each change (add --notify URL):")
    say(f"  {command_line(warehouse or path, 'serve', str(lane))}")
    return int(not passes)


def _questions(
    sources: Sequence[Path | str], pack: Path | None, read_options: dict[str, Any]
) -> list[str]:
    from fsc.description import describe

    from .loading import load_runtime

    questions = describe(load_runtime(sources, pack, read_options)[0]).questions
    if not questions:
        raise InputError("these facts suggest no question to watch; give your own with --cases")
    return list(questions)
