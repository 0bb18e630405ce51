"""Write one step of a relation as the path of stated facts that an ontology's rules make of it.

Under inheritance `part_of` becomes `is_a*/part_of/is_a*`; with an inverse, `tows|^trails`; and
if it holds over the chain `regulates/part_of`, `regulates` becomes `regulates/part_of*`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from ..facts.rules import Chain, Rules, Step
from .paths import MAX_PATH_RELATIONS, hop_text

_MOST_HOPS: Final = MAX_PATH_RELATIONS // 4
_DEEPEST: Final = 6  # rules within rules


def grouped(path: str) -> str:
    """`path` in a form that a repeat or a `/` can follow."""
    return f"({path})" if any(mark in path for mark in "/|+*?") else path


def either(paths: Iterable[str]) -> str:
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
    return [grouped(path) + "*"] if path else []


class Hierarchy:
    """The rules that can bear on the stated facts, in both directions of each relation."""

    def __init__(self, rules: Rules, stated: set[str]) -> None:
        self.stated = stated
        self.transitive = set(rules.transitive)
        self.subclass_of = set(rules.subclass_of)
        self.instance_of = set(rules.instance_of)
        self.between_classes = set(rules.between_classes) - self.subclass_of
        self.between_individuals = set(rules.between_individuals)
        self.chains: dict[Step, list[Chain]] = {}
        self._directly_below: dict[Step, list[Step]] = {}
        self._below: dict[Step, set[Step]] = {}
        for chain, relation in rules.usable(stated):
            self._add(chain, (relation, False))
            self._add(tuple((each, not back) for each, back in chain[::-1]), (relation, True))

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
class Expansion:
    """One step of a relation as a path, with links between classes as stated or all backwards.

    "Every leaf is part of some plant" passes to kinds of leaf, and to what a plant is a kind of.
    Read backwards it holds for only some plants, so it is neither inherited nor joined to a link
    that is read forwards.
    """

    hierarchy: Hierarchy
    backwards: bool
    depth: int
    hops: int = 0
    is_cut: bool = False
    has_turned: bool = False
    text: str = ""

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
        return _between(either(before), either(options), either(after))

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
        return grouped(path) + "+" if path and is_transitive else path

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
        return either([*plain, self._inherited(either(inherited)) if inherited else ""])

    def _inherited(self, path: str) -> str:
        rules = self.hierarchy
        up, kind = (
            self._stated({step for name in names for step in rules.below((name, False))})
            for names in (rules.subclass_of, rules.instance_of)
        )
        self.hops += 1  # `up` is written twice
        path = _between(up, path, up)
        return f"{grouped(kind)}?/{path if up else grouped(path)}" if kind else path


def expand(relation: str, hierarchy: Hierarchy, backwards: bool) -> Expansion:
    """With as many rules inside one another as fit in a path."""
    depth = _DEEPEST
    while True:
        expansion = Expansion(hierarchy, backwards, depth)
        try:
            expansion.text = expansion.path((relation, False), [])
        except _TooLongError:
            depth -= 1
        else:
            return expansion
