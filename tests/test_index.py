"""An index against the sources that it was built from."""

import os
import random
import shutil
import sqlite3
import struct
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from support import SHARED, needs_shared

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, InputError, InputWarning, load_facts
from fsc.facts.folding import fold
from fsc.facts.index import disk_pile, mapping, writing
from fsc.facts.index.layout import BLOCK, VERSION
from fsc.facts.vocabulary import Vocabulary
from fsc.indexing import build_index
from fsc.readers.provenance import provenance_of
from fsc.readers.reading import Reading
from fsc_evals.lanes import BUNDLED, load_lane

CHAIN = "head,relation,tail\nspark,causes,fire\nfire,causes,smoke\n"
QUESTION = "What does spark cause?"


@pytest.fixture
def indexed(fsc):
    Path("facts.csv").write_text(CHAIN)
    assert fsc("index", "--facts=facts.csv", "--out=facts.fsci").code == 0
    return Path("facts.fsci")


def csv_of(path, facts):
    path.write_text("head,relation,tail\n" + "".join(",".join(fact) + "\n" for fact in facts))
    return path


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    """An index of many blocks."""
    folder = tmp_path_factory.mktemp("ring")
    facts = [(f"Node {n}", "feeds", f"Node {(7 * n + 1) % 100_000}") for n in range(100_001)]
    build_index([csv_of(folder / "ring.csv", facts)], folder / "ring.fsci", Reading())
    return folder / "ring.fsci"


def assert_same(index, source):
    assert list(index.triples()) == list(source.triples())
    assert (index.declarations(), index.digest()) == (source.declarations(), source.digest())
    assert (index.notes, index.kinds.names) == (source.notes, source.kinds.names)
    assert (index.schema.sorts, index.schema.joins) == (source.schema.sorts, source.schema.joins)
    assert list(index.store.origins()) == list(map(source.origin, source.triples()))
    for relation in source.store.columns:
        backward = [facts.column(relation).seen_from(True).targets for facts in (index, source)]
        np.testing.assert_array_equal(*backward)
        type = source.values(relation).type
        assert index.values(relation).type == type
        keys = [facts.values(relation).keys(type) for facts in (index, source)]
        np.testing.assert_array_equal(*keys)


@pytest.mark.parametrize(
    "lane",
    [
        BUNDLED["incidents"],
        *(
            pytest.param(SHARED / "data" / name, marks=needs_shared)
            for name in ("chinook", "sbom", "catalog", "plant")
        ),
    ],
    ids=lambda path: path.name,
)
def test_an_index_gives_the_turns_that_its_sources_do(lane, tmp_path):
    lane = load_lane(lane)
    index = build_index(lane.sources, tmp_path / "x", Reading(tables=lane.pack.tables))
    assert_same(index, lane.facts)
    runtimes = [ChatRuntime(index, lane.pack), lane.runtime]
    for case in lane.cases:
        turns = []
        for runtime in runtimes:
            pipeline = CognitiveTurnPipeline(runtime.fork())
            turns.append([pipeline.run(each).to_json() for each in [*case.prime, case.prompt]])
        assert turns[0] == turns[1]


def test_spilling_changes_nothing(tmp_path, monkeypatch):
    draws = random.Random(0)
    names = ["".join(draws.choices("aAé😀_ \uffff1", k=3)) + "." for _ in range(300)]
    facts = [
        (draws.choice(names), draws.choice("pq"), draws.choice(names[:9])) for _ in range(3000)
    ]
    file = csv_of(tmp_path / "facts.csv", facts)
    source = load_facts(file)
    for name, size in (("_BATCH", 7), ("_FEW_FACTS", 0), ("_SORTED_AT_ONCE", 200)):
        monkeypatch.setattr(disk_pile, name, size)
    index = build_index([file], tmp_path / "x", Reading())
    assert_same(index, source)
    for name in [*names, "nothing", ""]:
        assert index.store.names.like(fold(name)) == source.store.names.like(fold(name))
        assert index.store.names.number(name) == source.store.names.number(name)


def test_an_index_may_be_empty(tmp_path):
    with pytest.warns(InputWarning, match="no facts"):
        index = build_index([csv_of(tmp_path / "facts.csv", [])], tmp_path / "x", Reading())
    assert_same(index, Facts())
    assert CognitiveTurnPipeline(ChatRuntime(index)).run(QUESTION).refusal


def test_aliases_and_hints_are_kept(tmp_path):
    facts = Facts([("a", "p", "b")], names=["z"], aliases={"Ay": ["a"]}, hints={"c": [["", "No."]]})
    writing.write_index(facts, tmp_path / "x", provenance_of([], Reading(), tmp_path / "x", []))
    index = load_facts(tmp_path / "x")
    assert_same(index, facts)
    assert Vocabulary(index, []).find_folded("AY") == ["a"]
    assert index.hints.like("c") == [["", "No."]]


@pytest.mark.parametrize(
    ("prompt", "said"),
    [
        ("What does node 31416 feed?", "Node 19913"),
        ("What does Noed 31416 feed?", "Node 31416"),
        ("What does Node 31416x feed?", "Node 31416"),
        ("Why is the sky blue?", ""),
    ],
)
def test_a_turn_reads_little_of_a_large_index(ring, monkeypatch, prompt, said):
    monkeypatch.setattr(mapping, "_CHECKED_AT_ONCE", 0)
    read = []
    monkeypatch.setattr(
        mapping, "crc32", lambda data, crc=mapping.crc32: read.append(1) or crc(data)
    )
    turn = CognitiveTurnPipeline(ChatRuntime(load_facts(ring))).run(prompt)
    assert said in str(turn.to_json())
    assert len(read) < ring.stat().st_size / BLOCK / 3  # the names alone fill more


def test_damage_to_a_large_index_is_refused_or_never_read(ring, tmp_path, monkeypatch):
    monkeypatch.setattr(mapping, "_CHECKED_AT_ONCE", 0)

    def turn(file):
        pipeline = CognitiveTurnPipeline(ChatRuntime(load_facts(file)))
        return pipeline.run("node 31416", path="feeds/^feeds/feeds").to_json()

    expected, sound, refusals = turn(ring), ring.read_bytes(), 0
    stretch = len(sound) // 100
    for start in range(BLOCK, len(sound), stretch):
        damaged = bytearray(sound)
        damaged[start : start + stretch] = bytes(len(damaged[start : start + stretch]))
        (tmp_path / str(start)).write_bytes(damaged)
        try:
            assert turn(tmp_path / str(start)) == expected
        except InputError as error:
            refusals += "damaged" in str(error)
        (tmp_path / str(start)).unlink()
    assert 5 < refusals < 100


def test_any_changed_byte_of_a_small_index_is_refused(indexed):
    sound = indexed.read_bytes()
    for at in [*range(12), *range(12, len(sound), 61), *range(len(sound) - 40, len(sound))]:
        indexed.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        with pytest.raises(InputError, match="this index"):
            load_facts(indexed)


@pytest.mark.parametrize("kept", [0, 5, 30, 1000, -1])
def test_a_cut_off_index_is_refused(fsc, indexed, kept):
    indexed.write_bytes(indexed.read_bytes()[:kept])
    outcome = fsc("ask", QUESTION, "--facts", indexed)
    assert outcome.code == 2 and "facts.fsci: this index is cut off" in outcome.err


def test_a_newer_index_is_refused(fsc, indexed):
    sound = indexed.read_bytes()
    indexed.write_bytes(sound[:8] + struct.pack("<I", VERSION + 1) + sound[12:])
    outcome = fsc("ask", QUESTION, "--facts", indexed)
    assert outcome.code == 2 and "newer" in outcome.err and "upgrade fsc" in outcome.err


def test_a_changed_source_is_warned_of_but_not_a_touched_or_moved_one(fsc, indexed, tmp_path):
    os.utime("facts.csv", (0, 0))
    Path("moved").mkdir()
    for file in ("facts.csv", indexed):
        shutil.move(file, "moved")
    assert fsc("ask", QUESTION, "--facts=moved/facts.fsci").err == ""
    Path("moved/facts.csv").write_text(CHAIN.replace("smoke", "ashes"))
    outcome = fsc("ask", QUESTION, "--facts=moved/facts.fsci")
    assert "out of date" in outcome.err and "facts.csv has changed" in outcome.err
    assert outcome.code == 0 and "smoke" in outcome.out


def test_files_that_come_to_a_folder_or_leave_it_are_warned_of(tmp_path):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text(CHAIN)
    for _ in range(2):  # the second time, the index lies in the folder that is indexed
        build_index([tmp_path], tmp_path / "all.fsci", Reading())
    (tmp_path / "b.csv").rename(tmp_path / "c.csv")
    with pytest.warns(InputWarning, match=r"b\.csv is gone; .*c\.csv is new"):
        load_facts(tmp_path / "all.fsci")


def test_a_change_that_waits_in_a_databases_log_is_warned_of(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as db:
        db.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2)"
        )
        build_index([f"sqlite:///{tmp_path}/shop.db?password=hunter2"], tmp_path / "x", Reading())
        assert b"hunter2" not in (tmp_path / "x").read_bytes()
        db.executescript("INSERT INTO t VALUES (3, 4)")
        with pytest.warns(InputWarning, match="has changed"):
            load_facts(tmp_path / "x")


def test_an_index_joins_other_sources_but_yields_to_its_own(indexed):
    Path("more.csv").write_text("head,relation,tail\nsmoke,causes,alarm\n")
    both = load_facts(indexed, "more.csv")
    assert both.digest() == load_facts("facts.csv", "more.csv").digest()
    assert both.origin(("fire", "causes", "smoke")) == "facts.csv line 3"
    Path("facts.csv").write_text(CHAIN.replace("smoke", "ashes"))
    with pytest.warns(InputWarning, match="left out this index"):
        assert "smoke" not in load_facts("facts.csv", indexed).names


def test_an_option_that_came_too_late_is_refused(fsc, indexed):
    outcome = fsc("ask", QUESTION, "--facts", indexed, "--infer")
    assert outcome.code == 2 and "not built with --infer" in outcome.err


def test_a_lane_may_hold_an_index(fsc):
    shutil.copytree(BUNDLED["incidents"], "lane")
    fsc("index", "--facts=lane/facts.csv", "--out=lane/facts.fsci")
    shutil.move("lane/facts.csv", "elsewhere.csv")
    with pytest.warns(InputWarning, match="is gone"):
        lane = load_lane(Path("lane"))
    assert lane.facts.index_file and lane.facts.digest() == load_facts("elsewhere.csv").digest()


def test_a_failed_build_leaves_the_old_index_and_nothing_else(fsc, indexed):
    before = indexed.read_bytes()
    Path("facts.csv").write_text(CHAIN + "smoke,causes,\n")
    assert fsc("index", "--facts=facts.csv", "--out", indexed).code == 2
    assert indexed.read_bytes() == before
    assert sorted(file.name for file in Path().iterdir()) == ["facts.csv", "facts.fsci"]


@pytest.mark.parametrize("out", ["facts.csv", "other.csv", ".", "no/such.fsci"])
def test_an_index_overwrites_no_data(fsc, indexed, out):
    Path("other.csv").write_text(CHAIN)
    assert fsc("index", "--facts=facts.csv", "--out", out).code == 2
    assert Path("facts.csv").read_text() == Path("other.csv").read_text() == CHAIN
