"""Sorted sets of names, shared between the facts, the regions and the trace."""

from hashlib import sha256

from mypy_extensions import mypyc_attr


def digest_of(fields: list[str]) -> str:
    """SHA-256 of the fields joined by NUL, in UTF-8. No name or prompt may hold a NUL."""
    return sha256("\0".join(fields).encode()).hexdigest()


@mypyc_attr(acyclic=True)
class TokenSet:
    """Distinct names in code point order.

    A vocabulary that was taught new names holds just those, and lies over its `base`.
    """

    def __init__(self, names: list[str], base: "TokenSet | None" = None, digest: str = "") -> None:
        self.names = names
        self.base = base
        self._digest = digest

    def size(self) -> int:
        return len(self.names) + (0 if self.base is None else len(self.base.names))

    def all_names(self) -> list[str]:
        return self.names if self.base is None else sorted(self.base.names + self.names)

    def digest(self) -> str:
        if not self._digest:
            over = self.names if self.base is None else [self.base.digest(), "", *self.names]
            self._digest = digest_of(over)
        return self._digest
