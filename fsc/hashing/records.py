"""Turns and their moves as columns: what a lane produces and a warehouse stores."""

from dataclasses import dataclass
from typing import Any

from ..facts.fact_set import Fact
from ..facts.tokens import TokenSet
from ..generation.trace import AdmissibilityTraceStep
from ..query.intent import Amendment

Columns = dict[str, list[Any]]
Records = dict[str, Columns]  # by table


@dataclass
class TurnRecord:
    """One leg of one case. A turn that raised has an `error`, and no hash."""

    case_id: str
    leg: str
    prompt: str
    prime_digest: str
    answers: list[str]
    endpoints: list[str]
    subject: str | None = None
    path: str | None = None
    surface: str | None = None
    refusal_reason: str | None = None
    error: str | None = None
    passed: bool | None = None
    first_answer_hit: bool | None = None
    chain_is_true: bool | None = None
    ratification_outcome: str | None = None
    region_was_unconstrained: bool | None = None
    moves: int = 0
    admissibility_trace_hash: str | None = None
    trace_hash: str | None = None
    turn_us: float | None = None
    gate_us: float | None = None
    reference_us: float | None = None
    query: str | None = None
    reading: str | None = None
    chains: dict[str, list[list[str]]] | None = None
    origins: dict[str, list[str]] | None = None
    grounds: dict[str, list[Fact]] | None = None
    rows: list[list[str | None]] | None = None
    notes: list[str] | None = None
    suggestions: list[dict[str, str]] | None = None
    number: float | None = None
    hashed_prompt: str | None = None
    hashed_query: str | None = None
    taught: list[Amendment] | None = None
    amendment: Amendment | None = None
    only_names: list[str] | None = None
    never_names: list[str] | None = None
    expects_nothing: bool | None = None
    ignored_keys: list[str] | None = None


class Recorder:
    """Collects records. The loaded `vocabulary` is stored with a run's inputs, not here."""

    def __init__(self, vocabulary: TokenSet) -> None:
        self._turns: list[TurnRecord] = []
        self._owners: list[TurnRecord] = []
        self._numbers: list[int] = []
        self._steps: list[AdmissibilityTraceStep] = []
        self._vocabulary = vocabulary

    def add(self, turn: TurnRecord, steps: list[AdmissibilityTraceStep]) -> None:
        self._turns.append(turn)
        self._owners.extend([turn] * len(steps))
        self._numbers.extend(range(len(steps)))
        self._steps.extend(steps)

    def records(self) -> Records:
        steps = self._steps
        sets: dict[str, TokenSet] = {}
        for step in steps:
            sets[step.candidates_before.digest()] = step.candidates_before
            sets[step.candidates_after.digest()] = step.candidates_after
        sets.pop(self._vocabulary.digest(), None)
        return {
            "turns": {
                name: [getattr(turn, name) for turn in self._turns]
                for name in TurnRecord.__dataclass_fields__
            },
            "trace_steps": {
                "case_id": [turn.case_id for turn in self._owners],
                "leg": [turn.leg for turn in self._owners],
                "step": self._numbers,
                "region_label": [step.region_label for step in steps],
                "source": [step.source for step in steps],
                "destination": [step.destination for step in steps],
                "verdict": [step.verdict for step in steps],
                "depth": [step.depth for step in steps],
                "relation": [_relation(step) for step in steps],
                "backward": [_is_backward(step) for step in steps],
                "candidates_before": [step.candidates_before.size() for step in steps],
                "candidates_after": [step.candidates_after.size() for step in steps],
                "before_digest": [step.candidates_before.digest() for step in steps],
                "after_digest": [step.candidates_after.digest() for step in steps],
            },
            "token_sets": token_set_columns(list(sets.values())),
        }


def _relation(step: AdmissibilityTraceStep) -> str | None:
    fact = step.fact
    return None if fact is None else fact[1]


def _is_backward(step: AdmissibilityTraceStep) -> bool | None:
    fact = step.fact
    return None if fact is None else fact[0] != step.source


def token_set_columns(sets: list[TokenSet]) -> Columns:
    return {
        "digest": [tokens.digest() for tokens in sets],
        "base_digest": [None if tokens.base is None else tokens.base.digest() for tokens in sets],
        "names": [tokens.names for tokens in sets],
    }


def rows_of(columns: Columns) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
