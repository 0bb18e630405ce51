"""A path as a row of hops, for whatever has to put it into words."""

from typing import NamedTuple

from .paths import bounds_of, is_name, is_repeat, tokens_of, unquoted


class Hop(NamedTuple):
    """One relation, from `least` to `most` times. With no `most`, there is no end to it."""

    relation: str
    backward: bool
    least: int = 1
    most: int | None = 1

    def turned(self) -> "Hop":
        return self._replace(backward=not self.backward)


def hops_of(path: str) -> list[Hop] | None:
    """The hops of a valid path. None if it has alternatives or parentheses."""
    hops: list[Hop] = []
    backward = False
    for token in tokens_of(path):
        if is_name(token):
            hops.append(Hop(unquoted(token), backward))
        elif is_repeat(token):
            least, most = bounds_of(token)
            hops[-1] = hops[-1]._replace(least=least, most=most)
        elif token not in ("^", "/"):
            return None
        backward = token == "^"
    return hops
