"""Points, planes and rigid motions of 3-space in Cl(4,1).

The null vectors are n∞ = e+ + e- and n0 = (e- - e+) / 2.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from .algebra import E1, E2, E3, E_MINUS, E_PLUS, Multivector, multivector, versor_apply


@mypyc_attr(acyclic=True)
class Point:
    """The conformal point x + |x|²/2 n∞ + n0."""

    def __init__(self, x: float, y: float, z: float) -> None:
        self.x = x
        self.y = y
        self.z = z

    def inner(self, other: "Point") -> float:
        """p · q = -|x - y|² / 2: zero when they coincide, and lower the further apart they are."""
        dx, dy, dz = self.x - other.x, self.y - other.y, self.z - other.z
        return -0.5 * (dx * dx + dy * dy + dz * dz)

    def embed(self) -> Multivector:
        height = 0.5 * (self.x * self.x + self.y * self.y + self.z * self.z)
        return multivector(
            {E1: self.x, E2: self.y, E3: self.z, E_PLUS: height - 0.5, E_MINUS: height + 0.5}
        )


def plane(normal: int, offset: float) -> Multivector:
    """n + d n∞, for a basis vector n: the points whose coordinate along n is d."""
    return multivector({normal: 1.0, E_PLUS: offset, E_MINUS: offset})


def translator(x: float, y: float, z: float) -> Multivector:
    """1 - t n∞ / 2"""
    terms = {0: 1.0}
    for axis, distance in ((E1, x), (E2, y), (E3, z)):
        terms[axis | E_PLUS] = terms[axis | E_MINUS] = -0.5 * distance
    return multivector(terms)


def rotor(scalar: float, e12: float, e13: float, e23: float) -> Multivector:
    """A rotation about the origin. The squares of the four coefficients must sum to 1."""
    return multivector({0: scalar, E1 | E2: e12, E1 | E3: e13, E2 | E3: e23})


class Motor:
    """A unit rotor, translator or product of them.

    A sandwich is linear, so four calls of `versor_apply` fix what it does to every point.
    """

    def __init__(self, versor: Multivector) -> None:
        self.versor = versor
        self._shift = _image(versor, Point(0.0, 0.0, 0.0).embed())
        self._e1 = _image(versor, multivector({E1: 1.0}))
        self._e2 = _image(versor, multivector({E2: 1.0}))
        self._e3 = _image(versor, multivector({E3: 1.0}))

    def apply(self, p: Point) -> Point:
        """M p ~M"""
        shift, e1, e2, e3 = self._shift, self._e1, self._e2, self._e3
        return Point(
            shift.x + p.x * e1.x + p.y * e2.x + p.z * e3.x,
            shift.y + p.x * e1.y + p.y * e2.y + p.z * e3.y,
            shift.z + p.x * e1.z + p.y * e2.z + p.z * e3.z,
        )


def _image(versor: Multivector, vector: Multivector) -> Point:
    moved = versor_apply(versor, vector).coefficients
    return Point(moved[E1], moved[E2], moved[E3])


IDENTITY: Final = Motor(multivector({0: 1.0}))
