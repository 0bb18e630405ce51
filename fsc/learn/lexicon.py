"""Sort terms into cues, which ask for a relation, and plain words, which any path accounts for.

A term that is clearly neither stays unknown, so a question that has it is refused.
"""

from collections import Counter, defaultdict
from math import fsum
from typing import NamedTuple

from ..learned import Cue, CueKind
from ..learned_cues import Hops, Sentence, relation_of
from ..learned_terms import GRAMMAR, Term

_ROUNDS = 12
_MAX_RELATIONS = 6  # that one cue may ask for, as "where" does


class Labelled(NamedTuple):
    """A wording and the path that it asks for."""

    terms: list[Term]
    path: Hops


class _Usage(NamedTuple):
    """The relations in each wording that has a term, and those that the term answers for."""

    wordings: list[list[str]]
    carried: dict[str, float]


def learn_lexicon(
    labelled: list[Labelled], labels: dict[str, list[str]]
) -> tuple[list[str], dict[str, Cue]]:
    """The plain words and the cues. A relation's name is a cue unless examples say otherwise."""
    asked = [sorted({relation_of(hop) for hop in path}) for _, path in labelled]
    said = [sorted({term.text for term in terms} - GRAMMAR) for terms, _ in labelled]
    usages = _usages(said, asked, labels)
    words, signals = [], {}
    for term in sorted({*usages, *labels}):
        usage, own = usages.get(term, _Usage([], {})), labels.get(term, [])
        if own and 2 * _count_with(own, usage.wordings) >= len(usage.wordings):
            signals[term] = own
        elif relations := _signalled(usage, asked):
            signals[term] = relations
        elif 3 * fsum(usage.carried.values()) < len(usage.wordings):
            words.append(term)
    return words, _with_kinds(signals, labelled, labels)


def _usages(
    said: list[list[str]], asked: list[list[str]], labels: dict[str, list[str]]
) -> dict[str, _Usage]:
    """Share each relation of each wording among the terms that predict it (IBM model 1)."""
    wordings: dict[str, list[list[str]]] = {}
    for terms, relations in zip(said, asked, strict=True):
        for term in terms:
            wordings.setdefault(term, []).append(relations)
    carried = {
        term: {name: float(n) for name, n in Counter(r for rs in lists for r in rs).items()}
        for term, lists in wordings.items()
    }
    for _ in range(_ROUNDS):
        shares: dict[str, dict[str, float]] = {term: defaultdict(float) for term in wordings}
        for terms, relations in zip(said, asked, strict=True):
            for name in relations:
                claims = [
                    (carried[term][name] + (name in labels.get(term, ())))
                    / (len(wordings[term]) + 0.5)
                    for term in terms
                ]
                whole = fsum(claims)
                for term, claim in zip(terms, claims, strict=True):
                    shares[term][name] += claim / whole
        carried = shares
    return {term: _Usage(wordings[term], carried[term]) for term in wordings}


def _count_with(relations: list[str], wordings: list[list[str]]) -> int:
    wanted = set(relations)
    return sum(not wanted.isdisjoint(asked) for asked in wordings)


def _signalled(usage: _Usage, asked: list[list[str]]) -> list[str]:
    """The few relations of which nearly every wording with this term has one, if there are any."""
    count = len(usage.wordings)
    carries = 2 * fsum(usage.carried.values()) >= count
    allowed_misses = count // 4 if carries else count // 12
    relations: list[str] = []
    missing = usage.wordings
    while missing and len(relations) < _MAX_RELATIONS:
        gains = Counter(name for names in missing for name in names)
        best = max(sorted(gains), key=lambda name: gains[name] * (0.01 + usage.carried[name]))
        if relations and (gains[best] < 2 or 20 * len(missing) <= count):
            break
        rest = [names for names in missing if best not in names]
        # Co-occurring with one of several common relations says nothing.
        if relations and 5 * _count_with([*relations, best], asked) > 3 * len(asked):
            break
        relations, missing = [*relations, best], rest
    return sorted(relations) if len(missing) <= allowed_misses else []


def _with_kinds(
    signals: dict[str, list[str]], labelled: list[Labelled], labels: dict[str, list[str]]
) -> dict[str, Cue]:
    alone: Counter[str] = Counter()
    accompanied: Counter[str] = Counter()
    for terms, path in labelled:
        for relation, hops in Counter(map(relation_of, path)).items():
            namers = [term.text for term in terms if relation in signals.get(term.text, ())]
            if len(namers) <= hops:
                alone.update(namers)
            elif hops == 1:
                accompanied.update(namers)
    cues = {}
    for term, relations in signals.items():
        kind: CueKind = "whole"
        if accompanied[term] > alone[term] and labels.get(term) != relations:
            kind = "part" if alone[term] else "bound"
        cues[term] = Cue(relations, kind)
    return cues | {term: Cue(signals[term], "double") for term in _doubles(cues, labelled)}


def _doubles(cues: dict[str, Cue], labelled: list[Labelled]) -> list[str]:
    """The cues that nearly always come with a repeated hop that no other phrase names."""
    seen: Counter[str] = Counter()
    doubled: Counter[str] = Counter()
    for terms, path in labelled:
        sentence = Sentence(terms, cues)
        repeated = {relation_of(hop) for at, hop in enumerate(path[1:]) if hop == path[at]}
        for phrase in sentence.phrases:
            term = sentence.texts[phrase.head]
            seen[term] += 1
            for relation in repeated.intersection(phrase.relations):
                namers = sum(relation in other.relations for other in sentence.phrases)
                doubled[term] += namers < sum(relation_of(hop) == relation for hop in path)
    return [term for term in seen if 3 * doubled[term] >= 2 * seen[term]]
