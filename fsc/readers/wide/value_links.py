"""Links that no name proposes: a column of texts that are the names of another table's rows."""

from collections.abc import Sequence
from typing import Final

from .links import Link
from .model import WideTable
from .texts import MISSING
from .words import NAME_WORDS, is_named_for, squashed

_FEWEST: Final = 8  # names found; fewer may agree by chance
_ENOUGH: Final = 0.6  # of the column's distinct values


def link_by_values(table: WideTable, name: str, tables: Sequence[WideTable]) -> Link | None:
    """None unless just one table fits. The column is not the table's own name."""
    column = table.columns[name]
    if column.type != "text" or len(column.values) < _FEWEST or is_named_for(name, table.kind):
        return None
    links = [_fitting(table, name, target) for target in tables if target is not table]
    found = [link for link in links if link is not None]
    return found[0] if len(found) == 1 else None


def _fitting(table: WideTable, name: str, target: WideTable) -> Link | None:
    """Where the target's names repeat, a column that both tables have may tell them apart."""
    label = next((each for each in target.names if _is_its_name(each, target)), None)
    if label is None:
        return None
    shared = [each for each in table.names if each in target.names and _is_its_name(each, table)]
    for also in ([], shared[:1]):
        theirs = target.combined([label, *also])
        if target.identifies(theirs) and not (also and table.columns[name].is_list):
            rows = theirs.rows_of(table.combined([name, *also]).values)
            found = int((rows != MISSING).sum())
            if found >= max(_FEWEST, _ENOUGH * len(rows)):
                return Link(name, [name, *also], target, [label, *also], is_inferred=True)
    return None


def _is_its_name(column: str, table: WideTable) -> bool:
    return squashed(column).endswith(tuple(NAME_WORDS)) and is_named_for(column, table.kind)
