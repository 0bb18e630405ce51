"""From an intent and the facts to the regions that a walk must stay in."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from ..errors import LimitError
from ..facts.knowledge import Knowledge
from ..query.intent import Intent
from .admissibility import AdmissibilityRegion, intersect, join_labels

if TYPE_CHECKING:
    from ..runtime import ChatRuntime

MAX_MOVES: Final = 1_000_000
_NO_LIMIT: Final = AdmissibilityRegion("")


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

    def altered(self, alter: Callable[[AdmissibilityRegion], AdmissibilityRegion]) -> "RegionPlan":
        """The same automaton with other regions."""
        passages = [[Passage(alter(p.region), p.target) for p in state] for state in self.passages]
        plan = RegionPlan(self.subject, passages, self.accepting)
        plan.answers_subject = self.answers_subject
        plan.is_transitive = self.is_transitive
        return plan


def region_for_intent(
    intent: Intent, runtime: "ChatRuntime", *, limit: AdmissibilityRegion | None = None
) -> RegionPlan:
    """The regions for a question. `limit` is the caller's own, and binds every hop."""
    knowledge = runtime.knowledge
    plan = unpruned_plan(intent, knowledge, limit)
    live = _live_tokens(plan, knowledge)
    for state in plan.passages:
        for passage in state:
            viable = AdmissibilityRegion("", tokens=live[passage.target])
            passage.region = intersect(passage.region, viable)
    return plan


def subject_limit(intent: Intent) -> AdmissibilityRegion:
    if not intent.excludes_subject:
        return _NO_LIMIT
    return AdmissibilityRegion("not the subject", excluded={intent.subject})


def unpruned_plan(
    intent: Intent, knowledge: Knowledge, limit: AdmissibilityRegion | None
) -> RegionPlan:
    path = intent.path
    bound = subject_limit(intent) if limit is None else intersect(limit, subject_limit(intent))
    passages = []
    for state in path.transitions:
        ways = []
        for move in state:
            region = knowledge.relations.region(move.relation, move.backward)
            ways.append(Passage(intersect(region, bound), move.target))
        passages.append(ways)
    if intent.target is not None:
        return _ending_at(intent.target, RegionPlan(intent.subject, passages, path.accepting))
    plan = RegionPlan(intent.subject, passages, path.accepting)
    plan.answers_subject = path.accepting[0] and bound.holds(intent.subject)
    plan.is_transitive = path.is_transitive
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


def plan_label(intent: Intent, limit: AdmissibilityRegion | None) -> str:
    label = join_labels(intent.path.text, "" if limit is None else limit.label)
    return join_labels(label, subject_limit(intent).label)


class _Visit:
    """A token in a state. It is live if the question can be completed from it."""

    def __init__(self, token: str, state: int) -> None:
        self.token = token
        self.state = state
        self.is_live = False
        self.sources: list[_Visit] = []  # those that are live if this one turns out to be


def _live_tokens(plan: RegionPlan, knowledge: Knowledge) -> list[set[str]]:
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
            for links in knowledge.opened(region.blade):
                targets = links.targets(visit.token)
                if targets is None:
                    continue
                for name in targets.names:
                    if not region.holds(name):
                        continue
                    if is_last:
                        ends.add(name)
                        completes = True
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
