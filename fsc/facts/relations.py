"""The relations that the facts, the user's pack and the built-in pack give together."""

import warnings

from ..errors import InputError, InputWarning, LimitError
from ..geometry.field import frame_for
from ..query.paths import Path, compile_path, hop_text
from ..ratification.english import Phrase, phrases_in_name
from ..ratification.inflection import name_words
from ..ratification.pack import BUILT_IN, Pack, RelationWording
from ..regions.admissibility import MAX_RELATIONS, AdmissibilityRegion, relation_blade
from .fact_set import Facts
from .vocabulary import closest, did_you_mean, either, fold, quoted


class Relation:
    """`spellings` are the names under which the loaded facts hold it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.number = 0
        self.is_transitive = False
        self.spellings: list[str] = []
        self.pack_phrases: list[Phrase] = []

    def adopt(self, wording: RelationWording) -> None:
        if wording.transitive is not None:
            self.is_transitive = wording.transitive
        self.pack_phrases = [
            *[Phrase(fold(text), False, 1) for text in wording.phrases],
            *[Phrase(fold(text), True, 1) for text in wording.inverse_phrases],
            *self.pack_phrases,
        ]

    def phrases(self) -> list[Phrase]:
        names = dict.fromkeys([self.name, *self.spellings])
        return self.pack_phrases + [phrase for name in names for phrase in phrases_in_name(name)]

    def phrase(self) -> str:
        """The one that replies use."""
        forward = [phrase.text for phrase in self.phrases() if not phrase.backward]
        return forward[0] if forward else self.name

    def hop(self, backward: bool) -> str:
        """The path that a plain question about this relation follows."""
        return hop_text(self.name, backward, self.is_transitive)


def _key(name: str) -> str:
    return fold(" ".join(name_words(name)))


class Relations:
    def __init__(self, facts: Facts, pack: Pack) -> None:
        self.by_name: dict[str, Relation] = {}
        self._by_spelling: dict[str, Relation] = {}
        self._built_in: dict[str, Relation] = {}
        self._aliases = facts.relation_aliases
        self._paths: dict[str, Path] = {}
        self._regions: dict[tuple[str, bool], AdmissibilityRegion] = {}
        self._gather(facts)
        self._apply(pack, bool(facts.forward))
        if len(self.by_name) > MAX_RELATIONS:
            raise LimitError(f"the facts have more than the limit of {MAX_RELATIONS:,} relations")
        self.all = [self.by_name[name] for name in sorted(self.by_name)]
        for index, relation in enumerate(self.all):
            relation.number = index + 1

    def _gather(self, facts: Facts) -> None:
        for name, wording in BUILT_IN.items():
            relation = self._named(name)
            relation.adopt(wording)
            for spelling in [name, *wording.spellings]:
                self._built_in[_key(spelling)] = relation
        for spelling in sorted(facts.forward):
            relation = self._built_in.get(_key(spelling)) or self._named(spelling)
            relation.spellings.append(spelling)
            self._by_spelling[spelling] = relation
        for spelling in facts.transitive:
            if spelling in self._by_spelling:
                self._by_spelling[spelling].is_transitive = True

    def _named(self, name: str) -> Relation:
        return self.by_name.setdefault(name, Relation(name))

    def _apply(self, pack: Pack, has_facts: bool) -> None:
        claimed: set[str] = set()
        for name, wording in pack.relations.items():
            key = f"relations.{name}"
            if not name or "\0" in name:
                raise pack.error(key, "a name cannot be empty or hold a NUL character")
            for phrase in [*wording.phrases, *wording.inverse_phrases]:
                if not phrase.strip() or any(mark in phrase for mark in '{}[]"\0'):
                    cause = f'{phrase!r} is not a phrase. Give just the words, as in "depends on"'
                    raise pack.error(key, cause)
            found = self._matching(name)
            if len(found) > 1:
                raise pack.error(key, f"may mean {either([each.name for each in found])}")
            relation = found[0] if found else self._named(name)
            others = [other for text in wording.spellings for other in self._matching(text)]
            for other in dict.fromkeys([relation, *others]):
                if other.name in claimed:
                    raise pack.error(key, f"{quoted(other.name)} has an earlier entry")
                if other is not relation:
                    self._merge(other, relation)
            claimed.add(relation.name)
            relation.adopt(wording)
            if has_facts and not relation.spellings:
                hint = did_you_mean(closest(name, list(self._by_spelling))[:1])
                message = str(pack.error(key, f"no fact has this relation.{hint}"))
                warnings.warn(message, InputWarning, stacklevel=1)

    def _merge(self, other: Relation, into: Relation) -> None:
        del self.by_name[other.name]
        into.is_transitive = into.is_transitive or other.is_transitive
        into.spellings = sorted(into.spellings + other.spellings)
        into.pack_phrases.extend(other.pack_phrases)
        for index in (self._by_spelling, self._built_in):
            index.update({name: into for name, relation in index.items() if relation is other})

    def _matching(self, name: str) -> list[Relation]:
        exact = self.by_name.get(name) or self._by_spelling.get(name)
        if exact is not None:
            return [exact]
        spellings = self._aliases.get(name) or [
            spelling for spelling in self._by_spelling if _key(spelling) == _key(name)
        ]
        found = [self._by_spelling[text] for text in spellings if text in self._by_spelling]
        built_in = self._built_in.get(_key(name))
        return list(dict.fromkeys(found)) if found or built_in is None else [built_in]

    def resolve(self, name: str) -> str:
        """The relation that a path means by `name`."""
        is_iri = name.startswith("<") and name.endswith(">")
        found = self._matching(name) or (self._matching(name[1:-1]) if is_iri else [])
        if len(found) == 1:
            return found[0].name
        if found:
            choices = either([relation.name for relation in found])
            raise InputError(f"the relation {quoted(name)} may mean {choices}")
        if is_iri and ":" in name:  # as in SPARQL, where an IRI need not occur in the data
            warnings.warn(f"no fact has the relation {name}", InputWarning, stacklevel=1)
            return name
        hint = did_you_mean(closest(name, list(self._by_spelling)))
        raise InputError(f"no relation is named {quoted(name)}.{hint or ' ' + self.listing()}")

    def listing(self, most: int = 30) -> str:
        names = sorted(self._by_spelling) or sorted(self.by_name)
        more = f" and {len(names) - most:,} more" if len(names) > most else ""
        return f"The relations are: {', '.join(names[:most])}{more}."

    def path(self, text: str) -> Path:
        path = self._paths.get(text)
        if path is None:
            path = self._paths[text] = compile_path(text, self.resolve)
        return path

    def region(self, name: str, backward: bool) -> AdmissibilityRegion:
        """The blade and frame of one hop."""
        region = self._regions.get((name, backward))
        if region is None:
            relation = self.by_name.get(name)
            number = len(self.all) + 1 if relation is None else relation.number
            region = self._regions[name, backward] = AdmissibilityRegion(
                hop_text(name, backward),
                blade=relation_blade(number, backward),
                frame=frame_for(name),
            )
        return region
