"""Figures that need a fresh process each round: the two backends, loading and starting."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from fsc import ChatRuntime, FscError, backend, load_facts

from ..lanes import BUNDLED, Lane
from . import sparql
from .figures import FSC, Figure, interleaved, python_process, quickest, seconds_for
from .turns import answered_prompts


def _probe(request: Path, chosen_backend: str = "") -> dict[str, Any]:
    env = {**os.environ, "FSC_BACKEND": chosen_backend} if chosen_backend else None
    process = python_process(["-m", f"{__package__}.probe", request], env)
    measured: dict[str, Any] = json.loads(process.output)
    return measured


def write_request(file: Path, lane: Lane, **more: object) -> Path:
    """What a probe needs, as JSON in a file: it is too long for a command line."""
    pack = lane.pack_file and str(lane.pack_file)
    file.write_text(json.dumps({"facts": list(map(str, lane.sources)), "pack": pack, **more}))
    return file


def _column(probes: list[dict[str, Any]], key: str) -> list[Any]:
    return [probe[key] for probe in probes]


def backend_figures(lane: Lane, rounds: int, scratch: Path) -> Iterator[Figure]:
    if backend.WHY_INTERPRETED:
        raise FscError(f"no compiled engine to measure: {backend.WHY_INTERPRETED}")
    request = write_request(scratch / "request.json", lane, prompts=answered_prompts(lane))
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


def start_figures(rounds: int) -> Iterator[Figure]:
    ask = [*FSC, "ask", "What does disk full cause?", "--facts", BUNDLED["incidents"] / "facts.csv"]
    ours, theirs = interleaved(
        rounds,
        lambda: quickest(ask).seconds,
        lambda: quickest(["-c", "import numpy, pydantic"]).seconds,
    )
    yield Figure("fsc ask on a small file", "s", ours, "import numpy, pydantic", theirs, 1.5)
