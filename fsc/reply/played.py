"""All that there is to know about a turn, for whatever explains it afterwards."""

from typing import NamedTuple

from ..generation.result import GenerationResult
from ..query.intent import Intent, Refusal
from ..query.tree import Query
from ..ratification.seed import Seed
from ..regions.constrain import Plan
from ..regions.space import Space


class Played(NamedTuple):
    """`space` holds the facts as they were at the turn, whatever has been taught since."""

    prompt: str
    intent: Intent | None
    refusal: Refusal | None
    plan: Plan | None
    walk: GenerationResult
    space: Space
    seed: Seed
    previous: Query | None  # for a refusal, the last query that was understood
