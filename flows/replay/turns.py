"""Recompute stored turns from the warehouse alone, and say what differs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Final

from fsc import ChatRuntime, InputError
from fsc.hashing.records import Records, rows_of
from fsc.ratification.pack import parse_pack
from fsc_evals.inputs import pack_digest, stored_case, stored_facts
from fsc_evals.player import Player, prime_digest
from fsc_warehouse.database import Connection, Row, fetch

from .stored_turn import first_difference, is_sealed

_CASES_AT_ONCE: Final = 500
_EDITED: Final = "a stored row was edited"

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
    turns: int = 0
    differences: list[Difference] = field(default_factory=list)
    replies: list[Row] = field(default_factory=list)  # the first turn's, as recomputed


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
    for _, alike in groupby(runs, key=lambda run: (run["facts_digest"], run["pack_digest"])):
        runtime: ChatRuntime | str | None = None
        for run in alike:
            runtime = runtime or _stored_runtime(db, run)
            if isinstance(runtime, str):
                replay.differences.append(Difference(run["run_id"], None, None, _EDITED, runtime))
                continue
            keys = sorted(wanted[run["run_id"]])
            for start in range(0, len(keys), size := _CASES_AT_ONCE * len(run["legs"])):
                replay.differences += _compare(db, run, runtime, keys[start : start + size], replay)
    return replay


def _stored_runtime(db: Connection, run: Row) -> ChatRuntime | str:
    """The run's engine, or what is wrong with its stored inputs."""
    digest = run["facts_digest"]
    declared = fetch(db, "FROM fact_sets WHERE digest = $digest", digest=digest)
    triples = db.execute("SELECT head, relation, tail FROM facts WHERE digest = ?", [digest])
    facts = stored_facts(triples.fetchall(), declared[0]["declarations"] if declared else "{}")
    if facts.digest() != digest:
        return "The stored facts no longer have the digest that the run recorded."
    packs = fetch(db, "FROM packs WHERE digest = $digest", digest=run["pack_digest"])
    if not packs or pack_digest(packs[0]["text"]) != run["pack_digest"]:
        return "The stored pack no longer has the digest that the run recorded."
    return ChatRuntime(facts, parse_pack(packs[0]["text"]))


def _compare(
    db: Connection, run: Row, runtime: ChatRuntime, keys: list[_Key], replay: Replay
) -> Iterator[Difference]:
    ids = sorted({case_id for case_id, _ in keys})
    among = "case_id IN (SELECT unnest($ids))"
    query = f"""SELECT cases.*, primes.turns FROM cases
        LEFT JOIN primes ON primes.digest = cases.prime_digest
        WHERE cases.digest = $digest AND {among}"""
    rows = fetch(db, query, digest=run["cases_digest"], ids=ids)
    intact = [row for row in rows if prime_digest(row["turns"] or []) == row["prime_digest"]]
    legs = [leg for leg in run["legs"] if any(leg == key[1] for key in keys)]
    records = Player(runtime, legs).play([stored_case(row) for row in intact])
    turns, steps = _by_turn(rows_of(records["turns"])), _by_turn(rows_of(records["trace_steps"]))
    mine = {"run_id": run["run_id"], "ids": ids}
    stored_turns = _by_turn(fetch(db, f"FROM turns WHERE run_id = $run_id AND {among}", **mine))
    query = f"FROM trace_steps WHERE run_id = $run_id AND {among} ORDER BY step"
    stored_steps = _by_turn(fetch(db, query, **mine))
    altered_sets = _altered_sets(db, records)
    for key in keys:
        if len(stored_turns.get(key, [])) != 1 or key not in turns:
            detail = "The turn, its case or its taught turns are missing, repeated or altered."
            yield Difference(run["run_id"], *key, _EDITED, detail)
            continue
        (stored,), (now,), moves = stored_turns[key], turns[key], steps.get(key, [])
        replay.replies = replay.replies or [{**now, "steps": moves}]
        stored_moves = stored_steps.get(key, [])
        detail = first_difference(stored, stored_moves, now, moves, altered_sets)
        if detail:
            has_changed = (
                stored["trace_hash"] != now["trace_hash"] and now["prompt"] == stored["prompt"]
            )
            is_engine = has_changed and is_sealed(stored, stored_moves)
            changed = f"the engine changed since fsc {run['fsc_version']} ({run['backend']})"
            yield Difference(run["run_id"], *key, changed if is_engine else _EDITED, detail)


def _by_turn(rows: list[Row]) -> dict[_Key, list[Row]]:
    grouped: dict[_Key, list[Row]] = {}
    for row in rows:
        grouped.setdefault((row["case_id"], row["leg"]), []).append(row)
    return grouped


def _altered_sets(db: Connection, records: Records) -> set[str]:
    now = dict(zip(records["token_sets"]["digest"], records["token_sets"]["names"], strict=True))
    query = "SELECT digest, names FROM token_sets WHERE digest IN (SELECT unnest(?::VARCHAR[]))"
    stored = dict(db.execute(query, [list(now)]).fetchall())
    return {digest for digest, names in now.items() if stored.get(digest) != names}
