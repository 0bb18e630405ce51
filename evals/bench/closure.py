"""Everything that a path reaches at any depth, against a graph library."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import rustworkx

from fsc import ChatRuntime, CognitiveTurnPipeline, load_facts, name

from .figures import Figure, check_same, interleaved, microseconds_each
from .graphs import TREE, node_name, write_graph


def closure_figures(facts: int, rounds: int, scratch: Path) -> Iterator[Figure]:
    """Every node of the graph depends on the first, so a tenth of `facts` are answers."""
    loaded = load_facts(write_graph(scratch / "graph.parquet", facts))
    names, column = loaded.names, loaded.column(TREE)
    graph: rustworkx.PyDiGraph[str, None] = rustworkx.PyDiGraph()
    graph.add_nodes_from(names)
    graph.add_edges_from_no_data(
        list(zip(column.tails.tolist(), column.heads.tolist(), strict=True))
    )
    root = names.index(node_name(0))
    run, subject = CognitiveTurnPipeline(ChatRuntime(loaded)).run, name(names[root])
    # A query from one name is walked, ranked and traced a fact at a time; any other, by sets.
    by_fact, by_set = (start.follow(f"^{TREE}+") for start in (subject, subject | subject))

    def reached() -> list[str]:
        return [names[node] for node in rustworkx.descendants(graph, root)]

    def chains() -> list[list[int]]:
        return [list(path) for path in rustworkx.dijkstra_shortest_paths(graph, root).values()]

    for query in (by_fact, by_set):
        check_same("rustworkx", query, sorted(run(query).answers), sorted(reached()))
    lengths = sorted(len(chain) + 1 for chain in run(by_fact).chains.values())
    check_same("rustworkx", "the shortest chains", lengths, sorted(map(len, chains())))
    works = (partial(run, by_fact), partial(run, by_set), lambda: run(by_fact).chains)
    timers = (partial(_milliseconds, work) for work in (*works, reached, chains))
    facts_ms, sets_ms, chains_ms, bare, paths = interleaved(rounds, *timers)
    what, peer = f"a closure of {len(lengths):,}", "rustworkx descendants"
    yield Figure(f"{what}, a step for each fact", "ms", facts_ms, peer, bare, 3.0)
    yield Figure(f"{what}, one step for the set", "ms", sets_ms, peer, bare, 3.0)
    yield Figure(f"{what}, with chains", "ms", chains_ms, "rustworkx shortest paths", paths)


def _milliseconds(work: Callable[[], object]) -> float:
    return microseconds_each(lambda _: work(), [None]) / 1000
