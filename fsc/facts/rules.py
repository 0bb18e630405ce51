"""The rules that ontologies declare, as `Facts.rules` holds them."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, field
from typing import Any

Step = tuple[str, bool]  # a relation, and whether it is followed backwards
Chain = tuple[Step, ...]


@dataclass(frozen=True)
class Rules:
    """Each implication is a chain of steps, and a relation that leads wherever the chain does."""

    implications: list[tuple[Chain, str]] = field(default_factory=list)
    transitive: list[str] = field(default_factory=list)
    subclass_of: list[str] = field(default_factory=list)
    instance_of: list[str] = field(default_factory=list)
    between_classes: list[str] = field(default_factory=list)  # "every leaf is part of some plant"
    between_individuals: list[str] = field(default_factory=list)  # those of them that are both
    withheld: list[str] = field(default_factory=list)  # with links that only --infer reads

    def as_json(self) -> dict[str, Any]:
        plain = [[list(map(list, chain)), relation] for chain, relation in self.implications]
        return {**asdict(self), "implications": plain}

    def usable(self, stated: Collection[str]) -> list[tuple[Chain, str]]:
        """The implications that facts of the `stated` relations can set off."""
        known = set(stated)
        while True:
            found = [rule for rule in self.implications if all(at in known for at, _ in rule[0])]
            if known.issuperset(relation for _, relation in found):
                return found
            known.update(relation for _, relation in found)

    def implied(self, stated: Collection[str]) -> set[str]:
        """The relations that hold although no fact has them."""
        return {relation for _, relation in self.usable(stated)}.difference(stated)


def rules_from(plain: Any, name: Callable[[str], str] = str) -> Rules:
    """The reverse of `as_json`, with each relation called by `name`. None gives no rules."""
    lists = dict(plain or {})
    implications = [
        (tuple((name(relation), backward) for relation, backward in chain), name(implied))
        for chain, implied in lists.pop("implications", [])
    ]
    return Rules(implications, **{key: list(map(name, names)) for key, names in lists.items()})
