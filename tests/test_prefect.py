"""Flows on real Prefect servers, workers and Dask workers, all on loopback."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from nights import NEVER, RETRIES, Listener, serving
from support import BIN, ROOT, SHARED, command, copy_of_incidents, edit, eventually

pytestmark = pytest.mark.prefect

HASHES = "SELECT count(*), count(DISTINCT trace_hash) FROM turns GROUP BY case_id, leg"


def test_a_temporary_server_records_each_turn_once_whatever_the_users_settings(fsc):
    lane, count = (SHARED / "data" / "plant", 150) if SHARED.is_dir() else ("incidents", 30)
    Path("failing").mkdir()
    Path("failing/cases.jsonl").write_text('{"prompt": "Why?", "expected_answers": ["a"]}')
    home = Path("prefect").resolve()
    home.mkdir()
    profile = f'PREFECT_API_DATABASE_CONNECTION_URL = "sqlite+aiosqlite:///{home}/other.db"'
    (home / "profiles.toml").write_text(f'active = "mine"\n[profiles.mine]\n{profile}')
    (home / "prefect.db").touch()
    with Listener(status=502) as proxy:
        env = {"PREFECT_HOME": str(home), **RETRIES, **proxy.as_proxy()}
        done = command("fsc", "run", lane, "failing", "--json", env=env)
    assert (done.returncode, proxy.posts) == (1, []), done.stderr
    assert "Traceback" not in done.stderr
    assert [json.loads(line)["metrics"]["pass_rate"] for line in done.stdout.splitlines()] == [1, 0]
    assert {file.name for file in home.iterdir()} == {"fsc", "prefect.db", "profiles.toml"}
    assert (home / "prefect.db").read_bytes() == b""
    with closing(sqlite3.connect(*home.glob("fsc/*/prefect.db"))) as db:
        tasks = db.execute("SELECT state_type, count(*) FROM task_run GROUP BY 1").fetchall()
    assert tasks == [("COMPLETED", count + 1)]
    fsc("run", lane, "failing", "--inline")
    assert set(fsc.sql(HASHES)) == {(2, 1)}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """`fsc serve` for a user who has a proxy, and retries by default."""
    with Listener(status=502) as proxy:
        env = {**RETRIES, **proxy.as_proxy()}
        with serving(tmp_path_factory.mktemp("served"), "--cron", NEVER, env=env) as served:
            yield served
    assert proxy.posts == []


def deployment_run(served, name, **parameters):
    return served.run(name, warehouse=str(Path("fsc.duckdb").resolve()), **parameters)


@pytest.mark.parametrize("how", [["--inline"], []], ids=["inline", "tasks"])
def test_sigterm_says_how_to_resume(fsc, served, how):
    Path("facts.csv").write_text("a,causes,b\n")
    Path("cases.txt").write_text("What does a cause?\n" * 20_000)
    run = ["run", "--cases", "cases.txt", "--facts", "facts.csv", "--turns-per-task", "1", *how]
    env = {**os.environ, "PREFECT_API_URL": served.url}
    process = subprocess.Popen([BIN / "fsc", *run], env=env, stderr=subprocess.PIPE, text=True)
    eventually(lambda: list(Path().glob("*.pending/*/0*")) or process.poll())
    process.terminate()
    said = process.communicate(timeout=60)[1]
    ((run_id, status),) = fsc.sql("SELECT run_id, status FROM runs")
    assert (process.returncode, status) == (143, "failed"), said
    assert f"stopped by SIGTERM. Finish the run with: fsc run --resume {run_id}" in said


def test_a_sweep_of_a_users_lane_lands_from_prefect_deployment_run(fsc, served):
    lanes = [str(copy_of_incidents())]
    done = deployment_run(served, "sweep/default", lanes=lanes, turns_per_task=10)
    assert done.returncode == 0, done.stdout + done.stderr
    assert fsc.sql("SELECT count(DISTINCT leg), count(*) FROM turns") == [(14, 14 * 30)]
    artifacts = {
        artifact["key"].split("-")[1]: artifact
        for artifact in served.listed("artifacts")
        if artifact["key"]
    }
    assert {"metric": "pass_rate", "value": 1} in json.loads(artifacts["metrics"]["data"])
    assert "any_fact" in artifacts["ablation"]["data"]


def test_a_failed_check_fails_the_nightly_flow_which_still_writes_its_report(fsc, served):
    broken, lane = copy_of_incidents("broken"), copy_of_incidents()
    fsc("run", broken, lane, "--inline")
    edit(broken / "facts.csv", "HTTP 503,means,service unavailable\n", "HTTP 503,means,\n")
    edit(lane / "facts.csv", "HTTP 503,means,service unavailable\n", "")
    assert deployment_run(served, "nightly/default", lanes=[str(broken), str(lane)]).returncode == 1
    messages = [run["state"]["message"] for run in served.listed("flow_runs")]
    assert f"{broken}: run_unfinished; {lane}: case_regressed" in messages
    page = Path("report.html").read_text()
    assert "service unavailable" in page and "the tail is empty" in page
    assert [verdict["passed"] for verdict in fsc("check", "--json").rows] == [False, False]
    assert fsc.sql("SELECT count(*) FROM runs") == [(4,)]  # no retry stored them again
    assert not list(Path("fsc.duckdb.pending").iterdir())


def test_two_dask_workers_give_the_local_hashes_and_get_the_facts_once(fsc, served):
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        arguments = ("run", "incidents", "--dask", cluster.scheduler_address, "--turns-per-task", 3)
        done = command("fsc", *arguments, env={"PREFECT_API_URL": served.url})
        assert done.returncode == 0, done.stderr
        assert len(client.get_events("fsc-lane-loaded")) == 2
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
        assert sum(executed.values()) == 10 and min(executed.values()) > 0
        indexed = copy_of_incidents()
        assert fsc("index", "--facts", indexed / "facts.csv", "--out", "facts.fsci").code == 0
        (indexed / "facts.csv").unlink()
        (indexed / "lane.toml").write_text('facts = ["../facts.fsci"]')
        parameters = {"dask_address": cluster.scheduler_address, "turns_per_task": 15}
        done = deployment_run(served, "lane/default", lanes=[str(indexed)], **parameters)
        assert done.returncode == 0, done.stdout + done.stderr
    fsc.run("incidents")
    assert set(fsc.sql(HASHES)) == {(3, 1)}
    origins = "SELECT list(origins ORDER BY case_id)::VARCHAR FROM turns JOIN runs USING (run_id)"
    on_dask, inline = fsc.sql(
        f"{origins} WHERE leg = 'constrained' AND lane = 'incidents' GROUP BY run_id"
    )
    assert on_dask == inline and "facts.csv" in inline[0]


def test_prefect_yaml_deploys_what_serve_does(fsc, served):
    def deployed():
        return {
            (each["entrypoint"], each["name"], each["work_pool_name"], len(each["schedules"]))
            for each in served.listed("deployments")
        }

    from_serve = deployed()
    for deployment in served.listed("deployments"):
        served.call("DELETE", f"/deployments/{deployment['id']}")
    Path("prefect.yaml").write_text((ROOT / "prefect.yaml").read_text())
    done = command("prefect", "--no-prompt", "deploy", "--all", env={"PREFECT_API_URL": served.url})
    assert done.returncode == 0, done.stdout + done.stderr
    assert deployed() == from_serve
    assert deployment_run(served, "lane/default", lanes=["dev"]).returncode == 0
    assert fsc.sql("SELECT lane, status FROM runs") == [("dev", "complete")]


def test_analytics_are_off_unless_the_user_has_chosen():
    script = "import fsc_flows, os; print(os.environ['DO_NOT_TRACK'])"
    assert os.environ["PREFECT_SERVER_ANALYTICS_ENABLED"] == "false"
    assert command("python", "-c", script, env={"DO_NOT_TRACK": "0"}).stdout == "0\n"
