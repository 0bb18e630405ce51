"""What makes a tree a query, whichever facts it is asked of."""

import re
from decimal import Decimal
from typing import Final

from ..errors import InputError, LimitError
from ..facts.vocabulary import closest, did_you_mean
from .tree import (
    COMPARISONS,
    FUNCTIONS,
    TEXT_TESTS,
    Aggregate,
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

MAX_QUERY_NESTING: Final = 100
MAX_QUERY_LENGTH: Final = 10_000
MAX_DIGITS: Final = 400  # on either side of the point: more than any float has

_NOT_TEXT: Final = re.compile(r"[\0\ud800-\udfff]")


def bare_subject(query: Query) -> str:
    """The name in a well-formed `name(a).follow(path)`, or else nothing."""
    if type(query) is not Follow or type(query.source) is not Name or query.leave_out is not False:
        return ""
    subject, path = query.source.name, query.path
    return subject if type(subject) is type(path) is str and path else ""


def checked_text(query: Query) -> str:
    """The text of `query`. Raises an InputError if it makes no sense, or is past a limit."""
    pending, seen = [(query, 1)], 0
    while pending:
        node, depth = pending.pop()
        seen += 1
        if depth > MAX_QUERY_NESTING:
            raise too_deep()
        if seen > MAX_QUERY_LENGTH:  # a part that is used twice counts twice
            raise too_long()
        check_node(node)
        pending.extend([(part, depth + 1) for part in node.parts()])
    text = str(query)
    if len(text) > MAX_QUERY_LENGTH:
        raise too_long()
    return text


def too_deep() -> LimitError:
    return LimitError(f"the query nests deeper than the limit of {MAX_QUERY_NESTING}")


def too_long() -> LimitError:
    return LimitError(f"the query is longer than the limit of {MAX_QUERY_LENGTH:,} characters")


def check_node(node: Query) -> None:
    """Check the arguments of `node`, but not theirs."""
    if isinstance(node, Step):
        _check_things(node.source)
    match node:
        case Name(text) | Every(text):
            _check_text(text, "a name")
            if not text.strip():
                raise InputError("a name cannot be blank")
        case Follow(_, path, leave_out):
            _check_text(path, "a path")
            if not isinstance(leave_out, bool):
                raise InputError(f"leave_out is True or False, not {leave_out!r}")
        case Having(_, path, other):
            _check_text(path, "a path")
            if other is not None:
                _check_things(other)
        case Where(_, measure, op, value):
            _check_measure(measure)
            _check_choice(op, "comparison", COMPARISONS + TEXT_TESTS)
            _check_operand(op, value)
        case Top(_, n, measure):
            _check_measure(measure)
            if type(n) is not int or n < 1:
                raise InputError(f"top and bottom take a whole number from 1, not {n!r}")
        case Fold(_, function, path):
            _check_choice(function, "function", FUNCTIONS)
            _check_measure(path)
        case Table(_, measures):
            for measure in measures:
                _check_measure(measure)
        case Pair(left, right):
            _check_things(left)
            _check_things(right)


def _check_things(value: object) -> None:
    if not isinstance(value, Query):
        raise InputError(f"{value!r} is not a query. Start one with name(...) or every(...)")
    if isinstance(value, Fold | Table):
        gives = "a table" if isinstance(value, Table) else "one value"
        raise InputError(f"{value.call()} gives {gives}, so it must come last")


def _check_text(value: object, what: str) -> None:
    if not isinstance(value, str):
        raise InputError(f"{what} is text in quotes, not {value!r}")
    if _NOT_TEXT.search(value):
        raise InputError(f"{what} holds a NUL character or bytes that are not text")


def _check_choice(value: object, what: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        hint = did_you_mean(closest(str(value), list(choices))[:1])
        raise InputError(f"{value!r} is not a {what}.{hint or ' Use one of: ' + ' '.join(choices)}")


def _check_measure(measure: object) -> None:
    if not isinstance(measure, Aggregate):
        _check_text(measure, "a path")
        return
    _check_choice(measure.function, "function", FUNCTIONS)
    _check_text(measure.path, "a path")
    if measure.among is not None:
        _check_things(measure.among)


def _check_operand(op: str, value: object) -> None:
    if isinstance(value, str) or (op in TEXT_TESTS and not isinstance(value, Query)):
        _check_text(value, f"the value for {op}")
    elif isinstance(value, int | Decimal):
        number = Decimal(value)
        if not number.is_finite() or abs(number.adjusted()) > MAX_DIGITS:
            raise InputError(f"a number must be finite, and within {MAX_DIGITS} digits of 1")
    elif isinstance(value, Table) or not isinstance(value, Query):
        raise InputError("a value is text, a number, True, False or a query that gives one value")
