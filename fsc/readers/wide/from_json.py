"""Wide tables from JSON: a list of records, or one object that holds such lists."""

from pathlib import Path
from typing import Any

from ...errors import InputError
from ..rows.json_lines import json_records
from ..text import File
from .from_values import flattened, is_records, tables_of_records, value_text
from .model import WideTable, distinct_names


def json_tables(file: File, text: str, notes: list[str]) -> list[WideTable]:
    found = list(json_records(file, text))
    if not found:
        raise InputError.at(file, None, "the file is empty")
    path, first = Path(file), found[0][1]
    try:
        is_document = path.suffix.lower() == ".json" and not text.lstrip().startswith("[")
        if len(found) == 1 and is_document and isinstance(first, dict):
            return _from_object(path, first, notes)
        if isinstance(first, list):
            found = _under_header(file, found)
        for line, record in found:
            if not isinstance(record, dict):
                raise InputError.at(file, line, 'a record is an object, such as {"name": "..."}')
        lines, records = [line for line, _ in found], [record for _, record in found]
        if len(set(lines)) == len(lines):
            return tables_of_records(path.stem, str(file), f"{path.name} line {{}}", lines, records)
        return _from_array(path, path.stem, "$", records)
    except ValueError as error:
        raise InputError.at(file, None, str(error)) from error
    except RecursionError:
        raise InputError.at(file, None, "the JSON is nested too deeply") from None


def _under_header(file: File, found: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
    names = distinct_names([value_text(name) for name in found[0][1]])
    for line, record in found:
        if not isinstance(record, list) or len(record) != len(names):
            raise InputError.at(file, line, f"not an array of {len(names)} items, as the first is")
    return [(line, dict(zip(names, record, strict=True))) for line, record in found[1:]]


def _from_array(file: Path, name: str, path: str, items: list[Any]) -> list[WideTable]:
    records = [item if isinstance(item, dict) else {"value": item} for item in items]
    places = list(range(len(records)))
    return tables_of_records(name, str(file), f"{file.name} {path}[{{}}]", places, records)


def _from_object(file: Path, document: dict[str, Any], notes: list[str]) -> list[WideTable]:
    values = list(document.values())
    if len(values) > 1 and all(isinstance(value, dict) for value in values):
        shared = set(values[0]).intersection(*values[1:])
        if shared and not any("key" in value for value in values):
            records = [{"key": key, **value} for key, value in document.items()]
            places = list(range(1, len(records) + 1))
            origin = f"{file.name} entry {{}}"
            return tables_of_records(file.stem, str(file), origin, places, records)
    parts = dict(flattened(document))
    arrays = {path: value for path, value in parts.items() if is_records(value)}
    if not arrays:
        cause = "holds no triples, list of records, SBOM, dbt manifest or Backstage entity"
        raise InputError.at(file, None, cause)
    if others := [path for path in parts if path not in arrays]:
        notes.append(f"{file.name}: {len(others):,} values outside its lists are left out.")
    return [
        table
        for path, items in arrays.items()
        for table in _from_array(file, path, f"$.{path}", items)
    ]
