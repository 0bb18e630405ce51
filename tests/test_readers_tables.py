import csv
import datetime
import random
import zipfile
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from fsc.errors import InputError, InputWarning
from fsc.readers import load_facts
from fsc.readers.rows.layout import Options
from fsc.readers.rows.workbook import read_sheets

pytestmark = pytest.mark.filterwarnings("error::fsc.errors.InputWarning")

SHARED = Path(__file__).parents[2] / "shared"
HEADER = "head,relation,tail\n"
BODY = "007,means,NA\nnull,means,7\n"
FACTS = [("007", "means", "NA"), ("null", "means", "7")]


@pytest.fixture
def read(tmp_path):
    def read(text, name="f.csv", **options):
        (tmp_path / name).write_bytes(text.encode())
        return sorted(load_facts(tmp_path / name, **options).triples())

    return read


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        HEADER + BODY,
        *((HEADER + BODY).replace(",", mark) for mark in [";", "\t", "|", " , "]),
        *(BODY.replace(",", mark) for mark in [";", "\t", "|"]),
        (HEADER + BODY).replace("\n", ",\r\n"),
        BODY.replace("\n", ",\r"),
        HEADER + BODY.replace("\n", ",\n"),
        "sep=:\n" + BODY.replace(",", ":"),
        "My facts,,\n,,\n" + HEADER + "\n  \n" + BODY + ",,\n",
        "# a comment\n" + BODY + "# another\n",
        "```csv\n" + HEADER + BODY + "```\n",
        HEADER + "007,means,NA\n\ufeffHead,Relation,Tail\nnull,means,7\n",
        "Object,Notes,Subject,Predicate\nNA,,007,means\n7,x,null,means\n",
        "Source ID,Edge Type,Target ID\n" + BODY,
        "?s,?p,?o\n" + BODY,
        "head,relation,tail,source,type\n007,means,NA,a,b\nnull,means,7,c,d\n",
        ",head,relation,tail\n0,007,means,NA\n1,null,means,7\n",
        '"007" , "means" , "NA"\n"null","means","7" \n',
        'head,relation,tail,note\n007,means,NA,"two\nlines, here"\nnull,means,7,\n',
        "| head | relation | tail |\n|---|---|---|\n| 007 | means | NA |\n| null | means | 7 |\n",
        '{"head": "007", "relation": "means", "tail": "NA"}\n["null", "means", 7]\n',
    ],
)
def test_forms_of_one_table(read, text):
    assert read(text) == FACTS


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ('"Weird Al" Yankovic|sang|12" single', [('"Weird Al" Yankovic', "sang", '12" single')]),
        ('a,r,12"\nb,r,7"\n', [("a", "r", '12"'), ("b", "r", '7"')]),
        ("a, b, c|r|d\ne|r|f\n", [("a, b, c", "r", "d"), ("e", "r", "f")]),
        ("#tag,r,b\n", [("#tag", "r", "b")]),
        ("head,part of,body\n", [("head", "part of", "body")]),
        ("Rex,type,Dog\n", [("Rex", "type", "Dog")]),
    ],
)
def test_names_that_look_like_syntax(read, text, facts):
    assert read(text) == facts


def test_what_csv_writes_is_read_back(tmp_path):
    chance = random.Random(0)
    for _ in range(100):
        names = ["".join(chance.choices("ab,;|\"'#\\é", k=chance.randint(1, 5))) for _ in range(12)]
        facts = set(zip(names[:4], names[4:8], names[8:], strict=True))
        facts = {(head, f"r{relation}r", tail) for head, relation, tail in facts}
        with (tmp_path / "f.csv").open("w", newline="", encoding="utf-8") as out:
            writer = csv.writer(out, delimiter=chance.choice(",;|\t"))
            writer.writerows([("head", "relation", "tail"), *facts])
        assert set(load_facts(tmp_path / "f.csv").triples()) == facts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "f.csv: the file is empty"),
        (HEADER + "\na,r\n", "f.csv:3: short row: 2 of 3 cells in 'a, r'"),
        ("head,relation,tail,note\na,b,c\n", ":2: short row"),
        (BODY + "a,,b\n", ":3: the relation is empty"),
        (BODY + "a,r,Bogota, D.C.\n", ":3: long row"),
        ("head,relation,tail,note\na,r,Bogota, D.C.,\nb,r,c,\n", ":2: long row"),
        (HEADER + 'a,r,"b\nc,r,d\n', ":2: a quote is not closed"),
        (HEADER + 'a,r,"b\nc,r,12"\n', ":2: a quote runs from here to line 3"),
        ('head,relation,tail,note\na,r,b,"x\nc,r,d,y"\n', ":2: a quote runs"),
        ("from,to,source,target,type\n", "the head could be 'from' or 'source'.*--columns"),
        (HEADER + BODY + "tail,relation,head\n", ":4: .* header of another table"),
        (BODY + HEADER + BODY, ":1: .* looks like data, but the header is on line 3"),
    ],
)
def test_errors(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Title\n" + BODY, {"skip": 1}),
        ("Made on Monday, May 5, 2025\n" + HEADER + BODY, {"skip": 1}),
        (BODY.replace(",", " "), {"delimiter": " "}),
        ("a,007,means,NA\nb,null,means,7\n", {"columns": ["2", "3", "4"]}),
        ("007,means,NA,\nnull,means,7,note\n", {"columns": ["1", "2", "3"]}),
        (
            "Sense,relation,Word\nNA,means,007\n7,means,null",
            {"columns": ["word", "relation", "sense"]},
        ),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(read, text, options):
    with pytest.raises(InputError, match=f"--{next(iter(options))}"):
        read(text)
    assert read(text, **options) == FACTS


def test_two_delimiters_that_fit(read):
    with pytest.raises(InputError, match="split by ',' or ';'; pass --delimiter"):
        read("a,b;r;c,d\n")
    assert read("a,b;r;c,d\n", delimiter=";") == [("a,b", "r", "c,d")]
    assert read("a,b\tr\tc,d\n", "f.tsv") == [("a,b", "r", "c,d")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["1", "2"]}, "three different"),
        ({"columns": ["0", "1", "2"]}, "counts from 1"),
        ({"columns": ["1", "2", "9"]}, "short row"),
        ({"columns": ["a", "b", "c"]}, "no header has"),
        ({"delimiter": "::"}, "one character"),
        ({"skip": -1}, "negative"),
        ({"name": "f.docx"}, "not .docx"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(InputError, match=message):
        read(BODY, **options)


@pytest.mark.parametrize(
    ("text", "message", "count"),
    [
        ("Title\n\n" + BODY, ":1: left out 'Title' as a title", 2),
        ("Author,Ada\n" + HEADER + BODY, ":1: left out 'Author, Ada'", 2),
        (BODY + "# one, two\n", ":3: left out '# one, two' as a comment", 2),
        (BODY + "# a,r,b\n", ":3: a whole row that starts with # is read as data", 3),
        ("head,relation,tail,\na,r,b,x\n", "a column that has no name", 1),
        ("Kopf,Art,Ende\n" + BODY + "a,means,b\n", "if it is a header", 4),
        (BODY + "a,Means.,b\n", "spelled two ways: 'Means.' and 'means'", 3),
        (HEADER, "no facts", 0),
    ],
)
def test_warnings(read, text, message, count):
    with pytest.warns(InputWarning, match=message):
        assert len(read(text)) == count


@pytest.mark.parametrize(
    "text",
    [
        '["a", "r", 1.50]',
        '["tail", "relation", "head"]\n[1.50, "r", "a"]',
        '// note\n{"To": 1.50, "from": " a ", "rel": "r", "extra": {}}\n\n',
        '[\n {"head": "a",\n  "relation": "r", "tail": 1.50}\n]',
    ],
)
def test_json(read, text):
    assert read(text, "f.jsonl") == [("a", "r", "1.50")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('["a", "r"]', "an array of 2 items"),
        ('["a", "r", "b", "c"]', "an array of 4 items"),
        ('["a", "r", null]', "the tail is empty"),
        ('["a", "r", ["b"]]', "not an array"),
        ('["a", "r", "\\ud800"]', "lone surrogate"),
        ('{"head": "a", "relation": "r"}', "no 'tail'"),
        ('{"head": "a", "head": "b"}', "given twice"),
        ('{"head": "a"', "not valid JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_bad_json(read, line, message):
    with pytest.raises(InputError, match=f"f.jsonl:2: .*{message}"):
        read('["a", "r", "b"]\n' + line, "f.jsonl")


def workbook(path, merge=None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(path)
    return path


def test_workbook_cells_are_text(tmp_path):
    values = [1984, 0.1 + 0.2, "007", True, datetime.date(2024, 2, 1)]
    rows = [["Title"], [], [None, "head", "relation", "tail"]]
    rows += [[None, "a", "r", value] for value in values]
    facts = load_facts(workbook(tmp_path / "f.xlsx", merge="B4:B8", one=rows))
    assert list(facts.triples()) == [
        ("a", "r", tail) for tail in ["0.3", "007", "1984", "2024-02-01", "TRUE"]
    ]


def open_document(path, rows_spanned):
    def cell(text, span=1):
        attributes = f'office:value-type="string" table:number-rows-spanned="{span}"'
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    below = cell("a") if rows_spanned == 1 else "<table:covered-table-cell/>"
    rows = [cell("x") + cell("a", rows_spanned), cell("y") + below]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as parts:
        parts.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        parts.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        parts.writestr("content.xml", f'<table:table table:name="one">{table}</table:table>')
    return path


@pytest.mark.parametrize("name", ["f.ods", "misnamed.xlsx"])
def test_an_open_document_says_when_its_merged_cells_are_not_filled(tmp_path, name):
    (plain,) = read_sheets(open_document(tmp_path / name, 1), Options())
    assert plain.rows == [(1, ["x", "a"]), (2, ["y", "a"])]
    with pytest.warns(InputWarning, match="first row only; save the file as"):
        (merged,) = read_sheets(open_document(tmp_path / name, 2), Options())
    assert merged.rows == [(1, ["x", "a"]), (2, ["y", ""])]


def test_sheets(tmp_path):
    path = workbook(tmp_path / "f.xlsx", one=[["a", "r", "b"]], two=[[], ["c", "r", "d"], ["c"]])
    with pytest.raises(InputError, match="'one', 'two'; pass --sheet"):
        load_facts(path)
    assert list(load_facts(path, sheet="one").triples()) == [("a", "r", "b")]
    with pytest.raises(InputError, match="xlsx:3: the relation is empty"):
        load_facts(path, sheet="two")
    with pytest.raises(InputError, match="no sheet is called 'three'"):
        load_facts(path, sheet="three")
    workbook(path, notes=[["Read me"]], data=[["head", "relation", "tail"], *FACTS])
    with pytest.warns(InputWarning, match="and not 'notes'"):
        assert list(load_facts(path).triples()) == FACTS


@pytest.mark.parametrize(
    ("values", "kind", "tail"),
    [
        ([2**53 + 1], pyarrow.int64(), "9007199254740993"),
        ([1984.0], pyarrow.float64(), "1984"),
        ([0.1], pyarrow.float32(), "0.1"),
        ([True], pyarrow.bool_(), "true"),
        ([b"x"], pyarrow.binary(), "x"),
        (["x"], pyarrow.dictionary(pyarrow.int8(), pyarrow.string()), "x"),
        ([datetime.datetime(2024, 2, 1)], pyarrow.timestamp("ns"), "2024-02-01"),
    ],
)
def test_parquet_cells_are_text(tmp_path, values, kind, tail):
    columns = {"object": pyarrow.array(values, kind), "subject": ["007"], "predicate": ["r"]}
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "f.parquet")
    assert list(load_facts(tmp_path / "f.parquet").triples()) == [("007", "r", tail)]


@pytest.mark.parametrize(
    ("tails", "message"),
    [
        (["b", None], ":2: the tail is"),
        ([1.0, float("nan")], ":2: the tail is"),
        ([[1], []], "list"),
    ],
)
def test_bad_parquet(tmp_path, tails, message):
    table = pyarrow.table({"f0": ["a", "b"], "f1": ["r", "r"], "f2": tails})
    pyarrow.parquet.write_table(table, tmp_path / "f.parquet")
    with pytest.raises(InputError, match=message):
        load_facts(tmp_path / "f.parquet")


@pytest.mark.parametrize("name", ["f.parquet", "f.xlsx"])
def test_text_under_a_binary_suffix(read, name):
    with pytest.raises(InputError, match="cannot be read as"):
        read(BODY, name)


@pytest.mark.skipif(not SHARED.is_dir(), reason="the shared data is absent")
def test_a_large_headerless_file():
    path = SHARED / "data/metaqa/facts.txt"
    facts = load_facts(path)
    assert sum(1 for _ in facts.triples()) == 133_582
    assert facts.forward["starred_actors"].joins("The Prowler", "Evelyn Keyes")
