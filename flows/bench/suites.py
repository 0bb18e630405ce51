"""The suites of `fsc bench`. Importing this needs the bench extra."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fsc import InputError
from fsc_evals.bench import algebra, closure, processes, release, scale, turns
from fsc_evals.bench.figures import Figure
from fsc_evals.lanes import Lane

from . import history, orders, runs, task_cost, workloads


@dataclass(frozen=True)
class Bench:
    """`size` is the number of rows or facts that are generated, and a tenth of an index's facts."""

    lanes: list[Lane]
    rounds: int
    nights: int
    size: int
    against: Path | None
    prices: turns.Prices

    def can_run(self, suite: str) -> bool:
        if suite in ("tables", "reading"):
            return any(map(workloads.workload_of, self.lanes))
        return suite != "release" or self.against is not None

    def figures(self, suite: str, scratch: Path) -> Iterator[tuple[str, Figure]]:
        """Each with the name of its lane, if the suite is run for each."""
        rounds, size = self.rounds, self.size
        once: dict[str, Callable[[], Iterator[Figure]]] = {
            "algebra": lambda: algebra.algebra_figures(rounds),
            "start": lambda: processes.start_figures(rounds),
            "tables": lambda: workloads.table_figures(self.lanes, rounds),
            "reading": lambda: workloads.reading_figures(self.lanes, rounds),
            "closure": lambda: closure.closure_figures(size, rounds, scratch),
            "rows": lambda: orders.row_figures(size, rounds, scratch),
            "table-load": lambda: orders.table_load_figures(size, rounds, scratch),
            "facts": lambda: scale.growth_figures(size, rounds, scratch),
            "index": lambda: scale.index_figures(10 * size, rounds, scratch),
        }
        if suite in once:
            yield from (("", figure) for figure in once[suite]())
            return
        for number, lane in enumerate(self.lanes):
            (folder := scratch / str(number)).mkdir()
            for figure in self._lane_figures(suite, lane, folder):
                yield Path(lane.name).name, figure

    def _lane_figures(self, suite: str, lane: Lane, scratch: Path) -> Iterator[Figure]:
        rounds = self.rounds
        if suite == "release":
            if self.against is None:
                raise InputError("the release suite needs --against, the Python of another build")
            return release.release_figures(lane, rounds, scratch, self.against)
        # These are generators, so only the one that is returned runs.
        return {
            "turns": turns.turn_figures(lane, rounds, self.prices),
            "backends": processes.backend_figures(lane, rounds, scratch),
            "load": processes.load_figures(lane, rounds),
            "cases": runs.case_figures(lane, rounds, scratch),
            "flow": runs.flow_figures(lane, rounds, scratch),
            "tasks": task_cost.task_figures(lane, rounds, scratch),
            "history": history.history_figures(lane, rounds, scratch, self.nights),
            "changes": history.change_figures(lane, scratch),
        }[suite]
