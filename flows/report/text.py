"""How the report's templates write users' text, numbers and times."""

import re
from datetime import UTC, datetime
from typing import Final

from markupsafe import Markup

from ..cli.output import printable

_MOST_CHARACTERS: Final = 10_000
_BETWEEN_NAMES: Final = re.compile(r"( —|→ |[;:] | (?=\())")


def text(value: object) -> Markup:
    """The names in a fact are isolated, or right-to-left ones would swap places at its arrow."""
    whole = " ".join(str(value).splitlines())
    shown = printable(whole[:_MOST_CHARACTERS])
    parts = _BETWEEN_NAMES.split(shown) if "→ " in shown else [shown]
    isolated = Markup("<bdi>{}</bdi>" if len(parts) == 1 else '<bdi dir="ltr">{}</bdi>')
    parts[::2] = map(isolated.format, parts[::2])
    if len(whole) > _MOST_CHARACTERS:
        parts.append(f"… and {len(whole) - _MOST_CHARACTERS:,} more characters")
    return Markup().join(parts)


def percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.2%}".replace(".00%", "%")


def number(value: float) -> str:
    return f"{value:,.6f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def when(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


FILTERS: Final = {each.__name__: each for each in (text, percent, number, counted, when)}
