"""Guess a path from a named thing, by how like the question is to wording that is known."""

from collections import Counter
from itertools import pairwise
from math import log, sqrt
from typing import Final

from ...facts.knowledge import Knowledge
from ...query.intent import path_query
from ...query.paths import compile_path, hop_text
from ..general.equivalents import SAME_NOUN, SAME_VERB
from ..lexicon.forms import stem, words_in
from ..pack import Question
from ..templates import parts_of
from ..words import NEGATIONS, Mention, Words
from .supposing import Guess

_UNLIKE: Final = 120  # the cost of a guess whose wording has nothing in common
_NAME: Final = "{}"

Vector = dict[str, float]


def _keys_by_stem() -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for key, others in [*SAME_NOUN.items(), *SAME_VERB.items()]:
        for other in others:
            keys.setdefault(stem(other), []).append(key)
    return keys


_STANDS_FOR: Final = _keys_by_stem()


class KnownWordings:
    """A pack's whole questions as TF-IDF vectors of their stems, pairs of stems and letters."""

    def __init__(self, questions: list[Question]) -> None:
        self._questions = questions
        parts = [parts_of(question.text, False) for question in questions]
        bags = [_features([*before, _NAME, *after]) for before, after in parts]
        spread = Counter([feature for bag in bags for feature in bag])
        self._weights = {key: 1 + log(len(bags) / count) for key, count in spread.items()}
        self._holders: dict[str, list[tuple[int, float]]] = {}
        sums: dict[str, Vector] = {}
        for index, bag in enumerate(bags):
            total = sums.setdefault(questions[index].path, {})
            for feature, weight in self._vector(bag).items():
                self._holders.setdefault(feature, []).append((index, weight))
                total[feature] = total.get(feature, 0.0) + weight
        self._centres = {path: _unit(total) for path, total in sums.items()}

    def _vector(self, bag: Counter[str]) -> Vector:
        return _unit(
            {key: n * self._weights[key] for key, n in bag.items() if key in self._weights}
        )

    def _known(self, word: str) -> str:
        """The word, or else one that it may stand for and that the questions have."""
        words = [word, *_STANDS_FOR.get(stem(word), [])]
        return next((each for each in words if stem(each) in self._weights), word)

    def nearest(self, masked: list[str]) -> list[tuple[Question, float]]:
        """For each path, its likest question, and the mean of two cosines.

        One is with that question. The other is with all of the path's, which evens out accidents.
        """
        vector = self._vector(_features([self._known(word) for word in masked]))
        cosines = [0.0] * len(self._questions)
        for feature, weight in vector.items():
            for index, other in self._holders[feature]:
                cosines[index] += weight * other
        best: dict[str, tuple[Question, float]] = {}
        for pair in sorted(zip(self._questions, cosines, strict=True), key=lambda pair: -pair[1]):
            best.setdefault(pair[0].path, pair)
        return [
            (question, (cosine + _dot(vector, self._centres[path])) / 2)
            for path, (question, cosine) in best.items()
            if cosine
        ]


def _unit(vector: Vector) -> Vector:
    length = sqrt(_dot(vector, vector))
    return {key: weight / length for key, weight in vector.items()}


def _dot(one: Vector, other: Vector) -> float:
    return sum([weight * other.get(key, 0.0) for key, weight in one.items()])


def _features(masked: list[str]) -> Counter[str]:
    stems = [stem(word) for word in masked]
    pairs = [f"{first} {second}" for first, second in pairwise(stems)]
    letters = [f"#{word[at : at + 4]}" for word in masked for at in range(len(word) - 3)]
    return Counter([*stems, *pairs, *letters])


def path_guesses(words: Words, known: KnownWordings, knowledge: Knowledge) -> list[Guess]:
    """The paths of the likest questions, and last the single hops from the question's name."""
    mentions = [each for each in words.mentions(knowledge.vocabulary) if each.exact or words.pins]
    if not mentions:
        return []
    subject = max(mentions, key=lambda each: not words.typed(each.start, each.end).islower())
    masked = [*words.words[: subject.start], _NAME, *words.words[subject.end :]]
    things = [thing for name in subject.names for thing in knowledge.vocabulary.find(name)][:3]
    paths = [
        (question.path, question.exclude_subject, round(_UNLIKE * (1 - cosine)))
        for question, cosine in known.nearest(masked)
    ]
    said = set(map(stem, masked))
    for relation in knowledge.relations.all:
        cost = _UNLIKE - 20 * len(said.intersection(map(stem, words_in(relation.name))))
        for backward in (False, True) if cost < _UNLIKE or not knowledge.has_things else ():
            paths.append((hop_text(relation.name, backward), False, cost + backward))
    text = _with_gap(words, subject)
    return [
        Guess(
            path_query(thing, path, None, leave_out),
            cost,
            question=Question(text, path, leave_out) if text else None,
        )
        for thing in things
        for path, leave_out, cost in paths
        if _can_start(thing, path, knowledge)
    ]


def _can_start(thing: str, path: str, knowledge: Knowledge) -> bool:
    return any(
        links.targets(thing) is not None
        for move in compile_path(path, knowledge.relations.resolve).transitions[0]
        for links in knowledge.links[move.relation]
        if links.backward == move.backward
    )


def _with_gap(words: Words, subject: Mention) -> str:
    """The prompt with {} for its name. Empty if a path would swallow a negation or a number."""
    rest = words.without(list(range(subject.start, subject.end)))
    if any(word in NEGATIONS or word.isdigit() or word in "{}" for word in rest):
        return ""
    before = words.text[: words.starts[subject.start]]
    return f"{before}{_NAME}{words.text[words.ends[subject.end - 1] :]}".strip()
