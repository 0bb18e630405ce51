"""What a conversation knows: the loaded facts, and what it was taught over them."""

from .fact_set import Facts
from .links import Links
from .names import Names
from .numbered import Numbered
from .relations import Relation, Relations
from .taught import merged
from .vocabulary import Vocabulary


class Knowledge:
    """Never changed. Teaching gives a new one that shares the loaded `facts`.

    `links` holds each relation's facts by name, from either end, the taught ones included.
    """

    def __init__(
        self,
        facts: Facts,
        relations: Relations,
        vocabulary: Vocabulary,
        links: dict[str, list[Links]],
    ) -> None:
        self.facts = facts
        self.relations = relations
        self.vocabulary = vocabulary
        self.links = links
        self.has_things = facts.has_labels or bool(facts.kind_info)  # and not just names
        self._numbered: Numbered | None = None

    def settled(self) -> Facts:
        """The loaded facts with the taught ones merged in."""
        return self.numbered().facts

    def numbered(self) -> Numbered:
        """The settled facts, for work on whole sets."""
        if self._numbered is None:
            every = [links for spellings in self.links.values() for links in spellings]
            amended = [links for links in every if not links.backward and links.taught()]
            new_names = self.vocabulary.taught_names()
            self._numbered = Numbered(
                merged(self.facts, amended, new_names) if amended else self.facts
            )
        return self._numbered

    def holds(self, head: str, relation: str, tail: str) -> bool:
        return any(not ln.backward and ln.joins(head, tail) for ln in self.links.get(relation, []))

    def amended(self, head: str, relation: str, tail: str, holds: bool) -> "Knowledge":
        """This knowledge with one fact taught or retracted."""
        if self.holds(head, relation, tail) == holds:
            return self
        changed = self.links[relation]
        if holds and not any(links.spelling == relation for links in changed):
            changed = [*changed, *[Links(relation, way, Names([]), None) for way in (False, True)]]
        changed = [
            links.amended(head, tail, holds) if links.spelling == relation or not holds else links
            for links in changed
        ]
        vocabulary = self.vocabulary.with_name(head).with_name(tail)
        return Knowledge(self.facts, self.relations, vocabulary, {**self.links, relation: changed})


def loaded_knowledge(facts: Facts, relations: Relations, words: list[str]) -> Knowledge:
    """`words` are more names for the vocabulary, which need be in no fact."""
    vocabulary = Vocabulary(facts, words)
    links = {relation.name: _links_of(relation, facts) for relation in relations.all}
    return Knowledge(facts, relations, vocabulary, links)


def _links_of(relation: Relation, facts: Facts) -> list[Links]:
    stated = [name for name in relation.spellings if name in facts.forward]
    return [index[name] for name in stated for index in (facts.forward, facts.backward)]
