"""That the benchmarks run and check their peers. How fast anything is has no place here."""

import sys
from collections import Counter
from statistics import median

import pytest
from support import SHARED, needs_shared

from fsc import ChatRuntime, CognitiveTurnPipeline, load_facts
from fsc_evals.bench import sparql
from fsc_evals.bench.figures import Figure, interleaved
from fsc_evals.bench.graphs import write_graph
from fsc_flows.bench import workloads


def test_contestants_take_turns_to_go_first():
    clock = iter(range(4))
    assert interleaved(2, lambda: next(clock), lambda: next(clock)) == [[0, 3], [1, 2]]


@pytest.mark.parametrize(("target", "is_met"), [(0.5, True), (0.49, False), (None, None)])
def test_a_target_is_held_against_the_median_of_each_rounds_ratio(target, is_met):
    assert Figure("turn", "µs", [1, 9, 2], "peer", [2, 1, 8], target).is_met() is is_met


def test_a_target_with_no_peer_is_held_against_the_value():
    assert [Figure("night", "KB", [kb], target=200).is_met() for kb in (200, 201)] == [True, False]


def test_figures_come_with_the_assumptions_behind_them(fsc):
    names = ("turns", "backends", "load", "release", "closure", "rows", "index", "history")
    suites = [f"--suite={name}" for name in names]
    options = ["--rounds=1", "--nights=2", "--size=1000", "--against", sys.executable]
    outcome = fsc("bench", *suites, *options, "--price-out=30", "--json")
    assert outcome.code == 0, outcome.err
    setting, *figures = outcome.rows
    assert setting["assumptions"]["price_out"] == 30
    assert tuple(dict.fromkeys(figure["suite"] for figure in figures)) == names
    (cost,) = (figure for figure in figures if figure["what"] == "a million turns")
    assert cost["theirs"]["median"] == 20 * 3 + 40 * 30


@needs_shared
def test_the_databases_agree_with_each_query_on_chinook(fsc, monkeypatch):
    monkeypatch.setattr(workloads, "microseconds_each", lambda *_: 1.0)
    bench = (
        "bench",
        SHARED / "data" / "chinook",
        "--suite=tables",
        "--suite=reading",
        "--rounds=1",
    )
    assert fsc(*bench).code == 0
    monkeypatch.setattr(workloads.Peers, "in_sqlite", lambda *_: [])
    assert "SQLite gives other answers" in fsc(*bench).err


def test_the_graph_is_connected_and_skewed(tmp_path):
    facts = load_facts(write_graph(tmp_path / "graph.parquet", 20_000))
    below = CognitiveTurnPipeline(ChatRuntime(facts)).run("node 0", path="^depends_on*").answers
    assert sorted(below) == facts.names
    degrees = Counter(tail for _, _, tail in facts.triples())
    assert max(degrees.values()) > 100 * median(degrees.values())


def test_a_peer_that_gives_other_answers_stops_the_benchmark(fsc, monkeypatch):
    monkeypatch.setattr(sparql, "answers", lambda store, query: [])
    outcome = fsc("bench", "--suite=turns")
    assert outcome.code == 2 and "pyoxigraph gives other answers" in outcome.err
