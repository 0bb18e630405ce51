"""A pack's `[[queries]]`: wordings that are listed whole, each with the query that it asks."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Final

from ..errors import InputError, InputWarning
from ..facts.knowledge import Knowledge
from ..facts.vocabulary import quoted
from ..query.intent import Refusal
from ..query.paths import compile_path
from ..query.text import parse_query
from ..query.tree import Every, Name, Query, paths_in
from .given import given_query
from .lexicon.lattice import Lattice
from .lexicon.senses import Claim, Sense
from .pack import Pack
from .slots import ANY_NAME, Slot, filled, parts_of, plain_words, slot_in, slots_of, values_of

_LISTED: Final = Sense("listed")
REFERRING: Final = ("earlier", "earlier_own", "those", "what_about")


class Wording:
    def __init__(self, text: str, query: Query) -> None:
        self.text = text
        self.query = query
        slots = slots_of(query)
        self._is_bare = len(parts_of(text, slots)) == len(slots)  # as "What is {part}?" is
        self.parts = parts_of(text, slots, self._is_bare)
        if len(self.parts) == len(slots):
            raise InputError("the text must have a word besides its slots")

    def matches(self, lattice: Lattice, extra: list[Claim]) -> list[tuple[Query, list[Claim]]]:
        """The query for each way to fill the slots, and claims that account for every word."""
        plain = plain_words(lattice.words.words, self._is_bare)
        slots = [part for part in self.parts if isinstance(part, Slot)]
        found = []
        for fillers in self._fillers(lattice, extra, plain, 0, 0):
            ends, starts = [0, *[c.end for c in fillers]], [*[c.start for c in fillers], len(plain)]
            between = [Claim(a, b, _LISTED) for a, b in zip(ends, starts, strict=True) if a < b]
            values = {slot: values_of(c.sense) for slot, c in zip(slots, fillers, strict=True)}
            claims = sorted(fillers + between, key=lambda claim: claim.start)
            found.append((filled(self.query, values), claims))
        return found

    def _fillers(
        self, lattice: Lattice, extra: list[Claim], plain: list[str], part: int, at: int
    ) -> Iterator[list[Claim]]:
        if at == len(plain):
            yield from [[]] * (part == len(self.parts))
            return
        wanted = self.parts[part] if part < len(self.parts) else None
        if isinstance(wanted, Slot):
            supposed = [claim for claim in extra if claim.start == at]
            for claim in lattice.starting[at].get(wanted.category, []) + supposed:
                if wanted.takes(claim.sense):
                    rests = self._fillers(lattice, extra, plain, part + 1, claim.end)
                    yield from ([claim, *rest] for rest in rests)
        if not plain[at] or plain[at] == wanted:
            yield from self._fillers(lattice, extra, plain, part + bool(plain[at]), at + 1)


class Listed:
    def __init__(self, wordings: list[Wording]) -> None:
        self._by_word: dict[str, list[Wording]] = {}
        for wording in wordings:
            longest = max([part for part in wording.parts if isinstance(part, str)], key=len)
            self._by_word.setdefault(longest, []).append(wording)

    def matches(self, lattice: Lattice, extra: list[Claim]) -> list[tuple[Query, list[Claim]]]:
        words = dict.fromkeys(plain_words(lattice.words.words, True)) if self._by_word else {}
        wordings = [each for word in words for each in self._by_word.get(word, [])]
        return [match for wording in wordings for match in wording.matches(lattice, extra)]

    def claims(self, lattice: Lattice) -> list[Claim]:
        """Its words are known only in a question that has them all."""
        claims = [claim for _, own in self.matches(lattice, []) for claim in own]
        return [claim for claim in claims if claim.sense is _LISTED]


def namesakes(claims: list[Claim], lattice: Lattice) -> list[Claim]:
    """The things of other kinds that the words of these names may also mean."""
    return [
        other
        for claim in filter(_is_a_name, claims)
        for category in ("name", "value")
        for other in filter(_is_a_name, lattice.starting[claim.start].get(category, []))
        if other.end == claim.end and other.sense.sort != claim.sense.sort
    ]


def _is_a_name(claim: Claim) -> bool:
    """A label that several rows share is a cell."""
    category, edge = claim.sense.category, claim.sense.edge
    return category == "name" or (category == "value" and edge is not None and edge.is_label)


def wordings_in(pack: Pack) -> list[Wording]:
    found = []
    for index, entry in enumerate(pack.queries):
        try:
            found.append(Wording(entry.text, parse_query(entry.query)))
        except InputError as error:
            raise pack.error(f"queries.{index}", str(error)) from error
    return found


def borne_out(wordings: list[Wording], pack: Pack, knowledge: Knowledge) -> list[Wording]:
    """One that the facts do not bear out is left out with a warning, as facts change."""
    found = []
    for index, wording in enumerate(wordings):
        try:
            _check_names(wording, knowledge)
            found.append(Wording(wording.text, _resolved(wording.query, knowledge)))
        except InputError as error:
            cause = pack.error(f"queries.{index}", str(error))
            warnings.warn(str(cause), InputWarning, stacklevel=1)
    return found


def _resolved(query: Query, knowledge: Knowledge) -> Query:
    """With ids for any names and kinds that it spells out."""
    if isinstance(query, Name | Every) and not slot_in(query):
        paths = partial(compile_path, resolve=knowledge.relations.resolve)
        exact = given_query(query, knowledge, paths)
        if isinstance(exact, Refusal):
            raise InputError(exact.message)
        return exact.query
    return query.with_parts([_resolved(part, knowledge) for part in query.parts()])


def _check_names(wording: Wording, knowledge: Knowledge) -> None:
    for path in paths_in(wording.query):
        compile_path(path, knowledge.relations.resolve)
    for slot in [part for part in wording.parts if isinstance(part, Slot)]:
        if slot.category == "name" and slot.of not in (ANY_NAME, *knowledge.facts.schema.sorts):
            raise InputError(f"the facts have no kind {quoted(slot.of)}")
        if slot.category == "value" and slot.of not in knowledge.links:
            raise InputError(f"the facts have no column {quoted(slot.of)}")
