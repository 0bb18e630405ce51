"""What the words of a wording ask of its query, whatever else they mean.

A query must rank, negate and compare just where the words do, so that none of those is swallowed.
"""

from typing import Final, NamedTuple

from ...query.tree import COMPARISONS
from ...ratification.guessing.gaps import looks_like_name
from ...ratification.guessing.good_sense import direction_of
from ...ratification.lexicon.lattice import Lattice
from ...ratification.lexicon.senses import SLIGHT, STEP, Claim, Sense
from ...ratification.words import NEGATIONS
from ..filler import is_exact, is_telling
from .world import Hop, Place

_SAID: Final = 2
UNSAID: Final = 3
_EXTREMES: Final = ("extreme", "most", "top")
_NEGATING: Final = ("not", "no", "without", "except", "neither", "nothing", "non", "outside")
_BOUNDING: Final = ("test", "time_test", "or_more")
_NOUNS: Final = ("kind", "role", "flag")
_PHRASES: Final = (*_BOUNDING, "idle")
_POINTING_BACK: Final = frozenset("those these they them he she him ones".split())
_UNREAD: Final = ("each", "each_one", "ordinal", "date", "text", "depth", "earlier", "ordering")


class Cue(NamedTuple):
    """`rises` is None where the word does not say which way, as "oldest" does not."""

    does: str  # rank, negate, compare or narrow
    is_needed: bool
    rises: bool | None = None
    flag: Sense | None = None


class Cues:
    """Of the words at `places`, which are those outside the slots.

    If the wording `is_common`, its examples may show that the "latest" has the least of something.
    """

    def __init__(self, lattice: Lattice, places: list[int], is_common: bool) -> None:
        self.is_common = is_common
        self._words = lattice.words.words
        self._claims = [
            claim
            for at in places
            for claims in lattice.starting[at].values()
            for claim in claims
            if all(each in places for each in range(claim.start, claim.end))
        ]
        self._said = [c.sense.text for c in self._of(_BOUNDING) if c.sense.text in COMPARISONS]
        self.all = [cue for at in places for cue in self._at(at)]
        is_strict = any(cue.does == "compare" for cue in self.all)
        self.bounds = sorted(set(self._said)) or (
            [">", "<"] if is_strict else ["=", ">", ">=", "<", "<="]
        )
        self.has_or = bool(self._of(("or",)))
        self.has_other = bool(self._of(("other", "else", "same")))
        self.folds = {c.sense.text for c in self._of(("fold",))}
        self.folds |= {"count", "sum"} if self._of(("how_many", "how_much")) else set()
        unread = [c for c in self._of(_UNREAD) if not self._is_within(c.start, _PHRASES + _NOUNS)]
        names = [at for at in lattice.unknown() if looks_like_name(lattice.words, (at, at + 1))]
        vague = {*lattice.unknown(), *[claim.start for claim in self._of(("often",))]}
        qualities = [at for at in vague if "kind" in lattice.starting[at + 1]]  # "popular towns"
        self.has_unread = bool(unread or names or qualities)
        is_pointing = not _POINTING_BACK.isdisjoint([self._words[at] for at in places])
        self.is_a_follow_up = is_pointing or "what_about" in lattice.starting[0]
        self._near = [claim.sense for claim in self._claims if claim.cost <= STEP + SLIGHT]
        self._costs: dict[Hop, int] = {}

    def names(self, kind: Place) -> bool:
        return any(each.category == "kind" and each.sort == kind for each in self._near)

    def cost_of(self, hop: Hop) -> int:
        """Less if there is a word for the relation, or for the kind that it leads to."""
        if hop not in self._costs:
            mark, verbs = f"hop:{hop.edge.relation}", {c.sense.text for c in self._of(("hint",))}
            is_said = any(each.category != "kind" and mark in each.marks for each in self._near)
            is_said = is_said or self.names(hop.to) or not verbs.isdisjoint(hop.edge.stems)
            self._costs[hop] = _SAID if is_said else UNSAID
        return self._costs[hop]

    def leaves_a_noun_out(self, marks: set[str], sorts: set[Place]) -> bool:
        """Whether a query with these marks and sorts makes nothing of some noun's very name."""
        exact = {claim.end for claim in self._of(_NOUNS) if is_exact(claim)}
        borne = {
            at + 1
            for claim in self._of((*_NOUNS, "verb"))
            if _is_borne(claim.sense, marks, sorts)
            for at in range(claim.start, claim.end)
        }
        return not exact <= borne

    def _of(self, categories: tuple[str, ...]) -> list[Claim]:
        return [claim for claim in self._claims if claim.sense.category in categories]

    def _is_within(self, at: int, categories: tuple[str, ...]) -> bool:
        return any(c.start <= at < c.end and c.end > c.start + 1 for c in self._of(categories))

    def _at(self, at: int) -> list[Cue]:
        """ "At most" ranks nothing, and "the highest point" need not, where that is a column."""
        if self._is_within(at, _PHRASES) and self._words[at] != "than":
            return []
        word, is_needed = self._words[at], not self._is_within(at, _NOUNS)
        senses = [claim.sense for claim in self._claims if claim.end == at + 1]
        categories = {sense.category for sense in senses}
        if word in NEGATIONS or not categories.isdisjoint(_NEGATING):
            return [Cue("negate", is_needed)]
        plain = [each.text == "highest" for each in senses if each.category in _EXTREMES]
        is_superlative = word in ("best", "worst") or (word.endswith("est") and is_telling(word))
        if plain or is_superlative or "superlative" in categories:
            rises = None if self.is_common else direction_of(word)
            return [Cue("rank", is_needed, plain[0] if plain else rises)]
        if word == "than" or "comparative" in categories:
            ways = [op.startswith(">") for op in self._said if op[0] in "<>"]
            return [Cue("compare", False, ways[0] if ways else None)]
        return [Cue("narrow", False, flag=each) for each in senses if each.category == "flag"]


def _is_borne(sense: Sense, marks: set[str], sorts: set[Place]) -> bool:
    if sense.category == "kind":  # a table of pairs is also a relation
        return sense.sort in sorts or f"hop:{sense.sort}" in marks
    return sense.is_among(marks)
