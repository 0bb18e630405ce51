"""Regions of admissible moves, and their intersection.

The law: `intersect(a, b)` admits a move exactly when `a` and `b` both do.
"""

from enum import StrEnum
from typing import Final

from ..facts.name_sets import NameSet
from ..geometry.algebra import (
    E1,
    E2,
    E3,
    E_PLUS,
    Multivector,
    inner,
    multivector,
    outer,
    versor_apply,
)
from ..geometry.conformal import Motor, Point, plane


class AdmissibilityVerdict(StrEnum):
    ADMITTED = "admitted"
    UNCONSTRAINED = "unconstrained"
    OUTSIDE_TOKEN_SET = "outside_token_set"
    OUTSIDE_BLADE = "outside_blade"


def move_along(relation: int, backward: bool) -> Multivector:
    """A move by a fact: the point (relation number, direction, 1)."""
    return Point(float(relation), -1.0 if backward else 1.0, 1.0).embed()


# A jump that no fact backs. Relations are numbered from 1.
FREE_MOVE: Final = Point(0.0, 0.0, 0.0).embed()


class Blade:
    """The outer product of some planes. It admits the moves that lie on all of them."""

    def __init__(self, planes: list[Multivector]) -> None:
        self.planes: list[Multivector] = []
        self.product = multivector({})
        for factor in planes:
            wedge = outer(self.product, factor) if self.planes else factor
            # A plane that the others imply would make the product zero, which reads as no limit.
            if not wedge.is_zero():
                self.planes.append(factor)
                self.product = wedge
        self.admits_free_moves = inner(FREE_MOVE, self.product).is_zero()

    def only_relation(self) -> int | None:
        """The number of the one relation whose moves can lie on these planes, if there is one."""
        for factor in self.planes:
            if factor.coefficients[E1] == 1.0:
                return int(factor.coefficients[E_PLUS])
        return None

    def admits(self, move: Multivector) -> bool:
        """p ⌋ B = 0"""
        return inner(move, self.product).is_zero()


ZERO_BLADE: Final = Blade([])
ANY_FACT: Final = Blade([plane(E3, 1.0)])


def relation_blade(relation: int, backward: bool) -> Blade:
    direction = -1.0 if backward else 1.0
    return Blade([plane(E1, float(relation)), plane(E2, direction), plane(E3, 1.0)])


class AdmissibilityRegion:
    """Where a walk may go, how it may move, and from where it ranks. Every part is optional.

    The token set is `tokens` less `excluded`; with `tokens` absent it is every token less those.
    A condition gives its names by number instead, as `members` and `non_members`.
    """

    def __init__(
        self,
        label: str,
        *,
        tokens: set[str] | None = None,
        excluded: set[str] | None = None,
        blade: Blade = ZERO_BLADE,
        frame: Motor | None = None,
        members: NameSet | None = None,
        non_members: NameSet | None = None,
    ) -> None:
        self.label = label
        self.tokens = tokens
        self.excluded = excluded
        self.blade = blade
        self.frame = frame
        self.members = members
        self.non_members = non_members

    def __repr__(self) -> str:
        held = [len(names) for names in (self.tokens, self.members) if names is not None]
        kept_out = [len(names) for names in (self.excluded, self.non_members) if names is not None]
        size = f"{min(held):,} names" if held else "every name"
        less = f" less {sum(kept_out):,}" if kept_out else ""
        return f"<AdmissibilityRegion {self.label!r}: {size}{less}>"

    @property
    def holds_all(self) -> bool:
        is_unlisted = self.tokens is None and self.members is None
        return is_unlisted and self.excluded is None and self.non_members is None

    def holds(self, token: str) -> bool:
        """Whether the token set holds `token`."""
        if self.tokens is not None and token not in self.tokens:
            return False
        if self.members is not None and not self.members.has(token):
            return False
        if self.non_members is not None and self.non_members.has(token):
            return False
        return self.excluded is None or token not in self.excluded


def intersect(a: AdmissibilityRegion, b: AdmissibilityRegion) -> AdmissibilityRegion:
    """The region that admits what both admit. An empty token set stays empty."""
    return AdmissibilityRegion(
        join_labels(a.label, b.label),
        tokens=_in_both(a.tokens, b.tokens),
        excluded=_in_either(a.excluded, b.excluded),
        blade=_wedge(a.blade, b.blade),
        frame=_conjugate(a.frame, b.frame),
        members=_members_of_both(a.members, b.members),
        non_members=_members_of_either(a.non_members, b.non_members),
    )


def join_labels(a: str, b: str) -> str:
    if not a or not b or a == b:
        return a or b
    return f"{a} & {b}"


def _in_both(a: set[str] | None, b: set[str] | None) -> set[str] | None:
    if a is None:
        return b
    return a if b is None else a & b


def _in_either(a: set[str] | None, b: set[str] | None) -> set[str] | None:
    if a is None:
        return b
    return a if b is None else a | b


def _members_of_both(a: NameSet | None, b: NameSet | None) -> NameSet | None:
    if a is None:
        return b
    return a if b is None else a.both(b)


def _members_of_either(a: NameSet | None, b: NameSet | None) -> NameSet | None:
    if a is None:
        return b
    return a if b is None else a.either(b)


def _wedge(a: Blade, b: Blade) -> Blade:
    if not a.planes:
        return b
    return Blade(a.planes + b.planes) if b.planes else a


def _conjugate(a: Motor | None, b: Motor | None) -> Motor | None:
    """a b ~a"""
    if a is None:
        return b
    return a if b is None else Motor(versor_apply(a.versor, b.versor))
