"""Figures, and the ways to measure them."""

import gc
import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from time import process_time
from typing import Final, NamedTuple, TypeVar

from fsc import FscError

T = TypeVar("T")
Clock = Callable[[], float]

# A child inherits its parent's peak memory, so a small process starts the one that is measured.
_LAUNCHER: Final = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True)
seconds = time.perf_counter() - started
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(json.dumps([done.returncode, seconds, used.ru_utime + used.ru_stime, megabytes, done.stdout]))
"""
FSC: Final = ("-m", "fsc_flows")


@dataclass(frozen=True)
class Figure:
    """One value a round for us and for the peer.

    `target` is the most that their ratio may be or, with no peer, our own value.
    """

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
            row |= {"ratio": _spread(self.ratios())}
        if self.theirs or self.target is not None:
            row |= {"target": self.target, "met": self.is_met()}
        return row

    def ratios(self) -> list[float]:
        return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    def is_met(self) -> bool | None:
        if self.target is None:
            return None
        return median(self.ratios() if self.theirs else self.ours) <= self.target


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


def seconds_for(work: Callable[[], object], clock: Clock = process_time) -> float:
    started = clock()
    work()
    return clock() - started


def microseconds_each(
    work: Callable[[T], object], items: Sequence[T], clock: Clock = process_time
) -> float:
    """The mean over `items`, gone through again and again for at least a tenth of a second."""
    gc.collect()
    gc.freeze()  # as a run does, so that no collection walks the loaded facts
    try:
        started, count = clock(), 0
        while clock() - started < 0.1:
            for item in items:
                work(item)
            count += len(items)
        return (clock() - started) / count * 1e6
    finally:
        gc.unfreeze()


class Process(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


def python_process(
    arguments: Iterable[object], env: Mapping[str, str] | None = None, python: str = sys.executable
) -> Process:
    """Run Python to its end. Exit code 1 with output is a refusal or a failed lane: no fault."""
    command = [python, "-P", *map(str, arguments)]
    launcher = [sys.executable, "-I", "-S", "-c", _LAUNCHER]
    done = subprocess.run([*launcher, *command], env=env, capture_output=True, check=True)
    code, seconds, cpu_seconds, megabytes, output = json.loads(done.stdout)
    if code != 0 and not (code == 1 and output):
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FscError(f"a measured process ended with status {code}: {cause}")
    return Process(seconds, cpu_seconds, megabytes, output)


def quickest(arguments: Sequence[object]) -> Process:
    """Of three runs. A short process is often held up by others, and never hurried."""
    return min((python_process(arguments) for _ in range(3)), key=lambda run: run.seconds)


def check_same(peer: str, asked: object, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise FscError(f"{peer} gives other answers to {asked}")
