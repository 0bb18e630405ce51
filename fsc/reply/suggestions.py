"""What a user who was refused might ask instead. A suggestion is never an answer."""

from functools import lru_cache
from typing import Final

from ..errors import InputError
from ..generation.answering import what_it_gives
from ..query.paths import hop_text
from ..query.tree import Query
from ..ratification.guessing.candidates import Candidates
from ..ratification.guessing.likeness import KnownWordings, path_guesses
from ..ratification.guessing.supposing import Guess, Supposer
from ..ratification.guessing.ties import tied_guesses
from ..ratification.pack import Question
from ..ratification.parser.chart import MAX_WORDS, TooMuchWorkError
from ..ratification.teaching import is_teaching
from ..ratification.words import Words
from .depth import deeper_yes
from .played import Played
from .reading import reading_of

MAX_SUGGESTIONS: Final = 3
_MOST_RUN: Final = 40  # guesses that are tried on the facts
_FINDS_NOTHING: Final = 30
_ANOTHER_KIND: Final = 4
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
    guesser = _Guesser(turn, words)
    if near:
        own = {guess.query: guess for guess in guesser.guesses()}
        return [own.get(query, Guess(query, 0)) for query in dict.fromkeys(near)][:MAX_SUGGESTIONS]
    return guesser.best_that_differ()


class _Guesser:
    def __init__(self, turn: Played, words: Words) -> None:
        knowledge = turn.space.knowledge
        self._turn = turn
        self._parser = parser = turn.seed.parser(knowledge)
        self._given: dict[Query, frozenset[str] | None] = {}
        self._lattice = parser.lattice(words, knowledge)
        self._supposer = Supposer(parser, knowledge, Candidates(parser.lexicon, knowledge))

    def guesses(self) -> list[Guess]:
        lattice, previous, pack = self._lattice, self._turn.previous, self._turn.seed.pack
        known = _known_wordings(tuple(pack.questions))
        by_likeness = path_guesses(lattice.words, known, self._turn.space.knowledge)
        if pack.learned is not None and pack.questions and by_likeness:
            return by_likeness  # the parser knows none of such a pack's words
        if lattice.unknown():
            return self._supposer.for_unknown_words(lattice, previous) + by_likeness
        try:
            readings = self._parser.readings(lattice, previous, [], [])
        except TooMuchWorkError:
            return by_likeness
        if readings and readings[0].end == len(lattice.words.words):
            return tied_guesses(readings, lattice)
        return self._supposer.for_known_words(lattice, previous) + by_likeness

    def best_that_differ(self) -> list[Guess]:
        """Of guesses that give the same, the best is kept. One that finds nothing comes late."""
        kept: list[Guess] = []
        guesses = sorted(self.guesses(), key=lambda each: each.cost)
        for guess in guesses[:_MOST_RUN]:
            if len([each for each in kept if each.cost <= guess.cost]) >= MAX_SUGGESTIONS:
                break
            found = self._gives(guess.query)
            if found is None:
                continue  # a suggestion must be a query that can be run
            guess = self._as_a_kind(guess, guesses)
            twins = [each for each in kept if self._gives(each.query) == found]
            if all(_is_other(guess, each, found) for each in twins) and self._holds(guess):
                late = _FINDS_NOTHING if found in _NOTHING else _ANOTHER_KIND * len(twins)
                kept.append(guess._replace(cost=guess.cost + late))
        return sorted(kept, key=lambda each: each.cost)[:MAX_SUGGESTIONS]

    def _as_a_kind(self, guess: Guess, others: list[Guess]) -> Guess:
        """A word is not taken for `origin`, beside a `destination`, if "airport" will do."""
        path = guess.meanings[0].noun if len(guess.meanings) == 1 else ""
        if not path:
            return guess
        graph = self._parser.lexicon.graph
        edges = [e for e in graph.edges.values() if hop_text(e.relation, e.backward) == path]
        kinds = {k for e in edges if not e.is_open and graph.has_rival(e) for k in e.targets if k}
        kinds |= {edge.relation for edge in edges} & graph.pairings
        for other in [o for o in others if len(o.meanings) == 1 and o.meanings[0].kind in kinds]:
            if self._gives(other.query) == self._gives(guess.query) and self._holds(other):
                return other._replace(cost=guess.cost)
        return guess

    def _gives(self, query: Query) -> frozenset[str] | None:
        if query not in self._given:
            try:
                self._given[query] = what_it_gives(query, self._turn.space)
            except InputError:
                self._given[query] = None
        return self._given[query]

    def _holds(self, guess: Guess) -> bool:
        previous = self._turn.previous
        return not guess.meanings or self._supposer.holds(guess, self._lattice, previous)


def _is_other(guess: Guess, twin: Guess, found: frozenset[str]) -> bool:
    """Two kinds may give the same here and not elsewhere, so the user is left to choose."""
    ours, theirs = [{each.kind for each in own.meanings if each.kind} for own in (guess, twin)]
    are_kinds = bool(ours and theirs) and ours != theirs
    return guess.query != twin.query and (found in _NOTHING or are_kinds)


@lru_cache(maxsize=4)
def _known_wordings(questions: tuple[Question, ...]) -> KnownWordings:
    return KnownWordings(list(questions))
