"""Choose the reader for a source that holds rows, by its content and then by its suffix."""

import re
from typing import TYPE_CHECKING, Final

from ..errors import InputError
from .intake import SAMPLE_ROWS, Intake, RowFile
from .rows.delimited import DELIMITED_SUFFIXES
from .rows.json_lines import JSON_SUFFIXES
from .rows.layout import filled
from .rows.table import Table
from .rows.workbook import WORKBOOK_SUFFIXES, Sheet, choose_sheet, read_sheets
from .shape import are_triples
from .sources import redact
from .text import File, read_bytes, warn
from .text_files import read_text_file
from .triples.fact_layout import FactLayout
from .triples.listed import are_unnamed, parquet_facts

if TYPE_CHECKING:
    from .wide.model import WideTable

_DATABASE_SUFFIXES: Final = (".sqlite", ".sqlite3", ".db", ".duckdb", ".ddb")
TABULAR_SUFFIXES: Final = (
    *DELIMITED_SUFFIXES,
    *WORKBOOK_SUFFIXES,
    *JSON_SUFFIXES,
    ".parquet",
    *_DATABASE_SUFFIXES,
)

_PAPERS: Final = re.compile(r"read ?me|notes?|about|info|cover|instructions", re.IGNORECASE)


def read_url(intake: Intake, url: str) -> None:
    from .databases.url import url_tables

    _add_database(intake, redact(url), url_tables(url, intake.builder.notes))


def read_file(intake: Intake, file: File, is_alone: bool) -> None:
    source = RowFile(intake, file, is_alone)
    is_pipe = source.path.exists() and not source.path.is_file()  # and can be read only once
    start = b"" if is_pipe else read_bytes(file, 16)
    if start.startswith(b"SQLite format 3\0"):
        from .databases.sqlite_file import sqlite_tables

        _add_database(intake, file, sqlite_tables(file, intake.builder.notes))
    elif start[8:12] == b"DUCK" and b"\0" in start:
        from .databases.duckdb_file import duckdb_tables

        _add_database(intake, file, duckdb_tables(file, intake.builder.notes))
    elif source.suffix == ".parquet" or start.startswith(b"PAR1\x15"):
        _read_parquet(source)
    elif source.suffix in WORKBOOK_SUFFIXES or start.startswith(b"PK\3\4"):
        _read_workbook(source)
    else:
        if intake.options.delimiter is None:
            _check_is_text(source, start)
        read_text_file(source)


def _check_is_text(source: RowFile, start: bytes) -> None:
    if source.suffix in _DATABASE_SUFFIXES:
        cause = "not a SQLite or DuckDB database" if start else "the file is empty"
        raise InputError.at(source.file, None, cause)
    if source.suffix not in ("", *TABULAR_SUFFIXES):
        cause = f"tables are read from {' '.join(TABULAR_SUFFIXES)}, not {source.suffix}"
        raise InputError.at(source.file, None, f"{cause}; pass --delimiter if it is delimited text")


def _add_database(intake: Intake, shown: File, tables: "list[WideTable]") -> None:
    from .wide.as_triples import add_as_triples, plainly_lists_triples

    if not tables:
        other_schemas = "".join(f" {note}" for note in intake.builder.notes if "?schema=" in note)
        raise InputError.at(shown, None, f"the database has no tables.{other_schemas}")
    layout = FactLayout(shown, intake.columns)
    if intake.shape == "triples" and not any(layout.is_header(each.names) for each in tables):
        raise InputError.at(shown, None, "no table has the columns of triples")
    for table in tables:
        shape = intake.shape_of(table.name)
        is_asked = shape == "triples" and layout.is_header(table.names)
        if is_asked or (shape is None and plainly_lists_triples(table, layout)):
            add_as_triples(table, layout, intake.builder)
        else:
            intake.tables.append(table)


def _read_parquet(source: RowFile) -> None:
    from .wide.from_arrow import parquet_names, parquet_table

    intake, names = source.intake, parquet_names(source.file)
    if source.names_are_triples(names) or (source.shape is None and are_unnamed(names)):
        in_bulk = None if intake.graph.terms else intake.builder  # an ontology may rename ids
        source.add_triples("row", parquet_facts(source.file, source.layout, in_bulk))
    else:
        intake.tables.append(parquet_table(source.file, intake.builder.notes))


def _read_workbook(source: RowFile) -> None:
    from .wide.from_rows import table_of_rows

    file, intake, layout = source.file, source.intake, source.layout
    sheets = read_sheets(file, intake.options)
    if not sheets:
        raise InputError.at(file, None, "the file is empty")
    shapes = {sheet.name: intake.shape_of(sheet.name) or source.shape for sheet in sheets}
    is_only = source.is_alone and len(sheets) == 1
    triples = [
        name
        for (name, shape), sheet in zip(shapes.items(), sheets, strict=True)
        if shape == "triples"
        or (shape is None and are_triples(name, sheet.rows[:SAMPLE_ROWS], layout, is_only))
    ]
    # A book with one sheet of triples is that sheet, and the rest are its papers.
    is_one = source.is_alone and sum(sheet.has_header(layout) for sheet in sheets) == 1
    if len(triples) == len(sheets) or (is_one and not any(shapes.values())):
        sheets = [choose_sheet(file, sheets, layout)]
        triples = [sheets[0].name]
    for sheet in sheets:
        unit, rows = f"{sheet.name} row", iter(sheet.rows)
        if sheet.name in triples:
            source.add_table_of_triples(unit, Table(file, rows, layout))
        elif len(sheets) > 1 and _is_paper(sheet):
            warn(file, None, f"left out the sheet {sheet.name!r}, which holds no table")
        else:
            shape = shapes[sheet.name]
            intake.tables.append(table_of_rows(file, sheet.name, source.origin(unit), rows, shape))


def _is_paper(sheet: Sheet) -> bool:
    is_prose = all(len(filled(cells)) == 1 for _, cells in sheet.rows)
    return is_prose and (len(sheet.rows) == 1 or _PAPERS.fullmatch(sheet.name) is not None)
