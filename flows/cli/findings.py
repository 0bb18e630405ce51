"""Print what checks found, and the commands that go on from there."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final

from fsc_warehouse.checking import Finding, Verdict

from ..commands import command_line
from .output import print_rows, say

_ROWS_SHOWN: Final = 10


def print_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        if finding.row_count:
            shown = finding.first_rows[:_ROWS_SHOWN]
            rows = f"{len(shown)} of {finding.row_count:,} rows"
            say(f"{finding.severity}: {finding.check_name} ({rows})")
            print_rows(shown)
            say()


def print_next_steps(verdict: Verdict, warehouse: Path) -> None:
    if verdict.changes and verdict.compared_run_id:
        compare = command_line(warehouse, "compare", verdict.compared_run_id, verdict.run_id)
        say(f"To see why: {compare}")
        say(f"To accept the change: {command_line(warehouse, 'check', verdict.run_id, '--accept')}")
