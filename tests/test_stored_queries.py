"""Queries in lanes: how they are stored, scored, replayed and compared."""

import csv
import json
from pathlib import Path

import pytest
from support import edit
from test_released import unpack

from fsc import name
from fsc.query.intent import Intent, Refusal

HOSTS = "id,name,size,owner\n1,db01,12,Ada\n2,db02,5,Bo\n3,db03,30.5,Ada\n"
LARGE = 'every("host").where("size", ">", 10)'
QUERIES = {
    "large": LARGE,
    "count": f"{LARGE}.count()",
    "sum": 'every("host").sum("size")',
    "table": 'every("host").table("size")',
    "others": 'every("host") - every("host").where("owner", "=", "Ada")',
    "path": 'name("db02").follow("size")',
    "gone": 'name("db09").follow("size")',
}


def write_lane(cases):
    Path("lane/facts").mkdir(parents=True, exist_ok=True)
    Path("lane/facts/host.csv").write_text(HOSTS)
    Path("lane/cases.jsonl").write_text("\n".join(map(json.dumps, cases)))


@pytest.fixture
def lane(fsc):
    write_lane({"id": id, "query_text": text} for id, text in QUERIES.items())
    return Path("lane")


def fired(fsc):
    (verdict,) = fsc("check", "--json").rows
    return {f["check_name"]: f["severity"] for f in verdict["findings"] if f["row_count"]}


def test_the_warehouse_and_out_hold_what_ask_prints(fsc, lane):
    fsc.run(lane, "--out", "out.jsonl")
    asked = fsc("ask", "--query", *QUERIES.values(), "--facts", lane.absolute() / "facts", "--json")
    keys = "query reading answers chains origins rows notes suggestions trace_hash".split()
    query = f"SELECT {', '.join(keys)} FROM case_turns WHERE leg = 'constrained' ORDER BY position"
    written = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    expected = [tuple(map(turn.get, keys)) for turn in asked.rows]
    assert fsc.sql(query) == [tuple(map(turn.get, keys)) for turn in written] == expected
    assert [turn["support"] for turn in written] == [turn["support"] for turn in asked.rows]
    assert fsc.sql("SELECT number FROM turns WHERE number NOT NULL ORDER BY 1") == [(2,), (47.5,)]
    fsc.run(lane, "--out", "out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert json.loads(rows[3]["rows"]) == [["db01", "12"], ["db02", "5"], ["db03", "30.5"]]


def test_a_number_is_scored_by_value_and_a_name_as_it_is_written(fsc):
    mean = 'every("host").mean("size")'
    expected = [
        (QUERIES["sum"], "47.50"),
        (mean, 15.8333333),
        (mean, 15.83),
        (QUERIES["path"], "5.0"),
    ]
    write_lane({"query_text": text, "expected_answers": [answer]} for text, answer in expected)
    assert fsc.run("lane", "--legs", "constrained")["metrics"]["passthrough_on_scored"] is False
    passed = fsc.sql("SELECT list(passed ORDER BY position) FROM case_turns")
    assert passed == [([True, True, False, False],)]


def test_every_leg_of_a_query_replays_and_an_edited_table_is_found(fsc, lane, tamper):
    run_id = fsc("sweep", lane, "--inline", "--json").rows[0]["run_id"]
    assert fsc.sql("SELECT error FROM turns WHERE error NOT NULL") == []
    assert fsc("replay", "--run", run_id, "--json").rows == [{"turns": 98, "differences": []}]
    tamper("UPDATE turns SET rows = [['db01', '13']] WHERE case_id = 'table'")
    assert "edited. The moves agree, but rows was" in fsc("replay", "--run", run_id).out


def misread(monkeypatch, intent):
    """A later grammar, which reads every prompt in one way.

    Compiled methods cannot be patched, so each prompt is sent to a reader that is not compiled.
    """
    monkeypatch.setattr("fsc.ratification.seed.is_teaching", lambda _: True)
    monkeypatch.setattr("fsc.ratification.teaching.Statements.read", lambda *_: intent)


def test_another_grammar_breaks_no_stored_query_or_lesson(fsc, monkeypatch):
    run_id = fsc("sweep", "public/v1", "--inline", "--json").rows[0]["run_id"]
    misread(monkeypatch, Refusal("no_intent", "Pardon?"))
    (replay,) = fsc("replay", "--run", run_id, "--json").rows
    assert replay["differences"] == []
    assert {turn["case_id"] for turn in replay["reread"]} == {"v1-23", "v1-24", "v1-25"}


def test_a_format_1_turn_that_is_read_otherwise_is_checked_by_its_hash(fsc, tamper, monkeypatch):
    unpack()
    ((run_id,),) = fsc.sql("SELECT run_id FROM runs WHERE lane = 'incidents'")
    misread(monkeypatch, Intent(name("overload").follow("causes"), None))
    outcome = fsc("replay", "--run", run_id)
    # Of 120 turns, four are legs of a question that the pack reads itself.
    assert outcome.code == 0 and "116 were checked by their stored hash alone" in outcome.out
    assert 'It was refused (unknown_subject), and is name("overload")' in outcome.out
    tamper("UPDATE turns SET answers = ['x'] WHERE case_id = 'incident-01' AND leg = 'constrained'")
    outcome = fsc("replay", "--run", run_id)
    assert outcome.code == 1 and outcome.out.count("a stored row was edited") == 1


def test_a_new_reading_is_a_warning_and_not_a_changed_hash(fsc, monkeypatch):
    Path("cases.txt").write_text("What does a cause?\nWhat does a not cause?")
    Path("facts.csv").write_text("a,causes,b")
    fsc.run("--cases", "cases.txt", "--facts", "facts.csv")
    misread(monkeypatch, Intent(name("a").follow("causes"), None))
    fsc.run("--cases", "cases.txt", "--facts", "facts.csv")
    assert fired(fsc) == {"reading_changed": "warning", "answer_changed": "warning"}


def test_compare_says_what_moved_and_for_which_facts(fsc, lane):
    before = fsc.run(lane)["run_id"]
    edit(lane / "facts/host.csv", "db02,5,Bo", "db02,11,Ada")
    after = fsc.run(lane)["run_id"]
    flips = {
        flip["case_id"]: flip for flip in fsc("compare", before, after, "--json").rows[0]["flips"]
    }
    assert flips.keys() == QUERIES.keys() - {"gone"}
    sizes = [["host:2", "size", "5"]], [["host:2", "size", "11"]]
    for id in ("large", "sum", "table", "path"):
        assert (flips[id]["hangs_on_removed"], flips[id]["hangs_on_added"]) == sizes
    assert flips["others"]["hangs_on_added"] == [["host:2", "owner", "Ada"]]
    printed = fsc("compare", before, after).out.replace(str(lane.absolute() / "facts") + "/", "")
    for line in (
        "gained db02\n  db02 comes by: db02 —size→ 11",
        "moved from 2 to 3 (+1)\n  now counts db02",
        "moved from 47.5 to 53.5 (+6)",
        "lost [db02 | 5]\n  gained [db02 | 11]",
        "hangs on removed fact: db02 —size→ 5 (host.csv line 3)",
        "+ db02 —owner→ Ada (host.csv line 3)",
    ):
        assert line in printed


def test_compare_is_not_misled_by_a_deleted_line(fsc):
    cases = [{"query_text": text} for text in QUERIES.values()]
    write_lane(cases)
    before = fsc.run("lane")["run_id"]
    write_lane(cases[1:])
    printed = fsc("compare", before, fsc.run("lane")["run_id"]).out
    assert "0 changed, 0 added, 1 removed" in printed and f"1 (removed): {LARGE}" in printed
