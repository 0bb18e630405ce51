"""Wording that was learned from examples, as a pack stores it."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

# What a cue names: one hop; a hop, or part of one that another cue names ("where ... born");
# only ever such a part ("other half"); or the same hop twice ("grandson").
CueKind = Literal["whole", "part", "bound", "double"]


class NoOtherKeys:
    """Has pydantic report a key that it does not know, since that is a slip."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}


@dataclass(frozen=True)
class Cue(NoOtherKeys):
    """A term that asks for one of some relations, each written as a path would write it."""

    relations: list[str]
    kind: CueKind = "whole"


@dataclass(frozen=True)
class LearnedWording(NoOtherKeys):
    """The `[learned]` table. docs/learning.md describes each key."""

    margin: int = 0
    words: list[str] = field(default_factory=list)
    turning: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    implied: list[str] = field(default_factory=list)
    leave_out: list[str] = field(default_factory=list)
    bridges: list[str] = field(default_factory=list)
    not_who: list[str] = field(default_factory=list)
    openers: list[str] = field(default_factory=list)
    owning: dict[str, str] = field(default_factory=dict)
    same_as: dict[str, str] = field(default_factory=dict)
    verbs: dict[str, str] = field(default_factory=dict)
    cues: dict[str, Cue] = field(default_factory=dict)
    hops: dict[str, list[str]] = field(default_factory=dict)
    weights: dict[str, dict[str, int]] = field(default_factory=dict)
