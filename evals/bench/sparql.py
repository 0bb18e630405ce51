"""The peer: the same facts in pyoxigraph, and an intent as the equivalent SPARQL query."""

from typing import Any
from urllib.parse import quote, unquote

import pyoxigraph

from fsc.facts.knowledge import Knowledge
from fsc.query.intent import PathQuestion
from fsc.query.paths import compile_path, rewrite_relations


def _iri(name: str) -> str:
    return f"<n:{quote(name, safe='')}>"


def name_of(iri: str) -> str:
    return unquote(iri.removeprefix("n:"))


def n_triples(knowledge: Knowledge) -> bytes:
    return "".join(
        f"{_iri(head)} {_iri(relation)} {_iri(tail)} .\n"
        for relation, spellings in knowledge.links.items()
        for links in spellings
        if not links.backward
        for head, tails in links.by_source().items()
        for tail in tails.names
    ).encode()


def loaded_store(text: bytes) -> pyoxigraph.Store:
    store = pyoxigraph.Store()
    store.bulk_load(text, pyoxigraph.RdfFormat.N_TRIPLES)
    return store


def node(name: str) -> pyoxigraph.NamedNode:
    return pyoxigraph.NamedNode(_iri(name)[1:-1])


class Lookups:
    """A plain path as calls of `quads_for_pattern`, which skip the SPARQL parser."""

    def __init__(self, question: PathQuestion, hops: list[tuple[str, bool]]) -> None:
        self._subject = node(question.subject)
        self._leave_out = question.leave_out
        self._hops = [(node(relation), backward) for relation, backward in hops]

    def answers(self, store: pyoxigraph.Store) -> set[Any]:
        find, found = store.quads_for_pattern, {self._subject}
        reached: set[Any]
        for relation, backward in self._hops:
            if backward:
                reached = {quad.subject for each in found for quad in find(None, relation, each)}
            else:
                reached = {quad.object for each in found for quad in find(each, relation, None)}
            if self._leave_out:
                reached.discard(self._subject)
            found = reached
        return found


def plain_hops(question: PathQuestion, knowledge: Knowledge) -> list[tuple[str, bool]] | None:
    """Each relation and whether it is followed backwards. None if the path repeats or branches."""
    path = compile_path(question.path, knowledge.relations.resolve)
    hops, state = [], 0
    while not path.accepting[state] and len(path.transitions[state]) == 1:
        move = path.transitions[state][0]
        hops.append((move.relation, move.backward))
        state = move.target
    return None if path.transitions[state] or question.target is not None else hops


def answers(store: pyoxigraph.Store, query: str) -> list[str]:
    solutions = store.query(query)
    assert isinstance(solutions, pyoxigraph.QuerySolutions)
    return [solution[0].value for solution in solutions]


def equivalent_query(question: PathQuestion, knowledge: Knowledge) -> str | None:
    """None where SPARQL has no equivalent: it cannot keep the subject out of a repeated hop."""
    subject = _iri(question.subject)
    path = rewrite_relations(question.path, lambda name: _iri(knowledge.relations.resolve(name)))
    pattern = f"{subject} {path} ?x"
    if question.leave_out:
        if any(mark in path for mark in "+*?|("):
            return None
        hops = path.split("/")
        ends = [subject, *(f"?h{number}" for number in range(1, len(hops))), "?x"]
        pattern = " ".join(
            f"{ends[at]} {hop} {ends[at + 1]} FILTER(!sameTerm({ends[at + 1]}, {subject}))"
            for at, hop in enumerate(hops)
        )
    if question.target is not None:
        pattern += f" FILTER(sameTerm(?x, {_iri(question.target)}))"
    return f"SELECT DISTINCT ?x {{ {pattern} }}"
