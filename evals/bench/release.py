"""Turns of one name and one path, against another build of fsc."""

import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from fsc import FscError, InputError

from ..lanes import Lane
from .figures import Figure, interleaved, python_process
from .processes import write_request
from .turns import answered_turns


def release_figures(lane: Lane, rounds: int, scratch: Path, python: Path) -> Iterator[Figure]:
    """Only the questions to which both builds give the same answers are timed."""
    asked = [
        [turn.prompt, turn.question.subject, turn.question.path]
        for turn in answered_turns(lane)
        if turn.question is not None and turn.question.target is None
    ]
    request = scratch / "request.json"
    without_ours = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    probes = (
        partial(_probe, request, sys.executable, None),
        partial(
            _probe, request, str(python), None if str(python) == sys.executable else without_ours
        ),
    )
    if asked:
        write_request(request, lane, turns=asked)
        ours, theirs = (probe() for probe in probes)
        if ours["backend"] != theirs["backend"]:
            raise FscError(f"this build is {ours['backend']}, and the other is {theirs['backend']}")
        asked = [
            turn
            for turn, a, b in zip(asked, ours["answers"], theirs["answers"], strict=True)
            if a == b
        ]
    if not asked:
        raise InputError(f"{lane.name}: both builds answer no case of one name and one path alike")
    write_request(request, lane, turns=asked)
    sides = interleaved(rounds, *probes)
    for what, target in (("query", 1.15), ("English", 1.3)):
        new, old = ([probe[what] for probe in side] for side in sides)
        yield Figure(f"{what} ({len(asked):,} questions)", "µs", new, "other build", old, target)


def _probe(request: Path, python: str, env: dict[str, str] | None) -> dict[str, Any]:
    script = Path(__file__).with_name("release_probe.py")
    measured: dict[str, Any] = json.loads(python_process([script, request], env, python).output)
    return measured
