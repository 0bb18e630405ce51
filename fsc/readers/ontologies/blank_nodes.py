"""Names for RDF's blank nodes that depend on neither row order nor process."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from ...errors import LimitError
from ...facts.fact_set import Fact

# Canonical labelling takes cubic time in the first, and factorial time in the second.
MAX_LOOKALIKES: Final = 400
MAX_LOOKALIKE_NEIGHBOURS: Final = 6


def name_blank_nodes(triples: set[Fact]) -> list[Fact]:
    """Name each blank node by what is said of its cluster, so that no other row affects it."""
    named = [triple for triple in triples if triple[0][0] != "_" and triple[2][0] != "_"]
    clusters = sorted(map(_canonical, _clusters(triples)))
    copies: Counter[str] = Counter()
    for cluster in clusters:
        digest = hashlib.sha256("\n".join(map(" ".join, cluster)).encode()).hexdigest()[:8]
        copies[digest] += 1
        stem = f"_:{digest}" + (f"-{copies[digest]}" if copies[digest] > 1 else "")
        nodes = sorted({key for triple in cluster for key in triple if key[0] == "_"})
        names = {node: f"{stem}.{n}" if n else stem for n, node in enumerate(nodes)}
        named += [
            (names.get(head, head), link, names.get(tail, tail)) for head, link, tail in cluster
        ]
    return named


def _clusters(triples: set[Fact]) -> Iterator[set[Fact]]:
    """The triples with blank nodes, grouped by the blank nodes that join them."""
    touching: dict[str, list[Fact]] = {}
    for triple in triples:
        for key in triple:
            if key[0] == "_":
                touching.setdefault(key, []).append(triple)
    while touching:
        cluster: set[Fact] = set()
        waiting = touching.popitem()[1]
        while waiting:
            triple = waiting.pop()
            cluster.add(triple)
            waiting += touching.pop(triple[0], []) + touching.pop(triple[2], [])
        yield cluster


def _canonical(cluster: set[Fact]) -> list[Fact]:
    from pyoxigraph import CanonicalizationAlgorithm, Dataset, RdfFormat, parse

    _check_distinct_enough(cluster)
    text = "".join(f"{head} {link} {tail} .\n" for head, link, tail in cluster)
    dataset = Dataset(parse(text, RdfFormat.N_TRIPLES))
    dataset.canonicalize(CanonicalizationAlgorithm.RDFC_1_0)
    return sorted((str(quad.subject), str(quad.predicate), str(quad.object)) for quad in dataset)


def _check_distinct_enough(cluster: set[Fact]) -> None:
    """Lookalikes are blank nodes whose own triples differ only in other blank nodes."""
    joins = [(head, tail) for head, _, tail in cluster if head[0] == tail[0] == "_"]
    if len(joins) <= MAX_LOOKALIKE_NEIGHBOURS:
        return
    said: defaultdict[str, list[Fact]] = defaultdict(list)
    for head, link, tail in cluster:
        if head[0] == "_":
            said[head].append(("", link, "_" if tail[0] == "_" else tail))
        if tail[0] == "_":
            said[tail].append(("_" if head[0] == "_" else head, link, ""))
    looks = {node: tuple(sorted(triples)) for node, triples in said.items()}
    counts = Counter(looks.values())
    alike = {node for node, look in looks.items() if counts[look] > 1}
    pairs = {frozenset(join) for join in joins if alike.issuperset(join)}
    neighbours = Counter(node for pair in pairs for node in pair)
    if (
        len(neighbours) > MAX_LOOKALIKES
        or max([0, *neighbours.values()]) > MAX_LOOKALIKE_NEIGHBOURS
    ):
        raise LimitError(
            f"{len(neighbours)} linked blank nodes look too much alike to be named; give them IRIs"
        )
