"""The peer: the same facts in pyoxigraph, and an intent as the equivalent SPARQL query."""

from urllib.parse import quote, unquote

import pyoxigraph

from fsc.facts.knowledge import Knowledge
from fsc.query.intent import PathQuestion
from fsc.query.paths import rewrite_relations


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
