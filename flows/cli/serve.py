"""`fsc serve`"""

import os
from pathlib import Path

import click

from . import options
from .output import say


@click.command()
@click.argument("lanes", nargs=-1, metavar="[LANE]...")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=4200,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--cron", default="0 2 * * *", show_default=True, help="The nightly run, in UTC.")
@click.option(
    "--notify",
    metavar="URL",
    multiple=True,
    help="An Apprise URL to tell of a night that fails or changes.  [default: $FSC_NOTIFY]",
)
@click.option(
    "--report",
    type=options.FILE,
    help="Each night's page.  [default: report.html, beside the warehouse]",
)
@options.checks
@options.warehouse
def serve(
    lanes: tuple[str, ...],
    port: int,
    cron: str,
    notify: tuple[str, ...],
    report: Path | None,
    checks: Path | None,
    warehouse: Path | None,
) -> None:
    """Serve the nightly, lane and sweep deployments from a local Prefect server, until Ctrl-C.

    The nightly flow runs the LANEs, or else the bundled ones.

    \b
    Example:
      fsc serve my-lane/ --cron '30 1 * * *'
    """
    from fsc_warehouse.checking import load_checks
    from fsc_warehouse.loader import refuse_if_unusable, warehouse_path

    from ..files import refuse_to_overwrite, require_writable
    from ..night import delivery
    from ..runs.jobs import lane_sources

    if notify:  # the worker's flows inherit it; as a parameter, Prefect would store it
        os.environ[delivery.VARIABLE] = " ".join(notify)
    # A mistake should show now, not at night.
    path, sources = warehouse_path(warehouse), lane_sources(lanes)
    refuse_if_unusable(path)
    if report is not None:
        refuse_to_overwrite(report, [path])
        require_writable(report.resolve())
    load_checks(checks)
    services = delivery.service_names()
    for source in sources:
        source.load()

    def announce(url: str) -> None:
        say(
            f"Serving nightly/default, lane/default and sweep/default at {url.removesuffix('/api')}"
        )
        told = ", ".join(services) or "nobody; see --notify"
        say(f"Results go to {path}. News of a failed or changed night goes to {told}.")
        say("Ctrl-C stops everything. To run a night now, in another shell:")
        say(f"  export PREFECT_API_URL={url}")
        say("  prefect deployment run nightly/default --watch")

    from ..servers.serving import serve

    nightly = {
        "lanes": list(lanes),
        "checks": checks and str(checks.absolute()),
        "report": report and str(report.absolute()),
    }
    serve(port, cron, path, {name: value for name, value in nightly.items() if value}, announce)
