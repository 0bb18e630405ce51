"""A Prefect worker that ends, with its flow runs, when its parent does, even by `kill -9`.

It leads a process group of its own, and works until its standard input closes.
"""

import os
import signal
import sys
import threading
import time
from typing import Final

_GRACE_SECONDS: Final = 10


def _stop_with_parent() -> None:
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


def main(pool: str) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()

    from prefect.cli import app

    sys.argv = ["prefect", "worker", "start", "--pool", pool]
    app()


if __name__ == "__main__":
    main(sys.argv[1])
