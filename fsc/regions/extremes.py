"""The highest and lowest values. Floats narrow the search, and exact values decide it."""

from typing import Final

import numpy as np

from ..facts.arrays import run_starts
from ..facts.names import Numbers
from ..facts.store import Rows
from .measures import Exact, Floats, Measured

_SAMPLE_STEP: Final = 64


def best_row(measured: Measured, lowest: bool) -> int | None:
    """The row of the extreme value, if there is any value."""
    keys = measured.keys(measured.type)
    best = (np.fmin if lowest else np.fmax).reduce(keys, initial=np.nan)
    rows = (keys == best).nonzero()[0]
    return _decided(measured, rows, lowest) if len(rows) else None


def best_of_each(measured: Measured, lowest: bool) -> Rows:
    """For each owner that has a value, in order, the row of its extreme."""
    keys, owners = measured.keys(measured.type), measured.owners
    rows: Rows = (keys == keys).nonzero()[0]
    if measured.is_one_each:
        return rows
    rows = rows[np.lexsort((_best_first(keys[rows], lowest), owners[rows]))]
    opens = run_starts(owners[rows])
    best: Rows = rows[opens]
    run = opens.cumsum() - 1
    ties = keys[rows] == keys[best][run]
    for at in np.unique(run[ties & (measured.alike[rows] != measured.alike[best][run])]):
        start, end = run.searchsorted([at, at + 1])
        best[at] = _decided(measured, rows[start:end][ties[start:end]], lowest)
    return best


def ranked(measured: Measured, count: int, lowest: bool) -> Numbers:
    """The first `count` owners, best first and ties by name, with all that tie with the last."""
    type = measured.type
    keys = measured.keys(type)
    rows = (
        _contenders(keys, count, lowest) if measured.is_one_each else best_of_each(measured, lowest)
    )
    order = _best_first(keys[rows], lowest)
    if count < len(rows):
        rows = rows[order <= np.partition(order, count - 1)[count - 1]]
    known: dict[tuple[float, int], Exact] = {}
    exact: list[Exact] = []
    sames = zip(keys[rows].tolist(), measured.alike[rows].tolist(), strict=True)
    for row, same in zip(rows.tolist(), sames, strict=True):
        if same not in known:
            known[same] = measured.exact(row, type)
        exact.append(known[same])
    places = sorted(range(len(rows)), key=exact.__getitem__, reverse=not lowest)
    ties = [at for at in places[count:] if exact[at] == exact[places[count - 1]]]
    return measured.owners[rows[places[:count] + ties]]


def _contenders(keys: Floats, count: int, lowest: bool) -> Rows:
    """The rows that are as good as the last of the best in a sample. No other can make the cut."""
    sample = np.sort(_best_first(keys[::_SAMPLE_STEP], lowest))  # NaN comes last
    if count > len(sample) or np.isnan(sample[count - 1]):
        return (~np.isnan(keys)).nonzero()[0]
    fits = keys <= sample[count - 1] if lowest else keys >= -sample[count - 1]
    return np.flatnonzero(fits)


def _best_first(keys: Floats, lowest: bool) -> Floats:
    return keys if lowest else -keys


def _decided(measured: Measured, rows: Rows, lowest: bool) -> int:
    """The best of some rows whose floats are equal."""
    if len(rows) > 1:
        rows = rows[np.unique(measured.alike[rows], return_index=True)[1]]
    pick = min if lowest else max
    return int(pick(rows.tolist(), key=lambda row: measured.exact(row, measured.type)))
