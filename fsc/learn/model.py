"""From wordings and the paths that fit them to a pack's learned part."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from ..learned import Cue, LearnedWording
from ..learned_cues import MAX_PHRASES, RESTATED, Hops, Sentence, placings, relation_of
from ..learned_reader import PathReader
from ..learned_scores import leave_out_signs
from ..learned_terms import GRAMMAR
from .labels import glossary_of
from .leave_out import Verdict, learn_leave_out
from .lexicon import Labelled, learn_lexicon
from .perceptron import train
from .search import Fit
from .ties import Tie, settle
from .wordings import Wording

WELL_SUPPORTED = 5  # with so many examples, a wording's answers outweigh its words
_RELABELLINGS = 2


class Searched(NamedTuple):
    wording: Wording
    fits: dict[Hops, Fit]


class Schema(NamedTuple):
    """Relations by the term that names them, and those that are transitive."""

    labels: dict[str, list[str]]
    transitive: set[str]


class Lesson(NamedTuple):
    """A wording and its path. It is not `sound` if its words ask for another than its answers."""

    wording: Wording
    path: Hops
    fit: Fit
    is_sound: bool


class Model(NamedTuple):
    learned: LearnedWording
    lessons: list[Lesson]


def fit_model(searched: list[Searched], schema: Schema) -> Model:
    glossary = glossary_of([wording for wording, _ in searched], list(schema.labels))
    terms = [glossary.terms(wording.words) for wording, _ in searched]
    ties = [
        Tie([term.text for term in own], {path: max(fit) for path, fit in fits.items()})
        for own, (_, fits) in zip(terms, searched, strict=True)
    ]
    chances = settle(ties, schema.labels, schema.transitive)
    labelled = [Labelled(own, next(iter(c))) for own, c in zip(terms, chances, strict=True)]
    words, cues = learn_lexicon(labelled, schema.labels)
    for _ in range(_RELABELLINGS):
        lessons = [
            _lesson(entry, Sentence(own, cues), chance)
            for entry, own, chance in zip(searched, terms, chances, strict=True)
        ]
        labelled = [
            Labelled(own, lesson.path)
            for own, lesson in zip(terms, lessons, strict=True)
            if lesson.is_sound
        ]
        words, cues = learn_lexicon(labelled, schema.labels)
    learned = _describe(words, cues, labelled, schema)
    return Model(_train(learned, [lesson for lesson in lessons if lesson.is_sound]), lessons)


def _lesson(searched: Searched, sentence: Sentence, chances: dict[Hops, float]) -> Lesson:
    """Choose the path again, now that the order and number of the cues can be seen."""
    wording, fits = searched
    if len(wording.asked) >= WELL_SUPPORTED:
        best_fit = max(map(max, fits.values()))
        chances = {p: c for p, c in chances.items() if 20 * max(fits[p]) >= best_fit} or chances
    agreement = {path: _agreement(sentence, path) for path in chances}
    path = max(chances, key=lambda path: (chances[path] + 1e-9) * agreement[path])
    is_sound = agreement[path] > _DISAGREES or len(wording.asked) >= WELL_SUPPORTED
    return Lesson(wording, path, fits[path], is_sound)


_DISAGREES = 1e-6


def _agreement(sentence: Sentence, path: Hops) -> float:
    """The odds that these phrases ask for `path`: best if each names a hop, in the usual order."""
    phrases = sentence.phrases
    found = placings(phrases, path) if len(phrases) <= MAX_PHRASES else []
    if not found:
        return _DISAGREES
    if list(range(len(path))) in found:
        return 1.0
    return 0.05 if any(sorted(placing) == list(range(len(path))) for placing in found) else 0.002


def _describe(
    words: list[str], cues: dict[str, Cue], labelled: list[Labelled], schema: Schema
) -> LearnedWording:
    """All but the weights: which hops and paths the examples took, and how they named them."""
    roles: dict[str, set[str]] = {hop: set() for _, path in labelled for hop in path}
    uses: Counter[str] = Counter()
    unnamed: Counter[str] = Counter()
    restated: Counter[str] = Counter()
    for terms, path in labelled:
        phrases = Sentence(terms, cues).phrases
        named = {name for phrase in phrases for name in phrase.relations}
        uses.update({*path, *map(relation_of, path)})
        unnamed.update(set(map(relation_of, path)) - named)
        found = placings(phrases, path) if len(phrases) <= MAX_PHRASES else []
        fewest_shared = max((len(set(placing)) for placing in found), default=0)
        found = [placing for placing in found if len(set(placing)) == fewest_shared]
        for placing in [p for p in found if p == sorted(p)] or found:
            for phrase, slot in zip(phrases, placing, strict=True):
                roles[path[slot]].add(phrase.role)
        restated.update({path[s] for placing in found for s in placing if placing.count(s) > 1})
    for hop in filter(lambda hop: _is_habit(restated[hop], uses[hop]), roles):
        roles[hop].add(RESTATED)
    for relation in {name for cue in cues.values() for name in cue.relations} - uses.keys():
        roles[f"{relation}+" if relation in schema.transitive else relation] = set()
    return LearnedWording(
        words=words,
        paths=sorted({"/".join(path) for _, path in labelled}),
        implied=sorted(name for name in unnamed if _is_habit(unnamed[name], uses[name])),
        cues=cues,
        hops={hop: sorted(roles[hop]) for hop in sorted(roles)},
    )


def _is_habit(count: int, out_of: int) -> bool:
    """Whether something happens too often to be put down to wrong answers."""
    return count >= 2 and 50 * count >= out_of


def _train(learned: LearnedWording, lessons: list[Lesson]) -> LearnedWording:
    reader = PathReader(learned)
    exercises, verdicts = [], []
    for wording, path, fit, _ in lessons:
        sentence = reader.sentence(wording.words)
        choices = reader.choices(sentence)
        if len(sentence.phrases) <= MAX_PHRASES and all(hop in choices.namers for hop in path):
            exercises.append((choices, path))
        if fit.kept != fit.left_out:
            signs = leave_out_signs([t for t in sentence.texts if t not in GRAMMAR], path)
            examples = min(len(wording.asked), WELL_SUPPORTED)
            verdicts.append(Verdict(signs, fit.left_out > fit.kept, examples))
    return replace(learned, weights=train(exercises), leave_out=learn_leave_out(verdicts))
