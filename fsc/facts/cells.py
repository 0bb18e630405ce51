"""What a cell's text is as a number, a date or a truth value. None if it is not one."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal
from typing import Final, Literal

ValueType = Literal["number", "date", "truth", "text"]
# How a relation's cells are written, where a reader knows better than the cells can show.
Format = Literal["", "number", "decimal_comma", "date", "day_first", "month_first", "truth", "text"]


def _number_pattern(group: str, point: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+"
    digits = rf"(?:{grouped}|\d+)(?:[{point}]\d*)?|[{point}]\d+"
    sign, currency = "[-+−]?", "[$€£¥₹]?"
    return re.compile(
        rf"({sign}) ?{currency} ?({sign})({digits})([eE][-+]?\d{{1,3}})? ?[%$€£]?", re.ASCII
    )


_NUMBER: Final = _number_pattern(",", ".")
_NUMBER_WITH_COMMA: Final = _number_pattern(".", ",")
_TRUTHS: Final = {
    **dict.fromkeys(["true", "t", "yes", "y", "1"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0"], False),
}
_TIME: Final = r"(?:[ T,]+\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+]\d\d:?\d\d)?)?"
_MONTH: Final = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY: Final = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR_FIRST: Final = re.compile(rf"\d{{4}}([-/.])\d{{1,2}}\1\d{{1,2}}{_TIME}", re.IGNORECASE)
_YEAR_LAST: Final = re.compile(rf"(\d{{1,2}})([-/.])(\d{{1,2}})\2\d{{4}}{_TIME}", re.IGNORECASE)
_NAMED_MONTH: Final = re.compile(
    rf"(?:{_DAY}[- ]{_MONTH}|{_MONTH} {_DAY})[- ,]+\d{{4}}{_TIME}", re.IGNORECASE
)
_EPOCH: Final = datetime(1970, 1, 1)


def as_number(text: str, format: Format = "") -> Decimal | None:
    """`1,200`, `$5` and `12%` are 1200, 5 and 12, and an accountant's `(7)` is -7."""
    if text.isascii() and text.isdigit():
        return Decimal(text)
    is_debit = text.startswith("(") and text.endswith(")")
    has_comma = format == "decimal_comma"
    pattern = _NUMBER_WITH_COMMA if has_comma else _NUMBER
    match = pattern.fullmatch(text[1:-1] if is_debit else text)
    if match is None:
        return None
    signs = match[1] + match[2] + "-" * is_debit
    if len(signs) > 1:
        return None
    digits = re.sub("[.' ]" if has_comma else "[,' ]", "", match[3]).replace(",", ".")
    return Decimal(f"{signs.replace('−', '-')}{digits}{match[4] or ''}")


def as_date(text: str, format: Format = "") -> datetime | None:
    """In UTC, if it names a zone. `03/04/2024` is a date only if `format` says which it is."""
    if year_last := _YEAR_LAST.fullmatch(text):
        first, second = int(year_last[1]), int(year_last[3])
        if format not in ("day_first", "month_first"):
            format = "day_first" if first == second else date_format([text])
        month = second if format == "day_first" else first
        return _parsed(text, format == "day_first") if format and month <= 12 else None
    if _YEAR_FIRST.fullmatch(text):
        try:
            return _in_utc(datetime.fromisoformat(text))
        except ValueError:
            return _parsed(text, False) if int(re.split("[-/.]", text)[1]) <= 12 else None
    return _parsed(text, False) if _NAMED_MONTH.fullmatch(text) else None


def _parsed(text: str, is_day_first: bool) -> datetime | None:
    from dateutil import parser

    try:
        return _in_utc(parser.parse(re.sub(" +,", ",", text), dayfirst=is_day_first))
    except (ValueError, OverflowError):  # such as 31 February
        return None


def _in_utc(date: datetime) -> datetime:
    return date if date.tzinfo is None else date.astimezone(UTC).replace(tzinfo=None)


def date_format(texts: Iterable[str]) -> Format:
    """Which comes first in dates such as `13/04/2024`, if some of them show it and all agree."""
    matches = [match for match in map(_YEAR_LAST.fullmatch, texts) if match]
    days_first = any(int(match[1]) > 12 for match in matches)
    months_first = any(int(match[3]) > 12 for match in matches)
    if days_first == months_first:
        return ""
    return "day_first" if days_first else "month_first"


def as_truth(text: str) -> bool | None:
    return _TRUTHS.get(text.lower())


def as_key(text: str, type: ValueType, format: Format = "") -> Decimal | None:
    """The exact value that a cell is compared by: its number, its seconds from 1970, or 0 or 1."""
    if type == "number":
        return as_number(text, format)
    if type == "truth":
        truth = as_truth(text)
        return None if truth is None else Decimal(truth)
    date = as_date(text, format) if type == "date" else None
    if date is None:
        return None
    since = date - _EPOCH
    return Decimal(since.days * 86_400 + since.seconds) + Decimal(since.microseconds).scaleb(-6)
