"""Play cases through their legs, score them, and give the records to store."""

import warnings
from collections.abc import Sequence
from time import perf_counter_ns

from fsc import ChatResponse, ChatRuntime, CognitiveTurnPipeline, CognitiveTurnResult, InputWarning
from fsc.facts.tokens import digest_of
from fsc.hashing.records import Recorder, Records, TurnRecord
from fsc.query.tree import Fold
from fsc.ratification.teaching import is_teaching
from fsc.ratification.words import Words

from .cases import Case
from .legs import WHOLE_TURN_LEGS, Legs
from .scoring import Scorer, chain_is_true, is_scored, warn_if_forbidden_in_vain


def prime_digest(turns: list[str]) -> str:
    return digest_of([str(len(turns)), *turns])


class Player:
    def __init__(self, runtime: ChatRuntime, legs: Sequence[str], strict: bool = False) -> None:
        self._runtime = runtime
        self._legs = legs
        self._strict = strict

    def play(self, cases: Sequence[Case]) -> Records:
        recorder = Recorder(self._runtime.knowledge.vocabulary.tokens)
        for case in cases:
            self._play_case(case, recorder)
        return recorder.records()

    def _play_case(self, case: Case, recorder: Recorder) -> None:
        digest = prime_digest(case.prime)
        played: tuple[ChatRuntime, Legs] | None = None
        for leg in self._legs:
            record = TurnRecord(case.id, leg, case.prompt, digest, [], [])
            record.expects_nothing, record.ignored_keys = case.expects_nothing, [*case.ignored_keys]
            try:
                played = played or self._begin(case)
                turn = played[1].play(leg)
            except Exception as error:  # noqa: BLE001 (stored, counted as failed, and shown)
                record.error = f"{type(error).__name__}: {error}"
                record.passed = False if is_scored(case) else None
                recorder.add(record, [])
            else:
                _describe(record, turn)
                _score(record, case, turn, *played, self._strict)
                recorder.add(record, turn.admissibility_trace)

    def _begin(self, case: Case) -> tuple[ChatRuntime, Legs]:
        runtime = self._runtime.fork()
        for turn in case.prime:
            refusal = CognitiveTurnPipeline(runtime).run(turn).refusal
            if refusal is not None and is_teaching(Words(turn)):
                message = f"case {case.id}: {turn!r} taught nothing. {refusal.message}"
                warnings.warn(message, InputWarning, stacklevel=1)
        warn_if_forbidden_in_vain(case, runtime.knowledge)
        return runtime, Legs(runtime, case.prompt)


def _describe(record: TurnRecord, turn: ChatResponse) -> None:
    outcome = turn.ratification_outcome
    record.answers, record.endpoints = turn.answers, turn.endpoints
    record.refusal_reason = None if turn.refusal is None else turn.refusal.reason
    record.ratification_outcome = None if outcome is None else outcome.value
    record.region_was_unconstrained = turn.region_was_unconstrained
    record.moves = len(turn.admissibility_trace)
    record.admissibility_trace_hash = turn.admissibility_trace_hash
    record.trace_hash = turn.trace_hash


def _score(
    record: TurnRecord,
    case: Case,
    turn: ChatResponse,
    runtime: ChatRuntime,
    legs: Legs,
    strict: bool,
) -> None:
    question = (turn if isinstance(turn, CognitiveTurnResult) else legs.constrained).question
    if question is not None:
        record.subject, record.path = question.subject, question.path
        if turn.admissibility_trace:
            record.chain_is_true = chain_is_true(turn.admissibility_trace, question, runtime.space)
    intent = legs.constrained.intent
    scorer = Scorer(case, intent is not None and isinstance(intent.query, Fold), strict)
    record.passed = scorer.passes(turn, record.subject, record.leg not in WHOLE_TURN_LEGS)
    record.first_answer_hit = scorer.first_answer_hits(turn)
    if turn is legs.constrained:
        record.surface = turn.surface
        record.turn_us, record.gate_us = legs.turn_us, legs.gate_us
        record.reference_us = _time_fixed_work()


def _time_fixed_work() -> float:
    """How fast the machine is just now, so that a busy night is not read as a slow engine."""
    started = perf_counter_ns()
    sorted({str(number) for number in range(32)})
    return (perf_counter_ns() - started) / 1000
