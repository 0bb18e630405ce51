"""Play cases through their legs, score them, and give the records to store."""

import warnings
from collections.abc import Mapping, Sequence
from time import perf_counter_ns
from typing import Final

from fsc import ChatRuntime, CognitiveTurnPipeline, CognitiveTurnResult, InputWarning, parse_query
from fsc.facts.tokens import digest_of
from fsc.generation.trace import AdmissibilityTraceStep
from fsc.hashing.records import Recorder, Records, TurnRecord
from fsc.query.intent import Amendment
from fsc.ratification.teaching import is_teaching
from fsc.ratification.words import Words

from .cases import Case
from .legs import WHOLE_TURN_LEGS, Legs
from .recording import Recalled, asks_for_number, lesson_of, note_meaning, note_outcome, note_reply
from .scoring import Scorer, chain_is_true, is_scored, warn_if_forbidden_in_vain

# Finding suggestions takes a thousand times as long as a turn, so a run has them for only so many.
MAX_SUGGESTED: Final = 50


def prime_digest(turns: list[str]) -> str:
    return digest_of([str(len(turns)), *turns])


class Player:
    def __init__(self, runtime: ChatRuntime, legs: Sequence[str], strict: bool = False) -> None:
        self._runtime = runtime
        self._legs = legs
        self._strict = strict
        self._misread = 0

    def play(self, cases: Sequence[Case], recalled: Mapping[str, Recalled] = {}) -> Records:
        """A case whose id is in `recalled` is played as it was once understood."""
        recorder = Recorder(self._runtime.knowledge.vocabulary.tokens)
        for case in cases:
            self._play_case(case, recalled.get(case.id), recorder)
        return recorder.records()

    def _play_case(self, case: Case, recalled: Recalled | None, recorder: Recorder) -> None:
        digest, begun = prime_digest(case.prime), None
        for leg in self._legs:
            record = _blank_record(case, leg, digest)
            try:
                begun = begun or _BegunCase(self._runtime, case, recalled, self._strict)
                steps = begun.play(record, recalled is None and self._misread < MAX_SUGGESTED)
                is_misread = record.refusal_reason not in (None, "empty_region")
                self._misread += is_misread and leg == "constrained"
            except Exception as error:  # noqa: BLE001 (stored, counted as failed, and shown)
                record, steps = _blank_record(case, leg, digest), []
                record.error = f"{type(error).__name__}: {error}"
                record.passed = False if is_scored(case) else None
            recorder.add(record, steps)


def _blank_record(case: Case, leg: str, digest: str) -> TurnRecord:
    record = TurnRecord(case.id, leg, case.prompt, digest, [], [])
    record.expects_nothing, record.ignored_keys = case.expects_nothing, [*case.ignored_keys]
    return record


class _BegunCase:
    """A case whose primes and constrained turn have been played."""

    def __init__(
        self, runtime: ChatRuntime, case: Case, recalled: Recalled | None, strict: bool
    ) -> None:
        primed = runtime.fork()
        if recalled is None or "constrained" not in recalled.meanings:
            self._taught = _prime(primed, case)
        if recalled is None:
            runtime = primed
        else:
            runtime, self._taught = recalled.taught_to(runtime), recalled.taught
            runtime.previous = primed.previous  # for a follow-up that must be read again
        warn_if_forbidden_in_vain(case, runtime.knowledge)
        query = None if case.query_text is None else parse_query(case.query_text)
        stored = None if recalled is None else recalled.meanings
        self._space = runtime.space
        self._legs = Legs(runtime, case.prompt, query=query, stored=stored)
        self._scorer = Scorer(case, asks_for_number(self._legs.constrained), strict)

    def play(self, record: TurnRecord, suggests: bool) -> list[AdmissibilityTraceStep]:
        """Fill in the record of one leg, and give its moves."""
        legs = self._legs
        turn = legs.play(record.leg)
        read = legs.constrained
        if record.leg == "no_ratifier" and isinstance(turn, CognitiveTurnResult):
            read = turn
        note_outcome(record, turn)
        note_meaning(record, read, self._taught)
        if read.question is not None and turn.admissibility_trace:
            record.chain_is_true = chain_is_true(
                turn.admissibility_trace, read.question, self._space
            )
        is_one_chain = record.leg not in WHOLE_TURN_LEGS
        record.passed = self._scorer.passes(turn, record.subject, is_one_chain)
        record.first_answer_hit = self._scorer.first_answer_hits(turn)
        if record.leg == "constrained":
            record.turn_us, record.gate_us = legs.turn_us, legs.gate_us
            record.reference_us = _time_fixed_work()
            note_reply(record, legs.constrained, suggests)
        return turn.admissibility_trace


def _prime(runtime: ChatRuntime, case: Case) -> list[Amendment]:
    taught = []
    for prompt in case.prime:
        turn = CognitiveTurnPipeline(runtime).run(prompt)
        taught += lesson_of(turn)
        if turn.refusal is not None and is_teaching(Words(prompt)):
            message = f"case {case.id}: {prompt!r} taught nothing. {turn.refusal.message}"
            warnings.warn(message, InputWarning, stacklevel=1)
    return taught


def _time_fixed_work() -> float:
    """How fast the machine is just now, so that a busy night is not read as a slow engine."""
    started = perf_counter_ns()
    sorted({str(number) for number in range(32)})
    return (perf_counter_ns() - started) / 1000
