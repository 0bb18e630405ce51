"""Set phrases with a blank in them: "with X in the name", "with at most N stops"."""

import re
from decimal import Decimal
from typing import Final

from ...facts.cells import as_number
from ..general.grammar_words import NUMBER_WORDS
from ..words import Words
from .forms import singular
from .literals import NO_TEXTS, spans_of
from .senses import LOOSE, Claim, Sense, marked

_IN_THE_NAME: Final = re.compile(
    r"\b(?:with|has|have) (?!(?:any|some|no)(?:thing)? )(\w+) in (?:the|its|their) (?:name|title)"
)
_STOPOVERS: Final = re.compile(
    r"\bwith (?:at most|no more than|up to) ([a-z]+|\d) "
    r"(?:stop|layover|change|transfer|connection)s?\b"
)


def idiom_claims(words: Words) -> list[Claim]:
    return _part_of_a_name(words) + _stopovers(words)


def _part_of_a_name(words: Words) -> list[Claim]:
    """The X of "with X in the name" needs no quotes."""
    match = _IN_THE_NAME.search(words.text) if _may_name(words.words) else None
    if match is None or singular(match[1].lower()) in NO_TEXTS:
        return []
    sense = Sense("quoted", match[1], LOOSE, marked("value", match[1]))
    return [Claim(*span, sense) for span in spans_of(words, match.start(1), match.end(1))]


def _may_name(words: list[str]) -> bool:
    return "in" in words and not {"name", "names", "title", "titles"}.isdisjoint(words)


def _stopovers(words: Words) -> list[Claim]:
    """A journey "with at most one stop" has up to two legs."""
    match = _STOPOVERS.search(words.text) if "with" in words.words else None
    count = None if match is None else NUMBER_WORDS.get(match[1].lower()) or as_number(match[1])
    if match is None or count is None:
        return []
    sense = Sense("stopovers", "", 0, frozenset({"bounded"}))
    sense.number = Decimal(count)
    return [Claim(*span, sense) for span in spans_of(words, match.start(), match.end())]
