"""Facts from the files that users already have. Each format's library is imported on first use."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Final

from ..errors import InputError
from ..facts.fact_set import Fact, Facts
from .delimited import DELIMITED_SUFFIXES, delimited_rows
from .fact_layout import FactLayout
from .graph import Graph
from .json_lines import JSON_SUFFIXES, looks_like_json
from .layout import Options
from .obo import read_obo
from .rdf import RDF_SUFFIXES, read_rdf
from .text import File, read_text, warn
from .triples import json_facts, parquet_facts, table_facts
from .workbook import WORKBOOK_SUFFIXES, workbook_rows

__all__ = ["FACT_SUFFIXES", "load_facts"]

FACT_SUFFIXES: Final[tuple[str, ...]] = (
    *DELIMITED_SUFFIXES,
    *WORKBOOK_SUFFIXES,
    *JSON_SUFFIXES,
    ".parquet",
    *RDF_SUFFIXES,
    ".obo",
)


def load_facts(
    *files: str | PathLike[str],
    delimiter: str | None = None,
    columns: Sequence[str] | None = None,
    skip: int | None = None,
    sheet: str | None = None,
) -> Facts:
    """The facts of all `files`, each read as its suffix says.

    The options settle what a table leaves open: `columns` are the head, relation and tail, by
    header name or by number from 1, and `skip` counts the lines above the table.
    """
    if skip is not None and skip < 0:
        raise InputError("--skip cannot be negative")
    options = Options(delimiter, skip, sheet)
    # A file read twice would have its blank nodes twice.
    unique = list({Path(file).absolute(): file for file in files}.values())
    rdf = [file for file in unique if _suffix(file) in RDF_SUFFIXES]
    obo = [file for file in unique if _suffix(file) == ".obo"]
    graph = Graph()
    read_rdf(rdf, graph)
    read_obo(obo, graph)
    listed = (_listed(file, columns, options) for file in unique if file not in rdf + obo)
    facts = graph.facts(chain.from_iterable(listed))
    _warn_of_slips(files, facts)
    return facts


def _warn_of_slips(files: Sequence[File], facts: Facts) -> None:
    """One `Causes.` among many `causes` would cut a chain short, and nothing would show it."""
    seen: dict[str, str] = {}
    for relation in sorted(facts.forward):
        key = unicodedata.normalize("NFKC", relation).casefold().rstrip(".,;:")
        if seen.setdefault(key, relation) != relation:
            cause = f"one relation may be spelled two ways: {seen[key]!r} and {relation!r}"
            warn(", ".join(map(str, files)), None, cause)


def _suffix(file: File) -> str:
    return Path(file).suffix.lower()


def _listed(file: File, columns: Sequence[str] | None, options: Options) -> Iterator[Fact]:
    suffix = _suffix(file)
    layout = FactLayout(file, columns)
    if suffix == ".parquet":
        return parquet_facts(file, layout)
    if suffix in WORKBOOK_SUFFIXES:
        return table_facts(file, workbook_rows(file, layout, options), layout)
    text = read_text(file)
    if options.delimiter is None and suffix not in ("", *FACT_SUFFIXES):
        cause = f"facts are read from {' '.join(FACT_SUFFIXES)}, not {suffix}"
        raise InputError.at(file, None, f"{cause}; pass --delimiter if it is delimited text")
    if suffix in JSON_SUFFIXES or (options.delimiter is None and looks_like_json(text)):
        return json_facts(file, text, layout)
    return table_facts(file, delimited_rows(file, text, layout, options), layout)
