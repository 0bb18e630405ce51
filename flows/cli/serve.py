"""`fsc serve`"""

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
@options.checks
@options.warehouse
def serve(
    lanes: tuple[str, ...], port: int, cron: str, checks: Path | None, warehouse: Path | None
) -> None:
    """Serve the nightly, lane and sweep deployments from a local Prefect server, until Ctrl-C.

    The nightly flow runs the LANEs, or else the bundled ones.

    \b
    Example:
      fsc serve my-lane/ --cron '30 1 * * *'
    """
    from fsc_warehouse.checking import load_checks
    from fsc_warehouse.loader import refuse_if_unusable, warehouse_path

    from ..runs.jobs import lane_sources

    # A mistake should show now, not at night.
    path, sources = warehouse_path(warehouse), lane_sources(lanes)
    refuse_if_unusable(path)
    load_checks(checks)
    for source in sources:
        source.load()

    def announce(url: str) -> None:
        say(
            f"Serving nightly/default, lane/default and sweep/default at {url.removesuffix('/api')}"
        )
        say(f"Results go to {path}. Ctrl-C stops everything. In another shell:")
        say(f"  export PREFECT_API_URL={url}")
        say("  prefect deployment run sweep/default -p 'lanes=[\"incidents\"]' --watch")

    from ..servers.serving import serve

    nightly = {"lanes": list(lanes) or None, "checks": checks and str(checks.absolute())}
    serve(port, cron, path, {name: value for name, value in nightly.items() if value}, announce)
