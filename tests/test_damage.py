"""Waiting files that are not as they were written."""

import random
import resource
import shutil
from pathlib import Path

import pytest
from support import command
from test_released import unpack

from fsc_flows.runs import running
from fsc_warehouse.damage import verify
from fsc_warehouse.spool import DamagedError, spools

PENDING = Path("fsc.duckdb.pending")


@pytest.fixture
def waiting(fsc, monkeypatch):
    """The folder of a run of `incidents` that waits beside one of `dev`."""
    monkeypatch.setattr(running, "land", lambda path: None)
    fsc.run("dev")
    return PENDING / fsc.run("incidents")["run_id"]


def flip_a_bit(file, rng):
    data = bytearray(file.read_bytes())
    data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    file.write_bytes(data)


def test_any_flipped_bit_is_found(waiting):
    rng = random.Random(0)
    (spool,) = [spool for spool in spools(Path("fsc.duckdb")) if spool.folder == waiting]
    for file in [waiting / "run.json", *sorted(waiting.glob("0*/*"))] * 20:
        whole = file.read_bytes()
        flip_a_bit(file, rng)
        with pytest.raises(DamagedError):
            verify(spool, spool.read_run(), spool.batches())
        file.write_bytes(whole)
    verify(spool, spool.read_run(), spool.batches())


@pytest.mark.parametrize(
    ("pattern", "harm"),
    [
        ("*/turns.parquet", lambda file: flip_a_bit(file, random.Random(0))),
        ("*/turns.parquet", Path.unlink),
        ("*/lane_metrics.parquet", lambda file: shutil.rmtree(file.parent)),
        ("run.json", lambda file: file.write_text("")),
        ("run.json", Path.unlink),
    ],
)
def test_a_damaged_run_is_set_aside_and_shown_as_failed(fsc, waiting, pattern, harm):
    harm(next(waiting.glob(pattern)))
    outcome = fsc("check")
    assert outcome.code == 1 and "incidents: FAILED" in outcome.out
    assert "damaged" in outcome.err and f"fsc.duckdb.damaged/{waiting.name}" in outcome.err
    assert Path("fsc.duckdb.damaged", waiting.name, "00000000/facts.parquet").exists()
    query = "SELECT lane, status, count(leg) FROM runs LEFT JOIN turns USING (run_id) GROUP BY ALL"
    assert sorted(fsc.sql(query)) == [("dev", "complete", 32), ("incidents", "failed", 0)]
    assert fsc("sql", "FROM runs").err == ""


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_bytes(b"PAR1" * 50)])
def test_so_is_one_that_the_release_left_waiting(fsc, harm):
    unpack(waiting=True)
    harm(min(PENDING.glob("*/*/turns.parquet")))
    assert fsc.sql("SELECT status, error LIKE '%damaged%' FROM runs WHERE lane = 'dev'") == [
        ("failed", True)
    ]
    assert fsc.sql("SELECT count(*) FROM turns WHERE run_id = (SELECT max(run_id) FROM runs)") == [
        (5,)
    ]


def test_a_full_disk_at_the_first_run_leaves_no_stub(fsc, waiting):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    full = command("fsc", "sql", "FROM runs", preexec_fn=limit)
    assert (full.returncode, full.stderr.count("\n")) == (2, 1)
    assert "File too large" in full.stderr
    assert not any(file.stat().st_size for file in Path().glob("fsc.duckdb*") if file.is_file())
    assert fsc.sql("SELECT status FROM runs") == [("complete",)] * 2


def test_an_empty_file_is_no_obstacle(fsc):
    Path("fsc.duckdb").touch()
    fsc.run("dev")
    assert fsc.sql("SELECT status FROM runs") == [("complete",)]
