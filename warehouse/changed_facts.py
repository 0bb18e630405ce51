"""The facts that one run has and another lacks, and which of them a changed answer hangs on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from fsc.facts.fact_set import Fact
from fsc.facts.kinds import KIND, LABEL

from .database import Connection, Row, stream

Labels = dict[str, str]  # by id


def labelled(fact: Fact, labels: Labels) -> Fact:
    head, relation, tail = fact
    if relation == LABEL:
        return (head, "label", tail)
    return (
        labels.get(head, head),
        "kind" if relation == KIND else relation,
        labels.get(tail, tail),
    )


def labels_in(facts: Iterable[Fact], labels: Labels) -> Labels:
    return {end: labels[end] for fact in facts for end in fact[::2] if end in labels}


@dataclass(frozen=True)
class OwnFacts:
    """A run's facts that the other run lacks, each with its origin, and their things' labels."""

    origins: dict[Fact, str]
    labels: Labels

    @staticmethod
    def of(db: Connection, run: Row, other: Row) -> "OwnFacts":
        digests = {"own": run["facts_digest"], "other": other["facts_digest"]}
        if digests["own"] == digests["other"]:
            return OwnFacts({}, {})
        query = """
            SELECT head, relation, tail, coalesce(origin, '') FROM (
                SELECT head, relation, tail FROM facts WHERE digest = $own
                EXCEPT SELECT head, relation, tail FROM facts WHERE digest = $other
            ) LEFT JOIN (FROM fact_rows WHERE digest = $own) USING (head, relation, tail)
            ORDER BY ALL
        """
        origins = {(h, r, t): origin for h, r, t, origin in db.execute(query, digests).fetchall()}
        query = """
            SELECT head, min(tail) FROM facts
            WHERE digest = ? AND relation = ? AND head IN (SELECT unnest(?::VARCHAR[]))
            GROUP BY head
        """
        things = list({end for fact in origins for end in fact[::2]})
        return OwnFacts(
            origins, dict(db.execute(query, [digests["own"], LABEL, things]).fetchall())
        )

    def behind(self, turn: Row, answers: set[str] | None) -> set[Fact]:
        """Those on the turn's way to `answers`, or to any. A turn has `grounds` or else `walk`."""
        if turn["grounds"] is None:
            return _on_the_way(turn["walk"], answers) & self.origins.keys()
        wanted = (
            facts for thing, facts in turn["grounds"].items() if answers is None or thing in answers
        )
        return {tuple(fact) for facts in wanted for fact in facts} & self.origins.keys()

    def named_by(self, query: str) -> list[Fact]:
        """Those whose relation or kind is written in a query."""
        return [fact for fact in self.origins if fact[2 if fact[1] == KIND else 1] in query]

    def is_about(self, fact: Fact, answers: set[str]) -> bool:
        labels = ((end, self.labels.get(end, end)) for end in fact[::2])
        return any(label in answers or f"{label} ({id})" in answers for id, label in labels)

    def origins_for(self, turn: Row, facts: list[Fact]) -> list[str]:
        """Rows move, but a turn knows where the facts of its chains were on its night."""
        known = {
            tuple(fact): origin
            for answer, chain in (turn["chains"] or {}).items()
            for fact, origin in zip(chain, turn["origins"][answer], strict=True)
        }
        return [known.get(labelled(fact, self.labels), self.origins[fact]) for fact in facts]


def turns_with_walks(db: Connection, run: Row, case_ids: list[str]) -> dict[str, Row]:
    wanted = (
        "run_id = $run_id AND leg = 'constrained' AND case_id IN (SELECT unnest($ids::VARCHAR[]))"
    )
    given = {"run_id": run["run_id"], "ids": case_ids}
    walks = defaultdict(list)
    query = f"FROM trace_steps WHERE {wanted} AND relation IS NOT NULL ORDER BY step"
    for step in stream(db, query, **given):
        walks[step["case_id"]].append(step)
    turns = stream(db, f"FROM turns WHERE {wanted}", **given)
    return {turn["case_id"]: turn | {"walk": walks[turn["case_id"]]} for turn in turns}


def _on_the_way(walk: list[Row], answers: set[str] | None) -> set[Fact]:
    found: set[Fact] = set()
    wanted_depth = 0  # read backward, a move's parent is the next one that is less deep
    for step in reversed(walk):
        if answers is None or step["destination"] in answers or step["depth"] == wanted_depth:
            fact = (step["source"], step["relation"], step["destination"])
            found.add(fact[::-1] if step["backward"] else fact)
            wanted_depth = step["depth"] - 1
    return found
