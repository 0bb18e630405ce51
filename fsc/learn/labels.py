"""The terms by which relations are named, and one form for each other word."""

import re
from collections import Counter
from typing import NamedTuple

from ..facts.relations import name_words
from ..facts.vocabulary import Vocabulary
from ..ratification.learned.terms import GRAMMAR, Glossary, stem
from ..ratification.words import NEGATIONS, Words
from .wordings import Wording

_NAMESPACE = re.compile(r"__|[/.#:]")


class Schema(NamedTuple):
    """Relations by the term that names them, those that are transitive, and the facts' names."""

    labels: dict[str, list[str]]
    transitive: set[str]
    vocabulary: Vocabulary


def relation_labels(names: dict[str, str]) -> dict[str, list[str]]:
    """Relations by the last part of their name: "place of birth" for `person/place_of_birth`."""
    labels: dict[str, list[str]] = {}
    for relation, name in sorted(names.items()):
        parts = [part for part in _NAMESPACE.split(name.strip("<>")) if part] or [name]
        words = Words(" ".join(name_words(parts[-1]))).words
        if not GRAMMAR.issuperset(words) and NEGATIONS.isdisjoint(words):
            labels.setdefault(" ".join(words), []).append(relation)
    return labels


def glossary_of(wordings: list[Wording], labels: list[str]) -> Glossary:
    """The labels, and the commonest form of each word that is no form of a label."""
    counts = Counter(word for wording in wordings for word in wording.words)
    labelled = Glossary(labels)
    forms: dict[str, str] = {}
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        if not labelled.known(word):
            forms.setdefault(stem(word), word)
    return Glossary([*labels, *forms.values()])
