"""A result as a frame, a diagram and HTML."""

import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pandas
import polars
import pytest
from IPython.core.formatters import DisplayFormatter
from support import pipeline

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, InputError, every, name

ODD = ['<img src=x onerror="f()">', "a]) --> b[`c`", "$x$ &amp; \\N", "*fa:fa-car* #9; 日本"]
ARTISTS = {"id": [1, 2, 3], "name": ["Orn", "Bree", "Mute"]}
ALBUMS = {
    "id": [7, 8, 9],
    "title": ["Orn", "Tide", "Salt"],
    "artist_id": [1, 1, 2],
    "price": ["$1,200.50", "$3", None],
    "code": ["007", "12", "13"],
}


@pytest.fixture(scope="module")
def music():
    frames = {"artists": pandas.DataFrame(ARTISTS), "albums": polars.DataFrame(ALBUMS)}
    return CognitiveTurnPipeline(ChatRuntime(Facts(frames))).run


@pytest.fixture(scope="module")
def odd():
    facts = [("start", '<b>"|', ODD[0]), *[(ODD[0], "next", other) for other in ODD[1:]]]
    return pipeline(facts).run(name("start").follow('"<b>\\"|"/next'))


def drawn(value):
    return DisplayFormatter().format(value)[0]["text/html"]


def texts(element):
    return [text.text for text in element.iterfind(".//{*}text")]


def test_a_table_becomes_a_frame_with_numbers_where_the_cells_are_amounts(music):
    turn = music(every("albums").table("price", "code", "artist_id", "count(price)", "code"))
    assert turn.to_frame("polars").to_dict(as_series=False) == {
        "name": ["Orn", "Salt", "Tide"],
        "price": [1200.5, None, 3.0],
        "code": ["007", "13", "12"],
        "artist": ["Orn", "Bree", "Orn"],
        "number of prices": [1, 0, 1],
        "code 6": ["007", "13", "12"],
    }
    assert turn.to_frame()["price"].sum() == 1203.5
    assert turn.to_frame("pyarrow").num_rows == 3


def test_answers_numbers_and_chains_become_frames(music):
    assert list(music(every("albums").count()).to_frame()["answer"]) == [3]
    assert list(music(every("albums").max("price")).to_frame()["answer"]) == [1200.5]
    assert list(music(every("albums").max("title")).to_frame()["answer"]) == ["Tide"]
    turn = music(name("Salt").follow("artist_id"))
    assert list(turn.to_frame()["answer"]) == ["Bree"]
    facts = turn.to_frame("polars", chains=True).rows()
    assert facts == [("Bree", "Salt", "artist_id", "Bree", *turn.origins["Bree"])]


def test_only_a_question_that_was_understood_gives_an_empty_frame(music, monkeypatch):
    nothing = music(every("albums").where("price", "<", 0).table("price"))
    assert nothing.to_frame().shape == (0, 2)
    with pytest.raises(InputError, match="was refused"):
        music("Which artists hate albums?").to_frame()
    with pytest.raises(InputError, match="one of pandas, polars, pyarrow"):
        nothing.to_frame("os")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(InputError, match="pip install pandas"):
        nothing.to_frame()


def test_things_that_share_a_label_stay_apart_in_a_diagram(music):
    turn = music(name("artists:1").follow("^artist_id"))
    assert turn.to_mermaid("Orn").splitlines() == [
        "flowchart LR",
        '  n1(["Orn"])',
        '  n2["Orn"]',
        '  n1 -->|"artist_id"| n2',
    ]
    assert turn.to_dot().count("->") == 2
    with pytest.raises(InputError, match="not among the answers"):
        turn.to_dot("Salt")


def test_names_stay_text_in_mermaid(odd):
    labels = re.findall(r'"(.*)"', odd.to_mermaid())
    assert not set(re.sub(r"#\d+;", "", "".join(labels))) & set('<>"|`[]$&*#:\\')
    assert {unescape(label.replace("#", "&#")) for label in labels} >= {*ODD, '<b>"|'}


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is absent")
def test_graphviz_draws_names_as_they_are(odd):
    svg = subprocess.run(["dot", "-Tsvg"], input=odd.to_dot().encode(), capture_output=True)
    assert set(texts(ElementTree.fromstring(svg.stdout))) == {*ODD, "start", "next", '<b>"|'}


def test_a_result_draws_each_fact_once_and_names_stay_text(odd):
    html = drawn(odd)
    picture = ElementTree.fromstring(re.search("<svg.*</svg>", html)[0])
    assert sorted(texts(picture)) == sorted([*ODD, "start", '<b>"|', *["next"] * 3])
    assert "<img" not in html and odd.trace_hash in html


def test_a_refusal_and_a_table_draw_themselves(music):
    assert "Refused (unknown_subject)" in drawn(music(name("<i>Tidy").follow("price")))
    assert "<i>" not in drawn(music(name("<i>Tidy").follow("price")))
    assert "<td>Tide</td><td>$3</td>" in drawn(music(every("albums").table("price")))


def test_what_a_diagram_leaves_out_is_said():
    wide = pipeline([("hub", "to", f"n{n}") for n in range(450)]).run("hub", path="to")
    assert wide.to_dot().count("->") == 400
    assert "the facts for 50 more" in wide.to_dot() and "for 50 more" in wide.to_mermaid()
    assert "the facts for 420 more" in drawn(wide)
    row = pipeline([(f"n{n}", "to", f"n{n + 1}") for n in range(450)]).run("n0", path="to+")
    assert "the rest of a long chain" in row.to_dot("n450")


def test_the_command_prints_only_the_diagram(fsc):
    Path("facts.csv").write_text("head,relation,tail\na1,causes,b1\n")
    outcome = fsc("ask", "What does a1 cause?", "--facts", "facts.csv", "--mermaid")
    assert outcome.out == pipeline("a1|causes|b1").run("What does a1 cause?").to_mermaid() + "\n"
    refused = fsc("ask", "What does b1 cause?", "--facts", "facts.csv", "--dot")
    assert (refused.code, refused.out) == (1, "") and "empty_region" in refused.err
    assert fsc("ask", "a1", "--dot", "--json").code == 2


def test_a_query_draws_a_box_for_each_step():
    html = drawn((name(ODD[0]).follow("a") - every("k")).count())
    boxes = [unescape(text) for text in re.findall("<code.*?>(.*?)</code>", html)]
    assert boxes == [str(name(ODD[0])), 'follow("a")', 'every("k")', "- without", "count()"]
    assert "<img" not in html
