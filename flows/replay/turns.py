"""Recompute stored turns from the warehouse alone, and say what differs."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import Final

from fsc import ChatRuntime, InputError
from fsc.hashing.records import Records, rows_of
from fsc_evals.packed import in_groups
from fsc_warehouse.database import Connection, Row, fetch

from .recompute import (
    AlteredInputError,
    play_cases,
    play_conversation,
    stored_runtime,
    verify_cases,
)
from .stored_turn import Turn, first_difference, is_read_otherwise, is_sealed, reading_text

_CASES_AT_ONCE: Final = 500
_EDITED: Final = "a stored row was edited"
_REREAD: Final = "its stored hash holds, but the question is now read otherwise"

_Key = tuple[str, str]  # case and leg


@dataclass(frozen=True)
class Difference:
    run_id: str
    case_id: str | None
    leg: str | None
    cause: str
    detail: str

    def __str__(self) -> str:
        where = f" case {self.case_id}, leg {self.leg}" if self.case_id else ""
        return f"run {self.run_id}{where}: {self.cause}. {self.detail}"


@dataclass
class Replay:
    """`reread` had no stored query and mean something else now, which is no fault."""

    turns: int = 0
    differences: list[Difference] = field(default_factory=list)
    reread: list[Difference] = field(default_factory=list)
    first: Turn | None = None  # as recomputed, or as stored if it could not be


def replay_hash(db: Connection, given: str) -> Replay:
    """Each stored turn with this hash, or with the one hash that starts so."""
    if not re.fullmatch("[0-9a-f]{8,64}", given := given.strip().lower()):
        raise InputError("a trace hash is 64 hexadecimal digits, or at least the first 8 of them")
    query = "SELECT run_id, case_id, leg, trace_hash FROM turns WHERE starts_with(trace_hash, $h)"
    turns = fetch(db, query, h=given)
    hashes = {turn["trace_hash"] for turn in turns}
    if len(hashes) != 1:
        raise InputError(f"{len(hashes) or 'no'} stored hashes start with {given}")
    return _replay(db, turns)


def replay_run(db: Connection, run: Row) -> Replay:
    """Every turn that the run holds, and for a complete run every turn that it should hold."""
    query = "SELECT run_id, case_id, leg FROM turns WHERE run_id = $run_id"
    if run["status"] == "complete":
        query += """ UNION SELECT run_id, case_id, unnest(legs) FROM runs
            JOIN cases ON cases.digest = runs.cases_digest WHERE run_id = $run_id"""
    return _replay(db, fetch(db, query, run_id=run["run_id"]))


def replay_sample(db: Connection, size: int, seed: str) -> Replay:
    """Turns from all of the history, drawn by `seed`."""
    query = """SELECT run_id, case_id, leg FROM turns WHERE trace_hash IS NOT NULL
        ORDER BY hash($seed, run_id, case_id, leg) LIMIT $size"""
    return _replay(db, fetch(db, query, seed=seed, size=size))


def _replay(db: Connection, turns: list[Row]) -> Replay:
    replay = Replay(len(turns))
    wanted: dict[str, set[_Key]] = {}
    for turn in turns:
        wanted.setdefault(turn["run_id"], set()).add((turn["case_id"], turn["leg"]))
    query = "FROM runs WHERE run_id IN (SELECT unnest($ids)) ORDER BY facts_digest, pack_digest"
    runs = fetch(db, query, ids=list(wanted)) if wanted else []
    for run_id in wanted.keys() - {run["run_id"] for run in runs}:
        replay.differences.append(Difference(run_id, None, None, _EDITED, "The run is missing."))
    verified: set[str | None] = {None}  # a conversation has no cases
    for _, alike in groupby(runs, key=lambda run: (run["facts_digest"], run["pack_digest"])):
        runtime = None
        for run in alike:
            try:
                runtime = runtime or stored_runtime(db, run)
                if run["cases_digest"] not in verified:
                    verify_cases(db, run["cases_digest"])
                    verified.add(run["cases_digest"])
            except AlteredInputError as error:
                replay.differences.append(
                    Difference(run["run_id"], None, None, _EDITED, str(error))
                )
                continue
            for keys in in_groups(sorted(wanted[run["run_id"]]), _CASES_AT_ONCE * len(run["legs"])):
                _replay_some(db, run, runtime, keys, replay)
    return replay


def _replay_some(
    db: Connection, run: Row, runtime: ChatRuntime, keys: list[_Key], replay: Replay
) -> None:
    by_case: dict[str, list[Row]] = {case_id: [] for case_id, _ in keys}
    among = "WHERE run_id = $run_id AND case_id IN (SELECT unnest($ids))"
    given = {"run_id": run["run_id"], "ids": list(by_case)}
    rows = fetch(db, f"FROM turns {among}", **given)
    stored = _turns(rows, fetch(db, f"FROM trace_steps {among} ORDER BY step", **given))
    for row in rows:
        by_case[row["case_id"]].append(row)
    if run["asked_by"]:
        records = play_conversation(runtime, by_case)
    else:
        legs = [leg for leg in run["legs"] if any(leg == key[1] for key in keys)]
        records = play_cases(db, run, runtime, by_case, legs)
    recomputed = _turns(rows_of(records["turns"]), rows_of(records["trace_steps"]))
    altered_sets = _altered_sets(db, records)
    for key in keys:
        old, new = stored.get(key, []), recomputed.get(key, [])
        if run["asked_by"] and not new and len(old) == 1 and _is_sealed_refusal(old[0]):
            new = old
        if len(old) != 1 or not new:
            detail = "The turn or its case is missing, repeated or altered."
            replay.differences.append(Difference(run["run_id"], *key, _EDITED, detail))
            continue
        shown = new[0]
        if detail := first_difference(old[0], new[0], altered_sets):
            cause = _cause(run, old[0], new[0], _was_read_again(by_case[key[0]]))
            if cause == _REREAD:
                shown, now = old[0], reading_text(new[0].row)
                detail = f"It was {reading_text(old[0].row)}, and is {now}."
            found = replay.reread if cause == _REREAD else replay.differences
            found.append(Difference(run["run_id"], *key, cause, detail))
        replay.first = replay.first or shown


def _is_sealed_refusal(turn: Turn) -> bool:
    return not turn.row["query"] and bool(turn.row["refusal_reason"]) and is_sealed(turn)


def _was_read_again(rows: list[Row]) -> bool:
    return any(row["query"] is None and row["amendment"] is None for row in rows)


def _cause(run: Row, stored: Turn, now: Turn, was_read_again: bool) -> str:
    if stored.row["prompt"] != now.row["prompt"] or not is_sealed(stored):
        return _EDITED
    if now.row["error"] is None and is_read_otherwise(stored, now):
        return _REREAD if was_read_again else _EDITED  # a stored query has just one reading
    if stored.row["trace_hash"] == now.row["trace_hash"]:
        return _EDITED
    return f"the engine changed since fsc {run['fsc_version']} ({run['backend']})"


def _turns(rows: list[Row], steps: list[Row]) -> dict[_Key, list[Turn]]:
    moves: dict[_Key, list[Row]] = {}
    for step in steps:
        moves.setdefault((step["case_id"], step["leg"]), []).append(step)
    turns: dict[_Key, list[Turn]] = {}
    for row in rows:
        key = (row["case_id"], row["leg"])
        turns.setdefault(key, []).append(Turn(row, moves.get(key, [])))
    return turns


def _altered_sets(db: Connection, records: Records) -> set[str]:
    now = dict(zip(records["token_sets"]["digest"], records["token_sets"]["names"], strict=True))
    query = "SELECT digest, names FROM token_sets WHERE digest IN (SELECT unnest(?::VARCHAR[]))"
    stored = dict(db.execute(query, [list(now)]).fetchall())
    return {digest for digest, names in now.items() if stored.get(digest) != names}
