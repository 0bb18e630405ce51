"""`fsc serve`, stopped in each way and started again after some nights."""

import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from nights import serving
from support import eventually

pytestmark = pytest.mark.prefect


def scheduled(served):
    return [run for run in served.listed("flow_runs") if run["state_type"] == "SCHEDULED"]


def let_nights_pass(home, runs):
    """Make the runs overdue, as they are when the machine has been off or asleep."""
    (database,) = home.glob("fsc/serve-*/prefect.db")
    with closing(sqlite3.connect(database, timeout=30)) as db, db:
        for day, run in enumerate(runs, 1):
            times = "expected_start_time = ?1, next_scheduled_start_time = ?1"
            due = f"2020-01-0{day} 02:00:00.000000"
            db.execute(f"UPDATE flow_run SET {times} WHERE id = ?2", [due, run["id"]])
            details = "state_details = json_set(state_details, '$.scheduled_time', ? || 'Z')"
            db.execute(f"UPDATE flow_run_state SET {details} WHERE id = ?", [due, run["state_id"]])


def ended(served, count):
    """The states of the runs whose time has come, once `count` of them have ended."""

    def states():
        runs = [run for run in served.listed("flow_runs") if run["end_time"] or run["start_time"]]
        return sum(bool(run["end_time"]) for run in runs) >= count and runs

    return sorted(run["state_name"] for run in eventually(states))


def test_missed_nights_become_one_night_with_the_present_parameters(fsc):
    folder, yearly = Path.cwd(), ("--cron", "0 2 1 1 *")
    home = folder / "prefect"
    env = {
        "PREFECT_HOME": str(home),
        "PREFECT_SERVER_SERVICES_SCHEDULER_LOOP_SECONDS": "1",
        "PREFECT_SERVER_SERVICES_SCHEDULER_MAX_SCHEDULED_TIME": "P9999D",
    }
    with serving(folder, "incidents", *yearly, env=env, stop_with=signal.SIGHUP) as served:
        missed = eventually(lambda: scheduled(served))
    assert len(missed) == 3
    let_nights_pass(home, missed)

    with serving(folder, "dev", *yearly, env=env, stop_with=signal.SIGKILL) as served:
        assert ended(served, 1) == ["Completed"]
        assert fsc.sql("SELECT lane FROM runs") == [("dev",)]

        # Two more nights pass while the worker is away, and the lanes are deployed anew.
        served.call("PATCH", "/work_pools/fsc", json={"is_paused": True})
        let_nights_pass(home, eventually(lambda: scheduled(served))[:2])
        (nightly,) = [each for each in served.listed("deployments") if each["schedules"]]
        kept = ("name", "flow_id", "entrypoint", "work_pool_name", "job_variables")
        anew = {
            **{name: nightly[name] for name in kept},
            "parameters": nightly["parameters"] | {"lanes": ["public/v1"]},
            "schedules": [{"schedule": nightly["schedules"][0]["schedule"]}],
        }
        served.call("POST", "/deployments/", json=anew)
        served.call("PATCH", "/work_pools/fsc", json={"is_paused": False})
        assert ended(served, 4) == ["Completed", "Completed", "Skipped", "Skipped"]
        assert fsc.sql("SELECT lane FROM runs ORDER BY started_at") == [("dev",), ("public/v1",)]
