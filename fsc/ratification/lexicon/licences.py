"""Find licences that no cell spells: a family such as the GPL, or an id that no package has."""

from functools import cache
from typing import Any, Final

from ...facts.vocabulary import Vocabulary
from ..words import Words
from .absent import absent_value
from .edges import Edge
from .senses import LOOSE, Claim, Sense, marked

_FAMILIES: Final = {
    family.lower(): family for family in "AGPL Apache BSD CC CDDL EPL EUPL GPL LGPL MPL".split()
}


def licence_claims(
    words: Words, unknown: list[int], columns: list[Edge], vocabulary: Vocabulary
) -> list[Claim]:
    """`columns` are those that hold SPDX ids."""
    claims = []
    for at in unknown if columns else []:
        start, end = words.whole_word(at, at + 1)
        if words.words[end - 2 : end] == ["-", "licensed"]:
            end -= 2
        if start != at or end <= start:
            continue
        typed = words.typed(start, end)
        family = _FAMILIES.get(typed.lower())
        if family is not None:
            claims += [Claim(start, end, _family(edge, family)) for edge in columns]
        elif (id := _spdx_id(typed)) and not vocabulary.has(id):
            claims += [Claim(start, end, absent_value(edge, id, False)) for edge in columns]
    return claims


def _family(edge: Edge, family: str) -> Sense:
    sense = Sense("value", family, LOOSE, marked("value", family))
    sense.edge, sense.sort, sense.test = edge, edge.source, ("starts_with", family)
    return sense


def _spdx_id(typed: str) -> str:
    if not any(letter.isdigit() or letter.isupper() for letter in typed[1:]):
        return ""  # an ordinary word, such as "fair", and not worth loading the list for
    known = _spdx_ids().get(typed.lower())
    return "" if known is None else str(known.key)


@cache
def _spdx_ids() -> dict[str, Any]:
    from license_expression import get_spdx_licensing

    return dict(get_spdx_licensing().known_symbols_lowercase)
