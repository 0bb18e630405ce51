"""The commands that read the warehouse."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from . import options
from .output import finite, print_json, print_table, say

if TYPE_CHECKING:
    from ..replay.turns import Replay

_ROWS_SHOWN: Final = 1000
_CHANGES_SHOWN: Final = 50


@click.command()
@click.argument("query")
@options.warehouse
@options.as_json
def sql(query: str, warehouse: Path | None, as_json: bool) -> None:
    """Query the trace history. It cannot be changed from here.

    \b
    Example:
      fsc sql "SELECT lane, status, started_at FROM runs ORDER BY started_at DESC"
    """
    from fsc_warehouse.history import run_query
    from fsc_warehouse.loader import reading, warehouse_path

    with reading(warehouse_path(warehouse)) as db:
        result = run_query(db, query)
        names: list[str] = []
        for name, *_ in result.description:  # a join can repeat a name, and an object cannot
            while name in names:
                name += f"_{len(names) + 1}"
            names.append(name)
        if not as_json:
            print_table(names, result.fetchmany(_ROWS_SHOWN))
            if result.fetchone():
                say(f"Cut short at {_ROWS_SHOWN:,} rows; --json prints them all.")
        while as_json and (rows := result.fetchmany(_ROWS_SHOWN)):
            for row in rows:
                print_json(dict(zip(names, finite(row), strict=True)))


@click.command()
@click.argument("run", required=False)
@options.checks
@click.option("--junit", type=options.FILE, help="Also write the findings as JUnit XML.")
@click.option("--accept", is_flag=True, help="First make the run its lane's baseline.")
@options.warehouse
@options.as_json
def check(
    run: str | None,
    checks: Path | None,
    junit: Path | None,
    accept: bool,
    warehouse: Path | None,
    as_json: bool,
) -> int:
    """Check a run, or each lane's latest, against its baseline.

    \b
    Example:
      fsc check --checks checks/ --junit checks.xml
    """
    from fsc_warehouse import checking
    from fsc_warehouse.loader import warehouse_path

    from ..files import refuse_to_overwrite
    from ..runs.exports import write_junit
    from .findings import print_findings, print_next_steps

    path, run_ids = warehouse_path(warehouse), [] if run is None else [run]
    refuse_to_overwrite(junit, [path])
    loaded = checking.load_checks(checks)
    if accept:
        checking.accept(path, run_ids)
    verdicts = checking.check_runs(path, run_ids, loaded)
    if junit is not None:
        write_junit(verdicts, junit)
    for verdict in verdicts:
        if as_json:
            print_json(finite(asdict(verdict)) | {"passed": not verdict.fails})
            continue
        outcome = "FAILED" if verdict.fails else f"passed {len(verdict.findings)} checks"
        baseline = verdict.baseline_run_id or "none yet"
        say(f"{verdict.lane}: {outcome} (run {verdict.run_id}, baseline {baseline})")
        print_findings(verdict.findings)
        print_next_steps(verdict, path)
    return int(any(verdict.fails for verdict in verdicts))


@click.command()
@click.argument("before", metavar="RUN")
@click.argument("after", metavar="RUN")
@options.warehouse
@options.as_json
def compare(before: str, after: str, warehouse: Path | None, as_json: bool) -> None:
    """List the answers that changed between two runs, and the changed facts that each hangs on.

    \b
    Example:
      fsc compare 20260301-020000 20260302-020000
    """
    from fsc_warehouse.changed_facts import labelled
    from fsc_warehouse.compare import compare
    from fsc_warehouse.flips import fact_text
    from fsc_warehouse.history import find_run
    from fsc_warehouse.loader import reading, warehouse_path

    with reading(warehouse_path(warehouse)) as db:
        found = compare(db, find_run(db, before), find_run(db, after))
    if as_json:
        print_json(asdict(found))
        return
    say(found.headline())
    for flip in found.flips[:_CHANGES_SHOWN]:
        say()
        say(f"{flip.case_id} ({flip.change()}): {flip.prompt}")
        for line in flip.reasons():
            say(f"  {line}")
    if found.cases_removed:
        say()
    for case_id, prompt in zip(
        found.cases_removed[:_CHANGES_SHOWN], found.prompts_removed, strict=False
    ):
        say(f"{case_id} (removed): {prompt}")
    for sign, facts, origins in (
        ("-", found.facts_removed, found.origins_removed),
        ("+", found.facts_added, found.origins_added),
    ):
        if facts:
            say()
        for fact, origin in zip(facts[:_CHANGES_SHOWN], origins, strict=False):
            say(f"{sign} {fact_text(labelled(fact, found.labels), origin)}")
    lists = (found.flips, found.cases_removed, found.facts_removed, found.facts_added)
    if max(len(each) for each in lists) > _CHANGES_SHOWN:
        say(f"Each list is cut short at {_CHANGES_SHOWN}; --json prints them all.")


@click.command()
@click.argument("trace_hash", required=False)
@options.once("--run", metavar="RUN", help="Replay every turn of a run.")
@options.warehouse
@options.as_json
def replay(trace_hash: str | None, run: str | None, warehouse: Path | None, as_json: bool) -> int:
    """Recompute a turn or a run from the warehouse alone, and show the first move that differs.

    \b
    Example:
      fsc replay 3f9a61c07d2e
      fsc replay --run 20260302-020000
    """
    from fsc_warehouse.history import find_run
    from fsc_warehouse.loader import reading, warehouse_path

    from ..replay.turns import replay_hash, replay_run

    if (trace_hash is None) == (run is None):
        raise click.UsageError("Give a TRACE_HASH or --run, one of the two.")
    with reading(warehouse_path(warehouse)) as db:
        done = (
            replay_hash(db, trace_hash or "") if run is None else replay_run(db, find_run(db, run))
        )
    if as_json:
        reread = {"reread": list(map(asdict, done.reread))} if done.reread else {}
        differences = list(map(asdict, done.differences))
        print_json({"turns": done.turns, "differences": differences} | reread)
    else:
        _print_replay(done, with_turn=run is None)
    return int(bool(done.differences))


def _print_replay(done: "Replay", with_turn: bool) -> None:
    from ..replay.stored_turn import move_text

    if with_turn and done.first is not None:
        row, moves = done.first.row, done.first.moves
        say(row["prompt"])
        say(row["surface"] or ", ".join(row["answers"]))
        for move in moves[:_CHANGES_SHOWN]:
            say(f"  {move_text(move)}  [{move['region_label']}]")
        if len(moves) > _CHANGES_SHOWN:
            say(f"  … and {len(moves) - _CHANGES_SHOWN:,} more moves")
    by_case = {(each.run_id, each.case_id): each for each in reversed(done.reread)}
    for difference in [*done.differences, *reversed(by_case.values())][:_CHANGES_SHOWN]:
        say(str(difference))
    outcome = f"{len(done.differences):,} differ" if done.differences else "all identical"
    if done.reread:
        rest = outcome if done.differences else "none differ"
        outcome = f"{rest}; {len(done.reread):,} were checked by their stored hash alone"
    say(f"Replayed {done.turns:,} stored turn{'s' * (done.turns != 1)}: {outcome}.")


@click.command()
@click.argument("run", required=False)
@click.option("--out", type=options.FILE, required=True, help="The HTML file to write.")
@options.checks
@options.warehouse
def report(run: str | None, out: Path, checks: Path | None, warehouse: Path | None) -> None:
    """Write one self-contained page on a run, or on each lane's latest.

    \b
    Example:
      fsc report --out report.html
    """
    from fsc_warehouse.checking import check_runs, load_checks
    from fsc_warehouse.loader import warehouse_path

    from ..files import refuse_to_overwrite
    from ..report import write_report

    path = warehouse_path(warehouse)
    refuse_to_overwrite(out, [path])
    write_report(path, check_runs(path, [] if run is None else [run], load_checks(checks)), out)
    say(f"Wrote {out}")
