"""Flows on real Prefect servers, workers and Dask workers, all on loopback."""

import json
import os
import re
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import psutil
import pytest
from support import BIN, ROOT, SHARED, command, copy_of_incidents, edit, eventually

pytestmark = pytest.mark.prefect

HASHES = "SELECT count(*), count(DISTINCT trace_hash) FROM turns GROUP BY case_id, leg"


def test_with_no_server_each_turn_is_a_recorded_task(fsc):
    lane, count = (SHARED / "data" / "plant", 150) if SHARED.is_dir() else ("incidents", 30)
    home = Path("prefect").resolve()
    done = command("fsc", "run", lane, "--json", env={"PREFECT_HOME": str(home)})
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    assert json.loads(done.stdout)["metrics"]["pass_rate"] == 1
    with closing(sqlite3.connect(home / "prefect.db")) as db:
        tasks = db.execute("SELECT state_type, count(*) FROM task_run GROUP BY 1").fetchall()
    assert tasks == [("COMPLETED", count)]
    fsc.run(lane)
    assert set(fsc.sql(HASHES)) == {(2, 1)}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The address of `fsc serve`. At the end, Ctrl-C must stop all that it started."""
    folder = tmp_path_factory.mktemp("served")
    log = folder / "log"
    with log.open("w") as file:
        process = subprocess.Popen(
            [BIN / "fsc", "serve", "--port", "0", "--cron", "0 0 29 2 *"],
            cwd=folder,
            stdout=file,
            stderr=subprocess.STDOUT,
        )
    try:
        found = eventually(
            lambda: re.search(r"PREFECT_API_URL=(\S+)", log.read_text()) or process.poll()
        )
        assert process.poll() is None, log.read_text()
        yield found[1]
        children = psutil.Process(process.pid).children(recursive=True)
    finally:
        process.send_signal(signal.SIGINT)
        status = process.wait(60)
    assert (status, len(children) >= 2) == (0, True)
    assert psutil.wait_procs(children, timeout=10)[1] == []


def deployment_run(url, name, **parameters):
    parameters["warehouse"] = str(Path("fsc.duckdb").resolve())
    given = [part for k, v in parameters.items() for part in ("-p", f"{k}={json.dumps(v)}")]
    watch = ("--watch", "--watch-interval", "1")
    return command(
        "prefect", "deployment", "run", name, *given, *watch, env={"PREFECT_API_URL": url}
    )


def listed(url, what):
    return httpx.post(f"{url}/{what}/filter", trust_env=False).raise_for_status().json()


def test_a_sweep_of_a_users_lane_lands_from_prefect_deployment_run(fsc, served):
    lanes = [str(copy_of_incidents())]
    done = deployment_run(served, "sweep/default", lanes=lanes, turns_per_task=10)
    assert done.returncode == 0, done.stdout + done.stderr
    assert fsc.sql("SELECT count(DISTINCT leg), count(*) FROM turns") == [(13, 13 * 30)]
    artifacts = {
        artifact["key"].split("-")[1]: artifact for artifact in listed(served, "artifacts")
    }
    assert {"metric": "pass_rate", "value": 1} in json.loads(artifacts["metrics"]["data"])
    assert "any_fact" in artifacts["ablation"]["data"]


def test_a_failed_check_fails_the_nightly_flow_which_still_writes_its_report(fsc, served):
    broken, lane = copy_of_incidents("broken"), copy_of_incidents()
    fsc("run", broken, lane, "--inline")
    edit(broken / "facts.csv", "HTTP 503,means,service unavailable\n", "HTTP 503,means,\n")
    edit(lane / "facts.csv", "HTTP 503,means,service unavailable\n", "")
    assert deployment_run(served, "nightly/default", lanes=[str(broken), str(lane)]).returncode == 1
    messages = [run["state"]["message"] for run in listed(served, "flow_runs")]
    assert f"{broken}: run_unfinished; {lane}: case_regressed" in messages
    page = Path("report.html").read_text()
    assert "service unavailable" in page and "the tail is empty" in page
    assert [verdict["passed"] for verdict in fsc("check", "--json").rows] == [False, False]
    assert not list(Path("fsc.duckdb.pending").iterdir())


def test_two_dask_workers_give_the_local_hashes_and_get_the_facts_once(fsc, served):
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        arguments = ("run", "incidents", "--dask", cluster.scheduler_address, "--turns-per-task", 3)
        done = command("fsc", *arguments, env={"PREFECT_API_URL": served})
        assert done.returncode == 0, done.stderr
        assert len(client.get_events("fsc-lane-loaded")) == 2
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
        assert sum(executed.values()) == 10 and min(executed.values()) > 0
        parameters = {"dask_address": cluster.scheduler_address, "turns_per_task": 15}
        done = deployment_run(served, "lane/default", lanes=["incidents"], **parameters)
        assert done.returncode == 0, done.stdout + done.stderr
    fsc.run("incidents")
    assert set(fsc.sql(HASHES)) == {(3, 1)}


def test_prefect_yaml_deploys_what_serve_does(fsc, served):
    def deployed():
        return {
            (each["entrypoint"], each["name"], each["work_pool_name"], len(each["schedules"]))
            for each in listed(served, "deployments")
        }

    from_serve = deployed()
    for deployment in listed(served, "deployments"):
        httpx.delete(f"{served}/deployments/{deployment['id']}", trust_env=False).raise_for_status()
    Path("prefect.yaml").write_text((ROOT / "prefect.yaml").read_text())
    done = command("prefect", "--no-prompt", "deploy", "--all", env={"PREFECT_API_URL": served})
    assert done.returncode == 0, done.stdout + done.stderr
    assert deployed() == from_serve
    assert deployment_run(served, "lane/default", lanes=["dev"]).returncode == 0
    assert fsc.sql("SELECT lane, status FROM runs") == [("dev", "complete")]


def test_analytics_are_off_unless_the_user_has_chosen():
    script = "import fsc_flows, os; print(os.environ['DO_NOT_TRACK'])"
    assert os.environ["PREFECT_SERVER_ANALYTICS_ENABLED"] == "false"
    assert command("python", "-c", script, env={"DO_NOT_TRACK": "0"}).stdout == "0\n"
