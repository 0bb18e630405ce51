"""What several test files need."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts
from fsc.ratification.pack import parse_pack
from fsc_evals.lanes import BUNDLED

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
BIN = Path(sys.executable).parent

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def triples(text):
    """Facts written as `head|relation|tail; head|relation|tail`."""
    return [tuple(fact.strip().split("|")) for fact in text.split(";") if fact.strip()]


def pipeline(facts="", pack="", **options):
    facts = triples(facts) if isinstance(facts, str) else facts
    return CognitiveTurnPipeline(ChatRuntime(Facts(facts), parse_pack(pack), **options))


def copy_of_incidents(name="lane"):
    return Path(shutil.copytree(BUNDLED["incidents"], name)).resolve()


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def command(program, *arguments, env=None, **options):
    """Run an installed program as a process of its own."""
    return subprocess.run(
        [BIN / program, *map(str, arguments)],
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=240,
        **options,
    )


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value
