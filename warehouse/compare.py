"""What changed between two runs, and which changed facts each changed answer hangs on."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Final

from fsc import InputError
from fsc.facts.fact_set import Fact

from .database import Connection, Row, fetch, sql_text, stream

_NAMES_SHOWN: Final = 10


@dataclass(frozen=True)
class Flip:
    case_id: str
    prompt: str
    passed_before: bool | None
    passed_after: bool | None
    turns_changed: bool
    answers_lost: list[str]
    answers_gained: list[str]
    hangs_on_removed: list[Fact]
    hangs_on_added: list[Fact]

    def change(self) -> str:
        words = {True: "passed", False: "failed", None: "not scored"}
        if self.passed_before == self.passed_after:
            return "other answers"
        return f"{words[self.passed_before]} → {words[self.passed_after]}"

    def reasons(self) -> list[str]:
        lines = [
            f"{verb} {', '.join(names[:_NAMES_SHOWN])}{', …' * (len(names) > _NAMES_SHOWN)}"
            for verb, names in (("lost", self.answers_lost), ("gained", self.answers_gained))
            if names
        ]
        for verb, facts in (("removed", self.hangs_on_removed), ("added", self.hangs_on_added)):
            lines += [f"hangs on {verb} fact: {h} —{r}→ {t}" for h, r, t in facts[:_NAMES_SHOWN]]
            if len(facts) > _NAMES_SHOWN:
                lines.append(f"and on {len(facts) - _NAMES_SHOWN:,} more {verb} facts")
        if self.turns_changed:
            lines.append("its prompt or its taught turns changed")
        elif not self.hangs_on_removed and not self.hangs_on_added:
            lines.append("no changed fact is on its chains: look to its expectation or the pack")
        return lines


@dataclass(frozen=True)
class Comparison:
    before: str
    after: str
    flips: list[Flip]
    facts_removed: list[Fact]
    facts_added: list[Fact]
    cases_removed: list[str]
    cases_added: list[str]
    pack_changed: bool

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
            raise InputError(
                f"{run['run_id']} lacks the constrained leg, which is what is compared"
            )
    removed, added = _facts_only_in(db, before, after), _facts_only_in(db, after, before)
    rows = fetch(db, sql_text("flips"), before=before["run_id"], after=after["run_id"])
    case_ids = [row["case_id"] for row in rows]
    old_walks, new_walks = _walks(db, before, case_ids), _walks(db, after, case_ids)
    gone, new = set(removed), set(added)
    flips = []
    for row in rows:
        old_answers, new_answers = set(row.pop("answers_before")), set(row.pop("answers_after"))
        lost, gained = old_answers - new_answers, new_answers - old_answers
        flips.append(
            Flip(
                **row,
                answers_lost=sorted(lost),
                answers_gained=sorted(gained),
                hangs_on_removed=_behind(lost, old_walks[row["case_id"]], gone, not gained),
                hangs_on_added=_behind(gained, new_walks[row["case_id"]], new, not lost),
            )
        )
    return Comparison(
        before["run_id"],
        after["run_id"],
        flips,
        removed,
        added,
        _cases_only_in(db, before, after),
        _cases_only_in(db, after, before),
        before["pack_digest"] != after["pack_digest"],
    )


def _facts_only_in(db: Connection, run: Row, other: Row) -> list[Fact]:
    facts = "SELECT head, relation, tail FROM facts WHERE digest = ?"
    digests = [run["facts_digest"], other["facts_digest"]]
    return db.execute(f"{facts} EXCEPT {facts} ORDER BY ALL", digests).fetchall()


def _cases_only_in(db: Connection, run: Row, other: Row) -> list[str]:
    cases = "SELECT case_id FROM turns WHERE run_id = ?"
    rows = db.execute(f"{cases} EXCEPT {cases} ORDER BY ALL", [run["run_id"], other["run_id"]])
    return [case_id for (case_id,) in rows.fetchall()]


def _walks(db: Connection, run: Row, case_ids: list[str]) -> dict[str, list[Row]]:
    query = """
        SELECT case_id, depth, destination, head, support.relation, tail
        FROM trace_steps JOIN support USING (run_id, case_id, leg, step)
        WHERE run_id = $run_id AND leg = 'constrained' AND case_id IN (SELECT unnest($case_ids))
        ORDER BY step
    """
    walks = defaultdict(list)
    for step in stream(db, query, run_id=run["run_id"], case_ids=case_ids) if case_ids else ():
        walks[step["case_id"]].append(step)
    return walks


def _behind(answers: set[str], walk: list[Row], changed: set[Fact], or_any: bool) -> list[Fact]:
    """The changed facts on the chains to `answers`; if no answer changed, on the whole walk."""
    found: set[Fact] = set()
    wanted_depth = 0  # read backward, a move's parent is the next one that is less deep
    for step in reversed(walk):
        is_wanted = step["destination"] in answers or (or_any and not answers)
        if is_wanted or step["depth"] == wanted_depth:
            found.add((step["head"], step["relation"], step["tail"]))
            wanted_depth = step["depth"] - 1
    return sorted(found & changed)
