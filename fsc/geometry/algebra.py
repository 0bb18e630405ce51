"""The geometric algebra Cl(4,1).

A multivector has 32 coefficients, indexed by a bit mask over the basis e1, e2, e3, e+, e-.
The first four square to +1 and the last to -1.
"""

from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

SIZE: Final = 32
E1: Final = 1
E2: Final = 2
E3: Final = 4
E_PLUS: Final = 8
E_MINUS: Final = 16


class Multivector:
    def __init__(self, coefficients: vec[float]) -> None:
        self.coefficients = coefficients

    def is_zero(self) -> bool:
        for coefficient in self.coefficients:  # noqa: SIM110 (a loop keeps the floats unboxed)
            if coefficient != 0.0:
                return False
        return True


def multivector(terms: dict[int, float]) -> Multivector:
    """Build a multivector from `{basis mask: coefficient}`."""
    coefficients = vec[float]([0.0] * SIZE)
    for mask, coefficient in terms.items():
        coefficients[mask] = coefficient
    return Multivector(coefficients)


def _sign(left: int, right: int) -> float:
    """The sign of a product of basis blades: one flip per swap, and one for e- e-."""
    swaps = sum(((left >> shift) & right).bit_count() for shift in range(1, 5))
    flips = swaps + (1 if left & right & E_MINUS else 0)
    return -1.0 if flips % 2 else 1.0


class _Table:
    """One bilinear product, as the sign of each pair of basis blades; 0 drops the pair."""

    def __init__(self, keeps: Callable[[int, int], bool]) -> None:
        self.signs = vec[float](
            [_sign(a, b) if keeps(a, b) else 0.0 for a in range(SIZE) for b in range(SIZE)]
        )

    def multiply(self, a: Multivector, b: Multivector) -> Multivector:
        signs, left, right = self.signs, a.coefficients, b.coefficients
        product = vec[float]([0.0] * SIZE)
        for i in range(i64(SIZE)):
            factor = left[i]
            if factor != 0.0:
                for j in range(i64(SIZE)):
                    product[i ^ j] += signs[i * SIZE + j] * factor * right[j]
        return Multivector(product)


_GEOMETRIC: Final = _Table(lambda a, b: True)
_OUTER: Final = _Table(lambda a, b: a & b == 0)
_INNER: Final = _Table(lambda a, b: a & b == a)
_REVERSED_SIGNS: Final = multivector(
    {mask: -1.0 if mask.bit_count() % 4 >= 2 else 1.0 for mask in range(SIZE)}
)


def geometric(a: Multivector, b: Multivector) -> Multivector:
    """a b"""
    return _GEOMETRIC.multiply(a, b)


def outer(a: Multivector, b: Multivector) -> Multivector:
    """a ∧ b: the part of a b whose grade is the sum of theirs."""
    return _OUTER.multiply(a, b)


def inner(a: Multivector, b: Multivector) -> Multivector:
    """a ⌋ b, the left contraction: the part of a b whose grade is b's less a's."""
    return _INNER.multiply(a, b)


def reverse(a: Multivector) -> Multivector:
    """~a: grade k takes the sign (-1)^(k(k-1)/2)."""
    signs = _REVERSED_SIGNS.coefficients
    return Multivector(vec[float]([a.coefficients[i] * signs[i] for i in range(i64(SIZE))]))


def versor_apply(versor: Multivector, operand: Multivector) -> Multivector:
    """V X ~V. Every rotation, translation and change of frame goes through here."""
    return geometric(geometric(versor, operand), reverse(versor))
