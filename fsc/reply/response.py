"""The outcome of a turn, sealed by its hashes."""

from ..generation.walk import GenerationResult
from ..hashing.hashes import compute_trace_hash, hash_admissibility_trace
from ..query.intent import Intent, Refusal
from ..ratification.gate import RatificationOutcome
from ..regions.plans import RegionPlan
from ..regions.space import Space
from .surface import reply


class ChatResponse:
    def __init__(
        self,
        prompt: str,
        walk: GenerationResult,
        refusal: Refusal | None,
        ratification_outcome: RatificationOutcome | None,
        region_was_unconstrained: bool,
    ) -> None:
        self.prompt = prompt
        self.tokens = walk.tokens
        self.answers = walk.answers
        self.endpoints = walk.endpoints
        self.support = walk.support
        self.refusal = refusal
        self.ratification_outcome = ratification_outcome
        self.region_was_unconstrained = region_was_unconstrained
        self.admissibility_trace = walk.admissibility_trace
        self.admissibility_trace_hash = hash_admissibility_trace(walk.admissibility_trace)
        self.trace_hash = compute_trace_hash(
            prompt,
            walk.tokens,
            walk.answers,
            walk.support,
            "" if refusal is None else refusal.reason,
            admissibility_trace_hash=self.admissibility_trace_hash,
            ratification_outcome=ratification_outcome,
            region_was_unconstrained=region_was_unconstrained,
        )

    @property
    def surface(self) -> str:
        """The reply as a sentence."""
        if self.refusal is not None:
            return self.refusal.message
        return " → ".join(self.tokens) or "There is no token to move to."

    def to_json(self) -> dict[str, object]:
        refusal, outcome = self.refusal, self.ratification_outcome
        return {
            "prompt": self.prompt,
            "surface": self.surface,
            "answers": self.answers,
            "endpoints": self.endpoints,
            "support": [[fact[0], fact[1], fact[2]] for fact in self.support],
            "refusal": refusal and {"reason": refusal.reason, "message": refusal.message},
            "ratification_outcome": None if outcome is None else outcome.value,
            "admissibility_trace": [step.to_json() for step in self.admissibility_trace],
            "admissibility_trace_hash": self.admissibility_trace_hash,
            "region_was_unconstrained": self.region_was_unconstrained,
            "trace_hash": self.trace_hash,
        }


class CognitiveTurnResult(ChatResponse):
    """A response, with the intent that was acted on and the regions built for it, if any."""

    def __init__(
        self,
        prompt: str,
        walk: GenerationResult,
        refusal: Refusal | None,
        outcome: RatificationOutcome | None,
        intent: Intent | None,
        region: RegionPlan | None,
        space: Space,
    ) -> None:
        super().__init__(prompt, walk, refusal, outcome, False)
        self.intent = intent
        self.question = None if intent is None else intent.question
        self.region = region
        self.first_chain = walk.first_chain
        self._space = space

    @property
    def surface(self) -> str:
        if self.refusal is not None or self.intent is None:
            return super().surface
        return reply(self.intent, self.answers, self._space)
