"""Where a lane's facts come from."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fsc import Facts
from fsc_evals import lanes
from fsc_evals.packed import Packed
from fsc_flows.runs import running

SECRET = "hunter2"
URL = f"postgresql://app:{SECRET}@127.0.0.1:1/shop"


@pytest.fixture
def lane(fsc):
    Path("lane").mkdir()
    Path("lane/cases.txt").write_text("What does fog cause?")
    return Path("lane")


def answers(fsc, lane):
    run_id = fsc.run(lane)["run_id"]
    query = f"SELECT list_sort(answers) FROM turns WHERE run_id = '{run_id}' AND surface NOT NULL"
    return fsc.sql(query)[0][0]


def holds_secret():
    return [
        f
        for f in Path().rglob("fsc.duckdb*/**/*")
        if f.is_file() and SECRET.encode() in f.read_bytes()
    ]


def test_listed_sources_are_found_from_the_lane_and_join_its_own(fsc, lane, monkeypatch):
    (lane / "facts").mkdir()
    for file, tail in [
        ("lane/facts/x.csv", "b"),
        ("lane/facts.csv", "c"),
        ("up.csv", "d"),
        ("env.csv", "e"),
    ]:
        Path(file).write_text(f"head,relation,tail\nfog,causes,{tail}\n")
    with closing(sqlite3.connect(lane / "own.db")) as db, db:
        db.execute("CREATE TABLE t AS SELECT 1 AS id, 'f' AS colour")
    listed = ["../up.csv", "${HERE}/env.csv", "sqlite:///own.db"]
    (lane / "lane.toml").write_text(f"facts = {listed}")
    assert "HERE is not set" in fsc("run", lane, "--inline").err
    monkeypatch.setenv("HERE", str(Path.cwd()))
    assert answers(fsc, lane) == ["b", "c", "d", "e"]
    assert fsc.sql("SELECT tail FROM facts WHERE relation = 'colour'") == [("f",)]


def test_as_and_infer_reach_the_reader(fsc, lane):
    (lane / "facts.csv").write_text("head,relation,tail\nfog,causes,b\n")
    (lane / "lane.toml").write_text('as = "triples"\ninfer = true')
    assert answers(fsc, lane) == ["b"]
    assert fsc.sql("SELECT declarations::JSON->>'infer' FROM fact_sets") == [("true",)]
    (lane / "lane.toml").write_text('as = "rows"')
    assert "lane.toml: as: " in fsc("run", lane, "--inline").err


def test_a_password_reaches_no_error(fsc, lane):
    (lane / "lane.toml").write_text(f'facts = ["{URL}"]')
    outcome = fsc("run", lane, "--inline")
    assert outcome.code == 2 and "app:***@" in outcome.err and SECRET not in outcome.err


def test_a_password_is_not_kept_for_resuming(fsc, lane, monkeypatch):
    def fail(*_):
        raise OSError("no room")

    monkeypatch.setattr(lanes, "load_facts", lambda *_, **__: Facts([("fog", "causes", "b")]))
    with monkeypatch.context() as patch:
        patch.setattr(running, "_summarise", fail)
        run_id = fsc("run", lane, "--facts", URL, "--inline").err.split()[-1]
    assert Path("fsc.duckdb.pending", run_id, "source.json").exists() and not holds_secret()
    assert "a password is never stored" in fsc("run", "--resume", run_id, "--inline").err
    assert fsc.run(lane, "--facts", URL, "--resume", run_id)["run_id"] == run_id
    assert SECRET.encode() not in Path("fsc.duckdb").read_bytes()


def test_packed_items_read_like_a_list():
    items = [{"n": number} for number in range(1234)]
    packed = Packed(iter(items))
    assert (len(packed), list(packed), packed[-1]) == (1234, items, items[-1])
    assert packed[490:1010:7] == items[490:1010:7]
