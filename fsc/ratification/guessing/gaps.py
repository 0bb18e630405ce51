"""Where a question needs a guess: at its unknown words, or at a misspelt name."""

from typing import Final

from ...facts.knowledge import Knowledge
from ...facts.vocabulary import fold
from ..general.units import UNIT_OF
from ..lexicon.forms import singular
from ..lexicon.lattice import Lattice
from ..meanings import Meaning
from ..words import NEGATIONS, Words
from .candidates import Candidate

Span = tuple[int, int]
MAX_GAPS: Final = 3
_NAME_REACH: Final = 3  # known words on either side that may be part of a misspelt name
_SLIP: Final = 75  # per cent alike, for plain words to be taken for a name
_SLIP_IN_NAME: Final = 72
_CONTENT: Final = frozenset(
    "kind role flag verb hint light adjective comparative superlative extreme named".split()
)
_CLOSED: Final = frozenset("preposition be do have what who relative and or all some".split())
_ARTICLES: Final = ("the", "a", "an")


def runs_of(places: list[int]) -> list[Span]:
    starts = [at for at in places if at - 1 not in places]
    return list(zip(starts, [at + 1 for at in places if at + 1 not in places], strict=True))


def layouts(unknown: list[int]) -> list[list[Span]]:
    """Neighbouring unknown words may be one phrase, or each mean something of its own."""
    runs, apart = runs_of(unknown), [(at, at + 1) for at in unknown]
    return [each for each in ([runs] if runs == apart else [runs, apart]) if len(each) <= MAX_GAPS]


def content_words(lattice: Lattice) -> list[int]:
    """The known words that a team may use in a sense of its own. The grammar's are not."""
    words = lattice.words.words
    return [
        at
        for at, claims in enumerate(lattice.starting[:-1])
        if words[at].isalpha()
        and words[at] not in NEGATIONS
        and words[at] not in _ARTICLES
        and _CLOSED.isdisjoint(claims)
        and (
            any(c.end == at + 1 for key in _CONTENT.intersection(claims) for c in claims[key])
            or singular(words[at]) in UNIT_OF
        )
    ]


def looks_like_name(words: Words, span: Span) -> bool:
    start, end = words.whole_word(*span)
    typed = words.typed(start, end)[start == 0 :]
    has_capital = typed != typed.lower() and not (words.text.isupper() or words.text.istitle())
    has_mark = any(mark.isdigit() or mark in "_/" for mark in typed)
    return has_capital or has_mark or words.has_pin_among(start, end)


def near_names(words: Words, span: Span, knowledge: Knowledge) -> list[Candidate]:
    """The names that the gap, with some of the words beside it, may be a slip or a synonym for."""
    from rapidfuzz import fuzz

    least = _SLIP_IN_NAME if looks_like_name(words, span) else _SLIP
    best: dict[str, Candidate] = {}
    for start, end in _around(words, span):
        typed, hints = words.typed(start, end), knowledge.facts.hints
        hinted = [hint[0] for hint in hints.like(fold(typed))] if hints else []
        for name in [*hinted, *knowledge.vocabulary.suggest(typed)]:
            ratio = 100 if name in hinted else round(fuzz.ratio(fold(typed), fold(name)))
            cost = 2 * (85 - ratio)
            is_better = name not in best or cost < best[name].cost
            is_within = f" {fold(name)} " in f" {fold(typed)} "  # then the gap is some other word
            is_near = ratio >= least and not is_within
            if is_near and is_better and knowledge.vocabulary.find_exact(name):
                said = words.text[words.starts[start] : words.ends[end - 1]]
                best[name] = Candidate(Meaning(said, name=name), cost)
    return sorted(best.values(), key=lambda each: each.cost)[:6]


def _around(words: Words, span: Span) -> list[Span]:
    """Each run that holds the gap, and does not cut "stg_orders" or "psr/log" in two."""
    count = len(words.words)
    if words.has_pin_among(*span):
        return [(pin, pin + 1) for pin in words.pins if span[0] <= pin < span[1]]
    spaced = [
        at for at in range(1, count) if " " in words.text[words.ends[at - 1] : words.starts[at]]
    ]
    cuts = sorted({0, count, *spaced, *[at for at, word in enumerate(words.words) if word == "'s"]})
    starts = [at for at in cuts if at <= span[0]][-_NAME_REACH:]
    return [(a, b) for a in starts for b in [at for at in cuts if at >= span[1]][:_NAME_REACH]]
