"""The moves that some facts allow. A path, a relation and a blade each get their meaning here."""

from typing import Final

from ..errors import FscError
from ..facts.fact_set import Fact
from ..facts.knowledge import Knowledge
from ..facts.links import Links
from ..geometry.field import frame_for
from ..query.inference import Inference
from ..query.intent import Intent
from ..query.paths import Path, compile_path, hop_text
from .admissibility import AdmissibilityRegion, Blade, move_along, relation_blade

_STAY: Final = Path("", [[]], [True])


class Space:
    """`earlier` is the space before a fact was taught. Only what is opened differs from it."""

    def __init__(self, knowledge: Knowledge, earlier: "Space | None" = None) -> None:
        self.knowledge = knowledge
        self._paths: dict[str, Path] = {"": _STAY} if earlier is None else earlier._paths
        self._hops: dict[str, AdmissibilityRegion] = {} if earlier is None else earlier._hops
        self._admitted: dict[Blade, list[tuple[str, bool]]] = (
            {} if earlier is None else earlier._admitted
        )
        self._opened: dict[Blade, list[Links]] = {}
        self.kept: dict[object, object] = {}  # what a stage has worked out from these facts alone
        self._inference: Inference | None = None

    def path(self, text: str) -> Path:
        """A path as it is written. The empty one leads from a thing to itself."""
        path = self._paths.get(text)
        if path is None:
            path = self._paths[text] = compile_path(text, self.knowledge.relations.resolve)
        return path

    def walked_path(self, text: str) -> Path:
        """The path that is walked for `text`: itself, unless an ontology's rules are applied."""
        path = self.path(text)
        if not self.knowledge.facts.infer:
            return path
        return self.path(self.inference().rewrite(text))

    def inference(self) -> Inference:
        if self._inference is None:
            facts, relations = self.knowledge.facts, self.knowledge.relations
            stated = [name for name, links in self.knowledge.links.items() if links]
            self._inference = Inference(facts.rules, facts.infer, stated, relations.resolve)
        return self._inference

    def stated_fact(self, intent: Intent) -> Fact:
        """The fact that a teaching turn states."""
        question = intent.question
        if question is None or question.target is None:
            raise FscError(f"{intent.query} states no fact")
        hop = self.path(question.path).transitions[0][0]
        if hop.backward:
            return (question.target, hop.relation, question.subject)
        return (question.subject, hop.relation, question.target)

    def hop(self, name: str, backward: bool) -> AdmissibilityRegion:
        """The blade and frame of one move along a relation."""
        key = ("^" if backward else " ") + name
        region = self._hops.get(key)
        if region is None:
            relations = self.knowledge.relations
            relation = relations.by_name.get(name)
            number = len(relations.all) + 1 if relation is None else relation.number
            region = self._hops[key] = AdmissibilityRegion(
                hop_text(name, backward),
                blade=relation_blade(number, backward),
                frame=frame_for(name),
            )
        return region

    def opened(self, blade: Blade) -> list[Links]:
        """The facts along which `blade` lets a walk move. Every walk finds its moves here."""
        opened = self._opened.get(blade)
        if opened is None:
            opened = self._opened[blade] = [
                links
                for name, backward in self._admitted_by(blade)
                for links in self.knowledge.links[name]
                if links.backward == backward
            ]
        return opened

    def _admitted_by(self, blade: Blade) -> list[tuple[str, bool]]:
        if blade not in self._admitted:
            relations, number = self.knowledge.relations.all, blade.only_relation()
            self._admitted[blade] = [
                (relation.name, backward)
                for relation in (relations if number is None else relations[number - 1 : number])
                for backward in (False, True)
                if blade.admits(move_along(relation.number, backward))
            ]
        return self._admitted[blade]
