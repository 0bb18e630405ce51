"""The ways to play one prompt. A leg sees the conversation and the prompt, never an expectation."""

from collections.abc import Mapping, Sequence
from time import perf_counter_ns
from typing import Final

from fsc import (
    ChatResponse,
    ChatRuntime,
    CognitiveTurnPipeline,
    CognitiveTurnResult,
    GenerationResult,
    InputError,
    Query,
    RatificationOutcome,
    generate,
    ratify_intent,
)
from fsc.facts.vocabulary import closest, did_you_mean
from fsc.geometry.conformal import Point
from fsc.query.intent import Amendment, Intent, Refusal
from fsc.ratification.given import prompt_for
from fsc.regions.plans import RegionPlan
from fsc.regions.set_plans import SetPlan

from .rivals import RIVALS
from .set_rivals import first_of_set, without_last_condition

_PERSONAS: Final = {"persona_terse": "terse", "persona_wary": "wary"}
LANE_LEGS: Final = ("constrained", "unconstrained", "region_on", "region_off")
SWEEP_LEGS: Final = (*LANE_LEGS, *RIVALS, "no_ratifier", "drop_condition", *_PERSONAS)
WHOLE_TURN_LEGS: Final = ("constrained", "unconstrained", "no_ratifier", "drop_condition")


def known_legs(names: Sequence[str]) -> list[str]:
    for name in names:
        if name not in SWEEP_LEGS:
            hint = did_you_mean(closest(name, list(SWEEP_LEGS))[:1])
            raise InputError(f"no leg is named {name!r}.{hint} Legs: {', '.join(SWEEP_LEGS)}")
    return [leg for leg in SWEEP_LEGS if leg in names]


class Legs:
    """The constrained turn is played at once, and timed: the other legs start from its region.

    A `query` is asked in place of the prompt. A leg in `stored` is played as it was once read.
    """

    def __init__(
        self,
        runtime: ChatRuntime,
        prompt: str,
        *,
        query: Query | None = None,
        stored: Mapping[str, tuple[Query | Amendment, RatificationOutcome]] | None = None,
    ) -> None:
        self._runtime = runtime
        self._asked = query or prompt
        self._prompt = prompt if query is None else prompt_for(query)
        self._stored = stored or {}
        self.gate_us: float | None = None
        pipeline = CognitiveTurnPipeline(runtime.fork(), ratifier=self._timed_gate)
        started = perf_counter_ns()
        self.constrained = self._whole_turn("constrained", pipeline)
        self.turn_us = (perf_counter_ns() - started) / 1000

    def _timed_gate(self, intent: Intent, field: Point) -> RatificationOutcome:
        started = perf_counter_ns()
        outcome = ratify_intent(intent, field)
        self.gate_us = (perf_counter_ns() - started) / 1000
        return outcome

    def _whole_turn(self, leg: str, pipeline: CognitiveTurnPipeline) -> CognitiveTurnResult:
        if leg in self._stored:
            return pipeline.rerun(self._prompt, *self._stored[leg])
        return pipeline.run(self._asked)

    def play(self, leg: str) -> ChatResponse:
        if leg == "constrained":
            return self.constrained
        if leg == "unconstrained":
            return self._unconstrained()
        if leg == "no_ratifier":
            return self._whole_turn(leg, CognitiveTurnPipeline(self._runtime.fork(), ratifier=None))
        if leg == "drop_condition":
            return self._with_condition_dropped()
        return self._one_chain(leg)

    def _unconstrained(self) -> ChatResponse:
        runtime, intent = self._runtime.fork(), self.constrained.intent
        if intent is not None and intent.action != "ask":
            return runtime.take_in(self._prompt, intent)
        return ChatResponse(
            self._prompt, generate(runtime, runtime.field(self._prompt)), None, None, True
        )

    def _with_condition_dropped(self) -> ChatResponse:
        turn = self.constrained
        if turn.intent is None or turn.region is None or turn.ratification_outcome is None:
            return turn
        query = without_last_condition(turn.intent.query)
        return CognitiveTurnPipeline(self._runtime.fork()).rerun(
            self._prompt, query, turn.ratification_outcome
        )

    def _one_chain(self, leg: str) -> ChatResponse:
        """As many moves as the region's first chain, or one if that is empty."""
        turn, runtime, is_off = self.constrained, self._runtime, leg == "region_off"
        outcome, region, question = turn.ratification_outcome, turn.region, turn.question
        if region is None:
            return ChatResponse(self._prompt, GenerationResult(), turn.refusal, outcome, is_off)
        if leg in _PERSONAS:
            runtime = runtime.fork(persona=_PERSONAS[leg])
        field, moves = runtime.field(self._prompt), turn.first_chain or 1
        if isinstance(region, SetPlan) and not is_off:
            walk = first_of_set(leg, region, runtime, field)
        else:
            if leg in RIVALS and isinstance(region, RegionPlan) and question is not None:
                region = RIVALS[leg](region, question, runtime)
            walk = generate(runtime, field, region=None if is_off else region, max_moves=moves)
            # A yes/no question is answered only by a walk that reaches its object.
            is_yes_no = question is not None and question.target is not None
            ends = walk.tokens[-1:] if walk.answers or not is_yes_no else []
            walk.answers = walk.endpoints = [self._as_answer(end) for end in ends]
        refusal = None if walk.answers else Refusal("empty_region", "The region admits no chain.")
        return ChatResponse(self._prompt, walk, refusal, outcome, is_off)

    def _as_answer(self, thing: str) -> str:
        walk = self.constrained.walk
        if thing in walk.things:
            return walk.answers[walk.things.index(thing)]
        return self._runtime.knowledge.facts.label(thing)
