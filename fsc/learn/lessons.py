"""What either way of learning hands back."""

from typing import NamedTuple

from ..errors import InputError
from .wordings import Example


class Learned(NamedTuple):
    """`text` is the pack from all examples, and `trial_text` one made without those `held_out`."""

    text: str
    trial_text: str
    held_out: list[Example]
    unexplained: list[tuple[str, str]]
    sentences: list[str]
    margin: int = 0


def nothing_to_learn(unexplained: list[tuple[str, str]]) -> InputError:
    shown = "; ".join(f"{name}: {reason}" for name, reason in sorted(unexplained)[:3])
    more = f"; and {len(unexplained) - 3:,} more" if len(unexplained) > 3 else ""
    return InputError(f"nothing can be learned, as no example is explained ({shown}{more})")
