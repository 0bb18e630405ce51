"""From wordings and the paths that fit them to a pack's learned part."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import prod
from typing import NamedTuple

from ..facts.vocabulary import quoted
from ..ratification.learned.cues import (
    ECHOED,
    MAX_PHRASES,
    RESTATED,
    Hops,
    Phrase,
    Sentence,
    is_echo,
    placings,
    relation_of,
)
from ..ratification.learned.reader import PathReader
from ..ratification.learned.scores import leave_out_signs
from ..ratification.learned.terms import GRAMMAR
from ..ratification.learned_wording import Cue, LearnedWording
from ..ratification.lexicon.forms import stem, words_in
from .habits import WELL_SUPPORTED, bridge_nouns, not_who, owning_verbs, turning_words
from .labels import Schema, glossary_of
from .leave_out import Verdict, learn_leave_out
from .lexicon import FUNCTION_WORDS, Labelled, learn_lexicon
from .narrowing import NARROWING, Sample, narrowing_terms
from .perceptron import train
from .search import SAMPLED, Fit, Searched
from .synonyms import with_synonyms
from .ties import Tie, outward, settle
from .variants import variants
from .wordings import Wording

_RELABELLINGS = 2
_DISAGREES = 1e-6
_POOR = 0.1  # the fit of an example whose answers are a fifth of what the path gives


class Lesson(NamedTuple):
    """A wording and its path. `fault` says why nothing is learned from it, if that is so."""

    wording: Wording
    path: Hops
    fit: Fit
    fault: str


class Model(NamedTuple):
    learned: LearnedWording
    lessons: list[Lesson]


def fit_model(searched: list[Searched], schema: Schema) -> Model:
    glossary = glossary_of([wording for wording, _ in searched], list(schema.labels))
    terms = [glossary.terms(wording.words) for wording, _ in searched]
    ties = [
        Tie(outward([term.text for term in own]), {path: max(fit) for path, fit in fits.items()})
        for own, (_, fits) in zip(terms, searched, strict=True)
    ]
    chances = settle(ties, schema)
    labelled = [
        Labelled(own, next(iter(chance)), len(entry.wording.asked))
        for entry, own, chance in zip(searched, terms, chances, strict=True)
    ]
    narrowing = narrowing_terms(list(map(_sample, searched, labelled)))
    words, cues = learn_lexicon(labelled, schema)
    for _ in range(_RELABELLINGS):
        lessons = [
            _lesson(entry, Sentence(own, cues), chance, narrowing)
            for entry, own, chance in zip(searched, terms, chances, strict=True)
        ]
        labelled = [
            Labelled(own, lesson.path, len(lesson.wording.asked))
            for own, lesson in zip(terms, lessons, strict=True)
            if not lesson.fault
        ]
        words, cues = learn_lexicon(labelled, schema)
    learned = _describe(words, _placed(cues, labelled, schema), labelled, schema)
    learned = _train(learned, [lesson for lesson in lessons if not lesson.fault])
    said = [wording.words for wording, _ in searched]
    return Model(with_synonyms(learned, said, schema), lessons)


def _sample(searched: Searched, labelled: Labelled) -> Sample:
    examples = min(labelled.examples, SAMPLED)
    is_partial = max(searched.fits[labelled.path]) < prod([0.7] * examples)
    return Sample([term.text for term in labelled.terms], labelled.path, examples, is_partial)


def _lesson(
    searched: Searched, sentence: Sentence, chances: dict[Hops, float], narrowing: set[str]
) -> Lesson:
    """Choose the path again, now that the order and number of the cues can be seen."""
    wording, fits = searched
    is_well_supported = len(wording.asked) >= WELL_SUPPORTED
    if is_well_supported:
        best_fit = max(map(max, fits.values()))
        chances = {p: c for p, c in chances.items() if 20 * max(fits[p]) >= best_fit} or chances
    agreement = {path: _agreement(sentence, path) for path in chances}
    path = max(chances, key=lambda path: (chances[path] + 1e-9) * agreement[path])
    equals = [each for each in chances if each != path and _is_as_good(each, path, fits, sentence)]
    named = {sentence.texts[phrase.head] for phrase in sentence.phrases}
    fault = ""
    if narrowed := [
        text
        for text in sentence.texts
        if text in narrowing or text.isdigit() or (text in NARROWING and text not in named)
    ]:
        fault = f"no path can account for {quoted(' '.join(narrowed))}"
    elif agreement[path] == _DISAGREES and not is_well_supported:
        fault = f"its words do not ask for {'/'.join(path)}, the likeliest path to its answers"
    elif is_well_supported and max(fits[path]) < prod([_POOR] * min(len(wording.asked), SAMPLED)):
        fault = "the examples of its wording disagree: no one path gives most of their answers"
    elif is_well_supported and equals:
        both = f"{'/'.join(path)} and {'/'.join(equals[0])}"
        fault = f"the examples of its wording fit {both} equally, so add more"
    return Lesson(wording, path, fits[path], fault)


def _is_as_good(rival: Hops, path: Hops, fits: dict[Hops, Fit], sentence: Sentence) -> bool:
    """Whether another single hop fits as well, and the words name the relation of neither."""
    said = {word for text in sentence.texts for word in map(stem, text.split())}
    named = {stem(word) for word in words_in(relation_of(path[0]))}
    is_other = rival[0].removesuffix("+") != path[0].removesuffix("+")
    is_single = len(rival) == len(path) == 1 and is_other
    return is_single and fits[rival] == fits[path] and said.isdisjoint(named)


def _agreement(sentence: Sentence, path: Hops) -> float:
    """The odds that these phrases ask for `path`: best if each names a hop, in the usual order."""
    phrases = sentence.phrases
    found = placings(phrases, path) if len(phrases) <= MAX_PHRASES else []
    if not found:
        return _DISAGREES
    if list(range(len(path))) in found:
        return 1.0
    return 0.05 if any(sorted(placing) == list(range(len(path))) for placing in found) else 0.002


def _placed(cues: dict[str, Cue], labelled: list[Labelled], schema: Schema) -> dict[str, Cue]:
    """The cues that were seen on a hop. Nothing shows which way any other points."""
    seen = set(schema.labels)
    for terms, path, _ in labelled:
        sentence = Sentence(terms, cues)
        if _agreement(sentence, path) != _DISAGREES:
            seen.update(sentence.texts)
    return {term: cue for term, cue in cues.items() if term in seen}


def _describe(
    words: list[str], cues: dict[str, Cue], labelled: list[Labelled], schema: Schema
) -> LearnedWording:
    """All but the weights: which hops and paths the examples took, and how they named them."""
    roles: dict[str, set[str]] = {hop: set() for _, path, _ in labelled for hop in path}
    uses: Counter[str] = Counter()
    unnamed: Counter[str] = Counter()
    restated: Counter[str] = Counter()
    vouched: set[str] = set()
    for terms, path, examples in labelled:
        phrases = Sentence(terms, cues).phrases
        named = {name for phrase in phrases for name in phrase.relations}
        uses.update({*path, *map(relation_of, path)})
        unnamed.update(set(map(relation_of, path)) - named)
        found = _fullest_placings(phrases, path)
        _note_roles(roles, phrases, path)
        twice = {path[s] for placing in found for s in placing if placing.count(s) > 1}
        restated.update(twice)
        vouched.update(twice if examples >= WELL_SUPPORTED else ())
    for hop in roles:
        if _is_habit(restated[hop], uses[hop], hop in vouched):
            roles[hop].add(RESTATED)
    for relation in {name for cue in cues.values() for name in cue.relations} - uses.keys():
        roles[f"{relation}+" if relation in schema.transitive else relation] = set()
    turning = turning_words(sorted(set(words) - FUNCTION_WORDS), labelled)
    bridges = bridge_nouns(sorted(set(words) - FUNCTION_WORDS - set(turning)), labelled)
    return LearnedWording(
        words=words,
        turning=turning,
        bridges=bridges,
        owning=owning_verbs(bridges, labelled, cues),
        paths=sorted({"/".join(path) for _, path, _ in labelled}),
        implied=sorted(name for name in unnamed if _is_habit(unnamed[name], uses[name])),
        not_who=not_who(labelled, cues),
        cues=cues,
        hops={hop: sorted(roles[hop]) for hop in sorted(roles)},
    )


def _fullest_placings(phrases: list[Phrase], path: Hops) -> list[list[int]]:
    found = placings(phrases, path) if len(phrases) <= MAX_PHRASES else []
    most = max((len(set(placing)) for placing in found), default=0)
    return [placing for placing in found if len(set(placing)) == most]


def _note_roles(roles: dict[str, set[str]], phrases: list[Phrase], path: Hops) -> None:
    found = _fullest_placings(phrases, path)
    for placing in [p for p in found if p == sorted(p)] or found:
        placed = list(zip(phrases, placing, strict=True))
        for phrase, slot in placed:
            roles[path[slot]].add(phrase.role)
        for (one, slot), (other, next_slot) in pairwise(placed):
            if slot == next_slot and is_echo(one, other):
                roles[path[slot]].add(ECHOED)


def _is_habit(count: int, out_of: int, is_well_supported: bool = False) -> bool:
    """Whether something happens too often to be put down to wrong answers."""
    return (count >= 2 or is_well_supported) and 50 * count >= out_of


def _train(learned: LearnedWording, lessons: list[Lesson]) -> LearnedWording:
    """Add the weights, the signs of leaving out, and the roles that variants show."""
    reader = PathReader(learned)
    exercises, clear, verdicts = [], [], []
    for wording, path, fit, _ in lessons:
        sentence = reader.sentence(wording.words)
        choices = reader.choices(sentence)
        if len(sentence.phrases) <= MAX_PHRASES and all(hop in choices.namers for hop in path):
            exercises.append((choices, path))
        if _is_clear(sentence, path):
            clear.append((sentence, path))
        if fit.kept != fit.left_out:
            signs = leave_out_signs([t for t in sentence.texts if t not in GRAMMAR], path)
            examples = min(len(wording.asked), WELL_SUPPORTED)
            verdicts.append(Verdict(signs, fit.left_out > fit.kept, examples))
    roles = {hop: set(seen) for hop, seen in learned.hops.items()}
    varied = []
    for words, path in variants(clear, learned):
        sentence = reader.sentence(words)
        choices = reader.choices(sentence)
        if _is_clear(sentence, path) and all(hop in choices.namers for hop in path):
            varied.append((choices, path))
            _note_roles(roles, sentence.phrases, path)
    return replace(
        learned,
        hops={hop: sorted(seen) for hop, seen in roles.items()},
        weights=train(varied + exercises),
        leave_out=learn_leave_out(verdicts),
    )


def _is_clear(sentence: Sentence, path: Hops) -> bool:
    is_known = all(term.is_known for term in sentence.terms)
    return is_known and _agreement(sentence, path) != _DISAGREES
