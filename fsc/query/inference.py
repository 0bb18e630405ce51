"""Apply an ontology's rules by rewriting the path, so that every move is still a stated fact.

Under inheritance `part_of` becomes `is_a*/part_of/is_a*`; with an inverse, `tows|^trails`; and
if it holds over the chain `regulates/part_of`, `regulates` becomes `regulates/part_of*`.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final

from ..errors import InputError
from .paths import MAX_PATH_RELATIONS, hop_text, rewrite_relations

Step = tuple[str, bool]  # a relation, and whether it is followed backwards
Chain = tuple[Step, ...]

_MOST_HOPS: Final = MAX_PATH_RELATIONS // 4  # for one reading of one relation
_DEEPEST: Final = 6
_MARKED_RELATION: Final = re.compile("\0([^\0]*)\0([+*?]|\\{[^}]*\\})?")


def _grouped(path: str) -> str:
    """`path` in a form that a repeat or a `/` can follow."""
    return f"({path})" if any(mark in path for mark in "/|+*?") else path


def _either(paths: Iterable[str]) -> str:
    """Throughout, the empty text is the path that leads nowhere."""
    return "|".join(dict.fromkeys(filter(None, paths)))


def _in_a_row(paths: list[str]) -> str:
    return "/".join(f"({path})" if "|" in path else path for path in paths) if all(paths) else ""


def _between(before: str, path: str, after: str) -> str:
    """Any number of `before`, then `path`, then any number of `after`."""
    if not before and not after:
        return path
    return _in_a_row([*_any_number(before), path, *_any_number(after)])


def _any_number(path: str) -> list[str]:
    return [_grouped(path) + "*"] if path else []


class _Hierarchy:
    """The rules that can bear on the stated facts, in both directions of each relation."""

    def __init__(self, rules: Any, stated: set[str], name: Callable[[str], str]) -> None:
        self.stated = stated
        self.transitive = set(map(name, rules["transitive"]))
        self.subclass_of = set(map(name, rules["subclass_of"]))
        self.instance_of = set(map(name, rules["instance_of"]))
        self.between_classes = set(map(name, rules["between_classes"])) - self.subclass_of
        self.between_individuals = set(map(name, rules["between_individuals"]))
        self.chains: dict[Step, list[Chain]] = {}
        self._directly_below: dict[Step, list[Step]] = {}
        self._below: dict[Step, set[Step]] = {}
        for steps, relation in rules["implications"]:
            chain = tuple((name(each), bool(backward)) for each, backward in steps)
            self._add(chain, (name(relation), False))
            self._add(tuple((each, not back) for each, back in chain[::-1]), (name(relation), True))

    def _add(self, chain: Chain, implied: Step) -> None:
        if len(chain) == 1:
            self._directly_below.setdefault(implied, []).append(chain[0])
        elif chain == (implied, implied):
            self.transitive.add(implied[0])
        else:
            self.chains.setdefault(implied, []).append(chain)

    def below(self, step: Step) -> set[Step]:
        """The step, and each that implies it."""
        if step not in self._below:
            found, pending = {step}, [step]
            while pending:
                more = set(self._directly_below.get(pending.pop(), [])) - found
                found |= more
                pending += more
            self._below[step] = found
        return self._below[step]

    def same(self, step: Step) -> set[Step]:
        return {lower for lower in self.below(step) if step in self.below(lower)}

    def is_transitive(self, steps: set[Step]) -> bool:
        return any(relation in self.transitive for relation, _ in steps)


class _TooLongError(Exception):
    pass


@dataclass
class _Reading:
    """One way to read the links between classes: as stated, or all backwards.

    "Every leaf is part of some plant" passes to kinds of leaf, and to what a plant is a kind of.
    Read backwards it holds for only some plants, so it is neither inherited nor joined to a link
    that is read forwards.
    """

    hierarchy: _Hierarchy
    backwards: bool
    depth: int
    hops: int = 0
    is_cut: bool = False
    has_turned: bool = False

    def path(self, step: Step, within: list[Step]) -> str:
        """One step of a relation. `within` are the relations whose rules are being applied."""
        rules = self.hierarchy
        below, same = rules.below(step), rules.same(step)
        options = [self._stated(below)]
        if not same.isdisjoint(within) or len(within) >= self.depth:
            self.is_cut |= any(lower in rules.chains for lower in below)
            return options[0]
        within = [*within, step]
        options += [self._to_the_end(lower, within) for lower in self._with_own_rules(below, same)]
        before, after = [], []
        for chain in [chain for each in sorted(same) for chain in rules.chains.get(each, [])]:
            if chain[0] in same:
                after.append(self._chain(chain[1:], within))
            elif chain[-1] in same:
                before.append(self._chain(chain[:-1], within))
            else:
                options.append(self._chain(chain, within))
        return _between(_either(before), _either(options), _either(after))

    def _with_own_rules(self, below: set[Step], same: set[Step]) -> list[Step]:
        """The sub-relations that lead further than their stated facts do, but for those covered."""
        rules, found = self.hierarchy, list[Step]()
        for lower in sorted(below - same, key=lambda step: (-len(rules.below(step)), step)):
            repeats = lower[0] in rules.transitive and not rules.is_transitive(same)
            is_covered = any(lower in rules.below(other) for other in found)
            if (repeats or lower in rules.chains) and not is_covered:
                found.append(lower)
        return found

    def _chain(self, chain: Chain, within: list[Step]) -> str:
        return _in_a_row([self._to_the_end(step, within) for step in chain])

    def _to_the_end(self, step: Step, within: list[Step]) -> str:
        path = self.path(step, within)
        is_transitive = self.hierarchy.is_transitive(self.hierarchy.same(step))
        return _grouped(path) + "+" if path and is_transitive else path

    def _stated(self, steps: set[Step]) -> str:
        """Any one stated fact of `steps`, with what it passes on by inheritance."""
        rules, plain, inherited = self.hierarchy, [], []
        for relation, backward in sorted(steps):
            if relation not in rules.stated:
                continue
            is_general = relation in rules.between_classes
            if is_general and not self.backwards and not backward:
                inherited.append(hop_text(relation))
            elif not is_general or (
                self.backwards and (backward or relation in rules.between_individuals)
            ):
                plain.append(hop_text(relation, backward))
                self.has_turned |= is_general and backward
        self.hops += max(1, len(plain) + len(inherited))
        if self.hops > _MOST_HOPS and self.depth:
            raise _TooLongError
        return _either([*plain, self._inherited(_either(inherited)) if inherited else ""])

    def _inherited(self, path: str) -> str:
        rules = self.hierarchy
        up, kind = (
            self._stated({step for name in names for step in rules.below((name, False))})
            for names in (rules.subclass_of, rules.instance_of)
        )
        self.hops += 1  # `up` is written twice
        path = _between(up, path, up)
        return f"{_grouped(kind)}?/{path if up else _grouped(path)}" if kind else path


@dataclass
class _Meaning:
    """What one step of a relation comes to: a path for each reading, and what to say of them."""

    paths: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Inference:
    """`stated` are the relations that have facts. `resolve` gives a relation's name in paths."""

    def __init__(
        self, rules: Any, infer: bool, stated: Collection[str], resolve: Callable[[str], str]
    ) -> None:
        self._rules = rules
        self._infer = infer
        self._resolve = resolve
        self._stated = set(stated)
        self._meanings: dict[str, _Meaning] = {}
        live = set(stated)
        implications = rules["implications"] if rules else []
        while True:
            firing = [rule for rule in implications if all(step[0] in live for step in rule[0])]
            if live.issuperset(rule[1] for rule in firing):
                break
            live.update(rule[1] for rule in firing)
        self._firing = firing
        self._implied = sorted(live - self._stated)

    @property
    def implied(self) -> list[str]:
        """The relations that can be asked about although no fact has them."""
        return self._implied if self._infer else []

    def rewrite(self, text: str) -> str:
        """The path that a walk follows in place of the valid path `text`."""
        if not self._infer or not self._rules:
            return text
        names = self._relations_in(text)
        if all(map(self._is_plain, names)):
            return text

        def rewritten(marked: re.Match[str]) -> str:
            paths = self._meaning(marked[1]).paths
            return f"({_either(_grouped(path) + (marked[2] or '') for path in paths)})"

        marked = rewrite_relations(text, lambda name: f"\0{self._name(name)}\0")
        return _MARKED_RELATION.sub(rewritten, marked)

    def notes(self, paths: Iterable[str]) -> list[str]:
        """What to tell of a turn that followed `paths`, or of one not understood, with none."""
        if not self._rules:
            return []
        names = sorted({name for path in paths for name in self._relations_in(path)})
        if self._infer:
            return [note for name in names for note in self._meaning(name).notes]
        withheld = set(map(self._name, self._rules["withheld"]))
        bearing = [name for name in names if name in withheld or not self._is_plain(name)]
        about = bearing if names else sorted(withheld.union(self._implied))
        if not about:
            return []
        listed = ", ".join(about[:3]) + (" and more" if about[3:] else "")
        return [f"The declared rules on {listed} were not applied; --infer applies them."]

    def _relations_in(self, text: str) -> list[str]:
        marked = rewrite_relations(text, lambda name: f"\0{self._name(name)}\0")
        return [name for name, _ in _MARKED_RELATION.findall(marked)]

    def _name(self, spelling: str) -> str:
        try:
            return self._resolve(spelling)
        except InputError:  # only rules mention it
            return spelling

    @cached_property
    def _hierarchy(self) -> _Hierarchy:
        rules = {**self._rules, "implications": self._firing}
        return _Hierarchy(rules, set(map(self._name, self._stated)), self._name)

    def _is_plain(self, relation: str) -> bool:
        return self._meaning(relation).paths == [hop_text(relation)]

    def _meaning(self, relation: str) -> _Meaning:
        if relation not in self._meanings:
            meaning = self._meanings[relation] = _Meaning()
            (stated, path), (turned, other) = (self._read(relation, way) for way in (False, True))
            is_turned = bool(other) and turned.has_turned
            meaning.paths = [each for each in (path, other * is_turned) if each]
            meaning.paths = meaning.paths or [hop_text(relation)]
            if is_turned:
                meaning.notes.append(
                    f"{relation} is also read off links between classes taken backwards, "
                    "which hold for some members of a class, but perhaps not for all."
                )
            if stated.is_cut or (is_turned and turned.is_cut):
                meaning.notes.append(
                    f"The rules on {relation} are too circular or too many for one path, "
                    "so answers may be missing."
                )
        return self._meanings[relation]

    def _read(self, relation: str, backwards: bool) -> tuple[_Reading, str]:
        """With as many rules inside one another as fit in a path."""
        depth = _DEEPEST
        while True:
            reading = _Reading(self._hierarchy, backwards, depth)
            try:
                return reading, reading.path((relation, False), [])
            except _TooLongError:
                depth -= 1
