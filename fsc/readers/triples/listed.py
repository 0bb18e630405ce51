"""Facts from the formats that list them one by one: tables, JSON Lines and Parquet."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Final

from ...errors import InputError
from ...facts.builder import FactsBuilder
from ...facts.fact_set import Fact
from ..rows.json_lines import json_records
from ..rows.layout import shown
from ..rows.table import Table
from ..rows.workbook import cell_text
from ..text import File, clean, read_bytes, warn
from .fact_layout import FIELDS, FactLayout
from .large_files import added_batch, batches_of, is_large

# What pandas, DuckDB, Polars, Arrow and Spark call the columns of a table without a header.
_UNNAMED: Final = re.compile(r"(?:column_?|col|f|_c)?\d+")

Placed = tuple[int, Fact]  # with its line, or its row


def table_facts(file: File, table: Table) -> Iterator[Placed]:
    head, relation, tail = (table.columns[field] for field in FIELDS)
    line = 0
    for line, cells in table:
        fact = (cells[head], cells[relation], cells[tail])
        if not (fact[0] and fact[1] and fact[2]):
            raise _incomplete(file, line, fact)
        yield line, fact
    if not line:
        warn(file, None, "has a header but no facts")


def json_facts(file: File, text: str, layout: FactLayout) -> Iterator[Placed]:
    keys_by_shape: dict[tuple[str, ...], list[str]] = {}
    order = list((layout.numbered or {}).values()) or [0, 1, 2]
    header: list[Any] | None = None
    count = 0
    for count, (line, record) in enumerate(json_records(file, text), 1):
        try:
            if isinstance(record, dict):
                shape = tuple(record)
                if shape not in keys_by_shape:
                    keys_by_shape[shape] = [shape[n] for n in layout.columns(shape).values()]
                values = [record[key] for key in keys_by_shape[shape]]
            elif not isinstance(record, list):
                raise ValueError("a fact is an object, or an array of head, relation and tail")
            elif record == header:
                continue
            elif count == 1 and layout.is_header(names := [str(item) for item in record]):
                header, order = record, list(layout.columns(names).values())
                continue
            else:
                width = len(header or FIELDS)
                if len(record) <= max(order) or (len(record) != width and not layout.numbered):
                    raise ValueError(f"an array of {len(record)} items, not {width}")
                values = [record[column] for column in order]
            head, relation, tail = map(_json_name, values)
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        if not (head and relation and tail):
            raise _incomplete(file, line, (head, relation, tail))
        yield line, (head, relation, tail)
    if not count:
        raise InputError.at(file, None, "the file is empty")


def _json_name(value: object) -> str:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, list | dict):
        raise ValueError("a name is text or a number, not an array or an object")
    return "" if value is None else str(value).lower()


def parquet_facts(file: File, layout: FactLayout, builder: FactsBuilder | None) -> Iterator[Placed]:
    """Given a `builder`, batches of plain names go straight to it."""
    import pyarrow
    import pyarrow.parquet

    data = str(file) if is_large(file) else pyarrow.BufferReader(read_bytes(file))
    line = 0
    try:
        parquet = pyarrow.parquet.ParquetFile(data, pre_buffer=False)
        names = _parquet_columns(parquet.schema_arrow.names, layout)
        for batch in batches_of(parquet, names):
            columns = [batch[name] for name in names]
            if builder and added_batch(file, builder, columns, line):
                line += len(batch)
                continue
            for fact in zip(*map(_parquet_texts, names, columns), strict=True):
                line += 1
                if "" in fact:
                    raise _incomplete(file, line, fact)
                yield line, fact
    except (pyarrow.ArrowException, OSError) as error:
        cause = " ".join(str(error).split())
        raise InputError.at(file, None, f"cannot be read as Parquet: {cause}") from error
    except ValueError as error:
        raise InputError.at(file, None, str(error)) from error
    if not line:
        warn(file, None, "has columns but no facts")


def are_unnamed(names: list[str]) -> bool:
    return len(names) == 3 and all(map(_UNNAMED.fullmatch, names))


def _parquet_columns(names: list[str], layout: FactLayout) -> list[str]:
    if layout.numbered is not None:
        if max(layout.numbered.values()) >= len(names):
            raise ValueError(f"--columns goes past its {len(names)} columns")
        return [names[column] for column in layout.numbered.values()]
    if are_unnamed(names) and not layout.is_header(names):
        return names
    return [names[column] for column in layout.columns(names).values()]


def _parquet_texts(name: str, column: Any) -> list[str]:
    import pyarrow
    import pyarrow.compute

    if pyarrow.types.is_nested(column.type):
        raise ValueError(f"the column {name!r} holds {column.type}, not names")
    if pyarrow.types.is_floating(column.type):  # pandas writes NaN for a missing value
        column = pyarrow.compute.if_else(pyarrow.compute.is_nan(column), None, column)
    if not pyarrow.types.is_timestamp(column.type) and column.type != pyarrow.float64():
        column = column.cast(pyarrow.large_string())
    values = column.to_pylist()
    # A double is stored, not computed, so unlike a spreadsheet's it keeps every digit.
    return [
        repr(value) if isinstance(value, float) and not value.is_integer() else cell_text(value)
        for value in values
    ]


def _incomplete(file: File, line: int, fact: Sequence[str]) -> InputError:
    return InputError.at(file, line, f"the {FIELDS[fact.index('')]} is empty in {shown(fact)}")
