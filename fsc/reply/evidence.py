"""A turn's chains as people are shown them: with labels, and with where each fact came from."""

from functools import cached_property
from typing import Final

from ..facts.fact_set import Fact
from ..facts.kinds import KIND
from ..facts.name_sets import NameSet
from ..facts.taught import TAUGHT
from ..generation.result import told_apart
from ..generation.set_walk import SetWalk
from ..regions.plans import RegionPlan
from .chains import Chain, SetChains, path_chains
from .played import Played

# Along one row of things, the chains together grow as the square of its length.
LONG_CHAIN: Final = 100
MAX_FACTS_IN_LONG_CHAINS: Final = 1_000_000
MAX_THINGS_BEHIND_VALUE: Final = 1000


class Evidence:
    def __init__(self, turn: Played) -> None:
        self._turn = turn
        self._facts = turn.space.knowledge.facts
        self._is_cut = False
        self._shown = dict(zip(turn.walk.things, turn.walk.answers, strict=False))

    def count(self) -> int:
        """How many things there are chains for: the answers, or those behind a number."""
        return len(self._turn.walk.things if self._behind_value is None else self._behind_value)

    def grounds(self, count: int | None = MAX_THINGS_BEHIND_VALUE) -> dict[str, list[Fact]]:
        """For the first `count` of those things, by label: its chain and its conditions' facts."""
        walk, behind = self._turn.walk, self._behind_value
        things, labels = walk.things[:count], walk.answers[:count]
        if behind is not None:
            things = behind.table.of(behind.numbers[:count])
            labels = told_apart(things, [self._facts.label(thing) for thing in things])
        return dict(zip(labels, self._facts_of(things, with_grounds=True), strict=True))

    @cached_property
    def _behind_value(self) -> NameSet | None:
        walk = self._turn.walk
        if isinstance(walk, SetWalk) and walk.folded is not None:
            return SetChains(walk).behind_value()
        return None

    def _facts_of(self, things: list[str], with_grounds: bool) -> list[list[Fact]]:
        """A thing that no path leads to always has the facts for which its conditions hold."""
        found: list[list[Fact]] = []
        room = MAX_FACTS_IN_LONG_CHAINS
        for chain in self._chains(things):
            is_long = chain.length > LONG_CHAIN
            room -= chain.length if is_long else 0
            if is_long and room < 0:
                self._is_cut = True
                found.append([])
            else:
                found.append(chain.facts(with_grounds or not chain.length))
        return found

    def _chains(self, things: list[str]) -> list[Chain]:
        turn = self._turn
        if isinstance(turn.walk, SetWalk):
            return SetChains(turn.walk).of_things(things)
        return (
            path_chains(turn.plan, turn.space, things) if isinstance(turn.plan, RegionPlan) else []
        )

    def labelled(self, fact: Fact) -> list[str]:
        head, relation, tail = fact
        if not self._turn.space.knowledge.has_things:
            return [head, relation, tail]
        return [self._label(head), "kind" if relation == KIND else relation, self._label(tail)]

    def _label(self, thing: str) -> str:
        if thing not in self._shown:
            self._shown[thing] = self._facts.label(thing)
        return self._shown[thing]

    def origin(self, fact: Fact) -> str:
        """Empty for a fact that was given with none."""
        origin, links = self._facts.origin(fact), self._facts.forward.get(fact[1])
        is_loaded = origin or fact[1] == KIND or (links and links.joins(fact[0], fact[2]))
        return origin if is_loaded else TAUGHT

    @cached_property
    def _shortest(self) -> dict[str, list[Fact]]:
        return self.page(0, len(self._turn.walk.answers))

    @cached_property
    def _cited(self) -> set[Fact]:
        return set().union(*self._shortest.values())

    @cached_property
    def chains(self) -> dict[str, list[list[str]]]:
        shown = {fact: self.labelled(fact) for fact in self._cited}
        return {answer: [shown[fact] for fact in facts] for answer, facts in self._shortest.items()}

    def page(self, start: int, end: int) -> dict[str, list[Fact]]:
        """The chains of just these answers, which spares finding those of all the others."""
        walk = self._turn.walk
        if self._behind_value is not None:
            return dict.fromkeys(walk.answers[start:end], self.support)
        found = self._facts_of(walk.things[start:end], with_grounds=False)
        return dict(zip(walk.answers[start:end], found, strict=True))

    def cuts(self) -> list[str]:
        """What `chains` leaves out."""
        if self._behind_value is not None and self.count() > MAX_THINGS_BEHIND_VALUE:
            shown = f"{MAX_THINGS_BEHIND_VALUE:,} of {self.count():,}"
            return [f"The chain covers the first {shown} things."]
        if self._shortest and self._is_cut:
            limit = f"the limit of {MAX_FACTS_IN_LONG_CHAINS:,} facts"
            return [f"Some chains of over {LONG_CHAIN} facts are left empty, past {limit}."]
        return []

    @cached_property
    def origins(self) -> dict[str, list[str]]:
        known = {fact: self.origin(fact) for fact in self._cited}
        return {answer: [known[fact] for fact in facts] for answer, facts in self._shortest.items()}

    @cached_property
    def support(self) -> list[Fact]:
        grounds = self.grounds(None) if self._behind_value is None else self.grounds()
        return list(dict.fromkeys(fact for facts in grounds.values() for fact in facts))
