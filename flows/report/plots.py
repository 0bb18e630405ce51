"""The report's plots, as SVG in data URLs. No user's text is drawn in them."""

import base64
import io
from datetime import UTC, timedelta
from typing import Any, Final

import matplotlib
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from fsc_warehouse.database import Row

_INK: Final = "#1f5fa8"
_GREY: Final = "#6b7480"
_WIDTH: Final = 5.6


def ablation_plot(legs: list[Row]) -> str:
    figure = Figure(figsize=(_WIDTH, 1.1 + 0.27 * len(legs)), layout="constrained")
    axes = figure.subplots()
    keys = {}
    for row, leg in enumerate(legs):
        is_whole = leg["leg"] == leg["compared_with"]
        colour = _INK if is_whole else _GREY
        axes.hlines(row, leg["wilson_low"], leg["wilson_high"], color=colour, linewidth=2)
        (dot,) = axes.plot(leg["pass_rate"], row, "o", color=colour)
        keys["the whole engine" if is_whole else "a part changed"] = dot
    keys["95% interval"] = Line2D([], [], color=_GREY, linewidth=2)
    figure.legend(keys.values(), keys, loc="outside upper center", ncols=3, frameon=False)
    axes.set_yticks(range(len(legs)), [leg["leg"] for leg in legs])
    axes.set(xlim=(-0.03, 1.03), ylim=(len(legs) - 0.5, -0.5), xlabel="pass rate")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _data_url(figure)


def history_plot(runs: list[Row]) -> str:
    is_scored = any(run["pass_rate"] is not None for run in runs)
    figure = Figure(figsize=(_WIDTH, 3.6 if is_scored else 2.2), layout="constrained")
    *above, times = figure.subplots(1 + is_scored, sharex=True, squeeze=False).flat
    dates = [run["started_at"] for run in runs]
    style: dict[str, Any] = {"marker": "o" if len(runs) < 40 else "", "markersize": 4}
    for rates in above:
        rates.plot(dates, [run["pass_rate"] for run in runs], _INK, label="pass rate", **style)
        rates.set(ylim=(-0.05, 1.08))
        rates.yaxis.set_major_formatter(PercentFormatter(1))
    times.plot(dates, [run["turn_us"] for run in runs], _GREY, label="median turn, µs", **style)
    margin = max((dates[-1] - dates[0]) / 25, timedelta(minutes=2))
    slowest = max(run["turn_us"] or 0 for run in runs)
    times.set(xlim=(dates[0] - margin, dates[-1] + margin), ylim=(0, 1.15 * slowest or 1))
    ticks = AutoDateLocator(tz=UTC, minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
    labels = ConciseDateFormatter(ticks, tz=UTC)  # type: ignore[no-untyped-call]
    times.xaxis.set(major_locator=ticks, major_formatter=labels)
    times.set_xlabel("start of the run, UTC")
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return _data_url(figure)


def _data_url(figure: Figure) -> str:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e6e9ed")
        axes.set_axisbelow(True)
    svg = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "fsc"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
