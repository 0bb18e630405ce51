"""A job: one run of one lane, validated and ready. Making one stores nothing."""

import math
import platform
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

from fsc import InputError, backend
from fsc.readers.sources import Source as FactSource
from fsc.readers.sources import as_source, is_url, redact
from fsc_evals.inputs import Digests, digests_of
from fsc_evals.lanes import BUNDLED, Lane, lane_location, lane_name, lane_path, load_lane
from fsc_warehouse.damage import salvaged_run, verify
from fsc_warehouse.database import Row
from fsc_warehouse.loader import refuse_if_unusable
from fsc_warehouse.spool import DamagedError, Spool, pending_folder, spools

_MOST_SINGLE_TURNS: Final = 200
_TASKS_WHEN_GROUPED: Final = 50
_MOST_TURNS_PER_TASK: Final = 500  # bounds the traces held in memory, and the work a kill loses
_TURNS_AT_ONCE_INLINE: Final = 100


@dataclass(frozen=True)
class Source:
    """Where a lane is read from, in absolute paths, so that a resumed run can read it again."""

    path: str
    facts: list[str] = field(default_factory=list, repr=False)  # a URL may hold a password
    pack: str | None = None
    read_options: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def given(
        path: str | Path,
        facts: Sequence[FactSource],
        pack: Path | None,
        read_options: dict[str, Any] | None = None,
    ) -> "Source":
        sources = [str(each if is_url(each) else Path(each).absolute()) for each in facts]
        pack_path = None if pack is None else str(pack.absolute())
        return Source(str(Path(path).absolute()), sources, pack_path, read_options or {})

    @staticmethod
    def of(lane: Lane, cases_file: Path) -> "Source":
        """These cases, asked of a lane's facts and pack."""
        return Source.given(cases_file, lane.sources, lane.pack_file)

    def without_secrets(self) -> Row:
        facts = [redact(source) for source in self.facts]
        return asdict(self) | {"facts": facts, "had_secret": facts != self.facts}

    def load(self) -> Lane:
        pack = None if self.pack is None else Path(self.pack)
        return load_lane(Path(self.path), [*map(as_source, self.facts)], pack, self.read_options)


def lane_sources(lanes: Sequence[str] | None) -> list[Source]:
    """The given lanes, or else the bundled ones."""
    paths = [lane_path(lane) for lane in lanes] if lanes else BUNDLED.values()
    return [Source(path) for path in dict.fromkeys(str(path.resolve()) for path in paths)]


@dataclass(frozen=True)
class Job:
    lane: Lane
    source: Source
    digests: Digests
    run: Row
    spool: Spool

    @property
    def run_id(self) -> str:
        return self.spool.run_id

    @property
    def group_size(self) -> int:
        return int(self.run["turns_per_task"] or _TURNS_AT_ONCE_INLINE)


def new_jobs(
    sources: list[Source],
    warehouse: Path,
    legs: Sequence[str],
    turns_per_task: int | None,
    *,
    inline: bool = False,
) -> list[Job]:
    jobs = []
    for source in sources:
        lane = source.load()
        digests, count = digests_of(lane), len(lane.cases)
        run = {
            **new_run(lane.name, legs),
            "strict": lane.strict,
            "case_count": count,
            "turns_per_task": turns_per_task or (None if inline else _default_group(count)),
            **asdict(digests),
        }
        jobs.append(Job(lane, source, digests, run, Spool(warehouse, run["run_id"])))
    refuse_if_unusable(warehouse)
    return jobs


def new_run(lane: str | None, legs: Sequence[str]) -> Row:
    return {
        "run_id": f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}",
        "lane": lane,
        "legs": list(legs),
        "fsc_version": version("fsc"),
        "backend": backend.name(),
        "python_version": platform.python_version(),
    }


def store_unread(given: str, legs: Sequence[str], error: Exception, warehouse: Path) -> str:
    """Store a run that failed before it began, as its lane could not be read, and give its id."""
    run = new_run(lane_name(lane_location(given)), legs)
    run |= {"status": "failed", "started_at": now(), "case_count": 0, "error": str(error)}
    spool = Spool(warehouse, run["run_id"])
    with spool.claim():
        spool.write_run(run)
    return spool.run_id


def now() -> str:
    return datetime.now(UTC).isoformat()


def _default_group(count: int) -> int:
    if count <= _MOST_SINGLE_TURNS:
        return 1
    return min(_MOST_TURNS_PER_TASK, math.ceil(count / _TASKS_WHEN_GROUPED))


def resumed_job(given: str, source: Source | None, warehouse: Path) -> Job:
    """An unfinished run, read from `source` or else from where it was read before."""
    found = [spool for spool in spools(warehouse) if spool.run_id.startswith(given)]
    found = [s for s in found if s.has_source() and salvaged_run(s).get("status") != "complete"]
    if len(found) != 1:
        cause = f"holds {len(found) or 'no'} unfinished runs whose id starts with {given!r}"
        raise InputError.at(pending_folder(warehouse), None, cause)
    spool = found[0]
    try:
        run, source = spool.read_run(), source or _source_of(spool)
        verify(spool, run, spool.batches())
    except DamagedError as error:
        raise InputError(f"cannot resume {spool.run_id}: {error}; run the lane again") from error
    lane = source.load()
    digests = digests_of(lane)
    before = {"strict": False, **run}
    today = {**asdict(digests), "strict": lane.strict, "fsc_version": version("fsc")}
    changed = [key.removesuffix("_digest") for key, value in today.items() if before[key] != value]
    if changed:
        raise InputError(f"cannot resume {spool.run_id}: its {' and '.join(changed)} changed")
    refuse_if_unusable(warehouse)
    return Job(lane, source, digests, run, spool)


def _source_of(spool: Spool) -> Source:
    stored = spool.read_source()
    if stored.pop("had_secret", False):
        cause = "a password is never stored, so give the lane or --cases, and --facts, again"
        raise InputError(f"cannot resume {spool.run_id}: {cause}")
    return Source(**stored)
