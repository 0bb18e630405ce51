"""`fsc bench`"""

import os
import platform
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Final

import click

from fsc import InputError, backend

from . import options
from .output import print_json, print_table, progress_bar, say

if TYPE_CHECKING:
    from fsc_evals.bench.figures import Figure
    from fsc_evals.lanes import Lane

_QUICK: Final = ("algebra", "turns", "backends", "load")
_SLOW: Final = ("facts", "cases", "flow", "tasks", "history")


def _price(name: str, default: float, text: str) -> Callable[[options.Command], options.Command]:
    kind = click.IntRange(1) if isinstance(default, int) else click.FloatRange(0, min_open=True)
    return click.option(name, type=kind, default=default, show_default=True, help=text)


@click.command()
@click.argument("lanes", nargs=-1, metavar="[LANE]...")
@click.option("--facts", type=options.FILE, multiple=True, help="Facts, in place of a lane's own.")
@click.option("--pack", type=options.FILE, help="A pack, in place of a lane's own.")
@click.option(
    "--suite",
    "suites",
    type=click.Choice([*_QUICK, *_SLOW, "all"]),
    multiple=True,
    help=f"May be repeated. The last five take minutes.  [default: {', '.join(_QUICK)}]",
)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
@click.option("--nights", type=click.IntRange(2), default=365, help="Runs in the long history.")
@_price("--machine-hour", 0.0416, "Dollars for an hour of this machine.")
@_price("--tokens-in", 20, "A hosted model's input tokens a turn.")
@_price("--tokens-out", 40, "Its output tokens a turn.")
@_price("--price-in", 3.0, "Dollars for a million input tokens.")
@_price("--price-out", 15.0, "Dollars for a million output tokens.")
@options.as_json
def bench(
    lanes: tuple[str, ...],
    facts: tuple[Path, ...],
    pack: Path | None,
    suites: tuple[str, ...],
    rounds: int,
    nights: int,
    as_json: bool,
    **prices: Any,
) -> None:
    """Measure fsc beside its peers, interleaved in one run. Needs the bench extra.

    A LANE is a folder, a cases file or a bundled name; the default is incidents. Each figure is
    a median over the rounds, with the least and the greatest.

    \b
    Example:
      fsc bench my-lane/ --suite turns --suite flow
    """
    from fsc_evals.lanes import lane_path, load_lane

    loaded = [load_lane(lane_path(lane), facts, pack) for lane in lanes or ["incidents"]]
    chosen = [s for s in (*_QUICK, *_SLOW) if s in (suites or _QUICK) or "all" in suites]
    setting = {
        "python": platform.python_version(),
        "backend": backend.name(),
        "machine": platform.machine(),
        "cores": os.cpu_count(),
        "rounds": rounds,
        **prices,
    }
    work = [(s, lane) for s in chosen for lane in (loaded[:1] if s == "algebra" else loaded)]
    rows = []
    if as_json:
        print_json({"assumptions": setting})
    with progress_bar() as show, TemporaryDirectory(prefix="fsc-bench-") as scratch:
        for done, (suite, lane) in enumerate(work):
            show(suite, done, len(work))
            folder = Path(scratch, str(done))
            folder.mkdir()
            name = "" if suite == "algebra" else Path(lane.name).name
            for figure in _measure(suite, lane, rounds, folder, nights, prices):
                rows.append([name, *_cells(figure)])
                if as_json:
                    print_json({"suite": suite, "lane": name, **figure.to_json()})
    if not as_json:
        say(", ".join(f"{name.replace('_', '-')} {value}" for name, value in setting.items()))
        print_table(["lane", "what", "fsc", "peer", "theirs", "ratio", "target"], rows)


def _measure(
    suite: str, lane: "Lane", rounds: int, scratch: Path, nights: int, prices: dict[str, Any]
) -> Iterator["Figure"]:
    try:
        from fsc_evals.bench import algebra, processes, turns
    except ModuleNotFoundError as error:
        raise InputError(f"benchmarks need {error.name}: install fsc's bench extra") from error
    from ..bench import history, runs, task_cost

    # These are generators, so only the one that is returned runs.
    return {
        "algebra": algebra.algebra_figures(rounds),
        "turns": turns.turn_figures(lane, rounds, turns.Prices(**prices)),
        "backends": processes.backend_figures(lane, rounds, scratch),
        "load": processes.load_figures(lane, rounds),
        "facts": processes.scale_figures(lane, rounds, scratch),
        "cases": runs.case_figures(lane, rounds, scratch),
        "flow": runs.flow_figures(lane, rounds, scratch),
        "tasks": task_cost.task_figures(lane, rounds, scratch),
        "history": history.history_figures(lane, rounds, scratch, nights),
    }[suite]


def _cells(figure: "Figure") -> list[str]:
    cells = [figure.what, _with_spread(figure.ours, figure.unit)]
    if figure.theirs:
        ratios = _with_spread(figure.ratios(), "")
        cells += [figure.peer, _with_spread(figure.theirs, figure.unit), ratios]
    if figure.target is not None:
        cells.append(f"≤ {figure.target:g}: {'met' if figure.is_met() else 'MISSED'}")
    return cells


def _with_spread(values: Sequence[float], unit: str) -> str:
    middle, low, high = (
        f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        for value in (median(values), min(values), max(values))
    )
    text = f"${middle}" if unit == "$" else f"{middle} {unit}".strip()
    return text if low == high else f"{text} ({low}–{high})"
