"""The Prefect server that a command uses: the user's own, or one started for it."""

import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from importlib.metadata import version
from pathlib import Path
from typing import Final

from filelock import FileLock
from prefect.settings import PREFECT_API_URL, get_current_settings, temporary_settings

from fsc import FscError, InputWarning

from . import server_process

_START_SECONDS: Final = 180
_RECORDING_SECONDS: Final = 60


def data_folder(name: str) -> Path:
    """Where one of our servers keeps its database. The user's own is never opened."""
    folder = get_current_settings().home / "fsc" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def local_server(port: int = 0, lasting_data: Path | None = None) -> Iterator[str]:
    """Start a server on loopback and point Prefect at it. Only a lasting one has a scheduler."""
    # Temporary servers share a database, since making one takes longer than most runs.
    folder = lasting_data or data_folder(f"temporary-{version('prefect')}")
    log_file = folder / "server.log"
    kind = "lasting" if lasting_data else "temporary"
    command = [sys.executable, "-P", "-m", server_process.__name__, str(port), str(folder), kind]
    with ExitStack() as stack:
        # Two servers that start at once would both migrate the database.
        with FileLock(folder / "starting.lock"), log_file.open("w") as log:
            process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,  # Ctrl-C reaches the parent, which stops it last
            )
            stack.callback(stop, process)
            try:
                port = _wait_until_serving(process)
            except (OSError, ValueError) as error:
                last = log_file.read_text(errors="replace").strip().rpartition("\n")[2] or error
                raise FscError(f"the Prefect server did not start: {last}") from error
        url = f"http://127.0.0.1:{port}/api"
        stack.enter_context(temporary_settings({PREFECT_API_URL: url}))
        stack.callback(_drain)
        yield url


def _wait_until_serving(process: "subprocess.Popen[bytes]") -> int:
    assert process.stdout is not None
    port = int(process.stdout.readline())
    connection = HTTPConnection("127.0.0.1", port, timeout=_START_SECONDS)
    try:
        connection.request("GET", "/api/health")  # waits in the listener's queue until it serves
        connection.getresponse().read()
    finally:
        connection.close()
    return port


def stop(process: "subprocess.Popen[bytes]") -> None:
    """Close a child's input, wait for it to end, and kill it if it does not."""
    try:
        process.communicate(timeout=15)
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()


def _drain() -> None:
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    EventsWorker.drain_all()
    APILogWorker.drain_all()


def require_reachable(url: str) -> None:
    from prefect.client.orchestration import get_client

    with get_client(sync_client=True) as client:
        error = client.api_healthcheck()
    if error is not None:
        raise FscError(
            f"cannot reach the Prefect server at {url} ({error}). "
            "Start it, unset PREFECT_API_URL, or pass --inline"
        )


def wait_until_recorded(flow_run_id: str, task_count: int) -> None:
    """Task runs reach the server as events, some time after they end."""
    from prefect.client.orchestration import get_client

    _drain()
    completed = {
        "flow_runs": {"id": {"any_": [flow_run_id]}},
        "task_runs": {"state": {"type": {"any_": ["COMPLETED"]}}},
    }
    recorded, deadline = -1, 0.0
    with get_client(sync_client=True) as client:
        while True:
            count = client.request("POST", "/task_runs/count", json=completed).json()
            if count >= task_count:
                return
            if count > recorded:
                recorded, deadline = count, time.monotonic() + _RECORDING_SECONDS
            elif time.monotonic() > deadline:
                message = f"Prefect recorded {count} of {task_count} task runs; no result is lost"
                warnings.warn(message, InputWarning, stacklevel=1)
                return
            time.sleep(0.1)
