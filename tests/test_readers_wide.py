import json
import random
import subprocess
import sys
import zipfile
from datetime import UTC, datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from tables import cells, labels, write_workbook

from fsc import Facts, InputError, InputWarning, load_facts
from fsc.errors import LimitError
from fsc.readers.triples import large_files
from fsc.readers.wide import from_arrow, from_rows, model
from fsc.readers.wide.from_values import value_text

pytestmark = pytest.mark.filterwarnings("error::fsc.errors.InputWarning")

STAFF = "id,name,team,salary\n1,Ida,Kilns,007\n2,Ove,NA,\n3,Pia,Kilns,12\n"
RECORDS = [
    {"id": 1, "name": "Ida", "team": "Kilns", "salary": "007"},
    {"id": 2, "name": "Ove", "team": "NA", "salary": None},
    {"id": 3, "name": "Pia", "team": "Kilns", "salary": "12"},
]


@pytest.fixture
def read(tmp_path):
    def read(text, name="staff.csv", **options):
        (tmp_path / name).write_bytes(text.encode())
        return load_facts(tmp_path / name, **options)

    return read


def test_a_row_is_a_thing(read):
    facts = read(STAFF)
    assert [fact for fact in facts.triples() if fact[0] == "staff:2"] == [
        ("staff:2", "fsc:kind", "staff"),
        ("staff:2", "fsc:label", "Ove"),
        ("staff:2", "id", "2"),
        ("staff:2", "name", "Ove"),
        ("staff:2", "team", "NA"),
    ]
    assert facts.origin(("staff:1", "salary", "007")) == "staff.csv line 2"


@pytest.mark.parametrize(
    "text",
    [
        *(STAFF.replace(",", mark) for mark in [";", "\t", "|", " , "]),
        STAFF.replace("\n", ",\r\n"),
        STAFF.replace("NA,", "NA,NULL"),
        "Our staff,,,\n,,,\n" + STAFF + ",,,\n",
        "# made by hand\n" + STAFF + STAFF.split("\n")[0],
        "".join(f"{n - 1 if n else ''},{line}\n" for n, line in enumerate(STAFF.split())),
        "".join(
            f"|{n.replace(',', '|')}|\n" for n in STAFF.replace("y\n", "y ---,---,---,--- ").split()
        ),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps(RECORDS),
        json.dumps([list(RECORDS[0]), *(list(record.values()) for record in RECORDS)]),
    ],
)
def test_forms_of_one_table(read, text):
    assert read(text).digest() == read(STAFF).digest()


def test_every_source_gives_the_same_facts(read, tmp_path):
    import pandas
    import polars

    arrow = pyarrow.Table.from_pylist(RECORDS)
    pyarrow.parquet.write_table(arrow, tmp_path / "staff.parquet")
    rows = [list(RECORDS[0]), *(list(record.values()) for record in RECORDS)]
    frames = [
        arrow,
        pandas.DataFrame(RECORDS),
        pandas.DataFrame(RECORDS).set_index("id").astype({"team": "category"}),
        polars.DataFrame(RECORDS),
        polars.LazyFrame(RECORDS).cast({"team": polars.Categorical}),
    ]
    found = [
        load_facts(tmp_path / "staff.parquet"),
        load_facts(write_workbook(tmp_path / "staff.xlsx", {"staff": rows})),
        read(json.dumps({"staff": RECORDS}), "export.json"),
        *(Facts({"staff": frame}) for frame in frames),
    ]
    assert {facts.digest() for facts in found} == {read(STAFF).digest()}


@pytest.mark.parametrize(
    "values",
    [
        [0.0, 1e-4, 0.1 + 0.2, -1234.5, 9999999999.5, 100000.0],
        [-0.0, 0.0, 1e-7, 1e22, float("nan")],
        [datetime(2024, 2, 1), datetime(1969, 1, 1, 0, 0, 7), None],
        [datetime(2024, 2, 1, microsecond=5), datetime(2024, 2, 1)],
        [datetime(2024, 2, 1, tzinfo=UTC)],
        ["é", "e\u0301", "a\xa0b"],
        ["a", "a\u2003", "\x1fa", ""],
    ],
)
def test_arrow_writes_a_value_as_a_database_does(values):
    (column,) = from_arrow.columns_of_arrow([pyarrow.chunked_array([values])])
    expected = list(map(value_text, values))
    assert column.cells(len(values)) == expected
    assert len(column.values) == len(set(expected) - {""})


def test_frames():
    import pandas

    orders = pandas.DataFrame({"item": ["cup", 7], "staff_id": [3, None]})
    facts = Facts({"staff": pandas.DataFrame(RECORDS), "orders": orders})
    assert cells(facts, "cup", "staff_id") == ["Pia"]
    assert labels(Facts(pandas.DataFrame(RECORDS)), "row") == ["Ida", "Ove", "Pia"]
    triples = pandas.DataFrame({"tail": ["b"], "head": ["a"], "relation": ["r"]})
    assert list(Facts(triples).triples()) == [("a", "r", "b")]
    with pytest.raises(InputError, match="'other' is not"):
        Facts({"orders": orders, "other": []})


def test_rows_without_a_key_keep_their_ids_in_any_order(read):
    header, *rows = ["size,weight,depth,height", "1,2,3,4", "1,2,3,4", "2,1,3,4", "1,,3,4"]
    facts = read("\n".join([header, *rows]))
    assert len(facts.members("staff")) == 4
    assert read("\n".join([header, *rows[::-1]])).digest() == facts.digest()
    assert facts.linked("2", "size", backward=True) == ["staff:#90ac104a8c90cba7"]  # runs store it


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("id,title,name,city", "Lind"),
        ("id,FirstName,LastName,Title", "Ida Lind"),
        ("id,surname,given_name,Title", "Lind Ida"),
        ("id,team_name,staff_name,city", "Lind"),
        ("id,name.common,name.official,city", "Ida"),
        ("id,city,title,team", "Lind"),
        ("rank,potter,town,team", "Ida"),
    ],
)
def test_labels(read, header, label):
    assert label in labels(read(f"{header}\n1,Ida,Lind,Orn\n2,Ove,Berg,Bree\n"), "staff")


@pytest.mark.parametrize(
    ("column", "first", "second", "items"),
    [
        ("capital", "Sucre,La Paz", "Lima", ["La Paz", "Sucre"]),
        ("tags", "red; hot", "cold", ["hot", "red"]),
        ("tags", "red, hot", "hot", ["hot", "red"]),
        ("colour", "red|blue", "green", ["blue", "red"]),
        ("colour", "['a, b', 'c']", "[]", ["a, b", "c"]),
        ("floors", "1,2,3", "4", ["1", "2", "3"]),
        ("composer", "Mercury, Freddie", "May, Brian", None),
        ("authors", "Lind, Ida", "Berg, Ida", None),
        ("points", "1,200", "n/a", None),
        ("position", "52.5,-13.4", "1.5,2.5", None),
        ("notes", "fired; glazed", "fired", None),
        ("seen", "May 5,2024", "June 1,2024", None),
    ],
)
def test_lists(read, column, first, second, items):
    facts = read(f'id,name,team,{column}\n1,Ida,A,"{first}"\n2,Ove,B,"{second}"\n')
    assert cells(facts, "Ida", column) == (items or [first])


@pytest.mark.parametrize("units", ["(no),,,[EUR]", ",,,$"])
def test_units_under_the_header(read, units):
    with pytest.warns(InputWarning, match=":2: left out .*, which gives units"):
        assert read(STAFF.replace("y\n", f"y\n{units}\n")).digest() == read(STAFF).digest()


def test_a_number_that_could_be_a_thousand_times_less(read):
    with pytest.warns(InputWarning, match="'1,200' in 'rate' is read as 1200.*decimal_comma"):
        read("id;name;team;rate\n1;Ida;A;1,200\n")
    rows = [{"name": "Ida", "rate": 1.234, "size": "1,5"}]
    assert read(json.dumps(rows), "f.json").formats == {"size": "decimal_comma"}


def test_one_column_shows_how_the_next_is_written(read):
    header = "name;rate;total;born;hired\n"
    facts = read(header + "Ida;1,5;1.200;13/04/1990;03/04/2024\nOve;2;3;01/02/1991;05/06/2024\n")
    assert facts.formats == {
        "rate": "decimal_comma",
        "total": "decimal_comma",
        "hired": "day_first",
    }
    assert read(header + "Ida;1.5;1,200;1990-04-13;$5\n").formats == {}
    with pytest.warns(InputWarning, match="'03/04/2024' in 'hired' could be day first or month"):
        read(header + "Ida;1;2;3;03/04/2024\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Total,,,19\n", ":5: left out 'Total, 19', which adds up the other rows"),
        ("\nSource: payroll\n", ":6: left out 'Source: payroll', which is below the table"),
        (",,,,,x\n", ":5: left out the cell F5, 'x', which is outside the table"),
    ],
)
def test_what_is_no_row_is_left_out(read, text, message):
    with pytest.warns(InputWarning, match=message):
        assert labels(read(STAFF + text), "staff") == ["Ida", "Ove", "Pia"]


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (STAFF + "4,Ulf", "f.csv", ":5: short row: 2 of 4"),
        (STAFF + "4", "f.csv", ":5: short row: 1 of 4"),
        (STAFF + "4,Ulf,Kilns, east,9", "f.csv", ":5: long row: 5 cells, not 4"),
        (STAFF.split("\n", 1)[1], "f.csv", ":1: .* looks like data, not a header.*--as table"),
        (json.dumps(RECORDS)[:-9], "f.json", "not valid JSON"),
        ('{"name": "pkg", "private": true}', "f.json", "holds no triples, list of records"),
        (STAFF, "f.sqlite", "not a SQLite or DuckDB database"),
    ],
)
def test_errors(read, text, name, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_nested_records(read):
    orders = [
        {"id": 1, "to": {"city": "Orn"}, "tags": ["a, b"], "lines": [{"n": 2}, {"n": 2}]},
        {"id": 2, "to": None, "tags": [], "lines": [{"n": 2}]},
    ]
    facts = read(json.dumps({"orders": orders}), "f.json")
    assert (cells(facts, "1", "to.city"), cells(facts, "1", "tags")) == (["Orn"], ["a, b"])
    assert len(facts.linked("orders:1", "orders", backward=True)) == 2
    assert facts.origin(("orders:2", "id", "2")) == "f.json $.orders[1]"
    assert read(json.dumps({"orders": orders[::-1]}), "f.json").digest() == facts.digest()


@pytest.mark.parametrize(
    "text",
    [
        "name,team,city\nIda,Kilns,Orn\nOve,Looms,Bree\nPia,Kilns,Hale\n",
        "potter,fired,city\nIda,12,Orn\nOve,7,Bree\n",
        "staff,status,city\nIda,retired,Orn\nOve,hired,Bree\n",
        "staff,guild,city\nIda,Kilns,Orn\nOve,Looms,Bree\n",
    ],
)
def test_three_columns_that_are_not_triples(read, text):
    assert cells(read(text), "Ida", "city") == ["Orn"]
    assert next(iter(read(text, read_as="triples").forward)) != "city"


def test_three_columns_in_doubt(read):
    with pytest.warns(InputWarning, match="read 'kiln, owner, team' as a fact"):
        assert len(list(read("kiln,owner,team\noven,size,12\n").triples())) == 2
    text = "potter,guild,seat\nIda,Kilns,Orn\nOve,Looms,Bree\n"
    with pytest.warns(InputWarning, match="read 'potter, guild, seat' as a fact.*--as table"):
        read(text)
    assert cells(read(text, read_as="table"), "Ida", "seat") == ["Orn"]


@pytest.mark.parametrize(
    "text",
    [
        "team,owns,service\nOve,likes,tea\n",
        "name,type,category\nOve,type,person\n",
        "Ida,born in,1990\nOve,works for,Kilns\n",
    ],
)
def test_triples_that_could_pass_for_a_table(read, text):
    assert sorted(read(text).triples()) == sorted(tuple(n.split(",")) for n in text.splitlines())


def test_a_table_with_the_words_of_triples(read, tmp_path):
    text = "name,type,start,end,town\nWool Fair,market,May,June,Orn\n"
    with pytest.warns(InputWarning, match="without 'name, town'; pass --as table"):
        assert list(read(text).triples()) == [("May", "market", "June")]
    assert cells(read(text, read_as="table"), "Wool Fair", "town") == ["Orn"]
    assert cells(load_facts(tmp_path), "Wool Fair", "town") == ["Orn"]


@pytest.mark.parametrize(
    ("header", "name", "options", "relation"),
    [
        ("source,target\n", "feeds.csv", {}, "feeds"),
        ("From ID;To ID\n", "facts.csv", {}, "links_to"),
        ("parent,child\n", "f.csv", {}, "child"),
        ("service,depends_on\n", "f.csv", {}, "depends_on"),
        ("", "feeds.csv", {"read_as": "edges"}, "feeds"),
    ],
)
def test_edge_lists(read, header, name, options, relation):
    body = "a,b\nb,c\n".replace(",", ";" if ";" in header else ",")
    facts = read(header + body, name, **options)
    assert list(facts.forward) == [relation]
    assert (cells(facts, "a", relation), cells(facts, "b", relation)) == (["b"], ["c"])


def test_two_columns_that_are_no_graph(read):
    facts = read("country,capital\nMonaco,Monaco\nPeru,Lima\n", "countries.csv")
    assert labels(facts, "countries") == ["Monaco", "Peru"]
    assert labels(read("first_name,last_name\nIda,Lind\nIda,Berg\n"), "staff")[0] == "Ida Berg"


def test_dependencies_in_a_cell_or_a_row_each(read):
    facts = read('service,depends_on,owner,tier\napi,"db, cache",Ida,1\ndb,,Ove,1\n')
    assert facts.linked("staff:api", "depends_on") == ["cache", "staff:db"]
    facts = read("service,depends_on,owner\napi,db,Ida\napi,log,Ida\nweb,api,Ove\n", "deps.csv")
    assert cells(facts, "api", "deps") == ["db", "log"]


def test_edges_with_further_columns(read):
    facts = read("source,target,weight\na,b,5\nb,c,5\n", "roads.csv")
    assert (cells(facts, "a", "roads"), cells(facts, "roads:a,b", "weight")) == (["b"], ["5"])
    facts = read("source,target,type,weight\na,b,feeds,5\n", "roads.csv", read_as="edges")
    assert (cells(facts, "a", "feeds"), cells(facts, "roads:a,b", "weight")) == (["b"], ["5"])


def test_a_column_is_not_the_built_in_verb(fsc, tmp_path):
    (tmp_path / "f.csv").write_text("incident,cause,owner,severity\noutage 7,storm,Ida,high\n")
    (row,) = fsc("ask", "outage 7", "--path", "cause", "--facts", "f.csv", "--json").rows
    assert row["answers"] == ["storm"]


@pytest.mark.parametrize(
    ("old", "new", "is_regular"),
    [
        ("", "", True),
        ("\n", "\r\n", True),
        ("id,", "\ufeffA title\nid,", True),
        ("Orn", '" Örn, ""east"" "', True),
        ("Orn", "NULL", True),
        ("Orn", "Orn,Bree".join('""'), True),
        ("Orn", " NULL", False),
        ("Orn", '"Old" Orn', False),
        ("Orn", '"Orn\neast"', False),
        ("\n7,", "\n\n7,", False),
        ("\n7,", "\n,,,\n7,", False),
        ("\n7,", "\nid,name,town,parent_id\n7,", False),
    ],
)
def test_a_large_file_reads_as_a_small_one(read, monkeypatch, old, new, is_regular):
    chance = random.Random(0)
    towns = ["Orn", "Bree", "Hale", ""]
    rows = [f"{n},pot {n},{chance.choice(towns)},{chance.randrange(500)}.0\n" for n in range(400)]
    text = "".join(["id,name,town,parent_id\n", *rows, "\n"]).replace(
        old, new, 1 if "id," in old else -1
    )
    small = read(text)
    monkeypatch.setattr(large_files, "STREAMED", 0)
    for module in (model, from_arrow):
        monkeypatch.setattr(module, "MANY", 1)
    if is_regular:
        monkeypatch.delattr(from_rows, "_data_rows")
    large = read(text)
    assert (large.digest(), large.notes) == (small.digest(), small.notes)
    last = ("staff:399", "name", "pot 399")
    assert large.origin(last) == small.origin(last) == f"staff.csv line {text.count(chr(10)) - 1}"


def test_a_small_file_needs_no_arrow(tmp_path):
    (tmp_path / "f.csv").write_text(STAFF)
    heavy = ["pyarrow", "duckdb", "sqlalchemy", "narwhals"]
    code = (
        f"import sys, fsc; fsc.load_facts('f.csv'); print([m for m in {heavy} if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "[]\n"


@pytest.mark.parametrize("cell", ["Z400", "Z1048576", "XFD1048576"])
@pytest.mark.parametrize("header", [["head", "relation", "tail"], ["name", "team", "city"]])
def test_a_stray_cell(tmp_path, cell, header):
    book = openpyxl.Workbook()
    for row in [header, ["kiln", "needs", "flue"], ["oven", "Looms", "flue"]]:
        book.active.append(row)
    book.save(tmp_path / "f.xlsx")
    clean = load_facts(tmp_path / "f.xlsx")
    book.active[cell] = "x"
    book.save(tmp_path / "f.xlsx")
    with pytest.warns(InputWarning, match=f"left out the cell {cell}"):
        assert load_facts(tmp_path / "f.xlsx").digest() == clean.digest()


def test_a_workbook_that_unzips_large(tmp_path):
    path = write_workbook(tmp_path / "f.xlsx", {"staff": [["name"], ["Ida"]]})
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet2.xml", b" " * (40 << 20))
    with pytest.raises(LimitError, match="unzips to 40 MB, past the limit of 32 MB"):
        load_facts(path)
