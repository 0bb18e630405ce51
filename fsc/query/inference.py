"""Apply an ontology's rules by rewriting the path, so that every move is still a stated fact."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Final

from ..errors import InputError
from ..facts.rules import rules_from
from .expansion import Expansion, Hierarchy, either, expand, grouped
from .paths import hop_text, rewrite_relations

# A relation between two NULs, which no name holds, and the repeat after it.
_MARKED: Final = re.compile(r"\0([^\0]*)\0([+*?]|\{[^}]*\})?")
_MOST_LISTED: Final = 3


class Inference:
    """`stated` are the relations that have facts. `resolve` gives a relation's name in paths."""

    def __init__(
        self, rules: Any, infer: bool, stated: Iterable[str], resolve: Callable[[str], str]
    ) -> None:
        self._infer = infer
        self._resolve = resolve
        self._has_rules = bool(rules)
        self._rules = rules_from(rules, self._name)
        self._hierarchy = Hierarchy(self._rules, set(stated))
        self._expansions: dict[str, list[Expansion]] = {}

    def rewrite(self, text: str) -> str:
        """The path that the rules make of the valid path `text`."""
        if not self._has_rules or all(map(self._is_plain, self._relations_in(text))):
            return text
        return _MARKED.sub(self._rewritten, self._marked(text))

    def notes(self, paths: Iterable[str]) -> list[str]:
        """What to tell of a turn that followed `paths`, or, with none, of one not understood."""
        if not self._has_rules:
            return []
        names = sorted({name for path in paths for name in self._relations_in(path)})
        if self._infer:
            return [note for name in names for note in self._doubts(name)]
        withheld = set(self._rules.withheld)
        if names:
            ruled = [name for name in names if name in withheld or not self._is_plain(name)]
        else:
            stated = self._hierarchy.stated
            ruled = sorted(self._rules.implied(stated) | (withheld - stated))
        if not ruled:
            return []
        listed = ", ".join(ruled[:_MOST_LISTED]) + (" and more" if ruled[_MOST_LISTED:] else "")
        return [f"The declared rules on {listed} were not applied; --infer applies them."]

    def _doubts(self, relation: str) -> list[str]:
        expansions, doubts = self._expanded(relation), []
        if any(each.has_turned for each in expansions):
            doubts.append(
                f"{relation} is also read off links between classes taken backwards, "
                "which hold for some members of a class, but perhaps not for all."
            )
        if any(each.is_cut for each in expansions):
            doubts.append(
                f"The rules on {relation} are too circular or too many for one path, "
                "so answers may be missing."
            )
        return doubts

    def _rewritten(self, marked: re.Match[str]) -> str:
        """Each expansion repeats by itself, so that no chain mixes the two."""
        relation, repeat = marked[1], marked[2] or ""
        return f"({either(grouped(path) + repeat for path in self._paths(relation))})"

    def _is_plain(self, relation: str) -> bool:
        return self._paths(relation) == [hop_text(relation)]

    def _paths(self, relation: str) -> list[str]:
        paths = [expansion.text for expansion in self._expanded(relation) if expansion.text]
        return paths or [hop_text(relation)]

    def _expanded(self, relation: str) -> list[Expansion]:
        if relation not in self._expansions:
            stated, turned = (expand(relation, self._hierarchy, way) for way in (False, True))
            is_needed = turned.text and turned.has_turned
            self._expansions[relation] = [stated, turned] if is_needed else [stated]
        return self._expansions[relation]

    def _relations_in(self, text: str) -> list[str]:
        return [name for name, _ in _MARKED.findall(self._marked(text))]

    def _marked(self, text: str) -> str:
        return rewrite_relations(text, lambda name: f"\0{self._name(name)}\0")

    def _name(self, spelling: str) -> str:
        try:
            return self._resolve(spelling)
        except InputError:  # only rules mention it
            return spelling
