"""Constrain and generate, for callers who play a turn one stage at a time."""

from .generation import answering
from .generation.result import GenerationResult
from .generation.trace import AdmissibilityTraceStep
from .generation.walk import walk
from .geometry.conformal import Point
from .query.intent import Intent
from .regions.admissibility import AdmissibilityRegion
from .regions.constrain import Plan, constrain
from .runtime import ChatRuntime


def region_for_intent(
    intent: Intent, runtime: ChatRuntime, *, limit: AdmissibilityRegion | None = None
) -> Plan:
    """The regions for a question. `limit` is the caller's own, and binds every hop."""
    return constrain(intent, runtime.space, limit)


def generate(
    runtime: ChatRuntime,
    field: Point,
    *,
    region: Plan | AdmissibilityRegion | None = None,
    start: str = "",
    max_moves: int | None = None,
) -> GenerationResult:
    """Walk from `field`, always to the nearest admissible token not yet visited.

    `region` is what `region_for_intent` returns, or one region for every move from `start`. With
    none, the walk makes `max_moves` moves (4 by default), and its last token is its one answer.
    """
    space, persona, ranker = runtime.space, runtime.persona, runtime.ranker
    if region is None or isinstance(region, AdmissibilityRegion):
        return walk(space, persona, ranker, field, region, start, max_moves)
    return answering.generate(region, space, persona, ranker, field, max_moves)


def propose(
    runtime: ChatRuntime,
    field: Point,
    *,
    region: Plan | AdmissibilityRegion | None = None,
    start: str = "",
) -> AdmissibilityTraceStep | None:
    """The first move of `generate`, as a proposition: source, destination and backing fact."""
    trace = generate(runtime, field, region=region, start=start, max_moves=1).admissibility_trace
    return trace[0] if trace else None
