"""A turn: ratify, constrain, generate, hash."""

from collections.abc import Callable, Iterable

from .errors import AmbiguousValueError, InputError
from .generation.answering import generate
from .generation.result import GenerationResult
from .geometry.conformal import Point
from .geometry.field import field_of
from .query.intent import Amendment, Intent, Refusal, amending
from .query.tree import Query
from .ratification.gate import RatificationOutcome, ratify_intent
from .ratification.given import given_path, given_query, prompt_for
from .ratification.words import Words
from .regions.constrain import Plan, constrain
from .regions.limits import caller_limit
from .reply.response import CognitiveTurnResult
from .reply.surface import nothing_found
from .runtime import ChatRuntime

Ratifier = Callable[[Intent, Point], RatificationOutcome]


class CognitiveTurnPipeline:
    """Plays the turns of one conversation. `ratifier=None` switches the gate off."""

    def __init__(self, runtime: ChatRuntime, *, ratifier: Ratifier | None = ratify_intent) -> None:
        self.runtime = runtime
        self._ratifier = ratifier

    def __repr__(self) -> str:
        return f"<CognitiveTurnPipeline of {self.runtime!r}>"

    def run(
        self,
        prompt: str | Query,
        *,
        path: str | None = None,
        only: Iterable[str] | None = None,
        never: Iterable[str] | None = None,
    ) -> CognitiveTurnResult:
        """Answer a question in English or a query, or refuse it.

        With `path`, the prompt is just the name to start from. No hop may leave the names in
        `only`, or reach one of those in `never`.
        """
        words, proposed = self._read(prompt, path)
        field = field_of(words.words)
        intent, outcome = self._ratify(proposed, field)
        if isinstance(intent, Refusal):
            refused = self._hash(words.text, outcome, GenerationResult(), intent, None, None)
            self.runtime.previous = None  # or "those" would be taken for an older answer
            return refused
        return self._act(words.text, field, intent, outcome, only, never)

    def rerun(
        self,
        prompt: str,
        meaning: Query | Amendment,
        outcome: RatificationOutcome,
        *,
        only: Iterable[str] | None = None,
        never: Iterable[str] | None = None,
    ) -> CognitiveTurnResult:
        """Play a stored turn as it was understood then, whatever its prompt would mean now."""
        intent = Intent(meaning, None) if isinstance(meaning, Query) else amending(meaning)
        return self._act(prompt, self.runtime.field(prompt), intent, outcome, only, never)

    def _act(
        self,
        prompt: str,
        field: Point,
        intent: Intent,
        outcome: RatificationOutcome,
        only: Iterable[str] | None,
        never: Iterable[str] | None,
    ) -> CognitiveTurnResult:
        runtime = self.runtime
        if intent.action != "ask":
            return self._hash(
                prompt, outcome, GenerationResult(), runtime.amend(intent), intent, None
            )
        limit = caller_limit(runtime.knowledge.vocabulary, only, never)
        plan = constrain(intent, runtime.space, limit)
        try:
            walk = generate(plan, runtime.space, runtime.persona, runtime.ranker, field)
        except AmbiguousValueError as error:
            unclear = Refusal("ambiguous_subject", str(error))
            return self._hash(prompt, outcome, GenerationResult(), unclear, intent, None)
        runtime.previous = intent.query
        refusal = None if walk.answers else nothing_found(intent, walk, limit, runtime.space)
        return self._hash(prompt, outcome, walk, refusal, intent, plan)

    def _read(self, prompt: str | Query, path: str | None) -> tuple[Words, Intent | Refusal]:
        space = self.runtime.space
        if isinstance(prompt, str):
            words = Words(prompt)
            if path is None:
                return words, self.runtime.proposal(words)
            return words, given_path(words, path, space.knowledge, space.path)
        if path is not None:
            raise InputError("give a query or a path, not both")
        return Words(prompt_for(prompt)), given_query(prompt, space.knowledge, space.path)

    def _ratify(
        self, proposed: Intent | Refusal, field: Point
    ) -> tuple[Intent | Refusal, RatificationOutcome]:
        if self._ratifier is None:
            return proposed, RatificationOutcome.PASSTHROUGH
        if isinstance(proposed, Refusal):
            return proposed, RatificationOutcome.DEMOTED
        outcome = self._ratifier(proposed, field)
        if outcome is RatificationOutcome.DEMOTED:
            doubt = proposed.doubt or Refusal("unexplained_words", "The gate demoted this turn.")
            return doubt, outcome
        return proposed, outcome

    def _hash(
        self,
        prompt: str,
        outcome: RatificationOutcome,
        walk: GenerationResult,
        refusal: Refusal | None,
        intent: Intent | None,
        plan: Plan | None,
    ) -> CognitiveTurnResult:
        """A result takes its hashes, from hashing/hashes.py, as it is made."""
        space, seed, previous = self.runtime.space, self.runtime.seed, self.runtime.previous
        return CognitiveTurnResult(
            prompt, walk, refusal, outcome, intent, plan, space, seed, previous
        )
