"""One self-contained HTML page on some checked runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fsc_evals.legs import LANE_LEGS
from fsc_warehouse.checking import Verdict
from fsc_warehouse.compare import Comparison, compare
from fsc_warehouse.database import Connection, Row, fetch, sql_text
from fsc_warehouse.history import find_run
from fsc_warehouse.loader import reading
from fsc_warehouse.metrics import Metrics, ablation, lane_metrics

from ..files import replacing
from ..replay.turns import Difference
from .cases import listed_cases
from .plots import ablation_plot, history_plot

_MOST_BYTES: Final = 4_500_000
_LONGEST_TEXT: Final = 300


@dataclass
class _Section:
    verdict: Verdict
    run: Row
    metrics: Metrics
    comparison: Comparison | None
    ablation_run_id: str
    ablation: list[Row]
    ablation_plot: str
    history_plot: str
    case_count: int
    failure_count: int
    cases: list[Markup]


def write_report(
    warehouse: Path,
    verdicts: list[Verdict],
    out: Path,
    replay_differences: Sequence[Difference] = (),
) -> None:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(short=_short, percent=_percent)
    page, case = environment.get_template("page.html"), environment.get_template("case.html")
    with reading(warehouse) as db:
        sections = [_section(db, verdict) for verdict in verdicts]
        sections.sort(key=lambda section: not section.verdict.fails)
        context = {"sections": sections, "replay_differences": replay_differences}
        room = _MOST_BYTES - len(page.render(context).encode())
        # Small lanes go first, so that what they leave of their share goes to the large ones.
        for index, section in enumerate(sorted(sections, key=lambda each: each.case_count)):
            floor = room - room // (len(sections) - index)
            for listed in listed_cases(db, section.run["run_id"]):
                drawn = case.render(case=listed)
                if room - len(drawn.encode()) < floor:
                    break
                room -= len(drawn.encode())
                section.cases.append(Markup(drawn))
    with replacing(out) as file:
        file.write(page.render(context))


def _section(db: Connection, verdict: Verdict) -> _Section:
    run, baseline = find_run(db, verdict.run_id), verdict.baseline_run_id
    is_comparable = baseline is not None and "constrained" in run["legs"] and run["case_count"]
    ablated = _ablated_run(db, run)
    legs = [leg for leg in ablation(db, ablated) if leg["cases"]]
    counts = """
        SELECT count(*) AS cases, count(*) FILTER (NOT passed OR error IS NOT NULL) AS failed
        FROM turns WHERE run_id = $run_id AND leg = 'constrained'
    """
    (count,) = fetch(db, counts, run_id=run["run_id"])
    return _Section(
        verdict,
        run,
        lane_metrics(db, run["run_id"]),
        compare(db, find_run(db, baseline or ""), run) if is_comparable else None,
        ablated,
        legs,
        ablation_plot(legs) if legs else "",
        history_plot(fetch(db, sql_text("lane_history"), run_id=run["run_id"])),
        count["cases"],
        count["failed"],
        [],
    )


def _ablated_run(db: Connection, run: Row) -> str:
    """The run if it is a sweep, else the latest sweep of the same inputs, else the run."""
    query = """
        SELECT other.run_id FROM runs AS this
        JOIN runs AS other USING (lane, facts_digest, pack_digest, cases_digest)
        WHERE this.run_id = $run_id AND other.status = 'complete'
            AND NOT list_has_all($lane_legs, other.legs)
        ORDER BY other.run_id = $run_id DESC, other.started_at DESC LIMIT 1
    """
    sweeps = fetch(db, query, run_id=run["run_id"], lane_legs=list(LANE_LEGS))
    return str((sweeps[0] if sweeps else run)["run_id"])


def _short(value: object, most: int = _LONGEST_TEXT) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if len(text) <= most else text[: most - 1] + "…"


def _percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.2%}".replace(".00%", "%")
