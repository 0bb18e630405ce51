"""Checks: each is a .sql file that returns the offending rows of one run."""

import json
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from fsc import InputError, InputWarning
from fsc.readers.text import read_text

from .database import Connection, Row, WarehouseLockedError, attached, fetch, sql_text
from .history import find_run, latest_runs, run_query
from .loader import reading

_BUILT_IN: Final = Path(__file__).parent / "checks"
_ROWS_KEPT: Final = 50


@dataclass(frozen=True)
class Check:
    file: Path
    severity: str
    query: str


@dataclass(frozen=True)
class Finding:
    check_name: str
    severity: str
    row_count: int
    first_rows: list[Row]

    @property
    def fails(self) -> bool:
        return self.row_count > 0 and self.severity == "error"


@dataclass(frozen=True)
class Verdict:
    run_id: str
    lane: str
    baseline_run_id: str | None
    findings: list[Finding]

    @property
    def fails(self) -> bool:
        return any(finding.fails for finding in self.findings)


def load_checks(folder: Path | None = None) -> list[Check]:
    """The built-in checks, and those in `folder`."""
    own = [] if folder is None else sorted(folder.glob("*.[sS][qQ][lL]"))
    if folder is not None and not own:
        raise InputError.at(folder, None, "holds no .sql files")
    checks: dict[str, Check] = {}
    for file in [*sorted(_BUILT_IN.glob("*.sql")), *own]:
        query = read_text(file)
        stated = re.search(r"^\s*--\s*severity\s*[:=]\s*(\S*)", query, re.MULTILINE | re.IGNORECASE)
        severity = stated[1].lower() if stated else "error"
        if severity not in ("error", "warning"):
            raise InputError.at(file, None, f"the severity is error or warning, not {severity!r}")
        if file.stem in checks:
            raise InputError.at(file, None, "another check has this name; rename the file")
        checks[file.stem] = Check(file, severity, query)
    return list(checks.values())


def check_runs(path: Path, run_ids: list[str], checks: list[Check]) -> list[Verdict]:
    """Check the given runs, or else each lane's latest, and store what was found."""
    with reading(path) as db:
        db.execute(sql_text("check_scope"))
        runs = [find_run(db, run_id) for run_id in run_ids] or latest_runs(db)
        caught_up: list[Verdict] = []
        verdicts = [_check(db, run, _baseline(db, run, checks, caught_up), checks) for run in runs]
    try:
        _store(path, caught_up + verdicts)
    except WarehouseLockedError as error:
        warnings.warn(f"{error}, so these findings are not stored", InputWarning, stacklevel=1)
    return verdicts


def accept(path: Path, run_ids: list[str]) -> None:
    """Make runs, or else each lane's latest, baselines whatever their checks found."""
    with reading(path) as db:
        runs = [find_run(db, run_id) for run_id in run_ids] or latest_runs(db)
    for run in runs:
        if run["status"] != "complete" or "constrained" not in run["legs"]:
            raise InputError(f"{run['run_id']} is unfinished or lacks the constrained leg")
    with attached(path, write=True) as db:
        accepted = [run["run_id"] for run in runs]
        db.execute("INSERT INTO accepted_runs SELECT unnest(?::VARCHAR[]), now()", [accepted])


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
    return Verdict(run["run_id"], run["lane"], baseline, [_apply(db, check) for check in checks])


def _apply(db: Connection, check: Check) -> Finding:
    try:
        result = run_query(db, check.query)
    except InputError as error:
        raise InputError.at(check.file, None, str(error)) from error
    names = [column[0] for column in result.description]
    kept = [dict(zip(names, row, strict=True)) for row in result.fetchmany(_ROWS_KEPT)]
    count = len(kept)
    while more := result.fetchmany(10_000):
        count += len(more)
    return Finding(check.file.stem, check.severity, count, kept)


def _store(path: Path, verdicts: list[Verdict]) -> None:
    rows = {
        (verdict.run_id, finding.check_name): {
            **vars(finding),
            "run_id": verdict.run_id,
            "baseline_run_id": verdict.baseline_run_id,
            "first_rows": json.dumps(finding.first_rows, default=str),
        }
        for verdict in verdicts
        for finding in verdict.findings
    }
    if not rows:
        return
    with attached(path, write=True) as db:
        db.execute(
            "CREATE TEMP TABLE found AS SELECT unnest(?, recursive := true)", [[*rows.values()]]
        )
        db.execute(sql_text("store_findings"))
