"""Regions with a part removed or replaced, for the sweep to walk in place of the real one.

Those that move by facts keep the question's own limits, its object and its left-out subject.
"""

import random
from collections.abc import Callable
from typing import Final

from fsc import AdmissibilityRegion, ChatRuntime
from fsc.query.intent import PathQuestion
from fsc.regions.admissibility import ANY_FACT, ZERO_BLADE, Blade
from fsc.regions.plans import RegionPlan, pruned, unpruned_plan
from fsc.regions.space import Space

Rival = Callable[[RegionPlan, PathQuestion, ChatRuntime], RegionPlan]


def with_blade(name: str, region: AdmissibilityRegion, blade: Blade) -> AdmissibilityRegion:
    return AdmissibilityRegion(
        f"{name}: {region.label}",
        tokens=region.tokens,
        excluded=region.excluded,
        blade=blade,
        frame=region.frame,
        members=region.members,
        non_members=region.non_members,
    )


def any_fact(plan: RegionPlan, question: PathQuestion, runtime: ChatRuntime) -> RegionPlan:
    unpruned = unpruned_plan(question, runtime.space, None)
    return unpruned.altered(lambda region: with_blade("any fact", region, ANY_FACT))


def wrong_relation(plan: RegionPlan, question: PathQuestion, runtime: ChatRuntime) -> RegionPlan:
    unpruned = unpruned_plan(question, runtime.space, None)
    return unpruned.altered(swapping_relations(question.path, runtime.space))


def swapping_relations(
    path: str, space: Space
) -> Callable[[AdmissibilityRegion], AdmissibilityRegion]:
    """Each hop takes the next relation that has facts, or turns round if there is no other."""
    names = sorted(name for name, links in space.knowledge.links.items() if links)
    swapped = {}
    for state in space.walked_path(path).transitions:
        for move in state:
            others = [n for n in names if n > move.relation] + [
                n for n in names if n < move.relation
            ]
            wrong = (others[0], move.backward) if others else (move.relation, not move.backward)
            swapped[space.hop(move.relation, move.backward).blade] = space.hop(*wrong).blade
    return lambda region: with_blade("wrong relation", region, swapped[region.blade])


def blade_only(plan: RegionPlan, question: PathQuestion, runtime: ChatRuntime) -> RegionPlan:
    return unpruned_plan(question, runtime.space, None)


def _with_every_token_set(question: PathQuestion, space: Space) -> RegionPlan:
    return pruned(unpruned_plan(question, space, None), space, with_ends=True)


def tokens_only(plan: RegionPlan, question: PathQuestion, runtime: ChatRuntime) -> RegionPlan:
    listed = _with_every_token_set(question, runtime.space)
    return listed.altered(lambda region: with_blade("tokens only", region, ZERO_BLADE))


def random_tokens(plan: RegionPlan, question: PathQuestion, runtime: ChatRuntime) -> RegionPlan:
    """`tokens_only`, with each token set drawn at random, seeded by the question."""
    names = runtime.knowledge.vocabulary.tokens.all_names()
    draws = random.Random(f"{question.subject} {question.path}")

    def drawn(region: AdmissibilityRegion) -> AdmissibilityRegion:
        tokens: set[str] = set()
        while len(tokens) < len(region.tokens or ()):
            # Only random() is promised to give the same numbers in every Python.
            tokens.add(names[int(draws.random() * len(names))])
        label = f"random tokens: {region.label}"
        return AdmissibilityRegion(label, tokens=tokens, frame=region.frame)

    return _with_every_token_set(question, runtime.space).altered(drawn)


def no_frame(plan: RegionPlan, question: PathQuestion, runtime: ChatRuntime) -> RegionPlan:
    return plan.altered(
        lambda r: AdmissibilityRegion(r.label, tokens=r.tokens, excluded=r.excluded, blade=r.blade)
    )


RIVALS: Final[dict[str, Rival]] = {
    rival.__name__: rival
    for rival in (any_fact, wrong_relation, random_tokens, tokens_only, blade_only, no_frame)
}
