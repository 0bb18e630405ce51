"""Relations that share the last part of their name, such as `film/genre` and `album/genre`.

Where questions just say "genre", no wording can choose between them. They become one hop,
`(album/genre|film/genre)`, and the facts about the subject choose.
"""

from collections import Counter

from ..ratification.learned.cues import relation_of
from ..ratification.learned.terms import GRAMMAR
from .search import Searched

_MAX_NAMESAKES = 100  # three hops of them stay within the limit of a path
_MIN_WORDINGS = 5


def namesakes(labels: dict[str, list[str]], searched: list[Searched]) -> list[list[str]]:
    """The sets of relations that have one label, and that the examples do not tell apart."""
    uses: dict[str, list[list[str]]] = {}
    for wording, fits in searched:
        best = max(map(max, fits.values()))
        paths = [set(map(relation_of, path)) for path, fit in fits.items() if max(fit) == best]
        for relation in set.intersection(*paths):
            uses.setdefault(relation, []).append(wording.words)
    ignored = GRAMMAR.union(*[label.split() for label in labels])
    return [
        relations
        for label, relations in labels.items()
        if 1 < len(relations) <= _MAX_NAMESAKES
        and not _are_told_apart(label, [uses.get(name, []) for name in relations], ignored)
    ]


def _are_told_apart(label: str, uses: list[list[list[str]]], ignored: frozenset[str]) -> bool:
    """Whether they are asked for in other words than the label, or one has a word of its own."""
    wordings = [words for own in uses for words in own]
    unlabelled = sum(f" {label} " not in f" {' '.join(words)} " for words in wordings)
    if unlabelled >= _MIN_WORDINGS and 4 * unlabelled > len(wordings):
        return True
    overall = Counter(word for words in wordings for word in set(words) - ignored)
    for own in uses:
        counts = Counter(word for words in own for word in set(words) - ignored)
        if min(len(own), len(wordings) - len(own)) >= _MIN_WORDINGS and any(
            count == overall[word] and 3 * count > 2 * len(own) for word, count in counts.items()
        ):
            return True
    return False
