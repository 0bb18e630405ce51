"""A local Prefect server, the three deployments, and a worker for them."""

import hashlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout
from prefect.client.orchestration import get_client
from prefect.client.schemas.actions import DeploymentScheduleCreate, WorkPoolCreate
from prefect.client.schemas.schedules import CronSchedule
from prefect.workers.process import ProcessWorker
from pydantic import ValidationError

from fsc import FscError, InputError

from .. import flows
from ..night.missed import make_up_missed
from ..signals import stopping_cleanly
from . import worker_process
from .server import data_folder, local_server, stop

WORK_POOL: Final = "fsc"


def serve(
    port: int,
    cron: str,
    warehouse: Path,
    nightly_parameters: dict[str, object],
    announce: Callable[[str], None],
) -> None:
    """Serve until Ctrl-C, SIGTERM or SIGHUP, then stop everything that was started."""
    try:
        schedule = CronSchedule(cron=cron)
    except ValidationError as error:
        raise InputError(f"--cron {cron!r} is not a cron schedule, such as '0 2 * * *'") from error
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` would ignore it
    with stopping_cleanly(), _own_data(warehouse, port) as data, local_server(port, data) as url:
        _deploy(schedule, warehouse, nightly_parameters)
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", worker_process.__name__, WORK_POOL],
            stdin=subprocess.PIPE,
            env={"PREFECT_WORKER_QUERY_SECONDS": "2", **os.environ, "PREFECT_API_URL": url},
            start_new_session=True,
        )
        try:
            announce(url)
            status = worker.wait()
        except KeyboardInterrupt:
            stop(worker)
            return
    raise FscError(f"the Prefect worker ended with status {status}")


@contextmanager
def _own_data(warehouse: Path, port: int) -> Iterator[Path]:
    """Servers that shared a database would replace each other's deployments."""
    digest = hashlib.sha256(os.fsencode(warehouse)).hexdigest()[:12]
    folder = data_folder(f"serve-{port}-{digest}")
    lock = FileLock(folder / "serving.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout as error:
        raise InputError(
            f"another `fsc serve` has {warehouse} with --port {port}. "
            "Stop it and name all the lanes in one command, or give another --port"
        ) from error
    try:
        yield folder
    finally:
        lock.release()


def _deploy(schedule: CronSchedule, warehouse: Path, nightly: dict[str, object]) -> None:
    template = ProcessWorker.get_default_base_job_template()
    pool = WorkPoolCreate(name=WORK_POOL, type="process", base_job_template=template)
    with get_client(sync_client=True) as client:
        client.create_work_pool(pool, overwrite=True)
        for flow in (flows.nightly, flows.lane, flows.sweep):
            is_nightly = flow is flows.nightly
            deployment_id = client.create_deployment(
                client.create_flow(flow),
                "default",
                description=flow.description,
                entrypoint=f"{flows.__name__}.{flow.name}",
                work_pool_name=WORK_POOL,
                schedules=[DeploymentScheduleCreate(schedule=schedule)] if is_nightly else [],
                parameters={"warehouse": str(warehouse), **(nightly if is_nightly else {})},
                parameter_openapi_schema=flow.parameters.model_dump_for_openapi(),
                enforce_parameter_schema=True,
                # Relative paths mean what they mean here, not in a folder that vanishes.
                job_variables={"working_dir": str(Path.cwd())},
            )
            if is_nightly:
                make_up_missed(client, deployment_id)
