"""The columns that tell rows apart, and each row's id, which no change of order alters."""

from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .links import Link
from .model import WideTable
from .roles import edge_ends
from .words import is_id, is_named_for


def key_columns(
    table: WideTable, links: list[Link], incoming: list[Link], label: list[str]
) -> list[str]:
    """The first candidate that every row fills with a value of its own, or none."""
    if (given := table.rules.key) is not None:
        if given and not table.identifies(table.combined(given)):
            cause = f"{', '.join(given)} is blank or repeated in some rows"
            raise InputError(f"the pack's tables.{table.name}.key: {cause}")
        return given
    candidates = _candidates(table, links, incoming, label)
    return next((key for key in candidates if key and table.identifies(table.combined(key))), [])


def _candidates(
    table: WideTable, links: list[Link], incoming: list[Link], label: list[str]
) -> Iterator[list[str]]:
    yield table.primary_key
    linked = [name for name in table.names if any(name in link.columns for link in links)]
    own = [name for name in table.names if name not in linked]
    yield from ([name] for name in own if is_id(name) and is_named_for(name, table.kind))
    referred = Counter(name for link in incoming for name in link.target_columns)
    yield from ([name] for name in sorted(own, key=lambda n: -referred[n]) if referred[name])
    first = [name for name in table.names[:1] if name in own and name not in edge_ends(own)]
    yield [name for name in first if is_id(name) or table.columns[name].type == "text"]
    yield label
    yield linked if len(linked) > 1 else edge_ends(table.names)


def row_ids(table: WideTable, key: list[str]) -> list[str]:
    """`Kind:key`. With no key it is `Kind:#` and a digest of the row, numbered among its equals."""
    prefix = f"{table.kind}:"
    if key:
        return [prefix + cell for cell in table.combined(key).cells(table.height)]
    seen: Counter[int] = Counter()
    ids = []
    for digest in _digests(table).tolist():
        seen[digest] += 1
        copy = f"-{seen[digest]}" if seen[digest] > 1 else ""
        ids.append(f"{prefix}#{digest:016x}{copy}")
    return ids


def _digests(table: WideTable) -> NDArray[np.uint64]:
    """A sum over the row's cells, so that neither row order nor column order matters."""
    sums = np.zeros(table.height, np.uint64)
    for name, column in table.columns.items():
        each = (blake2b(f"{name}\0{v}".encode(), digest_size=8).digest() for v in column.values)
        np.add.at(sums, column.rows, np.frombuffer(b"".join(each), "<u8")[column.codes])
    return sums
