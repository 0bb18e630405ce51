"""Questions to start from. A draft is kept only if it is answered as it was meant."""

from collections import Counter
from itertools import islice
from typing import Final, NamedTuple

from ..errors import LimitError
from ..pipeline import CognitiveTurnPipeline
from ..query.paths import is_name, tokens_of
from ..query.tree import Query, paths_in
from ..runtime import ChatRuntime
from .drafts import Draft, Drafts
from .samples import Samples

_MOST_EXAMPLES: Final = 7
_FEWEST_EXAMPLES: Final = 5  # below this, a shape of question is used again
_TRIES: Final = 8  # for each shape


class Example(NamedTuple):
    question: str
    query: str


def examples_for(runtime: ChatRuntime, samples: Samples) -> list[Example]:
    """One question of each shape that the facts allow, about as many relations as can be."""
    drafts = Drafts(runtime.knowledge, samples)
    asked_about: Counter[str] = Counter()
    examples: dict[str, Example] = {}
    for turn, (shape, joins) in enumerate(drafts.shapes * 2):
        if len(examples) >= (_MOST_EXAMPLES if turn < len(drafts.shapes) else _FEWEST_EXAMPLES):
            break
        fresh_first = sorted(joins, key=lambda join: asked_about[join.relation])
        candidates = ((join, draft) for join in fresh_first for draft in islice(shape(join), 2))
        for join, draft in islice(candidates, _TRIES):
            if str(draft.query) not in examples and (example := _answered(draft, runtime)):
                examples[str(draft.query)] = example
                asked_about[join.relation] += 1
                break
    return list(examples.values())


def _answered(draft: Draft, runtime: ChatRuntime) -> Example | None:
    pipeline = CognitiveTurnPipeline(runtime.fork())
    for question in draft.wordings:
        pipeline.runtime.previous = None
        try:
            turn = pipeline.run(question)
            if not (turn.intent and turn.query and 0 < len(turn.answers) <= draft.most_answers):
                continue
            if _is_same(turn.intent.query, draft.query, runtime):
                return Example(question, turn.query)
        except LimitError:  # such a question is no example
            return None
    return None


def _is_same(read: Query, meant: Query, runtime: ChatRuntime) -> bool:
    """One question has several queries, as a path may be followed from either of its ends."""
    return read == meant or (
        _relations_in(read) == _relations_in(meant) and runtime.gives(read) == runtime.gives(meant)
    )


def _relations_in(query: Query) -> set[str]:
    return {token for path in paths_in(query) for token in tokens_of(path) if is_name(token)}
