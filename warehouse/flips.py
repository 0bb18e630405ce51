"""One case that came out otherwise in two runs: what changed in it, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Final

from fsc.facts.cells import as_number
from fsc.facts.fact_set import Fact

from .changed_facts import Labels, OwnFacts, labelled, labels_in
from .database import Row

_SHOWN: Final = 10

Cells = list[str | None]


@dataclass(frozen=True)
class Flip:
    """Facts hold ids, which `labels` explains, and each list of origins is beside its facts.

    For a number, `things_left` and `things_entered` are among those that were counted or added up.
    Where no changed fact is on its chains, `is_certain` is false, and the facts are those that
    changed in the relations of its query.
    """

    case_id: str
    prompt: str
    passed_before: bool | None
    passed_after: bool | None
    turns_changed: bool
    answers_lost: list[str]
    answers_gained: list[str]
    hangs_on_removed: list[Fact]
    hangs_on_added: list[Fact]
    is_certain: bool
    origins_removed: list[str]
    origins_added: list[str]
    labels: Labels
    chains_gained: dict[str, list[list[str]]]
    number_before: str | None
    number_after: str | None
    things_left: list[str]
    things_entered: list[str]
    rows_lost: list[Cells]
    rows_gained: list[Cells]
    new_refusal: str | None

    def change(self) -> str:
        words = {True: "passed", False: "failed", None: "not scored"}
        if self.passed_before == self.passed_after:
            return "other answers"
        return f"{words[self.passed_before]} → {words[self.passed_after]}"

    def reasons(self) -> list[str]:
        lines = [*self._what_changed(), *self._facts_behind()]
        if self.turns_changed:
            lines.append("its prompt or its taught turns changed")
        elif not self.hangs_on_removed and not self.hangs_on_added:
            lines.append("no changed fact is on its chains: look to its expectation or the pack")
        return lines

    def _what_changed(self) -> Iterator[str]:
        lists = {"lost": self.answers_lost, "gained": self.answers_gained}
        if self.number_before and self.number_after and self.number_before != self.number_after:
            step = Decimal(self.number_after) - Decimal(self.number_before)
            yield f"moved from {self.number_before} to {self.number_after} ({step.normalize():+f})"
            lists = {"no longer counts": self.things_left, "now counts": self.things_entered}
        elif self.rows_lost or self.rows_gained:
            lists = {"lost": _as_text(self.rows_lost), "gained": _as_text(self.rows_gained)}
        yield from (f"{verb} {_some(names)}" for verb, names in lists.items() if names)
        if self.new_refusal:
            yield f"now refused: {self.new_refusal}"
        chains = [(answer, chain) for answer, chain in self.chains_gained.items() if chain]
        for answer, chain in chains[:_SHOWN]:
            yield f"{answer} comes by: {_some([fact_text(fact) for fact in chain], '; ')}"

    def _facts_behind(self) -> Iterator[str]:
        link = "hangs on" if self.is_certain else "may hang on"
        for verb, facts, origins in (
            ("removed", self.hangs_on_removed, self.origins_removed),
            ("added", self.hangs_on_added, self.origins_added),
        ):
            for fact, origin in zip(facts[:_SHOWN], origins, strict=False):
                yield f"{link} {verb} fact: {fact_text(labelled(fact, self.labels), origin)}"
            if len(facts) > _SHOWN:
                yield f"and on {len(facts) - _SHOWN:,} more {verb} facts"


def fact_text(fact: Sequence[str], origin: str = "") -> str:
    return f"{fact[0]} —{fact[1]}→ {fact[2]}" + (f" ({origin})" if origin else "")


def _some(items: list[str], between: str = ", ") -> str:
    more = f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return between.join(items[:_SHOWN]) + more


def _as_text(rows: list[Cells]) -> list[str]:
    return [f"[{' | '.join(cell or '' for cell in row)}]" for row in rows]


def flip_of(old: Row, new: Row, removed: OwnFacts, added: OwnFacts) -> Flip:
    """`old` and `new` are the case's two turns."""
    lost, gained = (set(a["answers"]) - set(b["answers"]) for a, b in ((old, new), (new, old)))
    rows_lost, rows_gained = _rows_only_in(old, new), _rows_only_in(new, old)
    is_number = old["number"] is not None or new["number"] is not None
    changed = lost | gained | {row[0] or "" for row in rows_lost + rows_gained}
    wanted = None if is_number or not changed else changed
    gone, come = removed.behind(old, wanted), added.behind(new, wanted)
    is_certain = True
    if query := new["hashed_query"] or old["hashed_query"]:
        # A condition may fail for a fact that is there, and that is on no chain.
        near_gone, near_come = removed.named_by(query), added.named_by(query)
        if wanted:
            gone |= {fact for fact in near_gone if removed.is_about(fact, wanted)}
            come |= {fact for fact in near_come if added.is_about(fact, wanted)}
        if not gone and not come:
            gone, come, is_certain = set(near_gone), set(near_come), False
    return Flip(
        case_id=new["case_id"],
        prompt=new["prompt"],
        passed_before=old["passed"],
        passed_after=new["passed"],
        turns_changed=any(old[key] != new[key] for key in ("prompt", "prime_digest")),
        answers_lost=sorted(lost),
        answers_gained=sorted(gained),
        hangs_on_removed=sorted(gone),
        hangs_on_added=sorted(come),
        is_certain=is_certain,
        origins_removed=removed.origins_for(old, sorted(gone)),
        origins_added=added.origins_for(new, sorted(come)),
        labels=labels_in(gone, removed.labels) | labels_in(come, added.labels),
        chains_gained={} if is_number else _chains_of(new, gained),
        number_before=_number(old),
        number_after=_number(new),
        things_left=_things_only_in(old, new, gone) if is_number else [],
        things_entered=_things_only_in(new, old, come) if is_number else [],
        rows_lost=rows_lost,
        rows_gained=rows_gained,
        new_refusal=new["surface"] if _is_newly_misread(old, new) else None,
    )


def _rows_only_in(turn: Row, other: Row) -> list[Cells]:
    own, others = (Counter(map(tuple, each["rows"] or [])) for each in (turn, other))
    return [list(row) for row in (own - others).elements()]


def _chains_of(turn: Row, answers: set[str]) -> dict[str, list[list[str]]]:
    return {answer: (turn["chains"] or {}).get(answer, []) for answer in sorted(answers)}


def _number(turn: Row) -> str | None:
    return None if turn["number"] is None else f"{as_number(turn['answers'][0]):f}"


def _things_only_in(turn: Row, other: Row, changed: set[Fact]) -> list[str]:
    """A turn keeps only its first things, so one counts only if a changed fact brought it."""
    return sorted(
        thing
        for thing, facts in (turn["grounds"] or {}).items()
        if thing not in (other["grounds"] or {}) and not changed.isdisjoint(map(tuple, facts))
    )


def _is_newly_misread(old: Row, new: Row) -> bool:
    return new["refusal_reason"] not in (None, "empty_region", old["refusal_reason"])
