"""What takes a pass over many facts to work out. It is worked out once, and an index stores it."""

from collections.abc import Callable
from typing import Any, TypeVar

from numpy.typing import NDArray

from .arrays import Array

Value = TypeVar("Value")


class Derived:
    """A change to what a key means is a change to the index format."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.arrays: dict[str, Array] = {}

    def value(self, key: str, work_out: Callable[[], Value]) -> Value:
        """The value must come back from JSON as it went in."""
        if key not in self.values:
            self.values[key] = work_out()
        value: Value = self.values[key]
        return value

    def array(self, key: str, work_out: Callable[[], NDArray[Any]]) -> Array:
        if key not in self.arrays:
            self.arrays[key] = Array(work_out())
        return self.arrays[key]
