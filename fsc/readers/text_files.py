"""Read a text file of rows, delimited or JSON: a large one in bulk, if it is regular."""

from collections.abc import Iterator
from itertools import chain, islice

from .intake import SAMPLE_ROWS, RowFile
from .rows.delimited import DELIMITED_SUFFIXES, dialect, split_rows
from .rows.header import looks_like_data
from .rows.json_lines import JSON_SUFFIXES, json_records, looks_like_json
from .rows.layout import HEADER_ROWS, Row
from .rows.table import Table
from .text import read_text
from .triples.large_files import LargeText, first_lines, is_large, is_plain_text
from .triples.listed import json_facts


def read_text_file(source: RowFile) -> None:
    if (
        is_large(source.file)
        and source.suffix in ("", *DELIMITED_SUFFIXES)
        and _read_in_bulk(source)
    ):
        return
    text, options = read_text(source.file), source.intake.options
    if source.suffix in JSON_SUFFIXES or (options.delimiter is None and looks_like_json(text)):
        _read_json(source, text)
        return
    delimiter, skip = dialect(source.file, text, source.layout, options)
    rest = split_rows(source.file, text, delimiter, skip)
    sample = list(islice(rest, SAMPLE_ROWS))
    rows: Iterator[Row] = chain(sample, rest)
    if source.rows_are_triples(sample):
        source.add_table_of_triples("line", Table(source.file, rows, source.layout))
    else:
        from .wide.from_rows import table_of_rows

        name, origin = source.path.stem, source.origin("line")
        table = table_of_rows(source.file, name, origin, rows, source.shape)
        table.delimiter = delimiter
        source.intake.tables.append(table)


def _read_in_bulk(source: RowFile) -> bool:
    """False if the file must be read row by row after all."""
    file, intake = source.file, source.intake
    if not is_plain_text(file, 1) or looks_like_json(text := first_lines(file)):
        return False
    delimiter, skip = dialect(file, text, source.layout, intake.options)
    sample = list(islice(split_rows(file, text, delimiter, skip), SAMPLE_ROWS))
    if not source.rows_are_triples(sample):
        from .wide.from_large_text import large_table
        from .wide.from_rows import checked_header

        header = checked_header(file, sample[:HEADER_ROWS], source.shape)
        table = large_table(file, delimiter, header, source.origin("line"))
        intake.tables += [table] if table else []
        return table is not None
    # An ontology may rename a table's ids, which takes a look at each.
    if len(sample) < SAMPLE_ROWS or intake.graph.terms or not is_plain_text(file):
        return False
    streamed = LargeText(file, delimiter, skip, source.layout, intake.builder)
    source.add_table_of_triples("line", streamed.table)
    return True


def _read_json(source: RowFile, text: str) -> None:
    _, first = next(json_records(source.file, text), (0, None))
    if isinstance(first, dict) or source.shape is not None:
        are_triples = source.names_are_triples(list(first) if isinstance(first, dict) else [])
    else:
        names = [str(item) for item in first] if isinstance(first, list) else []
        is_header = len(names) > 3 and not looks_like_data(names, [])
        are_triples = not is_header or source.layout.is_header(names)
    if are_triples:
        source.add_triples("line", json_facts(source.file, text, source.layout))
    else:
        from .wide.from_json import json_tables

        source.intake.tables += json_tables(source.file, text, source.intake.builder.notes)
