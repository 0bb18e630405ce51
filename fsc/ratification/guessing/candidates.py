"""All that a word might mean over some facts, each with a cost for how seldom a word does."""

from collections import Counter
from dataclasses import replace
from typing import Final, Literal, NamedTuple

from ...facts.arrays import distinct
from ...facts.knowledge import Knowledge
from ...query.paths import hop_text, is_name, unquoted
from ..inflection import PREPOSITIONS, ends_in_s, is_past, superlative_of
from ..lexicon.edges import Edge
from ..lexicon.forms import is_agent, stem, words_in
from ..lexicon.lattice import Lexicon
from ..meanings import Meaning
from ..words import Words
from .good_sense import FUNCTION_WORDS, denies

_FEW_VALUES: Final = 12  # in a column whose cells are common words, such as a status
_MANY_KINDS: Final = 60
_ALIKE: Final = 70  # per cent; spellings less alike than this are so by chance
_BEFORE_A_SUPERLATIVE: Final = ("the", "our", "'s", "is", "what")
_BEFORE_A_NOUN: Final = frozenset(
    "the a an many no any all each every most of 's its their".split()
)
_SIDES: Final[tuple[Literal[">"], Literal["<"]]] = (">", "<")
_TESTS_OF_TEXT: Final = ("starts with", "ends with")
_GRAMMAR: Final = {
    8: ["average", "total", "number of", "most", "highest", "list", "directly", "impact"],
    12: ["fewest", "lowest", "transitively", "named", "more than", "more", "common", "how many"],
    16: ["top", "less than", "less", "at least", *_TESTS_OF_TEXT, "contains", "goes down"],
    20: ["without", "drop", "is", "have", "what", "of", "in", "with", "before", "after"],
}


class Candidate(NamedTuple):
    meaning: Meaning
    cost: int


class Candidates:
    def __init__(self, lexicon: Lexicon, knowledge: Knowledge) -> None:
        self._lexicon = lexicon
        self._knowledge = knowledge
        self._edges = [edges[0] for edges in lexicon.graph.by_relation.values() if self._has(edges)]
        kinds = list(dict.fromkeys([sense.text for sense in lexicon.schema_words.kinds]))
        is_taxonomy = len(kinds) > _MANY_KINDS  # then its classes are asked for as names
        self._kinds = [k for k in kinds if k in lexicon.graph.declared or not is_taxonomy]
        self._values: dict[range, list[str]] = {}
        self._sizes = Counter[str]()  # how many values each relation has
        for join in knowledge.facts.schema.joins:
            self._sizes[join.relation] += join.tails
        measures = [e for e in lexicon.value_edges if e.type in ("number", "date")]
        self._measures = [edge for edge in measures if not edge.is_identifier]

    def _has(self, edges: list[Edge]) -> bool:
        return bool(edges) and not edges[0].chain and bool(edges[0].targets)

    def of(self, words: Words, start: int, end: int) -> list[Candidate]:
        """What words `start` to `end` may mean, alone or with a word beside them."""
        said = " ".join(words.words[start:end])
        is_verbal = is_past(words.words[start]) or words.words[start].endswith("ing")
        values = self._common_values(range(2, _FEW_VALUES + 1))
        if start and words.words[start - 1] in ("the", "in", "of"):  # where all the facts are
            values = sorted({*values, *self._common_values(range(1, 2))})
        found = [
            *self._nouns(said, 8 * is_verbal, ends_in_s(words.words[end - 1])),
            *self._verbs(words, start, end),
            *self._degrees(words, start, end),
            *[Candidate(Meaning(said, name=value), 14) for value in values],
            *[
                Candidate(Meaning(said, same_as=text), cost + 8 * is_verbal * text.endswith("ly"))
                for cost, own in _GRAMMAR.items()
                for text in own
            ],
            Candidate(Meaning(said, joins=True), 6),
            Candidate(Meaning(said, nothing=True), 8 + 4 * (end - start)),
        ]
        if words.words[end : end + 1] == ["with"]:
            found += [Candidate(Meaning(f"{said} with", same_as=t), 8) for t in _TESTS_OF_TEXT]
        found = [Candidate(meaning, cost - _likeness(meaning)) for meaning, cost in found]
        for first, last in ((start - 1, end), (start, end + 1)):
            if first >= 0 and last <= len(words.words):
                found += self.sharing_a_word(words, first, last)
        return found

    def _nouns(self, said: str, cost: int, is_plural: bool) -> list[Candidate]:
        found = [Candidate(Meaning(said, kind=k), cost + self._obscurity(k)) for k in self._kinds]
        for edge in self._edges:
            path = hop_text(edge.relation, edge.backward)
            odd = 5 * edge.backward + 5 * (is_plural == edge.is_single) + self._dullness(edge)
            odd += 12 * self._is_said_by_a_kind(edge) + 8 * edge.is_flag
            odd += 4 * (is_plural and edge.is_single and edge.is_value)
            odd += 10 * (is_plural and edge.is_single and not (edge.is_value or edge.is_open))
            found.append(Candidate(Meaning(said, noun=path), cost + 3 + odd))
            if edge.is_flag:
                found.append(Candidate(Meaning(said, where=(path, "=", not denies(path, said))), 3))
        return found

    def _obscurity(self, kind: str) -> int:
        """A word is seldom for nameless rows that nothing refers to, or for a narrower kind."""
        graph = self._lexicon.graph
        if kind not in graph.leaving:
            return 1
        is_referred_to = any(edge.backward for edge in graph.leaving[kind])
        return 12 * (kind in graph.nameless and not is_referred_to and len(self._kinds) > 1)

    def is_only_a_key(self, meaning: Meaning) -> bool:
        """Whether it takes a noun for a loan's `artwork_id`, and so for just those on loan."""
        graph = self._lexicon.graph
        edges = (
            graph.by_relation.get((unquoted(meaning.noun), False), [])
            if is_name(meaning.noun)
            else []
        )
        return any(self._is_said_by_a_kind(e) for e in edges if meaning.of in ("", e.source))

    def _is_said_by_a_kind(self, edge: Edge) -> bool:
        if edge.is_open or edge.is_verb or edge.is_value or edge.source in edge.targets:
            return False
        kinds = [self._lexicon.graph.sort_words[sort] for sort in edge.targets]
        return edge.backward or any(words and words == edge.words[: len(words)] for words in kinds)

    def _verbs(self, words: Words, start: int, end: int) -> list[Candidate]:
        phrases = _verb_phrases(words, start, end)
        found = []
        for edge in self._edges:
            if not edge.is_flag:
                cost = 5 * edge.is_value + 3 * (not edge.is_verb) + self._dullness(edge)
                cost -= 8 * (edge.is_value and is_agent(edge.words))  # a composer composes
                for backward in {
                    edge.backward,
                    edge.backward or (edge.is_value and edge.type == "text"),
                }:
                    path = hop_text(edge.relation, backward)
                    found += [
                        Candidate(Meaning(text, verb=path), own + cost + backward)
                        for text, own in phrases.items()
                    ]
        return sorted(found, key=lambda each: (each.meaning.words, each.meaning.verb))

    def _degrees(self, words: Words, start: int, end: int) -> list[Candidate]:
        word, before = words.words[start], words.words[start - 1] if start else ""
        if end > start + 1:
            return []
        if word.endswith("est"):
            said, cost = word, 0
        elif word.endswith("er") and "than" in words.words[end:]:
            said, cost = "best" if word == "better" else word[:-2] + "est", 0
        elif before in ("most", "more", "least", "less"):
            said, cost = f"most {word}", 4
        elif before == "how":
            said, cost = superlative_of(word), 0
        elif before in _BEFORE_A_SUPERLATIVE or before.isdigit():
            said, cost = word, 14
        else:
            return []
        return self.superlatives(said, cost)

    def superlatives(self, said: str, cost: int) -> list[Candidate]:
        paths = dict.fromkeys([hop_text(edge.relation) for edge in self._measures])
        return [
            *[Candidate(Meaning(said, highest=p), cost) for p in paths],
            *[Candidate(Meaning(said, lowest=p), cost + 3) for p in paths],
        ]

    def states(self, preposition: str) -> list[Candidate]:
        """That to be "about" or "around" something is to have some relation to it."""
        return [
            Candidate(Meaning(f"is {preposition}", verb=hop_text(e.relation, e.backward)), cost)
            for e in self._edges
            if not e.is_flag and e.type == "text"
            for cost in [5 * e.is_value + self._dullness(e)]
        ]

    def sharing_a_word(self, words: Words, start: int, end: int) -> list[Candidate]:
        """ "Support person" may be a `support_rep`, and "staff member" one of the `staff`."""
        said = words.words[start:end]
        if not all(word.isalpha() and word not in FUNCTION_WORDS for word in said):
            return []
        return [
            Candidate(meaning, cost + (4 if len(words_in(target_of(meaning))) == 1 else -6))
            for meaning, cost in self._nouns(" ".join(said), 0, ends_in_s(said[-1]))
            if shares_a_word(meaning)
        ]

    def _dullness(self, edge: Edge) -> int:
        """People seldom ask for a key, a name or a column whose cells are all the same."""
        if not edge.is_value:
            return 0
        is_constant = self._sizes[edge.relation] == 1 and not edge.is_flag
        if is_constant or edge.is_identifier or edge.words in (["name"], ["description"]):
            return 16
        return 3 + 3 * edge.is_unique + 5 * ("." in edge.relation)  # or for a field of a field

    def chains(
        self, words: Words, start: int, end: int, paths: list[tuple[str, str]]
    ) -> list[Candidate]:
        """That the words are a noun or a verb for one of some paths, each given both ways."""
        said, phrases = " ".join(words.words[start:end]), _verb_phrases(words, start, end)
        return [
            Candidate(meaning, cost + 8 * path.count("/"))
            for both in paths
            for path in both
            for meaning, cost in [
                (Meaning(said, noun=path), 3),
                *[(Meaning(text, verb=path), own) for text, own in phrases.items()],
            ]
        ]

    def thresholds(self, said: str, bound: int) -> list[Candidate]:
        """That the words keep the things whose number, in some column, is past `bound`."""
        return [
            Candidate(Meaning(said, where=(hop_text(e.relation), op, bound), of=kind), 0)
            for e in self._measures
            if e.type == "number"
            for kind in ["" if e.is_open else e.source]
            for op in _SIDES
        ]

    def _common_values(self, counts: range) -> list[str]:
        """The cells of the columns of text that have so many distinct ones."""
        if counts not in self._values:
            self._values[counts] = self._cells(counts)
        return self._values[counts]

    def _cells(self, counts: range) -> list[str]:
        facts, sizes = self._knowledge.facts, self._sizes
        columns = {e.relation for e in self._edges if e.is_value and e.type == "text"}
        columns -= {e.relation for e in self._edges if e.is_flag or (e.is_value and e.is_unique)}
        few = [name for name in sorted(columns) if sizes[name] in counts]
        cells = [facts.store.names.of(distinct(facts.column(name).tails)) for name in few]
        return sorted({cell for column in cells for cell in column if len(cell) < 30})


def _verb_phrases(words: Words, start: int, end: int) -> dict[str, int]:
    """The words as a verb, alone and with a preposition, and how unlikely each is here."""
    said, after = " ".join(words.words[start:end]), words.words[end : end + 2]
    particles = [w for w in [*after, words.words[0]] if w in PREPOSITIONS and w != "by"][:1]
    particles = particles or ["in"] * (words.words[0] == "where")
    before = words.words[start - 1] if start else ""
    odd = 14 * (before in _BEFORE_A_NOUN or before == "which" or before.isdigit())
    phrases = {said: odd + 2}
    for particle in particles:
        phrases[f"is {said} {particle}"] = odd + 3 + 4 * ends_in_s(said)
        phrases |= {} if particle == "of" else {f"{said} {particle}": odd + 2}
    return phrases


def target_of(meaning: Meaning) -> str:
    """The name in the facts, or the known phrase, that a meaning points to."""
    paths = meaning.verb or meaning.noun or meaning.highest or meaning.lowest
    column = "" if meaning.where is None else meaning.where[0]
    return paths or column or meaning.kind or meaning.name or meaning.same_as or meaning.goes_with


def shares_a_word(meaning: Meaning) -> bool:
    """Whether a meaning's words and the name that they stand for have a stem in common."""
    target = words_in(target_of(meaning))
    return not set(map(stem, words_in(meaning.words))).isdisjoint(map(stem, target))


def is_spelt_alike(meaning: Meaning) -> bool:
    return _likeness(meaning) > 0


def sense_of(meaning: Meaning) -> Meaning:
    """A meaning without its words."""
    return replace(meaning, words="", cost=0)


def _likeness(meaning: Meaning) -> int:
    from rapidfuzz import fuzz

    target = words_in(target_of(meaning))
    said = " ".join([word for word in words_in(meaning.words) if word not in PREPOSITIONS])
    ratio = max([fuzz.ratio(said, each) for each in [" ".join(target), *target] if each], default=0)
    return round(ratio) - _ALIKE + 10 if ratio >= _ALIKE and len(said) > 3 else 0
