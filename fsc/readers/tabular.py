"""Choose the reader for a source that holds rows, by its content and then by its suffix."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, tee
from pathlib import Path
from typing import Final

from ..errors import InputError
from ..facts.builder import FactsBuilder
from .delimited import DELIMITED_SUFFIXES, dialect, split_rows
from .fact_layout import FactLayout
from .graph import Graph
from .json_lines import JSON_SUFFIXES, json_records, looks_like_json
from .json_tables import json_tables
from .large_text import LARGE, large_table
from .large_triples import LargeText, first_lines, is_large, is_plain_text
from .layout import HEADER_ROWS, Options, Row, filled, shown
from .shape import are_triples, header_means_triples
from .sources import redact
from .table import Table
from .table_rules import Shape, TableRules
from .text import File, decoded, read_bytes, warn
from .triples import Placed, are_unnamed, json_facts, parquet_facts, table_facts
from .wide.as_triples import add_as_triples, plainly_lists_triples
from .wide.from_rows import checked_header, looks_like_data, table_of_rows
from .wide.model import WideTable
from .workbook import WORKBOOK_SUFFIXES, Sheet, choose_sheet, read_sheets

DATABASE_SUFFIXES: Final = (".sqlite", ".sqlite3", ".db", ".duckdb", ".ddb")
TABULAR_SUFFIXES: Final = (
    *DELIMITED_SUFFIXES,
    *WORKBOOK_SUFFIXES,
    *JSON_SUFFIXES,
    ".parquet",
    *DATABASE_SUFFIXES,
)

_SAMPLE_ROWS: Final = 200
_SAMPLE_BYTES: Final = 1 << 18
_PAPERS: Final = re.compile(r"read ?me|notes?|about|info|cover|instructions", re.IGNORECASE)


class TabularReader:
    """Triples go straight to the builder. Wide tables wait in `tables`, to be linked together."""

    def __init__(
        self,
        builder: FactsBuilder,
        graph: Graph,
        options: Options,
        columns: Sequence[str] | None,
        shape: Shape | None,
        rules: Mapping[str, TableRules],
    ) -> None:
        self.tables: list[WideTable] = []
        self._builder = builder
        self._graph = graph
        self._options = options
        self._columns = columns
        self._shape: Shape | None = shape or ("triples" if columns is not None else None)
        self._rules = rules

    def read_url(self, url: str) -> None:
        from .database_url import url_tables

        self._add_database(redact(url), url_tables(url, self._builder.notes))

    def read(self, file: File, is_alone: bool) -> None:
        """`is_alone` is false for a file that was found in a folder."""
        suffix = Path(file).suffix.lower()
        layout = FactLayout(file, self._columns, self._shape_of(Path(file).stem) == "triples")
        # A pipe can be read only once.
        start = read_bytes(file, 16) if Path(file).is_file() else b""
        if start.startswith(b"SQLite format 3\0") or (start[8:12] == b"DUCK" and b"\0" in start):
            self._read_database(file, start)
        elif suffix == ".parquet" or start.startswith(b"PAR1\x15"):
            self._read_parquet(file, layout, is_alone)
        elif suffix in WORKBOOK_SUFFIXES or start.startswith(b"PK\3\4"):
            self._read_workbook(file, layout, is_alone)
        elif not (is_large(file) and self._read_large_triples(file, layout, is_alone)):
            self._read_text(file, read_bytes(file), layout, is_alone)

    def _shape_of(self, name: str) -> Shape | None:
        return self._rules.get(name, TableRules()).shape or self._shape

    def _read_database(self, file: File, start: bytes) -> None:
        from .duckdb_file import duckdb_tables
        from .sqlite_file import sqlite_tables

        read = sqlite_tables if start.startswith(b"SQLite") else duckdb_tables
        self._add_database(file, read(file, self._builder.notes))

    def _add_database(self, shown: File, tables: list[WideTable]) -> None:
        if not tables:
            raise InputError.at(
                shown, None, " ".join(["the database has no tables.", *self._builder.notes[-1:]])
            )
        layout = FactLayout(shown, self._columns)
        if self._shape == "triples" and not any(layout.is_header(each.names) for each in tables):
            raise InputError.at(shown, None, "no table has the columns of triples")
        for table in tables:
            shape = self._shape_of(table.name)
            is_asked = shape == "triples" and layout.is_header(table.names)
            if is_asked or (shape is None and plainly_lists_triples(table, layout)):
                add_as_triples(table, layout, self._builder)
            else:
                self.tables.append(table)

    def _read_parquet(self, file: File, layout: FactLayout, is_alone: bool) -> None:
        from .wide.from_arrow import parquet_names, parquet_table

        names, shape = parquet_names(file), self._shape_of(Path(file).stem)
        if shape == "triples" or (
            not shape and (are_unnamed(names) or self._has_triples(file, names, layout, is_alone))
        ):
            in_bulk = None if self._graph.terms else self._builder  # an ontology may rename ids
            self._add_triples(file, "row", parquet_facts(file, layout, in_bulk))
        else:
            self.tables.append(parquet_table(file, self._builder.notes))

    def _read_workbook(self, file: File, layout: FactLayout, is_alone: bool) -> None:
        sheets = read_sheets(file, self._options)
        if not sheets:
            raise InputError.at(file, None, "the file is empty")
        is_only = is_alone and len(sheets) == 1
        triples = [s for s in sheets if self._are_triples(s.name, s.rows, layout, is_only)]
        has_one_header = is_alone and sum(sheet.has_header(layout) for sheet in sheets) == 1
        if len(triples) == len(sheets) or (
            has_one_header and self._shape is None and not self._rules
        ):
            sheets = triples = [choose_sheet(file, sheets, layout)]
        for sheet in sheets:
            if sheet in triples:
                self._add_table_of_triples(file, f"{sheet.name} row", iter(sheet.rows), layout)
            elif len(sheets) > 1 and _is_paper(sheet):
                warn(file, None, f"left out the sheet {sheet.name!r}, which holds no table")
            else:
                origin, shape = (
                    f"{Path(file).name} {sheet.name} row {{}}",
                    self._shape_of(sheet.name),
                )
                self.tables.append(table_of_rows(file, sheet.name, origin, iter(sheet.rows), shape))

    def _read_text(self, file: File, data: bytes, layout: FactLayout, is_alone: bool) -> None:
        path, options = Path(file), self._options
        suffix = path.suffix.lower()
        if suffix in DATABASE_SUFFIXES and options.delimiter is None:
            cause = "not a SQLite or DuckDB database" if data else "the file is empty"
            raise InputError.at(file, None, cause)
        if options.delimiter is None and suffix not in ("", *TABULAR_SUFFIXES):
            cause = f"tables are read from {' '.join(TABULAR_SUFFIXES)}, not {suffix}"
            raise InputError.at(file, None, f"{cause}; pass --delimiter if it is delimited text")
        origin, shape = f"{path.name} line {{}}", self._shape_of(path.stem)
        if len(data) > LARGE and self._read_large(file, data, origin, layout, is_alone):
            return
        text = decoded(file, data)
        if suffix in JSON_SUFFIXES or (options.delimiter is None and looks_like_json(text)):
            self._read_json(file, text, layout, is_alone)
            return
        rows = split_rows(file, text, *dialect(file, text, layout, options))
        sample = list(islice(rows, _SAMPLE_ROWS))
        if self._are_triples(path.stem, sample, layout, is_alone):
            self._add_table_of_triples(file, "line", chain(sample, rows), layout)
        else:
            self.tables.append(table_of_rows(file, path.stem, origin, chain(sample, rows), shape))

    def _read_large(
        self, file: File, data: bytes, origin: str, layout: FactLayout, is_alone: bool
    ) -> bool:
        """Whether it was a wide table, and regular enough to be read at once."""
        name, start = Path(file).stem, data[: data.rfind(b"\n", 0, _SAMPLE_BYTES) + 1]
        if b"\0" in start or start.count(b'"') % 2 or Path(file).suffix.lower() in JSON_SUFFIXES:
            return False
        text = decoded(file, start)
        if looks_like_json(text):
            return False
        delimiter, skip = dialect(file, text, layout, self._options)
        sample = list(islice(split_rows(file, text, delimiter, skip), _SAMPLE_ROWS))
        if self._are_triples(name, sample, layout, is_alone):
            return False
        header = checked_header(file, sample[:HEADER_ROWS], self._shape_of(name))
        table = large_table(file, data, delimiter, header, origin)
        self.tables += [table] if table else []
        return table is not None

    def _read_large_triples(self, file: File, layout: FactLayout, is_alone: bool) -> bool:
        """Whether it was delimited triples that could be read a part at a time."""
        path, options = Path(file), self._options
        is_delimited = path.suffix.lower() in ("", *DELIMITED_SUFFIXES)
        if not is_delimited or self._graph.terms or not is_plain_text(file, 1):
            return False
        if looks_like_json(text := first_lines(file)):
            return False
        delimiter, skip = dialect(file, text, layout, options)
        sample = list(islice(split_rows(file, text, delimiter, skip), _SAMPLE_ROWS))
        if len(sample) < _SAMPLE_ROWS or not self._are_triples(path.stem, sample, layout, is_alone):
            return False
        if not is_plain_text(file):
            return False
        table = LargeText(file, delimiter, skip, layout, self._builder).table
        self._add_table(file, "line", table, layout)
        return True

    def _read_json(self, file: File, text: str, layout: FactLayout, is_alone: bool) -> None:
        shape = self._shape_of(Path(file).stem)
        _, first = next(json_records(file, text), (0, None))
        if shape is not None:
            is_triples = shape == "triples"
        elif isinstance(first, dict):
            is_triples = self._has_triples(file, list(first), layout, is_alone)
        else:
            names = [str(item) for item in first] if isinstance(first, list) else []
            is_triples = len(names) <= 3 or layout.is_header(names) or looks_like_data(names, [])
        if is_triples:
            self._add_triples(file, "line", json_facts(file, text, layout))
        else:
            self.tables += json_tables(file, text, self._builder.notes)

    def _are_triples(
        self, name: str, rows: Sequence[Row], layout: FactLayout, is_alone: bool
    ) -> bool:
        if (shape := self._shape_of(name)) is not None:
            return shape == "triples"
        return are_triples(name, rows[:_SAMPLE_ROWS], layout, is_alone)

    def _has_triples(
        self, file: File, names: list[str], layout: FactLayout, is_alone: bool
    ) -> bool:
        """For a format in which columns always have names."""
        if not layout.is_header(names) or not header_means_triples(names, layout, is_alone):
            return False
        try:
            self._tell_of_unread(file, names, list(layout.columns(names).values()), layout)
        except ValueError as error:
            raise InputError.at(file, None, str(error)) from error
        return True

    def _add_table_of_triples(
        self, file: File, unit: str, rows: Iterator[Row], layout: FactLayout
    ) -> None:
        self._add_table(file, unit, Table(file, rows, layout), layout)

    def _add_table(self, file: File, unit: str, table: Table, layout: FactLayout) -> None:
        self._tell_of_unread(file, table.header or [], list(table.columns.values()), layout)
        self._add_triples(file, unit, table_facts(file, table))

    def _tell_of_unread(
        self, file: File, header: list[str], read: list[int], layout: FactLayout
    ) -> None:
        unread = [header[column] for column in filled(header) if column not in read]
        if not unread:
            return
        cause = (
            f"read {shown([header[column] for column in read])} as triples, without {shown(unread)}"
        )
        if self._shape is None and not layout.is_plain_header(header):
            warn(file, None, f"{cause}; pass --as table or --as edges to read every column")
        else:
            self._builder.notes.append(f"{Path(file).name}: {cause}.")

    def _add_triples(self, file: File, unit: str, placed: Iterator[Placed]) -> None:
        if self._graph.terms:
            lines, facts = tee(placed)
            joined = self._graph.join(fact for _, fact in facts)
            placed = zip((line for line, _ in lines), joined, strict=True)
        self._builder.add_placed(placed, f"{Path(file).name} {unit} {{}}")


def _is_paper(sheet: Sheet) -> bool:
    is_prose = all(len(filled(cells)) == 1 for _, cells in sheet.rows)
    return is_prose and (len(sheet.rows) == 1 or _PAPERS.fullmatch(sheet.name) is not None)
