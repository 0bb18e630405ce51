"""Wide tables from Arrow, which Parquet, DuckDB, data frames and large text files come through."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow
import pyarrow.compute as compute
from pyarrow import types

from ...errors import InputError
from ...facts.arrow_text import TEXT, buffers
from ..text import File, clean, read_bytes
from .arrow_texts import ArrowTexts
from .from_values import columns_of_values, value_text
from .model import MANY, Column, WideTable, distinct_names
from .texts import MISSING, Texts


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
        yield name, _column(array)
    else:
        yield from columns_of_values(name, array.to_pylist())


def _plain(dictionary: Any) -> Any:
    is_view = types.is_string_view(dictionary.value_type)
    return pyarrow.large_string() if is_view else dictionary.value_type


def columns_of_arrow(arrays: list[Any]) -> list[Column]:
    """Of flat arrays. Arrow lets go of Python's lock, so columns are encoded side by side."""
    with ThreadPoolExecutor(pyarrow.cpu_count()) as pool:
        return list(pool.map(_column, arrays))


def _column(array: Any) -> Column:
    if types.is_string_view(array.type) or types.is_string(array.type):
        array = array.cast(TEXT)
    if types.is_timestamp(array.type):
        array = _coarsest(array)
    encoded = array.combine_chunks().dictionary_encode()
    codes, values = encoded.indices.fill_null(MISSING).to_numpy(), encoded.dictionary
    if types.is_large_string(values.type):
        column = Column.of_codes(_texts(values), codes)
        return column if _is_clean(values) else column.mapped(clean)
    if types.is_float32(values.type):  # 0.1, not 0.10000000149
        values = values.cast(pyarrow.string()).cast(pyarrow.float64())
    if _prints_alike(values):
        return Column.of_codes(_texts(values), codes)
    # Two values may have one text, as 0.0 and -0.0 do, or none, as NaN does.
    return Column.of_codes(Texts(list(map(value_text, values.to_pylist()))), codes).mapped(str)


def _texts(values: Any) -> Texts:
    return ArrowTexts(values) if len(values) >= MANY else Texts(values.cast(TEXT).to_pylist())


def _prints_alike(values: Any) -> bool:
    """Whether Arrow writes these as `value_text` does, which is ten times as slow."""
    if types.is_float64(values.type):  # they differ on exponents, NaN and -0
        numbers = values.to_numpy()
        is_zero = (numbers == 0) & ~np.signbit(numbers)
        return bool((is_zero | ((abs(numbers) >= 1e-4) & (abs(numbers) < 1e10))).all())
    is_plain_time = values.type == pyarrow.timestamp("s")
    return bool(is_plain_time or types.is_integer(values.type) or types.is_date32(values.type))


def _coarsest(times: Any) -> Any:
    """In seconds if that loses nothing, else in microseconds, since Python has nothing finer."""
    fine = times.cast(pyarrow.timestamp("us", times.type.tz), safe=False)
    has_fractions = (fine.cast(pyarrow.int64()).fill_null(0).to_numpy() % 1_000_000).any()
    return fine if has_fractions else fine.cast(pyarrow.timestamp("s", times.type.tz))


def _is_clean(values: Any) -> bool:
    """Whether `clean` would change none: tried on all as one text, and on the ends of each."""
    data, offsets = buffers(values)
    whole = f"|{data.tobytes().decode()}|"
    trimmed = compute.utf8_trim_whitespace(values)
    return bool(np.diff(offsets).all() and trimmed.equals(values) and clean(whole) == whole)
