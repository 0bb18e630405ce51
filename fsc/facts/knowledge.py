"""What a conversation knows: the loaded facts, and what it was taught over them."""

from ..regions.admissibility import Blade, move_along
from .fact_set import Facts
from .links import Links
from .names import Names
from .relations import Relation, Relations
from .vocabulary import Vocabulary


class Knowledge:
    """Never changed. Teaching gives a new one that shares the loaded facts."""

    def __init__(
        self,
        relations: Relations,
        vocabulary: Vocabulary,
        links: dict[str, list[Links]],
        judged: dict[Blade, list[tuple[str, bool]]],
    ) -> None:
        self.relations = relations
        self.vocabulary = vocabulary
        self.links = links
        self._judged = judged
        self._opened: dict[Blade, list[Links]] = {}

    def opened(self, blade: Blade) -> list[Links]:
        """The facts along which `blade` lets a walk move. Each relation is judged once."""
        opened = self._opened.get(blade)
        if opened is None:
            if blade not in self._judged:
                self._judged[blade] = [
                    (relation.name, backward)
                    for relation in self.relations.all
                    for backward in (False, True)
                    if blade.admits(move_along(relation.number, backward))
                ]
            opened = self._opened[blade] = [
                links
                for name, backward in self._judged[blade]
                for links in self.links[name]
                if links.backward == backward
            ]
        return opened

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
        vocabulary = self.vocabulary.with_names([head, tail])
        links = {**self.links, relation: changed}
        return Knowledge(self.relations, vocabulary, links, self._judged)


def loaded_knowledge(facts: Facts, relations: Relations, words: list[str]) -> Knowledge:
    vocabulary = Vocabulary(sorted({*facts.names, *words}) if words else facts.names, facts)
    links = {relation.name: _links_of(relation, facts) for relation in relations.all}
    return Knowledge(relations, vocabulary, links, {})


def _links_of(relation: Relation, facts: Facts) -> list[Links]:
    return [index[name] for name in relation.spellings for index in (facts.forward, facts.backward)]
