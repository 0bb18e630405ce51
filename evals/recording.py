"""From a turn to its record, and from a stored record back to what the turn meant."""

from dataclasses import dataclass
from typing import Any

from fsc import (
    ChatResponse,
    ChatRuntime,
    CognitiveTurnResult,
    Query,
    RatificationOutcome,
    parse_query,
)
from fsc.facts.cells import as_number
from fsc.hashing.records import TurnRecord
from fsc.query.intent import Amendment, amending
from fsc.query.tree import Fold

Meaning = tuple[Query | Amendment, RatificationOutcome]


def note_outcome(record: TurnRecord, turn: ChatResponse) -> None:
    """All that the hash covers, but for the moves."""
    outcome = turn.ratification_outcome
    record.answers, record.endpoints, record.rows = turn.answers, turn.endpoints, turn.rows
    record.refusal_reason = None if turn.refusal is None else turn.refusal.reason
    record.ratification_outcome = None if outcome is None else outcome.value
    record.region_was_unconstrained = turn.region_was_unconstrained
    record.moves = len(turn.admissibility_trace)
    record.hashed_prompt = None if turn.prompt == record.prompt else turn.prompt
    record.hashed_query = turn.walk.query or None
    record.admissibility_trace_hash = turn.admissibility_trace_hash
    record.trace_hash = turn.trace_hash


def note_meaning(record: TurnRecord, turn: CognitiveTurnResult, taught: list[Amendment]) -> None:
    """What replay needs in order to play the turn without reading it."""
    record.query, record.amendment, record.taught = turn.query, turn.amendment, [*taught]
    if turn.question is not None:
        record.subject, record.path = turn.question.subject, turn.question.path


def note_reply(record: TurnRecord, turn: CognitiveTurnResult, suggests: bool = True) -> None:
    """What people are shown."""
    record.surface, record.reading, record.notes = turn.surface, turn.reading, turn.notes
    record.chains, record.origins = turn.chains, turn.origins
    record.suggestions = turn.suggestions if suggests else []
    is_fold = asks_for_number(turn)
    if is_fold and turn.answers and (number := as_number(turn.answers[0])) is not None:
        record.number = float(number)
    # Otherwise the moves hold the facts, under the names of the answers.
    if turn.walk.query or turn.space.knowledge.has_things:
        record.grounds = turn.evidence.grounds() if is_fold else turn.evidence.grounds(None)


def asks_for_number(turn: CognitiveTurnResult) -> bool:
    return turn.intent is not None and isinstance(turn.intent.query, Fold)


def lesson_of(turn: CognitiveTurnResult) -> list[Amendment]:
    """What later turns of its conversation know from this one."""
    return [] if turn.amendment is None or turn.refusal is not None else [turn.amendment]


@dataclass(frozen=True)
class Recalled:
    """A stored case: what its primes taught, and what its prompt meant, if it was understood."""

    taught: list[Amendment]
    meanings: dict[str, Meaning]

    @staticmethod
    def of(rows: list[dict[str, Any]]) -> "Recalled | None":
        """From the stored legs of one case. None if they are of format 1, or all raised."""
        rows = [row for row in rows if row["taught"] is not None]
        if not rows:
            return None
        meanings: dict[str, Meaning] = {}
        # Other legs follow the constrained one, and stand in for it if it was not run.
        for row in sorted(
            rows, key=lambda r: (r["leg"] != "constrained", r["leg"] == "unconstrained")
        ):
            if row["query"] or row["amendment"]:
                meaning = parse_query(row["query"]) if row["query"] else tuple(row["amendment"])
                leg = "no_ratifier" if row["leg"] == "no_ratifier" else "constrained"
                outcome = RatificationOutcome(row["ratification_outcome"] or "ratified")
                meanings.setdefault(leg, (meaning, outcome))
        return Recalled([tuple(lesson) for lesson in rows[0]["taught"]], meanings)

    def taught_to(self, runtime: ChatRuntime) -> ChatRuntime:
        fork = runtime.fork()
        for lesson in self.taught:
            fork.amend(amending(lesson))
        return fork
