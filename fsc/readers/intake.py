"""Where rows go once they are read, and whether they are triples or a wide table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Final

from ..errors import InputError
from ..facts.builder import FactsBuilder
from .ontologies.graph import Graph
from .rows.layout import Options, Row, filled, shown
from .rows.table import Table
from .shape import are_triples, header_means_triples
from .table_rules import Shape, TableRules
from .text import File, warn
from .triples.fact_layout import FactLayout
from .triples.listed import Placed, table_facts

if TYPE_CHECKING:
    from .wide.model import WideTable

SAMPLE_ROWS: Final = 200


@dataclass
class Intake:
    """Triples go straight to the builder. Wide tables wait in `tables`, to be linked together."""

    builder: FactsBuilder
    graph: Graph
    options: Options
    columns: Sequence[str] | None
    shape: Shape | None
    rules: Mapping[str, TableRules]
    tables: "list[WideTable]" = field(default_factory=list)

    def shape_of(self, name: str) -> Shape | None:
        """What the user has said that the rows of this table are."""
        stated = self.rules.get(name, TableRules()).shape or self.shape
        return stated or (None if self.columns is None else "triples")


class RowFile:
    """One file on its way in. `is_alone` is false if it was found in a folder."""

    def __init__(self, intake: Intake, file: File, is_alone: bool) -> None:
        self.intake = intake
        self.file = file
        self.path = Path(file)
        self.suffix = self.path.suffix.lower()
        self.is_alone = is_alone
        self.shape = intake.shape_of(self.path.stem)
        self.layout = FactLayout(file, intake.columns, is_sure=self.shape == "triples")

    def origin(self, unit: str) -> str:
        return f"{self.path.name} {unit} {{}}"

    def rows_are_triples(self, rows: Sequence[Row]) -> bool:
        if self.shape is not None:
            return self.shape == "triples"
        return are_triples(self.path.stem, rows[:SAMPLE_ROWS], self.layout, self.is_alone)

    def names_are_triples(self, names: list[str]) -> bool:
        """The same, for a format in which columns always have names."""
        layout = self.layout
        if self.shape is not None:
            return self.shape == "triples"
        if not layout.is_header(names) or not header_means_triples(names, layout, self.is_alone):
            return False
        try:
            self._tell_of_unread(names, list(layout.columns(names).values()))
        except ValueError as error:
            raise InputError.at(self.file, None, str(error)) from error
        return True

    def add_table_of_triples(self, unit: str, table: Table) -> None:
        self._tell_of_unread(table.header or [], list(table.columns.values()))
        self.add_triples(unit, table_facts(self.file, table))

    def add_triples(self, unit: str, placed: Iterator[Placed]) -> None:
        if self.intake.graph.terms:
            lines, facts = tee(placed)
            joined = self.intake.graph.join(fact for _, fact in facts)
            placed = zip((line for line, _ in lines), joined, strict=True)
        self.intake.builder.add_placed(placed, self.origin(unit))

    def _tell_of_unread(self, header: list[str], read: list[int]) -> None:
        unread = [header[column] for column in filled(header) if column not in read]
        if not unread:
            return
        cause = f"read {shown([header[n] for n in read])} as triples, without {shown(unread)}"
        if self.shape is None and not self.layout.is_plain_header(header):
            warn(self.file, None, f"{cause}; pass --as table or --as edges to read every column")
        else:
            self.intake.builder.notes.append(f"{self.path.name}: {cause}.")
