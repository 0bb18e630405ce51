"""A format-1 warehouse: read as it is, and migrated whole or not at all."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from support import command
from test_nothing_lost import impatient, notebook  # noqa: F401
from test_released import released_rows, unpack

from fsc_warehouse.schema import SCHEMA_VERSION, migration

# Runs the first statements of a migration, and dies without closing the file.
CRASH = """
import duckdb, os, sys
db = duckdb.connect("fsc.duckdb")
for statement in db.extract_statements(sys.stdin.read())[: int(sys.argv[1])]:
    db.execute(statement.query)
os._exit(9)
"""
STATEMENTS = len(duckdb.extract_statements(migration(1)))


def stored_format():
    with duckdb.connect("fsc.duckdb", read_only=True) as db:
        return db.sql("SELECT version FROM schema_version").fetchall()[0][0]


def shape(fsc, *options):
    query = "SELECT name, column_names, column_types FROM (SHOW ALL TABLES) ORDER BY name"
    return fsc("sql", query, "--json", *options).rows


def test_reading_leaves_an_old_file_as_it_is(fsc):
    unpack()
    before = Path("fsc.duckdb").read_bytes()
    assert fsc.sql("SELECT DISTINCT query, reading FROM case_turns") == [(None, None)]
    first, second = fsc.sql("SELECT run_id FROM runs WHERE lane = 'shop' ORDER BY started_at")[1:]
    assert "removed fact: search —depends_on→ db02" in fsc("compare", *first, *second).out
    assert Path("fsc.duckdb").read_bytes() == before


def test_a_migrated_file_has_the_shape_of_a_new_one(fsc):
    unpack()
    fsc.run("dev")
    fsc.run("dev", "--warehouse", "new.duckdb")
    assert stored_format() == SCHEMA_VERSION
    assert shape(fsc) == shape(fsc, "--warehouse", "new.duckdb")
    assert int.from_bytes(Path("fsc.duckdb").read_bytes()[12:20], "little") == 64  # DuckDB 1.0


@pytest.mark.parametrize("done", [STATEMENTS // 2, STATEMENTS - 1, STATEMENTS])
def test_a_crash_leaves_the_old_format_or_the_new_and_every_row(fsc, done):
    unpack()
    before = released_rows()
    crash = subprocess.run([sys.executable, "-c", CRASH, str(done)], input=migration(1), text=True)
    assert crash.returncode == 9
    assert stored_format() == (SCHEMA_VERSION if done == STATEMENTS else 1)
    assert released_rows(before) == before
    fsc.run("dev")
    assert all(rows >= before[query] for query, rows in released_rows(before).items())


def test_a_full_disk_leaves_the_old_file_whole(fsc):
    unpack()
    before = released_rows()

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    full = command("fsc", "check", preexec_fn=limit)
    assert (full.returncode, "left as it was" in full.stderr) == (2, True)
    assert (stored_format(), released_rows()) == (1, before)


@pytest.mark.usefixtures("impatient")
def test_an_old_file_that_a_notebook_reads_is_checked_and_migrated_later(fsc):
    unpack()
    with notebook(read_only=True):
        run_id = fsc.run("dev")["run_id"]
        outcome = fsc("check")
    assert "shop: passed" in outcome.out and "findings are not stored" in outcome.err
    assert stored_format() == 1
    assert (run_id,) in fsc.sql("SELECT run_id FROM runs")


def test_a_read_only_old_file_is_read_and_refuses_a_run(fsc, monkeypatch):
    unpack(waiting=True)
    before = Path("fsc.duckdb").read_bytes()
    Path("fsc.duckdb").chmod(0o444)
    if os.geteuid() == 0:  # root may write to anything
        monkeypatch.setattr(os, "access", lambda path, _: bool(Path(path).stat().st_mode & 0o200))
    outcome = fsc("check")
    assert "shop: passed" in outcome.out and "is read-only, so the results" in outcome.err
    refused = fsc("run", "dev", "--inline")
    assert (refused.code, "fsc.duckdb is read-only" in refused.err) == (2, True)
    assert Path("fsc.duckdb").read_bytes() == before
