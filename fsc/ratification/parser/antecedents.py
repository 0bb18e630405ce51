"""What "it" or "she" stands for: the last answer if that was one thing, or what was asked about."""

from typing import Final

from ...query.intent import Gives
from ...query.tree import Both, Fold, Name, Query, Table
from ..lexicon.senses import LOOSE

_OF_ONE: Final = frozenset("it its he she him her his".split())
_OF_SEVERAL: Final = frozenset("they them their those these ones".split())


def antecedents(
    previous: Query | None, words: list[str], gives: Gives
) -> list[tuple[Query | None, int]]:
    """Each query that a pronoun may stand for, and what it costs to take it so."""
    if previous is None or _OF_ONE.isdisjoint(words) or not _OF_SEVERAL.isdisjoint(words):
        return [(previous, 0)]
    answer = previous.source if isinstance(previous, Fold | Table) else previous
    names = _names_in(answer)
    if isinstance(answer, Both) and isinstance(answer.right, Name):  # a yes or a no
        return [(names[0], 0)]
    subject = names[0] if len(set(names)) == 1 else None
    if len(gives(answer)) != 1:
        return [(subject, 0)]
    return [(previous, 0)] if subject is None else [(previous, 0), (subject, LOOSE)]


def _names_in(query: Query) -> list[Query]:
    """From left to right."""
    names, pending = [], [query]
    while pending:
        part = pending.pop()
        names += [part] * isinstance(part, Name)
        pending += reversed(part.parts())
    return names
