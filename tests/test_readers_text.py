import random
import subprocess
import sys

import pytest

from fsc.errors import InputError
from fsc.readers import load_facts
from fsc.readers.text import read_names, read_text

WESTERN = ["a", "causes", "é", "Bogotá", "O’Hare", "€", "groß“", "ñandú", "—", "Ærø", "µm", "½"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_small_files_are_never_misread(tmp_path, encoding):
    words = WESTERN + ([] if encoding == "cp1252" else ["中文", "Бова", "👩‍💻", "Łódź"])
    chance = random.Random(0)
    for _ in range(150):
        text = ",".join([*chance.choices(words, k=chance.randint(1, 9)), "é\n"])
        (tmp_path / "f").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "f") == text


def test_a_loose_quote_leaves_no_error_behind(tmp_path):
    (tmp_path / "f.csv").write_text('a,causes,b\n"Old" Orn,causes,c\nc,causes,d\n')
    assert len(list(load_facts(tmp_path / "f.csv").triples())) == 3
    assert sys.exception() is None


def test_invisible_differences_are_removed(tmp_path):
    (tmp_path / "f").write_bytes("cafe\u0301\r\na\xa0b\r\ufeffc\u200b\n".encode())
    assert read_text(tmp_path / "f") == "café\na b\nc\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a\nb\0", "f:2: holds a NUL"),
        (b"\x81\x8d", "f: not text"),
        ("a\né\n".encode() + b"\xe9\n", "f:2: this line is UTF-8 but other text is not"),
    ],
)
def test_what_is_not_text(tmp_path, data, message):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "f")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet", ".ttl", ".obo"])
def test_missing_file_and_folder(tmp_path, suffix):
    path = tmp_path / f"f{suffix}"
    with pytest.raises(InputError, match="no such file"):
        load_facts(path)
    path.mkdir()
    with pytest.raises(InputError, match="this folder holds no file of facts"):
        load_facts(path)


def test_names(tmp_path):
    (tmp_path / "f").write_text("007\n\n Bogota, D.C. \n#1\n")
    assert read_names(tmp_path / "f") == ["007", "Bogota, D.C.", "#1"]


@pytest.mark.parametrize(
    ("suffix", "module", "extra"),
    [("xlsx", "python_calamine", "xlsx"), ("ttl", "pyoxigraph", "rdf"), ("obo", "fastobo", "obo")],
)
def test_a_missing_extra_is_named(tmp_path, monkeypatch, suffix, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / f"f.{suffix}").write_text("x")
    with pytest.raises(InputError, match=rf"needs {module}: run pip install '\.\[{extra}\]'"):
        load_facts(tmp_path / f"f.{suffix}")


def test_import_is_light():
    heavy = "pyarrow pyoxigraph fastobo python_calamine pydantic charset_normalizer duckdb prefect"
    heavy += " zipfile"
    code = f"import sys, fsc.readers; print([m for m in {heavy.split()} if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
