"""Tell the "us" of the asker from the United States."""

from typing import Final

from ..words import Words
from .senses import TIE, Claim, Sense

_PAYING: Final = frozenset("pay pays paid owe owes cost costs".split())
_BUYING: Final = frozenset("buy buys bought ordered purchased rented".split())
_BEFORE_A_COUNTRY: Final = frozenset("the in from of outside and or is which many all".split())
_IDLE: Final = Sense("idle", cost=TIE + 1)


def is_the_country(words: Words, at: int) -> bool:
    """ "The us" and "US" are, but not the "us" of "works for us"."""
    if words.typed(at, at + 1) != "us" or words.is_pinned(at, at + 1):
        return True
    is_placed = at == 0 or words.words[at - 1] in _BEFORE_A_COUNTRY
    return is_placed and all(each.end != at + 1 for each in to_us(words))


def to_us(words: Words) -> list[Claim]:
    """The facts are the asker's own, so whoever has paid has "paid us", or "bought from us"."""
    forms, found = words.words, []
    for at in [at for at, word in enumerate(forms) if word == "us" and at]:
        is_seller = forms[at - 1] == "from" and not _BUYING.isdisjoint(forms[:at])
        if words.typed(at, at + 1) == "us" and (is_seller or forms[at - 1] in _PAYING):
            found.append(Claim(at - is_seller, at + 1, _IDLE))
    return found
