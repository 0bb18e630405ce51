"""A run's cases, failures first, each with its moves laid out as a tree."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from fsc_warehouse.database import Connection, Row, fetch

_MOST_CASES: Final = 5000  # more than can fit on the page
_MOST_MOVES: Final = 30
_INDENT: Final = 26
_ROW_HEIGHT: Final = 26


def listed_cases(db: Connection, run_id: str) -> Iterator[Row]:
    query = f"""
        SELECT *, coalesce(NOT passed, false) OR error IS NOT NULL AS failed FROM case_turns
        WHERE run_id = $run_id AND leg = 'constrained'
        ORDER BY failed DESC, position LIMIT {_MOST_CASES}
    """
    cases = fetch(db, query, run_id=run_id)
    query = f"""
        FROM trace_steps WHERE run_id = $run_id AND leg = 'constrained' AND step < {_MOST_MOVES}
            AND case_id IN (SELECT unnest($ids::VARCHAR[]))
        ORDER BY step
    """
    steps = defaultdict(list)
    for step in fetch(db, query, run_id=run_id, ids=[case["case_id"] for case in cases]):
        steps[step["case_id"]].append(step)
    for case in cases:
        expected, answers = case["expected_answers"], set(case["answers"])
        case["missing"] = sorted(set(expected or ()) - answers)
        case["unexpected"] = [] if expected is None else sorted(answers - set(expected))
        case["steps"] = _laid_out(steps[case["case_id"]], answers)
        yield case


def _laid_out(steps: list[Row], answers: set[str]) -> list[Row]:
    """A row for each move, indented by depth, with an elbow from its source."""
    rows_by_depth = [0]
    for row, step in enumerate(steps, 1):
        del rows_by_depth[step["depth"] :]
        x, y = 8 + step["depth"] * _INDENT, _y(row)
        step["x"], step["y"] = x, y
        step["elbow"] = f"M{x - _INDENT} {_y(rows_by_depth[-1]) + 6}V{y}H{x - 6}"
        step["is_answer"] = step["destination"] in answers
        rows_by_depth.append(row)
    return steps


def _y(row: int) -> int:
    return 14 + row * _ROW_HEIGHT
