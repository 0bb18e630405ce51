"""A wording with slots, such as "Where is {employer} hiring?", and the query that has them too."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import reduce
from typing import Final, Literal, NamedTuple

from ..errors import InputError
from ..query.tree import Both, Either, Name, Query, Where
from .general.grammar_words import SCALES
from .lexicon.forms import singular
from .lexicon.senses import Sense
from .words import Words

ANY_NAME: Final = "name"
_SLOT: Final = re.compile(r"\{(?P<of>[^{}]+?)(?:#(?P<nth>[2-9]))?\}")
_GAP: Final = "\ue000"  # a word of its own, as any symbol is
_IDLE: Final = frozenset({"the", "a", "an", "?", "."})
_ALIKE: Final = {"which": "what", "are": "is", "do": "does", "have": "has"}
_OPENINGS: Final = [
    text.split() for text in ("what is", "show me", "give me", "tell me", "show", "list", "find")
]


class Slot(NamedTuple):
    """It takes a thing of a kind, a cell of a column, or a number. `nth` tells twins apart."""

    category: Literal["name", "value", "number"]
    of: str
    nth: int = 1

    def __str__(self) -> str:
        return "{" + self.of + (f"#{self.nth}" if self.nth > 1 else "") + "}"

    def takes(self, sense: Sense) -> bool:
        own = slot_for(sense)
        is_any = self[:2] == ("name", ANY_NAME) and sense.category == "name"
        return is_any or (own is not None and own[:2] == self[:2])


def slot_for(sense: Sense) -> Slot | None:
    if sense.category == "name":
        return Slot("name", sense.sort or ANY_NAME)
    if sense.category == "value" and sense.edge is not None:
        return Slot("value", sense.edge.relation)
    return Slot("number", "number") if sense.category == "number" and not sense.unit else None


def plain_words(words: list[str], keeps_opening: bool = False) -> list[str]:
    """Each word in the form in which it is matched. One that is passed over is empty."""
    plain = [_ALIKE.get(word, word) for word in words]
    opening = next((each for each in _OPENINGS if plain[: len(each)] == each), [])
    skipped = 0 if keeps_opening else len(opening)
    return ["" if at < skipped or w in _IDLE else singular(w) for at, w in enumerate(plain)]


def slots_of(query: Query) -> set[Slot]:
    return {slot for slot in map(slot_in, query.tree()) if slot is not None}


def parts_of(text: str, slots: Collection[Slot], keeps_opening: bool = False) -> list[str | Slot]:
    """The plain words and the slots of `text`. InputError unless it has just these slots."""
    labels = [match[0] for match in _SLOT.finditer(text)]
    if sorted(labels) != sorted(map(str, slots)):
        raise InputError("the text and the query must have the same slots, and the text each once")
    words = [
        each for each in plain_words(Words(_SLOT.sub(_GAP, text)).words, keeps_opening) if each
    ]
    if words.count(_GAP) != len(labels):
        raise InputError("a slot in the text cannot stand in quotes or brackets")
    in_turn = iter(sorted(slots, key=lambda slot: labels.index(str(slot))))
    return [next(in_turn) if word == _GAP else word for word in words]


def slot_in(part: Query) -> Slot | None:
    """The slot that this part of a query has in place of a name or a value."""
    label = part.name if isinstance(part, Name) else part.value if isinstance(part, Where) else ""
    match = _SLOT.fullmatch(label) if isinstance(label, str) else None
    if match is None:
        return None
    of, nth = match["of"], int(match["nth"] or 1)
    if not isinstance(part, Where):
        return Slot("name", of, nth)
    is_number = of == "number" and not (part.measure == of and part.op in ("=", "!="))
    return Slot("number" if is_number else "value", of, nth)


def values_of(sense: Sense) -> Sequence[str | Decimal]:
    """What fills a slot: an id, a number, or each spelling of a cell."""
    return [number_of(sense)] if sense.category == "number" else sense.spellings or [sense.text]


def filled(query: Query, values: Mapping[Slot, Sequence[str | Decimal]]) -> Query:
    slot = slot_in(query)
    query = query.with_parts([filled(part, values) for part in query.parts()])
    if slot is None:
        return query
    if not isinstance(query, Where):
        return Name(str(values[slot][0]))
    each: list[Query] = [replace(query, value=value) for value in values[slot]]
    return reduce(Both if query.op == "!=" else Either, each)


def number_of(sense: Sense) -> Decimal:
    return sense.number * SCALES.get(sense.text, 1)
