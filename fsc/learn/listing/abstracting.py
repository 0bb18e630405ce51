"""List one question whole, with the query that its user chose for it."""

from collections.abc import Iterator
from dataclasses import replace

from ...query.tree import Name, Query, Top, Where
from ...ratification.lexicon.lattice import Lattice
from ...ratification.lexicon.senses import Sense
from ...ratification.listed import REFERRING
from ...ratification.pack import ListedQuery
from ...ratification.slots import Slot, number_of, slots_of
from .wordings import uses_of


def listed_as(lattice: Lattice, query: Query, has_context: bool) -> Iterator[ListedQuery]:
    """With a slot for each name, cell and number that the query has, and then with none."""
    text = lattice.words.text.strip()
    refers_back = has_context and any(key in own for own in lattice.starting for key in REFERRING)
    if refers_back or "{" in text or "}" in text:
        return
    has_count = any(isinstance(part, Top) and part.n > 1 for part in query.tree())
    for use in sorted(uses_of(lattice).values(), key=lambda each: -len(each.fillers)):
        general = query
        for slot, claim in zip(use.slots(), use.fillers, strict=True):
            general = _with_slot(general, slot, claim.sense)
        is_distinct = len(set(use.filling())) == len(use.fillers)
        if slots_of(general) == set(use.slots()) and is_distinct and not has_count:
            yield ListedQuery(use.text(), str(general))
    yield ListedQuery(text, str(query))


def _with_slot(query: Query, slot: Slot, sense: Sense) -> Query:
    query = query.with_parts([_with_slot(part, slot, sense) for part in query.parts()])
    if slot.category == "name":
        return Name(str(slot)) if query == Name(sense.text) else query
    own = number_of(sense) if slot.category == "number" else sense.text
    if isinstance(query, Where) and query.value == own and not isinstance(query.value, bool):
        return replace(query, value=str(slot))
    return query
