"""Things known by id, from any number of RDF and OBO files, and the names that they get."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from ..errors import InputWarning
from ..facts.fact_set import Fact, Facts


@dataclass(slots=True)
class Term:
    """A thing, a literal or a relation. Of ranked entries the lowest wins, whatever their order."""

    literal: bool = False
    labels: set[tuple[int, str]] = field(default_factory=set)
    ids: set[tuple[int, str]] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)

    def plain_name(self) -> str:
        return min(self.labels or self.ids)[1]


class Graph:
    """Facts between keys. Names wait for the last file, which may bring a label or a clash."""

    def __init__(self) -> None:
        self.terms: defaultdict[str, Term] = defaultdict(Term)
        self.links: list[Fact] = []
        self.things: set[str] = set()  # those that exist even if no link has them
        self.transitive: set[str] = set()

    def facts(self, others: Iterable[Fact]) -> Facts:
        """The named links, together with facts from files that have only names."""
        keys = self.things.union(*((head, tail) for head, _, tail in self.links))
        names, aliases = self._name(keys)
        relation_keys = self.transitive.union(relation for _, relation, _ in self.links)
        relations, relation_aliases = self._name(relation_keys)
        named = ((names[head], relations[link], names[tail]) for head, link, tail in self.links)
        if aliases or relation_aliases:
            others = _by_name(
                others, _global_ids(names, aliases), _global_ids(relations, relation_aliases)
            )
        facts = Facts(
            chain(named, others),
            names=sorted(names.values()),
            aliases=aliases,
            relation_aliases=relation_aliases,
            transitive=[relations[key] for key in self.transitive],
        )
        from_tables = set(facts.names).difference(names.values()) if aliases else set()
        for label, meant in aliases.items():
            if len(meant) > 1 and label in from_tables:
                choices = " or ".join(map(repr, meant))
                cause = (
                    f"a table's {label!r} is kept apart from {choices}; write the id to join them"
                )
                warnings.warn(cause, InputWarning, stacklevel=2)
        return facts

    def _name(self, keys: set[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
        """A different name for each key, and the other ways to ask for those names."""
        groups: defaultdict[str, list[str]] = defaultdict(list)
        for key in sorted(keys):
            groups[self.terms[key].plain_name()].append(key)
        names: dict[str, str] = {}
        taken = set(groups)
        for label, group in groups.items():
            things = [key for key in group if not self.terms[key].literal]
            if len(things or group) == 1:
                names[(things or group)[0]] = label
            if len(group) > 1:
                names |= self._told_apart(label, [key for key in group if key not in names], taken)
        aliases: defaultdict[str, set[str]] = defaultdict(set)
        for key, name in names.items():
            term = self.terms[key]
            ranked = term.labels if term.literal else term.labels | term.ids
            for alias in term.aliases.union(text for _, text in ranked) - {name}:
                aliases[alias].add(name)
        return names, {alias: sorted(aliases[alias]) for alias in sorted(aliases)}

    def _told_apart(self, label: str, keys: list[str], taken: set[str]) -> dict[str, str]:
        """`label (id)` for each key, by the best id that it shares with none of the others."""
        uses = Counter(text for key in keys for text in {text for _, text in self.terms[key].ids})
        names = {}
        for key in keys:
            ids = (text for _, text in sorted(self.terms[key].ids))
            own = next((text for text in ids if uses[text] == 1 and text != label), key)
            name = f"{label} ({own})"
            while name in taken:  # another thing has exactly this for its label
                name += f" ({own})"
            taken.add(name)
            names[key] = name
        return names


def _global_ids(names: dict[str, str], aliases: dict[str, list[str]]) -> dict[str, str]:
    """The CURIEs and IRIs. A bare local name in another file may well mean something else."""
    taken = set(names.values())
    return {
        alias: found[0]
        for alias, found in aliases.items()
        if ":" in alias and len(found) == 1 and alias not in taken
    }


def _by_name(
    facts: Iterable[Fact], things: dict[str, str], relations: dict[str, str]
) -> Iterator[Fact]:
    """A table that gives an ontology's id speaks of that ontology's thing."""
    for head, relation, tail in facts:
        yield things.get(head, head), relations.get(relation, relation), things.get(tail, tail)
