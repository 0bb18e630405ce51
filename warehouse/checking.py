"""Checks: each is a .sql file that returns the offending rows of one run."""

import json
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from fsc import InputError, InputWarning
from fsc.readers.text import read_text

from .database import Connection, NotWritableError, Row, fetch, sql_text
from .history import find_run, latest_runs, pair_cases, run_one_select
from .loader import reading
from .opening import for_writing

_ON_CHANGES: Final = ("answer_changed", "case_removed", "expectation_lost")
_BUILT_IN: Final = Path(__file__).parent / "checks"
_ROWS_KEPT: Final = 50
_SEVERITY: Final = re.compile(r"^\s*--\s*severity\s*[:=]\s*(\S*).*", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Check:
    """The severity `strict` is an error in a strict lane, and a warning in any other."""

    name: str
    file: Path
    severity: str
    query: str

    @property
    def description(self) -> str:
        """The first line of the comment that it starts with."""
        comment = re.match(r"\s*--(.*)", _SEVERITY.sub("", self.query))
        return comment[1].strip() if comment else ""

    def severity_for(self, run: Row) -> str:
        if self.severity == "strict":
            return "error" if run["strict"] else "warning"
        return self.severity


@dataclass(frozen=True)
class Finding:
    check_name: str
    severity: str
    row_count: int
    first_rows: list[Row]
    description: str = ""

    @property
    def fails(self) -> bool:
        return self.row_count > 0 and self.severity == "error"


@dataclass(frozen=True)
class Verdict:
    """Changes are counted from `compared_run_id`: the baseline, or else the lane's first run."""

    run_id: str
    lane: str
    baseline_run_id: str | None
    findings: list[Finding]
    compared_run_id: str | None = None

    @property
    def fails(self) -> bool:
        return any(finding.fails for finding in self.findings)

    @property
    def changes(self) -> list[Finding]:
        """The failures that accepting the run would end."""
        return [each for each in self.findings if each.fails and each.check_name in _ON_CHANGES]


def load_checks(folder: Path | None = None) -> list[Check]:
    """The built-in checks, and those in `folder`."""
    own = [] if folder is None else sorted(folder.glob("*.[sS][qQ][lL]"))
    if folder is not None and not own:
        raise InputError.at(folder, None, "holds no .sql files")
    checks: dict[str, Check] = {}
    for file in [*sorted(_BUILT_IN.glob("*.sql")), *own]:
        query = read_text(file)
        stated = _SEVERITY.search(query)
        severity = stated[1].lower() if stated else "error"
        if severity not in ("error", "warning", "strict"):
            cause = f"the severity is error, warning or strict, not {severity!r}"
            raise InputError.at(file, None, cause)
        if file.stem in checks and checks[file.stem].file in own:
            raise InputError.at(file, None, "another check has this name; rename the file")
        # A user's check may be older than a built-in one of its name. Both run.
        name = f"own/{file.stem}" if file.stem in checks else file.stem
        checks[name] = Check(name, file, severity, query)
    return list(checks.values())


def check_runs(path: Path, run_ids: list[str], checks: list[Check]) -> list[Verdict]:
    """Check the given runs, or else each lane's latest, and store what was found."""
    with reading(path) as db:
        db.execute(sql_text("check_scope"))
        runs = _runs(db, run_ids)
        caught_up: list[Verdict] = []
        verdicts = [_check(db, run, _baseline(db, run, checks, caught_up), checks) for run in runs]
    try:
        _store(path, caught_up + verdicts)
    except NotWritableError as error:
        warnings.warn(f"{error}, so these findings are not stored", InputWarning, stacklevel=1)
    return verdicts


def unaccepted_changes(db: Connection, run_id: str) -> Verdict:
    """What a run changed since the last one known to be good. Quick, and stores nothing."""
    db.execute(sql_text("check_scope"))
    candidates = fetch(db, sql_text("baseline_candidates"), run_id=run_id)
    baseline = next((each["run_id"] for each in candidates if each["is_good"]), None)
    checks = [check for check in load_checks() if check.name in _ON_CHANGES]
    return _check(db, find_run(db, run_id), baseline, checks)


def accept(path: Path, run_ids: list[str]) -> None:
    """Make runs, or else each lane's latest, baselines whatever their checks found."""
    with reading(path) as db:
        runs = _runs(db, run_ids)
    for run in runs:
        if not _is_whole(run):
            raise InputError(f"{run['run_id']} is unfinished or lacks the constrained leg")
    with for_writing(path) as db:
        accepted = [run["run_id"] for run in runs]
        db.execute("INSERT INTO accepted_runs SELECT unnest(?::VARCHAR[]), now()", [accepted])


def _runs(db: Connection, run_ids: list[str]) -> list[Row]:
    runs = [find_run(db, run_id) for run_id in run_ids] or latest_runs(db)
    if not runs:
        raise InputError("no lane has been run yet, so there is nothing to check")
    for run in runs:
        if run["lane"] is None:
            raise InputError(f"{run['run_id']} belongs to no lane, so there is nothing to check")
    return runs


def _baseline(
    db: Connection, run: Row, checks: list[Check], caught_up: list[Verdict]
) -> str | None:
    """The latest earlier run that was accepted or had no failing check.

    Runs that nobody checked are checked now, or a regression in one would become normal.
    """
    candidates = fetch(db, sql_text("baseline_candidates"), run_id=run["run_id"])
    baseline = None
    for candidate in candidates:
        if not candidate["is_good"]:
            caught_up.append(_check(db, candidate, baseline, checks))
        if candidate["is_good"] or not caught_up[-1].fails:
            baseline = candidate["run_id"]
    return baseline


def _check(db: Connection, run: Row, baseline: str | None, checks: list[Check]) -> Verdict:
    db.execute("SET VARIABLE run_id = ?", [run["run_id"]])
    db.execute("SET VARIABLE baseline_id = ?::VARCHAR", [baseline])
    earlier = [row["run_id"] for row in fetch(db, sql_text("earlier_runs"))]
    # An unfinished run has not lost the cases that it did not reach.
    pair_cases(db, earlier if _is_whole(run) else [], run["run_id"])
    findings = [_apply(db, check, run) for check in checks]
    return Verdict(
        run["run_id"], run["lane"], baseline, findings, baseline or next(iter(earlier), None)
    )


def _is_whole(run: Row) -> bool:
    return run["status"] == "complete" and "constrained" in run["legs"]


def _apply(db: Connection, check: Check, run: Row) -> Finding:
    try:
        total, rows = run_one_select(db, check.query, _ROWS_KEPT)
    except InputError as error:
        raise InputError.at(check.file, None, str(error)) from error
    return Finding(check.name, check.severity_for(run), total, rows, check.description)


def _store(path: Path, verdicts: list[Verdict]) -> None:
    rows = {
        (verdict.run_id, finding.check_name): {
            "run_id": verdict.run_id,
            "check_name": finding.check_name,
            "severity": finding.severity,
            "row_count": finding.row_count,
            "baseline_run_id": verdict.baseline_run_id,
            "first_rows": json.dumps(finding.first_rows, default=str),
        }
        for verdict in verdicts
        for finding in verdict.findings
    }
    if not rows:
        return
    with for_writing(path) as db:
        db.execute(
            "CREATE TEMP TABLE found AS SELECT unnest(?, recursive := true)", [[*rows.values()]]
        )
        db.execute(sql_text("store_findings"))
