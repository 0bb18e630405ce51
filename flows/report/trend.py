"""The history of each watched number, laid out for a small plot."""

from dataclasses import dataclass
from datetime import datetime
from typing import Final

from fsc_warehouse.database import Connection, stream

_MOST_RUNS: Final = 400

# A question is known by its turns, since ids that default to line numbers shift.
_HISTORIES: Final = f"""
    WITH recent AS (
        SELECT runs.run_id, runs.started_at
        FROM runs JOIN runs AS this ON this.run_id = $run_id AND this.lane = runs.lane
        WHERE runs.started_at <= this.started_at
        ORDER BY runs.started_at DESC LIMIT {_MOST_RUNS}
    )
    SELECT this.case_id, list_sort(list(DISTINCT (started_at, turns.number))) AS points
    FROM turns AS this
    JOIN turns USING (leg, prompt, prime_digest)
    JOIN recent ON recent.run_id = turns.run_id
    WHERE this.run_id = $run_id AND leg = 'constrained' AND this.passed IS NULL
        AND isfinite(turns.number)
    GROUP BY this.case_id
"""


@dataclass(frozen=True)
class Point:
    """`x` and `y` are percentages of the plot, from its top left."""

    at: datetime
    value: float
    x: float
    y: float


@dataclass(frozen=True)
class Trend:
    """`points` leaves out those in the middle of a stretch of equal values."""

    runs: int
    low: float
    high: float
    points: list[Point]


def trends(db: Connection, run_id: str) -> dict[str, Trend]:
    return {row["case_id"]: _trend(row["points"]) for row in stream(db, _HISTORIES, run_id=run_id)}


def _trend(history: list[tuple[datetime, float]]) -> Trend:
    times, values = zip(*history, strict=True)
    low, high, span = min(values), max(values), times[-1] - times[0]
    points = [
        Point(
            at,
            value,
            round(100 * ((at - times[0]) / span), 1) if span else 100,
            round(100 * (high - value) / (high - low), 1) if high > low else 50,
        )
        for index, (at, value) in enumerate(history)
        if index in (0, len(history) - 1) or not values[index - 1] == value == values[index + 1]
    ]
    return Trend(len(history), low, high, points)
