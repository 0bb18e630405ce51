"""Find the names of kinds and columns in a prompt, whole or in part."""

import re
from itertools import pairwise
from typing import Final

from ..general.nouns import (
    ABBREVIATIONS,
    GENERIC,
    IDENTIFIERS,
    MEASURED_IN,
    REGIONS,
    RUN_TOGETHER,
    SAID_AFTER,
    SYNONYMS,
    UNITS,
)
from ..inflection import PREPOSITIONS, is_past
from .forms import singular, stem, verb_of_agent, words_in
from .grammar import Phrases
from .senses import FAR, LOOSE, PARTIAL, SLIGHT, STEP, Claim, Sense

_GLUE: Final = frozenset("of the in per for at on - / ( ) . , : # 's".split())
_ASIDE: Final = re.compile(r"\((.*?)\)")
_VAGUE: Final = ("name", "title", "number", "count", "amount", "total", "type")
_WORDS_TOO: Final = ("cat", "apt")  # a column may shorten a word so, but a question not
_MOST_SHARING_A_WORD: Final = 60  # past this, only whole names are matched
_MOST_REMEMBERED: Final = 20_000
_ALIKE: Final[dict[str, list[str]]] = {}
for _line in SYNONYMS:
    for _word in _line:
        _ALIKE.setdefault(singular(_word), []).extend(map(singular, _line))


class _Entry:
    """A name that can be said in part. `omissions` is what it costs to leave out each word."""

    def __init__(self, words: list[str], sense: Sense, understood: set[str]) -> None:
        self.words = words
        self.sense = sense
        self.understood = understood
        aside = _ASIDE.findall(sense.text)  # a unit or a year, in brackets
        understood = understood | set(words_in(" ".join(aside)))
        telling = [w for w in words if w not in GENERIC and w not in UNITS and w not in understood]
        idle = [w for before, w in pairwise(words) if before in SAID_AFTER.get(w, [])]
        telling = [word for word in telling if word not in idle]
        understood = understood | set(idle)
        if "of" in words[1:]:  # "date of birth"
            telling = [w for w in telling if words.index(w) < words.index("of", 1)] or telling
        self.heads = _heads([word for word in telling if not word.isdigit()])
        if len(self.heads) > 1 and not is_past(telling[-1]):
            understood = understood | self.heads
        self.omissions = [_omission(word, word in telling, understood) for word in words]


def _heads(telling: list[str]) -> set[str]:
    """The words of which one must be said: "rate" of crime rate, either of `town_city`."""
    alike = _ALIKE.get(telling[0], []) if telling else []
    if all(word in alike for word in telling) or REGIONS.issuperset(telling):
        return set(telling)
    return {telling[-1], telling[0]} if is_past(telling[-1]) else {telling[-1]}


def _omission(word: str, is_telling: bool, understood: set[str]) -> int:
    if word in understood or word in _GLUE or word in UNITS:
        return 1
    if word in ("name", "description", "common"):
        return SLIGHT
    return STEP + SLIGHT if is_telling or word not in GENERIC else LOOSE + SLIGHT


def _is_akin(word: str, name: str) -> bool:
    """Of words with one stem. Neither a "review" nor who is "reviewed" is a reviewer."""
    return not verb_of_agent(name) or bool(verb_of_agent(word)) or word.startswith(name)


class Nouns:
    def __init__(self) -> None:
        self._whole = Phrases()
        self._run_together: dict[str, list[Sense]] = {}
        self._by_word: dict[str, list[tuple[_Entry, int]]] = {}
        self._by_stem: dict[str, list[str]] = {}
        self._matches: dict[str, dict[_Entry, list[tuple[int, int]]]] = {}

    def add(self, words: list[str], sense: Sense) -> None:
        """A name that must be said whole."""
        self._whole.add(words, sense)

    def add_loosely(self, words: list[str], sense: Sense, understood: set[str]) -> None:
        """`understood` words go without saying, as "customer" does in a customer's columns."""
        self._run_together.setdefault("".join(words), []).append(sense)
        entry = _Entry(words, sense, understood)
        for index, word in enumerate(words):
            if word not in self._by_word:
                self._by_stem.setdefault(stem(word), []).append(word)
            self._by_word.setdefault(word, []).append((entry, index))

    def claims(self, singulars: list[str], start: int) -> list[Claim]:
        found = self._whole.claims(singulars, start)
        if not self._by_word:
            return found
        joined = ""
        for at in range(start, min(len(singulars), start + 8)):
            if singulars[at].isalnum():
                joined += singulars[at]
                senses = self._run_together.get(joined, [])
                found += [Claim(start, at + 1, sense) for sense in senses]
            elif at == start:
                return found
        whole = {(claim.end, claim.sense) for claim in found}
        if singulars[start] not in _GLUE:
            for entry in self._matching(singulars[start]):
                found += [
                    claim
                    for claim in self._in_part(entry, singulars, start)
                    if (claim.end, claim.sense) not in whole
                ]
        return found

    def _in_part(self, entry: _Entry, singulars: list[str], start: int) -> list[Claim]:
        """The entry's words in any order. Its head, as "rate" is in crime rate, must be said."""
        found = []
        said: list[int] = []
        cost, follows_glue = 0, False
        for at in range(start, len(singulars)):
            word = singulars[at]
            ways = [way for way in self._matching(word).get(entry, []) if way[0] not in said]
            if word in _GLUE:
                said += [index for index, _ in ways[:1]]
                follows_glue = follows_glue or (word.isalpha() and not ways)
                continue
            if not ways:
                break
            is_owner = follows_glue and entry.words[ways[0][0]] in entry.understood
            taken = [index for index, _ in ways] if word in RUN_TOGETHER else [ways[0][0]]
            cost += ways[0][1] + (1 if said and taken[0] < said[-1] else 0)
            said += taken
            spoken = [entry.words[index] for index in said]
            unsaid = sum([each for index, each in enumerate(entry.omissions) if index not in said])
            is_bare = all(each in entry.understood for each in spoken)
            if is_owner:  # "the name of the customer" is two nouns, "the code of the card type" one
                continue
            if PREPOSITIONS.issuperset(spoken) and len(entry.words) > 1:
                continue
            if is_bare and entry.sense.category == "role" and entry.words[-1] in IDENTIFIERS:
                continue
            if not entry.heads or not entry.heads.isdisjoint(spoken):
                found.append(Claim(start, at + 1, entry.sense, cost + unsaid + STEP * is_bare))
            elif entry.sense.category == "role" and not is_bare and not cost:
                found.append(Claim(start, at + 1, entry.sense, STEP, PARTIAL))
            elif entry.sense.category == "kind" and not is_bare and not cost:
                found.append(Claim(start, at + 1, entry.sense, FAR + unsaid // 2))  # `book_club`
        return found

    def _matching(self, word: str) -> dict[_Entry, list[tuple[int, int]]]:
        """The entries that have this word or one like it: its place in each, and a cost."""
        matches = self._matches.get(word)
        if matches is None:
            matches = {}
            for other, cost in self._likes(word).items():
                sharing = self._by_word.get(other, [])
                for entry, index in sharing if len(sharing) <= _MOST_SHARING_A_WORD else []:
                    matches.setdefault(entry, []).append((index, cost))
            if len(self._matches) == _MOST_REMEMBERED:
                self._matches.clear()
            self._matches[word] = matches
        return matches

    def _likes(self, word: str) -> dict[str, int]:
        likes = {word: 0}
        # Where the schema has the very word, "description" is not taken for "details".
        alike = _ALIKE.get(word, []) if word not in self._by_word or word in _VAGUE else []
        alike = alike + MEASURED_IN.get(word, [])
        is_short = word not in _WORDS_TOO
        spelt_out = [full for full, short in ABBREVIATIONS.items() if is_short and word in short]
        for others, cost in (
            (RUN_TOGETHER.get(word, "").split(), 1),
            (ABBREVIATIONS.get(word, []), 1),
            (spelt_out, SLIGHT),
            ([each for each in self._by_stem.get(stem(word), []) if _is_akin(word, each)], STEP),
            (alike, STEP + SLIGHT),
            ([short for each in alike for short in ABBREVIATIONS.get(each, [])], STEP + SLIGHT),
        ):
            for other in others:
                likes.setdefault(other, cost)
        return likes
