"""A wording with slots, such as "Where is {employer} hiring?", and the query that has them too."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import reduce
from typing import Final, Literal, NamedTuple

from ..errors import InputError
from ..query.tree import Either, Name, Query, Where
from .general.grammar_words import SCALES
from .lexicon.forms import singular
from .lexicon.senses import Sense
from .words import Words

ANY_NAME: Final = "name"
_SLOT: Final = re.compile(r"\{(?P<of>[^{}]+?)(?: (?P<nth>[2-9]))?\}")
_GAP: Final = "[_]"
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
        return "{" + self.of + (f" {self.nth}" if self.nth > 1 else "") + "}"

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


def plain_words(words: list[str]) -> list[str]:
    """Each word in the form in which it is matched. One that is passed over is empty."""
    plain = [_ALIKE.get(word, word) for word in words]
    opening = next((each for each in _OPENINGS if plain[: len(each)] == each), [])
    is_bare = plain[len(opening) :] == [_GAP] or len(plain) == len(opening)
    skipped = 0 if is_bare else len(opening)
    return ["" if at < skipped or w in _IDLE else singular(w) for at, w in enumerate(plain)]


def parts_of(text: str, query: Query) -> list[str | Slot]:
    """The plain words and the slots of `text`. InputError unless the query has the same slots."""
    own = {slot for slot in map(slot_in, query.tree()) if slot is not None}
    slots, labels = {str(slot): slot for slot in own}, [each[0] for each in _SLOT.finditer(text)]
    if sorted(labels) != sorted(map(str, own)):
        raise InputError("the text and the query must have the same slots, and the text each once")
    words = [word for word in plain_words(Words(_SLOT.sub(f" {_GAP} ", text)).words) if word]
    if words.count(_GAP) != len(labels) or len(words) == len(labels):
        raise InputError("the text must have a word besides its slots")
    in_turn = iter(labels)
    return [slots[next(in_turn)] if word == _GAP else word for word in words]


def slot_in(part: Query) -> Slot | None:
    """The slot that this part of a query has in place of a name or a value."""
    label = part.name if isinstance(part, Name) else part.value if isinstance(part, Where) else ""
    match = _SLOT.fullmatch(label) if isinstance(label, str) else None
    if match is None:
        return None
    of, nth = match["of"], int(match["nth"] or 1)
    if isinstance(part, Name):
        return Slot("name", of, nth)
    return Slot("number" if of == "number" else "value", of, nth)


def filled(query: Query, senses: dict[Slot, Sense]) -> Query:
    slot = slot_in(query)
    query = query.with_parts([filled(part, senses) for part in query.parts()])
    if slot is None:
        return query
    sense = senses[slot]
    if not isinstance(query, Where):
        return Name(sense.text)
    if slot.category == "number":
        return replace(query, value=number_of(sense))
    cells: list[Query] = [replace(query, value=text) for text in sense.spellings]
    return reduce(Either, cells)


def number_of(sense: Sense) -> Decimal:
    return sense.number * SCALES.get(sense.text, 1)
