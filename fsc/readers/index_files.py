"""An index as a source: alone it is mapped, and beside others it is read in."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..facts.builder import FactsBuilder
from ..facts.fact_set import Facts
from ..facts.index.opening import open_index
from .provenance import changes, other_options, source_files
from .reading import Reading
from .text import File, warn


def read_index(file: File, reading: Reading) -> Facts:
    facts, provenance = open_index(Path(file))
    if options := other_options(provenance, reading):
        cause = f"this index was not built with {' or '.join(options)} as given now"
        raise InputError.at(file, None, f"{cause}; pass that to `fsc index`")
    _warn_of_changes(file, provenance)
    return facts


def add_index(file: File, builder: FactsBuilder, beside: Collection[File]) -> None:
    """One that stands beside its own sources would bring back the facts that they have lost."""
    facts, provenance = open_index(Path(file))
    sources = {source.resolve() for source in source_files(provenance, Path(file))}
    if sources & {Path(other).resolve() for other in beside}:
        warn(file, None, "left out this index, as files that it was built from are read too")
        return
    if facts.rules and (builder.rules or facts.infer != builder.infer):
        cause = "the rules in this index cannot be joined with other sources; index them together"
        raise InputError.at(file, None, cause)
    _warn_of_changes(file, provenance)
    builder.add_facts(facts)


def _warn_of_changes(file: File, provenance: dict[str, Any]) -> None:
    if found := list(changes(provenance, Path(file))):
        listed = "; ".join(found[:3]) + (f"; and {len(found) - 3:,} more" if found[3:] else "")
        warn(file, None, f"this index is out of date: {listed}. Build it again with `fsc index`")
