"""Wide tables from typed values: a database's rows, or JSON records with their nested parts."""

import datetime
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from hashlib import blake2b
from typing import Any

import numpy as np

from ...errors import InputError
from ..text import clean
from .model import HIDDEN, Column, ForeignKey, WideTable, distinct_names

_SELF = HIDDEN + "record"
_PARENT = HIDDEN + "parent"


def value_text(value: object) -> str:
    """One spelling for a value, whichever database or file stored it."""
    if isinstance(value, str):
        return clean(value)
    if value is None or value != value:  # NaN is how pandas writes a missing value
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)
    if isinstance(value, Decimal):
        text = f"{value:f}"
        return text.rstrip("0").rstrip(".") if "." in text else text
    if isinstance(value, datetime.datetime) and value.tzinfo is not None:
        return str(value.astimezone(datetime.UTC))  # not the zone of whoever reads it
    if isinstance(value, dict | list):
        return json.dumps(value, sort_keys=True, ensure_ascii=False, default=value_text)
    return clean(str(value))


def columns_of_values(name: str, values: Sequence[Any]) -> Iterator[tuple[str, Column]]:
    """One column; or one for each field, as `name.field`, where the values are objects."""
    types = set(map(type, values)) - {type(None)}
    if types == {dict}:
        for field in _fields([value for value in values if value]):
            inner = [value.get(field) if value else None for value in values]
            yield from columns_of_values(f"{name}.{clean(str(field))}", inner)
    elif types & {list, tuple}:
        lists = [value if isinstance(value, list | tuple) else [value] for value in values]
        column = Column.of_lists([[value_text(item) for item in each] for each in lists])
        column.is_list = True
        yield name, column
    else:
        yield name, Column.of(map(value_text, values))


def table_of_values(
    name: str, home: str, names: list[str], rows: Sequence[Sequence[Any]], notes: list[str]
) -> WideTable:
    """A database's table, whose rows come in the order of its key."""
    columns: dict[str, Column] = {}
    by_column = zip(*rows, strict=True) if rows else [()] * len(names)
    for own, values in zip(distinct_names(names), by_column, strict=True):
        if blobs := sum(isinstance(value, bytes | memoryview) for value in values):
            notes.append(f"{name}.{own}: {blobs:,} binary values are left out.")
            values = tuple(None if isinstance(v, bytes | memoryview) else v for v in values)
        try:
            columns.update(columns_of_values(own, values))
        except ValueError as error:
            raise InputError.at(home, None, f"{name}.{own}: {error}") from error
    places = np.arange(1, len(rows) + 1)
    return WideTable(name, home, f"{name} row {{}}", places, columns, from_database=True)


def tables_of_records(
    name: str, home: str, origin: str, places: list[int], records: list[dict[str, Any]]
) -> list[WideTable]:
    """An array of objects within a record is a table of its own, linked to that record."""
    table = WideTable(name, home, origin, np.array(places, np.int64), {})
    tables = [table]
    flat = [dict(flattened(record)) for record in records]
    nested = defaultdict(list)
    for key in _fields(flat):
        values = [record.get(key) for record in flat]
        if not any(map(is_records, values)):
            table.columns.update(columns_of_values(key, values))
            continue
        for row, value in enumerate(values):
            for item in value if isinstance(value, list) else [value] * (value is not None):
                nested[key].append((row, item if isinstance(item, dict) else {"value": item}))
    if nested:
        identities = _identities(records)
        table.columns[_SELF] = Column.of(identities)
    for key, items in nested.items():
        inner = [{**item, _PARENT: identities[row]} for row, item in items]
        own = key if key != name else f"{name}.{key}"
        found = tables_of_records(own, home, origin, [places[row] for row, _ in items], inner)
        found[0].foreign_keys.append(ForeignKey([_PARENT], name, [_SELF]))
        tables += found
    return tables


def _fields(records: list[dict[str, Any]]) -> list[str]:
    """In the order that the records give them, whichever record comes first."""
    shapes = set(map(tuple, records))
    places = sorted({(place, key) for shape in shapes for place, key in enumerate(shape)})
    return list(dict.fromkeys(key for _, key in places))


def is_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        name = key if key == _PARENT else prefix + (clean(key) or "unnamed")
        if isinstance(value, dict):
            yield from flattened(value, f"{name}.")
        else:
            yield name, value


def _identities(records: list[dict[str, Any]]) -> list[str]:
    """A digest of each record, numbered among its equals."""
    seen: Counter[str] = Counter()
    found = []
    for record in records:
        digest = blake2b(value_text(record).encode(), digest_size=8).hexdigest()
        seen[digest] += 1
        found.append(f"{digest}-{seen[digest]}")
    return found
