"""A query as a tree. Start from `name` or `every`; `str(query)` is the Python that builds it."""

import json
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import ClassVar, Final, TypeAlias

from .boxes import box, in_notebook, leading_to, stacked

COMPARISONS: Final = ("=", "!=", "<", "<=", ">", ">=")
TEXT_TESTS: Final = ("contains", "starts_with", "ends_with")
FUNCTIONS: Final = ("count", "sum", "mean", "min", "max")

Measure: TypeAlias = "str | Aggregate"
Operand: TypeAlias = "str | int | Decimal | bool | Query"

_AGGREGATE: Final = re.compile(rf"\s*({'|'.join(FUNCTIONS)})\((.*)\)\s*", re.DOTALL)


class Query:
    """Some things, or a number or a table made from them. Every method gives a new query.

    A *path* names relations to follow, as in `"^depends_on+/owner"`; the empty path is the thing
    itself. A *measure* is a path to a value, or `"count(path)"`, `"sum(path)"` and so on.
    """

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]] = ()  # the fields

    def follow(self, path: str, leave_out: bool = False) -> "Follow":
        """Where `path` leads from any of these. With `leave_out`, no hop may land on one."""
        return Follow(self, path, leave_out)

    def having(self, path: str, other: "Query | None" = None) -> "Having":
        """Those from which `path` leads anywhere, or into `other`."""
        return Having(self, path, other)

    def where(self, measure: Measure, op: str, value: "Operand | float | date") -> "Where":
        """Those with a value that compares so. `value` may be a query that gives one value."""
        if isinstance(value, float):
            value = Decimal(str(value))
        elif isinstance(value, date):
            value = value.isoformat()
        return Where(self, _measure(measure), "=" if op == "==" else op, value)

    def top(self, n: int, measure: Measure = "") -> "Top":
        """The `n` with the highest values. A tie at the cut keeps all that tie."""
        return Top(self, n, _measure(measure))

    def bottom(self, n: int, measure: Measure = "") -> "Top":
        """The `n` with the lowest values."""
        return Top(self, n, _measure(measure), lowest=True)

    def count(self) -> "Fold":
        return Fold(self, "count")

    def sum(self, path: Measure = "") -> "Fold":
        return Fold(self, "sum", _measure(path))

    def mean(self, path: Measure = "") -> "Fold":
        return Fold(self, "mean", _measure(path))

    def min(self, path: Measure = "") -> "Fold":
        return Fold(self, "min", _measure(path))

    def max(self, path: Measure = "") -> "Fold":
        return Fold(self, "max", _measure(path))

    def table(self, *measures: Measure) -> "Table":
        """A row for each thing: the thing, then each measure."""
        return Table(self, tuple(map(_measure, measures)))

    def __and__(self, other: "Query") -> "Both":
        return Both(self, other)

    def __or__(self, other: "Query") -> "Either":
        return Either(self, other)

    def __sub__(self, other: "Query") -> "Without":
        return Without(self, other)

    def parts(self) -> "list[Query]":
        """The queries that this one is made from, those inside its measures too."""
        found = []
        for field in self.__match_args__:
            value = getattr(self, field)
            for item in value if isinstance(value, tuple) else (value,):
                inner = item.among if isinstance(item, Aggregate) else item
                if isinstance(inner, Query):
                    found.append(inner)
        return found

    def with_parts(self, parts: "list[Query]") -> "Query":
        """This query, made from other `parts`."""
        others = iter(parts)

        def swapped(value: object) -> object:
            if isinstance(value, tuple):
                return tuple(map(swapped, value))
            if isinstance(value, Aggregate) and value.among is not None:
                return Aggregate(value.function, value.path, next(others))
            return next(others) if isinstance(value, Query) else value

        return type(self)(*[swapped(getattr(self, field)) for field in self.__match_args__])

    def tree(self) -> "list[Query]":
        """This query, its parts, their parts, and so on."""
        found = [self]
        for query in found:
            found += query.parts()
        return found

    def _repr_html_(self) -> str:
        return in_notebook(self._boxes())

    def _boxes(self) -> str:
        return box(repr(self))


@dataclass(frozen=True, slots=True, repr=False)
class Aggregate:
    """A measure: one number for each thing, from all that `path` leads to from it.

    `among` keeps only the ends (for a count), or the holders of the values, that are in it.
    """

    function: str
    path: str
    among: Query | None = None

    def __repr__(self) -> str:
        return self.function + _arguments(self.path, self.among)


@dataclass(frozen=True, slots=True, repr=False)
class Name(Query):
    name: str

    def __repr__(self) -> str:
        return f"name({literal(self.name)})"


@dataclass(frozen=True, slots=True, repr=False)
class Every(Query):
    kind: str

    def __repr__(self) -> str:
        return f"every({literal(self.kind)})"


@dataclass(frozen=True, slots=True, repr=False)
class Step(Query):
    """A query that is a method called on `source`."""

    source: Query

    def call(self) -> str:
        """The text of that call alone, as in `where("size", ">", 10)`."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{_operand(self.source)}.{self.call()}"

    def _boxes(self) -> str:
        return leading_to(self.source._boxes(), self.call())


@dataclass(frozen=True, slots=True, repr=False)
class Follow(Step):
    path: str
    leave_out: bool = False

    def call(self) -> str:
        return f"follow({literal(self.path)}{', leave_out=True' if self.leave_out else ''})"


@dataclass(frozen=True, slots=True, repr=False)
class Having(Step):
    path: str
    other: Query | None = None

    def call(self) -> str:
        return "having" + _arguments(self.path, self.other)


@dataclass(frozen=True, slots=True, repr=False)
class Where(Step):
    measure: Measure
    op: str
    value: Operand

    def call(self) -> str:
        return "where" + _arguments(self.measure, self.op, self.value)


@dataclass(frozen=True, slots=True, repr=False)
class Top(Step):
    n: int
    measure: Measure
    lowest: bool = False

    def call(self) -> str:
        return ("bottom" if self.lowest else "top") + _arguments(self.n, self.measure)


@dataclass(frozen=True, slots=True, repr=False)
class Fold(Step):
    function: str
    path: Measure = ""

    def call(self) -> str:
        return self.function + _arguments(self.path or None)


@dataclass(frozen=True, slots=True, repr=False)
class Table(Step):
    measures: tuple[Measure, ...]

    def call(self) -> str:
        return "table" + _arguments(*self.measures)


@dataclass(frozen=True, slots=True, repr=False)
class Pair(Query):
    """A query that is an operator between two others."""

    left: Query
    right: Query

    def call(self) -> str:
        """The operator and its right side, as in `- every("host")`."""
        return f"{_SIGNS[type(self)]} {_operand(self.right)}"

    def __repr__(self) -> str:
        left = self.left if type(self.left) is type(self) else _operand(self.left)
        return f"{left} {self.call()}"

    def _boxes(self) -> str:
        sides = stacked(self.left._boxes(), self.right._boxes())
        return leading_to(sides, f"{_SIGNS[type(self)]} {type(self).__name__.lower()}")


@dataclass(frozen=True, slots=True, repr=False)
class Both(Pair):
    pass


@dataclass(frozen=True, slots=True, repr=False)
class Either(Pair):
    pass


@dataclass(frozen=True, slots=True, repr=False)
class Without(Pair):
    pass


_SIGNS: Final[dict[type[Pair], str]] = {Both: "&", Either: "|", Without: "-"}
_quoted: Final = json.JSONEncoder(ensure_ascii=False).encode  # a JSON string is a Python one


def name(text: str) -> Name:
    """One thing, by its name, label or id."""
    return Name(text)


def every(kind: str) -> Every:
    """All things of a kind."""
    return Every(kind)


def swapped(query: Query, old: Query, new: Query) -> Query:
    """`query`, with `new` wherever it has `old`."""
    if query == old:
        return new
    return query.with_parts([swapped(part, old, new) for part in query.parts()])


def paths_in(query: Query) -> list[str]:
    """Every path that `query` follows or measures, less the empty one."""
    measures: list[Measure] = []
    for part in query.tree():
        if isinstance(part, Follow | Having | Fold):
            measures.append(part.path)
        elif isinstance(part, Where | Top):
            measures.append(part.measure)
        elif isinstance(part, Table):
            measures += part.measures
    return [path for each in measures if (path := each if isinstance(each, str) else each.path)]


def literal(value: object) -> str:
    """An argument as Python text. Equal numbers are written alike."""
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, Decimal):
        digits = f"{value:f}" if value else "0"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    return str(value)


def _arguments(*values: object) -> str:
    return f"({', '.join([literal(value) for value in values if value is not None])})"


def _operand(query: Query) -> str:
    return f"({query})" if isinstance(query, Pair) else repr(query)


def _measure(measure: Measure) -> Measure:
    """No path has a name before a parenthesis, so `"count(path)"` can only be an aggregate."""
    match = _AGGREGATE.fullmatch(measure) if isinstance(measure, str) else None
    return measure if match is None else Aggregate(match[1], match[2])
