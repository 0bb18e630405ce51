"""The outcome of a turn, sealed by its hashes."""

from typing import Any, Final

from ..facts.fact_set import Fact
from ..generation.result import GenerationResult, TableRows, brief
from ..generation.set_walk import SetWalk
from ..hashing.hashes import compute_trace_hash, hash_admissibility_trace
from ..query.intent import Amendment, Intent, Refusal
from ..query.tree import Query
from ..ratification.gate import RatificationOutcome
from ..ratification.seed import Seed
from ..regions.constrain import Plan
from ..regions.space import Space
from .evidence import Evidence
from .notes import notes_on
from .played import Played
from .reading import reading_of
from .suggestions import suggestions_for
from .surface import reply
from .views.diagram import Diagram

_MAX_IN_REPR: Final = 200


class ChatResponse:
    """The answers to a prompt or its `refusal`, the walk that gave them, and the hashes of both.

    It has an attribute for each key of `to_json()`. One from `ChatRuntime.chat` follows no query,
    so it has no reading, chains or notes.
    """

    def __init__(
        self,
        prompt: str,
        walk: GenerationResult,
        refusal: Refusal | None,
        ratification_outcome: RatificationOutcome | None,
        region_was_unconstrained: bool,
    ) -> None:
        self.prompt = prompt
        self.walk = walk
        self.tokens = walk.tokens
        self.answers = walk.answers
        self.endpoints = walk.endpoints
        self.rows: TableRows | None = walk.rows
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
            query=walk.query,
            rows=walk.rows,
        )

    def __repr__(self) -> str:
        outcome = brief(self.answers) if self.refusal is None else f"refused, {self.refusal.reason}"
        asked = self.query or self.prompt
        asked = asked if len(asked) <= _MAX_IN_REPR else f"{asked[:_MAX_IN_REPR]}…"
        return f"<{type(self).__name__} {asked!r}: {outcome}>"

    @property
    def surface(self) -> str:
        """The reply as a sentence."""
        if self.refusal is not None:
            return self.refusal.message
        return " → ".join(self.tokens) or "There is no token to move to."

    @property
    def support(self) -> list[Fact]:
        """Each fact that the answers rest on, once. Things are named by their ids."""
        return self.walk.support

    @property
    def query(self) -> str | None:
        """The text of the query that was answered, or None if no question was understood."""
        return None

    @property
    def reading(self) -> str | None:
        """The query in plain English."""
        return None

    @property
    def chains(self) -> dict[str, list[list[str]]]:
        """For each answer, its shortest chain of `[head, relation, tail]`."""
        return {}

    @property
    def origins(self) -> dict[str, list[str]]:
        """For each answer, where each fact of its chain came from."""
        return {}

    @property
    def notes(self) -> list[str]:
        """What the answer leaves out or assumes."""
        return []

    @property
    def suggestions(self) -> list[dict[str, str]]:
        """On a refusal, up to three questions to ask instead, each a `reading` and a `query`."""
        return []

    def to_json(self) -> dict[str, object]:
        refusal, outcome = self.refusal, self.ratification_outcome
        return {
            "prompt": self.prompt,
            "surface": self.surface,
            "query": self.query,
            "reading": self.reading,
            "answers": self.answers,
            "endpoints": self.endpoints,
            "rows": self.rows,
            "chains": self.chains,
            "origins": self.origins,
            "support": [[fact[0], fact[1], fact[2]] for fact in self.support],
            "notes": self.notes,
            "refusal": refusal and {"reason": refusal.reason, "message": refusal.message},
            "suggestions": self.suggestions,
            "ratification_outcome": None if outcome is None else outcome.value,
            "admissibility_trace": [step.to_json() for step in self.admissibility_trace],
            "admissibility_trace_hash": self.admissibility_trace_hash,
            "region_was_unconstrained": self.region_was_unconstrained,
            "trace_hash": self.trace_hash,
        }


class CognitiveTurnResult(ChatResponse):
    """A response, with the intent that was acted on and the regions built for it, if any.

    What explains the answers is worked out when it is first read.
    """

    def __init__(
        self,
        prompt: str,
        walk: GenerationResult,
        refusal: Refusal | None,
        outcome: RatificationOutcome | None,
        intent: Intent | None,
        region: Plan | None,
        space: Space,
        seed: Seed,
        previous: Query | None = None,
    ) -> None:
        super().__init__(prompt, walk, refusal, outcome, False)
        self.intent = intent
        self.question = None if intent is None else intent.question
        self.region = region
        self.first_chain = walk.first_chain
        self.space = space
        self._seed = seed
        self._previous = previous
        self._evidence: Evidence | None = None
        self._notes: list[str] | None = None
        self._suggestions: list[dict[str, str]] | None = None

    def played(self) -> Played:
        return Played(
            self.prompt,
            self.intent,
            self.refusal,
            self.region,
            self.walk,
            self.space,
            self._seed,
            self._previous,
        )

    @property
    def evidence(self) -> Evidence:
        if self._evidence is None:
            self._evidence = Evidence(self.played())
        return self._evidence

    @property
    def amendment(self) -> Amendment | None:
        """For a turn that teaches or retracts: that action, and the fact."""
        if self.intent is None or self.intent.action == "ask":
            return None
        head, relation, tail = self.space.stated_fact(self.intent)
        return (self.intent.action, head, relation, tail)

    @property
    def surface(self) -> str:
        if self.refusal is not None or self.intent is None:
            return super().surface
        return reply(self.intent, self.walk, self.space)

    @property
    def support(self) -> list[Fact]:
        return self.evidence.support if isinstance(self.walk, SetWalk) else self.walk.support

    @property
    def query(self) -> str | None:
        if self.intent is None or self.intent.action != "ask":
            return None
        return self.walk.query or str(self.intent.query)

    @property
    def reading(self) -> str | None:
        if self.intent is None or self.intent.action != "ask":
            return None
        return reading_of(self.intent.query, self.space.knowledge)

    @property
    def chains(self) -> dict[str, list[list[str]]]:
        return self.evidence.chains

    @property
    def origins(self) -> dict[str, list[str]]:
        return self.evidence.origins

    @property
    def notes(self) -> list[str]:
        if self._notes is None:
            self._notes = notes_on(self.played())
        return self._notes

    @property
    def suggestions(self) -> list[dict[str, str]]:
        if self._suggestions is None:
            self._suggestions = suggestions_for(self.played())
        return self._suggestions

    def to_json(self) -> dict[str, object]:
        """Here the notes also say if `chains` is cut short, which takes the chains to find out."""
        return {**super().to_json(), "notes": self.notes + self.evidence.cuts()}

    def to_frame(self, library: str = "pandas", *, chains: bool = False) -> Any:
        """The answers or the table, as a frame of "pandas", "polars" or "pyarrow".

        With `chains`, it has a row for each fact of each answer's chain.
        """
        from .views.frames import frame_of

        return frame_of(self.played(), self.evidence, library, chains)

    def to_mermaid(self, answer: str | None = None) -> str:
        """The chains, or that of one answer, as a Mermaid flowchart."""
        return Diagram(self.played(), self.evidence, answer).mermaid()

    def to_dot(self, answer: str | None = None) -> str:
        """The chains, or that of one answer, for Graphviz."""
        return Diagram(self.played(), self.evidence, answer).dot()

    def _repr_html_(self) -> str:
        from .views.notebook import result_html

        return result_html(self, self.played(), self.evidence)
