"""Check the pinned hashes on the backend named by the argument. Needs only the engine."""

import sys

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, backend

PINNED = {
    "forward": "be690929d40885744208eb09ef79fd42ccb71196d47897ff6f77e34f2f32631d",
    "backward": "e3ec7f5c01c3467d460c209a5e09bb5cd270cf9365a38e01914fbb950793bbcf",
    "yes/no": "aea13861f6c2905ba63580981102a58a753121e4ff4a67897366ac8edf282bc7",
    "refused": "536b227faf4500398006b79ea76bf0062002581deeee42814cc063ec1bc1bb85",
    "path": "7f3ae55d0ee3b634110ed42ea9db375500d982474f4d48080fe78b5d49f2759f",
    "persona": "e3f120f5a2d32f47d88efae2a70309e3673859b3efd51b14f4f5630d4e630085",
    "unconstrained": "06d07a6d7ca4fa7b2c08ba2a0747efd66fd6d27b0ebd6b653430f912e40c80e7",
    "teaching": "96136d90f1c2805fb6526c2180170e4dad62f7d46b49c54af421993b8b07dec7",
    "taught": "3db0a4f4700157e8d9429eced6d4c77607869ffe73b64021a00569612bd6963f",
}


def hashes():
    facts = [("Ω", "causes", f"effect {number}") for number in range(12)]
    facts += [(f"effect {n}", "causes", f"harm {n * m % 7}") for n in range(12) for m in (1, 2, 3)]
    facts += [(f"harm {number}", "part of", "disaster") for number in range(5)]
    runtime = ChatRuntime(Facts(facts))
    run = CognitiveTurnPipeline(runtime).run
    turns = {
        "forward": run("What does Ω cause?"),
        "backward": run("What causes harm 3?"),
        "yes/no": run("Does Ω cause harm 6?"),
        "refused": run("What does Ω not cause?"),
        "path": run("Ω", path="causes+/part_of?", never=["effect 1"]),
        "persona": CognitiveTurnPipeline(runtime.fork(persona="wary")).run("What does Ω cause?"),
        "unconstrained": runtime.chat("What does Ω cause?"),
        "teaching": run("Actually harm 1 causes grief."),
        "taught": run("What causes grief?"),
    }
    return {name: turn.trace_hash for name, turn in turns.items()}


if __name__ == "__main__":
    assert backend.name() == sys.argv[1], f"{backend.name()}: {backend.WHY_INTERPRETED}"
    assert hashes() == PINNED, hashes()
    print(f"{len(PINNED)} pinned hashes hold: Python {sys.version.split()[0]}, {backend.name()}")
