"""The message about a night that failed or changed. It is plain text, the news first."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from fsc_warehouse.checking import Finding, Verdict
from fsc_warehouse.compare import Comparison
from fsc_warehouse.database import Row

from ..cli.output import printable
from ..replay.turns import Difference
from .delivery import Message

_MOST_QUESTIONS: Final = 10
_MOST_ITEMS: Final = 5
_LONGEST_LINE: Final = 600
_CHANGES: Final = {"answer_changed", "case_removed", "expectation_lost"}
_RIGHT_TO_LEFT: Final = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def night_message(
    lanes: Sequence[tuple[Verdict, Comparison | None]],
    differences: Sequence[Difference],
    warehouse: Path,
    report: Path,
) -> Message | None:
    """None if nothing failed and no answer changed."""
    news = [(v, c) for v, c in lanes if v.fails or (c and (c.flips or c.cases_removed))]
    if not news and not differences:
        return None
    news.sort(key=lambda lane: _outcome(lane[0]) != "failed")
    headlines = [f"{Path(verdict.lane).name} {_outcome(verdict)}" for verdict, _ in news]
    lines = [line for lane in news for line in _lane_lines(*lane, warehouse)]
    if differences:
        headlines.append("stored turns do not replay")
        lines += [f"{len(differences):,} stored turns do not replay:"]
        lines += [*(f"  {difference}" for difference in differences[:_MOST_ITEMS]), ""]
    is_failure = bool(differences) or any(verdict.fails for verdict, _ in news)
    return _message(_some(headlines), [*lines, f"Report: {report}"], is_failure)


def unfinished_message(lanes: Sequence[str] | None, cause: str) -> Message:
    named = ", ".join(lanes or ["the bundled lanes"])
    return _message("the night could not run", [f"Lanes: {named}", cause], is_failure=True)


def _outcome(verdict: Verdict) -> str:
    failing = {finding.check_name for finding in verdict.findings if finding.fails}
    return "changed" if failing <= _CHANGES else "failed"


def _lane_lines(verdict: Verdict, comparison: Comparison | None, warehouse: Path) -> Iterator[str]:
    yield f"{verdict.lane}: {_outcome(verdict)} (run {verdict.run_id})"
    flips = comparison.flips if comparison else []
    if comparison:
        yield comparison.headline()
    for flip in flips[:_MOST_QUESTIONS]:
        yield from ("", f"{flip.prompt} ({flip.change()})")
        yield from (f"  {reason}" for reason in flip.reasons())
    if len(flips) > _MOST_QUESTIONS:
        yield from ("", f"The report has {len(flips) - _MOST_QUESTIONS:,} more changed questions.")
    told = {flip.case_id for flip in flips}
    for finding in sorted(verdict.findings, key=lambda finding: not finding.fails):
        yield from _finding_lines(finding, told)
    if verdict.fails and comparison and (flips or comparison.cases_removed):
        accept = ["fsc", "check", verdict.run_id, "--accept", "--warehouse", str(warehouse)]
        yield from ("", f"To accept the change: {shlex.join(accept)}")
    yield ""


def _finding_lines(finding: Finding, told: set[str]) -> Iterator[str]:
    rows = finding.first_rows
    is_a_flip = finding.check_name in ("answer_changed", "case_regressed")
    if not rows or (is_a_flip and all(row["case_id"] in told for row in rows)):
        return
    yield from ("", f"{finding.severity}: {finding.check_name}. {finding.description}")
    yield from (f"  {_row_text(row)}" for row in rows[:_MOST_ITEMS])
    if finding.row_count > _MOST_ITEMS:
        yield f"  and {finding.row_count - _MOST_ITEMS:,} more"


def _row_text(row: Row) -> str:
    return "; ".join(
        f"{name}: {_some(value) if isinstance(value, list) else value}"
        for name, value in row.items()
        if value is not None and name not in ("lane", "run_id")
    )


def _some(items: Sequence[object]) -> str:
    more = f" and {len(items) - _MOST_ITEMS:,} more" if len(items) > _MOST_ITEMS else ""
    return (", ".join(map(str, items[:_MOST_ITEMS])) or "none") + more


def _message(title: str, lines: list[str], is_failure: bool) -> Message:
    return Message(_line(f"fsc: {title}"), "\n".join(map(_line, lines)), is_failure)


def _line(text: str) -> str:
    line = printable(text[:_LONGEST_LINE].rstrip()) + "…" * (len(text) > _LONGEST_LINE)
    if not _RIGHT_TO_LEFT.search(line):
        return line
    # Or right-to-left names would swap places around an arrow, which states the opposite fact.
    mark = "\N{LEFT-TO-RIGHT MARK}"
    return mark + re.sub("[—→;]", rf"{mark}\g<0>{mark}", line)
