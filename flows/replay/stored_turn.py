"""A stored turn, held against the recomputed one and against its own hash."""

from dataclasses import dataclass
from typing import Final

from fsc import (
    AdmissibilityTraceStep,
    AdmissibilityVerdict,
    compute_trace_hash,
    hash_admissibility_trace,
)
from fsc.facts.tokens import TokenSet
from fsc_warehouse.database import Row

_FIELDS: Final = (
    "prompt prime_digest answers endpoints refusal_reason ratification_outcome "
    "region_was_unconstrained moves admissibility_trace_hash trace_hash "
    "subject path passed first_answer_hit chain_is_true"
).split()
_FIELDS_OF_FORMAT_2: Final = ("query", "hashed_prompt", "hashed_query", "rows", "number")


@dataclass(frozen=True)
class Turn:
    """A row of `turns`, with its rows of `trace_steps`."""

    row: Row
    moves: list[Row]

    @property
    def has_query_columns(self) -> bool:
        """False for a turn of format 1."""
        return self.row["taught"] is not None


def first_difference(stored: Turn, now: Turn, altered_sets: set[str]) -> str:
    for number in range(max(len(stored.moves), len(now.moves))):
        old, new = (t.moves[number] if number < len(t.moves) else {} for t in (stored, now))
        names = [name for name in new if old and old[name] != new[name]]
        if names or not old or not new:
            values = "".join(f"; {name} was {old[name]!r}, is {str(new[name])!r}" for name in names)
            return f"First at step {number}: stored {move_text(old)}, now {move_text(new)}{values}."
        if new["after_digest"] in altered_sets:
            return f"First at step {number}: the stored set of candidates is not what it was."
    fields = [*_FIELDS, *(_FIELDS_OF_FORMAT_2 if stored.has_query_columns else ())]
    if stored.row["amendment"]:  # its path was spelled as it was asked, and is now the relation
        fields = [name for name in fields if name not in ("subject", "path")]
    for name in fields:
        if stored.row[name] != now.row[name]:
            return f"The moves agree, but {name} was {stored.row[name]!r} and is {now.row[name]!r}."
    return ""


def move_text(move: Row) -> str:
    if move and not move["destination"]:
        return f"{move['candidates_before']:,} → {move['candidates_after']:,} candidates"
    return f"{move['source']} → {move['destination']}" if move else "no move"


def is_read_otherwise(stored: Turn, now: Turn) -> bool:
    """Whether the question means something else now. An edit of `subject` alone is not that."""
    if _reading(stored.row, stored) == _reading(now.row, stored):
        return False
    follows_facts = any(move["relation"] is not None for move in stored.moves)
    return stored.row["trace_hash"] != now.row["trace_hash"] or not follows_facts


def _reading(row: Row, stored: Turn) -> tuple[str | None, ...]:
    refusal = None if row["refusal_reason"] == "empty_region" else row["refusal_reason"]
    query = row["query"] if stored.has_query_columns or row["subject"] is None else None
    return (row["subject"], row["path"], refusal, query)


def reading_text(row: Row) -> str:
    if row["query"] or row["subject"]:
        return str(row["query"] or f"{row['path']} from {row['subject']}")
    return f"refused ({row['refusal_reason']})" if row["refusal_reason"] else "not understood"


def is_sealed(turn: Turn) -> bool:
    """Whether the stored rows still give the stored hash: then nobody has edited them."""
    row, text = turn.row, ("region_label", "source", "destination", "after_digest")
    if row["trace_hash"] is None:
        return row["error"] is not None
    verdicts = list(AdmissibilityVerdict)
    if any(m["verdict"] not in verdicts or None in map(m.get, text) for m in turn.moves):
        return False
    steps = [_stored_step(move) for move in turn.moves]
    rehashed = compute_trace_hash(
        row["hashed_prompt"] or row["prompt"],
        [step.destination for step in steps],
        row["answers"] or [],
        list(dict.fromkeys(step.fact for step in steps if step.fact is not None)),
        row["refusal_reason"] or "",
        admissibility_trace_hash=hash_admissibility_trace(steps),
        ratification_outcome=row["ratification_outcome"],
        region_was_unconstrained=bool(row["region_was_unconstrained"]),
        query=row["hashed_query"] or "",
        rows=row["rows"],
    )
    return bool(rehashed == row["trace_hash"])


def _stored_step(move: Row) -> AdmissibilityTraceStep:
    source, destination, relation = move["source"], move["destination"], move["relation"]
    head, tail = (destination, source) if move["backward"] else (source, destination)
    after = TokenSet([], digest=move["after_digest"])
    verdict = AdmissibilityVerdict(move["verdict"])
    fact = None if relation is None else (head, relation, tail)
    return AdmissibilityTraceStep(
        move["region_label"], after, after, source, destination, verdict, 0, fact
    )
