"""Attach a number to a noun phrase: a comparison, a count or a rank."""

from decimal import Decimal

from ...query.tree import TEXT_TESTS, Aggregate, Fold, Measure, Name, Query
from ..lexicon.edges import Edge, Graph
from ..lexicon.senses import LOOSE, STEP, Sense
from ..lexicon.times import holds_time
from .comparisons import comparisons, number_in, text_filters
from .conditions import Attached, Conditions, restricted
from .joins import is_a_group
from .meaning import (
    COMPOUND,
    MORE_THAN,
    NO_LINK,
    Clause,
    Link,
    Rank,
    Test,
    Things,
    combined,
    implied_role,
    is_bare,
    is_measured,
    is_quantity,
    is_value,
    narrowed,
    negated,
    role_of,
    with_rank,
)
from .queries import hop_along, path_text, role_hops, turned

_WITH = Link(preposition="with")


class Quantities:
    def __init__(self, graph: Graph, conditions: Conditions) -> None:
        self._graph = graph
        self._conditions = conditions
        self._queries = conditions.queries

    def tested(self, head: Things, link: Link, test: Test) -> Attached:
        """ "A price over 5", "an average of at least 3", "names that start with A"."""
        if link.verb is not None and link.verb.category != "light":
            return []
        than = test.than
        if than is not None and isinstance(than.base, Name) and _is_countable(head, link, test):
            return [(head._replace(bound=((test.op, than.base),)), 0)]  # "more tests than X"
        if head.fold and not head.extreme and not link.negated:
            bound = self._bound(head, test)
            return [(head._replace(bound=head.bound + bound), 0)] if bound else []
        if is_measured(head) or link.preposition not in _prepositions_before(test, head):
            return []
        is_far = head.is_closed and head.owner is not None and not is_bare(head.owner)
        if is_far or (link.auxiliary == "have" and test.op not in TEXT_TESTS):
            return []
        filters, cost = [], 0
        if head.edge is not None and (
            is_value(head) or (head.edge.is_open and test.op in TEXT_TESTS)
        ):
            filters = comparisons(head.edge, test, self._queries)
        elif test.op in TEXT_TESTS and head.sorts - self._graph.nameless and head.form == "noun":
            filters, cost = text_filters(test), STEP  # of their labels
        if test.op == "=" and not link.negated:
            filters, head = [] if head.is_closed else filters, head._replace(form="value")
        return [(narrowed(head, negated(each) if link.negated else each), cost) for each in filters]

    def tested_either(self, head: Things, clauses: tuple[Clause, ...]) -> Attached:
        """ "A length below 3 or above 5"."""
        each = [self.tested(head, one.link, one.test) if one.test else [] for one in clauses]
        if any(len(ways) != 1 for ways in each) or head.bound:
            return []
        if head.fold:  # "an average below 3 or above 5"
            options = tuple([ways[0][0] for ways in each])
            return [(Things(head.sorts, options=options, joiner="or"), 0)]
        filters = [ways[0][0].filters[-1] for ways in each]
        return [(narrowed(head, combined("any", filters))._replace(form=each[0][0][0].form), 0)]

    def _bound(self, head: Things, test: Test) -> tuple[tuple[str, Decimal | Query], ...]:
        operand, units = test.operand, [] if head.edge is None else head.edge.words
        if test.than is not None:
            than = self._queries.answer(test.than)
            return ((test.op, than),) if isinstance(than, Fold) else ()
        if operand is None or operand.category in ("date", "ordinal", "quoted", "bare"):
            return ()
        ends = [(test.op, operand)] + ([] if test.upper is None else [("<=", test.upper)])
        numbers = [(op, number_in(each, units)) for op, each in ends]
        bound = tuple([(op, number) for op, number in numbers if number is not None])
        return bound if len(bound) == len(ends) and not (test.adjective or test.is_of_time) else ()

    def counted(self, head: Things, test: Test) -> Attached:
        """ "More than 3 tracks", or "more than 3 points" where those are a column."""
        if head.bound or head.extreme or head.form != "noun" or head.options or head.needs_noun:
            return []
        if head.edge is not None and head.edge.is_flag:
            return []  # "over 50 survived" is no number of survivals
        is_column = head.edge is not None and head.edge.type in ("number", "date")
        if is_column and not head.fold and head.determiner != "distinct":
            return self.tested(head, NO_LINK, test)
        bound = self._bound(head, test)
        if head.rank is None:
            return [(head._replace(bound=bound), 0)] if bound else []
        sized = with_rank(head._replace(bound=bound), head.rank)  # "3 largest"
        return [(sized, 0)] if bound and not (sized.bound or head.rank.is_nth) else []

    def superlative(self, noun: Things, rank: Rank, adjective: Sense | None) -> Attached:
        """ "Most common", "the most", "highest" or "oldest", before a noun."""
        if noun.extreme or noun.options or noun.form != "noun" or noun.needs_noun:
            return []
        if rank.by_frequency:
            return self.ranked(noun, rank)
        if adjective is not None and adjective.category == "most":
            most = rank._replace(by_frequency=True)
            return [] if noun.rank else [(noun._replace(extreme=most), 0)]
        edge = noun.edge
        if adjective is not None:
            return self._by_adjective(noun, rank, adjective)
        if edge is not None and edge.words == ["rank"]:  # the highest is often the least
            ranks = [rank, rank._replace(lowest=not rank.lowest)]
            return [(noun._replace(extreme=each), 0) for each in ranks]
        if noun.fold or (edge is not None and edge.type in ("number", "date")):
            return [(noun._replace(extreme=rank), 0)]
        return [] if noun.rank else [(noun._replace(rank=rank), LOOSE)]

    def at_its_extreme(self, column: Edge, rank: Rank) -> list[Things]:
        """A column of text is ranked by the number beside it that opens with the same word."""
        role = role_of(column)
        if column.is_ordinal or role.owner is None or column.is_open:
            return []
        if is_quantity(role):
            return [role._replace(extreme=rank)]
        return [
            role._replace(owner=role.owner._replace(rank=rank._replace(measure=measure)))
            for each in self._graph.leaving[column.source]
            if each.type == "number" and each.words[:1] == column.words[:1]
            for measure in [path_text((hop_along(each),))]
        ]

    def _by_adjective(self, noun: Things, rank: Rank, adjective: Sense) -> Attached:
        found: Attached = []
        is_number = noun.fold or is_quantity(noun) or (noun.edge and holds_time(noun.edge))
        for edge, is_turned, cost in adjective.measures:
            own = rank._replace(lowest=rank.lowest != is_turned)
            if edge is noun.edge:
                found.append((noun._replace(extreme=own), 0))
            elif not is_number and not is_a_group(noun):
                clause = Clause(_WITH, implied_role(edge)._replace(extreme=own))
                rows = noun.owner if is_value(noun) and noun.owner is not None else noun
                for each in self._conditions.of(rows, clause):
                    ranked = restricted(rows, each)
                    things = ranked if rows is noun else [noun._replace(owner=r) for r in ranked]
                    found += [(one, cost + each.cost) for one in things]
        return found

    def ranked(self, head: Things, rank: Rank) -> Attached:
        """ "... is the most common", or "... is the largest" where the noun is a column."""
        edge = head.edge
        if head.rank is not None or head.form != "noun":
            return []
        if not rank.by_frequency:
            is_own = bool(head.fold) or (edge is not None and edge.type in ("number", "date"))
            return [(head._replace(extreme=rank), 0)] if is_own and not head.extreme else []
        if edge is not None and edge.relation and not (edge.is_unique and is_value(head)):
            return [(with_rank(head, rank), 0)]
        counts = [
            Aggregate("count", path_text((hop_along(each),)))
            for sort in sorted(head.sorts)
            for each in self._graph.leaving.get(sort, [])
            if each.backward and not each.is_single and each.relation not in self._graph.declared
        ]
        return [
            (with_rank(head, rank._replace(measure=each, by_frequency=False)), STEP)
            for each in counts
        ]

    def ranked_by(self, head: Things, other: Things) -> Attached:
        """ "The top 5 customers by total spent"."""
        rank = head.rank
        if rank is None or rank.by_frequency or other.options or other.bound or other.extreme:
            return []
        is_time = other.edge is not None and holds_time(other.edge)
        extreme = rank._replace(by_frequency=not is_time)
        measures = self.measures(head, _WITH, other._replace(extreme=extreme))
        if is_time and rank.measure is not None:  # "oldest" is the most age, but the least date
            measures = [each for each in measures if each[0] == rank.measure]
        return [(head._replace(rank=rank._replace(measure=each)), cost) for each, cost in measures]

    def measures(self, head: Things, link: Link, other: Things) -> list[tuple[Measure, int]]:
        """`other` for each of `head`, which may be values that rows share."""
        own, theirs = head.edge, other.sorts if other.edge is None else {other.edge.source}
        is_an_end = own is not None and own.source in theirs and self._graph.has_rival(own)
        if own is not None and own.source in head.sorts:
            # A total "by manager" is that of her reports, but a salary is her own.
            is_an_end = is_an_end and own.is_single and bool(other.fold)
        is_an_end = is_an_end and own is not None and not own.backward
        if not (is_value(head) or is_an_end) or head.owner is None:  # "origins by total flights"
            return self._conditions.measures(head, link, other)
        via = turned(role_hops(head))
        return self._conditions.measures(head.owner, Link(preposition=COMPOUND), other, via)


def _prepositions_before(test: Test, role: Things) -> tuple[str, ...]:
    """A date may be "in 2023", but "a total in 2023" is no total of 2023."""
    if test.op in TEXT_TESTS:
        return ("", "with")
    is_time = role.edge is not None and (holds_time(role.edge) or role.edge.is_ordinal)
    return ("", "of", "at", "in", "on") if is_time else ("", "of", "at")


def _is_countable(head: Things, link: Link, test: Test) -> bool:
    is_plain = head.form == "noun" and not (
        is_measured(head) or is_quantity(head) or head.is_closed
    )
    return is_plain and link.relative == MORE_THAN and test.adjective is None
