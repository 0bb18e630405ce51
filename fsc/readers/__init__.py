"""Facts from the files and databases that users already have.

Each format's library is imported on first use.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final, get_args

from ..errors import InputError
from ..facts.builder import FactsBuilder
from ..facts.fact_set import FRAME_READERS, Facts
from .documents import DOCUMENT_SUFFIXES, read_documents
from .folders import files_in
from .frames import read_frames
from .layout import Options
from .ontologies import ONTOLOGY_SUFFIXES, read_ontologies
from .sources import Source, is_url, redact
from .table_rules import Shape, TableRules
from .tabular import TABULAR_SUFFIXES, TabularReader
from .text import File, warn
from .wide.naming import name_tables
from .wide.things import add_tables

__all__ = ["FACT_SUFFIXES", "Source", "is_url", "load_facts", "redact"]

FACT_SUFFIXES: Final[tuple[str, ...]] = tuple(
    dict.fromkeys([*TABULAR_SUFFIXES, *DOCUMENT_SUFFIXES, *ONTOLOGY_SUFFIXES])
)

FRAME_READERS.append(read_frames)


def load_facts(
    *sources: Source,
    delimiter: str | None = None,
    columns: Sequence[str] | None = None,
    skip: int | None = None,
    sheet: str | None = None,
    read_as: Shape | None = None,
    infer: bool = False,
    tables: Mapping[str, TableRules] | None = None,
) -> Facts:
    """The facts of all `sources`: files, folders and database URLs.

    The options settle what a file leaves open. `read_as` says whether its rows are a "table",
    "edges" or "triples"; `columns` are the head, relation and tail of triples, by header name or
    by number from 1; `skip` counts the lines above the rows. `tables` is a pack's `tables`, and
    `infer` applies the rules that an ontology declares.
    """
    builder = FactsBuilder()
    builder.infer = bool(infer)
    read_sources(builder, sources, Options(delimiter, skip, sheet), columns, read_as, tables)
    facts = builder.build()
    _warn_of_slips(sources, facts)
    return facts


def read_sources(
    builder: FactsBuilder,
    sources: Sequence[Source],
    options: Options,
    columns: Sequence[str] | None = None,
    read_as: Shape | None = None,
    tables: Mapping[str, TableRules] | None = None,
) -> None:
    _check_options(options.skip, columns, read_as)
    urls = dict.fromkeys(str(source) for source in sources if is_url(source))
    files = _files([source for source in sources if not is_url(source)], builder.notes)
    ontologies = [file for file in files if Path(file).suffix.lower() in ONTOLOGY_SUFFIXES]
    graph = read_ontologies(ontologies, builder)
    reader = TabularReader(builder, graph, options, columns, read_as, tables or {})
    others = [file for file in files if file not in ontologies]
    for file in read_documents(others, builder, has_others=bool(ontologies or urls)):
        reader.read(file, is_alone=files[file])
    for url in urls:
        reader.read_url(url)
    name_tables(reader.tables, tables or {}, read_as)
    add_tables(reader.tables, builder)


def _check_options(skip: int | None, columns: Sequence[str] | None, read_as: str | None) -> None:
    if skip is not None and skip < 0:
        raise InputError("--skip cannot be negative")
    if read_as not in (None, *get_args(Shape)):
        raise InputError(f"--as takes table, edges or triples, not {read_as!r}")
    if columns is not None and read_as not in (None, "triples"):
        raise InputError(f"--columns names the columns of triples, and --as {read_as} reads none")


def _files(sources: Sequence[File], notes: list[str]) -> dict[File, bool]:
    """Each file once, and whether it was named itself rather than found in a folder."""
    found: dict[Path, tuple[File, bool]] = {}
    for source in sources:
        if Path(source).is_dir():
            for file in files_in(Path(source), FACT_SUFFIXES, notes):
                found.setdefault(file.absolute(), (file, False))
        else:
            found[Path(source).absolute()] = source, True
    return dict(found.values())


def _warn_of_slips(sources: Sequence[Source], facts: Facts) -> None:
    """One `Causes.` among many `causes` would cut a chain short, and nothing would show it."""
    columns = {column for info in facts.kind_info.values() for column in info.columns}
    seen: dict[str, str] = {}
    for relation in sorted(facts.forward.keys() - columns):
        key = unicodedata.normalize("NFKC", relation).casefold().rstrip(".,;:")
        if seen.setdefault(key, relation) != relation:
            cause = f"one relation may be spelled two ways: {seen[key]!r} and {relation!r}"
            warn(", ".join(map(redact, sources)), None, cause)
