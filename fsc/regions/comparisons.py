"""Which rows of a measure compare so with a value."""

import operator
import re
from bisect import bisect_left
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, Final, NamedTuple

import numpy as np

from ..errors import InputError
from ..facts.amounts import number_text
from ..facts.cells import ValueType, as_key
from ..facts.name_sets import NameSet, found_in
from ..facts.store import Rows
from ..query.tree import TEXT_TESTS, literal
from .measures import Cells, Exact, Measured, nearest_float

OPERATORS: Final[dict[str, Callable[[Any, Any], Any]]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OR_EQUAL: Final = {"<": "<=", ">": ">="}
_PERIOD: Final = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")
_EPOCH: Final = date(1970, 1, 1)


class Value(NamedTuple):
    """A date with no time is a period: from `exact` up to `end`."""

    type: ValueType
    exact: Exact
    text: str
    end: Decimal | None = None


def value_at(measured: Measured, row: int) -> Value:
    exact = measured.exact(row, measured.type)
    if measured.type == "number" and not isinstance(exact, str):
        return Value("number", exact, number_text(exact))
    return Value(measured.type, exact, measured.texts(slice(row, row + 1))[0])


def typed_value(given: str | int | Decimal, op: str, measured: Measured) -> Value:
    """A value from the text of a query, as the type of what it is compared with."""
    text = given if isinstance(given, str) else literal(given)
    if isinstance(given, bool):
        return Value("truth", Decimal(given), text)
    if op in TEXT_TESTS:
        return Value("text", text, text)
    period = _period(text)
    moment = None if period else as_key(text, "date")
    if (period or moment is not None) and measured.type == "date":
        return period or Value("date", moment or Decimal(0), text)
    if not isinstance(given, str):
        return Value("number", Decimal(given), text)
    is_exact = op in ("=", "!=") and isinstance(measured, Cells)
    if is_exact or not len(measured.owners) or measured.type in ("text", "truth"):
        return Value("text", text, text)
    number = as_key(text, "number") if measured.type == "number" else None
    if number is None:
        raise InputError(f"cannot compare {measured.type}s with {literal(given)}")
    return Value("number", number, text)


def _period(text: str) -> Value | None:
    """`2024`, `2024-03` and `2024-03-09` are a year, a month and a day."""
    match = _PERIOD.fullmatch(text)
    if match is None:
        return None
    year, month, day = (int(part or 1) for part in match.groups())
    try:
        first = date(year, month, day)
    except ValueError:
        return None
    if match[3]:
        last = first
    elif match[2] and month < 12:
        last = date(year, month + 1, 1) - timedelta(1)
    else:
        last = date(year, 12, 31)
    start, end = (first - _EPOCH).days, (last - _EPOCH).days + 1
    return Value("date", Decimal(start * 86_400), text, Decimal(end * 86_400))


def rows_where(measured: Measured, op: str, value: Value) -> Rows:
    if op in TEXT_TESTS:
        return _rows_with_text(measured, op, value.text.casefold())
    if value.type == "text" and op in ("=", "!=") and isinstance(measured, Cells):
        number = measured.numbered.names.number(value.text)
        is_named = measured.shown == number
        if measured.shown is not measured.tokens:
            is_named |= measured.tokens == number
        if measured.by_key is not None:
            is_named |= measured.by_key.tokens == number
        return np.flatnonzero(is_named if op == "=" else ~is_named)
    if value.end is None:
        return _compared(measured, op, value.type, value.exact)
    if op in ("<", ">="):
        return _compared(measured, op, "date", value.exact)
    if op in ("<=", ">"):
        return _compared(measured, "<" if op == "<=" else ">=", "date", value.end)
    keys = measured.keys("date")  # a period's ends are whole seconds, which floats hold exactly
    is_before, is_after = keys < float(value.exact), keys >= float(value.end)
    outside = is_before | is_after
    if op == "!=":
        return np.flatnonzero(outside)
    inside = ~outside & (keys == keys)
    if isinstance(measured, Cells):  # a cell may be just a year, among whole dates
        inside |= measured.shown == measured.numbered.names.number(value.text)
    return np.flatnonzero(inside)


def rows_among(cells: Cells, op: str, things: NameSet) -> Rows:
    """`=` is "one of `things`", and `!=` is "none of them"."""
    is_among = things.holds(cells.tokens)
    return (is_among if op == "=" else ~is_among).nonzero()[0]


def _compared(measured: Measured, op: str, type: ValueType, exact: Exact) -> Rows:
    keys, key = measured.keys(type), _key(measured, exact)
    loosely = keys == keys if op == "!=" else OPERATORS[_OR_EQUAL.get(op, op)](keys, key)
    if 16 * np.count_nonzero(loosely) > len(keys):
        loosely[_failing(measured, np.flatnonzero(keys == key), op, type, exact)] = False
        return np.flatnonzero(loosely)
    rows = np.flatnonzero(loosely)  # so few that only they need be looked at again
    failing = _failing(measured, rows[keys.take(rows) == key], op, type, exact)
    return rows[~found_in(failing, rows)] if len(failing) else rows


def _failing(measured: Measured, ties: Rows, op: str, type: ValueType, exact: Exact) -> Rows:
    """Those of some rows, whose floats equal the value's, that fail the exact comparison."""
    failed = np.zeros(len(ties), bool)
    undecided, alike = np.arange(len(ties)), measured.alike[ties]
    while len(undecided):  # nearly always once: equal floats are seldom different numbers
        same = alike == alike[0]
        if not OPERATORS[op](measured.exact(ties[undecided[0]], type), exact):
            failed[undecided[same]] = True
        undecided, alike = undecided[~same], alike[~same]
    return ties[failed]


def _key(measured: Measured, exact: Exact) -> float:
    if not isinstance(exact, str):
        return nearest_float(exact)
    if not isinstance(measured, Cells):
        return np.nan
    names = measured.numbered.names
    return bisect_left(range(names.count()), exact, key=names.name)


def _rows_with_text(measured: Measured, op: str, part: str) -> Rows:
    if isinstance(measured, Cells):
        texts, rows = measured.folded
    else:
        texts, rows = measured.texts(slice(None)), np.arange(len(measured.owners))
    if op == "contains":
        fits = [part in text for text in texts]
    elif op == "starts_with":
        fits = [text.startswith(part) for text in texts]
    else:
        fits = [text.endswith(part) for text in texts]
    return np.array(fits, bool)[rows].nonzero()[0]
