"""`fsc ask` with no turn: on a real pseudo-terminal, and from a pipe."""

import io
import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pytest
from prompt_toolkit.document import Document
from support import BIN

from fsc import ChatRuntime, load_facts
from fsc_evals.cases import load_cases
from fsc_flows.cli.prompt.completion import Completions

SERVICES = """id,name,owner,disk_size
1,billing,McDonald,12
2,Search Index,Ada,7
3,"say ""hi"" twice",Ada,30
4,service mesh,Bo,1
"""
FACTS = ("--facts", "services.csv")
UP, TAB = "\x1b[A", "\t"


@pytest.fixture(autouse=True)
def services(fsc):
    Path("services.csv").write_text(SERVICES)


@pytest.fixture
def piped(fsc, monkeypatch):
    def piped(*lines, options=()):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        return fsc("ask", *FACTS, *options)

    return piped


@contextmanager
def terminal():
    """Gives a function that types at the next prompt, and waits for a text."""
    env = {"XDG_CONFIG_HOME": str(Path.cwd()), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = pexpect.spawn(
        str(BIN / "fsc"), ["ask", *FACTS], env=os.environ | env, encoding="utf-8", timeout=60
    )

    def type(keys, expected, at_new_prompt=True):
        if at_new_prompt:
            command.expect_exact("fsc>")
        command.send(keys)
        command.expect_exact(expected)

    with command:
        yield type
        type("\x04", pexpect.EOF)
    assert command.exitstatus == 0


def test_a_conversation_on_a_terminal():
    with terminal() as type:
        type("What is the owner of search i" + TAB, "Index")
        Path("services.csv").rename("moved.csv")  # it is loaded once
        type("?\r", "Search Index —owner→ Ada", at_new_prompt=False)
        type("Waht abuot billing?\r", "Refused")
        type("What about billing?\r", "billing —owner→ McDonald")
        type("half a thought\x03", "\n")
        type('every("services").folow("owner")\r', 'Did you mean "follow"?')
        type("What is the owner of biling?\r", "Type a number")
        type("1\r", "billing —owner→ McDonald")
        type("s\r", "Saved in pack.toml")
        type("What is the disk size of biling?\r", "billing —disk_size→ 12")
        type('every("services").count()\r', ": 4.")
    assert Path("fsc/history").stat().st_mode & 0o077 == 0
    Path("moved.csv").rename("services.csv")
    with terminal() as type:
        type(":describe\r", "Questions to try")
        type(UP, ":describe")
        type(UP + "\r", ": 4.", at_new_prompt=False)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("Who owns search in", ["Who owns Search Index"]),
        ("what has mcdo", ["what has McDonald"]),
        ("Which serv", ["Which services", "Which service mesh"]),
        ("the disk s", ["the disk size"]),
        ('every("services").follow("^owner/di', ['every("services").follow("^owner/disk_size']),
        ('name("say', ['name("say \\"hi\\" twice']),
        (":k", [":keep"]),
        ("zz", []),
        ("", []),
    ],
)
def test_completion(typed, completed):
    knowledge = ChatRuntime(load_facts("services.csv")).knowledge
    found = Completions(lambda: knowledge).get_completions(Document(typed), None)
    assert [typed[: each.start_position] + each.text for each in found] == completed


def test_a_piped_follow_up_does_not_reach_past_a_refusal(piped):
    turns = ["List the services.", "Which services are lovely?", "How many is that?"]
    assert piped(*turns, options=["--json"]).rows[2]["answers"] == []


def test_piped_lines_are_the_turns_that_arguments_would_be(fsc, piped):
    turns = ["What is the owner of billing?", "What about service mesh?", "Who hates Ada?"]
    outcome = piped(f"\ufeff{turns[0]}\r", "", "# a comment", *turns[1:], options=["--json"])
    assert outcome == fsc("ask", *turns, *FACTS, "--json")
    assert [row["answers"] for row in outcome.rows] == [["McDonald"], ["Bo"], []]


def test_a_bad_line_is_named_and_the_rest_are_answered(piped):
    outcome = piped("every(", 'every("services").count()', options=["--json"])
    assert (outcome.code, outcome.rows[0]["answers"]) == (2, ["4"])
    assert outcome.err.startswith("fsc: line 1: ")
    assert piped().code == 2


def test_with_a_path_every_line_is_a_name(piped):
    rows = piped("billin", "1", "s", options=["--path", "owner", "--json"]).rows
    assert [row["prompt"] for row in rows] == ["billin", "1", "s"]


def test_commands_show_more_of_the_last_turn(piped):
    query = 'every("services").where("disk_size", ">", 10)'
    out = piped(query, ":why-not Search Index", ":explain", ":dot", ":help", ":quit", "x").out
    for shown in ('is "7"', "[4 → 2 candidates]", "digraph {", ":keep LANE"):
        assert shown in out
    assert "Refused" not in out
    errors = piped(":all", ":keep", ":nope", "s", "1").err.splitlines()
    assert [error.split(": ", 2)[2] for error in errors] == [
        "ask a question first",
        "write it as :keep LANE",
        "there is no command :nope; :help lists them",
        "run a suggestion first, by its number",
        "there is no suggestion 1",
    ]


def test_a_saved_suggestion_holds_at_once_and_next_time_and_taught_facts_stay(fsc, piped):
    question = "What is the owner of biling?"
    lines = ["Actually [services:1] has owner Cy.", question, "1", ":save words.toml", question]
    outcome = piped(*lines, options=["--store"])
    assert (outcome.code, outcome.err, outcome.out.count("billing —owner→ Cy")) == (0, "", 2)
    assert fsc("ask", question, *FACTS, "--pack", "words.toml").code == 0
    ((trace_hash,),) = fsc.sql(
        "SELECT trace_hash FROM turns WHERE prompt LIKE '%biling?' AND refusal_reason IS NULL"
    )
    assert fsc("replay", trace_hash).code == 0


def test_a_pack_that_is_not_in_use_is_not_written_to(piped):
    Path("pack.toml").write_text("# mine")
    assert "is not in use" in piped("What is the owner of biling?", "1", "s").err
    assert Path("pack.toml").read_text() == "# mine"


def test_a_lane_of_other_facts_does_not_take_the_question(piped):
    Path("lane").mkdir()
    Path("lane/cases.txt").write_text("Why?")
    Path("lane/facts.csv").write_text("head,relation,tail\na1,owner,b1\n")
    assert "other facts" in piped("What is the owner of billing?", ":keep lane").err


def test_keep_makes_a_lane_that_runs_and_a_follow_up_is_kept_as_its_query(fsc, piped):
    keep, lesson = ":keep 'my lane'", "Actually [services:4] has owner Cy."
    first, second = "What is the owner of billing?", "What about service mesh?"
    outcome = piped(first, keep, keep, lesson, second, keep)
    assert outcome.err == ""
    assert list(map(json.loads, Path("my lane/cases.jsonl").read_text().splitlines())) == [
        {"id": "q1", "prompt": first},
        {
            "id": "q2",
            "query_text": 'name("services:4").follow("owner")',
            "prime": [lesson],
        },
    ]
    fsc.run("my lane")
    stored = fsc.sql("SELECT list_sort(answers) FROM turns WHERE leg = 'constrained' ORDER BY 1")
    assert stored == [(["Bo", "Cy"],), (["McDonald"],)]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("cases.jsonl", '{"id": "q2", "prompt": "Why?"}'),
        ("cases.txt", "Why?\r\n"),
        ("cases.csv", "\ufeffExpected Answers;Question\r\nAda;Why?\r\n"),
    ],
)
def test_keep_adds_a_line_in_the_format_of_the_cases(piped, file, text):
    Path(file).write_bytes(text.encode())
    question = 'Which services have the owner "Ada"?'
    assert piped(question, f":keep {file}").err == ""
    assert [case.prompt for case in load_cases(file)] == ["Why?", question]
    assert Path(file).read_bytes().startswith(text.encode())


@pytest.mark.parametrize(
    ("content", "line", "options", "cause"),
    [
        (b"Why?\n", 'every("services")', [], "Add it yourself"),
        ("Why?\n".encode("utf-16"), "Who owns billing?", [], "Add it yourself"),
        (b"Why?\n", "Who hates billing?", [], "no question that was understood"),
        (b"Why?\n", "Who owns billing?", ["--never", "Ada"], "would watch another answer"),
    ],
)
def test_keep_leaves_the_file_alone_if_it_cannot(piped, content, line, options, cause):
    Path("cases.txt").write_bytes(content)
    assert cause in piped(line, ":keep cases.txt", options=options).err
    assert Path("cases.txt").read_bytes() == content
