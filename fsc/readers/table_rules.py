"""What a pack may say about a table, in place of what would be inferred."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

Shape = Literal["table", "edges", "triples"]
CellFormat = Literal["text", "number", "decimal_comma", "date", "day_first", "month_first", "truth"]


@dataclass(frozen=True)
class TableRules:
    """One `[tables.NAME]` of a pack. An empty list or string says "none"; unset means "infer".

    `links` maps a column to `Table` or `Table.column`, and `lists` to what separates its items.
    """

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    kind: str | None = None
    shape: Shape | None = None
    key: list[str] | None = None
    label: list[str] | None = None
    links: dict[str, str] = field(default_factory=dict)
    lists: dict[str, str] = field(default_factory=dict)
    formats: dict[str, CellFormat] = field(default_factory=dict)
