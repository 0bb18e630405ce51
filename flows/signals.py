"""SIGTERM and a closed terminal stop a command as cleanly as Ctrl-C does."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__(f"stopped by {signal.Signals(number).name}")
        self.exit_code = 128 + number


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Raise `Stopped` on either signal, unless it is ignored, as `nohup` has it."""
    stops: list[Stopped] = []

    def stop(number: int, _: FrameType | None) -> None:
        stops.append(Stopped(number))
        raise stops[-1]

    before = {
        number: signal.signal(number, stop)
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) != signal.SIG_IGN
        and threading.current_thread() is threading.main_thread()
    }
    try:
        yield
    except Exception as error:
        if not stops:
            raise
        # Prefect and DuckDB may turn an interruption into an error of their own.
        stops[0].__notes__ = getattr(error, "__notes__", [])
        raise stops[0] from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
