"""A result as a data frame."""

import re
from decimal import Decimal
from importlib import import_module
from typing import Any, Final

import pyarrow

from ...errors import InputError
from ...facts.knowledge import Knowledge
from ...facts.values import Values
from ...query.hops import hops_of
from ...query.tree import Aggregate, Fold, Measure, Table
from ..evidence import Evidence
from ..played import Played
from ..reading import column_names

_LIBRARIES: Final = ("pandas", "polars", "pyarrow")
_PLAIN_NUMBER: Final = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_NO_AMOUNT: Final = re.compile(r"^0[0-9]|, ")  # a code such as 007, or several values


def frame_of(turn: Played, evidence: Evidence, library: str, chains: bool) -> Any:
    if library not in _LIBRARIES:
        raise InputError(f"the library is one of {', '.join(_LIBRARIES)}, not {library!r}")
    if turn.refusal is not None and turn.refusal.reason != "empty_region":
        # An empty frame would pass for an answer.
        raise InputError(f"the question was refused, so it has no frame. {turn.refusal.message}")
    try:
        module = import_module(library)
    except ImportError as error:
        cause = f'this needs {library}: run pip install {library}, or use to_frame("pyarrow")'
        raise InputError(cause) from error
    table = pyarrow.table(_facts(evidence) if chains else _answers(turn))
    if library == "pandas":
        return table.to_pandas()
    return module.DataFrame(table) if library == "polars" else table


def _facts(evidence: Evidence) -> dict[str, Any]:
    rows = [
        [answer, *fact, origin]
        for answer, chain in evidence.chains.items()
        for fact, origin in zip(chain, evidence.origins[answer], strict=True)
    ]
    names = ("answer", "head", "relation", "tail", "origin")
    return {name: _texts([row[at] for row in rows]) for at, name in enumerate(names)}


def _answers(turn: Played) -> dict[str, Any]:
    query, knowledge = turn.intent and turn.intent.query, turn.space.knowledge
    answers: list[str | None] = list(turn.walk.answers)
    if isinstance(query, Fold):
        inner = query.path
        is_own = isinstance(inner, str) or query.function not in ("min", "max")
        measure = Aggregate(query.function, inner if isinstance(inner, str) else "")
        return {"answer": _column(answers, measure if is_own else inner, knowledge)}
    if not isinstance(query, Table):
        return {"answer": _texts(answers)}
    columns: dict[str, Any] = {}
    for at, name in enumerate(column_names(query, knowledge)):
        cells = [row[at] for row in turn.walk.rows or []]
        column = _column(cells, query.measures[at - 1], knowledge) if at else _texts(cells)
        columns[f"{name} {at + 1}" if name in columns else name] = column
    return columns


def _texts(cells: list[str | None]) -> Any:
    return pyarrow.array(cells, pyarrow.string())


def _column(cells: list[str | None], measure: Measure, knowledge: Knowledge) -> Any:
    """Numbers if every cell is one, and otherwise the text of each."""
    values = _numbers_at(measure if isinstance(measure, str) else measure.path, knowledge)
    found: dict[str, Decimal | None] = dict.fromkeys(filter(None, cells))
    for cell in found:
        if isinstance(measure, str):
            found[cell] = (
                None if not values or _NO_AMOUNT.search(cell) else values.key(cell, "number")
            )
        elif _PLAIN_NUMBER.fullmatch(cell) and (values or measure.function not in ("min", "max")):
            found[cell] = Decimal(cell)
    numbers = {cell: x for cell, x in found.items() if x is not None and abs(x) < 2**53}
    if not numbers or len(numbers) < len(found):
        return _texts(cells)
    typed = int if all(number % 1 == 0 for number in numbers.values()) else float
    return pyarrow.array([typed(numbers[cell]) if cell else None for cell in cells])


def _numbers_at(path: str, knowledge: Knowledge) -> Values | None:
    """The values that a path ends at, if they are numbers."""
    hops, facts = hops_of(path), knowledge.facts
    if not hops or hops[-1].backward:
        return None
    spellings = [
        x for each in knowledge.relations.matching(hops[-1].relation) for x in each.spellings
    ]
    types = {join.type for join in facts.schema.joins if join.relation in spellings}
    return facts.values(spellings[0]) if types == {"number"} and len(spellings) == 1 else None
