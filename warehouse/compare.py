"""What changed between two runs."""

from dataclasses import dataclass

from fsc import InputError
from fsc.facts.fact_set import Fact

from .changed_facts import Labels, OwnFacts, turns_with_walks
from .database import Connection, Row, fetch, sql_text
from .flips import Flip, flip_of
from .history import pair_cases


@dataclass(frozen=True)
class Comparison:
    """Facts hold ids, which `labels` explains. Origins and prompts are beside their lists."""

    before: str
    after: str
    flips: list[Flip]
    facts_removed: list[Fact]
    facts_added: list[Fact]
    cases_removed: list[str]
    cases_added: list[str]
    pack_changed: bool
    origins_removed: list[str]
    origins_added: list[str]
    labels: Labels
    prompts_removed: list[str]

    def headline(self) -> str:
        return (
            f"Cases: {len(self.flips):,} changed, {len(self.cases_added):,} added, "
            f"{len(self.cases_removed):,} removed. Facts: {len(self.facts_added):,} added, "
            f"{len(self.facts_removed):,} removed. "
            f"The pack {'changed' if self.pack_changed else 'is the same'}."
        )


def compare(db: Connection, before: Row, after: Row) -> Comparison:
    for run in (before, after):
        if "constrained" not in run["legs"]:
            cause = "lacks the constrained leg, which is what is compared"
            raise InputError(f"{run['run_id']} {cause}")
    removed, added = OwnFacts.of(db, before, after), OwnFacts.of(db, after, before)
    pair_cases(db, [before["run_id"]], after["run_id"])
    pairs = fetch(db, sql_text("flips"))
    old = turns_with_walks(db, before, [pair["id_before"] for pair in pairs])
    new = turns_with_walks(db, after, [pair["id_now"] for pair in pairs])
    query = "SELECT before.case_id, before.prompt FROM case_pairs WHERE now IS NULL ORDER BY ALL"
    gone = fetch(db, query)
    unpaired = """
        SELECT case_id FROM turns WHERE run_id = $run_id
        EXCEPT SELECT now.case_id FROM case_pairs ORDER BY ALL
    """
    return Comparison(
        before=before["run_id"],
        after=after["run_id"],
        flips=[flip_of(old[p["id_before"]], new[p["id_now"]], removed, added) for p in pairs],
        facts_removed=list(removed.origins),
        facts_added=list(added.origins),
        cases_removed=[case["case_id"] for case in gone],
        cases_added=[case["case_id"] for case in fetch(db, unpaired, run_id=after["run_id"])],
        pack_changed=before["pack_digest"] != after["pack_digest"],
        origins_removed=list(removed.origins.values()),
        origins_added=list(added.origins.values()),
        labels=removed.labels | added.labels,
        prompts_removed=[case["prompt"] for case in gone],
    )
