import csv
import json
from pathlib import Path

import pytest
from scipy.stats import binomtest
from support import SHARED, copy_of_incidents, edit, needs_shared

from fsc import CognitiveTurnPipeline
from fsc_evals import legs
from fsc_warehouse.metrics import mcnemar_p, wilson_interval


def write_cases(*cases, facts="a,causes,b\nb,causes,c\nc,causes,error 17\n"):
    Path("lane").mkdir(exist_ok=True)
    Path("lane/cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    Path("lane/facts.csv").write_text(facts)
    return "lane"


def test_the_bundled_lanes_pass(fsc):
    outcome = fsc("run", "--inline", "--json")
    metrics = {row["lane"]: row["metrics"] for row in outcome.rows}
    assert (outcome.code, list(metrics)) == (0, ["dev", "public/v1", "incidents"])
    assert all(lane["pass_rate"] == 1 and lane["overall_pass"] for lane in metrics.values())
    dev = metrics["dev"]
    for name in ("constrained_pass_rate", "causality_gap", "region_only_gap", "ratified_rate"):
        assert dev[name] == 1
    assert (dev["chain_dependent_count"], dev["negative_control_count"]) == (5, 3)
    assert dev["passthrough_on_scored"] is False
    query = "SELECT leg FROM turns WHERE case_id = 'dev-1' AND endpoints = ['delta'] ORDER BY leg"
    assert fsc.sql(query) == [("constrained",), ("region_on",)]
    assert fsc.sql("SELECT count(*) FROM turns WHERE trace_hash IS NULL") == [(0,)]


@needs_shared
@pytest.mark.parametrize(
    ("lane", "facts", "count"),
    [
        ("data/plant", "data/plant/facts.csv", 150),
        ("data/plant", "data/plant-obo/po.obo", 150),
        ("inputs/awkward-names", "inputs/awkward-names/facts.csv", 31),
    ],
)
def test_real_lanes_pass_every_case(fsc, lane, facts, count):
    fsc.run(SHARED / lane, "--facts", SHARED / facts)
    assert fsc.sql("SELECT count(*) FROM turns WHERE leg = 'constrained' AND passed") == [(count,)]


def test_expectations_change_no_trace_of_any_leg(fsc):
    for expectation in (
        {"expected_answers": ["c", "error 17"]},
        {"expected_endpoint": "a", "forbidden_token": "c", "chain_tokens": ["a"]},
        {"expect_refusal": True},
        {},
    ):
        fsc("sweep", write_cases({"prompt": "What does b cause?", **expectation}), "--inline")
    query = "SELECT DISTINCT count(*), count(DISTINCT trace_hash) FROM turns GROUP BY leg"
    assert fsc.sql(query) == [(4, 1)]


@pytest.mark.parametrize(
    ("expectation", "passed"),
    [
        ({"expected_answers": ["error 17", "c"]}, True),
        ({"expected_answers": ["error 1", "c"]}, False),
        ({"expected_answers": ["c"]}, False),
        ({"expected_endpoint": "error 17"}, True),
        ({"expected_endpoint": "error"}, False),
        ({"expected_endpoint": "c"}, False),
        ({"forbidden_token": "error"}, True),
        ({"forbidden_token": "c"}, False),
        ({"chain_tokens": ["b", "c"]}, True),
        ({"chain_tokens": ["a"]}, False),
        ({"expect_refusal": True}, False),
        ({}, None),
    ],
)
def test_names_are_scored_whole(fsc, expectation, passed):
    lane = write_cases({"prompt": "What does b cause?", **expectation})
    assert fsc.run(lane, "--legs", "constrained")["metrics"]["pass_rate"] == passed


def test_a_ratifier_left_unwired_fails_the_lane(fsc, monkeypatch):
    def unwired(runtime, ratifier):
        return CognitiveTurnPipeline(runtime, ratifier=None)

    monkeypatch.setattr(legs, "CognitiveTurnPipeline", unwired)
    outcome = fsc("run", "dev", "--inline", "--json")
    metrics = outcome.rows[0]["metrics"]
    assert (metrics["pass_rate"], metrics["passthrough_on_scored"]) == (1, True)
    assert (outcome.code, metrics["overall_pass"]) == (1, False)
    assert "error: passthrough_on_scored" in fsc("check").out


def test_a_case_that_raises_fails_stays_in_the_rate_and_is_shown(fsc):
    good = {"prompt": "What does c cause?", "expected_answers": ["error 17"]}
    lane = write_cases(good, {**good, "id": "long", "prompt": "x" * 10_001})
    metrics = fsc.run(lane)["metrics"]
    assert (metrics["pass_rate"], metrics["error_count"], metrics["overall_pass"]) == (
        0.5,
        1,
        False,
    )
    assert metrics["answered_rate"] == metrics["ratified_rate"] == 0.5
    assert "the limit is 10,000" in fsc("run", lane, "--inline").out
    assert "error: turn_raised" in fsc("check").out


def test_a_leg_that_was_not_run_is_null_and_left_out(fsc):
    metrics = fsc.run("dev", "--legs", "constrained")["metrics"]
    assert (metrics["causality_gap"], metrics["coincidence_rate"]) == (None, None)
    assert metrics["overall_pass"] is True


def test_both_region_legs_get_the_first_chains_moves(fsc):
    fsc.run(write_cases({"prompt": "What does a cause?", "expected_endpoint": "error 17"}))
    query = "SELECT leg, moves FROM turns WHERE leg LIKE 'region%' ORDER BY leg"
    assert fsc.sql(query) == [("region_off", 3), ("region_on", 3)]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (['{"prompt": "a"}', '{"prompt": '], "cases.jsonl:2: "),
        (['{"id": "x", "prompt": "a"}', '{"id": "x", "prompt": "b"}'], "cases.jsonl:2: "),
        (None, "cases.jsonl: "),
    ],
)
def test_bad_cases_are_one_line_and_store_nothing(fsc, lines, message):
    if lines:
        Path("cases.jsonl").write_text("\n".join(lines))
    outcome = fsc("run", "dev", "cases.jsonl")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
    assert not list(Path().glob("fsc.duckdb*"))


def test_a_lanes_history_goes_by_its_path_not_its_content(fsc):
    first, second = copy_of_incidents("one"), copy_of_incidents("two")
    names = [fsc.run(lane)["lane"] for lane in ("one", "./one/", "two")]
    assert names == [str(first), str(first), str(second)]


def test_out_writes_answers_support_and_refusals_as_text(fsc):
    cases = [{"prompt": "What causes b?"}, {"id": "=2+2", "prompt": "What does b cause?"}]
    lane = write_cases(*cases, facts="=1+1,causes,b\n")
    fsc.run(lane, "--out", "out.jsonl")
    answered, refused = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert (answered["answers"], answered["support"]) == (["=1+1"], [["=1+1", "causes", "b"]])
    assert refused["refusal"]["reason"] == "empty_region"
    fsc.run(lane, "--out", "out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["surface"], rows[1]["id"]) == ("'=1+1 causes b.", "'=2+2")
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert fsc("run", lane, "--inline", "--out", "lane/facts.csv").code == 2


def test_a_sweep_reports_what_each_part_contributes(fsc):
    (row,) = fsc("sweep", "incidents", "--inline", "--json").rows
    by_leg = {leg["leg"]: leg for leg in row["ablation"]}
    assert list(by_leg) == list(legs.SWEEP_LEGS)
    assert by_leg["region_on"]["pass_rate"] == by_leg["region_on"]["true_chain_rate"] == 1
    assert by_leg["any_fact"]["true_chain_rate"] < 1
    assert by_leg["wrong_relation"]["pass_rate"] == 0
    assert by_leg["wrong_relation"]["mcnemar_p"] == pytest.approx(2 * 0.5**23)
    assert by_leg["random_tokens"]["pass_rate"] < by_leg["tokens_only"]["pass_rate"]
    assert by_leg["constrained"]["must_refuse_answered_rate"] == 0
    assert by_leg["no_ratifier"]["must_refuse_answered_rate"] == pytest.approx(2 / 7)


@pytest.mark.parametrize(("a", "b"), [(0, 1), (3, 12), (7, 7), (40, 0), (1400, 1500)])
def test_the_statistics_agree_with_scipy(a, b):
    test = binomtest(a, a + b)
    assert mcnemar_p(a, b) == pytest.approx(test.pvalue)
    assert wilson_interval(a, a + b) == pytest.approx(test.proportion_ci(method="wilson"), abs=1e-9)


def test_a_slip_that_would_pass_unseen_gets_a_warning(fsc):
    prime = ["Actually a causes b.", "Actually a does not cuase b."]
    case = {"prime": prime, "prompt": "What does a cause?", "forbidden_token": "B"}
    Path("cases.jsonl").write_text(json.dumps(case))
    warned = fsc("run", "--cases", "cases.jsonl", "--inline").err
    assert "'Actually a does not cuase b.' taught nothing" in warned
    assert "forbidden_token 'B'. Did you mean \"b\"?" in warned


def test_a_lane_keeps_the_options_that_its_facts_need(fsc):
    lane = copy_of_incidents()
    edit(lane / "facts.csv", "head,relation,tail", "Item,How,Other")
    (lane / "lane.toml").write_text('columns = ["Item", "How", "Other"]')
    assert fsc.run(lane)["metrics"]["pass_rate"] == 1
    assert fsc.sql("SELECT count(*) FROM facts") == [(61,)]
    assert fsc.run(lane, "--columns", "Other,How,Item")["metrics"]["pass_rate"] < 0.5
    (lane / "lane.toml").write_text("colums = 1")
    assert "lane.toml: colums: " in fsc("run", lane, "--inline").err
