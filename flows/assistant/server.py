"""The tools, on the official SDK's server."""

import inspect
import threading
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any, Final

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic_core import to_json, to_jsonable_python

from fsc import FscError

from .guide import INSTRUCTIONS
from .tools import Tools

_READ_ONLY: Final = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


def server_for(tools: Tools) -> MCPServer:
    server = MCPServer(
        "fsc", instructions=INSTRUCTIONS, version=version("fsc"), log_level="WARNING"
    )
    one_at_a_time = threading.Lock()  # the SDK gives each call a thread

    def served(tool: Callable[..., object]) -> Callable[..., CallToolResult]:
        @wraps(tool)
        def call(**arguments: Any) -> CallToolResult:
            try:
                with one_at_a_time:
                    result = to_jsonable_python(tool(**arguments))
            except (FscError, OSError) as error:  # such as a damaged index, or a full disk
                raise ToolError(str(error)) from error
            # The SDK's own text would spend a line of the assistant's context on each name.
            text = TextContent(type="text", text=to_json(result).decode())
            return CallToolResult(content=[text], structured_content=result)

        return call

    for tool in (tools.describe, tools.ask, tools.query, tools.why_not):
        description = " ".join((inspect.getdoc(tool) or "").split())
        server.add_tool(served(tool), description=description, annotations=_READ_ONLY)
    return server
