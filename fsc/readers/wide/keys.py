"""The columns that tell rows apart, and each row's id, which no change of order alters."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ...errors import InputError
from .links import Link
from .model import WideTable, texts_of
from .roles import edge_ends
from .texts import Digests, Texts, mixed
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
    yield [table.one_thing_by] if table.one_thing_by else table.primary_key
    linked = [name for name in table.names if any(name in link.spoken_for for link in links)]
    own = [name for name in table.names if name not in linked]
    yield from ([name] for name in own if is_id(name) and is_named_for(name, table.kind))
    referred = Counter(name for link in incoming for name in link.target_columns)
    yield from ([name] for name in sorted(own, key=lambda n: -referred[n]) if referred[name])
    first = [name for name in table.names[:1] if name in own and name not in edge_ends(own)]
    yield [name for name in first if is_id(name) or table.columns[name].type == "text"]
    yield label
    yield linked if len(linked) > 1 else edge_ends(table.names)


def row_ids(table: WideTable, key: list[str]) -> Texts:
    """`Kind:key`. With no key it is `Kind:#` and a digest of the row, numbered among its equals."""
    if key:
        column = table.combined(key)
        return column.values.taken(column.codes, f"{table.kind}:")
    digests = _digests(table)
    digits = digests.astype(">u8").tobytes().hex(" ", 8).split()
    order = np.argsort(digests, kind="stable")
    ordered = digests[order]
    copies = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    for row, copy in zip(order[copies > 0].tolist(), copies[copies > 0].tolist(), strict=True):
        digits[row] += f"-{copy + 1}"
    return texts_of(digits).taken(np.arange(table.height), f"{table.kind}:#")


def _digests(table: WideTable) -> Digests:
    """A sum over the row's cells, so that neither row order nor column order matters."""
    sums = np.zeros(table.height, np.uint64)
    for name, column in table.columns.items():
        each = mixed(column.values.digests() ^ Texts([name]).digests())
        np.add.at(sums, column.rows, each[column.codes])
    return sums
