"""Read the text of a query. It is parsed as Python, and never run."""

import ast
import inspect
import warnings
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any, Final

from ..errors import InputError, LimitError
from ..facts.vocabulary import closest, did_you_mean, quoted
from .checks import MAX_QUERY_LENGTH, MAX_QUERY_NESTING, check_node, too_deep, too_long
from .tree import FUNCTIONS, Aggregate, Both, Either, Query, Without, every, name

_METHODS: Final = ["follow", "having", "where", "top", "bottom", *FUNCTIONS, "table"]
_OPERATORS: Final = {ast.BitAnd: Both, ast.BitOr: Either, ast.Sub: Without}
_FUNCTIONS: Final[dict[str, Callable[..., Any]]] = {
    "name": name,
    "every": every,
    **{function: partial(Aggregate, function) for function in FUNCTIONS},
}
_START: Final = 'A query starts with name("...") or every("...")'


def parse_query(text: str) -> Query:
    """The query that `text` writes. Bad text raises an InputError that gives the column."""
    if len(text) > MAX_QUERY_LENGTH:
        raise too_long()
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.indent = len(text.lstrip("\r\n")) - len(text.lstrip())

    def read(self) -> Query:
        try:
            with warnings.catch_warnings(action="error"):  # as for an unknown escape
                body = ast.parse(self.text, mode="eval").body
        except SyntaxError as error:
            if "too many nested" in error.msg:
                raise too_deep() from error
            cause = error.msg if self.text else "it is empty"
            column = error.offset or len(self.text) + 1
            raise self._error_at(error.lineno or 1, column, f"{cause}. {_START}") from error
        except (RecursionError, MemoryError) as error:  # how Python's own parser gives up
            raise too_deep() from error
        except ValueError as error:
            raise InputError(
                "the query holds a NUL character or bytes that are not text"
            ) from error
        return self._query(body, 1)

    def _query(self, node: ast.expr, depth: int) -> Query:
        value = self._value(node, depth)
        if not isinstance(value, Query):
            raise self._error(node, f"{value!r} is not a query. {_START}")
        return value

    def _value(self, node: ast.expr, depth: int) -> object:
        match node:
            case ast.Constant(str() | bool() | int() | None as value):
                return value
            case ast.Constant(float()):
                return self._decimal(node)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return -number
            case ast.UnaryOp(ast.USub(), ast.Constant(float()) as unsigned):
                return self._decimal(unsigned).copy_negate()
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._call(node, _OPERATORS[type(op)], [left, right], [], depth)
            case ast.Call(ast.Name(word) as callee, arguments, keywords):
                if word not in _FUNCTIONS:
                    raise self._unknown(callee, word, "function", list(_FUNCTIONS))
                inner = depth - (word in FUNCTIONS)  # a measure is no level of the tree
                if inner < depth and arguments and isinstance(arguments[0], ast.Call):
                    raise self._error(node, f"write it after the query, as in every(...).{word}()")
                return self._call(callee, _FUNCTIONS[word], arguments, keywords, inner)
            case ast.Call(ast.Attribute(source, word) as callee, arguments, keywords):
                if word not in _METHODS:
                    raise self._unknown(callee, word, "method", _METHODS)
                if depth > MAX_QUERY_NESTING:
                    raise too_deep()
                method = getattr(self._query(source, depth + 1), word)
                return self._call(callee, method, arguments, keywords, depth)
            case ast.Attribute(_, word):
                if word in _METHODS:
                    raise self._error(node, f"{word} needs parentheses")
                raise self._unknown(node, word, "method", _METHODS)
            case ast.Name(word):
                hint = did_you_mean(closest(word, [*_FUNCTIONS, "True", "False"])[:1])
                raise self._error(node, f"{word} is not in quotes.{hint}")
            case ast.BinOp() | ast.BoolOp() | ast.UnaryOp():
                raise self._error(node, "the operators are & (both), | (either) and - (without)")
            case ast.Compare():
                raise self._error(node, 'compare as in where("size", ">", 10)')
        raise self._error(node, f"this has no place in a query. {_START}")

    def _call(
        self,
        node: ast.expr,
        build: Callable[..., Any],
        arguments: list[ast.expr],
        keywords: list[ast.keyword],
        depth: int,
    ) -> object:
        if depth > MAX_QUERY_NESTING:
            raise too_deep()
        values = [self._value(argument, depth + 1) for argument in arguments]
        named = {keyword.arg or "**": self._value(keyword.value, depth + 1) for keyword in keywords}
        try:
            built = build(*values, **named)
        except TypeError as error:
            takes = ", ".join(inspect.signature(build).parameters) or "no arguments"
            raise self._error(node, f"wrong arguments: it takes {takes}") from error
        try:
            if isinstance(built, Query):
                check_node(built)
        except LimitError:
            raise
        except InputError as error:
            raise self._error(node, str(error)) from error
        return built

    def _decimal(self, node: ast.expr) -> Decimal:
        """From the digits as typed, since the float has already rounded them."""
        try:
            return Decimal(ast.get_source_segment(self.text, node) or "")
        except ArithmeticError as error:
            raise self._error(node, "this number is too large") from error

    def _unknown(self, node: ast.expr, word: str, what: str, choices: list[str]) -> InputError:
        hint = did_you_mean(closest(word, choices)[:1]) or f" They are: {', '.join(choices)}."
        return self._error(node, f"no {what} is named {quoted(word)}.{hint}")

    def _error(self, node: ast.expr, cause: str) -> InputError:
        line, offset = node.lineno, node.col_offset
        if isinstance(node, ast.Attribute):
            line, offset = (
                node.end_lineno or 1,
                (node.end_col_offset or 0) - len(node.attr.encode()),
            )
        before = self.text.encode().splitlines()[line - 1][:offset]  # `ast` counts bytes
        return self._error_at(line, len(before.decode(errors="ignore")) + 1, cause)

    def _error_at(self, line: int, column: int, cause: str) -> InputError:
        place = f"line {line}, column {column}" if line > 1 else f"column {column + self.indent}"
        return InputError(f"cannot read the query at {place}: {cause}")
