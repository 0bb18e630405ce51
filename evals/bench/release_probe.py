"""Play turns in any build of fsc, and print their answers and times as JSON.

It runs as a script under another build's Python, so it uses only what the first release has.
"""

import gc
import json
import sys
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

import fsc
from fsc import backend


def measure(facts: list[str], pack: str | None, turns: list[list[str]]) -> dict[str, Any]:
    """Each turn is a prompt, and the subject and the path that it means."""
    runtime = fsc.ChatRuntime(fsc.load_facts(*facts), None if pack is None else fsc.load_pack(pack))
    run = fsc.CognitiveTurnPipeline(runtime).run
    english = [partial(run, prompt) for prompt, _, _ in turns]
    if hasattr(fsc, "name"):
        given = [partial(run, fsc.name(subject).follow(path)) for _, subject, path in turns]
    else:
        given = [partial(run, subject, path=path) for _, subject, path in turns]
    return {
        "backend": backend.name(),
        "answers": [
            [sorted(a().answers), sorted(b().answers)] for a, b in zip(english, given, strict=True)
        ],
        "English": _microseconds_each(english),
        "query": _microseconds_each(given),
    }


def _microseconds_each(turns: "list[partial[Any]]") -> float:
    gc.collect()
    gc.freeze()
    started, count = process_time(), 0
    while process_time() - started < 0.3:
        for turn in turns:
            turn()
        count += len(turns)
    return (process_time() - started) / count * 1e6


if __name__ == "__main__":
    print(json.dumps(measure(**json.loads(Path(sys.argv[1]).read_bytes()))))
