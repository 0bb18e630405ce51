"""What the report says of one checked run."""

from dataclasses import dataclass, field

from markupsafe import Markup

from fsc_evals.legs import LANE_LEGS
from fsc_warehouse.checking import Verdict
from fsc_warehouse.compare import Comparison, compare
from fsc_warehouse.database import Connection, Row, fetch, sql_text
from fsc_warehouse.history import find_run
from fsc_warehouse.metrics import Metrics, ablation, lane_metrics

from .plots import ablation_plot, history_plot


@dataclass
class Section:
    verdict: Verdict
    run: Row
    metrics: Metrics
    compared_run: Row | None
    comparison: Comparison | None
    ablation_run: Row
    ablation: list[Row]
    ablation_plot: str
    history_plot: str
    case_count: int
    failure_count: int
    refusals: dict[str, str]  # by case id
    cases: dict[str, Markup] = field(default_factory=dict)  # those that fit on the page, by id


def comparison_of(db: Connection, verdict: Verdict) -> Comparison | None:
    """None for a first run, and for one that has no answers to compare."""
    run = find_run(db, verdict.run_id)
    if verdict.compared_run_id is None or "constrained" not in run["legs"] or not run["case_count"]:
        return None
    return compare(db, find_run(db, verdict.compared_run_id), run)


def section_of(db: Connection, verdict: Verdict) -> Section:
    run, comparison = find_run(db, verdict.run_id), comparison_of(db, verdict)
    ablated = _ablated_run(db, run)
    legs = [leg for leg in ablation(db, ablated["run_id"]) if leg["cases"]]
    history = fetch(db, sql_text("lane_history"), run_id=run["run_id"])
    tally = """
        SELECT count(*) AS cases, count(*) FILTER (NOT passed OR error IS NOT NULL) AS failed,
            list([case_id, refusal_reason]) FILTER (refusal_reason IS NOT NULL) AS refusals
        FROM turns WHERE run_id = $run_id AND leg = 'constrained'
    """
    (count,) = fetch(db, tally, run_id=run["run_id"])
    return Section(
        verdict=verdict,
        run=run,
        metrics=lane_metrics(db, run["run_id"]),
        compared_run=None if comparison is None else find_run(db, comparison.before),
        comparison=comparison,
        ablation_run=ablated,
        ablation=legs,
        ablation_plot=ablation_plot(legs) if legs else "",
        history_plot=history_plot(history) if history else "",
        case_count=count["cases"],
        failure_count=count["failed"],
        refusals=dict(count["refusals"] or []),
    )


def _ablated_run(db: Connection, run: Row) -> Row:
    """The run if it is a sweep, else the latest sweep of the same inputs, else the run."""
    query = """
        SELECT other.* FROM runs AS this
        JOIN runs AS other USING (lane, facts_digest, pack_digest, cases_digest)
        WHERE this.run_id = $run_id AND other.status = 'complete'
            AND NOT list_has_all($lane_legs, other.legs)
        ORDER BY other.run_id = $run_id DESC, other.started_at DESC LIMIT 1
    """
    sweeps = fetch(db, query, run_id=run["run_id"], lane_legs=list(LANE_LEGS))
    return sweeps[0] if sweeps else run
