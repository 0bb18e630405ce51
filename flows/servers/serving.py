"""A local Prefect server, the three deployments, and a worker for them."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Final

from prefect.client.orchestration import get_client
from prefect.client.schemas.actions import DeploymentScheduleCreate, WorkPoolCreate
from prefect.client.schemas.schedules import CronSchedule
from prefect.workers.process import ProcessWorker
from pydantic import ValidationError

from fsc import FscError, InputError

from .. import flows
from .server import local_server, stop

WORK_POOL: Final = "fsc"


def serve(
    port: int,
    cron: str,
    warehouse: Path,
    nightly_parameters: dict[str, object],
    announce: Callable[[str], None],
) -> None:
    """Serve until Ctrl-C or SIGTERM, then stop everything that was started."""
    try:
        schedule = CronSchedule(cron=cron)
    except ValidationError as error:
        raise InputError(f"--cron {cron!r} is not a cron schedule, such as '0 2 * * *'") from error
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, signal.default_int_handler)
    with local_server(port, is_temporary=False) as url:
        _deploy(schedule, warehouse, nightly_parameters)
        command = [sys.executable, "-P", "-m", "prefect", "worker", "start", "--pool", WORK_POOL]
        environment = {"PREFECT_WORKER_QUERY_SECONDS": "2", **os.environ, "PREFECT_API_URL": url}
        worker = subprocess.Popen(command, env=environment, start_new_session=True)
        try:
            announce(url)
            status = worker.wait()
        except KeyboardInterrupt:
            os.killpg(worker.pid, signal.SIGTERM)  # the worker, and any flow run under it
            stop(worker)
            return
    raise FscError(f"the Prefect worker ended with status {status}")


def _deploy(schedule: CronSchedule, warehouse: Path, nightly: dict[str, object]) -> None:
    template = ProcessWorker.get_default_base_job_template()
    pool = WorkPoolCreate(name=WORK_POOL, type="process", base_job_template=template)
    with get_client(sync_client=True) as client:
        client.create_work_pool(pool, overwrite=True)
        for flow in (flows.nightly, flows.lane, flows.sweep):
            is_nightly = flow is flows.nightly
            client.create_deployment(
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
