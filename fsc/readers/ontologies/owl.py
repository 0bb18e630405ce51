"""What RDFS, OWL and SKOS say in triples: restrictions, definitions and rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

from ...facts.fact_set import Fact
from ...facts.rules import Step
from .axioms import Axioms

_RDF: Final = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#{}>".format
RDFS: Final = "<http://www.w3.org/2000/01/rdf-schema#{}>".format
OWL: Final = "<http://www.w3.org/2002/07/owl#{}>".format
SKOS: Final = "<http://www.w3.org/2004/02/skos/core#{}>".format

TYPE: Final = _RDF("type")
_SUBCLASS: Final = RDFS("subClassOf")
_EQUIVALENT: Final = OWL("equivalentClass")
_ON_PROPERTY: Final = OWL("onProperty")
_SOME_VALUES: Final = OWL("someValuesFrom")
_INTERSECTION: Final = OWL("intersectionOf")
_UNION: Final = OWL("unionOf")
_EXPRESSIONS: Final = {_ON_PROPERTY, _INTERSECTION, _UNION, OWL("complementOf"), OWL("oneOf")}
_AT_LEAST: Final = (OWL("minQualifiedCardinality"), OWL("qualifiedCardinality"))
_NOT_APPLIED: Final = {
    RDFS("domain"): "domains and ranges",
    RDFS("range"): "domains and ranges",
    OWL("sameAs"): "sameAs",
    OWL("allValuesFrom"): "allValuesFrom",
}

# What SKOS itself declares.
_SKOS_INVERSES: Final = {
    "broader": "narrower",
    "broaderTransitive": "narrowerTransitive",
    "broadMatch": "narrowMatch",
    "topConceptOf": "hasTopConcept",
    **{name: name for name in ("related", "relatedMatch", "closeMatch", "exactMatch")},
}
_SKOS_PARENTS: Final = {
    "broader": "broaderTransitive",
    "narrower": "narrowerTransitive",
    "broadMatch": "broader",
    "narrowMatch": "narrower",
    "relatedMatch": "related",
    "exactMatch": "closeMatch",
    "topConceptOf": "inScheme",
}
_SKOS_TRANSITIVE: Final = ("broaderTransitive", "narrowerTransitive", "exactMatch")


def unfold_restrictions(triples: set[Fact]) -> dict[Fact, Fact]:
    """OWL writes "a leaf is part of some plant" as a subclass of a nameless restriction.

    Put the plain link in its place, and return each such link with the triple that it replaced.
    """
    about: defaultdict[str, list[Fact]] = defaultdict(list)
    uses: defaultdict[str, list[Fact]] = defaultdict(list)
    for triple in triples:
        if triple[0][0] == "_":
            about[triple[0]].append(triple)
        if triple[2][0] == "_":
            uses[triple[2]].append(triple)
    unfolded = {}
    for node, own in about.items():
        parts = sorted(triple[1:] for triple in own if triple[1] != TYPE)
        if [part[0] for part in parts] != [_ON_PROPERTY, _SOME_VALUES] or parts[0][1][0] != "<":
            continue
        subclasses = [triple for triple in uses[node] if triple[1] == _SUBCLASS]
        triples.difference_update(subclasses)
        unfolded.update({(each[0], parts[0][1], parts[1][1]): each for each in subclasses})
        if subclasses and len(subclasses) == len(uses[node]):
            triples.difference_update(own)
    triples.update(unfolded)
    return unfolded


class Schema:
    """A graph's triples, read as OWL. `existential` relations are those of unfolded links."""

    def __init__(self, triples: Iterable[Fact], existential: set[str]) -> None:
        self._pairs: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._about: defaultdict[str, dict[str, str]] = defaultdict(dict)  # each blank node
        for head, relation, tail in triples:
            self._pairs[relation].append((head, tail))
            if head[0] == "_":
                self._about[head][relation] = tail
        self._links = {_SUBCLASS, _EQUIVALENT, TYPE, *existential}

    def is_expression(self, key: str) -> bool:
        """Whether this is a class with no name, such as "a bell that is part of a tower"."""
        return key in self._about and not _EXPRESSIONS.isdisjoint(self._about[key])

    def links_an_expression(self, triple: Fact) -> bool:
        """Such a link would have a blank node for an answer."""
        head, relation, tail = triple
        if relation == TYPE:
            return self.is_expression(tail)
        return relation in self._links and (self.is_expression(head) or self.is_expression(tail))

    def definitions(self) -> Iterator[Fact]:
        """The links between named things that class expressions imply."""
        for relation in self._links:
            plain = _SUBCLASS if relation == _EQUIVALENT else relation
            for head, tail in self._pairs[relation]:
                if relation == _EQUIVALENT and head[0] == "_":
                    head, tail = tail, head
                if head[0] == "<" and self.is_expression(tail):
                    yield from self._implied(head, plain, tail)
                    for member in self._list(tail, _UNION) if relation == _EQUIVALENT else ():
                        yield from [(member, _SUBCLASS, head)] * (member[0] == "<")
        # OWL 1 lets a named class be an intersection or a union itself.
        for head, members in self._pairs[_INTERSECTION]:
            for member in self._items(members) if head[0] == "<" else ():
                yield from self._implied(head, _SUBCLASS, member)
        for head, members in self._pairs[_UNION]:
            for member in self._items(members) if head[0] == "<" else ():
                yield from [(member, _SUBCLASS, head)] * (member[0] == "<")

    def _implied(self, head: str, relation: str, target: str) -> Iterator[Fact]:
        """What follows from `head`, `relation`, `target`, where the target may be an expression."""
        pending, seen = [(relation, target)], set()
        while pending:
            relation, target = pending.pop()
            if target[0] != "_":
                yield head, relation, target
            elif (relation, target) not in seen:
                seen.add((relation, target))
                pending += [(relation, member) for member in self._list(target, _INTERSECTION)]
                if relation in (_SUBCLASS, TYPE):
                    pending += self._some(target)

    def _some(self, restriction: str) -> list[tuple[str, str]]:
        """The relation and the target of a restriction that asks for at least one link."""
        said = self._about.get(restriction, {})
        relation = said.get(_ON_PROPERTY, "_")
        target = said.get(_SOME_VALUES) or said.get(OWL("hasValue"))
        if any(not said.get(bound, '"0"').startswith('"0"') for bound in _AT_LEAST):
            target = said.get(OWL("onClass"))
        return [(relation, target)] if target and relation[0] == "<" else []

    def declare(self, axioms: Axioms) -> None:
        """Tell `axioms` the rules that the triples state, and those of the standards they use."""
        for head, tail in self._pairs[TYPE]:
            if tail == OWL("TransitiveProperty"):
                axioms.transitive.add(head)
            elif tail == OWL("SymmetricProperty") and head[0] == "<":
                axioms.equate(head, head, backward=True)
        for relation, backward in ((OWL("inverseOf"), True), (OWL("equivalentProperty"), False)):
            for head, tail in self._pairs[relation]:
                if head[0] == "<" and (other := self._step(tail)):
                    axioms.equate(head, other[0], backward != other[1])
        for head, tail in self._pairs[RDFS("subPropertyOf")]:
            if (lower := self._step(head)) and (upper := self._step(tail)):
                axioms.imply(upper[0], (lower[0], lower[1] != upper[1]))
        for head, members in self._pairs[OWL("propertyChainAxiom")]:
            steps = [self._step(member) for member in self._items(members)]
            if head[0] == "<" and steps and all(steps):
                axioms.imply(head, *filter(None, steps))
        self._declare_standards(axioms)
        for relation, what in _NOT_APPLIED.items():
            axioms.not_applied[what] += len(self._pairs[relation])
        axioms.not_applied["sorting terms under definitions that they meet"] += sum(
            self.is_expression(head) or (relation == _EQUIVALENT and self.is_expression(tail))
            for relation in (_EQUIVALENT, _SUBCLASS)
            for head, tail in self._pairs[relation]
        )

    def _declare_standards(self, axioms: Axioms) -> None:
        if any(self._pairs[key] for key in (_SUBCLASS, _EQUIVALENT, _INTERSECTION, _UNION)):
            axioms.subclass_of.add(_SUBCLASS)
        if any(head[0] == tail[0] == "<" for head, tail in self._pairs[_EQUIVALENT]):
            axioms.equate(_EQUIVALENT, _EQUIVALENT, backward=True)
            axioms.imply(_SUBCLASS, (_EQUIVALENT, False))
        # Saying that a term is an owl:Class makes it no individual.
        if any(not tail.startswith("<http://www.w3.org/") for _, tail in self._pairs[TYPE]):
            axioms.instance_of.add(TYPE)
            for subclass_of in axioms.subclass_of:
                axioms.imply(TYPE, (TYPE, False), (subclass_of, False))
        if any(self._pairs[SKOS(name)] for pair in _SKOS_INVERSES.items() for name in pair):
            for name, inverse in _SKOS_INVERSES.items():
                axioms.equate(SKOS(name), SKOS(inverse), backward=True)
            for name, parent in _SKOS_PARENTS.items():
                axioms.imply(SKOS(parent), (SKOS(name), False))
            axioms.known_transitive.update(map(SKOS, _SKOS_TRANSITIVE))

    def _step(self, key: str) -> Step | None:
        """A named property, or the nameless inverse of one."""
        named = self._about.get(key, {}).get(OWL("inverseOf"), key)
        return (named, named != key) if named[0] == "<" else None

    def _list(self, node: str, relation: str) -> list[str]:
        return self._items(self._about.get(node, {}).get(relation, ""))

    def _items(self, cell: str) -> list[str]:
        items: dict[str, str] = {}
        while cell not in items and _RDF("first") in (said := self._about.get(cell, {})):
            items[cell] = said[_RDF("first")]
            cell = said.get(_RDF("rest"), "")
        return list(items.values())
