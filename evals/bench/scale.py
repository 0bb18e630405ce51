"""How loading, a turn and an index grow with one connected graph."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Final

from fsc import FscError

from .figures import FSC, Figure, Process, interleaved, python_process, quickest
from .graphs import node_count, node_name, write_graph

_HUGE: Final = 100_000_000  # from here on, an index has twice the allowance
_SUBJECTS: Final = 200


def growth_figures(facts: int, rounds: int, scratch: Path) -> Iterator[Figure]:
    """Loaded from the source, against a tenth of the facts."""
    requests = []
    for size in (facts, max(facts // 10, 10)):
        graph, nodes = write_graph(scratch / f"{size}.parquet", size), node_count(size)
        subjects = map(node_name, range(1, nodes, nodes // _SUBJECTS + 1))
        prompts = [f"What does {subject} call?" for subject in subjects]
        requests.append(graph.with_suffix(".json"))
        requests[-1].write_text(
            json.dumps({"facts": [str(graph)], "pack": None, "prompts": prompts})
        )
    probes = (partial(python_process, ["-m", f"{__package__}.probe", each]) for each in requests)
    runs = interleaved(rounds, *probes)
    what, peer = f"{facts:,} facts", "a tenth"
    for key, unit, target in (("whole turn", "µs", 1.3), ("load", "s", 12)):
        large, small = ([json.loads(run.output)[key] for run in side] for side in runs)
        yield Figure(f"{key}, {what}", unit, large, peer, small, target)
    large, small = ([run.peak_megabytes for run in side] for side in runs)
    yield Figure(f"memory, {what}", "MB", large, peer, small, 12)


def index_figures(facts: int, rounds: int, scratch: Path) -> Iterator[Figure]:
    (large, built), (small, _) = (_indexed(size, scratch) for size in (facts, 10))
    what = f"{facts:,} facts"
    yield Figure(f"fsc index, {what}", "s", [built.seconds])
    yield Figure("its processor time", "s", [built.cpu_seconds])
    yield Figure("its memory", "MB", [built.peak_megabytes], target=4000)
    yield Figure("the index", "MB", [large.stat().st_size / 1e6])
    yield from asking_figures(facts, large, small, rounds)


def asking_figures(facts: int, large: Path, small: Path, rounds: int) -> Iterator[Figure]:
    what = f"{facts:,} facts"
    slower, larger = (2.0, 200) if facts >= _HUGE else (1.5, 100)
    for asked, subject in (("an answer", "node {}"), ("a misspelt name", "node {}x")):
        asks = [_ask(subject, size, index) for size, index in ((facts, large), (10, small))]
        ours, theirs = interleaved(rounds, *(partial(quickest, ask) for ask in asks))
        for run in (ours[0], theirs[0]):
            turn = json.loads(run.output)
            if not (turn["answers"] if asked == "an answer" else "Did you" in turn["surface"]):
                raise FscError(f"an index did not give {asked}: {turn['surface']}")
        times = [[run.seconds for run in side] for side in (ours, theirs)]
        yield Figure(f"fsc ask, {what}: {asked}", "s", times[0], "ten facts", times[1], slower)
        more = [a.peak_megabytes - b.peak_megabytes for a, b in zip(ours, theirs, strict=True)]
        yield Figure("its memory beyond that for ten facts", "MB", more, target=larger)


def _ask(subject: str, facts: int, index: Path) -> list[object]:
    question = f"What does {subject.format(node_count(facts) - 1)} depend on?"
    return [*FSC, "ask", question, "--facts", index, "--json"]


def _indexed(facts: int, scratch: Path) -> tuple[Path, Process]:
    graph = write_graph(scratch / f"{facts}.parquet", facts)
    index = graph.with_suffix(".fsci")
    return index, python_process([*FSC, "index", "--facts", graph, "--out", index])
