"""Find a wish for an order, such as "sorted by price, descending", at the end of a prompt.

Answers are sets, so it changes no query. It is one claim, whose note says that it is not applied.
"""

from typing import Final

from .senses import FAR, SLIGHT, Claim, Sense

_ORDER: Final = Sense("ordering")
_ORDER.note = "The answers are a set: the order that was asked for is not applied."
_SORTING: Final = frozenset("sorted ordered ordering sort order arranged listed ranked".split())
_DIRECTIONS: Final = frozenset(
    """ascending descending alphabetical alphabetically alphabetic lexicographic lexicographical
    increasing decreasing ascendingly descendingly""".split()
)
_WORDS: Final = frozenset(
    """and in by of the a an their its them then list result results from to using on based
    according reverse reversed high low highest lowest most least old young oldest youngest top
    bottom number count total average they were are is frequency manner big small large each 's
    amount for""".split()
)


def ordering_claims(words: list[str], starting: list[dict[str, list[Claim]]]) -> list[Claim]:
    if _SORTING.isdisjoint(words) and _DIRECTIONS.isdisjoint(words):
        return []
    claims = []
    # Where a run of such words to the end may start, and whether it names a column.
    has_column = {len(words): False}
    for at in range(len(words) - 1, 0, -1):
        word, own = words[at], starting[at]
        if at + 1 in has_column and (word in _WORDS or word in _SORTING or word in _DIRECTIONS):
            has_column[at] = has_column[at + 1]
        for claim in own.get("kind", []) + own.get("hint", []) + own.get("role", []):
            if claim.end in has_column:
                is_column = claim.sense.category == "role" and claim.cost < FAR
                has_column[at] = has_column.get(at, False) or has_column[claim.end] or is_column
        if at in has_column and _opens(words, at):
            is_directed = not _DIRECTIONS.isdisjoint(words[at:])
            if is_directed or has_column[at]:  # but not "ordered by customers"
                claims.append(Claim(at, len(words), _ORDER, SLIGHT if is_directed else FAR))
    return claims


def _opens(words: list[str], at: int) -> bool:
    rest = [word for word in words[at : at + 4] if word not in ("and", "then", "the", "an")]
    first, second = [*rest, "", ""][:2]
    if first in ("in", "by", "list"):
        return (
            second in _DIRECTIONS
            or second in ("order", "reverse", "reversed", "them")
            or first == "by"
        )
    return first in _DIRECTIONS or (first in _SORTING and second not in ("of", "for", "on"))
