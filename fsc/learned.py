"""Wording that was learned from examples, as a pack stores it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LearnedWording:
    margin: int = 0
