"""The facts as hops between names: follow a path, or find the paths that join names."""

from collections.abc import Iterator, Sequence, Set

from ..facts.knowledge import Knowledge
from ..query.paths import hop_text
from ..ratification.learned.cues import Hops, reverse

_PROBES = 4  # answers from which the third hop is searched backwards
_CHAINING = 20  # a relation may be repeated if one in so many of its tails is also a head


class Graph:
    """Each list in `merged` is of relations, as a path writes them, that count as one."""

    def __init__(self, knowledge: Knowledge, merged: Sequence[list[str]] = ()) -> None:
        self.names: dict[str, str] = {}  # a relation as a path writes it, and its own name
        self.transitive: set[str] = set()
        self._targets: dict[str, dict[str, list[str]]] = {}
        together = {one: f"({'|'.join(group)})" for group in merged for one in group}
        for relation in knowledge.relations.all:
            forward = together.get(hop_text(relation.name), hop_text(relation.name))
            for links in knowledge.links[relation.name]:
                self.names[forward] = relation.name
                if relation.is_transitive:
                    self.transitive.add(forward)
                hop = reverse(forward) if links.backward else forward
                targets = self._targets.setdefault(hop, {})
                for source, tokens in links.by_source().items():
                    known = targets.get(source)
                    targets[source] = tokens.names if known is None else known + tokens.names
        self._repeatable = self.transitive.union(filter(self._chains, self.names))
        self._mutual = set(filter(self._is_mutual, self.names))
        self._hops_from: dict[str, list[str]] = {}
        for hop, targets in self._targets.items():
            for source in targets:
                self._hops_from.setdefault(source, []).append(hop)

    def _chains(self, relation: str) -> bool:
        heads, tails = self._targets[relation], self._targets[reverse(relation)]
        return _CHAINING * len(heads.keys() & tails.keys()) >= min(len(heads), len(tails))

    def _is_mutual(self, relation: str) -> bool:
        ahead, back = self._targets[relation], self._targets[reverse(relation)]
        return ahead.keys() == back.keys() and all(set(ahead[n]) == set(back[n]) for n in ahead)

    def ends(self, hop: str) -> Set[str]:
        """All that a hop leads to, from anything."""
        return self._targets[reverse(hop.removesuffix("+"))].keys()

    def follow(self, subject: str, path: Hops, leave_out: bool) -> tuple[set[str], bool]:
        """The answers, as the engine would give them, and whether a hop came to the subject."""
        reached, returned = {subject}, False
        for hop in path:
            targets = self._targets[hop.removesuffix("+")]
            frontier, reached = reached, set()
            while frontier:
                frontier = _step(frontier, targets) - reached
                if subject in frontier:
                    returned = True
                    if leave_out:
                        frontier.remove(subject)
                reached |= frontier
                if not hop.endswith("+"):
                    break
        return reached, returned

    def paths(self, subject: str, answers: Set[str]) -> set[Hops]:
        """Paths from `subject` to some answer. Two hops forwards meet one hop backwards.

        A mutual relation is only followed forwards.
        """
        probes = sorted(name for name in answers if name in self._hops_from)[:_PROBES]
        last_hops = [(reverse(hop), sources) for hop, sources in self._spread(set(probes))]
        found: set[Hops] = set()
        for first, near in self._spread({subject}):
            if not near.isdisjoint(answers):
                found.add((first,))
            for second, far in self._spread(near):
                if not far.isdisjoint(answers):
                    found.add((first, second))
                found.update(
                    (first, second, last)
                    for last, sources in last_hops
                    if not far.isdisjoint(sources)
                )
        found = {
            tuple(h[1:] if h[1:] in self._mutual and h[0] == "^" else h for h in p) for p in found
        }
        return found | {longer for path in found for longer in self._repeated(path)}

    def _spread(self, sources: set[str]) -> Iterator[tuple[str, set[str]]]:
        hops = {hop for source in sources for hop in self._hops_from.get(source, ())}
        return ((hop, _step(sources, self._targets[hop])) for hop in hops)

    def _repeated(self, path: Hops) -> Iterator[Hops]:
        """`path` with one hop followed to the end, and with all transitive hops so followed."""
        for at, hop in enumerate(path):
            if hop.removeprefix("^") in self._repeatable and path.count(hop) == 1:
                yield (*path[:at], f"{hop}+", *path[at + 1 :])
        yield tuple(f"{hop}+" if hop.removeprefix("^") in self.transitive else hop for hop in path)


def _step(sources: set[str], targets: dict[str, list[str]]) -> set[str]:
    return set().union(*[targets[source] for source in sources if source in targets])
