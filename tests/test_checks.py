"""Each check fires on a planted fault, and is quiet without one."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import copy_of_incidents, edit

STEADY = "UPDATE turns SET turn_us = 100, gate_us = 1, reference_us = 5 WHERE leg = 'constrained'"
LATEST = "run_id = (SELECT arg_max(run_id, started_at) FROM runs)"


def fired(fsc, *arguments):
    outcome = fsc("check", *arguments, "--json")
    (verdict,) = outcome.rows
    assert outcome.code == (not verdict["passed"])
    return {f["check_name"]: f["severity"] for f in verdict["findings"] if f["row_count"]}


def errors(fsc, *arguments):
    return {name for name, severity in fired(fsc, *arguments).items() if severity == "error"}


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ("UPDATE turns SET moves = moves", {}),
        ("UPDATE turns SET passed = false", {"case_regressed": "error"}),
        ("UPDATE lane_metrics SET value = 0", {"lane_failed": "error"}),
        ("UPDATE turns SET error = 'boom'", {"turn_raised": "error"}),
        (
            "UPDATE turns SET ratification_outcome = 'passthrough'",
            {"passthrough_on_scored": "error"},
        ),
        ("UPDATE runs SET status = 'running'", {"run_unfinished": "error"}),
        ("UPDATE turns SET trace_hash = 'other'", {"hash_changed": "error"}),
        ("UPDATE turns SET gate_us = gate_us * 10", {"gate_over_budget": "error"}),
        ("UPDATE turns SET gate_us = gate_us * 4, turn_us = turn_us / 10", {}),
        ("UPDATE turns SET gate_us = gate_us * (case_id < 'incident-05')::INT * 90", {}),
        ("UPDATE turns SET turn_us = turn_us * 1.2", {"turns_slower": "warning"}),
        ("UPDATE turns SET turn_us = turn_us * 1.04", {}),
        ("UPDATE turns SET turn_us = turn_us * 2, reference_us = reference_us * 2", {}),
    ],
)
def test_a_planted_fault_fires_its_check_and_no_other(fsc, tamper, fault, expected):
    for _ in range(2):
        fsc.run("incidents", "--legs", "constrained")
    tamper(f"{STEADY}; {fault} WHERE {LATEST}")
    assert fired(fsc) == expected


def test_an_earlier_unfinished_run_is_a_warning(fsc, tamper):
    for _ in range(2):
        fsc.run("dev")
    tamper(f"UPDATE runs SET status = 'running' WHERE NOT {LATEST}")
    assert fired(fsc) == {"earlier_run_unfinished": "warning"}


def test_a_regression_does_not_become_normal_until_it_is_accepted(fsc):
    lane = copy_of_incidents()
    fsc.run(lane)
    edit(lane / "facts.csv", "HTTP 503,means,service unavailable\n", "")
    for _ in range(2):  # nobody checks the first of these
        fsc.run(lane)
    assert errors(fsc) == {"case_regressed"}
    fsc.run(lane)
    assert errors(fsc) == {"case_regressed"}
    assert errors(fsc, "--accept") == set()
    fsc.run(lane)
    assert errors(fsc) == set()


def test_a_regression_is_not_hidden_by_shifted_ids_or_a_run_of_other_legs(fsc):
    lane = copy_of_incidents()
    cases = re.sub(r'"id": "[^"]*", ', "", (lane / "cases.jsonl").read_text())
    (lane / "cases.jsonl").write_text(cases)
    fsc.run(lane)
    (lane / "cases.jsonl").write_text('{"prompt": "What does swapping cause?"}\n' * 30 + cases)
    fsc.run(lane)
    assert errors(fsc) == set()
    (lane / "cases.jsonl").write_text(cases)
    edit(lane / "facts.csv", "HTTP 503,means,service unavailable\n", "")
    fsc.run(lane)
    fsc.run(lane, "--legs", "unconstrained")
    assert errors(fsc) == {"case_regressed"}


def test_a_users_check_also_keeps_an_unchecked_run_from_becoming_the_baseline(fsc):
    lane = copy_of_incidents()
    Path("checks").mkdir()
    Path("checks/new_facts.sql").write_text(
        "FROM this_run, baseline_run WHERE this_run.facts_digest != baseline_run.facts_digest"
    )
    fsc.run(lane)
    edit(lane / "facts.csv", "head,relation,tail\n", "head,relation,tail\nx,causes,y\n")
    for _ in range(2):
        fsc.run(lane)
    assert errors(fsc, "--checks", "checks") == {"new_facts"}


def test_users_checks_run_and_reach_junit(fsc):
    fsc.run("incidents")
    Path("checks").mkdir()
    Path("checks/long.sql").write_text("-- severity: warning\nFROM this_turns WHERE moves > 6")
    Path("checks/refused.sql").write_text("FROM this_turns WHERE refusal_reason = 'no_intent';")
    found = fired(fsc, "--checks", "checks", "--junit", "checks.xml")
    assert found == {"long": "warning", "refused": "error"}
    failed = ElementTree.parse("checks.xml").findall(".//testcase[failure]")
    assert [case.get("name") for case in failed] == ["refused"]
    for broken in ("SELEC 1", "DELETE FROM turns"):
        Path("checks/broken.sql").write_text(broken)
        outcome = fsc("check", "--checks", "checks")
        assert (outcome.code, "broken.sql" in outcome.err) == (2, True)


def test_compare_ties_each_flip_to_the_facts_it_hangs_on(fsc):
    lane = copy_of_incidents()
    before = fsc.run(lane)["run_id"]
    edit(lane / "facts.csv", "rack 7,part_of,zone east-2\n", "lost orders,causes,refunds\n")
    edit(lane / "facts.csv", "SEV-1,means,page the on-call engineer\n", "")
    (found,) = fsc("compare", before, fsc.run(lane)["run_id"], "--json").rows
    removed, added = ["rack 7", "part_of", "zone east-2"], ["lost orders", "causes", "refunds"]
    assert found["facts_added"] == [added]
    assert found["facts_removed"] == [["SEV-1", "means", "page the on-call engineer"], removed]
    assert {f["prompt"]: (f["hangs_on_removed"], f["hangs_on_added"]) for f in found["flips"]} == {
        "What does disk full cause?": ([], [added]),
        "What do lost orders cause?": ([], [added]),
        "Is cache01 part of the east region?": ([removed], []),
        "What is db02 part of?": ([removed], []),
        "What is part of zone east-2?": ([removed], []),
    }


PIVOT = "PIVOT (SELECT leg, 'é;' AS mark FROM this_turns) ON leg USING count(*); -- done"


def test_a_check_is_one_select_and_cannot_blind_another(fsc):
    fsc.run("dev")
    Path("checks").mkdir()
    for text in (
        "FROM this_turns; SELECT 1 WHERE false",
        "CREATE OR REPLACE TEMP VIEW this_turns AS FROM turns WHERE false",
        f"CREATE OR REPLACE TEMP TABLE this_turns AS {PIVOT}",
        "SET VARIABLE run_id = ''",
        "-- nothing yet",
    ):
        Path("checks/mine.sql").write_text(text)
        outcome = fsc("check", "--checks", "checks")
        assert outcome.code == 2 and "mine.sql: a check is exactly one SELECT" in outcome.err


def test_pivot_works_in_a_check_and_in_sql(fsc):
    fsc.run("dev", "--legs", "constrained,region_on")
    assert fsc.sql(PIVOT.replace("this_turns", "turns")) == [("é;", 8, 8)]
    assert fsc("sql", "COPY (PIVOT turns ON leg USING count(*)) TO 'out.csv'").code == 2
    Path("checks").mkdir()
    Path("checks/case_failed.sql").write_text(f"-- severity: strict\n{PIVOT}")
    assert fired(fsc, "--checks", "checks") == {"own/case_failed": "warning"}
