"""N-Triples and Turtle."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final
from urllib.parse import quote

from ..errors import InputError, LimitError
from ..facts.fact_set import Fact
from .blank_nodes import name_blank_nodes
from .extras import needs_extra
from .graph import Graph, Term
from .text import File, clean, read_text, warn

RDF_SUFFIXES: Final = (".ttl", ".nt")

_RDFS: Final = "http://www.w3.org/2000/01/rdf-schema#"
_OWL: Final = "http://www.w3.org/2002/07/owl#"
_TYPE: Final = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
_LABELS: Final = {f"<{_RDFS}label>": 0, "<http://www.w3.org/2004/02/skos/core#prefLabel>": 1}
_SUBCLASS: Final = f"<{_RDFS}subClassOf>"
_TRANSITIVE: Final = f"<{_OWL}TransitiveProperty>"
_ON_PROPERTY: Final = f"<{_OWL}onProperty>"
_SOME_VALUES: Final = f"<{_OWL}someValuesFrom>"


def read_rdf(files: Sequence[File], graph: Graph) -> None:
    """Add the files to `graph`. A term's key is its N-Triples form."""
    triples: set[Fact] = set()
    prefixes: set[tuple[str, str]] = set()
    label_ranks: dict[str, int] = {}
    for file in files:
        triples.update(_parse(file, graph, prefixes, label_ranks))
    try:
        links = name_blank_nodes(_unfold_restrictions(triples))
    except LimitError as error:
        raise LimitError.at(", ".join(map(str, files)), None, str(error)) from error
    for key in {key for link in links for key in link if key[0] != '"'}:
        _identify(key, graph.terms[key], prefixes)
    for link in links:
        head, relation, tail = link
        if relation in _LABELS and tail[0] == '"':
            graph.things.add(head)
            if tail in label_ranks:
                rank = label_ranks[tail] + _LABELS[relation]
                graph.terms[head].labels.add((rank, graph.terms[tail].plain_name()))
        else:
            graph.links.append(link)
            if relation == _TYPE and tail == _TRANSITIVE:
                graph.transitive.add(head)


def _parse(
    file: File, graph: Graph, prefixes: set[tuple[str, str]], label_ranks: dict[str, int]
) -> Iterator[Fact]:
    text = read_text(file)
    with needs_extra("rdf", file):
        from pyoxigraph import Literal, RdfFormat, Triple, parse
    # Turtle includes N-Triples. The base leaves out the folder, which would change the names.
    base = "file:///" + quote(Path(file).name, errors="replace")
    parser = parse(text, RdfFormat.TURTLE, base_iri=base, rename_blank_nodes=True)
    nested = 0
    try:
        for quad in parser:
            value = quad.object
            if isinstance(value, Triple):
                nested += 1
                continue
            tail = str(value)
            if isinstance(value, Literal) and tail not in graph.terms:
                name, language = clean(value.value), value.language
                kind = f"@{language}" if language else _local_name(value.datatype.value)
                ids = {(0, "literal" if kind == "string" else kind)}
                graph.terms[tail] = Term(literal=True, labels={(0, name or '""')}, ids=ids)
                if name:
                    label_ranks[tail] = _language_rank(language)
            yield str(quad.subject), str(quad.predicate), tail
    except SyntaxError as error:
        cause = " ".join(error.msg.split()).removeprefix("Parser error ")
        raise InputError.at(file, error.lineno, f"not valid RDF {cause}") from error
    except ValueError as error:
        raise InputError.at(file, None, str(error)) from error
    prefixes.update(parser.prefixes.items())
    if nested:
        warn(file, None, f"left out {nested} statement(s) whose object is itself a triple")


def _language_rank(language: str | None) -> int:
    """Questions are in English. Even numbers leave room to rank the kinds of label."""
    if language in (None, "en"):
        return 0
    return 2 if language and language.startswith("en-") else 4


def _local_name(iri: str) -> str:
    path = iri.rstrip("/#")
    cut = max(path.rfind("#"), path.rfind("/"))
    return path[(cut if cut >= 0 else path.rfind(":")) + 1 :] or iri


def _identify(key: str, term: Term, prefixes: set[tuple[str, str]]) -> None:
    if key[0] == "_":
        term.ids.add((1, key))
        return
    iri = key[1:-1]
    term.ids |= {(1, _local_name(iri)), (3, iri)}
    for prefix, namespace in prefixes:
        if iri.startswith(namespace) and iri != namespace:
            term.ids.add((2, f"{prefix}:{iri[len(namespace) :]}"))
    term.aliases.add(key)
    if key == _TYPE:
        term.aliases.add("a")


def _unfold_restrictions(triples: set[Fact]) -> set[Fact]:
    """OWL writes "a leaf is part of some plant" as a subclass of a nameless restriction."""
    about: defaultdict[str, list[Fact]] = defaultdict(list)
    uses: defaultdict[str, list[Fact]] = defaultdict(list)
    for triple in triples:
        if triple[0][0] == "_":
            about[triple[0]].append(triple)
        if triple[2][0] == "_":
            uses[triple[2]].append(triple)
    for node, own in about.items():
        parts = sorted(triple[1:] for triple in own if triple[1] != _TYPE)
        if [part[0] for part in parts] != [_ON_PROPERTY, _SOME_VALUES] or parts[0][1][0] != "<":
            continue
        subclasses = [triple for triple in uses[node] if triple[1] == _SUBCLASS]
        triples.difference_update(subclasses)
        triples.update((triple[0], parts[0][1], parts[1][1]) for triple in subclasses)
        if subclasses and len(subclasses) == len(uses[node]):
            triples.difference_update(own)
    return triples
