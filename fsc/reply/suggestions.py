"""What a user who was refused might ask instead. A suggestion is never an answer."""

from typing import Final

from ..query.tree import Query
from .depth import deeper_yes
from .played import Played
from .reading import reading_of

MAX_SUGGESTIONS: Final = 3


def suggestions_for(turn: Played) -> list[dict[str, str]]:
    queries = list(dict.fromkeys(_nearest_queries(turn)))[:MAX_SUGGESTIONS]
    knowledge = turn.space.knowledge
    return [{"reading": reading_of(query, knowledge), "query": str(query)} for query in queries]


def _nearest_queries(turn: Played) -> list[Query]:
    """The best first. This runs only when someone reads a result's `suggestions`."""
    if turn.refusal is None:
        return []
    question = None if turn.intent is None or turn.intent.action != "ask" else turn.intent.question
    deeper = None if question is None else deeper_yes(question, turn.space)
    return [*turn.refusal.near, *([] if deeper is None else [deeper])]
