"""What an ontology calls one of its things."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Term:
    """A thing, a literal or a relation. Of ranked entries the lowest wins, whatever their order."""

    literal: bool = False
    labels: set[tuple[int, str]] = field(default_factory=set)
    ids: set[tuple[int, str]] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)

    def plain_name(self) -> str:
        return min(self.labels or self.ids)[1]

    def texts(self) -> set[str]:
        """Every way to ask for it."""
        ranked = self.labels if self.literal else self.labels | self.ids
        return self.aliases.union(text for _, text in ranked)
