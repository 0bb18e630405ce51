import json
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import BIN, command, edit, eventually

from fsc_warehouse import database

ONCE_EACH = "SELECT count(*), count(DISTINCT (case_id, leg)) FROM turns"


@contextmanager
def notebook(read_only=False):
    script = f"import duckdb; db = duckdb.connect('fsc.duckdb', {read_only}); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", script], **pipes) as process:
        process.stdout.readline()
        yield
        process.communicate(b"\n")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.2)


def long_lane(count):
    Path("lane").mkdir()
    Path("lane/facts.csv").write_text("".join(f"n{i},causes,n{i + 1}\n" for i in range(60)))
    case = {"prompt": "What does n0 cause?", "expected_endpoint": "n60"}
    Path("lane/cases.jsonl").write_text((json.dumps(case) + "\n") * count)
    return Path("lane")


def test_a_run_against_a_locked_warehouse_lands_with_the_next_command(fsc, impatient):
    fsc.run("dev")
    with notebook():
        outcome = fsc("run", "incidents", "--inline", "--json")
        assert (outcome.code, outcome.rows[0]["metrics"]["pass_rate"]) == (0, 1)
        assert "fsc.duckdb.pending" in outcome.err
        assert "locked" in fsc("sql", "FROM runs").err
    assert fsc.sql("SELECT status FROM runs") == [("complete",)] * 2
    assert not list(Path("fsc.duckdb.pending").iterdir())


def test_beside_a_reader_a_query_says_what_it_leaves_out(fsc, impatient):
    fsc.run("dev")
    with notebook(read_only=True):
        fsc.run("dev")
        outcome = fsc("sql", "FROM runs", "--json")
    assert (len(outcome.rows), "left out" in outcome.err) == (1, True)


def test_loading_the_same_results_twice_adds_nothing(fsc, impatient):
    fsc.run("dev")
    with notebook():
        fsc.run("incidents")
    shutil.copytree("fsc.duckdb.pending", "kept")
    first = fsc.sql(ONCE_EACH)
    shutil.copytree("kept", "fsc.duckdb.pending", dirs_exist_ok=True)
    assert fsc.sql(ONCE_EACH) == first == [(152, 152)]


def test_runs_at_once_all_land(fsc):
    arguments = [BIN / "fsc", "run", "incidents", "--inline"]
    runs = [subprocess.Popen(arguments, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [run.wait(120) for run in runs] == [0, 0, 0]
    assert fsc.sql("SELECT count(*) FROM turns GROUP BY run_id") == [(120,)] * 3
    assert fsc.sql("SELECT count(*) FROM facts") == [(61,)]


def test_a_killed_run_shows_as_unfinished_and_resumes_with_each_case_once(fsc):
    lane, count = long_lane(1500), 1500
    with subprocess.Popen([BIN / "fsc", "run", lane, "--inline"]) as process:
        eventually(lambda: list(Path().glob("fsc.duckdb.pending/*/0*/turns.parquet")))
        process.kill()
    ((run_id, status),) = fsc.sql("SELECT run_id, status FROM runs")
    assert status == "running"
    assert 0 < fsc.sql(ONCE_EACH)[0][0] < 4 * count
    assert "error: run_unfinished" in fsc("check").out

    edit(lane / "facts.csv", "n0,", "m0,")
    refused = fsc("run", "--resume", run_id, "--inline")
    assert (refused.code, "its facts changed" in refused.err) == (2, True)
    edit(lane / "facts.csv", "m0,", "n0,")

    resumed = fsc.run("--resume", run_id)
    assert (resumed["run_id"], resumed["metrics"]["chain_dependent_count"]) == (run_id, count)
    assert fsc.sql(ONCE_EACH) == [(4 * count, 4 * count)]
    assert fsc.sql("SELECT status FROM runs") == [("complete",)]
    assert "run_unfinished" not in fsc("check").out


@pytest.mark.parametrize(("room", "advice"), [(2_000, "--resume"), (40_000, "results wait")])
def test_a_disk_that_takes_no_more_is_a_clear_error_and_loses_nothing(fsc, room, advice):
    fsc.run("dev")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    full = command("fsc", "run", "incidents", "--inline", preexec_fn=limit)
    assert (full.returncode, full.stderr.count("\n")) == (2, 1)
    assert "File too large" in full.stderr and advice in full.stderr
    if advice == "--resume":
        fsc.run("--resume", full.stderr.split()[-1])
    assert fsc.sql(ONCE_EACH) == [(152, 152)]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM turns",
        "SELECT 1; DROP TABLE turns",
        "CREATE OR REPLACE TABLE turns AS SELECT 1",
        "COPY (SELECT 1) TO 'fsc.duckdb'",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO 'fsc.duckdb'",
        "USE memory; DETACH warehouse; ATTACH 'fsc.duckdb' AS w; DELETE FROM w.turns",
    ],
)
def test_sql_cannot_change_the_history(fsc, statement):
    fsc.run("dev")
    before = Path("fsc.duckdb").read_bytes()
    assert fsc("sql", statement).code == 2
    assert Path("fsc.duckdb").read_bytes() == before


def test_a_newer_warehouse_is_refused_and_left_untouched(fsc, tamper, impatient):
    fsc.run("dev")
    tamper("UPDATE schema_version SET version = 99")
    before = Path("fsc.duckdb").read_bytes()
    with notebook(read_only=False):
        fsc.run("dev")  # it cannot see the version, so its results wait
    for arguments in (["run", "dev", "--inline"], ["sql", "FROM runs"], ["check"]):
        outcome = fsc(*arguments)
        assert (outcome.code, "upgrade fsc" in outcome.err) == (2, True)
    assert Path("fsc.duckdb").read_bytes() == before


def test_a_file_that_is_no_warehouse_is_refused_before_the_run(fsc):
    Path("notes.csv").write_text("a,b\n1,2\n")
    assert fsc("run", "dev", "--inline", "--warehouse", "notes.csv").code == 2
    assert [file.name for file in Path().iterdir()] == ["notes.csv"]


def test_any_path_can_be_the_warehouse(fsc, monkeypatch):
    monkeypatch.setenv("FSC_WAREHOUSE", "it's [a]*/leg=x/runs.csv")
    fsc.run("dev")
    assert fsc.sql(ONCE_EACH) == [(32, 32)]


def test_the_file_is_one_that_older_clients_open(fsc):
    fsc.run("dev")
    fsc("check")
    # Bytes 12 to 20 hold the storage version; 64 is that of DuckDB 1.0.
    assert int.from_bytes(Path("fsc.duckdb").read_bytes()[12:20], "little") == 64
