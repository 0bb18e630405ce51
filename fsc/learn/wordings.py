"""Find the name in each example, and group the examples by the words around it."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from ..errors import InputError
from ..facts.vocabulary import Vocabulary, either, quoted
from ..ratification.learned.seed import MAX_WORDS, masked
from ..ratification.teaching import is_teaching
from ..ratification.words import NEGATIONS, Mention, Words


class Example(NamedTuple):
    id: str
    prompt: str
    answers: list[str]


class Asked(NamedTuple):
    """An example whose name was found. `text` is its prompt with `{}` for the name."""

    example: Example
    subject: str
    answers: frozenset[str]
    text: str


class Wording(NamedTuple):
    """The examples that differ only in their name. `rank` is its place among all, shuffled."""

    words: list[str]
    asked: list[Asked]
    rank: int


class _SubjectFinder:
    """Picks an example's name. "film" may be a thing too, but no other name takes its place."""

    def __init__(self, found: list[tuple[Words, list[Mention]]]) -> None:
        self._uses = Counter(m.names[0] for _, mentions in found for m in mentions)
        fillings = {
            (" ".join(masked(words, m)), m.names[0]) for words, mentions in found for m in mentions
        }
        self._fillers = Counter(wording for wording, _ in fillings)

    def subject(self, words: Words, mentions: list[Mention]) -> Mention:
        """The one whose place most names take; then the rarest; then the longest."""

        def rank(mention: Mention) -> tuple[int, bool, int]:
            name = mention.names[0]
            fillers = self._fillers[" ".join(masked(words, mention))]
            return (-fillers, name.isdigit(), self._uses[name])

        return mentions[0] if len(mentions) == 1 else min(mentions, key=rank)


def shuffled(text: str) -> bytes:
    """Sorting by this shuffles, the same way in every process."""
    return sha256(text.encode()).digest()


def group_examples(
    examples: Sequence[Example], vocabulary: Vocabulary
) -> tuple[list[Wording], list[tuple[str, str]]]:
    """The wordings, and the id of each example that is of no use, with the reason."""
    unusable = []
    usable: list[tuple[Example, Words, list[Mention]]] = []
    for example in examples:
        try:
            words = Words(example.prompt)
            _check(example, words, vocabulary)
            usable.append((example, words, _mentions(words, vocabulary)))
        except InputError as error:
            unusable.append((example.id, str(error)))
    finder = _SubjectFinder([(words, mentions) for _, words, mentions in usable])
    groups: dict[tuple[str, ...], list[Asked]] = {}
    for example, words, mentions in usable:
        subject = finder.subject(words, mentions)
        around = masked(words, subject)
        if fault := _fault(around, subject):
            unusable.append((example.id, fault))
            continue
        opening, closing = words.starts[subject.start], words.ends[subject.end - 1]
        text = f"{words.text[:opening]}{{}}{words.text[closing:]}"
        asked = Asked(example, subject.names[0], frozenset(example.answers), text)
        groups.setdefault(tuple(around), []).append(asked)
    for key, own in list(groups.items()):
        clashes = _contradictions(own)
        unusable += clashes.items()
        groups[key] = [asked for asked in own if asked.example.id not in clashes]
        if not groups[key]:
            del groups[key]
    wordings = [
        Wording(list(key), sorted(groups[key], key=_content_order), rank)
        for rank, key in enumerate(sorted(groups, key=lambda key: shuffled(" ".join(key))))
    ]
    return wordings, unusable


def _contradictions(alike: list[Asked]) -> dict[str, str]:
    """The examples that ask the same of the same name, and share no answer."""
    first: dict[str, Asked] = {}
    clashes = {}
    for asked in sorted(alike, key=_content_order):
        other = first.setdefault(asked.subject, asked)
        if other.answers.isdisjoint(asked.answers):
            clashes[asked.example.id] = f"it contradicts example {other.example.id}"
            clashes[other.example.id] = f"it contradicts example {asked.example.id}"
    return clashes


def _content_order(asked: Asked) -> tuple[bytes, list[str]]:
    return shuffled(asked.example.prompt), sorted(asked.answers)


def _check(example: Example, words: Words, vocabulary: Vocabulary) -> None:
    if not example.answers:
        raise InputError("it has no answers")
    if not any(map(vocabulary.has, example.answers)):
        raise InputError(f"no fact names its answer {quoted(min(example.answers))}")
    if is_teaching(words):
        raise InputError("it teaches a fact")
    if len(words.words) > MAX_WORDS:
        raise InputError(f"it has more than {MAX_WORDS} words")
    if len(words.pins) > 1:
        raise InputError("it pins more than one name")


def _mentions(words: Words, vocabulary: Vocabulary) -> list[Mention]:
    """The names in a prompt, longest first, but for those within a longer, exact one."""
    mentions: list[Mention] = []
    for mention in words.mentions(vocabulary):
        if not any(m.exact and m.start <= mention.start and mention.end <= m.end for m in mentions):
            mentions.append(mention)
    if not mentions and words.pins:
        raise InputError(f"no fact names {words.quote(words.pins)}")
    if not mentions:
        raise InputError("it holds no name that is in the facts")
    return mentions


def _fault(around: list[str], subject: Mention) -> str:
    if len(subject.names) > 1:
        return f"its name may mean {either(subject.names)}"
    negations = [word for word in around if word in NEGATIONS]
    return f"no path can account for {quoted(negations[0])}" if negations else ""
