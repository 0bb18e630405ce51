"""Turns as Prefect tasks."""

from collections.abc import Iterable, Iterator

from prefect import task
from prefect.cache_policies import NO_CACHE

from fsc.hashing.records import Records
from fsc_evals.cases import Case
from fsc_evals.player import Player

from .held import PLAYERS, player_of
from .jobs import Job


class Group:
    """Cases that Prefect does not walk as an argument. Its `quote` comes off Dask as a tuple."""

    def __init__(self, cases: list[Case]) -> None:
        self.cases = cases


@task(name="turns", cache_policy=NO_CACHE, persist_result=False, retries=0)
def play_turns(run_id: str, group: Group) -> Records:
    return player_of(run_id).play(group.cases)


def play_as_tasks(job: Job, groups: Iterable[list[Case]]) -> Iterator[Records]:
    """One task after another: a turn is all CPU, so threads would only blur its timing."""
    PLAYERS[job.run_id] = Player(job.lane.runtime, job.run["legs"], job.lane.strict)
    try:
        for cases in groups:
            yield play_turns(job.run_id, Group(cases))
    finally:
        del PLAYERS[job.run_id]
