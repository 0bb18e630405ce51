"""Attach a clause to a noun phrase. Each way to do so gives the new phrase and its cost."""

from ...facts.schema import PLAIN
from ...query.tree import TEXT_TESTS, Aggregate, Every, Fold, Measure, Name
from ..lexicon.edges import Graph, is_had
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP
from .comparisons import comparisons, number_in
from .conditions import Condition, Conditions
from .meaning import (
    COMPOUND,
    NAMED,
    RANKED_BY,
    Clause,
    Filter,
    Link,
    Rank,
    Test,
    Things,
    combined,
    is_bare,
    is_identity,
    is_measured,
    is_quantity,
    is_value,
    narrowed,
    negated,
    role_of,
)
from .queries import path_text, role_hops, turned
from .ways import direction

Attached = list[tuple[Things, int]]


class Attachment:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.conditions = Conditions(graph)
        self.queries = self.conditions.queries

    def attach(self, head: Things, clause: Clause) -> Attached:
        link, other = clause.link, clause.other
        if head.options:
            return self._to_each(head, clause)
        if link.preposition == RANKED_BY and other is not None:
            return self._ranked_by(head, other)
        if clause.test is not None:
            return self._tested(head, link, clause.test)
        if clause.rank is not None:
            return self._ranked(head, clause.rank)
        if other is not None and other.needs_noun and not _names_its_noun(head, link):
            return self._filled(head, clause) if head.edge is not None else []
        if head.edge is not None:
            return self._to_role(head, clause)
        if not head.sorts and link.verb is not None and link.verb.category == "verb":
            return self._to_things(head, clause) or self._asking_for_value(clause)
        return self._to_things(head, clause) or self._spread(head, clause)

    def are_neighbours(self, first: Things, second: Things) -> bool:
        edges = [edge for sort in second.sorts for edge in self.graph.leaving.get(sort, [])]
        return any(not edge.backward and edge.targets == first.sorts for edge in edges)

    def _to_each(self, head: Things, clause: Clause) -> Attached:
        each = [self.attach(option, clause) for option in head.options]
        if not all(each):
            return []
        others = [min(attached, key=lambda way: way[1]) for attached in each[1:]]
        options = [things for things, _ in others]
        return [(head._replace(options=(first, *options)), cost) for first, cost in each[0]]

    def _spread(self, head: Things, clause: Clause) -> Attached:
        """No track is both Rock and Jazz, so "both Rock and Jazz tracks" are two sets of tracks."""
        other = clause.other
        if other is None or other.joiner not in ("both", "and") or clause.link.negated:
            return []
        each = [self.attach(head, clause._replace(other=option)) for option in other.options]
        if not all(each):
            return []
        best = [min(attached, key=lambda way: way[1]) for attached in each]
        options = tuple([things for things, _ in best])
        return [(Things(head.sorts, options=options, joiner=other.joiner), best[0][1])]

    def _to_things(self, head: Things, clause: Clause) -> Attached:
        other = clause.other
        found = self.conditions.of(head, clause)
        if other is not None and other.joiner == "and" and all(each.is_single for each in found):
            spread = self._spread(head, clause) if head.sorts and head.edge is None else []
            if spread:
                return spread
        return [(things, each.cost) for each in found for things in _restricted(head, each)]

    def _to_role(self, head: Things, clause: Clause) -> Attached:
        assert head.edge is not None
        found = self._filled(head, clause)
        link, other = clause.link, clause.other
        is_about_owner = link.preposition in ("of", "for", COMPOUND) or (
            link.is_gap and link.verb is None
        )
        if not is_value(head):
            is_of_row = other is not None and other.edge is not None and is_value(other)
            is_of_row = (
                is_of_row
                and other is not None
                and other.edge is not None
                and other.edge.source == head.edge.source
                and other.edge.source not in head.sorts
            )
            if is_of_row or (not head.is_closed and (is_about_owner or not is_identity(link))):
                extra = 0 if is_about_owner else LOOSE
                found += [(things, cost + extra) for things, cost in self._owned(head, clause)]
            if head.form != "value" and not (is_about_owner and not head.is_closed and found):
                found += self._to_things(head, clause)
            return found
        if head.form == "value" or head.edge is None or (head.edge.is_open and not is_about_owner):
            return found
        is_grouped = any(_is_of_group(each) for each in head.filters) or (
            head.rank is not None and not head.rank.by_frequency
        )
        groups = self._grouped(head, clause) if other is not None else []
        if groups or is_grouped:
            return found + groups
        return found + self._owned(head, clause)

    def _filled(self, head: Things, clause: Clause) -> Attached:
        """ "Whose country is Peru": the clause says what fills the role."""
        link, other = clause.link, clause.other
        if (
            other is None
            or (head.is_closed and not link.negated)
            or link.is_gap
            or is_measured(head)
        ):
            return []
        options = other.options or (other,)
        is_said = link.verb is None or link.verb.category == "light"
        is_cell = all(each.form == "value" and each.edge is head.edge for each in options)
        is_name = all(each.form == "name" for each in options) and not is_value(head)
        is_name = is_name and head.owner is not None and head.owner.form == "unsaid"
        if (
            is_cell
            and is_said
            and link.preposition in ("", "of", "as", "at", "in", COMPOUND, NAMED)
        ):
            filters = [combined("all", list(each.filters)) for each in options]
        elif (
            is_name
            and is_identity(link)
            and (PLAIN in head.sorts or head.sorts & other.sorts or not head.sorts)
        ):
            filters = [Filter("in", query=each.base) for each in options]
        else:
            return []
        if other.joiner in ("and", "both", "but_not") and not link.negated:
            each = tuple([narrowed(head, filter)._replace(form="value") for filter in filters])
            return [(Things(head.sorts, options=each, joiner=other.joiner, form="value"), 0)]
        whole = combined("any", filters)
        if link.negated:
            return [(narrowed(head, negated(whole)), 0)]
        return [(narrowed(head, whole)._replace(form="value"), -SLIGHT)]

    def _owned(self, head: Things, clause: Clause) -> Attached:
        """The clause is about whatever has this role: "the capital of Peru", "the date of ..."."""
        owner, other, link = head.owner, clause.other, clause.link
        edge = head.edge
        assert owner is not None and edge is not None and head.edge is not None
        if (
            link.verb is not None
            and link.verb.category == "verb"
            and link.verb.text == head.edge.relation
        ):
            found = direction(link, True)
            if found is not None and found[0] != head.edge.backward and other is not None:
                clause = Clause(Link(link.negated, preposition="of"), other)  # "which owner owns X"
                link = clause.link
        if other is not None and other.edge is head.edge and other.form == "value":
            return []
        if link.repeat is not None and (link.verb is None or link.verb.category != "verb"):
            head, clause = (
                head._replace(repeat=link.repeat),
                clause._replace(link=link._replace(repeat=None)),
            )
        is_noun = (
            other is not None
            and other.form != "value"
            and not link.negated
            and not is_measured(other)
        )
        is_bare_noun = (
            is_noun and other is not None and link.preposition == COMPOUND and is_bare(other)
        )
        closed = head._replace(is_closed=head.is_closed or not is_bare_noun)
        if (
            other is not None
            and is_noun
            and is_bare(owner)
            and not is_value(other)
            and (link.verb is None or link.verb.category == "light")
        ):
            fits = head.edge is not None and (head.edge.is_open or head.edge.source in other.sorts)
            is_open = head.edge is not None and head.edge.is_open
            is_of = (
                link.preposition in ("of", "for")
                or link.auxiliary == "have"
                or (link.preposition == COMPOUND and other.form == "noun")
                or (link.is_gap and link.auxiliary == "do")
            )
            if (
                fits
                and (is_of if is_open else not is_identity(link))
                and (other.edge is None or other.is_closed or is_of)
            ):
                sorts = other.sorts if is_open else owner.sorts
                cost = -FAR - STEP if link.auxiliary == "have" and is_had(edge) else 0
                return [(closed._replace(owner=other._replace(sorts=sorts)), cost)]
        if head.edge is None or head.edge.is_open:
            return []
        if owner.form == "name" and not is_value(head):
            return []
        attached = (
            [
                (things, each.cost)
                for each in self.conditions.of(owner, clause, head.edge)
                for things in _restricted(
                    owner, each, owner.form == "unsaid" and not is_bare(owner)
                )
            ]
            if not owner.options
            else self._to_each(owner, clause)
        )
        return [(closed._replace(owner=things), cost) for things, cost in attached]

    def _grouped(self, head: Things, clause: Clause) -> Attached:
        """The clause is about all the rows that share a value: "cities with two airports"."""
        owner, other, link = head.owner, clause.other, clause.link
        assert owner is not None and other is not None and head.edge is not None
        first = other.options[0] if other.options else other
        is_row = first.edge is None and first.form == "noun" and bool(owner.sorts & first.sorts)
        is_counted = is_measured(first) and (
            not is_value(first)
            or bool(first.fold)
            or bool(first.bound)
            or bool(first.extreme and first.extreme.by_frequency and not is_quantity(first))
        )
        is_paired = other.joiner in ("both", "but_not") or (
            other.joiner == "and" and link.preposition != "of"
        )
        is_missing = link.negated and first.edge is None and first.form == "noun"
        if not (is_counted or is_paired or (is_missing and (is_row or not head.edge.is_unique))):
            return []
        if (
            not head.edge.relation
            or (head.edge.is_unique and not is_row)
            or (owner.form != "unsaid" and head.is_closed and not is_row and not is_paired)
        ):
            return []
        if owner.filters or owner.rank or owner.edge or owner.options:
            return []
        found = self.conditions.of(owner, clause, head.edge, turned(role_hops(head)))
        return [
            (things, each.cost)
            for each in found
            for things in _restricted(head, each._replace(sorts=head.sorts))
        ]

    def _asking_for_value(self, clause: Clause) -> Attached:
        """ "Who composed X?" asks for a cell of X's."""
        verb = clause.link.verb
        assert verb is not None
        edges = self.graph.by_relation.get((verb.text, False), [])
        found = direction(clause.link, True)
        if found is None or not found[0] or clause.link.negated:
            return []
        return [
            (things, cost + found[1])
            for edge in edges
            if edge.is_value
            for things, cost in self._owned(
                role_of(edge), Clause(Link(preposition="of"), clause.other)
            )
        ]

    def _tested(self, head: Things, link: Link, test: Test) -> Attached:
        if link.verb is not None and link.verb.category != "light":
            return []
        if head.fold and not head.extreme and not link.negated:
            bound = self._bound(head, test)
            return [(head._replace(bound=head.bound + bound.bound), 0)] if bound.bound else []
        edge = head.edge
        if is_measured(head) or link.preposition not in ("", "of", "at", "in", "on"):
            return []
        if edge is None or not (is_value(head) or (edge.is_open and test.op in TEXT_TESTS)):
            is_named = test.op in TEXT_TESTS and bool(head.sorts) and head.form == "noun"
            if not is_named or test.operand is None:
                return []
            filters = [Filter(test.op, value=test.operand.text)]
            return [(narrowed(head, negated(f) if link.negated else f), STEP) for f in filters]
        if test.op == "=" and not link.negated:
            if head.is_closed:
                return []
            head = head._replace(form="value")
        filters = comparisons(edge, test, self.queries)
        return [(narrowed(head, negated(each) if link.negated else each), 0) for each in filters]

    def _bound(self, head: Things, test: Test) -> Things:
        operand, units = test.operand, [] if head.edge is None else head.edge.words
        if test.than is not None:
            than = self.queries.answer(test.than)
            return Things(bound=((test.op, than),) if isinstance(than, Fold) else ())
        if operand is None or operand.category != "number" or test.adjective or test.is_of_time:
            return Things()
        if test.upper is None:
            return Things(bound=((test.op, number_in(operand, units)),))
        return Things(
            bound=((">=", number_in(operand, units)), ("<=", number_in(test.upper, units)))
        )

    def counted(self, head: Things, test: Test) -> Attached:
        """ "More than 3 tracks", or "more than 3 points" where those are a column."""
        if (is_measured(head) and not head.fold) or head.form != "noun" or head.options:
            return []
        if is_value(head) and not head.fold and head.determiner != "distinct":
            compared = self._tested(head, Link(), test)
            if compared or (head.edge is not None and head.edge.type != "text"):
                return compared
        bound = self._bound(head, test).bound
        if bound and head.rank is not None:
            is_count = bound[0][0] == "=" and not isinstance(bound[0][1], Fold)
            return (
                [(head._replace(rank=head.rank._replace(n=int(str(bound[0][1])))), 0)]
                if is_count and str(bound[0][1]).isdigit()
                else []
            )
        return [(head._replace(bound=bound), 0)] if bound else []

    def _ranked(self, head: Things, rank: Rank) -> Attached:
        """ "... is the most common", or "... is the largest" where the noun is a column."""
        if head.rank is not None or head.form != "noun":
            return []
        if not rank.by_frequency:
            is_own = is_value(head) or bool(head.fold)
            return [(head._replace(extreme=rank), 0)] if is_own and not head.extreme else []
        if (
            head.edge is not None
            and head.edge.relation
            and not (head.edge.is_unique and is_value(head))
        ):
            return [(_with_rank(head, rank), 0)]
        counted = [
            Aggregate("count", path_text(role_hops(role_of(edge))), None)
            for sort in sorted(head.sorts)
            for edge in self.graph.leaving.get(sort, [])
            if edge.backward and not edge.is_single and edge.relation not in self.graph.declared
        ]
        return [(_with_rank(head, Rank(rank.n, rank.lowest, each)), STEP) for each in counted]

    def _ranked_by(self, head: Things, other: Things) -> Attached:
        rank = head.rank
        if rank is None or rank.by_frequency or other.options or other.bound or other.extreme:
            return []
        return [
            (head._replace(rank=rank._replace(measure=measure)), cost)
            for measure, cost in self.measures(
                head, other._replace(extreme=rank._replace(by_frequency=True))
            )
        ]

    def measures(self, head: Things, other: Things) -> list[tuple[Measure, int]]:
        """`other` for each of `head`, which may be values that rows share."""
        link = Link(preposition="with")
        if is_value(head) and head.owner is not None:
            return self.conditions.measures(
                head.owner, Link(preposition=COMPOUND), other, turned(role_hops(head))
            )
        return self.conditions.measures(head, link, other)


def _names_its_noun(head: Things, link: Link) -> bool:
    """Whether "7" can be meant here, as it is in "room 7"."""
    return head.edge is None and is_bare(head) and is_identity(link) and not link.auxiliary


def _is_of_group(filter: Filter) -> bool:
    return bool(filter.hops) or filter.measure != "" or any(map(_is_of_group, filter.parts))


def _with_rank(head: Things, rank: Rank) -> Things:
    """ "Which 3 artists have the most albums?" gives its number before its measure."""
    if len(head.bound) == 1 and head.bound[0][0] == "=" and str(head.bound[0][1]).isdigit():
        return head._replace(rank=rank._replace(n=int(str(head.bound[0][1]))), bound=())
    return head._replace(rank=rank)


def _restricted(head: Things, condition: Condition, is_owner: bool = False) -> list[Things]:
    filter, rank = condition.filter, condition.rank
    sorts = (
        condition.sorts if not head.sorts or len(condition.sorts) < len(head.sorts) else head.sorts
    )
    things = head._replace(sorts=sorts, used=head.used + condition.used)
    if filter is not None and filter.op == "in" and isinstance(filter.query, Name) and not is_owner:
        if head.edge is not None or head.filters or head.rank or not isinstance(head.base, Every):
            return []  # only a bare noun can be put beside a name: "the album Big Ones"
        named = things._replace(base=filter.query, form="name")
        return [named if is_bare(head) else narrowed(named, Filter("in", query=head.base))]
    if filter is not None and (filter.op != "all" or filter.parts):
        things = narrowed(things, filter)
    if rank is None:
        return [things]
    if head.rank is not None and head.rank.measure is not None:
        return []
    n = rank.n if head.rank is None else head.rank.n
    return [_with_rank(things, Rank(n, rank.lowest, rank.measure))]
