"""Facts from data frames: pandas, Polars, Arrow, or any other that Narwhals knows."""

import sys
from collections.abc import Mapping
from typing import Any

import narwhals
import pyarrow

from ...errors import InputError
from ...facts.builder import FactsBuilder
from ...facts.fact_set import Facts
from ..triples.fact_layout import FactLayout
from .as_triples import add_as_triples, plainly_lists_triples
from .from_arrow import table_of_arrow
from .from_values import value_text
from .model import WideTable, distinct_names
from .naming import ROW, name_tables
from .things import add_tables


def facts_of_frames(frames: Mapping[str, Any]) -> Facts:
    builder = FactsBuilder()
    tables = []
    for name, frame in frames.items():
        table, layout = _table(name, frame, builder.notes), FactLayout(name, None)
        if plainly_lists_triples(table, layout):
            add_as_triples(table, layout, builder)
        else:
            tables.append(table)
    name_tables(tables, {}, None)
    add_tables(tables, builder)
    return builder.build()


def _table(name: str, frame: Any, notes: list[str]) -> WideTable:
    if "pandas" in sys.modules and isinstance(frame, sys.modules["pandas"].DataFrame):
        frame = _with_plain_columns(frame)
    elif isinstance(frame, pyarrow.RecordBatch):
        frame = pyarrow.Table.from_batches([frame])
    try:
        found = narwhals.from_native(frame)
        data = (found.collect() if isinstance(found, narwhals.LazyFrame) else found).to_arrow()
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: cannot be read as a data frame: {error}") from error
    origin = "row {}" if name == ROW else f"{name} row {{}}"
    return table_of_arrow(name, "", origin, data, notes)


def _with_plain_columns(frame: Any) -> Any:
    """An index that says something is a column, and a column of mixed types is text."""
    has_names = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    frame = frame.reset_index(drop=not has_names, allow_duplicates=True)
    frame.columns = distinct_names([str(name) for name in frame.columns])
    for name in [name for name, type in frame.dtypes.items() if type == "object"]:
        values = frame[name].where(frame[name].notna(), None).tolist()
        if len(set(map(type, values)) - {type(None)}) > 1:
            frame[name] = [value_text(value) for value in values]
    return frame
