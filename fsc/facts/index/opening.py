"""Facts from an index. Opening one reads its header, and no name or fact."""

from pathlib import Path
from typing import Any

from ..derived import Derived
from ..fact_set import Facts
from ..glossary import StoredGlossary
from ..packed_names import PackedNames
from ..store import Column, Edges, Store
from .mapping import MappedFile


def open_index(path: Path) -> tuple[Facts, Any]:
    """The facts, and the provenance that was written with them."""
    file = MappedFile(path)
    header = file.header
    columns = {name: _column(file, extents) for name, extents in header["columns"].items()}
    facts = Facts(
        Store(_names(file, header["names"]), columns, header["sources"]),
        aliases=StoredGlossary(*(_names(file, table) for table in header["aliases"])),
        hints=StoredGlossary(*(_names(file, table) for table in header["hints"])),
        notes=header["notes"],
        **header["declarations"],
    )
    _fill(facts.derived, file, header["derived"])
    facts.index_file = path.absolute()
    return facts, header["provenance"]


def _column(file: MappedFile, extents: list[Any]) -> Column:
    heads, tails, places, sorted_tails, their_heads = map(file.array, extents)
    return Column(heads, tails, places, Edges(sorted_tails, their_heads))


def _names(file: MappedFile, stored: dict[str, Any]) -> PackedNames:
    names = PackedNames(file.array(stored["text"]), file.array(stored["offsets"]), Derived())
    _fill(names.derived, file, stored["derived"])
    return names


def _fill(derived: Derived, file: MappedFile, stored: dict[str, Any]) -> None:
    derived.values.update(stored["values"])
    derived.arrays.update({key: file.array(extent) for key, extent in stored["arrays"].items()})
