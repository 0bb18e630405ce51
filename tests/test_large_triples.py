"""A file that is read a part at a time gives what the row-by-row reader does."""

import warnings

import numpy as np
import pyarrow
import pyarrow.parquet
import pytest

from fsc import Facts, InputError, load_facts
from fsc.facts import arrow_text, values
from fsc.readers.triples import large_files

ROWS = [f"n{n % 700},{'type' if n % 3 else 'feeds'},n{n * n % 13}" for n in range(1500)]


def read(file):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            facts = load_facts(file)
        except InputError as error:
            return str(error)
    origins = {fact: facts.origin(fact) for fact in facts.triples()}
    return origins, facts.digest(), [str(warning.message) for warning in caught]


@pytest.fixture
def in_parts(monkeypatch):
    """Call it to have even a small file read in parts. It gives the batches added from then on."""

    def in_parts():
        for name, size in (("STREAMED", 0), ("_FIRST_PART", 4000), ("_PART", 2000)):
            monkeypatch.setattr(large_files, name, size)
        monkeypatch.setattr(large_files, "_BATCH_ROWS", 400)
        monkeypatch.setattr(large_files, "_MANY_ROWS", 0)
        batches, encoded = [], arrow_text.encoded
        monkeypatch.setattr(arrow_text, "encoded", lambda *a: batches.append(a) or encoded(*a))
        return batches

    return in_parts


@pytest.mark.parametrize(
    "odd",
    [
        *[" a , p ,\tb\u2003", '"a, b",p,"c ""d"""', '"a\nb",p,c', 'a, "p",5" disk', "NA,null,007"],
        *[
            '""x,p,b',
            "e\u0301,p,\ufeffb\xa0c",
            "",
            ",,",
            "# a remark",
            "# a, b, c",
            "head,relation,tail",
        ],
        *["subject,predicate,object", "a,p,", "a,p", "a,p,b,c", "a,p,b,", '"a,p,b', '"a" x,p,b'],
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_text(tmp_path, in_parts, odd, end):
    file = tmp_path / "facts.csv"
    lines = ["head,relation,tail", *ROWS[:1000], odd, *ROWS[1000:]]
    file.write_bytes(end.join(lines).encode("utf-8-sig"))
    expected, batches = read(file), in_parts()
    assert read(file) == expected
    assert batches


def test_text_that_is_not_utf_8_is_read_whole(tmp_path, in_parts):
    file = tmp_path / "facts.csv"
    file.write_bytes("\n".join(["head,relation,tail", *ROWS, "café,p,b"]).encode("cp1252"))
    expected, batches = read(file), in_parts()
    assert read(file) == expected and not batches


@pytest.mark.parametrize("odd", [" a\xa0b ", "e\u0301", "", " ", None, "a\0"])
def test_parquet(tmp_path, in_parts, odd):
    heads = [f"n{n}" if n != 900 else odd for n in range(1500)]
    relations = pyarrow.array(["p", "q"] * 750).dictionary_encode()
    table = pyarrow.table({"head": heads, "relation": relations, "tail": range(1500)})
    pyarrow.parquet.write_table(table, file := tmp_path / "facts.parquet")
    expected, batches = read(file), in_parts()
    assert read(file) == expected
    assert batches


@pytest.mark.parametrize("type", ["number", "date"])
def test_cells_that_arrow_parses_have_the_same_keys(monkeypatch, type):
    cells = ["007", "-0.1", "1e3", "1,200", "9007199254740993", "0.30000000000000004", "٣", "1\n"]
    cells += [
        "2024-02-29",
        "2023-02-29",
        "2024-04-31",
        "1969-12-31 23:59:59",
        "2024-01-31T07:00:00",
    ]
    cells += ["0000-01-01", "2024-01-01T00:00:00+02:00", "13/04/2024", "03/04/2024"]
    facts = [("a", "p", cell) for cell in cells]
    expected = Facts(facts).values("p").keys(type)
    monkeypatch.setattr(values, "_MANY_CELLS", 0)
    np.testing.assert_array_equal(Facts(facts).values("p").keys(type), expected)
