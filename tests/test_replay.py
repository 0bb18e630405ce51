import shutil

import pytest
from support import copy_of_incidents

from fsc import ChatRuntime
from fsc_flows.replay import recompute as replay

CASE = "case_id = 'incident-01' AND leg = 'constrained'"


@pytest.fixture
def run_id(fsc):
    lane = copy_of_incidents()
    run_id = fsc.run(lane)["run_id"]
    shutil.rmtree(lane)
    return run_id


def test_a_turn_and_a_run_replay_after_their_files_are_gone(fsc, run_id):
    ((trace_hash,),) = fsc.sql(f"SELECT trace_hash FROM turns WHERE {CASE}")
    outcome = fsc("replay", trace_hash)
    assert (outcome.code, "disk full → write failure" in outcome.out) == (0, True)
    assert fsc("replay", "--run", run_id, "--json").rows == [{"turns": 120, "differences": []}]
    assert fsc("replay", "0" * 64).code == 2


def test_taught_turns_and_every_sweep_leg_replay(fsc):
    run_id = fsc("sweep", "public/v1", "--inline", "--json").rows[0]["run_id"]
    assert fsc("replay", "--run", run_id).code == 0


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (
            f"UPDATE trace_steps SET destination = 'gremlins' WHERE {CASE} AND step >= 1",
            "step 1: stored write failure → gremlins, now write failure → checkout outage",
        ),
        (f"DELETE FROM trace_steps WHERE {CASE} AND step = 2", "step 2: stored no move"),
        (f"UPDATE turns SET answers = ['x'] WHERE {CASE}", "answers was ['x']"),
        (f"UPDATE turns SET trace_hash = 'x' WHERE {CASE}", "trace_hash was 'x'"),
        (f"UPDATE turns SET passed = false WHERE {CASE}", "passed was False"),
        (f"UPDATE turns SET subject = 'x' WHERE {CASE}", "subject was 'x'"),
        (f"DELETE FROM turns WHERE {CASE}", "missing"),
        ("UPDATE listed_sets SET names = ['x'] WHERE names = ['lost orders']", "set of candidates"),
        ("UPDATE fact_lines SET tail = 'x' WHERE head = 'disk full'", "stored facts"),
        ("UPDATE packs SET text = ''", "stored pack"),
        ("UPDATE cases SET kind = 'x' WHERE position = 3", "stored cases"),
        ("DELETE FROM cases WHERE position = 3", "stored cases"),
        (
            f"UPDATE turns SET query = replace(query, 'disk full', 'overload') WHERE {CASE}",
            "step 0",
        ),
        (f"UPDATE turns SET query = 'name(' WHERE {CASE}", "query was 'name('"),
        (
            "UPDATE turns SET refusal_reason = 'no_intent' WHERE case_id = 'incident-26'",
            "no_intent",
        ),
    ],
)
def test_an_edited_row_is_found(fsc, tamper, run_id, change, shown):
    tamper(change)
    outcome = fsc("replay", "--run", run_id)
    assert outcome.code == 1
    assert "a stored row was edited" in outcome.out and "engine changed" not in outcome.out
    assert shown in outcome.out


def test_a_changed_engine_is_told_from_an_edit(fsc, run_id, monkeypatch):
    monkeypatch.setattr(replay, "ChatRuntime", lambda *given: ChatRuntime(*given, persona="other"))
    outcome = fsc("replay", "--run", run_id)
    assert outcome.code == 1
    assert "the engine changed" in outcome.out and "edited" not in outcome.out
    assert "First at step 0" in outcome.out


def test_inputs_and_candidate_sets_are_stored_once(fsc):
    tables = ("facts", "fact_sets", "packs", "primes", "cases", "token_sets")
    query = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
    counts = []
    for _ in range(2):
        fsc("run", "--inline")
        counts.append(fsc.sql(query))
    assert counts[0] == counts[1]
    assert fsc.sql("SELECT count(*) - count(DISTINCT digest) FROM token_sets") == [(0,)]
    for column in ("before_digest", "after_digest"):
        assert not fsc.sql(f"FROM trace_steps ANTI JOIN token_sets ON digest = {column}")
