"""Constrain and generate, for callers who play a turn one stage at a time."""

from .generation.trace import AdmissibilityTraceStep
from .generation.walk import GenerationResult, walk
from .geometry.conformal import Point
from .query.intent import Intent
from .regions.admissibility import AdmissibilityRegion
from .regions.plans import RegionPlan, plan_for
from .runtime import ChatRuntime


def region_for_intent(
    intent: Intent, runtime: ChatRuntime, *, limit: AdmissibilityRegion | None = None
) -> RegionPlan:
    """The regions for a question. `limit` is the caller's own, and binds every hop."""
    assert intent.question is not None
    return plan_for(intent.question, runtime.space, limit)


def generate(
    runtime: ChatRuntime,
    field: Point,
    *,
    region: RegionPlan | AdmissibilityRegion | None = None,
    start: str = "",
    max_moves: int | None = None,
) -> GenerationResult:
    """Walk from `field`, always to the nearest admissible token not yet visited.

    `region` is what `region_for_intent` returns, or one region for every move from `start`. With
    none, the walk makes `max_moves` moves (4 by default), and its last token is its one answer.
    """
    return walk(runtime.space, runtime.persona, runtime.ranker, field, region, start, max_moves)


def propose(
    runtime: ChatRuntime,
    field: Point,
    *,
    region: RegionPlan | AdmissibilityRegion | None = None,
    start: str = "",
) -> AdmissibilityTraceStep | None:
    """The first move of `generate`, as a proposition: source, destination and backing fact."""
    trace = generate(runtime, field, region=region, start=start, max_moves=1).admissibility_trace
    return trace[0] if trace else None
