"""The sweep's legs for a query that is walked by sets. Its conditions are its token sets."""

import random
from dataclasses import replace

from fsc import AdmissibilityRegion, ChatRuntime, GenerationResult, InputError, Query, generate
from fsc.geometry.conformal import Point
from fsc.query.tree import Either, Follow, Having, Pair, Step, Top, Where
from fsc.regions.admissibility import ANY_FACT
from fsc.regions.plans import RegionPlan
from fsc.regions.set_plans import SetPlan
from fsc.regions.space import Space

from .rivals import swapping_relations, with_blade


def without_last_condition(query: Query) -> Query:
    """The same object if it has none."""
    if isinstance(query, Having | Where | Top):
        return query.source
    if isinstance(query, Either):
        for side in ("right", "left"):
            part = getattr(query, side)
            if (shorter := without_last_condition(part)) is not part:
                return replace(query, **{side: shorter})
        return query
    if isinstance(query, Pair):
        return query.left
    if isinstance(query, Follow) and query.leave_out:
        return replace(query, leave_out=False)
    if (
        isinstance(query, Step)
        and (source := without_last_condition(query.source)) is not query.source
    ):
        return replace(query, source=source)
    return query


class _AnyFact(SetPlan):
    def route(self, path: str, bound: AdmissibilityRegion) -> RegionPlan:
        return super().route(path, bound).altered(lambda r: with_blade("any fact", r, ANY_FACT))


class _WrongRelation(SetPlan):
    def route(self, path: str, bound: AdmissibilityRegion) -> RegionPlan:
        return super().route(path, bound).altered(swapping_relations(path, self.space))


def first_of_set(leg: str, plan: SetPlan, runtime: ChatRuntime, field: Point) -> GenerationResult:
    """The first answer on a leg. Sets are not ranked, so frames and personas change nothing."""
    query = plan.query
    if leg == "random_tokens":
        walk, names = GenerationResult(), plan.numbered.names
        drawn = int(random.Random(str(query)).random() * names.count())
        walk.answers = walk.endpoints = [names.name(drawn)] if names.count() else []
        return walk
    if leg == "blade_only":
        while (shorter := without_last_condition(query)) is not query:
            query = shorter
    kind = {"any_fact": _AnyFact, "tokens_only": _AnyFact, "wrong_relation": _WrongRelation}
    # A space keeps the columns that it has read, and a rival reads them by the wrong relations.
    space = Space(plan.space.knowledge, plan.space)
    try:
        walk = generate(runtime, field, region=kind.get(leg, SetPlan)(query, space, None))
    except InputError:  # other relations hold values that the query cannot compare
        return GenerationResult()
    walk.answers = walk.endpoints = walk.answers[:1]
    return walk
