"""The same tasks on a Dask cluster. Results come back to the flow, so no disk is shared."""

from collections import deque
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from distributed import Worker, WorkerPlugin
from prefect.futures import PrefectFuture
from prefect_dask.task_runners import DaskTaskRunner

from fsc import ChatRuntime, Facts, FscError
from fsc.facts.index.opening import open_index
from fsc.facts.index.writing import write_index
from fsc.hashing.records import Records
from fsc.ratification.pack import parse_pack
from fsc_evals.cases import Case
from fsc_evals.player import Player

from .held import PLAYERS
from .jobs import Job
from .tasks import Group, play_turns

_TASKS_IN_FLIGHT_PER_THREAD: Final = 2


class HoldLane(WorkerPlugin):
    """Brings a run's facts and pack to each worker once, also to one that joins late.

    The facts travel as an index, which keeps their origins. If the lane reads an index already,
    only its path does, so that the workers of one machine share its pages.
    """

    def __init__(self, job: Job) -> None:
        self.name = f"fsc-{job.run_id}"
        self.run = job.run
        self.strict = job.lane.strict
        self.index = job.lane.facts.index_file or _index_bytes(job.lane.facts)
        self.pack_text = job.lane.pack.text

    def setup(self, worker: Worker) -> None:
        if version("fsc") != self.run["fsc_version"]:
            raise FscError(f"a worker has fsc {version('fsc')}, not {self.run['fsc_version']}")
        if isinstance(self.index, bytes):
            self._copy(worker).write_bytes(self.index)
        file = self._copy(worker) if isinstance(self.index, bytes) else self.index
        facts = open_index(file)[0] if file.exists() else None
        if facts is None or facts.digest() != self.run["facts_digest"]:
            raise FscError(f"the worker at {worker.address} needs the same index at {file}")
        runtime = ChatRuntime(facts, parse_pack(self.pack_text))
        PLAYERS[self.run["run_id"]] = Player(runtime, self.run["legs"], self.strict)
        worker.log_event("fsc-lane-loaded", self.run["run_id"])

    def teardown(self, worker: Worker) -> None:
        PLAYERS.pop(self.run["run_id"], None)
        self._copy(worker).unlink(missing_ok=True)

    def _copy(self, worker: Worker) -> Path:
        return Path(worker.local_directory, f"{self.name}.fsci")


def _index_bytes(facts: Facts) -> bytes:
    with TemporaryDirectory() as folder:
        file = Path(folder, "facts.fsci")
        write_index(facts, file, provenance=None)
        return file.read_bytes()


def play_on_dask(address: str, job: Job, groups: Iterable[list[Case]]) -> Iterator[Records]:
    with DaskTaskRunner(address=address) as runner:
        client, plugin = runner.client, HoldLane(job)
        window = _TASKS_IN_FLIGHT_PER_THREAD * sum(client.nthreads().values()) or 1
        client.register_plugin(plugin)
        try:
            futures: deque[PrefectFuture[Records]] = deque()
            for cases in groups:
                parameters = {"run_id": job.run_id, "group": Group(cases)}
                futures.append(runner.submit(play_turns, parameters))
                if len(futures) > window:
                    yield futures.popleft().result()
            while futures:
                yield futures.popleft().result()
        finally:
            client.unregister_worker_plugin(plugin.name)
