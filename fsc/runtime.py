"""One conversation: its knowledge, wording, persona and ranker."""

from .facts.fact_set import Facts
from .facts.knowledge import Knowledge, loaded_knowledge
from .facts.vocabulary import quoted
from .generation.answering import what_it_gives
from .generation.result import GenerationResult
from .generation.walk import walk
from .geometry.conformal import Motor, Point
from .geometry.field import DEFAULT_PERSONA, field_of, persona_motor
from .geometry.ranking import NEAREST, Ranker
from .query.intent import Intent, Refusal
from .query.tree import Query
from .ratification.pack import Pack
from .ratification.relation_wording import relations_for
from .ratification.seed import Seed
from .ratification.teaching import is_teaching
from .ratification.words import Words
from .regions.space import Space
from .reply.response import ChatResponse, CognitiveTurnResult


class ChatRuntime:
    """One conversation over some facts: what it has been taught, and what it last asked.

    `pack` adds the wording of a domain. `persona` and `ranker` change only the order of answers.
    """

    def __init__(
        self,
        facts: Facts | None = None,
        pack: Pack | None = None,
        *,
        persona: str = DEFAULT_PERSONA,
        ranker: Ranker = NEAREST,
        _forked_from: "ChatRuntime | None" = None,
    ) -> None:
        if _forked_from is None:
            facts, pack = facts or Facts(), pack or Pack()
            relations = relations_for(facts, pack)
            space = Space(loaded_knowledge(facts, relations, pack.words))
            seed, previous = Seed(relations, pack), None
        else:
            space, seed, previous = _forked_from.space, _forked_from.seed, _forked_from.previous
        self.space: Space = space
        self.previous: Query | None = previous  # the last that was understood
        self.seed: Seed = seed
        self.persona: Motor = persona_motor(persona)
        self.ranker: Ranker = ranker

    def __repr__(self) -> str:
        return f"<ChatRuntime on {self.knowledge.facts!r}>"

    @property
    def knowledge(self) -> Knowledge:
        return self.space.knowledge

    def fork(self, *, persona: str | None = None) -> "ChatRuntime":
        """A conversation that goes on from here. Neither sees what the other is taught."""
        fork = ChatRuntime(ranker=self.ranker, _forked_from=self)
        fork.persona = self.persona if persona is None else persona_motor(persona)
        return fork

    def field(self, prompt: str) -> Point:
        """The point that the words of `prompt` add up to. Gate and ranking start from it."""
        return field_of(Words(prompt).words)

    def read(self, prompt: str) -> Intent | Refusal:
        """What the seed proposes for `prompt`. The gate has not yet judged it."""
        return self.proposal(Words(prompt))

    def proposal(self, words: Words) -> Intent | Refusal:
        return self.seed.propose(words, self.space.knowledge, self.previous, self.gives)

    def gives(self, query: Query) -> frozenset[str]:
        """What a query would give, for a reader that must choose between readings."""
        return what_it_gives(query, self.space)

    def amend(self, intent: Intent) -> Refusal | None:
        """Teach or retract the fact that `intent` states."""
        head, relation, tail = self.space.stated_fact(intent)
        if intent.action == "retract" and not self.knowledge.holds(head, relation, tail):
            fact = f"{quoted(head)} {relation} {quoted(tail)}"
            return Refusal("empty_region", f"Nothing was retracted: no fact states {fact}.")
        amended = self.knowledge.amended(head, relation, tail, intent.action == "teach")
        self.space = Space(amended, self.space)
        return None

    def chat(self, prompt: str) -> ChatResponse:
        """A turn with no gate and no region: the baseline. It can be taught, but sees no fact."""
        words = Words(prompt)
        stated = self.proposal(words) if is_teaching(words) else None
        if isinstance(stated, Intent) and stated.action != "ask" and stated.doubt is None:
            return self.take_in(prompt, stated)
        walked = walk(self.space, self.persona, self.ranker, field_of(words.words), None)
        return ChatResponse(prompt, walked, None, None, True)

    def take_in(self, prompt: str, stated: Intent) -> CognitiveTurnResult:
        """A teaching turn of `chat`, which no gate has judged."""
        refusal, walked = self.amend(stated), GenerationResult()
        return CognitiveTurnResult(
            prompt, walked, refusal, None, stated, None, self.space, self.seed
        )
