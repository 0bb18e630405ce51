"""A case, and making one from a record of a file."""

import difflib
import re
from functools import lru_cache
from typing import Any, Final, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from fsc import InputError, parse_query
from fsc.readers.rows.layout import header_key, shown
from fsc.readers.text import clean


class Case(BaseModel):
    """A question and what should come of it. With no expectation it is watched, not scored.

    With `query_text`, that is what is asked, and the prompt is only its caption.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    kind: str = ""
    prompt: str
    prime: list[str] = Field(default_factory=list)
    expected_answers: list[str] | None = None
    expected_endpoint: str | None = None
    expect_refusal: bool = False
    forbidden_token: str | None = None
    chain_tokens: list[str] = Field(default_factory=list)
    baseline_must_fail: bool = True
    query_text: str | None = None
    # What the reader saw: `expected_answers: []`, and keys that may be a misnamed expectation.
    expects_nothing: bool = Field(default=False, exclude=True)
    ignored_keys: tuple[str, ...] = Field(default=(), exclude=True)

    @model_validator(mode="after")
    def _can_pass(self) -> Self:
        if self.expect_refusal and (self.expected_answers or self.expected_endpoint):
            raise ValueError("a case cannot expect both a refusal and an answer")
        return self


LISTS: Final = ("prime", "expected_answers", "chain_tokens")
FIELDS: Final = {
    header_key(name): name for name, field in Case.model_fields.items() if not field.exclude
}
PROMPTS: Final = ("prompt", "question", "query", "prompts", "questions")

_FLAGS: Final = ("expect_refusal", "baseline_must_fail")
_OUTCOMES: Final = ("expected_answers", "expected_endpoint", "expect_refusal")
_UNREAD: Final = "unread:"  # before a key that is no field
# Names too unlike a field's for spelling to catch, but likely meant for it.
_LOOSE_NAMES: Final = {
    "expected_answers": r"(expect(ed)?|gold|correct)(answers?|results?|outputs?)?|answers?",
    "expected_endpoint": r"endpoints?",
    "expect_refusal": r"(should|must|expect)?refus(e|ed|al)",
    "forbidden_token": r"forbidden",
    "chain_tokens": r"chain",
}
# Keys that people add for themselves, and that nobody would take for an expectation.
_REMARKS: Final = re.compile(
    r"(note|comment|remark|description|title|name|why|reason|tag|topic|category|group|type|priority"
    r"|severity|owner|author|team|source|ticket|issue|link|url|date|added|meta|metadata|reading)s?|"
)
_TRUE: Final = ("true", "t", "yes", "y", "1", "1.0", "x", "✓", "wahr", "vrai", "verdadero")
_FALSE: Final = ("false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso")


@lru_cache(maxsize=256)
def columns_of(keys: tuple[str, ...]) -> dict[str, int]:
    """The position of each field among a header's cells or an object's keys."""
    words = [header_key(key) for key in keys]
    prompt = next((word for word in PROMPTS if word in words), "prompt")
    fields = FIELDS | {prompt: "prompt"}
    columns: dict[str, int] = {}
    for column, word in enumerate(words):
        if word in fields and columns.setdefault(fields[word], column) != column:
            raise ValueError(f"{fields[word]} is given twice")
    if "query_text" in columns:
        columns.setdefault("prompt", columns["query_text"])
    absent = {word: field for word, field in FIELDS.items() if field not in columns}
    for column, (key, word) in enumerate(zip(keys, words, strict=True)):
        if word in fields:
            continue
        if meant := _near_miss(word, absent):
            raise ValueError(f"{key!r} is not a case field; rename it, to {meant} if that is meant")
        if not _REMARKS.fullmatch(word):
            columns[_UNREAD + key] = column
    return columns


def _near_miss(word: str, absent: dict[str, str]) -> str | None:
    """Ignoring a misspelt expectation would leave its case unscored."""
    for field in absent.values():
        if field in _LOOSE_NAMES and re.fullmatch(_LOOSE_NAMES[field], word):
            return field
    close = difflib.get_close_matches(word, absent.keys() - {"querytext"}, n=1, cutoff=0.82)
    return absent[close[0]] if close else None


def case_of(record: dict[str, Any], number: int) -> Case:
    """`record` has the keys that `columns_of` gave. Raises ValueError if it is no case."""
    given = {field: value for field, value in record.items() if value not in (None, "")}
    unread = [field for field in given if field.startswith(_UNREAD)]
    values = {field: _value(field, value) for field, value in given.items() if field not in unread}
    values = {"id": str(number)} | {field: v for field, v in values.items() if v is not None}
    if "query_text" in values:
        _require_query(values["query_text"])
        values.setdefault("prompt", values["query_text"])
    if "prompt" not in values:
        raise ValueError("the case has no prompt, and no query_text")
    if values.get("expected_answers") == []:  # only a refusal has no answers
        del values["expected_answers"]
        values["expects_nothing"] = True
        if not values.setdefault("expect_refusal", True):
            raise ValueError("empty expected_answers means a refusal, but expect_refusal is false")
    if not any(map(values.get, _OUTCOMES)):
        values["ignored_keys"] = tuple(clean(key.removeprefix(_UNREAD)) for key in unread)
    return Case.model_validate(values)


def _value(field: str, value: object) -> Any:
    if isinstance(value, str) and not (value := clean(value)):
        return None
    if field in _FLAGS:
        return _flag(field, value)
    if field in LISTS:
        return _names(field, value)
    if not isinstance(value, str):
        raise ValueError(f"{field} must be text")
    return value


def _require_query(text: str) -> None:
    try:
        parse_query(text)
    except InputError as error:
        raise ValueError(f"query_text: {error}") from error


def _flag(field: str, value: object) -> bool:
    word = str(value).lower()
    if word not in _TRUE and word not in _FALSE:
        raise ValueError(f"{field} must be true or false, not {shown([str(value)])}")
    return word in _TRUE


def _names(field: str, value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    names = [clean(item) if isinstance(item, str) else "" for item in items]
    if "" in names:
        raise ValueError(f"{field} must be a list of texts, none of them empty")
    return names
