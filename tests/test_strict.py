"""Nights on which something is wrong: each is red in a strict lane, and warns in any other."""

import json
import shlex
from pathlib import Path

import pytest

FACTS = [f"app{number},depends_on,lib{number}" for number in range(9)]
SCORED = [
    {"prompt": f"What does app{n} depend on?", "expected_answers": [f"lib{n}"]} for n in range(8)
]
RULE = {"id": "rule", "prompt": "What depends on app8?", "expected_answers": []}
WATCHED = {"id": "watched", "prompt": "What depends on lib8?"}
CASES = [*SCORED, RULE, WATCHED]
ON_TIME = ("turns_slower", "gate_over_budget")


class Nights:
    def __init__(self, fsc, strict=True):
        self.fsc = fsc
        Path("lane").mkdir()
        Path("lane/lane.toml").write_text(f"strict = {str(strict).lower()}")

    def __call__(self, cases=CASES, facts=FACTS):
        """Run and check a night, and give the severity of each check that fired."""
        Path("lane/cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
        Path("lane/facts.csv").write_text("\n".join(facts))
        self.passed = self.fsc.run("lane", "--legs", "constrained")["metrics"]["overall_pass"]
        return self.check()

    def check(self, *options):
        (verdict,) = self.fsc("check", "--json", *options).rows
        self.found = {
            finding["check_name"]: finding
            for finding in verdict["findings"]
            if finding["row_count"] and finding["check_name"] not in ON_TIME
        }
        return {name: finding["severity"] for name, finding in self.found.items()}

    def rows(self, check):
        return self.found[check]["first_rows"]


def without(case, key):
    return {name: value for name, value in case.items() if name != key}


WRONG = {"prompt": "What depends on lib0?", "expected_answers": ["app1"]}
NEW_USER = [*FACTS, "tool,depends_on,lib8"]
MISNAMED = {"prompt": "What depends on lib1?", "ground_truth": ["x"]}


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize(
    ("check", "cases", "facts"),
    [
        ("case_failed", [*CASES, WRONG], FACTS),
        ("not_understood", [*CASES, {**RULE, "id": "r", "prompt": "Blorp app8 zzz?"}], FACTS),
        ("not_understood", CASES, [*FACTS[:8], "renamed,depends_on,lib8"]),
        ("not_understood", [*CASES, {"prompt": "What depends on lib99?"}], FACTS),
        ("refusal_is_empty", [*CASES, {"prompt": RULE["prompt"], "expect_refusal": True}], FACTS),
        ("answer_changed", CASES, NEW_USER),
        ("case_removed", CASES[1:], FACTS),
        ("expectation_lost", [without(SCORED[0], "expected_answers"), *CASES[1:]], FACTS),
        ("expectation_ignored", [*CASES, MISNAMED], FACTS),
    ],
)
def test_a_night_that_is_not_as_it_should_be(fsc, strict, check, cases, facts):
    night = Nights(fsc, strict)
    if check in ("answer_changed", "case_removed", "expectation_lost"):
        assert night() == {} and night.passed
    fired = night(cases, facts)
    assert fired[check] == ("error" if strict else "warning")
    if not strict:
        assert night.passed and set(fired.values()) == {"warning"}
    elif "lane_failed" in fired:
        assert not night.passed and night.rows("lane_failed")[0]["reason"]


def test_the_gaps_between_legs_do_not_decide_a_strict_lane(fsc):
    Nights(fsc)([{"prompt": "What does a cause?", "expected_answers": ["a"]}], ["a,causes,a"])
    metrics = fsc.run("lane")["metrics"]
    assert (metrics["causality_gap"], metrics["overall_pass"]) == (0, True)
    Path("lane/lane.toml").unlink()
    assert not fsc.run("lane")["metrics"]["overall_pass"]
    assert "causality_gap is 0.00" in fsc("check", "--json").out


def test_a_change_stays_red_until_it_is_accepted_and_the_next_is_red_again(fsc):
    night = Nights(fsc)
    night()
    for _ in range(2):
        assert night(CASES[1:], NEW_USER) == {"answer_changed": "error", "case_removed": "error"}
    assert night.rows("case_removed") == [{"case_id": "1", "prompt": SCORED[0]["prompt"]}]
    assert night.check("--accept") == {}
    assert night(CASES[1:], NEW_USER) == {}
    assert night(CASES[1:], [*NEW_USER, "other,depends_on,lib8"]) == {"answer_changed": "error"}
    assert night.rows("answer_changed")[0]["gained"] == ["other"]


def test_accepting_does_not_excuse_a_broken_rule(fsc):
    night, broken = Nights(fsc), [*FACTS, "tool,depends_on,app8"]
    night()
    night(CASES, broken)
    assert night.check("--accept") == {"case_failed": "error", "lane_failed": "error"}
    assert night(CASES, broken) == {"case_failed": "error", "lane_failed": "error"}


def test_what_changes_during_red_nights_is_not_forgotten(fsc):
    night = Nights(fsc)
    assert night([*CASES, WRONG])["case_failed"] == "error"
    assert night(CASES, NEW_USER) == {"answer_changed": "error", "case_removed": "error"}


def test_mending_a_question_that_was_never_understood_needs_no_accepting(fsc):
    night = Nights(fsc)
    assert "not_understood" in night([{**WATCHED, "prompt": "What depends on lib88?"}])
    assert night([WATCHED]) == {}


def test_moving_or_rewording_a_case_or_adding_a_note_removes_nothing(fsc):
    night = Nights(fsc)
    night()
    reworded = {**WATCHED, "prompt": 'What depends on "lib8"?', "note": "mine"}
    assert night([reworded, RULE, *reversed(SCORED)]) == {}


def test_an_unread_key_is_named_when_the_lane_is_read(fsc):
    Path("cases.csv").write_text("prompt,ground_truth,note\nWhat does a cause?,b,mine\n")
    outcome = fsc("run", "--cases", "cases.csv", "--inline")
    assert outcome.code == 0 and "'ground_truth' is not read" in outcome.err
    assert "'note'" not in outcome.err


def test_a_run_tells_of_a_change_until_it_is_accepted_and_its_hints_work(fsc):
    run = ("run", "lane", "--inline", "--legs", "constrained")
    Nights(fsc)()
    assert "lane: passed" in fsc(*run).out
    Path("lane/facts.csv").write_text("\n".join(NEW_USER))
    for _ in range(2):
        changed = fsc(*run)
        assert changed.code == 0 and "lane: CHANGED" in changed.out and '["tool"]' in changed.out
    assert fsc.sql("SELECT count(DISTINCT run_id) FROM check_results") == [(1,)]
    why, accept = (shlex.split(line.split(": fsc ")[1]) for line in changed.out.splitlines()[-2:])
    assert "gained tool" in fsc(*why).out
    assert fsc("check").out.endswith(f"fsc {shlex.join(accept)}\n")
    assert fsc(*accept).code == 0
    assert "lane: passed" in fsc(*run).out
