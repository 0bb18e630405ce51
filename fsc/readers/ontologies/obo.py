"""OBO ontologies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from ...errors import InputError
from ...facts.fact_set import Fact
from ..extras import needs_extra
from ..text import File, clean, read_text, warn
from .graph import Graph

PURL: Final = "http://purl.obolibrary.org/obo/"

_COMMENT_LINE: Final = re.compile(r"^[ \t]*!.*", re.MULTILINE)
_INSTANCE: Final = re.compile(r"^[ \t]*\[Instance\]", re.MULTILINE)
_ESCAPE: Final = re.compile(r"\\.")
_NAMING_TAGS: Final = ("name", "alt_id", "synonym", "is_obsolete", "replaced_by")
_LINK_TAGS: Final = ("is_a", "relationship", "intersection_of", "union_of", "equivalent_to")
# Qualifiers under which a link does not say that every such term has one.
_CONDITIONAL: Final = re.compile(
    r'^[^!]*[{,]\s*(?:gci_relation|gci_filler|all_only\s*=\s*"true"|(?:maxC|c)ardinality\s*=\s*"0")'
)


@dataclass
class _Ontology:
    """Each link comes with its line."""

    file: File
    terms: set[str] = field(default_factory=set)
    obsolete: set[str] = field(default_factory=set)
    links: dict[Fact, int] = field(default_factory=dict)
    definitions: dict[Fact, int] = field(default_factory=dict)  # what intersection_of implies
    equivalences: dict[Fact, int] = field(default_factory=dict)  # union_of and equivalent_to
    conditional: int = 0
    main_ids: dict[str, str] = field(default_factory=dict)  # by alt_id
    not_inherited: set[str] = field(default_factory=set)


def read_obo(files: Sequence[File], graph: Graph) -> None:
    """Add the files to `graph`, after any RDF: a target may be defined in any of them."""
    if not files:
        return
    ontologies = [_read(file, graph) for file in files]
    obsolete = graph.synonyms.obsolete.union(*(ontology.obsolete for ontology in ontologies))
    live = graph.things.union((link[0] for link in graph.links), *(o.terms for o in ontologies))
    live -= obsolete
    main_ids = {alt: id for o in ontologies for alt, id in o.main_ids.items() if alt not in live}
    not_inherited = {_key("is_a", graph)}.union(*(o.not_inherited for o in ontologies))
    for ontology in ontologies:
        graph.things |= ontology.terms & live
        graph.synonyms.obsolete |= ontology.terms - live
        relations = _add_links(ontology, live, main_ids, graph)
        graph.axioms.between_classes |= relations - not_inherited


def _add_links(
    ontology: _Ontology, live: set[str], main_ids: dict[str, str], graph: Graph
) -> set[str]:
    """Add the links between live terms, warn of the rest, and return the relations used."""
    links = ontology.links
    if graph.infer:
        links = ontology.equivalences | ontology.definitions | links
    implied = {*ontology.definitions, *ontology.equivalences}.difference(links)
    graph.axioms.withheld.update(relation for _, relation, _ in implied)
    relations, dangling = set(), 0
    for (head, relation, target), line in links.items():
        tail = main_ids.get(target, target)
        if head in live and tail in live:
            graph.links.setdefault((head, relation, tail), (f"{ontology.file} line {{}}", line))
            relations.add(relation)
        elif head in live:
            dangling += 1
    counts = {
        "obsolete term(s)": len(ontology.terms - live),
        "fact(s) whose target is obsolete or not defined": dangling,
        "link(s) given only by intersection_of": len(implied.intersection(ontology.definitions)),
        "conditional link(s)": ontology.conditional,
    }
    if left_out := [f"{count} {what}" for what, count in counts.items() if count]:
        warn(ontology.file, None, f"left out {', '.join(left_out)}")
    return relations


def _read(file: File, graph: Graph) -> _Ontology:
    text = _COMMENT_LINE.sub("", read_text(file))  # valid OBO, but fastobo refuses some
    document = _parse(file, text)
    ontology = _Ontology(file)
    graph.axioms.subclass_of.add(_key("is_a", graph))
    for clause in document.header:
        if clause.raw_tag() == "import":
            graph.imports.append((file, clause.raw_value()))
        elif clause.raw_tag() == "ontology":
            graph.ontologies.add(clause.raw_value())
    link_lines = _link_lines(text)
    for frame in document:
        key = _key(frame.id, graph)
        is_term = type(frame).__name__ == "TermFrame"
        if is_term:
            ontology.terms.add(key)
        for clause in frame:
            tag = clause.raw_tag()
            number, line = next(link_lines) if tag in _LINK_TAGS else (0, "")
            if tag in _NAMING_TAGS:
                _read_naming(key, clause, ontology, graph)
            elif not is_term:
                _read_rule(key, clause, ontology, graph)
            elif "{" in line and _CONDITIONAL.match(line):
                ontology.conditional += 1
            elif tag in _LINK_TAGS:
                _read_link(key, clause, number, ontology, graph)
    defined = {head for head, _, _ in ontology.definitions}
    graph.axioms.not_applied["sorting terms under definitions that they meet"] += len(defined)
    return ontology


def _read_naming(key: str, clause: Any, ontology: _Ontology, graph: Graph) -> None:
    match clause.raw_tag():
        case "name" if name := clean(clause.name):
            graph.terms[key].labels.add((0, name))
        case "alt_id":
            graph.terms[key].aliases.add(str(clause.alt_id))
            ontology.main_ids[_key(clause.alt_id, graph)] = key
        case "synonym" if text := clean(clause.synonym.desc):
            if clause.synonym.scope == "EXACT":
                graph.synonyms.exact.add((key, text))
            else:
                graph.synonyms.loose.add((key, text, clause.synonym.scope.lower()))
        case "is_obsolete" if clause.obsolete:
            ontology.obsolete.add(key)
        case "replaced_by" if key in ontology.terms:
            graph.synonyms.replacements[key].add(_key(clause.term, graph))


def _read_link(key: str, clause: Any, line: int, ontology: _Ontology, graph: Graph) -> None:
    is_a, other = _key("is_a", graph), _key(clause.term, graph)
    match clause.raw_tag():
        case "is_a":
            ontology.links[key, is_a, other] = line
        case "relationship":
            ontology.links[key, _key(clause.typedef, graph), other] = line
        case "intersection_of":
            relation = is_a if clause.typedef is None else _key(clause.typedef, graph)
            ontology.definitions[key, relation, other] = line
        case "union_of":
            ontology.equivalences[other, is_a, key] = line
        case "equivalent_to":
            ontology.equivalences |= {(key, is_a, other): line, (other, is_a, key): line}


def _read_rule(key: str, clause: Any, ontology: _Ontology, graph: Graph) -> None:
    axioms = graph.axioms
    match clause.raw_tag():
        case "is_transitive" if clause.transitive:
            axioms.transitive.add(key)
        case "is_symmetric" if clause.symmetric:
            axioms.equate(key, key, backward=True)
        case "is_a":
            axioms.imply(_key(clause.typedef, graph), (key, False))
        case "inverse_of" | "equivalent_to" as tag:
            axioms.equate(key, _key(clause.typedef, graph), backward=tag == "inverse_of")
        case "transitive_over":
            axioms.imply(key, (key, False), (_key(clause.typedef, graph), False))
        case "holds_over_chain" | "equivalent_to_chain":
            axioms.imply(key, (_key(clause.first, graph), False), (_key(clause.last, graph), False))
        case "is_metadata_tag" | "is_class_level" if clause.raw_value() == "true":
            ontology.not_inherited.add(key)
        case "domain" | "range":
            axioms.not_applied["domains and ranges"] += 1


def _link_lines(text: str) -> Iterator[tuple[int, str]]:
    """The line of each clause that links, in order. fastobo does not keep them."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.partition(":")[0].strip() in _LINK_TAGS:
            yield number, line


def _parse(file: File, text: str) -> Any:
    with needs_extra("obo", file):
        import fastobo
    if not text.strip():
        raise InputError.at(file, None, "the file is empty")
    # fastobo panics on some clauses of an instance.
    if instance := _INSTANCE.search(text):
        cause = "[Instance] frames are not supported; convert the file to Turtle"
        raise InputError.at(file, text.count("\n", 0, instance.start()) + 1, cause)
    # `\W` is a space, and the one escape that fastobo does not know.
    text = _ESCAPE.sub(lambda escape: "\\ " if escape[0] == "\\W" else escape[0], text)
    try:
        document = fastobo.loads(text + "\n", threads=1)
    except SyntaxError as error:
        raise InputError.at(file, error.lineno, f"not valid OBO: {error.msg}") from error
    if not len(document):
        raise InputError.at(file, None, "has no [Term] or [Typedef]")
    return document


def _key(ident: object, graph: Graph) -> str:
    """An id's IRI by the OBO convention, so that it meets the same thing in an RDF file."""
    text = str(ident)
    prefix, colon, local = text.partition(":")
    iri = text if local.startswith("//") else f"{PURL}{prefix}_{local}"
    key = f"<{iri}>" if colon else f"obo {text}"
    term = graph.terms[key]
    term.ids.add((0, text))
    if colon:
        term.aliases |= {iri, key}
    return key
