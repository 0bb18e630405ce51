"""A stored turn, held against the recomputed one and against its own hash."""

from typing import Final

from fsc import (
    AdmissibilityTraceStep,
    AdmissibilityVerdict,
    compute_trace_hash,
    hash_admissibility_trace,
)
from fsc.facts.tokens import TokenSet
from fsc_warehouse.database import Row

_TURN_FIELDS: Final = (
    "prompt prime_digest answers endpoints refusal_reason ratification_outcome "
    "region_was_unconstrained moves admissibility_trace_hash trace_hash "
    "subject path passed first_answer_hit chain_is_true"
).split()


def first_difference(
    stored: Row, stored_moves: list[Row], now: Row, moves: list[Row], altered_sets: set[str]
) -> str:
    for number in range(max(len(stored_moves), len(moves))):
        old, new = (row[number] if number < len(row) else {} for row in (stored_moves, moves))
        names = [name for name in new if old and old[name] != new[name]]
        if names or not old or not new:
            values = "".join(f"; {name} was {old[name]!r}, is {str(new[name])!r}" for name in names)
            return f"First at step {number}: stored {_shown(old)}, now {_shown(new)}{values}."
        if new["after_digest"] in altered_sets:
            return f"First at step {number}: the stored set of candidates is not what it was."
    for name in _TURN_FIELDS:
        if stored[name] != now[name]:
            return f"The moves agree, but {name} was {stored[name]!r} and is {now[name]!r}."
    return ""


def _shown(move: Row) -> str:
    return f"{move['source']} → {move['destination']}" if move else "no move"


def is_sealed(turn: Row, moves: list[Row]) -> bool:
    """Whether the stored rows still give the stored hash: then it is the engine that changed."""
    if turn["trace_hash"] is None:
        return turn["error"] is not None
    text = ("region_label", "source", "destination", "after_digest")
    if any(
        m["verdict"] not in list(AdmissibilityVerdict) or None in map(m.get, text) for m in moves
    ):
        return False
    steps = [_stored_step(move) for move in moves]
    rehashed = compute_trace_hash(
        turn["prompt"],
        [step.destination for step in steps],
        turn["answers"] or [],
        list(dict.fromkeys(step.fact for step in steps if step.fact is not None)),
        turn["refusal_reason"] or "",
        admissibility_trace_hash=hash_admissibility_trace(steps),
        ratification_outcome=turn["ratification_outcome"],
        region_was_unconstrained=bool(turn["region_was_unconstrained"]),
    )
    return bool(rehashed == turn["trace_hash"])


def _stored_step(move: Row) -> AdmissibilityTraceStep:
    source, destination, relation = move["source"], move["destination"], move["relation"]
    head, tail = (destination, source) if move["backward"] else (source, destination)
    after = TokenSet([], digest=move["after_digest"])
    verdict = AdmissibilityVerdict(move["verdict"])
    fact = None if relation is None else (head, relation, tail)
    return AdmissibilityTraceStep(
        move["region_label"], after, after, source, destination, verdict, 0, fact
    )
