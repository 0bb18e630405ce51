"""Find numbers, dates and quoted text in a prompt."""

import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Final

from ...facts.cells import as_date, as_number
from ...query.tree import literal
from ..general.grammar_words import NUMBER_WORDS, ORDINAL_WORDS, SCALES
from ..general.units import UNIT_OF, conversions
from ..words import Words
from .forms import singular
from .senses import LOOSE, SLIGHT, Claim, Moment, Sense, marked

_NUMBER: Final = re.compile(r"(?<![\w.,-])-?[$€£]?(?:\d[\d,]*(?:\.\d+)?|\.\d+)(?<!,)%?(?!\w|\.\d)")
_MONTHS: Final = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH: Final = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY: Final = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE: Final = re.compile(
    rf"""\b(?: \d{{4}}[-/]\d\d?[-/]\d\d? (?:[ T]\d\d:\d\d(?::\d\d)?)? | \d\d?[-/.]\d\d?[-/.]\d{{4}}
    | (?:{_DAY}\ {_MONTH}|{_MONTH}\ {_DAY}),?\ \d{{4}}
    | (?P<month>{_MONTH}),?\ (?P<year>\d{{4}}) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_MONTHS_OF: Final = re.compile(  # "Q2 2024", and the March of "March to May 2024"
    rf"""\b(?: Q(?P<quarter>[1-4])\ (?:of\ )?(?P<year>[12]\d{{3}})\b
    | (?P<first>{_MONTH})
      (?=\ (?:and|to|through)\ (?P<last>{_MONTH}),?\ (?P<shared>[12]\d{{3}})\b) )""",
    re.VERBOSE | re.IGNORECASE,
)
_YEAR: Final = re.compile(r"\d{4}")  # every date has one, and this is far quicker to look for
_ORDINAL: Final = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th)")
NO_TEXTS: Final = frozenset("digit number space vowel consonant capital symbol punctuation".split())
_QUOTED: Final = re.compile(r"(?<![^\s(])['‘]([^'‘’]+)['’](?!\w)")
_RUN: Final = re.compile(r"[^\s\"“”'‘’?,]+")


def literal_claims(words: Words, wants_text: bool) -> list[Claim]:
    claims = []
    for at, word in enumerate(words.words):
        if word in NUMBER_WORDS:
            claims += _number(words, at, at + 1, Decimal(NUMBER_WORDS[word]))
        elif word in ORDINAL_WORDS:
            claims.append(_ordinal(at, ORDINAL_WORDS[word]))
        elif word[0].isdigit() and (match := _ORDINAL.fullmatch(word)):
            claims.append(_ordinal(at, int(match[1])))
    if any(map(str.isdigit, words.text)):
        for match in _NUMBER.finditer(words.text):
            number = as_number(match[0])
            for start, end in spans_of(words, match.start(), match.end()):
                for claim in [] if number is None else _number(words, start, end, number):
                    claim.sense.sign = "".join([mark for mark in match[0] if mark in "$€£%"])
                    claims.append(claim)
    if _YEAR.search(words.text):
        for match in _DATE.finditer(words.text):
            claims += _date(words, match)
        claims += [
            each for match in _MONTHS_OF.finditer(words.text) for each in _months(words, match)
        ]
    return claims + (_texts(words) if wants_text else [])


def spans_of(words: Words, first: int, last: int) -> list[tuple[int, int]]:
    """The words that are just these characters, with any quotes around them."""
    text, spans = words.text, []
    is_quoted = first > 0 and text[first - 1] in "\"'“‘" and text[last : last + 1] in list("\"'”’")
    for start, end in [(first, last), *([(first - 1, last + 1)] if is_quoted else [])]:
        if start in words.starts and end in words.ends:
            spans.append((words.starts.index(start), words.ends.index(end) + 1))
    return spans


def _number(words: Words, start: int, end: int, number: Decimal) -> list[Claim]:
    """`text` is a word such as "million", which a column's name may hold in its stead."""
    claims = []
    for scale in ["", *[word for word in words.words[end : end + 1] if word in SCALES]]:
        marks = marked("value", literal(number), literal(number * SCALES.get(scale, 1)))
        sense = Sense("number", scale, 0, marks)
        sense.number = number
        if not scale and re.fullmatch(r"[12]\d{3}", str(number)):
            sense.moment = Moment(f"{number}-01-01", f"{number + 1}-01-01")
            sense.marks |= marked("value", *sense.moment)
        claims.append(Claim(start, end + bool(scale), sense))
    return claims + [each for claim in claims for each in _with_unit(words, claim)]


def _with_unit(words: Words, claim: Claim) -> list[Claim]:
    after = words.words[claim.end : claim.end + 1]
    unit = UNIT_OF.get(singular(after[0])) if after else None
    if unit is None:
        return []
    number = claim.sense.number * SCALES.get(claim.sense.text, 1)
    marks = claim.sense.marks | marked("value", *map(literal, conversions(number, unit)))
    sense = Sense("number", claim.sense.text, SLIGHT, marks)
    sense.number, sense.unit = claim.sense.number, unit
    return [Claim(claim.start, claim.end + 1, sense)]


def _ordinal(at: int, number: int) -> Claim:
    sense = Sense("ordinal", "", LOOSE, marked("value", str(number)))
    sense.number = Decimal(number)
    return Claim(at, at + 1, sense)


def _date(words: Words, match: re.Match[str]) -> list[Claim]:
    date = as_date(f"1 {match['month']} {match['year']}" if match["month"] else match[0])
    if date is None or date.year == datetime.max.year:
        return []
    sense = Sense("date")
    if ":" in match[0]:
        sense.moment = Moment(date.isoformat(" "), date.isoformat(" "))
    else:
        after = (date + timedelta(31)).replace(day=1) if match["month"] else date + timedelta(1)
        sense.moment = Moment(date.date().isoformat(), after.date().isoformat())
    sense.marks = marked("value", *sense.moment)
    return [Claim(start, end, sense) for start, end in spans_of(words, match.start(), match.end())]


def _months(words: Words, match: re.Match[str]) -> list[Claim]:
    if match["quarter"]:
        year, first, count = int(match["year"]), 3 * int(match["quarter"]) - 3, 3
    else:
        days = [as_date(f"1 {match[month]} {match['shared']}") for month in ("first", "last")]
        if days[0] is None or days[1] is None or days[0] > days[1]:
            return []
        year, first, count = days[0].year, days[0].month - 1, 1
    start, end = [
        f"{year + month // 12}-{month % 12 + 1:02}-01" for month in (first, first + count)
    ]
    sense = Sense("date", "", 0, marked("value", start, end))
    sense.moment = Moment(start, end)
    return [Claim(*span, sense) for span in spans_of(words, match.start(), match.end())]


def _texts(words: Words) -> list[Claim]:
    """What a name may contain, start with or end with."""
    found = [(pin, pin + 1, words.typed(pin, pin + 1), "quoted") for pin in words.pins]
    for start, end, text in quoted_spans(words):
        found.append((start, end, text, "quoted"))
    for match in _RUN.finditer(words.text.rstrip(".?! ")):
        first = match.start() + len(match[0]) - len(match[0].lstrip("_"))
        last = match.start() + len(match[0].rstrip("_"))
        found += [(start, end, match[0], "bare") for start, end in spans_of(words, first, last)[:1]]
    return [
        Claim(
            start,
            end,
            Sense(category, text, 0, marked("value", text)),
            LOOSE * (category == "bare"),
        )
        for start, end, text, category in found
        if category == "quoted" or singular(text) not in NO_TEXTS
    ]


def quoted_spans(words: Words) -> list[tuple[int, int, str]]:
    """Text in single quotes, which unlike double ones are words of their own."""
    return [
        (start, end, match[1])
        for match in _QUOTED.finditer(words.text)
        for start, end in spans_of(words, match.start(), match.end())[:1]
    ]
