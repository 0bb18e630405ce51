"""Partial readings, and the bounds on the search for them."""

from collections.abc import Callable
from typing import Any, Final, Generic, TypeVar

from ...query.tree import Query
from ..inflection import ends_in_s
from ..lexicon.lattice import Lattice
from ..lexicon.senses import Claim, Sense
from .meaning import Clause, Things

T = TypeVar("T")
U = TypeVar("U")

MAX_WORDS: Final = 80
MAX_WORK: Final = 4_000  # attachments tried; the median question needs a few dozen
_KEPT_FOR_A_SPAN: Final = 40
_KEPT_WITHIN: Final = 45  # of the span's cheapest


class TooMuchWorkError(Exception):
    """The question has too many partial readings to try them all."""


class Trail:
    """The claims of a reading, as a tree that longer readings share."""

    def __init__(self, claim: Claim | None, left: "Trail | None", right: "Trail | None") -> None:
        self.claim = claim
        self.left = left
        self.right = right

    def claims(self) -> list[Claim]:
        found: list[Claim] = []
        pending: list[Trail | None] = [self]
        while pending:
            trail = pending.pop()
            if trail is not None:
                found += [] if trail.claim is None else [trail.claim]
                pending += [trail.right, trail.left]
        return found


_NO_TRAIL: Final = Trail(None, None, None)


class Parse(Generic[T]):
    """What the words up to `end` mean, from wherever the rule that read them began."""

    def __init__(self, end: int, value: T, cost: int = 0, trail: Trail = _NO_TRAIL) -> None:
        self.end = end
        self.value = value
        self.cost = cost
        self.trail = trail

    def then(self, after: "Parse[Any]", value: U, cost: int = 0) -> "Parse[U]":
        """This and the parse that follows it, which together mean `value`."""
        trail = Trail(None, self.trail, after.trail)
        return Parse(after.end, value, self.cost + after.cost + cost, trail)

    def meaning(self, value: U, cost: int = 0) -> "Parse[U]":
        return Parse(self.end, value, self.cost + cost, self.trail)


Phrases = list[Parse[Things]]
Clauses = list[Parse[Clause]]
Readings = list[Parse[Query]]
Rule = Callable[[int], Phrases]  # what can be read from a place

_OPENS_A_PREDICATE: Final = frozenset("be have do hint verb".split())
_NONE: Final[list[Parse[Claim]]] = []


class Chart:
    """A lattice as the grammar reads it: idle words, and any in `skipped`, are stepped over."""

    def __init__(self, lattice: Lattice, skipped: list[int], extra: list[Claim]) -> None:
        self.size = len(lattice.words.words)
        self._words = lattice.words
        self._work = 0
        self._next: list[dict[str, list[Parse[Claim]]]] = [{} for _ in range(self.size + 1)]
        self._next[self.size]["end"] = [Parse(self.size, Claim(self.size, self.size, Sense("end")))]
        for at in range(self.size - 1, -1, -1):
            if at in skipped:
                self._next[at] = self._next[at + 1]
                continue
            claims = [claim for each in lattice.starting[at].values() for claim in each]
            for claim in claims + [claim for claim in extra if claim.start == at]:
                if not any(claim.start <= place < claim.end for place in skipped):
                    self._add(claim)
        self._last = {category: at for at in range(self.size) for category in self._next[at]}

    def _add(self, claim: Claim) -> None:
        own = self._next[claim.start]
        parse = Parse(claim.end, claim, claim.cost, Trail(claim, None, None))
        if claim.sense.category != "idle":
            own.setdefault(claim.sense.category, []).append(parse)
            return
        for category, later in self._next[claim.end].items():
            kept = own.setdefault(category, [])
            kept += [parse.then(each, each.value) for each in later[:_KEPT_FOR_A_SPAN]]

    def at(self, place: int, category: str) -> list[Parse[Claim]]:
        return self._next[place].get(category, _NONE)

    def has_any(self, place: int, categories: frozenset[str]) -> bool:
        return not categories.isdisjoint(self._next[place])

    def has_later(self, place: int, categories: frozenset[str]) -> bool:
        return any(self._last.get(category, -1) > place for category in categories)

    def has(self, category: str) -> bool:
        """Anywhere. A rule that needs such a word asks first, to save its work."""
        return category in self._last

    def after(self, parse: Parse[T], *categories: str) -> list[Parse[T]]:
        """`parse`, carried past one word of any of these categories."""
        own = self._next[parse.end]
        return [
            parse.then(word, parse.value)
            for category in categories
            for word in own.get(category, _NONE)
        ]

    def maybe(self, parse: Parse[T], *categories: str) -> list[Parse[T]]:
        return [parse, *self.after(parse, *categories)]

    def follows_comma(self, place: int) -> bool:
        words = self._words
        return (
            0 < place < self.size and "," in words.text[words.ends[place - 1] : words.starts[place]]
        )

    def ends_sentence(self, place: int) -> bool:
        return place < self.size and self._words.words[place] in ("?", ".")

    def was_said_before(self, place: int) -> bool:
        words = self._words.words
        return words[place] in words[:place]

    def word(self, place: int) -> str:
        return self._words.words[place]

    def is_plural(self, place: int) -> bool:
        return ends_in_s(self._words.words[place])

    def refers_back(self) -> bool:
        wanted = ("earlier", "earlier_own", "those", "ones", "how_many", "just")
        return any(self.has(category) for category in wanted) or self.ranks_nothing_said()

    def ranks_nothing_said(self) -> bool:
        """ "Which is the largest?" and "Who earns the most?" do not say among what."""
        is_ranking = self.has("superlative") or self.has("most") or self.has("extreme")
        return is_ranking and self.has_any(min(1, self.size), _OPENS_A_PREDICATE)

    def work(self) -> None:
        self._work += 1
        if self._work > MAX_WORK:
            raise TooMuchWorkError


def best(parses: list[Parse[T]]) -> list[Parse[T]]:
    """The cheapest way to each meaning, and for each span only the cheaper meanings."""
    if len(parses) < 2:
        return parses
    kept: list[Parse[T]] = []
    spans: dict[int, list[Parse[T]]] = {}
    for parse in sorted(parses, key=lambda each: each.cost):
        rivals = spans.setdefault(parse.end, [])
        is_near = not rivals or parse.cost <= rivals[0].cost + _KEPT_WITHIN
        has_room = is_near and len(rivals) < _KEPT_FOR_A_SPAN
        if has_room and all(rival.value != parse.value for rival in rivals):
            rivals.append(parse)
            kept.append(parse)
    return kept
