"""`--store`: turns that belong to no lane."""

from pathlib import Path

from support import triples
from test_nothing_lost import notebook

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts
from fsc_evals.lanes import BUNDLED
from fsc_flows.runs.conversation import Conversation

FACTS = ("--facts", BUNDLED["incidents"] / "facts.csv")
TURNS = ("Actually lost orders cause refunds.", "What does disk full cause?", "Why, though?")


def test_every_turn_replays_by_its_hash_with_what_was_taught_and_forbidden(fsc):
    told = fsc("ask", *TURNS, *FACTS, "--store", "--json").rows
    assert "refunds" in told[1]["answers"]
    told += fsc("ask", TURNS[1], "--never", "lost orders", *FACTS, "--store", "--json").rows
    told += fsc("ask", "db01", "--path", "^depends_on", *FACTS, "--store", "--json").rows
    told += fsc("ask", "--query", 'name("db01").count()', *FACTS, "--store", "--json").rows
    for turn in told:
        outcome = fsc("replay", turn["trace_hash"])
        assert outcome.code == 0 and "1 stored turn: all identical" in outcome.out
        assert turn["surface"] in outcome.out
    assert fsc.sql("SELECT count(*) FROM facts") == [(61,)]
    assert not list(Path("fsc.duckdb.pending").iterdir())


def test_an_edited_turn_is_found(fsc, tamper):
    told = fsc("ask", *TURNS, *FACTS, "--store", "--json").rows
    tamper("UPDATE turns SET answers = ['x']")
    for turn in told:
        assert "a stored row was edited" in fsc("replay", turn["trace_hash"]).out


def test_a_conversation_leaves_lanes_alone(fsc):
    fsc("ask", *TURNS, *FACTS, "--store")
    assert "no lane has been run" in fsc("check").err
    fsc.run("incidents")
    outcome = fsc("check", "--json")
    assert (outcome.code, [verdict["lane"] for verdict in outcome.rows]) == (0, ["incidents"])
    ((run_id, count),) = fsc.sql("SELECT run_id, case_count FROM runs WHERE asked_by = 'ask'")
    assert count == 3 and "belongs to no lane" in fsc("check", run_id).err


def test_a_locked_warehouse_loses_no_turn(fsc):
    fsc.run("dev")
    with notebook():
        outcome = fsc("ask", TURNS[1], *FACTS, "--store", "--json")
    assert outcome.code == 0 and "the results wait" in outcome.err
    assert fsc("replay", outcome.rows[0]["trace_hash"]).code == 0


def test_turns_can_be_read_while_the_conversation_goes_on(fsc):
    runtime = ChatRuntime(Facts(triples("a|causes|b")))
    conversation = Conversation(None, runtime, None, "mcp")
    for count, prompt in enumerate(["What does a cause?", "What causes b?"], 1):
        turn = CognitiveTurnPipeline(runtime).run(prompt)
        conversation.keep(turn)
        assert fsc("replay", turn.trace_hash).code == 0
        assert fsc.sql("SELECT count(*) FROM turns") == [(count,)]
    conversation.close()
    assert fsc.sql("SELECT case_count, status FROM runs") == [(2, "complete")]
