"""Facts from the files and databases that users already have.

`ontologies/` and `documents/` take the files that are theirs. All else holds rows: `tabular` has
`rows/` or `databases/` read it, and `intake` sends it on to `triples/` or `wide/`. Each ends in the
same `FactsBuilder`. A format's library is imported on first use.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final

from ..facts.builder import FactsBuilder
from ..facts.fact_set import FRAME_READERS, Facts
from ..facts.index.layout import SUFFIX as INDEX_SUFFIX
from ..facts.index.layout import is_index
from .documents import DOCUMENT_SUFFIXES, read_documents
from .folders import files_in
from .frames import read_frames
from .intake import Intake
from .ontologies import ONTOLOGY_SUFFIXES, read_ontologies
from .reading import Reading
from .rows.layout import Options
from .sources import Source, is_url, redact
from .table_rules import Shape, TableRules
from .tabular import TABULAR_SUFFIXES, read_file, read_url
from .text import File, warn

__all__ = ["FACT_SUFFIXES", "Source", "is_url", "load_facts", "redact"]

FACT_SUFFIXES: Final[tuple[str, ...]] = tuple(
    dict.fromkeys([*TABULAR_SUFFIXES, *DOCUMENT_SUFFIXES, *ONTOLOGY_SUFFIXES, INDEX_SUFFIX])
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
    """The facts of all `sources`: files, folders, database URLs and indexes.

    The options settle what a file leaves open. `read_as` says whether its rows are a "table",
    "edges" or "triples"; `columns` are the head, relation and tail of triples, by header name or
    by number from 1; `skip` counts the lines above the rows. `tables` is a pack's `tables`, and
    `infer` applies the rules that an ontology declares.
    """
    reading = Reading(delimiter, columns, skip, sheet, read_as, bool(infer), tables)
    if not any(map(is_url, sources)):
        files = list(_files(sources, []))
        if len(files) == 1 and is_index(files[0]):
            from .index_files import read_index

            return read_index(files[0], reading)
    return read_facts(FactsBuilder(), sources, reading)


def read_facts(
    builder: FactsBuilder, sources: Sequence[Source], reading: Reading, without: Path | None = None
) -> Facts:
    """`without` is a file to pass over in a folder."""
    builder.infer = bool(reading.infer)
    found = _files([source for source in sources if not is_url(source)], builder.notes)
    files = {file: is_alone for file, is_alone in found.items() if not is_index(file)}
    _read(builder, files, [str(source) for source in sources if is_url(source)], reading)
    for file in found:
        if file not in files and (without is None or Path(file).resolve() != without.resolve()):
            from .index_files import add_index

            add_index(file, builder, files)
    facts = builder.build()
    _warn_of_slips(sources, facts)
    return facts


def _read(
    builder: FactsBuilder, files: dict[File, bool], urls: list[str], reading: Reading
) -> None:
    options, tables = Options(reading.delimiter, reading.skip, reading.sheet), reading.tables or {}
    ontologies = [file for file in files if Path(file).suffix.lower() in ONTOLOGY_SUFFIXES]
    graph = read_ontologies(ontologies, builder)
    intake = Intake(builder, graph, options, reading.columns, reading.read_as, tables)
    others = [file for file in files if file not in ontologies]
    for file in read_documents(others, builder, has_others=bool(ontologies or urls)):
        read_file(intake, file, is_alone=files[file])
    for url in dict.fromkeys(urls):
        read_url(intake, url)
    if intake.tables:
        from .wide.naming import name_tables
        from .wide.things import add_tables

        name_tables(intake.tables, tables, reading.read_as)
        add_tables(intake.tables, builder)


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
