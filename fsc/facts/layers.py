"""A mapping that never changes, and yet is cheap to add to."""

from typing import Generic, TypeVar

Value = TypeVar("Value")


class Layers(Generic[Value]):
    """Each layer is larger than the one on top of it, so an entry is copied about log n times."""

    def __init__(self, top: dict[str, Value], below: "Layers[Value] | None" = None) -> None:
        self._top = top
        self._below = below

    def get(self, key: str) -> Value | None:
        found = self._top.get(key)
        return found if found is not None or self._below is None else self._below.get(key)

    def with_entry(self, key: str, value: Value) -> "Layers[Value]":
        top = {key: value}
        below: Layers[Value] | None = self
        while below is not None and len(below._top) <= len(top):
            top, below = {**below._top, **top}, below._below
        return Layers(top, below)

    def flattened(self) -> dict[str, Value]:
        return {**({} if self._below is None else self._below.flattened()), **self._top}
