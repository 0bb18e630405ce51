"""The ways to play one prompt. A leg sees the conversation and the prompt, never an expectation."""

from collections.abc import Sequence
from time import perf_counter_ns
from typing import Final

from fsc import (
    ChatResponse,
    ChatRuntime,
    CognitiveTurnPipeline,
    GenerationResult,
    InputError,
    RatificationOutcome,
    generate,
    ratify_intent,
)
from fsc.facts.vocabulary import closest, did_you_mean
from fsc.geometry.conformal import Point
from fsc.query.intent import Intent, Refusal

from .rivals import RIVALS

_PERSONAS: Final = {"persona_terse": "terse", "persona_wary": "wary"}
LANE_LEGS: Final = ("constrained", "unconstrained", "region_on", "region_off")
SWEEP_LEGS: Final = (*LANE_LEGS, *RIVALS, "no_ratifier", *_PERSONAS)
WHOLE_TURN_LEGS: Final = ("constrained", "unconstrained", "no_ratifier")


def known_legs(names: Sequence[str]) -> list[str]:
    for name in names:
        if name not in SWEEP_LEGS:
            hint = did_you_mean(closest(name, list(SWEEP_LEGS))[:1])
            raise InputError(f"no leg is named {name!r}.{hint} Legs: {', '.join(SWEEP_LEGS)}")
    return [leg for leg in SWEEP_LEGS if leg in names]


class Legs:
    """The constrained turn is played at once, and timed: the other legs start from its region."""

    def __init__(self, runtime: ChatRuntime, prompt: str) -> None:
        self._runtime = runtime
        self._prompt = prompt
        self.gate_us: float | None = None
        pipeline = CognitiveTurnPipeline(runtime.fork(), ratifier=self._timed_gate)
        started = perf_counter_ns()
        self.constrained = pipeline.run(prompt)
        self.turn_us = (perf_counter_ns() - started) / 1000

    def _timed_gate(self, intent: Intent, field: Point) -> RatificationOutcome:
        started = perf_counter_ns()
        outcome = ratify_intent(intent, field)
        self.gate_us = (perf_counter_ns() - started) / 1000
        return outcome

    def play(self, leg: str) -> ChatResponse:
        if leg == "constrained":
            return self.constrained
        if leg == "unconstrained":
            return self._runtime.fork().chat(self._prompt)
        if leg == "no_ratifier":
            return CognitiveTurnPipeline(self._runtime.fork(), ratifier=None).run(self._prompt)
        return self._one_chain(leg)

    def _one_chain(self, leg: str) -> ChatResponse:
        """As many moves as the region's first chain, or one if that is empty."""
        turn, runtime, is_off = self.constrained, self._runtime, leg == "region_off"
        outcome, region = turn.ratification_outcome, turn.region
        question = turn.question
        if question is None or region is None:
            return ChatResponse(self._prompt, GenerationResult(), turn.refusal, outcome, is_off)
        if leg in RIVALS:
            region = RIVALS[leg](region, question, runtime)
        elif leg in _PERSONAS:
            runtime = runtime.fork(persona=_PERSONAS[leg])
        field, moves = runtime.field(self._prompt), turn.first_chain or 1
        walk = generate(runtime, field, region=None if is_off else region, max_moves=moves)
        # A yes/no question is answered only by a walk that reaches its object.
        is_answered = bool(walk.tokens if question.target is None else walk.answers)
        walk.answers = walk.endpoints = walk.tokens[-1:] if is_answered else []
        refusal = None if is_answered else Refusal("empty_region", "The region admits no chain.")
        return ChatResponse(self._prompt, walk, refusal, outcome, is_off)
