"""Give the relations of some facts their wording: the built-in pack's, then the user's."""

import warnings

from ..errors import InputWarning
from ..facts.fact_set import Facts
from ..facts.relations import Relation, Relations
from ..facts.vocabulary import did_you_mean, either, fold, quoted
from ..query.paths import hop_text
from .english import Phrase, phrases_in_name
from .pack import BUILT_IN, Pack, RelationWording


def relations_for(facts: Facts, pack: Pack) -> Relations:
    standard = {}
    for name, wording in BUILT_IN.items():
        relation = Relation(name)
        _adopt(relation, wording)
        standard.update(dict.fromkeys([name, *wording.spellings], relation))
    relations = Relations(facts, standard)
    claimed: set[str] = set()
    for name, wording in pack.relations.items():
        _check(pack, name, wording)
        relation = _claim(relations, pack, name, claimed)
        _adopt(relation, wording)
        if facts.forward and not relation.spellings:
            cause = f"no fact has this relation.{did_you_mean(relations.nearest(name)[:1])}"
            warnings.warn(str(pack.error(f"relations.{name}", cause)), InputWarning, stacklevel=1)
    relations.number()
    return relations


def _check(pack: Pack, name: str, wording: RelationWording) -> None:
    key = f"relations.{name}"
    if not name or "\0" in name:
        raise pack.error(key, "a name cannot be empty or hold a NUL character")
    for phrase in [*wording.phrases, *wording.inverse_phrases]:
        if not phrase.strip() or any(mark in phrase for mark in '{}[]"\0'):
            cause = f'{phrase!r} is not a phrase. Give just the words, as in "depends on"'
            raise pack.error(key, cause)


def _claim(relations: Relations, pack: Pack, name: str, claimed: set[str]) -> Relation:
    """The relation that a pack's entry is about, with its other spellings merged into it."""
    key, found = f"relations.{name}", relations.matching(name)
    if len(found) > 1:
        raise pack.error(key, f"may mean {either([each.name for each in found])}")
    relation = found[0] if found else relations.named(name)
    others = [each for text in pack.relations[name].spellings for each in relations.matching(text)]
    for other in dict.fromkeys([relation, *others]):
        if other.name in claimed:
            raise pack.error(key, f"{quoted(other.name)} has an earlier entry")
        if other is not relation:
            relations.merge(other, relation)
    claimed.add(relation.name)
    return relation


def _adopt(relation: Relation, wording: RelationWording) -> None:
    if wording.transitive is not None:
        relation.is_transitive = wording.transitive
    relation.phrases = [
        *[(fold(text), False) for text in wording.phrases],
        *[(fold(text), True) for text in wording.inverse_phrases],
        *relation.phrases,
    ]


def phrases_of(relation: Relation) -> list[Phrase]:
    """Those that packs declare, then those that its names stand for."""
    declared = [Phrase(text, backward, 1) for text, backward in relation.phrases]
    names = dict.fromkeys([relation.name, *relation.spellings])
    return declared + [phrase for name in names for phrase in phrases_in_name(name)]


def phrase_of(relation: Relation) -> str:
    """The one that replies use."""
    forward = [phrase.text for phrase in phrases_of(relation) if not phrase.backward]
    return forward[0] if forward else relation.name


def hop_of(relation: Relation, backward: bool) -> str:
    """The path that a plain question about this relation follows."""
    return hop_text(relation.name, backward, relation.is_transitive)
