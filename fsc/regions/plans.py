"""From a name, a path and the facts to the regions that a walk must stay in."""

from collections.abc import Callable
from typing import Final

from ..errors import LimitError
from ..query.intent import PathQuestion
from ..query.paths import Path
from .admissibility import AdmissibilityRegion, intersect, join_labels
from .space import Space

MAX_MOVES: Final = 1_000_000
NO_LIMIT: Final = AdmissibilityRegion("")


class Passage:
    """A transition of a path's automaton, and the region that a move along it must lie in."""

    def __init__(self, region: AdmissibilityRegion, target: int) -> None:
        self.region = region
        self.target = target


class RegionPlan:
    """An automaton with one region on each transition. A walk starts at `subject`, in state 0."""

    def __init__(self, subject: str, passages: list[list[Passage]], accepting: list[bool]) -> None:
        self.subject = subject
        self.passages = passages
        self.accepting = accepting
        self.answers_subject = False  # by a path of no moves
        self.is_transitive = False
        self.is_one_way = False  # one hop, or one hop repeated, and nothing else

    def __repr__(self) -> str:
        labels = dict.fromkeys([p.region.label for state in self.passages for p in state])
        return f"<RegionPlan from {self.subject!r}: {', '.join(labels)}>"

    def altered(self, alter: Callable[[AdmissibilityRegion], AdmissibilityRegion]) -> "RegionPlan":
        """The same automaton with other regions."""
        passages = [[Passage(alter(p.region), p.target) for p in state] for state in self.passages]
        plan = RegionPlan(self.subject, passages, self.accepting)
        plan.answers_subject = self.answers_subject
        plan.is_transitive = self.is_transitive
        return plan


def plan_for(question: PathQuestion, space: Space, limit: AdmissibilityRegion | None) -> RegionPlan:
    """The regions for a question, less dead ends. `limit` is the caller's, and binds every hop."""
    plan = unpruned_plan(question, space, limit)
    for state in plan.passages:
        for passage in state:
            if not plan.accepting[passage.target]:
                return pruned(plan, space, False)
    return plan  # every move gives an answer, so none is a dead end


def pruned(plan: RegionPlan, space: Space, with_ends: bool) -> RegionPlan:
    """`plan`, with a token set on each passage: the names from which it can still be completed.

    That of a passage which completes it would keep nothing out, and is listed only `with_ends`.
    """
    live = _live_tokens(plan, space, with_ends)
    for state in plan.passages:
        for passage in state:
            if with_ends or not plan.accepting[passage.target]:
                viable = AdmissibilityRegion("", tokens=live[passage.target])
                passage.region = intersect(passage.region, viable)
    return plan


def subject_limit(question: PathQuestion) -> AdmissibilityRegion:
    if not question.leave_out:
        return NO_LIMIT
    return AdmissibilityRegion("not the subject", excluded={question.subject})


def passages_of(path: Path, space: Space, bound: AdmissibilityRegion) -> list[list[Passage]]:
    """For each state of `path`, its transitions as regions within `bound`."""
    passages = []
    for state in path.transitions:
        ways = []
        for move in state:
            region = space.hop(move.relation, move.backward)
            ways.append(
                Passage(region if bound is NO_LIMIT else intersect(region, bound), move.target)
            )
        passages.append(ways)
    return passages


def unpruned_plan(
    question: PathQuestion, space: Space, limit: AdmissibilityRegion | None
) -> RegionPlan:
    path, subject = space.walked_path(question.path), question.subject
    bound = subject_limit(question) if limit is None else intersect(limit, subject_limit(question))
    plan = RegionPlan(subject, passages_of(path, space, bound), path.accepting)
    stays = path.accepting[0] and bound.holds(subject)
    if question.target is None:
        plan.answers_subject, plan.is_transitive = stays, path.is_transitive
        plan.is_one_way = path.is_one_way
    else:
        plan = _ending_at(question.target, plan)
        plan.answers_subject = stays and question.target == subject
    return plan


def _ending_at(target: str, plan: RegionPlan) -> RegionPlan:
    """For a yes/no question: only a move onto its object ends the path, and nothing follows it."""
    onto = AdmissibilityRegion("the object", tokens={target})
    past = AdmissibilityRegion("", excluded={target})
    end = len(plan.passages)
    passages: list[list[Passage]] = []
    for state in plan.passages:
        ending = [passage for passage in state if plan.accepting[passage.target]]
        passages.append(
            [Passage(intersect(passage.region, onto), end) for passage in ending]
            + [Passage(intersect(p.region, past), p.target) if p in ending else p for p in state]
        )
    return RegionPlan(plan.subject, [*passages, []], [False] * end + [True])


def plan_label(question: PathQuestion, limit: AdmissibilityRegion | None) -> str:
    label = join_labels(question.path, "" if limit is None else limit.label)
    return join_labels(label, subject_limit(question).label)


class _Visit:
    """A token in a state. It is live if the question can be completed from it."""

    def __init__(self, token: str, state: int) -> None:
        self.token = token
        self.state = state
        self.is_live = False
        self.sources: list[_Visit] = []  # those that are live if this one turns out to be


def _live_tokens(plan: RegionPlan, space: Space, with_ends: bool) -> list[set[str]]:
    """For each state, the tokens that are reachable in it and are no dead end."""
    live: list[set[str]] = [set() for _ in plan.passages]
    seen: list[dict[str, _Visit]] = [{} for _ in plan.passages]
    start = seen[0][plan.subject] = _Visit(plan.subject, 0)
    pending = [start]
    reached = 0
    while pending:
        visit = pending.pop()
        reached += 1
        if reached > MAX_MOVES + 1:
            raise too_many_moves()
        completes = plan.accepting[visit.state]
        for passage in plan.passages[visit.state]:
            region, state = passage.region, passage.target
            is_last = plan.accepting[state] and not plan.passages[state]
            ends, visits = live[state], seen[state]
            for links in space.opened(region.blade):
                targets = links.targets(visit.token)
                if targets is None:
                    continue
                for name in targets.names:
                    if not region.holds(name):
                        continue
                    if is_last:
                        completes = True
                        if not with_ends:
                            break
                        ends.add(name)
                        continue
                    onward = visits.get(name)
                    if onward is None:
                        onward = visits[name] = _Visit(name, state)
                        pending.append(onward)
                    if onward.is_live:
                        completes = True
                    else:
                        onward.sources.append(visit)
        if completes:
            _mark_live(visit, live)
    return live


def _mark_live(visit: _Visit, live: list[set[str]]) -> None:
    pending = [visit]
    while pending:
        visit = pending.pop()
        if not visit.is_live:
            visit.is_live = True
            live[visit.state].add(visit.token)
            pending.extend(visit.sources)


def too_many_moves() -> LimitError:
    return LimitError(f"the answer needs more than the limit of {MAX_MOVES:,} moves in a turn")
