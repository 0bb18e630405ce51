"""What the names of tables and columns say, in general English."""

import re
from functools import lru_cache
from typing import Final

Words = tuple[str, ...]

_WORD: Final = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_IRREGULAR: Final = {"people": "person", "children": "child", "men": "man", "women": "woman"}
_ENDINGS: Final = re.compile(r"(?:(?<=ss)|(?<=[cs]h)|(?<=x)|(?<=[^aeiou]us))es$|(?<![siu])s$")


def word_set(text: str) -> frozenset[str]:
    """Of singular words, as `words` gives them."""
    return frozenset(map(singular, text.split()))


@lru_cache(maxsize=1 << 14)
def words(name: str) -> Words:
    """`SupportRepIds` and `support_rep_id` are both support, rep, id."""
    return tuple(singular(word.lower()) for word in _WORD.findall(name)) or (name,)


def singular(word: str) -> str:
    """For comparing only: `movies` and `movie` both become `movy`, as `cities` becomes `city`."""
    if word in _IRREGULAR or len(word) < 3:
        return _IRREGULAR.get(word, word)
    return re.sub("ie$", "y", _ENDINGS.sub("", word))


def squashed(name: str) -> str:
    return "".join(words(name))


def is_plural(name: str) -> bool:
    last = (_WORD.findall(name) or [""])[-1].lower()
    return bool(last == "list" or (last.endswith("s") and singular(last) != last))


def abbreviates(short: str, word: str) -> bool:
    """`cust` for customer, or `dept` for department."""
    letters = iter(word)
    skips_vowels = not set(short[2:]) & set("aeiou") and all(each in letters for each in short)
    return len(short) >= 3 and short[0] == word[0] and (word.startswith(short) or skips_vowels)


ID_WORDS: Final = word_set("id uuid guid key pk fk code no nr num number ref")
NAME_WORDS: Final = word_set("name title label")
# Around the noun in a table's name: dim_customer, tbl_orders, olist_sellers_dataset.
_PADDING: Final = word_set("dim fact fct tbl table stg raw ref data dataset list export master")


def subject(name: str) -> Words:
    """What a column is about: customer, for `customer_id`, `customerid` and `customer_name`."""
    found = words(name)
    if found[-1] in ID_WORDS | NAME_WORDS:
        return found[:-1]
    return (*found[:-1], singular(re.sub("(?<=...)id$|(?<=.)name$", "", found[-1])))


def noun(table: str) -> Words:
    """What a table's rows are."""
    found = words(table.rpartition(".")[2])
    return tuple(word for word in found if word not in _PADDING and not word.isdigit()) or found


def is_named_for(column: str, table: str) -> bool:
    """Whether the column is the table's own id or name: `id`, `TrackId`, `cust_name`, `cName`."""
    about, rows = "".join(subject(column)), noun(table)
    is_shortened = subject(column) != words(column) and (
        rows[-1].startswith(about) or abbreviates(about, rows[-1])
    )
    is_name = words(column)[-1] == "name" and len(about) == 2  # `lk_name`, in `lakes`
    is_clipped = is_name and about[0] == rows[-1][0] and about[1] in rows[-1][1:]
    return about in ("", "".join(rows), rows[-1]) or is_shortened or is_clipped


def is_id(column: str) -> bool:
    last = words(column)[-1]
    return last in ID_WORDS or (last.endswith("id") and not _WORD_IN_ID.search(last))


_WORD_IN_ID: Final = re.compile(r"(?:paid|valid|void|grid|acid|liquid|fluid|hybrid|solid|^bid)$")
