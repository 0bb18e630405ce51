"""`fsc mcp`"""

from pathlib import Path
from typing import Any

import click

from fsc import InputError
from fsc.readers.extras import install_hint

from . import options
from .loading import check_store, keeper, load_runtime, store_options


@click.command(cls=options.WithSources)
@options.facts_and_pack
@store_options
def mcp(
    facts: tuple[Path | str, ...],
    pack: Path | None,
    store: bool,
    warehouse: Path | None,
    **read_options: Any,
) -> None:
    """Be an assistant's read-only tools, over MCP on standard input and output.

    \b
    Example:
      fsc mcp --facts /data/shop.sqlite --store --warehouse /data/fsc.duckdb
    """
    check_store(store, warehouse)
    try:
        from ..assistant.server import server_for
    except ImportError as error:
        raise InputError(f"this command needs {error.name}: {install_hint('mcp')}") from error
    from ..assistant.tools import Tools

    runtime, wording = load_runtime(facts, pack, read_options)
    keep = keeper(warehouse, runtime, wording, "mcp") if store else lambda turn: None
    server_for(Tools(runtime, keep)).run("stdio")
