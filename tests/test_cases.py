import json
from pathlib import Path

import openpyxl
import pytest

from fsc.errors import InputError
from fsc_evals.cases import Case, load_cases

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture
def read(tmp_path):
    def read(text, name="c.jsonl"):
        (tmp_path / name).write_bytes(text.encode())
        return load_cases(tmp_path / name)

    return read


def test_every_field(read):
    record = {
        "id": "a",
        "kind": "k",
        "prompt": "q",
        "prime": ["p"],
        "expected_answers": ["x|y"],
        "expected_endpoint": "x|y",
        "expect_refusal": False,
        "forbidden_token": "f",
        "chain_tokens": ["c"],
        "baseline_must_fail": False,
        "query_text": 'name("a")',
    }
    assert read(json.dumps(record | {"note": 1}))[0].model_dump() == record


def test_numbers_are_text_and_ids_default_to_lines(read):
    cases = read('{"id": 1.0, "prompt": "q", "expected_answers": [1.50]}\n\n{"question": "r"}')
    assert cases == [
        Case(id="1.0", prompt="q", expected_answers=["1.50"]),
        Case(id="3", prompt="r"),
    ]


def test_an_array_on_one_line_is_numbered_by_position(read):
    assert [case.id for case in read('[{"prompt": "q"}, {"prompt": "r"}]')] == ["1", "2"]


def test_no_answers_means_a_refusal(read):
    assert read('{"prompt": "q", "expected_answers": []}') == [
        Case(id="1", prompt="q", expect_refusal=True, expects_nothing=True)
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('"expected_answer": ["a"]', "'expected_answer' is not a case field; .* expected_answers"),
        ('"answer": "a"', "to expected_answers"),
        ('"should_refuse": true', "to expect_refusal"),
        ('"expected_answers": ["a"], "expect_refusal": true', "both a refusal and an answer"),
        ('"expected_answers": [], "expect_refusal": false', "means a refusal"),
        ('"expected_answers": [null]', "a list of texts"),
        ('"expect_refusal": "maybe"', "true or false, not 'maybe'"),
        ('"kind": ["a"]', "kind must be text"),
        ('"id": 1', "already used on line 1"),
        ('"prime": ["\\u0000"]', "NUL"),
        ('"kind": "\\udc80"', "lone surrogate"),
        ('"Prompt": "r"', "given twice"),
        ('"id"', "not valid JSON"),
    ],
)
def test_a_malformed_case(read, fields, message):
    with pytest.raises(InputError, match=f"c.jsonl:2: .*{message}") as raised:
        read(f'{{"prompt": "q"}}\n{{"prompt": "q", {fields}}}')
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("c.jsonl", "\n", "holds no cases"),
        ("c.jsonl", '{"id": "a"}', "has no prompt"),
        ("c.jsonl", '"q"', "is an object"),
        ("c.csv", "id,prompt\n", "holds no cases"),
        ("c.csv", "q,a\n", "add a header row"),
        ("c.csv", "prompt,expected answer\nq,a\n", ":1: .* to expected_answers"),
        ("c.csv", "prompt,expected_answers\nq\n", ":2: short row"),
        ("c.csv", "prompt,expected_answers\nIs a, b?,\nq,a\n", ":2: long row"),
        ("c.csv", "prompt,expected_answers\nq,['a']\n", ":2: .* not a JSON array"),
        ("c.yaml", "- prompt: q\n", "not .yaml"),
    ],
)
def test_a_malformed_file(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


@pytest.mark.parametrize(
    ("cell", "answers"),
    [
        ("a | 007", ["a", "007"]),
        ("a; b;", ["a", "b"]),
        ("a; b|c", ["a; b", "c"]),
        ("Bogota, D.C.", ["Bogota, D.C."]),
        ('["a|b", 1.0]', ["a|b", "1.0"]),
        ("[REC]", ["[REC]"]),
        ("", None),
    ],
)
def test_list_cells(read, cell, answers):
    [case] = read(f"Questions\n\nExpected Answers\tQuestion\n{cell}\tq\n", "c.tsv")
    assert case == Case(id="4", prompt="q", expected_answers=answers)


def test_flags(read):
    cells = ["TRUE", "yes", "1", "x", "FALSE", "no", "0", ""]
    cases = read("prompt;expect_refusal\n" + "".join(f"q;{cell}\n" for cell in cells), "c.csv")
    assert [case.expect_refusal for case in cases] == [True] * 4 + [False] * 4


@pytest.mark.parametrize(
    ("name", "top"), [("c.txt", "# notes"), ("c.txt", "question"), ("c.csv", "prompt")]
)
def test_a_question_a_line(read, name, top):
    cases = read(f'{top}\nWho wrote Love, Question?\n\n"Up" has which genre; say?\n', name)
    assert [(case.id, case.prompt) for case in cases] == [
        ("2", "Who wrote Love, Question?"),
        ("4", '"Up" has which genre; say?'),
    ]


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["ID", "Prompt", "expected_answers", "baseline_must_fail"])
    book.active.append([7, "q", 1984, False])
    book.save(tmp_path / "c.xlsx")
    assert load_cases(tmp_path / "c.xlsx") == [
        Case(id="7", prompt="q", expected_answers=["1984"], baseline_must_fail=False)
    ]


@pytest.mark.skipif(not SHARED.is_dir(), reason="the shared data is absent")
def test_the_plant_cases():
    cases = load_cases(SHARED / "data/plant/cases.jsonl")
    assert (len(cases), sum(case.expect_refusal for case in cases)) == (150, 35)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.jsonl", '{"id": "q", "query_text": "every(\'a\').count()"}'),
        ("c.csv", "id,Query Text\nq,every('a').count()\n"),
        ("c.csv", "id,prompt,query_text\nq,,every('a').count()\n"),
    ],
)
def test_a_query_stands_for_the_prompt(read, name, text):
    query = "every('a').count()"
    assert read(text, name) == [Case(id="q", prompt=query, query_text=query)]
    with pytest.raises(InputError, match=r":\d: query_text: .*count"):
        read(text.replace("count", "cuont"), name)
