"""The walk. With a region it sees only admissible candidates; without one, every token."""

import gc
from typing import Final

from mypy_extensions import mypyc_attr

from ..errors import FscError
from ..facts.fact_set import Fact
from ..facts.links import Links
from ..facts.tokens import TokenSet
from ..geometry.conformal import Motor, Point
from ..geometry.field import position
from ..geometry.ranking import NEAREST, Ranker
from ..regions.admissibility import AdmissibilityRegion, AdmissibilityVerdict
from ..regions.plans import MAX_MOVES, Passage, RegionPlan, too_many_moves
from ..regions.space import Space
from .result import GenerationResult
from .trace import AdmissibilityTraceStep

DEFAULT_FREE_MOVES: Final = 4
_LONG_WALK: Final = 5000
_OPEN: Final = AdmissibilityRegion("unconstrained")
_ADMITTED: Final = AdmissibilityVerdict.ADMITTED
_UNCONSTRAINED: Final = AdmissibilityVerdict.UNCONSTRAINED
_ONLY_CHOICE: Final = [0]
_NO_NAMES: Final[list[str]] = []


@mypyc_attr(acyclic=True)
class _Choice:
    """What one passage admits from one token, ranked once."""

    def __init__(self, source: str, passage: Passage, candidates: TokenSet, depth: int) -> None:
        self.source = source
        self.passage = passage
        self.candidates = candidates
        self.depth = depth
        self.order = _ONLY_CHOICE
        self.tried = 0
        self.links: Links | None = None
        self.links_by_name: dict[str, Links] | None = None

    def fact(self, destination: str) -> Fact | None:
        links = self.links if self.links_by_name is None else self.links_by_name[destination]
        return None if links is None else links.fact(self.source, destination)


class _Walk:
    def __init__(
        self, space: Space, persona: Motor, ranker: Ranker, field: Point, plan: RegionPlan
    ) -> None:
        self.space = space
        self.persona = persona
        self.ranker = ranker
        self.field = field
        self.plan = plan
        self.visited: list[set[str]] = [set() for _ in plan.passages]
        self.choices: list[_Choice] = []
        self.has_paused_gc = False

    def run(self, max_moves: int) -> GenerationResult:
        plan, choices, result = self.plan, self.choices, GenerationResult()
        trace, vocabulary = result.admissibility_trace, self.space.knowledge.vocabulary.tokens
        answered: set[str] = set()
        # Along one relation in one direction, no token is reached twice and no fact is used twice.
        may_repeat = not plan.is_one_way
        self.visited[0].add(plan.subject)
        if plan.answers_subject:
            answered.add(plan.subject)
            result.answers.append(plan.subject)
        self._arrive(plan.subject, 0, 0, max_moves > 0)
        while choices and len(trace) < max_moves:
            choice = choices[-1]
            if choice.tried == len(choice.order):
                choices.pop()
                continue
            token = choice.candidates.names[choice.order[choice.tried]]
            choice.tried += 1
            region, state = choice.passage.region, choice.passage.target
            visited = self.visited[state]
            if token in visited:
                continue
            visited.add(token)
            fact = choice.fact(token)
            is_open = region is _OPEN
            trace.append(
                AdmissibilityTraceStep(
                    region.label,
                    vocabulary,
                    vocabulary if is_open else choice.candidates,
                    choice.source,
                    token,
                    _UNCONSTRAINED if is_open else _ADMITTED,
                    choice.depth,
                    fact,
                )
            )
            result.tokens.append(token)
            if len(trace) == _LONG_WALK and gc.isenabled():
                gc.disable()  # a walk makes no cycles, and the search for them is slow
                self.has_paused_gc = True
            if choice.depth == len(trace):
                result.first_chain = choice.depth
            if fact is not None:
                result.support.append(fact)
            goes_on = self._arrive(token, state, choice.depth, len(trace) < max_moves)
            if plan.accepting[state] and not (may_repeat and token in answered):
                if may_repeat:
                    answered.add(token)
                result.answers.append(token)
                if plan.is_transitive and not goes_on:
                    result.endpoints.append(token)
        if may_repeat:
            result.support = list(dict.fromkeys(result.support))
        result.things = result.answers
        if not plan.is_transitive:
            result.endpoints = result.answers.copy()
        return result

    def _arrive(self, token: str, state: int, depth: int, will_move: bool) -> bool:
        """Stack the choices that `token` opens, the first passage on top. Say if there are any."""
        passages = self.plan.passages[state]
        stacked = len(self.choices)
        for index in range(len(passages) - 1, -1, -1):
            passage = passages[index]
            if passage.region.blade.admits_free_moves:
                choice = self._among_tokens(token, passage, depth + 1) if will_move else None
            else:
                choice = self._among_facts(token, passage, depth + 1)
            if choice is not None:
                if will_move and len(choice.candidates.names) > 1:
                    viewpoint = self._viewpoint(token, passage.region, depth + 1)
                    choice.order = self._ranked(viewpoint, choice.candidates.names)
                self.choices.append(choice)
        return len(self.choices) > stacked

    def _among_facts(self, source: str, passage: Passage, depth: int) -> _Choice | None:
        choice: _Choice | None = None
        for links in self.space.opened(passage.region.blade):
            targets = links.targets(source)
            admitted = None if targets is None else _within(passage.region, targets)
            if admitted is None:
                continue
            if choice is None:
                choice = _Choice(source, passage, admitted, depth)
                choice.links = links
            else:
                _widen(choice, admitted, links)
        return choice

    def _among_tokens(self, source: str, passage: Passage, depth: int) -> _Choice | None:
        region, vocabulary = passage.region, self.space.knowledge.vocabulary
        if region is _OPEN and self.ranker is NEAREST:
            # This walk never backtracks, so only the best of the whole vocabulary matters.
            viewpoint = self._viewpoint(source, region, depth)
            nearest = vocabulary.nearest(viewpoint, self.visited[passage.target])
            names = [] if nearest is None else [nearest]
        elif region.tokens is None:
            names = vocabulary.tokens.all_names()
        else:
            names = sorted([name for name in region.tokens if vocabulary.has(name)])
        admitted = _within(region, TokenSet(names))
        return None if admitted is None else _Choice(source, passage, admitted, depth)

    def _viewpoint(self, source: str, region: AdmissibilityRegion, depth: int) -> Point:
        """The field, which each move carries onto its token, through persona and frame."""
        viewpoint = self.persona.apply(self.field if depth == 1 else position(source))
        return viewpoint if region.frame is None else region.frame.apply(viewpoint)

    def _ranked(self, viewpoint: Point, names: list[str]) -> list[int]:
        if self.ranker is NEAREST:
            return NEAREST.order(viewpoint, names)
        order = self.ranker.order(viewpoint, names.copy())
        if sorted(order) != list(range(len(names))):
            raise FscError("a ranker must return the index of each candidate exactly once")
        return order


def _within(region: AdmissibilityRegion, tokens: TokenSet) -> TokenSet | None:
    """Those of `tokens` that the region holds: the same object if that is all of them."""
    for name in _NO_NAMES if region.holds_all else tokens.names:
        if not region.holds(name):
            tokens = TokenSet([other for other in tokens.names if region.holds(other)])
            break
    return tokens if tokens.names else None


def _widen(choice: _Choice, more: TokenSet, links: Links) -> None:
    if choice.links_by_name is None:
        choice.links_by_name = dict.fromkeys(choice.candidates.names, choice.links or links)
    for name in more.names:
        choice.links_by_name.setdefault(name, links)
    choice.candidates = TokenSet(sorted(choice.links_by_name))


def walk(
    space: Space,
    persona: Motor,
    ranker: Ranker,
    field: Point,
    region: RegionPlan | AdmissibilityRegion | None,
    start: str = "",
    max_moves: int | None = None,
) -> GenerationResult:
    """Always move to the nearest admissible token not yet visited, and backtrack at the ends."""
    if isinstance(region, RegionPlan):
        plan = region
    else:
        loop = [Passage(region or _OPEN, 1)]
        plan = RegionPlan(start, [loop, loop], [False, True])
        plan.is_transitive = True
    if max_moves is None and region is None:
        max_moves = DEFAULT_FREE_MOVES
    allowed = MAX_MOVES + 1 if max_moves is None else min(max_moves, MAX_MOVES + 1)
    walker = _Walk(space, persona, ranker, field, plan)
    try:
        result = walker.run(allowed)
    finally:
        if walker.has_paused_gc:
            gc.enable()
    if len(result.tokens) > MAX_MOVES:
        raise too_many_moves()
    if region is None:
        result.answers, result.endpoints = result.tokens[-1:], result.tokens[-1:]
    return result
