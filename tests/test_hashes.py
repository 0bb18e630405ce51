"""Stored hashes must open in every later version. A pinned value here never changes."""

import hashlib
import random
import subprocess
import sys

import pinned_hashes
import pytest
from support import pipeline, triples

from fsc import compute_trace_hash, hash_admissibility_trace

FACTS = "a|causes|b; a|causes|c; b|causes|d; c|causes|d; a|causes|e; x|part of|y"


def sha(*fields):
    return hashlib.sha256("\0".join(fields).encode()).hexdigest()


@pytest.mark.parametrize("backend", ["compiled", "interpreted"])
def test_pinned_hashes_hold(backend, monkeypatch):
    monkeypatch.setenv("FSC_BACKEND", backend)
    monkeypatch.setenv("PYTHONHASHSEED", str(len(backend)))
    subprocess.run([sys.executable, pinned_hashes.__file__, backend], check=True)


def test_hashes_follow_the_documented_recipe():
    turn = pipeline("a|causes|b").run("What does a cause?")
    moves = sha("fsc-moves-1", "", "cause", "a", sha("b"), "admitted", "b")
    assert turn.admissibility_trace_hash == moves
    assert turn.trace_hash == sha(
        *("fsc-turn-1", "What does a cause?", "b", "", "b", "", "a", "causes", "b", "", ""),
        *("admissibility_trace_hash", moves, "ratification_outcome", "ratified"),
        *("region_was_unconstrained", "false"),
    )


def test_default_fields_leave_a_hash_untouched_and_others_change_it():
    turn = ("prompt", ["a"], ["a"], [])
    plain = compute_trace_hash(*turn)
    assert plain == sha("fsc-turn-1", "prompt", "a", "", "a", "", "", "")
    assert plain == compute_trace_hash(
        *turn,
        admissibility_trace_hash=hash_admissibility_trace([]),
        ratification_outcome=None,
        region_was_unconstrained=True,
    )
    changes = {"admissibility_trace_hash": "0", "ratification_outcome": "demoted"}
    for name, value in {**changes, "region_was_unconstrained": False}.items():
        assert compute_trace_hash(*turn, **{name: value}) != plain


def test_row_order_and_unrelated_facts_change_no_constrained_hash():
    expected = pipeline(FACTS).run("What does a cause?").trace_hash
    facts = triples(FACTS + "; 0|aardvark|a; q|causes|r")
    for seed in range(5):
        random.Random(seed).shuffle(facts)
        assert pipeline(facts).run("What does a cause?").trace_hash == expected
    assert pipeline(FACTS + "; d|causes|f").run("What does a cause?").trace_hash != expected
