"""What tasks and flows look up by run id.

Prefect walks a task's arguments, and Dask pickles them with the flow's for every task. So the
facts are never an argument: they wait here, in each process that plays turns. A task reaches them
through a function, since the globals that it names itself are pickled with it.
"""

from collections.abc import Callable
from typing import Any

from prefect.client.schemas.objects import State

from fsc_evals.player import Player

PLAYERS: dict[str, Player] = {}
WORK: dict[str, Callable[[], State[Any]]] = {}


def player_of(run_id: str) -> Player:
    return PLAYERS[run_id]


def work_of(run_id: str) -> Callable[[], State[Any]]:
    return WORK[run_id]
