"""Figures that need a fresh process each round: the two backends, loading, and more facts."""

import csv
import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Final

from fsc import ChatRuntime, FscError, backend, load_facts
from fsc.readers.sources import Source

from ..lanes import Lane
from . import sparql
from .figures import FSC, Figure, interleaved, python_process, seconds_for
from .turns import answered_prompts

COPIES: Final = 10


def _probe(request: Path, chosen_backend: str = "") -> dict[str, Any]:
    env = {**os.environ, "FSC_BACKEND": chosen_backend} if chosen_backend else None
    process = python_process(["-m", f"{__package__}.probe", request], env)
    return {**json.loads(process.output), "memory": process.peak_megabytes}


def _request(file: Path, lane: Lane, facts: list[Source]) -> Path:
    pack = lane.pack_file and str(lane.pack_file)
    wanted = {"facts": list(map(str, facts)), "pack": pack, "prompts": answered_prompts(lane)}
    file.write_text(json.dumps(wanted))
    return file


def _column(probes: list[dict[str, Any]], key: str) -> list[Any]:
    return [probe[key] for probe in probes]


def backend_figures(lane: Lane, rounds: int, scratch: Path) -> Iterator[Figure]:
    if backend.WHY_INTERPRETED:
        raise FscError(f"no compiled engine to measure: {backend.WHY_INTERPRETED}")
    request = _request(scratch / "request.json", lane, lane.sources)
    compiled, interpreted = interleaved(
        rounds, partial(_probe, request), partial(_probe, request, "interpreted")
    )
    if len(set(_column(compiled + interpreted, "hashes"))) != 1:
        raise FscError("compiled and interpreted turns have different hashes")
    for what in ("geometric", "versor_apply", "intersect", "whole turn"):
        ours, theirs = _column(compiled, what), _column(interpreted, what)
        target = None if what == "whole turn" else 0.2
        yield Figure(f"{what}, compiled", "µs", ours, "interpreted", theirs, target)


def load_figures(lane: Lane, rounds: int) -> Iterator[Figure]:
    """pyoxigraph reads N-Triples from memory; fsc reads the lane's own files from disk."""
    text = sparql.n_triples(lane.runtime.knowledge)
    ask = [*FSC, "ask", *lane.as_options(), "--", answered_prompts(lane)[0]]
    ours, theirs, asking = interleaved(
        rounds,
        lambda: seconds_for(lambda: ChatRuntime(load_facts(*lane.sources))),
        lambda: seconds_for(lambda: sparql.loaded_store(text)),
        lambda: python_process(ask).seconds,
    )
    yield Figure("loading the facts", "s", ours, "pyoxigraph", theirs, 1.0)
    yield Figure("fsc ask, start to end", "s", asking)


def scale_figures(lane: Lane, rounds: int, scratch: Path) -> Iterator[Figure]:
    requests = []
    for copies in (COPIES, 1):
        facts = scratch / f"facts-{copies}.csv"
        with facts.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["head", "relation", "tail"])
            for mark in ["", *(f" ~{copy}" for copy in range(1, copies))]:
                writer.writerows((h + mark, r, t + mark) for h, r, t in lane.facts.triples())
        requests.append(_request(facts.with_suffix(".json"), lane, [facts]))
    large, small = interleaved(rounds, *(partial(_probe, request) for request in requests))
    if len(set(_column(large + small, "hashes"))) != 1:
        raise FscError("unrelated facts changed a hash")
    for what, unit, target in (("whole turn", "µs", 1.3), ("load", "s", 12), ("memory", "MB", 12)):
        ours, theirs = _column(large, what), _column(small, what)
        yield Figure(f"{what}, {COPIES}× the facts", unit, ours, "1×", theirs, target)
