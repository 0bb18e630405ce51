"""A user's nights: from `fsc init` to a message, and `fsc serve` stopped and started again."""

import os
import shlex
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from nights import NEVER, SECRET, Listener, sbom, serving
from support import command, eventually

pytestmark = pytest.mark.prefect

NEEDS = {"shop": ["web", "log"], "web": ["router"], "router": [], "log": []}


@pytest.fixture(scope="module")
def listener():
    with Listener() as listener:
        yield listener


@pytest.fixture(scope="module")
def deps(tmp_path_factory, listener):
    """The two commands: `fsc init`, and the one that it prints."""
    folder = tmp_path_factory.mktemp("deps")
    (folder / "bom.json").write_text(sbom(NEEDS))
    made = command("fsc", "init", "deps", "--facts", "bom.json", cwd=folder)
    assert made.returncode == 0, made.stderr
    program, name, *lanes = shlex.split(made.stdout.splitlines()[-1])
    assert (program, name) == ("fsc", "serve")
    arguments = (*lanes, "--cron", NEVER, "--notify", listener.url)
    with serving(folder, *arguments, stop_with=signal.SIGTERM) as served:
        yield served
    files = [*folder.rglob("*"), *Path(os.environ["PREFECT_HOME"]).rglob("*")]
    assert [file for file in files if file.is_file() and SECRET.encode() in file.read_bytes()] == []


@pytest.fixture
def posts(listener):
    listener.status, listener.posts = 200, []
    return listener.posts


def test_a_new_package_is_told_with_the_chain_that_brought_it(deps, posts):
    (deps.log.parent / "bom.json").write_text(sbom(NEEDS | {"router": ["leftpad"], "leftpad": []}))
    assert deps.run("nightly/default").returncode == 1
    (post,) = posts
    assert (post["title"], post["type"]) == ("fsc: deps changed", "failure")
    assert "gained leftpad" in post["message"]
    chain = "shop —depends_on→ web; web —depends_on→ router; router —depends_on→ leftpad"
    assert f"leftpad comes by: {chain}" in post["message"]
    assert "leftpad" in Path(post["message"].rpartition("Report: ")[2]).read_text()


def test_a_night_that_cannot_run_is_told_and_a_failed_delivery_logged(deps, listener, posts):
    listener.status = 500
    assert deps.run("nightly/default", checks="nowhere").returncode == 1
    (post,) = posts
    assert post["title"] == "fsc: the night could not run" and "nowhere" in post["message"]
    assert "notification URL 1 (JSON) did not take the message" in deps.log.read_text()


def test_a_night_whose_process_is_killed_is_told(deps, posts):
    (nightly,) = nights_of(deps)
    deps.call("POST", f"/deployments/{nightly['id']}/create_flow_run", json={})
    eventually(lambda: any(run["state_type"] == "RUNNING" for run in deps.listed("flow_runs")))
    under_serve = psutil.Process(deps.process.pid).children(recursive=True)
    (flow,) = [each for each in under_serve if "prefect.engine" in each.cmdline()]
    flow.kill()
    (post,) = eventually(lambda: posts)
    assert post["title"] == "fsc: the night could not run" and "Lanes: deps" in post["message"]


def nights_of(served):
    return [each for each in served.listed("deployments") if each["schedules"]]


def test_serving_a_warehouse_twice_at_one_port_is_refused(deps):
    again = command("fsc", "serve", "--port", 0, cwd=deps.log.parent)
    assert again.returncode == 2 and "another `fsc serve` has" in again.stderr


def scheduled(served):
    return [run for run in served.listed("flow_runs") if run["state_type"] == "SCHEDULED"]


def let_nights_pass(runs):
    """Make the runs overdue, as they are when the machine has been off or asleep."""
    times = "expected_start_time = ?1, next_scheduled_start_time = ?1"
    state = "state_details = json_set(state_details, '$.scheduled_time', ?1 || 'Z')"
    for database in Path(os.environ["PREFECT_HOME"]).glob("fsc/serve-*/prefect.db"):
        with closing(sqlite3.connect(database, timeout=30)) as db, db:
            for day, run in enumerate(runs, 1):
                due = f"2020-01-0{day} 02:00:00.000000"
                db.execute(f"UPDATE flow_run SET {times} WHERE id = ?2", [due, run["id"]])
                db.execute(
                    f"UPDATE flow_run_state SET {state} WHERE id = ?2", [due, run["state_id"]]
                )


def ended(served, count):
    """The states of the runs whose time has come, once `count` of them have ended."""

    def states():
        runs = [run for run in served.listed("flow_runs") if run["end_time"] or run["start_time"]]
        return sum(bool(run["end_time"]) for run in runs) >= count and runs

    return sorted(run["state_name"] for run in eventually(states))


def test_a_second_serve_makes_up_its_missed_nights_once_and_leaves_the_first_alone(fsc, deps):
    folder, yearly = Path.cwd(), ("--cron", "0 2 1 1 *")
    env = {
        "PREFECT_SERVER_SERVICES_SCHEDULER_LOOP_SECONDS": "1",
        "PREFECT_SERVER_SERVICES_SCHEDULER_MAX_SCHEDULED_TIME": "P9999D",
    }
    with serving(folder, "incidents", *yearly, env=env, stop_with=signal.SIGHUP) as served:
        missed = eventually(lambda: scheduled(served))
    assert len(missed) == 3
    assert [each["parameters"]["lanes"] for each in nights_of(deps)] == [["deps"]]
    let_nights_pass(missed)

    with serving(folder, "dev", *yearly, env=env, stop_with=signal.SIGKILL) as served:
        assert ended(served, 1) == ["Completed"]
        assert fsc.sql("SELECT lane FROM runs") == [("dev",)]

        # Two more nights pass while the worker is away, and the lanes are deployed anew.
        served.call("PATCH", "/work_pools/fsc", json={"is_paused": True})
        let_nights_pass(eventually(lambda: scheduled(served))[:2])
        (nightly,) = nights_of(served)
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
