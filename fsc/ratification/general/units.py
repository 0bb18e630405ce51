"""Units that convert exactly. A megabyte is not among them, as it has two sizes."""

from decimal import Decimal
from typing import Final, NamedTuple


class Unit(NamedTuple):
    dimension: str
    size: Decimal


_SIZES: Final = {
    "time": {
        "millisecond ms msec": "1",
        "second sec": "1000",
        "minute min": "60000",
        "hour hr": "3600000",
        "day": "86400000",
    },
    "length": {
        "millimeter mm": "1",
        "centimeter cm": "10",
        "meter m": "1000",
        "kilometer km": "1000000",
        "inch": "25.4",
        "foot feet ft": "304.8",
        "mile": "1609344",
    },
    "mass": {"gram g": "1", "kilogram kg kilo": "1000", "lb": "453.59237"},
    "bytes": {"byte": "1"},
    "megabytes": {"megabyte mb": "1"},
    "gigabytes": {"gigabyte gb": "1"},
    "dollars": {"dollar usd": "1"},
    "euros": {"euro eur": "1"},
    "share": {"percent pct percentage": "1"},
}
UNIT_OF: Final = {
    word: Unit(dimension, Decimal(size))
    for dimension, sizes in _SIZES.items()
    for words, size in sizes.items()
    for word in words.split()
}
# A column of these that names no currency is taken to be in whichever one the question names.
MONEY: Final = frozenset(
    """price cost total amount fee charge salary wage pay revenue sale profit budget balance freight
    rent income value""".split()
)
CURRENCIES: Final = frozenset({"dollars", "euros"})
_NO_UNITS: Final = frozenset({"min", "second"})  # as a name's first word: `min_price`


def converted(number: Decimal, unit: Unit, column: list[str]) -> Decimal | None:
    """The number in the unit that a column's words name. None unless that is known, and exact."""
    named = column[1:] if column[1:] and column[0] in _NO_UNITS else column
    own = [UNIT_OF[word] for word in named if word in UNIT_OF]
    if not own:
        return number if unit.dimension in CURRENCIES and not MONEY.isdisjoint(column) else None
    if len(own) > 1 or own[0].dimension != unit.dimension or "per" in column:
        return None
    exact = number * unit.size / own[0].size
    return exact if exact * own[0].size == number * unit.size else None


def conversions(number: Decimal, unit: Unit) -> list[Decimal]:
    """The number in each unit of its dimension."""
    sizes = {each.size for each in UNIT_OF.values() if each.dimension == unit.dimension}
    return [number * unit.size / size for size in sorted(sizes)]
