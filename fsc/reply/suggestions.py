"""What a user who was refused might ask instead. A suggestion is never an answer."""

from functools import lru_cache
from typing import Final

from ..errors import InputError
from ..generation.answering import what_it_gives
from ..ratification.guessing.candidates import Candidates
from ..ratification.guessing.likeness import KnownWordings, path_guesses
from ..ratification.guessing.supposing import Guess, Supposer
from ..ratification.guessing.ties import tied_guesses
from ..ratification.pack import Question
from ..ratification.parser.chart import MAX_WORDS, TooMuchWorkError
from ..ratification.teaching import is_teaching
from ..ratification.words import Words
from ..regions.space import Space
from .depth import deeper_yes
from .played import Played
from .reading import reading_of

MAX_SUGGESTIONS: Final = 3
_MOST_RUN: Final = 24  # guesses that are tried on the facts
_FINDS_NOTHING: Final = 30
_NOTHING: Final = (frozenset[str](), frozenset({"0"}))


def suggestions_for(turn: Played) -> list[dict[str, str]]:
    knowledge = turn.space.knowledge
    queries = [guess.query for guess in best_guesses(turn)]
    return [{"reading": reading_of(query, knowledge), "query": str(query)} for query in queries]


def best_guesses(turn: Played) -> list[Guess]:
    """The best first. This runs only when someone reads a result's `suggestions`."""
    if turn.refusal is None:
        return []
    near = turn.refusal.near
    if turn.intent is not None:
        question = turn.intent.question if turn.intent.action == "ask" else None
        deeper = None if question is None else deeper_yes(question, turn.space)
        return [Guess(query, 0) for query in ([*near, deeper] if deeper else near)]
    words = Words(turn.prompt)
    if is_teaching(words) or len(words.words) > MAX_WORDS:
        return []
    guesses = _guesses(turn, words)
    if near:
        own = {guess.query: guess for guess in guesses}
        return [own.get(query, Guess(query, 0)) for query in dict.fromkeys(near)][:MAX_SUGGESTIONS]
    return _best_that_differ(guesses, turn.space)


def _guesses(turn: Played, words: Words) -> list[Guess]:
    knowledge, pack = turn.space.knowledge, turn.seed.pack
    parser = turn.seed.parser(knowledge)
    lattice = parser.lattice(words, knowledge)
    supposer = Supposer(parser, knowledge, Candidates(parser.lexicon, knowledge))
    by_likeness = path_guesses(words, _known_wordings(tuple(pack.questions)), knowledge)
    if pack.learned is not None and by_likeness:
        return by_likeness  # such a pack's words are unknown to the parser, and many
    if lattice.unknown():
        return supposer.for_unknown_words(lattice, turn.previous) + by_likeness
    try:
        readings = parser.readings(lattice, turn.previous, [], [])
    except TooMuchWorkError:
        return by_likeness
    if readings and readings[0].end == len(words.words):
        return tied_guesses(readings, lattice)
    return supposer.for_known_words(lattice, turn.previous) + by_likeness


@lru_cache(maxsize=4)
def _known_wordings(questions: tuple[Question, ...]) -> KnownWordings:
    return KnownWordings(list(questions))


def _best_that_differ(guesses: list[Guess], space: Space) -> list[Guess]:
    """Of guesses that give the same, only the best is kept. One that finds nothing comes late."""
    seen = set()
    kept: dict[object, Guess] = {}
    for guess in sorted(guesses, key=lambda each: each.cost):
        is_settled = len([k for k in kept.values() if k.cost <= guess.cost]) >= MAX_SUGGESTIONS
        if is_settled or len(seen) == _MOST_RUN:
            break
        if guess.query not in seen:
            seen.add(guess.query)
            try:
                found = what_it_gives(guess.query, space)
            except InputError:
                continue  # a suggestion must be a query that can be run
            key = guess.query if found in _NOTHING else found
            if key not in kept:
                kept[key] = guess._replace(cost=guess.cost + _FINDS_NOTHING * (found in _NOTHING))
    return sorted(kept.values(), key=lambda each: each.cost)[:MAX_SUGGESTIONS]
