"""For an example that is not answered rightly, the changes to a pack that would mend it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Final, NamedTuple

from ..ratification.guessing.candidates import Candidate, Candidates, target_of
from ..ratification.guessing.gaps import Span, content_words, runs_of
from ..ratification.guessing.supposing import UNLIKELY_COSTS, Guess, Supposer, preferred
from ..ratification.guessing.ties import has_claim, preferring
from ..ratification.learned.cues import reverse
from ..ratification.lexicon.lattice import Lattice
from ..ratification.lexicon.senses import FAR, SLIGHT, STEP, TIE
from ..ratification.lexicon.taught import ASSUMES_MORE
from ..ratification.meanings import Meaning
from ..ratification.parser.choice import liberty_taken
from ..ratification.parser.search import Reading
from .filler import holds_telling_sense, is_telling, may_be_filler
from .graph import Graph
from .thresholds import OPEN_BOUND, Gap, gap_of
from .trials import Meanings, Trials
from .vetting import Vetter

_LONGEST_FILLER: Final = 7
_LONGEST_PHRASE: Final = 4
_LINKS: Final = ("of", "with", "is", "have")
_NOUNS: Final = frozenset({"kind", "role", "name", "value", "preposition", "article"})
_TELLING: Final = (
    "about above across around behind below beside between near over through under".split()
)
_MOST_CHAINS: Final = 8


class Change(NamedTuple):
    meanings: Meanings = ()
    preferences: tuple[tuple[str, int], ...] = ()
    settles_a_tie: bool = False


class Proposals(NamedTuple):
    """Each change with how far-fetched it is, and the thresholds whose bound is still open."""

    changes: dict[Change, int]
    gaps: list[tuple[Meaning, Gap]]


class Proposer:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._candidates = Candidates(trials.parser.lexicon, trials.knowledge)
        self._supposer = Supposer(trials.parser, trials.knowledge, self._candidates)
        self._found: dict[tuple[int, Meanings], Proposals] = {}

    def of_meanings(self, index: int, meanings: Sequence[Meaning]) -> Proposals:
        """The plainest guesses are tried first, and the others only if those give no answer."""
        key = (index, self._trials.within(index, meanings))
        if key not in self._found:
            lattice = self._trials.lattice(*key)
            changes: dict[Change, int] = {}
            gaps = self._thresholds(index, lattice)
            for searches in (
                [self._words, self._phrases, self._superlatives],
                [self._chains, self._known_words, self._prepositions],
                [self._rare_senses],
            ):
                if not changes:
                    guesses = [guess for search in searches for guess in search(index, lattice)]
                    changes = self._giving(index, lattice, guesses)
            self._found[key] = Proposals(changes, gaps)
        return self._found[key]

    def of_ranking(
        self, index: int, meanings: Sequence[Meaning], preferences: Mapping[str, int]
    ) -> dict[Change, int]:
        """Where a right reading loses or ties: favour what only it has, or the sense it takes."""
        trials = self._trials
        lattice, readings = trials.readings(index, meanings, preferences)
        is_right = [trials.answers(each.query) == trials.gold[index] for each in readings[:12]]
        if not any(is_right):
            return {}
        if is_right[0] and (excess := liberty_taken(readings[0])):
            allowed = preferences.get(ASSUMES_MORE, 0) + excess
            return {Change((), ((ASSUMES_MORE, allowed),)): 0} if allowed <= FAR else {}
        if all(is_right):
            return {}
        right, wrong = readings[is_right.index(True)], readings[is_right.index(False)]
        lead = right.cost - wrong.cost + TIE + 1
        traits = trials.parser.taught.traits
        own = sorted(traits(right.query) - traits(wrong.query)) if lead <= FAR else []
        changes = {Change((), ((t, preferences.get(t, 0) + lead),)): lead for t in own}
        changes |= dict.fromkeys(_preferred_senses(right, wrong, lattice, lead), lead + 1)
        is_tie = max(right.cost, wrong.cost) <= readings[0].cost + TIE
        return {each._replace(settles_a_tie=is_tie): cost for each, cost in changes.items()}

    def _giving(self, index: int, lattice: Lattice, guesses: list[Guess]) -> dict[Change, int]:
        fitting = Vetter(self._trials, self._supposer, index, lattice).fitting(guesses)
        least = min(fitting.values(), default=0)
        return {
            each: cost - least + extra
            for meanings, cost in fitting.items()
            for change in [Change(meanings)]
            for extra, each in enumerate([change, *self._for_one_kind(change), *_beside(change)])
            if not any(map(self._candidates.is_only_a_key, each.meanings))
        }

    def _for_one_kind(self, change: Change) -> list[Change]:
        """ "Biggest" may be by population for a city, and by area for a state."""
        meaning, *others = change.meanings
        if others or not (meaning.noun or meaning.highest or meaning.lowest) or meaning.of:
            return []
        edges = self._trials.parser.lexicon.graph.by_relation.get((target_of(meaning), False), [])
        return [Change((replace(meaning, of=edge.source),)) for edge in edges if len(edges) > 1]

    def _words(self, index: int, lattice: Lattice) -> list[Guess]:
        return self._supposer.for_unknown_words(lattice, None) if lattice.unknown() else []

    def _known_words(self, index: int, lattice: Lattice) -> list[Guess]:
        return [] if lattice.unknown() else self._supposer.for_known_words(lattice, None)

    def _rare_senses(self, index: int, lattice: Lattice) -> list[Guess]:
        is_known = not lattice.unknown()
        return self._supposer.for_known_words(lattice, None, UNLIKELY_COSTS) if is_known else []

    def _superlatives(self, index: int, lattice: Lattice) -> list[Guess]:
        """ "Top", "best known" and "most popular" may each rank by any measure."""
        words, spans = lattice.words.words, list[Span]()
        for at, word in enumerate(words[:-1]):
            if word in ("top", "best", "most") or (word.endswith("est") and is_telling(word)):
                is_open = words[at + 1].isalpha() and _NOUNS.isdisjoint(lattice.starting[at + 1])
                spans += [(at, at + 1)] * (word in ("top", "best")) + [(at, at + 2)] * is_open
        return self._in_place(
            lattice,
            [(s, self._candidates.superlatives(" ".join(words[s[0] : s[1]]), 4)) for s in spans],
        )

    def _prepositions(self, index: int, lattice: Lattice) -> list[Guess]:
        places = [(at, word) for at, word in enumerate(lattice.words.words) if word in _TELLING]
        gaps = [((at, at + 1), self._candidates.states(word)) for at, word in places]
        return self._in_place(lattice, gaps)

    def _in_place(self, lattice: Lattice, gaps: list[tuple[Span, list[Candidate]]]) -> list[Guess]:
        """Each gap in turn, beside at most one run of unknown words."""
        found = []
        for span, options in gaps:
            others = runs_of([at for at in lattice.unknown() if not span[0] <= at < span[1]])
            gap = (span, preferred(options))
            if not others:
                found += self._supposer.filling(lattice, None, [gap])
            elif len(others) == 1:
                found += self._supposer.beside(lattice, [gap], others)
        return found

    def _phrases(self, index: int, lattice: Lattice) -> list[Guess]:
        """Several words as one, around the unknown words if there are any."""
        words, runs = lattice.words.words, runs_of(lattice.unknown())
        if len(runs) > 2:
            return []
        found = []
        for start in range(len(words)):
            by_others: dict[tuple[Span, ...], list[tuple[Span, list[Candidate]]]] = {}
            for end in range(start + 1, min(len(words), start + _LONGEST_FILLER) + 1):
                held = [run for run in runs if start <= run[0] and run[1] <= end]
                if (held or not runs) and (own := self._as_phrase(lattice, start, end)):
                    others = tuple([run for run in runs if run not in held])
                    by_others.setdefault(others, []).append(((start, end), own))
            for others, gaps in by_others.items():
                found += self._supposer.beside(lattice, gaps, list(others))
        return found

    def _as_phrase(self, lattice: Lattice, start: int, end: int) -> list[Candidate]:
        words, size, found = lattice.words.words, end - start, []
        said, cost = " ".join(words[start:end]), 4 * size
        if 1 < size < _LONGEST_PHRASE and not holds_telling_sense(lattice, start, end):
            found += self._candidates.sharing_a_word(lattice.words, start, end)
        if may_be_filler(lattice, start, end):
            is_edge = start == 0 or end == len(words)
            found.append(Candidate(Meaning(said, nothing=True), cost + STEP * (not is_edge)))
            if 1 < size <= _LONGEST_PHRASE:
                found.append(Candidate(Meaning(said, joins=True), cost + 4))
                found += [Candidate(Meaning(said, same_as=link), cost + 8) for link in _LINKS]
        return found

    def _chains(self, index: int, lattice: Lattice) -> list[Guess]:
        """An unknown word may stand for several hops of a path from a name to the answers."""
        runs = runs_of(lattice.unknown())
        paths = self._paths(index, lattice) if 0 < len(runs) <= 2 else []
        found = []
        for run in runs if paths else []:
            own = self._candidates.chains(lattice.words, *run, paths)
            found += self._supposer.beside(lattice, [(run, own)], [r for r in runs if r != run])
        return found

    def _paths(self, index: int, lattice: Lattice) -> list[tuple[str, str]]:
        """The parts of two hops or more of such paths, each forward and backward."""
        vocabulary, graph = self._trials.knowledge.vocabulary, self._graph
        answers = {id for a in self._trials.examples[index].answers for id in vocabulary.find(a)}
        names = sorted({c.sense.text for at in lattice.starting for c in at.get("name", [])})
        if graph is None or not answers:
            return []
        whole = {
            path
            for name in names[:3]
            for path in graph.paths(name, answers)
            if not any(hop.endswith("+") for hop in path)
            and graph.follow(name, path, False)[0] == answers
        }
        parts = {part for path in whole for part in (path, path[1:], path[:-1]) if len(part) > 1}
        ordered = sorted(parts, key=lambda part: (len(part), part))[:_MOST_CHAINS]
        return [("/".join(part), "/".join(map(reverse, part[::-1]))) for part in ordered]

    @cached_property
    def _graph(self) -> Graph | None:
        return Graph(self._trials.knowledge) if self._trials.may_search_facts() else None

    def _thresholds(self, index: int, lattice: Lattice) -> list[tuple[Meaning, Gap]]:
        """For a lone unknown word, or a known one that stands before a kind."""
        trials, found, unknown = self._trials, [], lattice.unknown()
        before_kind = [at for at in content_words(lattice) if "kind" in lattice.starting[at + 1]]
        for at in (unknown or before_kind) if len(unknown) < 2 else []:
            own = self._candidates.thresholds(lattice.words.words[at], OPEN_BOUND)
            gap = ((at, at + 1), own if unknown else preferred(own))
            guesses = self._supposer.filling(lattice, None, [gap])
            least = min([guess.cost for guess in guesses], default=0)
            for guess in [each for each in guesses if each.cost <= least + TIE]:
                bounds = gap_of(guess, guess.meanings[0], trials.gold[index], trials)
                found += [] if bounds is None else [(guess.meanings[0], bounds)]
        return found


def _beside(change: Change) -> list[Change]:
    """A known word may get one more sense, which does not beat those that it has."""
    meaning, *others = change.meanings
    is_new_sense = not others and meaning.cost < 0 and bool(meaning.noun or meaning.verb)
    return [Change((replace(meaning, cost=STEP + SLIGHT),))] if is_new_sense else []


def _preferred_senses(right: Reading, wrong: Reading, lattice: Lattice, lead: int) -> list[Change]:
    own = [preferring(claim, lattice) for claim in right.claims if not has_claim(wrong, claim)]
    return [Change((meaning,)) for meaning in own if meaning is not None and lead <= FAR]
