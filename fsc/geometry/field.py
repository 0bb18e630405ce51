"""Where words, tokens, frames and personas lie. Each follows from its name alone.

Every coefficient is a small multiple of a power of two, so no float here ever rounds.
"""

from typing import Final

from mypy_extensions import i64

from .algebra import geometric
from .conformal import IDENTITY, Motor, Point, rotor, translator

DEFAULT_PERSONA: Final = "neutral"

# A word's shift, packed as 20 bits an axis: room for the sum of the longest prompt.
_SHIFTS: Final[dict[str, int]] = {}
_AXIS: Final = (1 << 20) - 1
_MAX_REMEMBERED: Final = 100_000

_HALVES: Final = (0.5, -0.5)
# The rotations of a tetrahedron, less the identity: exact in floats, and closed under conjugation.
_FRAMES: Final = [
    Motor(rotor(0.0, 1.0, 0.0, 0.0)),
    Motor(rotor(0.0, 0.0, 1.0, 0.0)),
    Motor(rotor(0.0, 0.0, 0.0, 1.0)),
    *[Motor(rotor(0.5, a, b, c)) for a in _HALVES for b in _HALVES for c in _HALVES],
]


def _bits(name: str) -> i64:
    """32-bit FNV-1a over the code points, then one round of mixing for the low bits."""
    bits: i64 = 0x811C9DC5
    for index in range(i64(len(name))):
        bits = (bits ^ i64(ord(name[index]))) * 0x01000193 & 0xFFFFFFFF
    bits = (bits ^ bits >> 16) * 0x045D9F3B & 0xFFFFFFFF
    return bits ^ bits >> 16


def field_of(words: list[str]) -> Point:
    """The origin, moved by one translator per word.

    T(a) T(b) = T(a + b), so the shifts are summed. Each component is from 1 to 64: nothing
    cancels, and a list with a word left out has another field.
    """
    total: i64 = 0
    for word in words:
        total += _SHIFTS.get(word) or _shift(word)
    return Point(float(total & _AXIS), float(total >> 20 & _AXIS), float(total >> 40))


def _shift(word: str) -> int:
    bits = _bits(word)
    x, y, z = 1 + (bits & 63), 1 + (bits >> 6 & 63), 1 + (bits >> 12 & 63)
    if len(_SHIFTS) == _MAX_REMEMBERED:
        _SHIFTS.clear()
    shift = _SHIFTS[word] = int(x | y << 20 | z << 40)
    return shift


def position(name: str) -> Point:
    """A token's place in a cube of side 1,024 about the origin."""
    bits = _bits(name)
    x, y, z = bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023
    return Point(float(x - 512), float(y - 512), float(z - 512))


def frame_for(relation: str) -> Motor:
    return _FRAMES[_bits(relation) % len(_FRAMES)]


def persona_motor(name: str) -> Motor:
    """Any name is a persona: a rotation, then a translation."""
    if name == DEFAULT_PERSONA:
        return IDENTITY
    shift = position(name)
    translation = translator(shift.x / 4, shift.y / 4, shift.z / 4)
    return Motor(geometric(translation, frame_for(name).versor))
