"""The forms under which words are looked up."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from Stemmer import Stemmer

from ...facts.relations import name_words
from ..general.nouns import BODIES, OWN_VERBS, PEOPLE, RUN_TOGETHER, SPELLINGS
from ..inflection import BASE_OF_PAST, SINGULARS, ends_in_s, is_past, without_s

_STEMMER: Final = Stemmer("english")
_ALPHANUMERIC: Final = re.compile(r"[^\W_]+")
_PLACE_IN_A_PAIR: Final = re.compile(r"(?<!\d)[12](?!\d)|\b[ab]\b")
_SAME_IN_PLURAL: Final = frozenset({"series", "species", "news"})


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    """One form for a noun's singular and plural, in either spelling. It need not be a word."""
    if not word.isascii():
        word = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)) or word
    word = SINGULARS.get(word, word)
    if word.endswith("uses") and len(word) > 4 and word[-5] not in "aeiou":  # "statuses"
        word = word[:-2]
    elif (ends_in_s(word) or word in ("apis", "skus", "cpus")) and word not in _SAME_IN_PLURAL:
        word = word[:-1] if word.endswith(("is", "us")) else without_s(word)[0]
    word = SPELLINGS.get(word, word).replace("isation", "ization")
    return word[:-2] + "y" if word.endswith("ie") else word  # "movies" gave "movy"


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What "hire", "hired" and "hiring" share."""
    word = re.sub("is(e|ed|es|ing)$", r"iz\1", word) if len(word) > 8 else word
    word = word.replace("licenc", "licens").replace("neighbour", "neighbor")
    return str(_STEMMER.stemWord("have" if word == "has" else word))


def verb_forms(word: str) -> list[tuple[str, str]]:
    """Each verb that a word may be a form of, as its stem and `base`, `s`, `past` or `ing`."""
    if word in BASE_OF_PAST:
        past = (stem(BASE_OF_PAST[word]), "past")
        return (
            [past, (word, "infinitive")]
            if word == "found"
            else [past, *[(past[0], "base")] * (word == BASE_OF_PAST[word])]
        )
    if is_past(word):
        return [(stem(word), "past")]
    if word.endswith("ing") and len(word) > 4:
        return [(stem(word), "ing")]
    if word == "goes":  # which the stemmer cuts to "goe"
        return [("go", "s")]
    return [(stem(word), "s" if ends_in_s(word) else "base")]


def verb_of_agent(noun: str) -> str:
    """The stem of "compose" for "composer", or nothing."""
    if noun in OWN_VERBS:
        return stem(noun)
    if len(noun) < 5 or not noun.endswith(("er", "or")):
        return ""
    return stem(noun[:-2] + "ed")


def is_agent(words: list[str]) -> bool:
    """Whether these name someone who does things: a person, a supplier, a company."""
    return not (PEOPLE | BODIES).isdisjoint(words)


def words_in(name: str) -> list[str]:
    """The words of a kind's or a column's name, each singular."""
    found: list[str] = _ALPHANUMERIC.findall(" ".join(name_words(name)))
    return [singular(part) for word in found for part in RUN_TOGETHER.get(word, word).split()]


def are_twin_columns(first: str, second: str) -> bool:
    """As `country1` and `country2` are, or `user_a_id` and `user_b_id`."""
    names = [_PLACE_IN_A_PAIR.sub("", " ".join(words_in(name))) for name in (first, second)]
    return words_in(first) != words_in(second) and names[0] == names[1]
