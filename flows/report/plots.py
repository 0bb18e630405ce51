"""The report's plots, as SVG in data URLs. No user's text is drawn in them."""

import base64
import io
from typing import Final

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fsc_warehouse.database import Row

_INK: Final = "#1f5fa8"
_GREY: Final = "#6b7480"
_WIDTH: Final = 5.6


def ablation_plot(legs: list[Row]) -> str:
    figure = Figure(figsize=(_WIDTH, 0.8 + 0.27 * len(legs)), layout="constrained")
    axes = figure.subplots()
    for row, leg in enumerate(legs):
        colour = _INK if leg["leg"] == leg["compared_with"] else _GREY
        axes.hlines(row, leg["wilson_low"], leg["wilson_high"], color=colour, linewidth=2)
        axes.plot(leg["pass_rate"], row, "o", color=colour)
    axes.set_yticks(range(len(legs)), [leg["leg"] for leg in legs])
    axes.set(xlim=(-0.03, 1.03), ylim=(len(legs) - 0.5, -0.5))
    axes.set_xlabel("pass rate, with 95% Wilson interval")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _data_url(figure)


def history_plot(runs: list[Row]) -> str:
    figure = Figure(figsize=(_WIDTH, 3.4), layout="constrained")
    rates, times = figure.subplots(2, sharex=True)
    runs_ago = range(1 - len(runs), 1)
    marker = "o" if len(runs) < 40 else ""
    for axes, column in ((rates, "pass_rate"), (times, "turn_us")):
        axes.plot(runs_ago, [run[column] for run in runs], marker=marker, color=_INK, markersize=4)
    rates.set(ylim=(-0.05, 1.08), ylabel="pass rate")
    rates.yaxis.set_major_formatter(PercentFormatter(1))
    slowest = max((run["turn_us"] or 0 for run in runs), default=0)
    times.set(ylim=(0, 1.15 * slowest or 1), ylabel="median turn, µs")
    times.set(xlim=(min(-1, 1 - len(runs)) - 0.2, 0.2), xlabel="complete runs, up to this one")
    times.xaxis.set_major_locator(MaxNLocator(integer=True))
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
