"""OBO ontologies."""

from collections.abc import Sequence
from typing import Any, Final

from ..errors import InputError
from ..facts import Fact
from .extras import needs_extra
from .graph import Graph
from .text import File, clean, read_text, warn

_PURL: Final = "http://purl.obolibrary.org/obo/"


def read_obo(files: Sequence[File], graph: Graph) -> None:
    """Add the files to `graph`, after any RDF: a target may be defined in any of them."""
    obsolete: set[str] = set()
    defined = graph.things.union(head for head, _, _ in graph.links)
    stated = []
    for file in files:
        terms, links = _read(file, graph, obsolete)
        defined |= terms
        stated.append((file, terms, links))
    live = defined - obsolete
    for file, terms, links in stated:
        graph.things |= terms - obsolete
        current = [link for link in links if link[0] in live]
        graph.links += [link for link in current if link[2] in live]
        dangling = sorted(
            min(graph.terms[link[2]].ids)[1] for link in current if link[2] not in live
        )
        if retired := terms & obsolete:
            warn(file, None, f"left out {len(retired)} obsolete term(s)")
        if dangling:
            cause = f"left out {len(dangling)} fact(s) whose target is obsolete or not defined"
            warn(file, None, f"{cause}, such as {dangling[0]}")


def _read(file: File, graph: Graph, obsolete: set[str]) -> tuple[set[str], list[Fact]]:
    terms: set[str] = set()
    links: list[Fact] = []
    for frame in _frames(file):
        key = _key(frame.id, graph)
        is_term = type(frame).__name__ == "TermFrame"
        if is_term:
            terms.add(key)
        for clause in frame:
            match clause.raw_tag():
                case "name" if name := clean(clause.name):
                    graph.terms[key].labels.add((0, name))
                case "alt_id":
                    graph.terms[key].aliases.add(str(clause.alt_id))
                case "is_obsolete" if clause.obsolete:
                    obsolete.add(key)
                case "is_transitive" if clause.transitive:
                    graph.transitive.add(key)
                case "is_a" if is_term:
                    links.append((key, _key("is_a", graph), _key(clause.term, graph)))
                case "relationship" if is_term:
                    links.append((key, _key(clause.typedef, graph), _key(clause.term, graph)))
    return terms, links


def _frames(file: File) -> Any:
    text = read_text(file)
    with needs_extra("obo", file):
        import fastobo
    if not text.strip():
        raise InputError.at(file, None, "the file is empty")
    # fastobo panics on some clauses of an instance.
    if (start := text.find("\n[Instance]")) >= 0 or text.startswith("[Instance]"):
        cause = "[Instance] frames are not supported; convert the file to Turtle"
        raise InputError.at(file, text.count("\n", 0, start + 1) + 1, cause)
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
