"""Things known by id, from any number of RDF and OBO files, and the names that they get."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...errors import InputWarning
from ...facts.builder import FactsBuilder
from ...facts.fact_set import Fact
from ..text import File, warn
from .axioms import Axioms
from .synonyms import Synonyms
from .term import Term

Origin = tuple[str, int]  # a source and a place, as the builder takes them


class Graph:
    """Facts between keys. Names wait for the last file, which may bring a label or a clash."""

    def __init__(self, infer: bool = False) -> None:
        self.infer = infer
        self.terms: defaultdict[str, Term] = defaultdict(Term)
        self.links: dict[Fact, Origin] = {}
        self.things: set[str] = set()  # those that exist even if no link has them
        self.axioms = Axioms()
        self.synonyms = Synonyms()
        self.imports: list[tuple[File, str]] = []
        self.ontologies: set[str] = set()  # what the files call themselves
        self._things_by_id: dict[str, str] = {}
        self._relations_by_id: dict[str, str] = {}
        self._shared_labels: dict[str, list[str]] = {}

    def record(self, builder: FactsBuilder) -> None:
        """Name everything, and give it to `builder`."""
        keys = self.things.union(*((head, tail) for head, _, tail in self.links))
        names, aliases = self._name(keys)
        relations, relation_aliases = self._name_relations()
        for name in names.values():
            builder.add_name(name)
        for (head, relation, tail), origin in self.links.items():
            builder.add(names[head], relations[relation], names[tail], *origin)
        self._things_by_id = _global_ids(names, aliases)
        self._relations_by_id = _global_ids(relations, relation_aliases)
        taken = set(names.values())
        self._shared_labels = {
            label: meant for label, meant in aliases.items() if meant[1:] and label not in taken
        }
        for own, known in (
            (aliases, builder.aliases),
            (relation_aliases, builder.relation_aliases),
        ):
            known.update({text: sorted({*known.get(text, []), *own[text]}) for text in own})
        self.synonyms.record(self.terms, names, builder)
        self.axioms.record(relations, builder)

    def join(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        """A table's facts. One that gives an ontology's id speaks of that ontology's thing."""
        things, relations = self._things_by_id, self._relations_by_id
        if not things and not relations and not self._shared_labels:
            yield from facts
            return
        for head, relation, tail in facts:
            for label in (head, tail):
                if meant := self._shared_labels.pop(label, None):
                    choices = " or ".join(map(repr, meant))
                    cause = f"a table's {label!r} is kept apart from {choices}"
                    warnings.warn(f"{cause}; write the id to join them", InputWarning, stacklevel=2)
            yield things.get(head, head), relations.get(relation, relation), things.get(tail, tail)

    def warn_of_imports(self, files: Iterable[File]) -> None:
        """An import counts as read if a file has its IRI, or its name in any format."""
        given = {Path(name).stem for name in [*files, *self.ontologies]}
        missing: defaultdict[str, set[str]] = defaultdict(set)
        for file, name in self.imports:
            if name not in self.ontologies and Path(name).stem not in given:
                missing[str(file)].add(name.removeprefix("file:///"))
        for file, names in sorted(missing.items()):
            warn(file, None, f"imports are not fetched; give these too: {', '.join(sorted(names))}")

    def _name_relations(self) -> tuple[dict[str, str], dict[str, list[str]]]:
        """A relation that only rules mention does not change the name of any other."""
        stated = self.axioms.transitive.union(relation for _, relation, _ in self.links)
        names, aliases = self._name(stated)
        all_names, all_aliases = self._name(stated | self.axioms.relations())
        return all_names | names, all_aliases | aliases if self.infer else aliases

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
            for alias in self.terms[key].texts() - {name}:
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
