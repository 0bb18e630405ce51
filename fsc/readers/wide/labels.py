"""The columns that say what people call a row."""

import re
from typing import Final

from .model import Column, WideTable
from .words import NAME_WORDS, is_id, is_named_for, squashed, subject, word_set, words

_FIRST_NAME: Final = re.compile("(?:first|given|fore)name$|^(?:.*_)?fname$")
_LAST_NAME: Final = re.compile("(?:last|family|sur)name$|^(?:.*_)?lname$")
# These may be text, such as `3 MB` or `Week 2`, but nobody calls a thing by them.
_MEASURES: Final = word_set("date time year month day size score amount price duration length")
_LONGEST: Final = 80
_MOSTLY: Final = 0.8


def label_columns(table: WideTable, linked: set[str], may_guess: bool) -> list[str]:
    """By the first rule that fits: its name, a person's two names, its title, its first text."""
    if table.rules.label is not None:
        return table.rules.label
    names = [
        name
        for name in table.names
        if name not in linked and table.columns[name].values and not table.columns[name].is_list
    ]
    nouns = [table.kind, *table.words]
    own = [name for name in names if any(is_named_for(name, each) for each in nouns)]
    whole = [name for name in names if squashed(name) in ("fullname", "displayname")]
    person = [_having(_FIRST_NAME, names), _having(_LAST_NAME, names)]
    parts = {name for found in person for name in found}
    choices = (
        [name for name in own if squashed(name).endswith("name") and name not in parts][:1],
        whole[:1],
        [each[0] for each in person] if all(person) else [],
        [name for name in names if name.lower().startswith("name.")][:1],
        [name for name in own if words(name)[-1] in NAME_WORDS][:1],
    )
    found = next(filter(None, choices), [])
    return _first_text(table, names, own) if may_guess and not found else found


def _having(pattern: re.Pattern[str], names: list[str]) -> list[str]:
    def fits(name: str) -> bool:
        return any(map(pattern.search, [squashed(name), name.lower()]))

    return sorted(filter(fits, names), key=len)


def _first_text(table: WideTable, names: list[str], own: list[str]) -> list[str]:
    """A column of short texts that mostly differ. A later one may do so by chance."""
    names = [name for name in names if not _MEASURES.intersection(words(name))]
    named = [name for name in own if subject(name) == words(name)]
    titled = [name for name in names if _says_name(name)]
    first = next(([n] for n in names if not is_id(n) and table.columns[n].type == "text"), [])
    codes = [name for name in names[:1] if is_id(name)]
    for name in (*named, *titled, *first, *codes):
        column = table.columns[name]
        if (name in named or len(column.values) >= _MOSTLY * table.height) and _is_short(column):
            return [name]
    return []


def _says_name(column: str) -> bool:
    return squashed(column).endswith(tuple(NAME_WORDS)) and len(words(column)) <= 3


def _is_short(column: Column) -> bool:
    sample = column.values.sample
    return column.type == "text" and sum(map(len, sample)) <= _LONGEST * len(sample)


def labels(table: WideTable, names: list[str]) -> Column:
    if len(names) == 1:
        return table.columns[names[0]]
    rows = zip(*(table.columns[name].cells(table.height) for name in names), strict=True)
    return Column.of(" ".join(filter(None, row)) for row in rows)
