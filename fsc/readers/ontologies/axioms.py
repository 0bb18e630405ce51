"""What ontologies declare about their relations, in terms that OWL, SKOS and OBO share."""

from collections import Counter
from collections.abc import Mapping

from ...facts.builder import FactsBuilder
from ...facts.rules import Chain, Rules, Step


class Axioms:
    """`Rules` in the making: relations are known by their keys until `record`."""

    def __init__(self) -> None:
        self.implications: set[tuple[Chain, str]] = set()
        self.transitive: set[str] = set()
        self.known_transitive: set[str] = set()  # by a standard, and so only under --infer
        self.subclass_of: set[str] = set()
        self.instance_of: set[str] = set()
        self.between_classes: set[str] = set()
        self.between_individuals: set[str] = set()
        self.withheld: set[str] = set()
        self.not_applied: Counter[str] = Counter()

    def imply(self, relation: str, *steps: Step) -> None:
        """Whatever the steps lead to, in a row, `relation` leads to as well."""
        self.implications.add((steps, relation))

    def equate(self, relation: str, other: str, backward: bool) -> None:
        """The two are one relation, or if `backward` each other's inverse."""
        self.imply(relation, (other, backward))
        self.imply(other, (relation, backward))

    def relations(self) -> set[str]:
        keys = self.withheld | self.between_classes | self.subclass_of | self.instance_of
        for steps, relation in self.implications:
            keys.update([relation, *(key for key, _ in steps)])
        return keys

    def record(self, names: Mapping[str, str], builder: FactsBuilder) -> None:
        def named(keys: set[str]) -> list[str]:
            return sorted(names[key] for key in keys if key in names)

        transitive = self._all_transitive()
        builder.transitive.update(named(transitive if builder.infer else self.transitive))
        if self.implications or self.between_classes or self.withheld:
            implications = [
                (tuple((names[key], backward) for key, backward in steps), names[relation])
                for steps, relation in self.implications
            ]
            builder.rules = Rules(
                sorted(implications),
                transitive=named(transitive | self.subclass_of),
                subclass_of=named(self.subclass_of),
                instance_of=named(self.instance_of),
                between_classes=named(self.between_classes),
                between_individuals=named(self.between_individuals & self.between_classes),
                withheld=named(self.withheld),
            ).as_json()
        if builder.infer and +self.not_applied:
            parts = [f"{what} ({count:,})" for what, count in sorted((+self.not_applied).items())]
            builder.notes.append(f"Declared, but not applied by --infer: {', '.join(parts)}.")

    def _all_transitive(self) -> set[str]:
        """The inverse or the equal of a transitive relation is transitive too."""
        below = {(steps[0][0], above) for steps, above in self.implications if len(steps) == 1}
        found = self.transitive | self.known_transitive
        while more := {b for a, b in below if a in found and (b, a) in below} - found:
            found |= more
        return found
