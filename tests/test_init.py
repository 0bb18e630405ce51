"""`fsc init`. test_nights.py goes on from it to a scheduled night."""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from nights import SECRET, sbom

from fsc_flows.runs.new_lane import as_listed


@pytest.fixture
def causes(fsc):
    Path("causes.csv").write_text("head,relation,tail\nrain,causes,mud\n")
    Path("questions.txt").write_text("What does rain cause?\n")
    return ("--facts", "causes.csv", "--cases", "questions.txt")


def settings(lane):
    return tomllib.loads(Path(lane, "lane.toml").read_text())


def test_the_lane_watches_the_live_file_from_any_folder(fsc, causes, monkeypatch):
    made = fsc("init", "my lanes/weather", *causes, "--warehouse", "w.duckdb")
    assert made.code == 0 and "mud" in made.out
    assert made.out.endswith("  fsc serve 'my lanes/weather' --warehouse w.duckdb\n")
    assert settings("my lanes/weather") == {"strict": True, "facts": ["../../causes.csv"]}
    Path("causes.csv").write_text("head,relation,tail\nrain,causes,floods\n")
    monkeypatch.chdir("my lanes")
    fsc.run("weather", "--warehouse", "../w.duckdb")
    checked = fsc("check", "--warehouse", "../w.duckdb")
    assert checked.code == 1 and "answer_changed" in checked.out


def test_without_cases_it_watches_the_questions_of_describe(fsc):
    Path("bom.json").write_text(sbom({"shop": ["web"], "web": ["router"], "router": []}))
    assert fsc("init", "deps", "--facts", "bom.json").code == 0
    cases = map(json.loads, Path("deps/cases.jsonl").read_text().splitlines())
    (described,) = fsc("describe", "--facts", "bom.json", "--json").rows
    assert [case["prompt"] for case in cases] == described["questions"] != []
    assert fsc("check").code == 0


def test_the_pack_and_the_reading_options_go_with_the_lane(fsc):
    Path("causes.dat").write_text("mud;rain;makes\n")
    Path("words.toml").write_text('[relations.makes]\nphrases = ["brews"]\n')
    Path("questions").write_text("What does rain brew?\n")
    options = ("--delimiter", ";", "--columns", "2,3,1", "--as", "triples", "--pack", "words.toml")
    made = fsc("init", "weather", "--facts", "causes.dat", "--cases", "questions", *options)
    assert made.code == 0, made.out + made.err
    fsc.run("weather")
    assert fsc.sql("SELECT answers FROM turns WHERE leg = 'constrained'") == [(["mud"],)] * 2


def test_a_database_named_by_a_relative_url_is_found_again(fsc):
    with closing(sqlite3.connect("shop.db")) as db:
        db.executescript("CREATE TABLE item (name TEXT PRIMARY KEY); INSERT INTO item VALUES ('a')")
    Path("q.jsonl").write_text(json.dumps({"query_text": 'every("item").count()'}))
    assert fsc("init", "shop", "--facts", "sqlite:///shop.db", "--cases", "q.jsonl").code == 0
    assert fsc.sql("SELECT answers FROM turns WHERE leg = 'constrained'") == [(["1"],)]


def test_passwords_become_variables():
    urls = [f"postgresql://me:{SECRET}@a@db/x?sslpassword=two", "postgresql://me:${MINE}@db/x"]
    assert as_listed(urls, Path("lane")) == (
        ["postgresql://me:${FSC_PASSWORD}@db/x?sslpassword=${FSC_PASSWORD_2}", urls[1]],
        {"FSC_PASSWORD": f"{SECRET}@a", "FSC_PASSWORD_2": "two"},
    )


def test_a_question_that_is_not_understood_fails_now_and_not_at_night(fsc, causes):
    Path("questions.txt").write_text("What does snow cause?\n")
    made = fsc("init", "weather", *causes)
    assert made.code == 1 and "What does snow cause? (FAILED)" in made.out
    assert Path("weather/cases.txt").exists()


def test_bad_input_leaves_nothing_and_no_lane_is_overwritten(fsc, causes):
    before = set(Path().iterdir())
    refused = fsc("init", "new/lane", "--facts", "nowhere.csv", "--cases", "questions.txt")
    assert (refused.code, set(Path().iterdir())) == (2, before) and "nowhere.csv" in refused.err
    Path("old").mkdir()
    Path("old/cases.txt").write_text("What causes mud?\n")
    assert "already exists" in fsc("init", "old", *causes).err
    assert fsc("init", "old", "--facts", "causes.csv", "--cases", "old/cases.txt").code == 0
    assert Path("old/cases.txt").read_text() == "What causes mud?\n"


def test_one_facts_option_takes_several_sources_as_a_shell_expands_them(fsc):
    Path("a.csv").write_text("x,causes,y")
    Path("b.csv").write_text("y,causes,z")
    assert fsc("init", "lane", "--facts", "a.csv", "b.csv").code == 0
    assert '["../a.csv", "../b.csv"]' in Path("lane/lane.toml").read_text()
    assert "2 facts" in fsc("index", "--facts", "a.csv", "b.csv", "--out", "both.fsci").out
    (described,) = fsc("describe", "--facts", "a.csv", "b.csv", "--json").rows
    assert described["relations"] == {"causes": 2}
    (asked,) = fsc("ask", "What does y cause?", "--facts", "a.csv", "b.csv", "--json").rows
    assert asked["answers"] == ["z"]
    assert "Name the sources with --facts" in fsc("describe", "a.csv").err
