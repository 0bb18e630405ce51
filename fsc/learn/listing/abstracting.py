"""List one question whole, with the query that its user chose for it."""

from dataclasses import replace
from typing import Final

from ...query.tree import Name, Query, Top, Where
from ...ratification.lexicon.lattice import Lattice
from ...ratification.lexicon.senses import Sense
from ...ratification.pack import ListedQuery
from ...ratification.slots import Slot, number_of
from .wordings import uses_of

_REFERRING: Final = frozenset({"earlier", "earlier_own", "those", "what_about"})


def listed_as(lattice: Lattice, query: Query, has_context: bool) -> ListedQuery | None:
    """Each name, cell and number that the query has becomes a slot. None if it cannot be listed."""
    text = lattice.words.text.strip()
    refers_back = has_context and any(_REFERRING.intersection(each) for each in lattice.starting)
    if refers_back or "{" in text or "}" in text:
        return None
    for use in sorted(uses_of(lattice), key=lambda each: -len(each.fillers)):
        general = query
        for slot, claim in zip(use.slots(), use.fillers, strict=True):
            general = _with_slot(general, slot, claim.sense)
        has_count = any(isinstance(part, Top) and part.n > 1 for part in query.tree())
        is_distinct = len(set(use.filling())) == len(use.fillers)
        if all(str(slot) in str(general) for slot in use.slots()) and is_distinct and not has_count:
            return ListedQuery(use.text(), str(general))
    return ListedQuery(text, str(query))


def _with_slot(query: Query, slot: Slot, sense: Sense) -> Query:
    query = query.with_parts([_with_slot(part, slot, sense) for part in query.parts()])
    if slot.category == "name":
        return Name(str(slot)) if query == Name(sense.text) else query
    own = number_of(sense) if slot.category == "number" else sense.text
    if isinstance(query, Where) and query.value == own and not isinstance(query.value, bool):
        return replace(query, value=str(slot))
    return query
