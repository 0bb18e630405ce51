"""Keep the turns of a conversation in the warehouse, as a run that belongs to no lane."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from fsc import ChatRuntime, CognitiveTurnResult
from fsc.hashing.records import Recorder, Records, TurnRecord
from fsc.query.intent import Amendment
from fsc.ratification.pack import Pack
from fsc_evals.inputs import fact_records, pack_digest, wording_records
from fsc_evals.player import prime_digest
from fsc_evals.recording import lesson_of, note_meaning, note_outcome, note_reply
from fsc_warehouse.loader import holds_facts, land, refuse_if_unusable, warehouse_path
from fsc_warehouse.spool import Spool

from .jobs import new_run, now


class Conversation:
    """Each turn is on disk once `keep` returns, for the next command that opens the warehouse.

    So no turn waits for a lock, and a killed process loses none. `runtime` was made with `pack`,
    and has had no turn yet. `asked_by` is "ask" or "mcp".
    """

    def __init__(
        self, warehouse: Path | None, runtime: ChatRuntime, pack: Pack | None, asked_by: str
    ) -> None:
        self._run = new_run(None, ["constrained"]) | {"asked_by": asked_by, "started_at": now()}
        self._spool = Spool(warehouse_path(warehouse), self._run["run_id"])
        refuse_if_unusable(self._spool.warehouse)
        self._untaught = runtime.fork()
        self._pack = pack or Pack()
        self._taught: list[Amendment] = []
        self._count = 0
        self._has_inputs = False
        self._claim = ExitStack()
        self._one_at_a_time = threading.Lock()

    def close(self) -> None:
        """Move the turns into the warehouse, unless it is locked."""
        self._claim.close()
        if self._count:
            land(self._spool.warehouse, wait=1)

    def keep(
        self,
        turn: CognitiveTurnResult,
        *,
        only: Iterable[str] | None = None,
        never: Iterable[str] | None = None,
    ) -> None:
        """Store the next turn, with the limits that it was asked under. Keep teaching turns too."""
        with self._one_at_a_time:
            if not self._has_inputs:
                self._begin()
            record = TurnRecord(
                str(self._count + 1), "constrained", turn.prompt, prime_digest([]), [], []
            )
            note_outcome(record, turn)
            note_meaning(record, turn, self._taught)
            note_reply(record, turn)
            record.only_names = None if only is None else list(only)
            record.never_names = None if never is None else list(never)
            recorder = Recorder(self._untaught.knowledge.vocabulary.tokens)
            recorder.add(record, turn.admissibility_trace)
            self._taught += lesson_of(turn)
            self._spool.write_batch([recorder.records()])
            self._count += 1
            self._write_run()

    def _begin(self) -> None:
        facts = self._untaught.knowledge.facts
        self._run |= {"facts_digest": facts.digest(), "pack_digest": pack_digest(self._pack.text)}
        self._claim.close()  # an earlier try may have met a full disk
        self._claim.enter_context(self._spool.claim())
        self._write_run()
        self._spool.write_batch(self._inputs())
        self._has_inputs = True

    def _inputs(self) -> Iterator[Records]:
        if not holds_facts(self._spool.warehouse, self._run["facts_digest"]):
            yield from fact_records(self._untaught.knowledge.facts)
        yield wording_records(self._pack, self._untaught)

    def _write_run(self) -> None:
        """A conversation is whole after every turn."""
        state = {"status": "complete", "case_count": self._count, "finished_at": now()}
        self._spool.write_run(self._run | state)
