"""A run's metrics and ablation table. The counting is SQL; only the statistics are here."""

import math
from typing import Final

from .database import Connection, Row, fetch, sql_text

Metrics = dict[str, float | int | bool | None]

_Z: Final = 1.959963984540054  # for 95%


def lane_metrics(db: Connection, run_id: str) -> Metrics:
    return fetch(db, sql_text("metrics"), run_id=run_id)[0]


def metrics_by_kind(db: Connection, run_id: str) -> list[Row]:
    return fetch(db, sql_text("kinds"), run_id=run_id)


def ablation(db: Connection, run_id: str) -> list[Row]:
    """A row for each leg. Pass rates and tests are over the chain-dependent cases."""
    legs = fetch(db, sql_text("ablation"), run_id=run_id)
    for leg in legs:
        passes, cases = leg["passes"], leg["cases"]
        low, high = wilson_interval(passes, cases) if cases else (None, None)
        is_paired = leg["lost"] is not None and leg["leg"] != leg["compared_with"]
        leg["pass_rate"] = passes / cases if cases else None
        leg["wilson_low"], leg["wilson_high"] = low, high
        leg["mcnemar_p"] = mcnemar_p(leg["lost"], leg["gained"]) if is_paired else None
    return legs


def wilson_interval(passes: int, cases: int) -> tuple[float, float]:
    """(k + z²/2 ± z √(k (n - k) / n + z²/4)) / (n + z²)"""
    centre = passes + _Z**2 / 2
    half = _Z * math.sqrt(passes * (cases - passes) / cases + _Z**2 / 4)
    scale = cases + _Z**2
    return max(0.0, (centre - half) / scale), min(1.0, (centre + half) / scale)


def mcnemar_p(lost: int, gained: int) -> float:
    """Exact and two-sided: twice the binomial tail of the rarer kind of disagreement."""
    flips, term, tail = lost + gained, 1, 0
    for count in range(min(lost, gained) + 1):
        tail += term
        term = term * (flips - count) // (count + 1)
    return min(1.0, 2 * tail / (1 << flips))
