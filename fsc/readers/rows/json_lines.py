"""The values of a JSON Lines file, or of one JSON array, with numbers kept as typed."""

import json
import re
from collections.abc import Iterator
from typing import Any, Final

from ...errors import InputError
from ..text import File

JSON_SUFFIXES: Final = (".jsonl", ".ndjson", ".json")

# Between records: space, commas, comment lines and Markdown code fences.
_GAP: Final = r"(?:[\s,]++|(?://|#|```)[^\n]*+)*+"
_BETWEEN: Final = re.compile(_GAP)
_OUTER_ARRAY: Final = re.compile(_GAP + r"\[(?=\s*[\[{])")
_RECORD: Final = re.compile(_GAP + r'(?:\[\s*)?(?:\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,)')


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"the key {max(keys, key=keys.count)!r} is given twice")
    return record


# NaN is how Python writes a missing value.
DECODER: Final = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, object_pairs_hook=_object
)


def looks_like_json(text: str) -> bool:
    """JSON under another suffix would split at its commas into plausible cells."""
    return _RECORD.match(text) is not None


def json_records(file: File, text: str) -> Iterator[tuple[int, Any]]:
    """Each record, with the line on which it starts."""
    outer = _OUTER_ARRAY.match(text)
    inside = outer is not None
    end = outer.end() if outer else 0
    line, counted = 1, 0
    while True:
        gap = _BETWEEN.match(text, end)
        start = gap.end() if gap else end
        if start == len(text):
            break
        if inside and text[start] == "]":
            inside, end = False, start + 1
            continue
        line += text.count("\n", counted, start)
        counted = start
        try:
            record, end = DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"not valid JSON: {error.msg.removesuffix(' at')}"
            place = f"line {error.lineno}, column {error.colno}"
            raise InputError.at(file, line, f"{cause} at {place}") from error
        except RecursionError:
            raise InputError.at(file, line, "the JSON is nested too deeply") from None
        except ValueError as error:
            raise InputError.at(file, line, str(error)) from error
        yield line, record
    if inside:
        raise InputError.at(file, line, "the JSON array is never closed; is the file cut short?")
