"""Rebuild a run's inputs from the warehouse, checked by their digests, and play its turns again."""

from collections.abc import Iterator
from contextlib import suppress

from fsc import ChatRuntime, CognitiveTurnPipeline, FscError
from fsc.hashing.records import Recorder, Records, TurnRecord
from fsc.ratification.pack import parse_pack
from fsc_evals.cases import Case
from fsc_evals.inputs import cases_digest, pack_digest, stored_case, stored_facts
from fsc_evals.player import Player, prime_digest
from fsc_evals.recording import Recalled, note_meaning, note_outcome, note_reply
from fsc_evals.scoring import is_scored
from fsc_warehouse.database import Connection, Row, fetch, stream


class AlteredInputError(FscError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The digest of the stored {what} is not the one that the run recorded.")


def stored_runtime(db: Connection, run: Row) -> ChatRuntime:
    digest = run["facts_digest"]
    declared = fetch(db, "FROM fact_sets WHERE digest = $digest", digest=digest)
    triples = db.execute("SELECT head, relation, tail FROM facts WHERE digest = ?", [digest])
    rows = (row for rows in iter(lambda: triples.fetchmany(10_000), []) for row in rows)
    facts = stored_facts(rows, declared[0]["declarations"] if declared else "{}")
    if facts.digest() != digest:
        raise AlteredInputError("facts")
    packs = fetch(db, "FROM packs WHERE digest = $digest", digest=run["pack_digest"])
    if not packs or pack_digest(packs[0]["text"]) != run["pack_digest"]:
        raise AlteredInputError("pack")
    return ChatRuntime(facts, parse_pack(packs[0]["text"]))


def verify_cases(db: Connection, digest: str) -> None:
    if cases_digest(_stored_cases(db, digest, None)) != digest:
        raise AlteredInputError("cases")


def _stored_cases(db: Connection, digest: str, ids: list[str] | None) -> Iterator[Case]:
    query = """
        SELECT cases.*, primes.turns FROM cases LEFT JOIN primes ON primes.digest = prime_digest
        WHERE cases.digest = $digest
            AND ($ids::VARCHAR[] IS NULL OR case_id IN (SELECT unnest($ids::VARCHAR[])))
        ORDER BY position
    """
    for row in stream(db, query, digest=digest, ids=ids):
        case = stored_case(row)
        if (prime_digest(case.prime), is_scored(case)) != (row["prime_digest"], row["is_scored"]):
            raise AlteredInputError("cases")
        yield case


def recall(stored: dict[str, list[Row]]) -> dict[str, Recalled]:
    """By case. One whose query was edited past reading is read again, and so found to differ."""
    recalled = {}
    for case_id, rows in stored.items():
        with suppress(FscError, ValueError):
            if (found := Recalled.of(rows)) is not None:
                recalled[case_id] = found
    return recalled


def play_cases(
    db: Connection, run: Row, runtime: ChatRuntime, stored: dict[str, list[Row]], legs: list[str]
) -> Records:
    """`stored` has the rows of `turns` for each case to play."""
    rules = {id for id, rows in stored.items() if any(row["expects_nothing"] for row in rows)}
    cases = [
        case.model_copy(update={"expects_nothing": case.id in rules})
        for case in _stored_cases(db, run["cases_digest"], list(stored))
    ]
    return Player(runtime, legs, bool(run["strict"])).play(cases, recall(stored))


def play_conversation(runtime: ChatRuntime, stored: dict[str, list[Row]]) -> Records:
    """Only the turns that were understood: the others cannot be read out of their context."""
    recorder = Recorder(runtime.knowledge.vocabulary.tokens)
    for case_id, recalled in recall(stored).items():
        if "constrained" not in recalled.meanings:
            continue
        row = stored[case_id][0]
        record = TurnRecord(case_id, row["leg"], row["prompt"], row["prime_digest"], [], [])
        with suppress(FscError):  # it is then missing, and reported so
            turn = CognitiveTurnPipeline(recalled.taught_to(runtime)).rerun(
                row["prompt"],
                *recalled.meanings["constrained"],
                only=row["only_names"],
                never=row["never_names"],
            )
            note_outcome(record, turn)
            note_meaning(record, turn, recalled.taught)
            note_reply(record, turn)
            recorder.add(record, turn.admissibility_trace)
    return recorder.records()
