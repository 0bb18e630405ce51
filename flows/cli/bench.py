"""`fsc bench`"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from fsc import InputError, backend

from . import options
from .output import complain, print_json, print_table, progress_bar, say

if TYPE_CHECKING:
    from fsc_evals.bench.figures import Figure

_QUICK: Final = ("algebra", "turns", "backends", "load", "start")
_SLOW: Final = (
    *("tables", "reading", "release", "closure", "rows", "table-load", "facts", "index"),
    *("cases", "flow", "tasks", "history", "changes"),
)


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
    help=f"May be repeated. Those after start may take minutes.  [default: {', '.join(_QUICK)}]",
)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
@click.option("--nights", type=click.IntRange(2), default=365, help="Runs in the long history.")
@click.option(
    "--size",
    type=click.IntRange(1000),
    default=1_000_000,
    show_default=True,
    help="Rows or facts to generate. An index gets ten times as many.",
)
@click.option(
    "--against",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="PYTHON",
    help="The Python of another build of fsc, for the release suite.",
)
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
    size: int,
    against: Path | None,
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
    import platform
    from tempfile import TemporaryDirectory

    from fsc_evals.lanes import lane_path, load_lane

    try:
        from fsc_evals.bench.turns import Prices

        from ..bench.suites import Bench
    except ModuleNotFoundError as error:
        raise InputError(f"benchmarks need {error.name}: install fsc's bench extra") from error
    loaded = [load_lane(lane_path(lane), facts, pack) for lane in lanes or ["incidents"]]
    chosen = [s for s in (*_QUICK, *_SLOW) if s in (suites or _QUICK) or "all" in suites]
    setting = {
        "python": platform.python_version(),
        "backend": backend.name(),
        "machine": platform.machine(),
        "cores": os.cpu_count(),
        "rounds": rounds,
        "size": size,
        **prices,
    }
    measured = Bench(loaded, rounds, nights, size, against, Prices(**prices))
    if left_out := [s for s in chosen if s not in suites and not measured.can_run(s)]:
        complain(f"left out {', '.join(left_out)}, for lack of --against or of a Chinook lane")
    chosen = [suite for suite in chosen if suite not in left_out]
    rows = []
    if as_json:
        print_json({"assumptions": setting})
    with progress_bar() as show:
        for done, suite in enumerate(chosen):
            show(suite, done, len(chosen))
            with TemporaryDirectory(prefix="fsc-bench-") as scratch:
                for lane, figure in measured.figures(suite, Path(scratch)):
                    rows.append([suite, lane, *_cells(figure)])
                    if as_json:
                        print_json({"suite": suite, "lane": lane, **figure.to_json()})
    if not as_json:
        say(", ".join(f"{name.replace('_', '-')} {value}" for name, value in setting.items()))
        print_table(["suite", "lane", "what", "fsc", "peer", "theirs", "ratio", "target"], rows)


def _cells(figure: "Figure") -> list[str]:
    cells = [figure.what, _with_spread(figure.ours, figure.unit)]
    if figure.theirs:
        ratios = _with_spread(figure.ratios(), "")
        cells += [figure.peer, _with_spread(figure.theirs, figure.unit), ratios]
    else:
        cells += ["", "", ""]
    if figure.target is not None:
        cells.append(f"≤ {figure.target:g}: {'met' if figure.is_met() else 'MISSED'}")
    return cells


def _with_spread(values: Sequence[float], unit: str) -> str:
    from statistics import median

    middle, low, high = (
        f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        for value in (median(values), min(values), max(values))
    )
    text = f"${middle}" if unit == "$" else f"{middle} {unit}".strip()
    return text if low == high else f"{text} ({low}–{high})"
