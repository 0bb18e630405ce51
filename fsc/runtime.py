"""One conversation: its knowledge, wording, persona and ranker."""

from .facts.fact_set import Facts
from .facts.knowledge import Knowledge, loaded_knowledge
from .facts.relations import Relations
from .facts.vocabulary import quoted
from .generation.walk import GenerationResult, generate
from .geometry.conformal import Motor, Point
from .geometry.field import DEFAULT_PERSONA, field_of, persona_motor
from .geometry.ranking import NEAREST, Ranker
from .query.intent import Intent, Refusal
from .ratification.pack import Pack
from .ratification.seed import Seed
from .ratification.teaching import is_teaching
from .ratification.words import Words
from .reply.response import ChatResponse, CognitiveTurnResult


class ChatRuntime:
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
            relations = Relations(facts, pack)
            knowledge, seed = loaded_knowledge(facts, relations, pack.words), Seed(relations, pack)
        else:
            knowledge, seed = _forked_from.knowledge, _forked_from.seed
        self.knowledge: Knowledge = knowledge
        self.seed: Seed = seed
        self.persona: Motor = persona_motor(persona)
        self.ranker: Ranker = ranker

    def fork(self, *, persona: str | None = None) -> "ChatRuntime":
        """A conversation that goes on from here. Neither sees what the other is taught."""
        fork = ChatRuntime(ranker=self.ranker, _forked_from=self)
        fork.persona = self.persona if persona is None else persona_motor(persona)
        return fork

    def field(self, prompt: str) -> Point:
        return field_of(Words(prompt).words)

    def read(self, prompt: str) -> Intent | Refusal:
        """What the seed proposes for `prompt`. The gate has not yet judged it."""
        return self.seed.propose(Words(prompt), self.knowledge)

    def amend(self, intent: Intent) -> Refusal | None:
        """Teach or retract the fact that `intent` states."""
        head, relation, tail = intent.fact()
        if intent.action == "retract" and not self.knowledge.holds(head, relation, tail):
            fact = f"{quoted(head)} {relation} {quoted(tail)}"
            return Refusal("empty_region", f"Nothing was retracted: no fact states {fact}.")
        self.knowledge = self.knowledge.amended(head, relation, tail, intent.action == "teach")
        return None

    def chat(self, prompt: str) -> ChatResponse:
        """A turn with no gate and no region: the baseline. It can be taught, but sees no fact."""
        words = Words(prompt)
        stated = self.seed.propose(words, self.knowledge) if is_teaching(words) else None
        if isinstance(stated, Intent) and stated.action != "ask" and stated.doubt is None:
            refusal, relations = self.amend(stated), self.knowledge.relations
            return CognitiveTurnResult(
                prompt, GenerationResult(), refusal, None, stated, None, relations
            )
        return ChatResponse(prompt, generate(self, field_of(words.words)), None, None, True)
