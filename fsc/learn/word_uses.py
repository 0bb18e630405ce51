"""How the examples of one hop use a word: as a verb, in which direction, or as a noun."""

import re
from collections import Counter
from collections.abc import Iterator

from ..facts.relations import name_words
from ..ratification.inflection import PREPOSITIONS, is_past
from ..ratification.learned.cues import relation_of, reverse
from ..ratification.learned.terms import GRAMMAR, Glossary
from ..ratification.learned_wording import LearnedWording
from ..ratification.lexicon.forms import singular, verb_forms
from ..ratification.meanings import Meaning
from .filler import is_telling
from .lexicon import FUNCTION_WORDS
from .model import Lesson

_PARTS = {
    "ASK": r"(?:who|whom|(?:what|which)(?: \S+)?)",
    "BE": "(?:is|are|was|were)",
    "NAME": r"(?:the \S+ )?\{\}",
    "WORD": r"(?P<word>\w+)",
    "-LINK": rf"(?P<link> (?:{'|'.join(sorted(PREPOSITIONS - {'by'}))}))?",
}
# A whole wording, what its WORD is, and whether that leads from the name to the answers.
_SHAPES = [
    (re.compile(re.sub("-?[A-Z]{2,}", lambda part: _PARTS[part[0]], shape)), use, is_outward)
    for shape, use, is_outward in [
        ("ASK (?:did|does|do) NAME WORD-LINK", "verb", True),
        ("NAME WORD-LINK ASK", "verb", True),
        (r"(?:who|(?:what|which) \S+) WORD-LINK NAME", "verb", False),
        (r"ASK BE (?:(?:an?|the) \S+ )?WORD by NAME", "verb", True),
        ("ASK BE NAME WORD by", "verb", False),
        ("NAME BE WORD by ASK", "verb", False),
        ("ASK BE NAME WORD-LINK", "state", True),
        ("NAME BE WORD-LINK ASK", "state", True),
        ("ASK BE WORD-LINK NAME", "state", False),
        ("(?:when|(?:in )?(?:what|which) year) BE NAME WORD", "event", True),
        ("ASK BE (?:the |an? )?WORD (?:of|in|for) NAME", "noun", True),
        ("ASK BE NAME 's WORD", "noun", True),
        ("NAME BE (?:the|an?) WORD (?:of|in|for|on) ASK", "noun", False),
        ("ASK BE NAME (?:the|an?) WORD (?:of|in|for|on)", "noun", False),
    ]
]
_ASKED_FOR = re.compile(r"(?:^|\{\}.* )(?:what|which) (\w+) ?(\S*)")
_AFTER_A_NOUN = frozenset("is are was were did does do has have can".split()) | {""}


def word_uses(lessons: list[Lesson], learned: LearnedWording) -> Counter[Meaning]:
    """Each meaning that a wording shows, and the number of examples that do."""
    glossary = Glossary([*learned.words, *learned.cues])
    counts: Counter[Meaning] = Counter()
    spelt: dict[tuple[object, ...], Meaning] = {}
    for wording, path, _, _ in sorted(lessons, key=lambda each: -len(each.wording.asked)):
        if len(path) == 1:
            for meaning in dict.fromkeys(
                _uses(" ".join(wording.words), path[0], learned, glossary)
            ):
                key = (key_of(meaning), meaning.verb, meaning.noun, meaning.same_as)
                counts[spelt.setdefault(key, meaning)] += len(wording.asked)
    return counts


def key_of(meaning: Meaning) -> tuple[str, ...]:
    """The same for all forms of its words."""
    first, *rest = meaning.words.split()
    form = verb_forms(first)[0][0] if meaning.verb else singular(first)
    return (*meaning.senses(), form, *rest)


def _uses(text: str, hop: str, learned: LearnedWording, glossary: Glossary) -> Iterator[Meaning]:
    def names_hop(word: str, has_when: bool = False) -> bool:
        cue = learned.cues.get(glossary.known(word))
        if cue is None or cue.kind not in ("whole", "part", "bound" if has_when else ""):
            return False
        return cue.relations == [relation_of(hop)]

    for shape, use, is_outward in _SHAPES:
        found = shape.fullmatch(text)
        if (
            found is None
            or is_telling(word := found["word"])
            or not names_hop(word, use == "event")
        ):
            continue
        link, path = found.groupdict().get("link") or "", hop if is_outward else reverse(hop)
        if use == "noun" and not is_past(word):
            yield Meaning(word, noun=path, learned=True)
        elif use == "verb":
            yield Meaning(word + link, verb=path, learned=True)
        elif use == "state" and (link or word in PREPOSITIONS):
            yield Meaning(f"is {word}{link}", verb=path, learned=True)
        elif use == "event" and is_past(word):
            yield Meaning(f"is {word} in", verb=path, learned=True)
            if hop == relation_of(hop):  # for "released after 1990"
                yield Meaning(word, same_as=" ".join(name_words(hop)), learned=True)
    for word, after in _ASKED_FOR.findall(text):
        if after not in _AFTER_A_NOUN and not is_past(after):
            continue  # "which song title" asks for no song
        is_plain = glossary.known(word) in set(learned.words) - FUNCTION_WORDS - GRAMMAR
        if (is_plain or names_hop(word)) and not is_past(word) and not is_telling(word):
            yield Meaning(word, noun=hop, learned=True)
