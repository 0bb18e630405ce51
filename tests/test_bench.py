"""That the benchmarks run and check their peers. How fast anything is has no place here."""

import pytest

from fsc_evals.bench import sparql
from fsc_evals.bench.figures import Figure, interleaved


def test_contestants_take_turns_to_go_first():
    clock = iter(range(4))
    assert interleaved(2, lambda: next(clock), lambda: next(clock)) == [[0, 3], [1, 2]]


@pytest.mark.parametrize(("target", "is_met"), [(0.5, True), (0.49, False), (None, None)])
def test_a_target_is_held_against_the_median_of_each_rounds_ratio(target, is_met):
    assert Figure("turn", "µs", [1, 9, 2], "peer", [2, 1, 8], target).is_met() is is_met


def test_figures_come_with_the_assumptions_behind_them(fsc):
    suites = [f"--suite={name}" for name in ("turns", "backends", "load", "facts", "history")]
    outcome = fsc("bench", *suites, "--rounds=1", "--nights=2", "--price-out=30", "--json")
    assert outcome.code == 0, outcome.err
    setting, *figures = outcome.rows
    assert setting["assumptions"]["price_out"] == 30
    assert [f"--suite={name}" for name in dict.fromkeys(f["suite"] for f in figures)] == suites
    (cost,) = (figure for figure in figures if figure["what"] == "a million turns")
    assert cost["theirs"]["median"] == 20 * 3 + 40 * 30


def test_a_peer_that_gives_other_answers_stops_the_benchmark(fsc, monkeypatch):
    monkeypatch.setattr(sparql, "answers", lambda store, query: [])
    outcome = fsc("bench", "--suite=turns")
    assert outcome.code == 2 and "pyoxigraph gives other answers" in outcome.err
