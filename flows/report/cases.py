"""A run's cases as the report lists them: those that need a look come first."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from fsc.query.text import parse_query
from fsc.query.tree import Table, Top
from fsc_warehouse.database import Connection, Row, fetch, stream

from .sections import Section
from .trend import trends

_MOST_CASES: Final = 5000  # more than can fit on the page
_MOST_MOVES: Final = 30

_CASES: Final = f"""
    FROM (
        SELECT *, CASE
            WHEN NOT passed OR error IS NOT NULL THEN 'failed'
            WHEN passed THEN 'passed'
            WHEN NOT is_understood THEN 'not understood'
            WHEN case_id IN (SELECT unnest($changed::VARCHAR[])) THEN 'changed'
            ELSE 'watched'
        END AS state
        FROM case_turns WHERE run_id = $run_id AND leg = 'constrained'
    )
    ORDER BY state != 'failed', state IN ('passed', 'watched'), position LIMIT {_MOST_CASES}
"""
_STEPS: Final = f"""
    FROM trace_steps SEMI JOIN ({_CASES}) USING (run_id, case_id, leg)
    WHERE step < {_MOST_MOVES} ORDER BY step
"""


def listed_cases(db: Connection, section: Section) -> Iterator[Row]:
    run_id = section.run["run_id"]
    flips = section.comparison.flips if section.comparison else []
    gained = {flip.case_id: set(flip.answers_gained) for flip in flips}
    steps = defaultdict(list)
    for step in fetch(db, _STEPS, run_id=run_id, changed=list(gained)):
        steps[step["case_id"]].append(step)
    numbers = trends(db, run_id)
    for case in stream(db, _CASES, run_id=run_id, changed=list(gained)):
        expected, answers = case["expected_answers"], set(case["answers"])
        is_wrong = case["state"] == "failed" and expected is not None
        query = None if case["query"] is None else parse_query(case["query"])
        yield case | {
            # The walk's order means nothing to a reader; that of the top few does.
            "answers": case["answers"] if isinstance(query, Top) else sorted(case["answers"]),
            "missing": sorted(set(expected) - answers) if is_wrong else [],
            "unexpected": sorted(answers - set(expected)) if is_wrong else [],
            "header": ["name", *map(str, query.measures)] if isinstance(query, Table) else [],
            "explained": _explained(case, gained.get(case["case_id"], set())),
            "steps": steps[case["case_id"]],
            "trend": numbers.get(case["case_id"]),
        }


def _explained(case: Row, new: set[str]) -> list[tuple[str, list[tuple[list[str], str]]]]:
    """Each answer that has a chain, the new ones first, with its facts and their origins."""
    chains, origins = case["chains"] or {}, case["origins"] or {}
    return [
        (answer, list(zip(chain, origins.get(answer) or [""] * len(chain), strict=True)))
        for answer, chain in sorted(chains.items(), key=lambda each: (each[0] not in new, each[0]))
        if chain
    ]
