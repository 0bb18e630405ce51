"""OBO ontologies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from ..errors import InputError
from ..facts.fact_set import Fact
from .extras import needs_extra
from .graph import Graph
from .text import File, clean, read_text, warn

_PURL: Final = "http://purl.obolibrary.org/obo/"
_COMMENT_LINE: Final = re.compile(r"^[ \t]*!.*", re.MULTILINE)
_INSTANCE: Final = re.compile(r"^[ \t]*\[Instance\]", re.MULTILINE)


@dataclass
class _Ontology:
    file: File
    terms: set[str] = field(default_factory=set)
    obsolete: set[str] = field(default_factory=set)
    links: set[Fact] = field(default_factory=set)
    definitions: set[Fact] = field(default_factory=set)  # the parts of each intersection_of


def read_obo(files: Sequence[File], graph: Graph) -> None:
    """Add the files to `graph`, after any RDF: a target may be defined in any of them."""
    if not files:
        return
    ontologies = [_read(file, graph) for file in files]
    live = graph.things.union((link[0] for link in graph.links), *(o.terms for o in ontologies))
    live.difference_update(*(ontology.obsolete for ontology in ontologies))
    for ontology in ontologies:
        current = [link for link in ontology.links if link[0] in live]
        graph.things |= ontology.terms & live
        graph.links += [link for link in current if link[2] in live]
        counts = {
            "obsolete term(s)": len(ontology.terms - live),
            "fact(s) whose target is obsolete or not defined": sum(
                link[2] not in live for link in current
            ),
            "link(s) given only by intersection_of": len(ontology.definitions - ontology.links),
        }
        if left_out := [f"{count} {what}" for what, count in counts.items() if count]:
            warn(ontology.file, None, f"left out {', '.join(left_out)}")


def _read(file: File, graph: Graph) -> _Ontology:
    ontology = _Ontology(file)
    is_a = _key("is_a", graph)
    for frame in _frames(file):
        key = _key(frame.id, graph)
        is_term = type(frame).__name__ == "TermFrame"
        if is_term:
            ontology.terms.add(key)
        for clause in frame:
            match clause.raw_tag():
                case "name" if name := clean(clause.name):
                    graph.terms[key].labels.add((0, name))
                case "alt_id":
                    graph.terms[key].aliases.add(str(clause.alt_id))
                case "is_obsolete" if clause.obsolete:
                    ontology.obsolete.add(key)
                case "is_transitive" if clause.transitive:
                    graph.transitive.add(key)
                case "is_a" if is_term:
                    ontology.links.add((key, is_a, _key(clause.term, graph)))
                case "relationship" | "intersection_of" as tag if is_term:
                    relation = is_a if clause.typedef is None else _key(clause.typedef, graph)
                    links = ontology.links if tag == "relationship" else ontology.definitions
                    links.add((key, relation, _key(clause.term, graph)))
    return ontology


def _frames(file: File) -> Any:
    text = _COMMENT_LINE.sub("", read_text(file))  # valid OBO, but fastobo refuses some
    with needs_extra("obo", file):
        import fastobo
    if not text.strip():
        raise InputError.at(file, None, "the file is empty")
    # fastobo panics on some clauses of an instance.
    if instance := _INSTANCE.search(text):
        cause = "[Instance] frames are not supported; convert the file to Turtle"
        raise InputError.at(file, text.count("\n", 0, instance.start()) + 1, cause)
    try:
        frames = fastobo.loads(text + "\n", threads=1)
    except SyntaxError as error:
        raise InputError.at(file, error.lineno, f"not valid OBO: {error.msg}") from error
    if not len(frames):
        raise InputError.at(file, None, "has no [Term] or [Typedef]")
    return frames


def _key(ident: object, graph: Graph) -> str:
    """An id's IRI by the OBO convention, so that it meets the same thing in an RDF file."""
    text = str(ident)
    prefix, colon, local = text.partition(":")
    iri = text if local.startswith("//") else f"{_PURL}{prefix}_{local}"
    key = f"<{iri}>" if colon else f"obo {text}"
    term = graph.terms[key]
    term.ids.add((0, text))
    if colon:
        term.aliases |= {iri, key}
    return key
