"""What a reader writes to: facts with their origins, and what its format declares."""

from collections.abc import Iterable
from typing import Any

from .cells import Format
from .collector import Collector
from .fact_set import Facts
from .kinds import KIND, LABEL, KindInfo
from .piles import Pile


class FactsBuilder(Collector):
    """The attributes are the keywords of `Facts`."""

    def __init__(self, pile: Pile | None = None) -> None:
        super().__init__(pile)
        self.aliases: dict[str, list[str]] = {}
        self.relation_aliases: dict[str, list[str]] = {}
        self.transitive: set[str] = set()
        self.kinds: dict[str, KindInfo] = {}
        self.formats: dict[str, Format] = {}
        self.rules: Any = None
        self.infer = False
        self.hints: dict[str, list[list[str]]] = {}
        self.notes: list[str] = []

    def add_thing(
        self, id: str, label: str, kinds: Iterable[str], source: str = "", place: int = 0
    ) -> None:
        """A thing with no label goes by its id."""
        self.add_name(id)
        if label:
            self.add(id, LABEL, label, source, place)
        for kind in kinds:
            self.add(id, KIND, kind, source, place)

    def add_facts(self, facts: Facts) -> None:
        """With their origins and declarations. Their rules replace any here."""
        self.add_store(facts.store)
        for own, more in (
            (self.aliases, facts.aliases),
            (self.relation_aliases, facts.relation_aliases),
        ):
            own.update({text: sorted({*own.get(text, []), *more[text]}) for text in more})
        for text, hints in facts.hints.items():
            self.hints.setdefault(text, []).extend(hints)
        self.transitive.update(facts.transitive)
        self.kinds.update(facts.kind_info)
        self.formats.update(facts.formats)
        self.rules = facts.rules or self.rules
        self.notes += facts.notes

    def build(self) -> Facts:
        return Facts(
            self.store(),
            aliases=self.aliases,
            relation_aliases=self.relation_aliases,
            transitive=self.transitive,
            kinds=self.kinds,
            formats=self.formats,
            rules=self.rules,
            infer=self.infer,
            hints=self.hints,
            notes=self.notes,
        )
