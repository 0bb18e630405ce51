"""After downtime, one night runs, with the deployment's present parameters.

Prefect makes flow runs ahead of time, each with a copy of the parameters, and starts all that are
overdue as soon as a worker is back.
"""

from datetime import UTC, datetime
from itertools import count
from typing import Final
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient, get_client
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun
from prefect.context import FlowRunContext

_PAGE: Final = 200


def make_up_missed(client: SyncPrefectClient, deployment_id: UUID) -> None:
    """Before a worker starts: replace the scheduled runs that are overdue with one new run."""
    missed = _due(client, deployment_id, state={"type": {"any_": ["SCHEDULED"]}})
    if missed:
        client.create_flow_run_from_deployment(deployment_id)
    for run in missed:
        client.delete_flow_run(run.id)


def reason_to_skip() -> str | None:
    """Why the present flow run should give way to another, as when a sleeping machine wakes."""
    context = FlowRunContext.get()
    run = None if context is None else context.flow_run
    if run is None or not run.auto_scheduled or run.deployment_id is None or run.run_count > 1:
        return None
    with get_client(sync_client=True) as client:
        since = _due(client, run.deployment_id, after=run.expected_start_time)
        if any(other.expected_start_time != run.expected_start_time for other in since):
            return "A later night is already due."
        # Deploying anew replaces the schedules.
        schedules = client.read_deployment_schedules(run.deployment_id)
        if run.created_by and run.created_by.id not in [schedule.id for schedule in schedules]:
            client.create_flow_run_from_deployment(run.deployment_id)
            return "The deployment has changed; a run with its present parameters follows."
    return None


def _due(
    client: SyncPrefectClient,
    deployment_id: UUID,
    after: datetime | None = None,
    state: object = None,
) -> list[FlowRun]:
    """The runs that the schedule made, not a person, and whose time has come."""
    wanted = FlowRunFilter.model_validate(
        {
            "deployment_id": {"any_": [deployment_id]},
            "expected_start_time": {"after_": after, "before_": datetime.now(UTC)},
            "state": state,
        }
    )
    runs: list[FlowRun] = []
    for offset in count(step=_PAGE):
        page = client.read_flow_runs(flow_run_filter=wanted, limit=_PAGE, offset=offset)
        runs += [run for run in page if run.auto_scheduled]
        if len(page) < _PAGE:
            break
    return runs
