"""A pack's `[[meanings]]`: what some words of the user's own stand for."""

from dataclasses import dataclass, fields
from typing import Final, Literal

from .learned_wording import NoOtherKeys

Comparison = tuple[str, Literal["=", "!=", "<", "<=", ">", ">="], bool | int | float | str]


@dataclass(frozen=True)
class Meaning(NoOtherKeys):
    """`words` and one of `SENSES`. docs/learning.md describes each key."""

    words: str
    verb: str = ""
    noun: str = ""
    kind: str = ""
    name: str = ""
    where: Comparison | None = None
    highest: str = ""
    lowest: str = ""
    same_as: str = ""
    goes_with: str = ""
    joins: bool = False
    nothing: bool = False
    unclear: bool = False
    of: str = ""
    cost: int = 0
    learned: bool = False  # it goes with the `[learned]` table

    def stated(self) -> dict[str, object]:
        """The keys that a pack would write."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {key: value for key, value in values.items() if value}

    def senses(self) -> list[str]:
        return [key for key in SENSES if getattr(self, key)]

    def __str__(self) -> str:
        (key,) = self.senses()
        value = getattr(self, key)
        if self.where is not None:
            column, op, operand = self.where
            value = (
                f"{column} {op} {str(operand).lower() if isinstance(operand, bool) else operand}"
            )
        said = _SAID[key].format(value)
        return f'"{self.words}" {said}' + (f", said of a {self.of}" if self.of else "")


_SAID: Final = {
    "verb": "leads from its subject to its object by {}",
    "noun": "is what {} leads to",
    "kind": "is the kind {}",
    "name": 'stands for "{}"',
    "where": "keeps those with {}",
    "highest": "picks the highest {}",
    "lowest": "picks the lowest {}",
    "same_as": 'means "{}"',
    "goes_with": "adds nothing to a question about {}",
    "joins": "says only that two things are joined",
    "nothing": "adds nothing",
    "unclear": "would be misread, so it is refused",
}
SENSES: Final = tuple(_SAID)
