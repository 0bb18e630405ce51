"""RDF and OBO files, read together: any of them may label, define or retire another's terms."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from ...facts.builder import FactsBuilder
from ..text import File
from .graph import Graph

ONTOLOGY_SUFFIXES: Final = (".ttl", ".nt", ".owl", ".rdf", ".obo")


def read_ontologies(files: Sequence[File], builder: FactsBuilder) -> Graph:
    """Give `builder` the files' facts. Tables meet them through `join` on the result."""
    graph = Graph(builder.infer)
    if files:
        from .obo import read_obo
        from .rdf import read_rdf

        obo = [file for file in files if Path(file).suffix.lower() == ".obo"]
        read_rdf([file for file in files if file not in obo], graph)
        read_obo(obo, graph)
        graph.warn_of_imports(files)
        graph.record(builder)
    return graph
