"""Cells that hold several values: `Dutch,French`, `a; b`, `x|y` or `["a", "b"]`."""

import ast
import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Final

import numpy as np

from ...facts.cells import as_date, as_number
from ..text import clean
from .model import Column, WideTable
from .roles import is_relational
from .texts import MISSING, Texts
from .words import NAME_WORDS, is_plural, word_set, words

_Splitter = Callable[[str], list[str]]

_PROSE: Final = NAME_WORDS | word_set(
    "address location description detail note comment remark summary text message body reason"
    " date time"
)
_MEAN_LENGTH: Final = 30  # of items; longer ones are clauses
_USUAL: Final = 0.2
_TIGHT_COMMA: Final = re.compile(r",(?! )")
_NOT_A_LIST: Final = re.compile(r"://|[{}<>=]|&#?\w+;|\([^)]*[,;|]")
_ARRAY: Final = re.compile(r"""\[\s*(?:["'\d].*)?\]""", re.DOTALL)


def split_lists(table: WideTable) -> None:
    """Split the columns that the pack says are lists, and those whose cells show it."""
    whole = {*table.primary_key, *(table.rules.key or ()), *(table.rules.label or ())}
    whole.update(name for key in table.foreign_keys for name in key.columns)
    for name in table.names:
        column = table.columns[name]
        if name in table.rules.lists:
            mark = table.rules.lists[name]
            splitter = _at(mark) if mark else None
        else:
            splitter = None if name in whole or column.is_list else _inferred(table, name)
        if splitter is not None:
            table.columns[name] = _split(column, splitter)


def _at(mark: str) -> _Splitter:
    return lambda cell: cell.split(mark)


def _inferred(table: WideTable, name: str) -> _Splitter | None:
    column = table.columns[name]
    if column.values and all(map(_ARRAY.fullmatch, column.values)):
        return _array_items if all(map(_is_array, column.values)) else None
    says_many = is_plural(name) or is_relational(name)
    if _PROSE.intersection(words(name)) and (not says_many or _is_prose_plural(name)):
        return None
    return next(filter(None, (_splitter_at(mark, table, name, says_many) for mark in "|;,")), None)


def _splitter_at(mark: str, table: WideTable, name: str, says_many: bool) -> _Splitter | None:
    values = table.columns[name].values
    marked = values.having(mark)
    cells = marked.sample
    if says_many and mark == "," and any(map(_lists_numbers, cells)):
        return _at(mark)
    if not cells or not _could_be_lists(cells, mark, says_many):
        return None
    if mark == ",":
        # People write a space after a comma within a value: `Mercury, Freddie`.
        if 2 * sum(", " not in cell for cell in cells) > len(cells):
            return _TIGHT_COMMA.split
        is_list = says_many and _items_recur(table, name, cells, mark)
    elif says_many or len(marked) < _USUAL * len(values):
        is_list = says_many
    else:
        is_list = mark == "|" or _items_recur(table, name, cells, mark)
    return _at(mark) if is_list else None


def _could_be_lists(cells: list[str], mark: str, says_many: bool) -> bool:
    if any(map(_NOT_A_LIST.search, cells)) or 2 * sum(map(_is_one_value, cells)) >= len(cells):
        return False
    items = [item.strip() for cell in cells for item in cell.split(mark)]
    is_point = not says_many and all(as_number(item) is not None for item in items)  # 52.5,13.4
    return not is_point and sum(map(len, items)) <= _MEAN_LENGTH * len(items)


def _is_prose_plural(name: str) -> bool:
    """`notes` and `details` are one text, but `names` are several."""
    return words(name)[-1] in _PROSE - NAME_WORDS


def _lists_numbers(cell: str) -> bool:
    """`1,2,3`, or more groups of three than any amount has."""
    is_run = re.fullmatch(r"\d+(?:,\d+){2,}", cell) is not None
    return is_run and (as_number(cell) is None or cell.count(",") > 5)


def _is_one_value(cell: str) -> bool:
    """A number or a date, alone or among words: `1,200`, `3,5 kg`, `May 5, 2024`."""
    return as_date(cell, "day_first") is not None or any(
        as_number(cell, way) is not None or _numbers_hold_the_commas(cell)
        for way in ("number", "decimal_comma")
    )


def _numbers_hold_the_commas(cell: str) -> bool:
    return not re.search(r"[|;]|\D,|,\D", cell) and not re.fullmatch(r"[\d,]+", cell)


def _items_recur(table: WideTable, name: str, cells: list[str], mark: str) -> bool:
    """Whether items stand alone in other cells, or one is in two places of different lists."""
    lists = [[item.strip() for item in cell.split(mark)] for cell in cells]
    items = Texts([item for cell in lists for item in cell])
    found = (other.values.places_of(items) != MISSING for other in table.columns.values())
    enough = 0 if is_relational(name) else 0.5
    if table.columns[name].values.overlaps(items) or any(each.mean() > enough for each in found):
        return True
    # In `Smith, John` and `Jones, John` an item recurs too, but always in the same place.
    places = {(item, place) for cell in lists for place, item in enumerate(cell)}
    return max(Counter(item for item, _ in places).values()) > 1


def _parsed(cell: str) -> object:
    try:
        return json.loads(cell, parse_int=str, parse_float=str)
    except ValueError:
        return ast.literal_eval(cell)  # as pandas writes a list


def _is_array(cell: str) -> bool:
    try:
        _array_items(cell)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return False
    return True


def _array_items(cell: str) -> list[str]:
    items = _parsed(cell)
    if not isinstance(items, list) or not all(isinstance(item, str | int) for item in items):
        raise ValueError("not a flat list")
    return [clean(str(item)) for item in items]


def _split(column: Column, splitter: _Splitter) -> Column:
    parts = Column.of_lists([[item.strip() for item in splitter(cell)] for cell in column.values])
    counts = np.bincount(parts.rows, minlength=len(column.values))
    sizes, starts = counts[column.codes], (np.cumsum(counts) - counts)[column.codes]
    within = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    codes = parts.codes[np.repeat(starts, sizes) + within]
    return Column(parts.values, codes, np.repeat(column.rows, sizes), is_list=True)
