"""Find the name in each example, and group the examples by the words around it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from ..errors import InputError
from ..learned_seed import masked
from ..names import Vocabulary, quoted
from ..teaching import is_teaching
from ..words import NEGATIONS, Mention, Words

_MAX_WORDS = 60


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


@dataclass
class Wording:
    """The examples that differ only in their name, in an order that follows from their content."""

    words: list[str]
    asked: list[Asked] = field(default_factory=list)
    fold: int = 0


class UnusableError(Exception):
    """Why nothing can be learned from an example."""


def shuffled_key(text: str) -> bytes:
    """Sorting by this shuffles, the same way in every process."""
    return sha256(text.encode()).digest()


def group_examples(
    examples: Sequence[Example], vocabulary: Vocabulary
) -> tuple[list[Wording], list[tuple[str, str]]]:
    """The wordings, and the id of each example that is of no use, with the reason."""
    unusable = []
    cut = []
    for example in examples:
        try:
            cut.append((example, Words(example.prompt)))
        except InputError as error:
            unusable.append((example.id, str(error)))
    counts = Counter(word for _, words in cut for word in set(words.words))
    wordings: dict[str, Wording] = {}
    for example, words in cut:
        try:
            _check(example, words, vocabulary)
            subject = _subject(words, vocabulary, counts)
            around = masked(words, subject)
            _check_wording(around)
        except UnusableError as error:
            unusable.append((example.id, str(error)))
            continue
        opening, closing = words.starts[subject.start], words.ends[subject.end - 1]
        text = f"{words.text[:opening]}{{}}{words.text[closing:]}"
        asked = Asked(example, subject.names[0], frozenset(example.answers), text)
        wordings.setdefault(" ".join(around), Wording(around)).asked.append(asked)
    for wording in wordings.values():
        wording.asked.sort(key=lambda a: (shuffled_key(a.example.prompt), sorted(a.answers)))
    return [wordings[key] for key in sorted(wordings, key=shuffled_key)], unusable


def _check(example: Example, words: Words, vocabulary: Vocabulary) -> None:
    if not example.answers:
        raise UnusableError("it has no answers")
    if not any(map(vocabulary.has, example.answers)):
        raise UnusableError(f"no fact names its answer {quoted(min(example.answers))}")
    if is_teaching(words):
        raise UnusableError("it teaches a fact")
    if len(words.pins) > 1:
        raise UnusableError("it pins more than one name")


def _check_wording(words: list[str]) -> None:
    if len(words) > _MAX_WORDS:
        raise UnusableError(f"it has more than {_MAX_WORDS} words")
    for word in words:
        if word in NEGATIONS:
            raise UnusableError(f"no path can account for {quoted(word)}")


def _subject(words: Words, vocabulary: Vocabulary, counts: Counter[str]) -> Mention:
    """The name with the rarest words: "film" may be a thing too, but it is in many examples."""

    def rarity(mention: Mention) -> tuple[bool, int, bool]:
        rarest = min(counts[word] for word in words.words[mention.start : mention.end])
        is_number = words.typed(mention.start, mention.end).isdigit()
        return (is_number, rarest, not mention.exact)

    mentions = words.mentions(vocabulary)
    if not mentions and words.pins:
        pin = words.pins[0]
        raise UnusableError(f"no fact names {quoted(words.typed(pin, pin + 1))}")
    if not mentions:
        raise UnusableError("it holds no name that is in the facts")
    subject = min(mentions, key=rarity)
    if len(subject.names) > 1:
        raise UnusableError(f"its name may mean {' or '.join(map(quoted, subject.names))}")
    return subject
