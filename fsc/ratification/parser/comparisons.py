"""A test, such as "after 2005" or "larger than Egypt", as a condition on one column's values."""

from decimal import Decimal
from typing import Final

from ...query.tree import TEXT_TESTS, Every, Fold, Query
from ..general.grammar_words import SCALES
from ..general.units import converted
from ..lexicon.edges import Edge
from ..lexicon.senses import Moment, Sense
from ..lexicon.times import holds_time
from .meaning import Filter, Test, Things, combined, is_bare, is_measured, is_value, negated
from .queries import Queries, hop_along, path_text, role_hops

_TURNED: Final = {">": "<", "<": ">", ">=": "<=", "<=": ">="}


def comparisons(edge: Edge, test: Test, queries: Queries) -> list[Filter]:
    """None if they do not fit, and several if the test can be taken in several ways."""
    op, operand = test.op, test.operand
    if op in TEXT_TESTS:
        return text_filters(test) if edge.is_value or edge.is_open else []
    if edge.type not in ("number", "date") or (
        test.is_of_time and not (holds_time(edge) or edge.is_ordinal)
    ):
        return []
    if test.adjective is not None:
        ways = [is_turned for each, is_turned, _ in test.adjective.measures if each is edge]
        if not ways or (ways[0] and operand is not None and operand.moment is None):
            return []
        op = _TURNED[op] if ways[0] else op
    if test.than is not None:
        return [Filter(op, value=each) for each in _operands(edge, op, test.than, queries)]
    if operand is None:
        return []
    if test.upper is None:
        return _with_literal(edge, op, operand)
    low, high = _with_literal(edge, ">=", operand), _with_literal(edge, "<=", test.upper)
    return [Filter("all", parts=(low[0], high[0]))] if low and high else []


def text_filters(test: Test) -> list[Filter]:
    each = [Filter(test.op, value=text.text) for text in (test.operand, test.upper) if text]
    return [combined("any", each)] if each else []


def _with_literal(edge: Edge, op: str, operand: Sense) -> list[Filter]:
    if edge.type == "date":
        return [] if operand.moment is None else [_with_moment(op, operand.moment)]
    is_place = operand.category == "ordinal" and edge.is_ordinal
    number = number_in(operand, edge.words) if operand.category == "number" or is_place else None
    return [] if number is None else [Filter(op, value=number)]


def number_in(sense: Sense, column: list[str]) -> Decimal | None:
    """ "3 million" is 3 in a column of millions, and "3 minutes" 180 in one of seconds."""
    number = sense.number if sense.text in column else sense.number * SCALES.get(sense.text, 1)
    return number if sense.unit is None else converted(number, sense.unit, column)


def _with_moment(op: str, moment: Moment) -> Filter:
    if moment.start == moment.end:
        return Filter(op, value=moment.start)
    if op in ("=", "!="):
        during = Filter(
            "all", parts=(Filter(">=", value=moment.start), Filter("<", value=moment.end))
        )
        return during if op == "=" else negated(during)
    if op in (">", "<="):
        return Filter(">=" if op == ">" else "<", value=moment.end)
    return Filter(op, value=moment.start)


def _operands(edge: Edge, op: str, than: Things, queries: Queries) -> list[Query]:
    if than.options:
        return []
    if than.form == "unsaid":  # "above average"
        path = path_text((hop_along(edge),))
        return [] if edge.is_open else [Fold(Every(edge.source), than.fold, path)]
    if than.form == "value" and than.edge is not None and than.edge.type != "text":
        return []
    if than.form == "value":
        than = queries.as_owner(than)
    if is_value(than):
        assert than.edge is not None and than.owner is not None
        if than.edge.type != edge.type or than.filters:
            return []
        if is_measured(than):
            answer = queries.answer(than)
            return [answer] if isinstance(answer, Fold) else []
        if is_bare(than.owner):
            return []
        source, path = queries.of(than.owner), path_text(role_hops(than))
        than = than.owner._replace(determiner=than.determiner or than.owner.determiner)
    elif is_measured(than) or not (edge.is_open or edge.source in than.sorts):
        return []
    else:
        source, path = queries.of(than), path_text((hop_along(edge),))
    every, some = ("max", "min") if op in (">", ">=") else ("min", "max")
    is_one = than.form == "name" or than.rank is not None
    # "Older than any engineer" is said for both.
    functions = [every] if is_one or than.determiner == "all" else [every, some]
    if than.determiner == "some":
        functions = [some]
    return [] if source is None else [Fold(source, function, path) for function in functions]
