"""Tables that repeat a thing's row for each of its values, as one of rivers may for each state."""

from typing import Final

import numpy as np

from .model import Column, WideTable
from .words import NAME_WORDS, is_named_for, squashed

_FEWEST_REPEATED: Final = 3  # names; fewer may be namesakes
_SHARE_REPEATED: Final = 0.15  # of the rows


def repeated_thing(table: WideTable) -> tuple[str, str] | None:
    """The table's own name column, and the one text column in which rows of a name differ."""
    name, others = table.names[0], table.names[1:]
    names = table.columns[name]
    is_own_name = squashed(name).endswith(tuple(NAME_WORDS)) and is_named_for(name, table.kind)
    is_ruled = table.rules.key is not None or table.rules.shape == "edges"
    if is_ruled or not is_own_name or names.is_list:
        return None
    repeats = table.height - len(names.values)
    if len(names.codes) < table.height or repeats < _SHARE_REPEATED * table.height:
        return None
    if np.count_nonzero(np.bincount(names.codes) > 1) < _FEWEST_REPEATED:
        return None
    varying = [each for each in others if not _follows(table.columns[each], names, table.height)]
    telling = [each for each in others if len(table.columns[each].values) > 1]
    if len(varying) == 1 < len(telling) and table.columns[varying[0]].type == "text":
        return name, varying[0]
    return None


def _follows(column: Column, names: Column, height: int) -> bool:
    """Whether all the rows of a name have the same cell."""
    cells, of_name = column.by_row(height), np.empty(len(names.values), np.int32)
    of_name[names.codes] = cells
    return not column.is_list and bool((of_name[names.codes] == cells).all())
