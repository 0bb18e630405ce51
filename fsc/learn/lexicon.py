"""Sort terms into cues, which ask for a relation, and plain words, which any path accounts for.

A term that is clearly neither stays unknown, so a question that has it is refused.
"""

import re
from collections import Counter, defaultdict
from math import fsum
from typing import NamedTuple

from ..facts.vocabulary import Vocabulary
from ..ratification.learned.cues import Hops, Sentence, relation_of
from ..ratification.learned.terms import GRAMMAR, Term, stem
from ..ratification.learned_wording import Cue, CueKind, LearnedWording
from ..ratification.lexicon.forms import verb_of_agent
from .filler import is_telling
from .labels import Schema
from .narrowing import NARROWING

_ROUNDS = 12
_MIN_EXAMPLES = 5  # before a word that is also a name in the facts is taken for wording
FUNCTION_WORDS = frozenset(
    "as at by can do for in it its me on their these this those to with you".split()
)
_QUESTION_WORDS = frozenset("how when where why".split())  # they always ask for something
_MAX_RELATIONS = 6  # that one cue may ask for, as "where" does


class Labelled(NamedTuple):
    """A wording and the path that it asks for."""

    terms: list[Term]
    path: Hops
    examples: int


class _Usage(NamedTuple):
    """The relations in each wording that has a term, and those that the term answers for."""

    wordings: list[list[str]]
    carried: dict[str, float]


def learn_lexicon(labelled: list[Labelled], schema: Schema) -> tuple[list[str], dict[str, Cue]]:
    """The plain words and the cues. A relation's name is a cue unless examples say otherwise."""
    labels = schema.labels
    asked = [sorted({relation_of(hop) for hop in path}) for _, path, _ in labelled]
    said = [sorted({term.text for term in terms} - GRAMMAR) for terms, _, _ in labelled]
    usages = _usages(said, asked, labels)
    overall = Counter(name for names in asked for name in names)
    words, signals = sorted(FUNCTION_WORDS - {*usages, *labels}), {}
    for term in sorted({*usages, *labels}):
        usage, own = usages.get(term, _Usage([], {})), labels.get(term, [])
        is_idle = 3 * fsum(usage.carried.values()) < len(usage.wordings)
        if own and 2 * _count_with(own, usage.wordings) >= len(usage.wordings):
            signals[term] = own
        elif is_idle and term in FUNCTION_WORDS:
            words.append(term)
        elif relations := _signalled(usage, overall, asked):
            signals[term] = relations
        elif is_idle and not _leans(usage, overall, len(asked)):
            words.append(term)
    cues = _with_kinds(signals, labelled, labels)
    words, cues = _without_narrowing(words, cues, labelled, schema.vocabulary)
    # Once "for" is a plain word, "works" names its hop alone, and must not pass as part of another.
    return words, _with_kinds({term: signals[term] for term in cues}, labelled, labels)


def _without_narrowing(
    words: list[str], cues: dict[str, Cue], labelled: list[Labelled], vocabulary: Vocabulary
) -> tuple[list[str], dict[str, Cue]]:
    """Forget the terms that name no hop and yet may matter: "first", or a second name."""
    counts: Counter[str] = Counter()
    for terms, _, examples in labelled:
        counts.update({term.text: examples for term in terms})
    names = {term for term in counts if counts[term] < _MIN_EXAMPLES and vocabulary.has(term)}
    telling = {term for term in counts if is_telling(term)}
    doubtful = (NARROWING | names | telling) - FUNCTION_WORDS
    bound = {term for term, cue in cues.items() if cue.kind == "bound"}
    plain = (set(words) - doubtful - _QUESTION_WORDS) | (bound & FUNCTION_WORDS)
    dropped = bound & (doubtful | FUNCTION_WORDS)
    return sorted(plain), {term: cue for term, cue in cues.items() if term not in dropped}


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


def _favoured(usage: _Usage, overall: Counter[str], total: int) -> dict[str, int]:
    """The relations that are far commoner with this term than without, and their counts."""
    count = len(usage.wordings)
    counts = Counter(name for names in usage.wordings for name in names)
    return {
        name: counts[name]
        for name in sorted(counts)
        if 2 * counts[name] * (total - count) >= 3 * (overall[name] - counts[name]) * count
    }


def _leans(usage: _Usage, overall: Counter[str], total: int) -> bool:
    """Whether the term goes with one relation too often to be taken for a plain word."""
    favoured = _favoured(usage, overall, total)
    if 10 * fsum(usage.carried.values()) < len(usage.wordings):
        return False
    return 4 * max(favoured.values(), default=0) >= 3 * len(usage.wordings)


def _signalled(usage: _Usage, overall: Counter[str], asked: list[list[str]]) -> list[str]:
    """The few relations of which nearly every wording with this term has one, if there are any."""
    count = len(usage.wordings)
    carried = max(sorted(usage.carried), key=usage.carried.__getitem__)
    # Where the term answers for the relation, wordings without it likely have wrong answers.
    if 2 * usage.carried[carried] >= count:
        misses = count - _count_with([carried], usage.wordings)
        if misses <= max(count // 12, min(count // 3, 1)):
            return [carried]
    favoured = _favoured(usage, overall, len(asked))
    relations: list[str] = []
    missing = usage.wordings
    while 30 * len(missing) > count and len(relations) < _MAX_RELATIONS and favoured:
        gains = Counter(name for names in missing for name in names)
        best = max(favoured, key=lambda name: gains[name] * favoured[name] / overall[name])
        if gains[best] < min(2, count):
            break
        relations.append(best)
        missing = [names for names in missing if best not in names]
    # Coming with one of several common relations says nothing.
    is_vacuous = len(relations) > 1 and 5 * _count_with(relations, asked) > 3 * len(asked)
    return [] if is_vacuous or 6 * len(missing) > count else sorted(relations)


def _with_kinds(
    signals: dict[str, list[str]], labelled: list[Labelled], labels: dict[str, list[str]]
) -> dict[str, Cue]:
    alone: Counter[str] = Counter()
    accompanied: Counter[str] = Counter()
    asked: set[str] = set()
    for terms, path, _ in labelled:
        for relation, hops in Counter(map(relation_of, path)).items():
            namers = [term.text for term in terms if relation in signals.get(term.text, ())]
            if len(namers) <= hops:
                alone.update(namers)
            elif hops == 1:
                accompanied.update(namers)
        if len(path) == 1:
            asked.update(_asked_for(terms, signals, labels))
    cues = {}
    for term, relations in signals.items():
        kind: CueKind = "whole"
        if accompanied[term] > alone[term] and labels.get(term) != relations:
            may_be_alone = alone[term] or term in asked or _is_in_label(term, relations, labels)
            kind = "part" if may_be_alone else "bound"
        cues[term] = Cue(relations, kind)
    return cues | {term: Cue(signals[term], "double") for term in _doubles(cues, labelled)}


def _asked_for(
    terms: list[Term], signals: dict[str, list[str]], labels: dict[str, list[str]]
) -> list[str]:
    """The noun that says what the answers are: "which topics is X about", "the birth date of X"."""
    text = " ".join([term.text for term in terms])
    found = re.findall(r"^(?:what|which) (\S+) (?:is|are|was|were) ", text)
    for first, head in re.findall(r"^(?:what|which) \S+ the (\S+) (\S+) of ", text):
        found += [head] if _is_in_label(first, signals.get(first, []), labels) else []
    return found


def _is_in_label(term: str, relations: list[str], labels: dict[str, list[str]]) -> bool:
    """Whether `term` is a word of its relation's name, as "year" is of `release_year`."""
    return any(
        stem(term) in map(stem, label.split()) for label in labels if labels[label] == relations
    )


def _doubles(cues: dict[str, Cue], labelled: list[Labelled]) -> list[str]:
    """The cues that nearly always come with a repeated hop that no other phrase names."""
    seen: Counter[str] = Counter()
    doubled: Counter[str] = Counter()
    for terms, path, _ in labelled:
        sentence = Sentence(terms, cues)
        repeated = {relation_of(hop) for at, hop in enumerate(path[1:]) if hop == path[at]}
        for phrase in sentence.phrases:
            term = sentence.texts[phrase.head]
            seen[term] += 1
            for relation in repeated.intersection(phrase.relations):
                namers = sum(relation in other.relations for other in sentence.phrases)
                doubled[term] += namers < sum(relation_of(hop) == relation for hop in path)
    return [term for term in seen if 3 * doubled[term] >= 2 * seen[term]]


def agent_nouns(learned: LearnedWording) -> list[str]:
    """The cues that name who does something, as "composer" does."""
    words = [term for term, cue in learned.cues.items() if cue.kind == "whole" and " " not in term]
    return [word for word in words if verb_of_agent(word.removesuffix("s"))]
