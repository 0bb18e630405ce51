"""The senses that do not depend on the data."""

from decimal import Decimal
from typing import Final

from ..general.grammar_words import GRAMMAR_WORDS, IDLE, IDLE_AFTER_A_NOUN
from .senses import NO_MARKS, TIE, Claim, Sense, marked

OURS: Final = "ours"
_NEGATED: Final = frozenset({"not", "op:!="})
_EXTREME: Final = frozenset({"top", "fold:min", "fold:max"})
# A range of dates is two comparisons, and "older" turns one round on a date of birth.
COMPARED: Final = marked("op", "=", "!=", "<", "<=", ">", ">=")
_MARKS: Final = {
    **dict.fromkeys(
        ["not", "no", "without", "except", "neither", "nor", "nothing", "non", "outside", "same"],
        _NEGATED,
    ),
    **dict.fromkeys(
        ["do_not", "is_not", "has_not"],
        _NEGATED,
    ),
    **dict.fromkeys(["top", "most", "extreme"], _EXTREME),
    **dict.fromkeys(["test", "time_test", "or_more", "between"], COMPARED),
    "more": COMPARED | {"top"},
    **dict.fromkeys(["several", "alone"], marked("value", "1")),
    "so_often": marked("value", "1", "2"),
    "on_average": marked("fold", "mean"),
    **dict.fromkeys(["or", "either"], frozenset({"or"})),
    "how_many": marked("fold", "count", "sum"),
    "within": frozenset({"bounded"}),
}
_NUMBERS: Final = {"several": 1, "alone": 1, "so_often once": 1, "so_often": 2}
_MARKS_BY_KEY: Final = {
    "fold count": marked("fold", "count", "sum", "mean", "min", "max") | COMPARED | _EXTREME,
    "counted": marked("fold", "count") | COMPARED | _EXTREME,
    "fold amount": frozenset({"hop"}),
    "fold sum": marked("fold", "sum", "count"),
    "fold mean": marked("fold", "mean"),
    "depth deep": frozenset({"deep"}),
    "depth indirect": frozenset({"not"}),
    "depth direct": frozenset({"direct"}),
    **{f"text {op}": marked("op", op) for op in ("contains", "starts_with", "ends_with")},
}


class Phrases:
    """A trie of phrases, by word."""

    def __init__(self) -> None:
        self.senses: list[Sense] = []
        self.next: dict[str, Phrases] = {}

    def add(self, words: list[str], sense: Sense) -> None:
        node = self
        for word in words:
            if word not in node.next:
                node.next[word] = Phrases()
            node = node.next[word]
        node.senses.append(sense)

    def claims(self, words: list[str], start: int) -> list[Claim]:
        found: list[Claim] = []
        node = self
        for at in range(start, len(words)):
            child = node.next.get(words[at])
            if child is None:
                break
            node = child
            for sense in node.senses:
                found.append(Claim(start, at + 1, sense))
        return found


def _grammar() -> Phrases:
    phrases = Phrases()
    for key, texts in GRAMMAR_WORDS.items():
        category, _, meaning = key.partition(" ")
        marks = _MARKS_BY_KEY.get(key) or _MARKS.get(category, NO_MARKS)
        for text in dict.fromkeys(texts):
            sense = Sense(category, meaning or text, 0, marks)
            sense.number = Decimal(_NUMBERS.get(key, 0))
            phrases.add(text.split(), sense)
    idle = Sense("idle", cost=TIE + 1)
    for text in IDLE:
        phrases.add(text.split(), idle)
    ours = Sense("idle", OURS, TIE + 1)
    for text in IDLE_AFTER_A_NOUN:
        phrases.add(text.split(), ours)
    return phrases


GRAMMAR: Final = _grammar()
