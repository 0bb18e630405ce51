"""Wide tables from Arrow, which Parquet, DuckDB, data frames and large text files come through."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

import numpy as np
import pyarrow
import pyarrow.compute as compute
from pyarrow import types

from ...errors import InputError
from ..text import File, clean, read_bytes
from .from_values import columns_of_values, value_text
from .model import MISSING, Column, WideTable, distinct_names

_NEEDS_CLEANING: Final = r"^$|^[\x00-\x20]|[\x00-\x20]$|[^\x01-\x0c\x0e-\x7f]"


def table_of_arrow(name: str, home: str, origin: str, data: Any, notes: list[str]) -> WideTable:
    columns: dict[str, Column] = {}
    try:
        names = distinct_names([clean(each) for each in data.column_names])
        for own, array in zip(names, data.columns, strict=True):
            if _is_binary(array.type):
                notes.append(f"{name}.{own} is binary, and is left out.")
            elif not own.startswith("__index_level_") or not types.is_integer(array.type):
                columns.update(_columns(own, array))
    except (ValueError, pyarrow.ArrowException) as error:
        raise InputError.at(home or name, None, f"{name} cannot be read: {error}") from error
    return WideTable(name, home, origin, np.arange(1, data.num_rows + 1), columns)


def parquet_names(file: File) -> list[str]:
    with _parquet(file) as parquet:
        return list(parquet.schema_arrow.names)


def parquet_table(file: File, notes: list[str]) -> WideTable:
    with _parquet(file) as parquet:
        data = parquet.read()
    return table_of_arrow(Path(file).stem, str(file), f"{Path(file).name} row {{}}", data, notes)


@contextmanager
def _parquet(file: File) -> Iterator[Any]:
    from pyarrow.parquet import ParquetFile

    try:
        yield ParquetFile(pyarrow.BufferReader(read_bytes(file)))
    except (pyarrow.ArrowException, OSError) as error:
        cause = " ".join(str(error).split())
        raise InputError.at(file, None, f"cannot be read as Parquet: {cause}") from error


def _is_binary(type: Any) -> bool:
    checks = (types.is_binary, types.is_large_binary, types.is_fixed_size_binary)
    return any(check(type) for check in (*checks, types.is_binary_view))


def _columns(name: str, array: Any) -> Iterator[tuple[str, Column]]:
    if types.is_dictionary(array.type):
        array = compute.cast(array, _plain(array.type))
    is_plain = not isinstance(array.type, pyarrow.BaseExtensionType)
    if is_plain and not types.is_nested(array.type) and not types.is_null(array.type):
        yield name, column_of_arrow(array)
    else:
        yield from columns_of_values(name, array.to_pylist())


def _plain(dictionary: Any) -> Any:
    is_view = types.is_string_view(dictionary.value_type)
    return pyarrow.large_string() if is_view else dictionary.value_type


def column_of_arrow(array: Any) -> Column:
    if types.is_string_view(array.type) or types.is_string(array.type):
        array = array.cast(pyarrow.large_string())
    encoded = array.combine_chunks().dictionary_encode()
    codes, values = encoded.indices.fill_null(MISSING).to_numpy(), encoded.dictionary
    if types.is_integer(values.type) or types.is_date32(values.type):
        return Column.of_codes(values.cast(pyarrow.large_string()).to_pylist(), codes)
    if types.is_large_string(values.type):
        column = Column.of_codes(values.to_pylist(), codes)
        is_dirty = compute.any(compute.match_substring_regex(values, _NEEDS_CLEANING)).as_py()
        return column.mapped(clean) if is_dirty else column
    if types.is_float32(values.type):  # 0.1, not 0.10000000149
        values = values.cast(pyarrow.string()).cast(pyarrow.float64())
    if types.is_timestamp(values.type):  # Python has no nanoseconds
        values = values.cast(pyarrow.timestamp("us", values.type.tz), safe=False)
    return Column.of_codes([value_text(value) for value in values.to_pylist()], codes).mapped(str)
