"""Load facts and play prompts in a process of their own, and print what that took as JSON."""

import json
import sys
from functools import partial
from pathlib import Path
from time import process_time

from fsc import (
    AdmissibilityRegion,
    ChatRuntime,
    CognitiveTurnPipeline,
    backend,
    intersect,
    load_facts,
    load_pack,
)
from fsc.facts.tokens import digest_of
from fsc.geometry.algebra import SIZE, geometric, multivector, versor_apply
from fsc.geometry.field import frame_for
from fsc.regions.admissibility import relation_blade

from .figures import microseconds_each


def measure(facts: list[str], pack: str | None, prompts: list[str]) -> dict[str, object]:
    wording = None if pack is None else load_pack(pack)
    started = process_time()
    runtime = ChatRuntime(load_facts(*facts), wording)
    load_seconds = process_time() - started
    run = CognitiveTurnPipeline(runtime).run
    full = multivector({mask: mask + 1.0 for mask in range(SIZE)})
    a = AdmissibilityRegion("a", tokens={"x", "y"}, blade=relation_blade(1, False))
    b = AdmissibilityRegion("b", excluded={"y"}, blade=a.blade, frame=frame_for("b"))
    return {
        "backend": backend.name(),
        "hashes": digest_of([run(prompt).trace_hash for prompt in prompts]),
        "load": load_seconds,
        "geometric": microseconds_each(partial(geometric, full), [full] * 100),
        "versor_apply": microseconds_each(partial(versor_apply, full), [full] * 100),
        "intersect": microseconds_each(partial(intersect, a), [b] * 100),
        "whole turn": microseconds_each(run, prompts),
    }


if __name__ == "__main__":
    print(json.dumps(measure(**json.loads(Path(sys.argv[1]).read_bytes()))))
