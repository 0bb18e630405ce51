"""The relations of some facts. Several spellings may be one relation."""

import re
import warnings
from collections.abc import Mapping
from typing import Final

from ..errors import InputError, InputWarning, LimitError
from .fact_set import Facts
from .rules import rules_from
from .vocabulary import closest, did_you_mean, either, fold, quoted

# A blade multiplies a relation's number by its square, which must stay below 2**53.
MAX_RELATIONS: Final = 100_000

_WORD_BREAK: Final = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def name_words(name: str) -> list[str]:
    """`ownedBy`, `owned_by` and `OWNED BY` are all ["owned", "by"]."""
    return _WORD_BREAK.sub(" ", name).replace("_", " ").replace("-", " ").lower().split()


def _key(name: str) -> str:
    return fold(" ".join(name_words(name)))


class Relation:
    """`spellings` are the names under which the loaded facts hold it.

    `phrases` are other words that were declared for it, each with whether it swaps head and tail.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.number = 0
        self.is_transitive = False
        self.spellings: list[str] = []
        self.phrases: list[tuple[str, bool]] = []

    def __repr__(self) -> str:
        return f"<Relation {self.name}>"


class Relations:
    """`standard` maps spellings to the relations that exist even when no fact has them.

    A table's column never takes a standard meaning: one called `cause` holds causes, where the
    relation would point to effects. Call `number` after the last `named` or `merge`.
    """

    def __init__(self, facts: Facts, standard: Mapping[str, Relation]) -> None:
        columns = {name for info in facts.kind_info.values() for name in info.columns}
        usable = {text: each for text, each in standard.items() if each.name not in columns}
        self.by_name = {relation.name: relation for relation in usable.values()}
        self.all: list[Relation] = []
        self._standard = {_key(spelling): relation for spelling, relation in usable.items()}
        self._aliases = facts.relation_aliases
        self._by_spelling: dict[str, Relation] = {}
        self._spellings_by_key: dict[str, list[str]] = {}
        implied = rules_from(facts.rules).implied(facts.forward) if facts.infer else set()
        for spelling in sorted({*facts.forward, *implied}):
            key = _key(spelling)
            known = None if spelling in columns else self._standard.get(key)
            relation = self._by_spelling[spelling] = known or self.named(spelling)
            relation.spellings.append(spelling)
            self._spellings_by_key.setdefault(key, []).append(spelling)
        for spelling in facts.transitive:
            if spelling in self._by_spelling:
                self._by_spelling[spelling].is_transitive = True

    def named(self, name: str) -> Relation:
        """The relation of exactly this name, which is added if it is new."""
        return self.by_name.setdefault(name, Relation(name))

    def merge(self, other: Relation, into: Relation) -> None:
        del self.by_name[other.name]
        into.is_transitive = into.is_transitive or other.is_transitive
        into.spellings = sorted(into.spellings + other.spellings)
        into.phrases.extend(other.phrases)
        self._by_spelling.update(dict.fromkeys(other.spellings, into))
        self._standard.update({key: into for key, each in self._standard.items() if each is other})

    def number(self) -> None:
        """List the relations in `all`, and number them from 1."""
        if len(self.by_name) > MAX_RELATIONS:
            raise LimitError(f"the facts have more than the limit of {MAX_RELATIONS:,} relations")
        self.all = [self.by_name[name] for name in sorted(self.by_name)]
        for index, relation in enumerate(self.all):
            relation.number = index + 1

    def matching(self, name: str) -> list[Relation]:
        """The relations that `name` may mean. An exact spelling wins."""
        exact = self.by_name.get(name) or self._by_spelling.get(name)
        if exact is not None:
            return [exact]
        spellings = self._aliases.get(name) or self._spellings_by_key.get(_key(name), [])
        found = [self._by_spelling[text] for text in spellings if text in self._by_spelling]
        standard = self._standard.get(_key(name))
        return list(dict.fromkeys(found)) if found or standard is None else [standard]

    def resolve(self, name: str) -> str:
        """The relation that a path means by `name`."""
        is_iri = name.startswith("<") and name.endswith(">")
        found = self.matching(name) or (self.matching(name[1:-1]) if is_iri else [])
        if len(found) == 1:
            return found[0].name
        if found:
            choices = either([relation.name for relation in found])
            raise InputError(f"the relation {quoted(name)} may mean {choices}")
        if is_iri and ":" in name:  # as in SPARQL, where an IRI need not occur in the data
            warnings.warn(f"no fact has the relation {name}", InputWarning, stacklevel=1)
            return name
        hint = did_you_mean(self.nearest(name))
        raise InputError(f"no relation is named {quoted(name)}.{hint or ' ' + self.listing()}")

    def nearest(self, name: str) -> list[str]:
        return closest(name, list(self._by_spelling))

    def listing(self, most: int = 30) -> str:
        names = sorted(self._by_spelling) or sorted(self.by_name)
        more = f" and {len(names) - most:,} more" if len(names) > most else ""
        return f"The relations are: {', '.join(names[:most])}{more}."
