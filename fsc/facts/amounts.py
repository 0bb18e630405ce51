"""Decimal numbers as arrays of whole numbers, so that sums are both exact and quick."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .cells import ValueType
from .name_sets import distinct
from .names import Names, Numbers

Reader = Callable[[str, ValueType], Decimal | None]  # of one cell

PLACES: Final = 6
_FLOAT_DIGITS: Final = 15  # no two decimals of so few digits have the same float


class Amounts(NamedTuple):
    """Each is `units[i] / 10**places`. They are Python ints where a sum might overflow."""

    units: NDArray[Any]
    places: int


def amounts_of(table: Names, cells: Numbers, floats: NDArray[np.float64], read: Reader) -> Amounts:
    """`floats` are the nearest to each cell. One that is not a number counts as 0."""
    numbers = distinct(cells[~np.isnan(floats)])
    texts = table.of(numbers)
    if max(map(len, texts), default=0) <= _FLOAT_DIGITS:
        floats = np.nan_to_num(floats)
        largest = float(np.abs(floats).max(initial=0))
        for places in range(_FLOAT_DIGITS):
            if largest * 10**places >= 10**_FLOAT_DIGITS:
                break
            units = (floats * 10**places).round()
            if (units / 10**places == floats).all():
                return Amounts(_summable(units.astype(np.int64)), places)
    exact = [read(text, "number") or Decimal(0) for text in texts]
    places = max([0, *(-int(number.as_tuple().exponent) for number in exact)])
    scaled = np.array([*(int(Fraction(number) * 10**places) for number in exact), 0], object)
    rows = np.where(np.isnan(floats), -1, numbers.searchsorted(cells))
    return Amounts(_summable(scaled[rows]), places)


def _summable(units: NDArray[Any]) -> NDArray[Any]:
    fits = int(np.abs(units).max(initial=0)) * len(units) < 1 << 53
    return units.astype(np.int64 if fits else object, copy=False)


def number_text(number: Fraction | Decimal | int) -> str:
    """Rounded to 6 places, a half to the even one, with no trailing zeros."""
    if type(number) is int:
        return str(Decimal(number))
    units = round(Fraction(number) * 10**PLACES)
    digits = str(Decimal(abs(units))).zfill(PLACES + 1)
    whole, part = digits[:-PLACES], digits[-PLACES:].rstrip("0")
    return ("-" if units < 0 else "") + whole + ("." + part if part else "")
