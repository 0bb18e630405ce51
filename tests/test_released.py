"""What 0.1.0 stored, and a program written against it. released/make.py says how they were made."""

import json
import runpy
import shutil
import tarfile
from pathlib import Path

import duckdb
import pytest

from fsc_evals.lanes import BUNDLED

RELEASED = Path(__file__).parent / "released"
PRINTED = dict(map(json.loads, (RELEASED / "program.jsonl").read_text("utf-8").splitlines()))
OWN_TABLES = ("schema_version", "loaded_batches")


def unpack(*, waiting=False):
    with tarfile.open(RELEASED / "warehouse.tar.xz") as archive:
        archive.extractall(filter="data")
    if not waiting:
        shutil.rmtree("fsc.duckdb.pending")


def released_rows(queries=None):
    """For each released table and view, its columns and its rows as DuckDB itself reads them."""
    with duckdb.connect("fsc.duckdb", read_only=True) as db:
        tables = db.sql("SELECT name, column_names FROM (SHOW ALL TABLES)").fetchall()
        db.execute("SET TimeZone = 'UTC'")
        queries = queries or [
            f"SELECT [{', '.join(f'{column}::VARCHAR' for column in columns)}] FROM {table}"
            for table, columns in tables
            if table not in OWN_TABLES
        ]
        return {query: {tuple(row) for (row,) in db.sql(query).fetchall()} for query in queries}


@pytest.fixture(scope="module")
def results():
    return json.loads(json.dumps(dict(runpy.run_path(RELEASED / "program.py")["results"]())))


@pytest.mark.parametrize("name", PRINTED)
def test_the_program_gives_what_it_gave(results, name):
    assert results[name] == PRINTED[name]


def test_the_warehouse_opens_whole(fsc):
    unpack()
    before = released_rows()
    assert len(before) == 14 and all(before.values())
    for query, rows in before.items():
        assert {tuple(row) for (row,) in fsc.sql(query)} == rows
    fsc.run("dev")
    for query, rows in before.items():
        assert {tuple(row) for (row,) in fsc.sql(query)} >= rows


def test_waiting_runs_land_and_every_stored_turn_replays(fsc):
    unpack(waiting=True)
    runs = fsc.sql("SELECT run_id, status FROM runs ORDER BY started_at")
    assert [status for _, status in runs] == ["complete"] * 6 + ["failed"]
    replays = [fsc("replay", "--run", run_id, "--json").rows[0] for run_id, _ in runs]
    assert [replay["differences"] for replay in replays] == [[]] * 7
    reread = {turn["case_id"] for replay in replays for turn in replay.get("reread", [])}
    refused = "SELECT DISTINCT case_id FROM turns WHERE refusal_reason != 'empty_region'"
    assert reread <= {case_id for (case_id,) in fsc.sql(refused)}
    assert [replay["turns"] for replay in replays] == [120, 234, 72, 72, 48, 32, 5]


def test_the_accepted_baseline_still_holds(fsc, monkeypatch):
    unpack()
    ((accepted,),) = fsc.sql(
        "SELECT run_id FROM accepted_runs JOIN runs USING (run_id) WHERE lane = 'shop'"
    )
    shutil.copytree(RELEASED / "shop", "shop")
    facts = Path("shop/facts.csv")
    facts.write_text(facts.read_text("utf-8").replace("search,depends_on,db02\n", ""), "utf-8")
    monkeypatch.setitem(BUNDLED, "shop", Path("shop").resolve())
    run_id = fsc.run("shop")["run_id"]
    (verdict,) = fsc("check", run_id, "--json").rows
    fired = {finding["check_name"] for finding in verdict["findings"] if finding["row_count"]}
    assert verdict["baseline_run_id"] == accepted
    assert not fired & {"case_regressed", "hash_changed"}
    digests = "SELECT DISTINCT facts_digest, pack_digest, cases_digest FROM runs"
    assert len(fsc.sql(f"{digests} WHERE run_id IN ('{accepted}', '{run_id}')")) == 1
