"""Sorted sets of names, shared between the facts, the regions and the trace."""

from hashlib import sha256

from mypy_extensions import mypyc_attr

from .names import Names


def digest_of(fields: list[str]) -> str:
    """SHA-256 of the fields joined by NUL, in UTF-8. No name or prompt may hold a NUL."""
    return sha256("\0".join(fields).encode()).hexdigest()


@mypyc_attr(acyclic=True)
class TokenSet:
    """Distinct names in code point order.

    A vocabulary that was taught new names holds just those, and lies over its `base`.
    """

    def __init__(self, names: list[str], base: "TokenSet | None" = None, digest: str = "") -> None:
        self._names = names
        self.base = base
        self._digest = digest

    @property
    def names(self) -> list[str]:
        return self._names

    def size(self) -> int:
        return len(self._names) + (0 if self.base is None else self.base.size())

    def all_names(self) -> list[str]:
        return self.names if self.base is None else sorted(self.base.names + self.names)

    def digest(self) -> str:
        if not self._digest:
            over = self.names if self.base is None else [self.base.digest(), "", *self.names]
            self._digest = digest_of(over)
        return self._digest


@mypyc_attr(acyclic=True)
class FirstTokens(TokenSet):
    """A set that is known by its first `names` and its size."""

    def __init__(self, names: list[str], size: int) -> None:
        super().__init__(names, None, digest_of([*names, "", str(size)]))
        self._size = size

    def size(self) -> int:
        return self._size


@mypyc_attr(acyclic=True)
class AllTokens(TokenSet):
    """The names of two tables that share none. They are listed only on demand."""

    def __init__(self, table: Names, more: Names) -> None:
        super().__init__([])
        self._table = table
        self._more = more

    @property
    def names(self) -> list[str]:
        if not self._names:
            listed, more = self._table.all(), self._more.all()
            self._names = sorted(listed + more) if more else listed
        return self._names

    def size(self) -> int:
        return self._table.count() + self._more.count()
