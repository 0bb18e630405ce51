"""Commands that a message tells its reader to type."""

import shlex
from pathlib import Path

from fsc_warehouse.loader import warehouse_path


def command_line(warehouse: Path, command: str, *arguments: str) -> str:
    """For the same shell, so the warehouse is named only if it is not the default."""
    where = [] if warehouse == warehouse_path(None) else ["--warehouse", str(warehouse)]
    return shlex.join(["fsc", command, *arguments, *where])
