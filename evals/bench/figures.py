"""Figures, and the ways to measure them."""

import gc
import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Final, NamedTuple, TypeVar

from fsc import FscError

T = TypeVar("T")

# A child inherits its parent's peak memory, so a small process starts the one that is measured.
_LAUNCHER: Final = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True)
seconds = time.perf_counter() - started
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
print(json.dumps([done.returncode, seconds, megabytes, done.stdout]))
"""
FSC: Final = ("-m", "fsc_flows")


@dataclass(frozen=True)
class Figure:
    """One value a round for us and for the peer. `target` is the most that their ratio may be."""

    what: str
    unit: str
    ours: Sequence[float]
    peer: str = ""
    theirs: Sequence[float] = ()
    target: float | None = None

    def to_json(self) -> dict[str, object]:
        row: dict[str, object] = {"what": self.what, "unit": self.unit, "fsc": _spread(self.ours)}
        if self.theirs:
            row |= {"peer": self.peer, "theirs": _spread(self.theirs)}
            row |= {"ratio": _spread(self.ratios()), "target": self.target, "met": self.is_met()}
        return row

    def ratios(self) -> list[float]:
        return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    def is_met(self) -> bool | None:
        return None if self.target is None else median(self.ratios()) <= self.target


def _spread(values: Sequence[float]) -> dict[str, float]:
    return {"median": median(values), "min": min(values), "max": max(values)}


def interleaved(rounds: int, *contestants: Callable[[], T]) -> list[list[T]]:
    """Each contestant's result in each round. They take turns to go first."""
    results: list[list[T]] = [[] for _ in contestants]
    for done in range(rounds):
        for offset in range(len(contestants)):
            index = (done + offset) % len(contestants)
            results[index].append(contestants[index]())
    return results


def seconds_for(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def microseconds_each(work: Callable[[T], object], items: Sequence[T]) -> float:
    """The mean over `items`, gone through again and again for at least a tenth of a second."""
    gc.collect()
    gc.freeze()  # as a run does, so that no collection walks the loaded facts
    try:
        started, count = perf_counter(), 0
        while perf_counter() - started < 0.1:
            for item in items:
                work(item)
            count += len(items)
        return (perf_counter() - started) / count * 1e6
    finally:
        gc.unfreeze()


class Process(NamedTuple):
    seconds: float
    peak_megabytes: float
    output: str


def python_process(arguments: Iterable[object], env: Mapping[str, str] | None = None) -> Process:
    """Run Python to its end. Exit code 1 with output is a refusal or a failed lane: no fault."""
    command = [sys.executable, "-P", *map(str, arguments)]
    launcher = [sys.executable, "-I", "-S", "-c", _LAUNCHER]
    done = subprocess.run([*launcher, *command], env=env, capture_output=True, check=True)
    code, seconds, megabytes, output = json.loads(done.stdout)
    if code != 0 and not (code == 1 and output):
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FscError(f"a measured process ended with status {code}: {cause}")
    return Process(seconds, megabytes, output)
