"""A Prefect server on loopback that ends when its parent does, even by `kill -9`.

It prints its port, and serves until its standard input closes.
"""

import os
import socket
import sys
import threading
from pathlib import Path
from typing import Final

# With Prefect's defaults, task runs still in the server's buffers are lost when it stops.
_PROMPT_RECORDING: Final = {
    f"PREFECT_SERVER_SERVICES_{service}_{setting}": value
    for service in ("TASK_RUN_RECORDER", "EVENT_PERSISTER")
    for setting, value in (("BATCH_SIZE", "200"), ("FLUSH_INTERVAL", "1"))
}


def _own_storage(folder: Path) -> dict[str, str]:
    """These overrule the user's settings, which describe the storage of another server."""
    return {
        "PREFECT_SERVER_DATABASE_CONNECTION_URL": f"sqlite+aiosqlite:///{folder / 'prefect.db'}",
        "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "true",
        "PREFECT_SERVER_MEMO_STORE_PATH": str(folder / "memo_store.toml"),
        "PREFECT_SERVER_DOCKET_URL": "memory://",
        "PREFECT_SERVER_EVENTS_MESSAGING_BROKER": "prefect.server.utilities.messaging.memory",
        "PREFECT_SERVER_EVENTS_MESSAGING_CACHE": "prefect.server.utilities.messaging.memory",
        "PREFECT_SERVER_EVENTS_CAUSAL_ORDERING": "prefect.server.events.ordering.memory",
        "PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE": (
            "prefect.server.concurrency.lease_storage.memory"
        ),
    }


def main(port: int, folder: Path, is_temporary: bool) -> None:
    listener = socket.create_server(("127.0.0.1", port))
    port = listener.getsockname()[1]
    print(port, flush=True)
    os.environ.update(_own_storage(folder), PREFECT_API_URL=f"http://127.0.0.1:{port}/api")
    for name, value in _PROMPT_RECORDING.items():
        os.environ.setdefault(name, value)

    import uvicorn
    from prefect.server.api.server import create_app

    app = create_app(ephemeral=is_temporary, final=True)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=2))

    def stop_with_parent() -> None:
        sys.stdin.read()
        server.should_exit = True

    threading.Thread(target=stop_with_parent, daemon=True).start()
    server.run(sockets=[listener])


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3] == "temporary")
