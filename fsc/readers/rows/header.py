"""Which row is a table's header, when its words are not known beforehand."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Final

from ...facts.cells import as_date, as_number
from .layout import Row, filled, is_remark

_YEAR_OR_ORDINAL: Final = re.compile(r"(?:1[89]|2[01])\d\d|\d\d?")


def header_index(rows: Sequence[Row]) -> int:
    """The first row that is about as full as the rows of data. Those above it are titles."""
    body = [cells for _, cells in rows if not is_remark(cells)]
    counts = sorted(len(filled(cells)) for cells in body)
    usual = counts[(len(counts) - 1) * 3 // 4]
    lengths = Counter(len(cells) for cells in body if len(filled(cells)) >= usual)
    length = min(lengths.most_common(1)[0][0], usual)
    for index, (_, cells) in enumerate(rows):
        count = len(filled(cells)) + (not cells[0] and len(filled(cells)) > 1)
        if not is_remark(cells) and 3 * count > 2 * usual and len(cells) >= length:
            return index
    return 0


def looks_like_data(header: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether a first row holds values, or repeats what is under it, as names of columns do not."""
    values = [cell for cell in header if as_number(cell) is not None or as_date(cell, "day_first")]
    # Years, months or rounds may head columns, but they come in a run, after a column of names.
    is_run = len(values) > 1 and values in (sorted(values), sorted(values, key=_by_size))
    is_run = is_run and all(_YEAR_OR_ORDINAL.fullmatch(v) or as_date(v) for v in values)
    is_year = len(values) == 1 and len(values[0]) == 4 and values[0].startswith(("19", "20"))
    if values and (header[0] in values or not (is_run or is_year)):
        return True
    if len(header) == 2 and any(set(header) & set(c) and c != header for _, c in below):
        return True  # a node of one edge is a node of another
    for _, cells in below:
        same = sum(bool(cell) and cell == name for cell, name in zip(cells, header, strict=False))
        if 2 * same <= len(filled(header)) <= 4 * same:
            return True
    return False


def _by_size(cell: str) -> tuple[int, str]:
    return len(cell), cell
