"""The walk for a query that is more than a name and a path. Each step moves a whole set."""

from typing import Final

from ..facts.name_sets import NameSet
from ..facts.names import Numbers
from ..facts.tokens import TokenSet
from ..query.tree import (
    Either,
    Every,
    Fold,
    Follow,
    Having,
    Name,
    Pair,
    Query,
    Step,
    Table,
    Top,
    Where,
)
from ..regions import conditions
from ..regions.admissibility import AdmissibilityVerdict, join_labels
from ..regions.comparisons import Value
from ..regions.conditions import Condition
from ..regions.measuring import Measurer
from ..regions.plans import NO_LIMIT
from ..regions.set_moves import reached
from ..regions.set_plans import SetPlan, narrowed
from .folds import Folded, fold, table_column
from .result import GenerationResult, told_apart
from .trace import AdmissibilityTraceStep

_ADMITTED: Final = AdmissibilityVerdict.ADMITTED


class SetWalk(GenerationResult):
    """Walks `plan` as it is made, and keeps what each part of the query gave, for explanations."""

    def __init__(self, plan: SetPlan) -> None:
        super().__init__()
        self.plan = plan
        self.query = str(plan.query)
        self.measurer = Measurer(plan, self._inner)
        self.folded: Folded | None = None
        # By `id`: hashing a query would visit all of its parts.
        self._given: dict[str, NameSet] = {}
        self._conditions: dict[str, Condition] = {}
        self._depth = 1
        query = plan.query
        self.source = query.source if isinstance(query, Fold | Table) else query
        self.found = self.things_of(self.source)
        if plan.limit is not NO_LIMIT:
            self.found = self._step(
                plan.limit.label, self.found.tokens(), narrowed(self.found, plan.limit)
            )
        if isinstance(query, Fold):
            self.folded = fold(query, self.found, self.measurer)
            value = self.folded.value
            self.answers = [] if value is None else [value.text]
        else:
            self._list(query)
        self.endpoints = self.answers.copy()

    def things_of(self, query: Query) -> NameSet:
        """Parts that read alike are walked once, whether or not they are one object."""
        text = str(query)
        things = self._given.get(text)
        if things is None:
            things = self._given[text] = self._walk(query)
        return things

    def condition_of(self, query: Query) -> Condition:
        return self._conditions[str(query)]

    def _walk(self, query: Query) -> NameSet:
        plan = self.plan
        if isinstance(query, Name | Every):
            return self._step(str(query), plan.space.knowledge.vocabulary.tokens, plan.start(query))
        assert isinstance(query, Step | Pair)
        things = self.things_of(query.source if isinstance(query, Step) else query.left)
        if isinstance(query, Follow):
            bound = plan.bound_of(query, things)
            ends = reached(plan.space, plan.route(query.path, bound), things.numbers)
            label = join_labels(query.call(), plan.limit.label)
            return self._step(label, things.tokens(), narrowed(NameSet(things.table, ends), bound))
        if isinstance(query, Either):
            return self._step(
                query.call(), things.tokens(), things.either(self._inner(query.right))
            )
        condition = self._conditions[str(query)] = self._condition(query, things)
        region = condition.region
        return self._step(region.label, things.tokens(), narrowed(things, region))

    def _condition(self, query: Query, things: NameSet) -> Condition:
        if isinstance(query, Where):
            return conditions.where(query, things, self.measurer, self._inner_value)
        if isinstance(query, Having):
            return conditions.having(query, things, self.measurer)
        if isinstance(query, Top):
            return conditions.top(query, things, self.measurer)
        assert isinstance(query, Pair)
        return conditions.other_side(query, self._inner(query.right))

    def _inner(self, query: Query) -> NameSet:
        """A query inside another. Its steps come first in the trace, one level deeper."""
        self._depth += 1
        things = self.things_of(query)
        self._depth -= 1
        return things

    def _inner_value(self, query: Fold) -> Value | None:
        return fold(query, self._inner(query.source), self.measurer).value

    def _step(self, label: str, before: TokenSet, after: NameSet) -> NameSet:
        step = AdmissibilityTraceStep(
            label, before, after.tokens(), "", "", _ADMITTED, self._depth, None
        )
        self.admissibility_trace.append(step)
        return after

    def _list(self, query: Query) -> None:
        numbered = self.plan.numbered
        numbers = self._ranking()
        labels = numbered.labels(self.found.numbers if numbers is None else numbers)
        if numbers is None:
            numbers = self.found.numbers
            if labels is not numbers:
                order = labels.argsort(kind="stable")
                numbers, labels = numbers[order], labels[order]
        self.things = self.tokens = numbered.names.of(numbers)
        if labels is numbers:
            self.answers = self.things.copy()
        else:
            self.answers = told_apart(self.things, numbered.names.of(labels))
        if isinstance(query, Table):
            places = self.found.numbers.searchsorted(numbers).tolist()
            columns = [
                table_column(query, each, self.found, self.measurer) for each in query.measures
            ]
            ordered = [[column[at] for at in places] for column in columns]
            self.rows = [list(row) for row in zip(self.answers, *ordered, strict=True)]

    def _ranking(self) -> Numbers | None:
        """The things in the order of the last `top` or `bottom`, if only conditions follow it."""
        query = self.source
        while isinstance(query, Step | Pair) and not isinstance(query, Top | Follow | Either):
            query = query.source if isinstance(query, Step) else query.left
        order = self.condition_of(query).order if isinstance(query, Top) else None
        return order if order is None else order[self.found.holds(order)]
