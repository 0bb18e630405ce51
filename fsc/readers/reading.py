"""All that a user can say about how sources are read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from ..errors import InputError
from .table_rules import Shape, TableRules


@dataclass(frozen=True)
class Reading:
    """The keywords of `load_facts`."""

    delimiter: str | None = None
    columns: Sequence[str] | None = None
    skip: int | None = None
    sheet: str | None = None
    read_as: Shape | None = None
    infer: bool = False
    tables: Mapping[str, TableRules] | None = None

    def __post_init__(self) -> None:
        if self.skip is not None and self.skip < 0:
            raise InputError("--skip cannot be negative")
        if self.read_as not in (None, *get_args(Shape)):
            raise InputError(f"--as takes table, edges or triples, not {self.read_as!r}")
        if self.columns is not None and self.read_as not in (None, "triples"):
            cause = f"--columns names the columns of triples, and --as {self.read_as} reads none"
            raise InputError(cause)
