import subprocess
import sys
from pathlib import Path

import pytest
from support import command

from fsc.facts.taught import TAUGHT


@pytest.fixture
def ask(fsc):
    Path("facts.csv").write_text(
        "a,causes,b\nb,causes,c\na,causes,d\nd,part of,rack\nx,causes,y\nb,owned_by,Ada\n"
    )
    return lambda *arguments: fsc("ask", *arguments, "--facts", "facts.csv")


def test_json_holds_the_contracts_keys(ask):
    outcome = ask("Actually c causes e.", "What does b cause?", "What does b not cause?", "--json")
    _, answered, refused = outcome.rows
    assert outcome.code == 1
    hashes = [answered.pop("trace_hash"), answered.pop("admissibility_trace_hash")]
    assert list(map(len, hashes)) == [64, 64]
    step = {"region_label": "cause", "candidates_before": 9, "candidates_after": 1}
    assert answered == {
        "prompt": "What does b cause?",
        "surface": "b causes c and e.",
        "answers": ["c", "e"],
        "endpoints": ["e"],
        "support": [["b", "causes", "c"], ["c", "cause", "e"]],
        "query": 'name("b").follow("cause+")',
        "reading": "What does b cause?",
        "chains": {"c": [["b", "causes", "c"]], "e": [["b", "causes", "c"], ["c", "cause", "e"]]},
        "origins": {"c": ["facts.csv line 2"], "e": ["facts.csv line 2", TAUGHT]},
        "rows": None,
        "notes": [],
        "suggestions": [],
        "refusal": None,
        "ratification_outcome": "ratified",
        "region_was_unconstrained": False,
        "admissibility_trace": [
            {**step, "source": "b", "destination": "c", "verdict": "admitted"},
            {**step, "source": "c", "destination": "e", "verdict": "admitted"},
        ],
    }
    assert refused["refusal"]["reason"] == "unexplained_words"
    assert [file.name for file in Path().iterdir()] == ["facts.csv"]


def test_a_given_path_passes_through(ask):
    (turn,) = ask("a", "--path", "causes/part_of", "--json").rows
    assert (turn["answers"], turn["ratification_outcome"]) == (["rack"], "passthrough")


def test_only_and_never_bind_every_hop(ask):
    Path("names.txt").write_text("c\nd\n")
    assert ask("What does a cause?", "--only", "names.txt", "--json").rows[0]["answers"] == ["d"]
    assert ask("What does a cause?", "--never", "B", "--json").rows[0]["answers"] == ["d"]
    assert "cause+ & never" in ask("What does b cause?", "--never", "c").out
    slip = ask("What does a cause?", "--never", "rak")
    assert (slip.code, slip.err) == (2, 'fsc: never: no fact names "rak". Did you mean "rack"?\n')


def test_explain_draws_the_walk(ask):
    assert ask("What causes c?", "--explain").out.splitlines()[1:4] == [
        "  c",
        "  └─ b  [^cause: 8 → 1 candidates, admitted, answer]",
        "     └─ a  [^cause: 8 → 1 candidates, admitted, answer]",
    ]


@pytest.mark.parametrize(
    ("arguments", "name", "said"),
    [
        (["What does a cause?"], "c", "is an answer"),
        (["What does a cause?"], "rack", 'blade of the region cause+: the fact "d" part of "rack"'),
        (["What does b cause?"], "a", "another relation or direction"),
        (["What does a cause?"], "y", "none leads there"),
        (["What does a cause?", "--never", "b"], "c", 'region "never", which does not hold "b"'),
        (["a", "--path", "causes/part_of"], "b", "token set of the region causes/part_of"),
        (["a", "--path", "causes/part_of"], "d", "walked on the way"),
        (["Does a cause c?"], "d", 'region "the object"'),
        (["What does a not cause?"], "c", "No region was built"),
        (["What does a cause?"], "zzz", "No fact names"),
    ],
)
def test_why_not_names_the_part_and_the_region(ask, arguments, name, said):
    assert said in ask(*arguments, "--why-not", name).out.splitlines()[-1]


def test_names_are_never_terminal_codes_or_markup(fsc):
    Path("f.jsonl").write_text('["a", "causes", "[red]x\\u001b[2J[/red]"]')
    assert (
        "a causes [red]x\\x1b[2J[/red]."
        in fsc("ask", "What does a cause?", "--facts", "f.jsonl").out
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["--facts", "absent.csv"],
        ["--nonsense"],
        ["x" * 10_001],
        ["--path", "causes", "--path", "means"],
    ],
)
def test_bad_input_is_one_line_and_exit_code_2(fsc, arguments):
    outcome = fsc("ask", "What does a cause?", *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)


def test_ask_imports_neither_prefect_nor_duckdb():
    script = """
import sys
from fsc_flows.cli import main
assert main(["ask", "Actually a causes b.", "What does a cause?"]) == 0
assert not {"prefect", "duckdb"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_users_own_flows_folder_is_no_obstacle(tmp_path):
    for name in ("flows", "evals", "warehouse"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    done = command("fsc", "run", "dev", "--inline", cwd=tmp_path, env={"PYTHONPATH": "."})
    assert done.returncode == 0, done.stderr
