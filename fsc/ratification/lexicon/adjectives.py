"""Find "old", "older" and "oldest" in a prompt, with the columns that they may measure."""

from typing import Final

from ..general.adjectives import DONE_TO, GRADES, MEASURES
from ..general.nouns import EXTREMES, GENERIC, HARMS
from ..inflection import past_forms, superlative_of
from .edges import Edge
from .forms import words_in
from .grammar import COMPARED, Phrases
from .senses import LOOSE, STEP, Claim, Sense

_IRREGULAR: Final = {
    "good": (["better"], ["best"]),
    "bad": (["worse"], ["worst"]),
    **{
        f"{way}ern": ([f"further {way}"], [f"{way}ernmost", f"furthest {way}"])
        for way in ("north", "south", "east", "west")
    },
}
_OF_AGE: Final = ("old young", "new -")
_REVISED: Final = frozenset({"last", "updated", "modified"})  # dates that tell no age
_IN_TIME: Final = {"lowest": ["first", "earliest"], "highest": ["last", "latest", "most recently"]}
# A `latest_version` is asked for of many rows at once, so those of time are left out.
_SUPERLATIVES: Final = frozenset(
    [superlative_of(w) for pair, own in MEASURES.items() if "date" not in own for w in pair.split()]
)
_RANKED: Final = frozenset({"top", "fold:min", "fold:max"})


def adjective_phrases(edges: list[Edge]) -> Phrases:
    by_word: dict[str, list[Edge]] = {}
    for edge in edges:
        for word in edge.words if edge.type in ("number", "date") else []:
            if word != "year" or not edge.is_a_span():
                by_word.setdefault(word, []).append(edge)
        if edge.type == "date" and "date" not in edge.words:
            by_word.setdefault("date", []).append(edge)
    phrases = Phrases()
    for pair, nouns in MEASURES.items():
        measures: dict[Edge, tuple[Edge, bool, int]] = {}
        for rank, noun in enumerate(nouns):
            for edge in by_word.get(noun.lstrip("-"), []):
                cost = min(rank, 1) * LOOSE + rank + STEP * _is_lesser_size(noun, edge, pair)
                cost += STEP * (pair in _OF_AGE and not _REVISED.isdisjoint(edge.words))
                is_harm = pair == "good bad" and not HARMS.isdisjoint(edge.words)
                measures.setdefault(edge, (edge, noun[0] == "-" or is_harm, cost))
        for adjective, rises in zip(pair.split(), (True, False), strict=True):
            if measures and adjective != "-":
                _add(phrases, adjective, rises, list(measures.values()))
    _add_participles(phrases, edges)
    _add_grades(phrases, edges)
    times = [(edge, False, LOOSE) for edge in by_word.get("date", []) if "birth" not in edge.words]
    for word, way in (("first", "lowest"), ("last", "highest")) if times else ():
        sense = Sense("superlative", way, 0, _RANKED)
        sense.measures = times
        phrases.add([word], sense)
    return phrases


def firsts_and_lasts(verb: Claim, words: list[str], times: list[Edge]) -> list[Claim]:
    """ "Was founded first" ranks by the column that its verb names."""
    said = verb.sense
    own = [e for e in times if said.text in e.stems or not said.nouns.isdisjoint(e.words)]
    found = []
    for way, texts in _IN_TIME.items() if own and verb.form == "past" else ():
        sense = Sense("superlative", way, 0, _RANKED)
        sense.measures = [(edge, False, 0) for edge in own]
        for text in [each.split() for each in texts]:
            end = verb.end + len(text)
            found += [Claim(verb.end, end, sense)] * (words[verb.end : end] == text)
    return found


def is_named_by_superlative(column: Edge) -> bool:
    """But not by "highest" or the like, which is ranked by the column beside it."""
    first = column.words[0] if len(column.words) > 1 else ""
    return column.type == "text" and first in _SUPERLATIVES and first not in EXTREMES


def _add_participles(phrases: Phrases, edges: list[Edge]) -> None:
    """The "most reviewed" has the most `reviews`."""
    for noun in DONE_TO:
        own = [e for e in edges if e.is_tally() and set(e.words) - GENERIC == {noun}]
        for past in past_forms(noun) if own else []:
            _add(phrases, past, True, [(edge, False, 0) for edge in own])


def _add_grades(phrases: Phrases, edges: list[Edge]) -> None:
    """ "How severe is it?" asks for its severity, though that is no number."""
    for noun, adjectives in GRADES.items():
        own = [edge for edge in edges if edge.words == [noun] and edge.type == "text"]
        for adjective in adjectives if own else []:
            sense = Sense("adjective", "highest", LOOSE, frozenset({"hop"}))  # a cell may say it
            sense.measures = [(edge, False, -2 * LOOSE) for edge in own]
            phrases.add([adjective], sense)


def _is_lesser_size(noun: str, edge: Edge, pair: str) -> bool:
    """A town is large by its people, and a country by its area."""
    is_town = not {"city", "town", "village"}.isdisjoint(words_in(edge.source))
    return pair.endswith("small") and noun == ("area" if is_town else "population")


def _add(phrases: Phrases, word: str, rises: bool, measures: list[tuple[Edge, bool, int]]) -> None:
    """A sense's text says which way it points on a column that is not turned round."""
    roots = [word, word[:-1], word + word[-1], word[:-1] + "i", word + "th"]
    more, most = _IRREGULAR.get(word) or ([r + "er" for r in roots], [r + "est" for r in roots])
    is_short = len(word) < 6 and not word.endswith(
        ("ed", "id", "y")
    )  # "most large towns" counts them
    tops = [] if is_short else ["most", "highest", "top", "best"]
    for category, texts, is_up in (
        ("adjective", [word], rises),
        ("comparative", [*more, f"more {word}"], rises),
        ("comparative", [f"less {word}"], not rises),
        ("superlative", most, rises),
        ("superlative", [f"{top} {word}" for top in tops], rises),
        ("superlative", [f"{least} {word}" for least in ("least", "lowest", "worst")], not rises),
    ):
        marks = {"comparative": COMPARED | {"top"}, "superlative": _RANKED}.get(
            category, frozenset({"hop"})
        )
        sense = Sense(category, "highest" if is_up else "lowest", 0, marks)
        sense.measures = measures
        for text in texts:
            phrases.add(text.split(), sense)
