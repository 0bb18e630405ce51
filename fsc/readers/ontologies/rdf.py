"""RDF graphs."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from ...errors import InputError, LimitError
from ...facts.fact_set import Fact
from ..text import File, clean, warn
from .blank_nodes import name_blank_nodes
from .graph import Graph
from .obo import PURL
from .owl import OWL, RDFS, SKOS, TYPE, Schema, unfold_restrictions
from .rdf_syntax import quads
from .term import Term

_OBO_IN_OWL: Final = "<http://www.geneontology.org/formats/oboInOwl#{}>".format
_LABELS: Final = {RDFS("label"): 0, SKOS("prefLabel"): 1}
_EXACT_SYNONYMS: Final = {
    *map(SKOS, ("altLabel", "hiddenLabel")),
    *map(_OBO_IN_OWL, ("hasExactSynonym", "hasAlternativeId")),
}
_LOOSE_SYNONYMS: Final = {
    _OBO_IN_OWL(f"has{scope}Synonym"): scope.lower() for scope in ("Broad", "Narrow", "Related")
}
_REPLACED_BY: Final = (f"<{PURL}IAO_0100001>", "<http://purl.org/dc/terms/isReplacedBy>")
_OBO_IRI: Final = re.compile(re.escape(PURL) + r"([A-Za-z]+)_(\d+)")
_FOREIGN: Final = 4  # the rank of a label in another language


def read_rdf(files: Sequence[File], graph: Graph) -> None:
    """Add the files to `graph`. A term's key is its N-Triples form."""
    if files:
        _Reader(files, graph).read()


class _Reader:
    def __init__(self, files: Sequence[File], graph: Graph) -> None:
        self.graph = graph
        self.all_files = ", ".join(map(str, files))
        self.prefixes: set[tuple[str, str]] = set()
        self.languages: dict[str, str] = {}  # of each literal that has text
        self.sources = {triple: file for file in files for triple in self._triples(file)}

    def read(self) -> None:
        graph, triples = self.graph, set(self.sources)
        unfolded = unfold_restrictions(triples)
        existential = {relation for _, relation, _ in unfolded}
        graph.axioms.between_individuals.update(triple[1] for triple in self.sources)
        self.sources |= {link: self.sources[triple] for link, triple in unfolded.items()}
        try:
            links = name_blank_nodes(triples)
        except LimitError as error:
            raise LimitError.at(self.all_files, None, str(error)) from error
        schema = Schema(links, existential)
        schema.declare(graph.axioms)
        implied = set(schema.definitions()) - triples
        if graph.infer:
            links += implied
            existential.update(link[1] for link in implied)
        else:
            graph.axioms.withheld.update(link[1] for link in implied)
        graph.axioms.between_classes |= existential - graph.axioms.subclass_of - {TYPE}
        for key in graph.axioms.relations().union(*links):
            if key[0] != '"':
                _identify(key, graph.terms[key], self.prefixes)
        self._add([link for link in links if not self._only_names(link)], schema)

    def _add(self, links: list[Fact], schema: Schema) -> None:
        graph, obsolete = self.graph, self.graph.synonyms.obsolete
        graph.things -= obsolete
        nameless = dangling = 0
        for link in links:
            ends = {link[0], link[2]}
            if schema.links_an_expression(link):
                nameless += link[0][0] != "_" or link[2][0] != "_"
                graph.things |= ends - obsolete
            elif obsolete.isdisjoint(ends):
                graph.links[link] = (str(self.sources.get(link, self.all_files)), 0)
            elif link[0] not in obsolete:
                graph.things.add(link[0])
                dangling += link[0][0] != "_"
        counts = {
            "deprecated term(s)": len(obsolete),
            "fact(s) whose target is deprecated": dangling,
            "link(s) to a class expression that has no name": 0 if graph.infer else nameless,
        }
        if left_out := [f"{count} {what}" for what, count in counts.items() if count]:
            warn(self.all_files, None, f"left out {', '.join(left_out)}")

    def _only_names(self, link: Fact) -> bool:
        """Take note of what a triple says about naming, and tell whether that is all it says."""
        head, relation, tail = link
        graph, synonyms = self.graph, self.graph.synonyms
        text = graph.terms[tail].plain_name() if tail in self.languages else ""
        if relation in _LABELS and tail[0] == '"':
            graph.things.add(head)
            if text:
                rank = _language_rank(self.languages[tail])
                graph.terms[head].labels.add((rank + _LABELS[relation], text))
                if rank == _FOREIGN:
                    synonyms.foreign.add((head, text, self.languages[tail]))
            return True
        if relation in _EXACT_SYNONYMS and text:
            synonyms.exact.add((head, text))
        elif relation in _LOOSE_SYNONYMS and text:
            synonyms.loose.add((head, text, _LOOSE_SYNONYMS[relation]))
        elif (relation == OWL("deprecated") and text in ("true", "1")) or (
            relation == TYPE and tail == OWL("DeprecatedClass")
        ):
            synonyms.obsolete.add(head)
        elif relation in _REPLACED_BY:
            synonyms.replacements[head].add(f"<{PURL}{text.replace(':', '_')}>" if text else tail)
        elif relation == OWL("imports"):
            graph.imports.append((self.sources.get(link, self.all_files), text or tail[1:-1]))
        elif relation == OWL("versionIRI") or (relation == TYPE and tail == OWL("Ontology")):
            graph.ontologies.add((head if relation == TYPE else tail)[1:-1])
        return False

    def _triples(self, file: File) -> Iterator[Fact]:
        terms, nested = self.graph.terms, 0
        for quad in quads(file, self.prefixes):
            value = quad.object
            if type(value).__name__ == "Triple":
                nested += 1
                continue
            tail = str(value)
            if tail[0] == '"' and tail not in terms:
                try:
                    name, language = clean(value.value), value.language
                except ValueError as error:
                    raise InputError.at(file, None, str(error)) from error
                kind = f"@{language}" if language else _local_name(value.datatype.value)
                ids = {(0, "literal" if kind == "string" else kind)}
                terms[tail] = Term(literal=True, labels={(0, name or '""')}, ids=ids)
                if name:
                    self.languages[tail] = language or ""
            yield str(quad.subject), str(quad.predicate), tail
        if nested:
            warn(file, None, f"left out {nested} statement(s) whose object is itself a triple")


def _language_rank(language: str) -> int:
    """Questions are in English. Even numbers leave room to rank the kinds of label."""
    if language in ("", "en"):
        return 0
    return 2 if language.startswith("en-") else _FOREIGN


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
    if key == TYPE:
        term.aliases.add("a")
    if obo_id := _OBO_IRI.fullmatch(iri):
        term.aliases.add(":".join(obo_id.groups()))
