"""A turn: ratify, constrain, generate, hash."""

from collections.abc import Callable, Iterable

from .facts.vocabulary import quoted
from .generation.walk import GenerationResult, walk
from .geometry.conformal import Point
from .geometry.field import field_of
from .query.intent import Intent, PathQuestion, Refusal
from .ratification.gate import RatificationOutcome, ratify_intent
from .ratification.seed import given_intent
from .ratification.words import Words
from .regions.admissibility import AdmissibilityRegion, intersect
from .regions.limits import caller_limits
from .regions.plans import RegionPlan, plan_for, plan_label
from .reply.response import CognitiveTurnResult
from .runtime import ChatRuntime

Ratifier = Callable[[Intent, Point], RatificationOutcome]


class CognitiveTurnPipeline:
    """Plays the turns of one conversation. `ratifier=None` switches the gate off."""

    def __init__(self, runtime: ChatRuntime, *, ratifier: Ratifier | None = ratify_intent) -> None:
        self.runtime = runtime
        self._ratifier = ratifier

    def run(
        self,
        prompt: str,
        *,
        path: str | None = None,
        only: Iterable[str] | None = None,
        never: Iterable[str] | None = None,
    ) -> CognitiveTurnResult:
        """Answer `prompt` or refuse it. With `path`, the prompt is just the subject."""
        words = Words(prompt)
        field = field_of(words.words)

        intent, outcome = self._ratify(words, field, path)
        if isinstance(intent, Refusal):
            return self._hash(prompt, outcome, GenerationResult(), intent, None, None)
        if intent.action != "ask":
            refusal = self.runtime.amend(intent)
            return self._hash(prompt, outcome, GenerationResult(), refusal, intent, None)

        limit = self._limit(only, never)
        runtime, question = self.runtime, intent.question
        assert question is not None
        runtime.previous = intent.query
        region = plan_for(question, runtime.space, limit)
        walked = walk(runtime.space, runtime.persona, runtime.ranker, field, region)
        refusal = None if walked.answers else _empty_region(question, limit)
        return self._hash(prompt, outcome, walked, refusal, intent, region)

    def _ratify(
        self, words: Words, field: Point, path: str | None
    ) -> tuple[Intent | Refusal, RatificationOutcome]:
        knowledge = self.runtime.knowledge
        if path is None:
            proposed = self.runtime.proposal(words)
        else:
            proposed = given_intent(words, path, knowledge)
        if self._ratifier is None:
            return proposed, RatificationOutcome.PASSTHROUGH
        if isinstance(proposed, Refusal):
            return proposed, RatificationOutcome.DEMOTED
        outcome = self._ratifier(proposed, field)
        if outcome is RatificationOutcome.DEMOTED:
            doubt = proposed.doubt or Refusal("unexplained_words", "The gate demoted this turn.")
            return doubt, outcome
        return proposed, outcome

    def _limit(
        self, only: Iterable[str] | None, never: Iterable[str] | None
    ) -> AdmissibilityRegion | None:
        if only is None and never is None:
            return None
        limit = AdmissibilityRegion("")
        for region in caller_limits(self.runtime.knowledge.vocabulary, only, never):
            limit = intersect(limit, region)
        return limit

    def _hash(
        self,
        prompt: str,
        outcome: RatificationOutcome,
        walk: GenerationResult,
        refusal: Refusal | None,
        intent: Intent | None,
        region: RegionPlan | None,
    ) -> CognitiveTurnResult:
        """A result takes its hashes, from hashing.py, as it is made."""
        return CognitiveTurnResult(
            prompt, walk, refusal, outcome, intent, region, self.runtime.space
        )


def _empty_region(intent: PathQuestion, limit: AdmissibilityRegion | None) -> Refusal:
    region = f"the region {plan_label(intent, limit)} from {quoted(intent.subject)}"
    if intent.target is None:
        return Refusal("empty_region", f"No facts answer this: {region} is empty.")
    return Refusal(
        "empty_region",
        f"No facts show this: {region} to {quoted(intent.target)} is empty. "
        'Missing facts are not a "no".',
    )
