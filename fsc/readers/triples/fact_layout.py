"""Which columns of a table, or keys of an object, are the head, the relation and the tail."""

import re
from collections.abc import Sequence
from typing import Final

from ...errors import InputError
from ..rows.layout import Row, filled, header_key, shown
from ..text import File, clean, warn

FIELDS: Final = ("head", "relation", "tail")

# The first two pairs and the sure relations mean nothing else. The rest may also be a fact's
# source, dates or kind, in an extra column.
_ENDS: Final = (
    ("head", "tail"),
    ("subject", "object"),
    ("source", "target"),
    ("source", "destination"),
    ("from", "to"),
    ("start", "end"),
    ("src", "dst"),
    ("src", "dest"),
    ("subj", "obj"),
    ("node1", "node2"),
    ("entity1", "entity2"),
    ("entity", "value"),
)
_SURE_RELATIONS: Final = {"relation", "relationship", "predicate", "rel", "pred"}
_RELATIONS: Final = _SURE_RELATIONS | {
    *("type", "label", "edge", "link", "property", "attribute", "verb", "interaction")
}
_HEADS: Final = {head for head, _ in _ENDS}
_TAILS: Final = {tail for _, tail in _ENDS}
_INITIALS: Final = ("spo", "hrt")
_NAMES: Final = _HEADS | _RELATIONS | _TAILS
_QUALIFIED: Final = re.compile(r"(.{2,}?)(?:name|id|node|entity|label|type|s)")
_VERB: Final = re.compile(
    r"(?:[a-z]+[ _-])*(?:[a-z]+(?:[^siu]s|ed)|is|has|of|to|by|on|in|at|for|with|from|an?)"
    r"(?:[ _-].*)?"
    r"|[a-z]+(?:[A-Z][a-z]+)+|[A-Z]+(?:_[A-Z]+)+|[a-z]+:[^\s\d]\S*"
)
_ASK: Final = "name its columns with --columns HEAD,RELATION,TAIL"


def _word(cell: str) -> str:
    """The usual name that a column goes by: `source` for `Source ID`."""
    key = header_key(cell)
    match = None if key in _NAMES else _QUALIFIED.fullmatch(key)
    # A relation's type is the relation, but a head's type is not the head.
    if match and match[1] in (_RELATIONS if key.endswith("type") else _NAMES):
        return match[1]
    return key


class FactLayout:
    """The layout of one file of facts. `columns` are the user's own names or numbers for them.

    With `is_sure`, the user has said that the rows are triples.
    """

    required: Sequence[str] = FIELDS

    def __init__(self, file: File, columns: Sequence[str] | None, is_sure: bool = False) -> None:
        self._file = file
        self._is_sure = is_sure
        self._named: list[str] | None = None
        self.numbered: dict[str, int] | None = None
        if columns is None:
            return
        given = [clean(column) for column in columns]
        if len(given) != 3 or len(set(given)) != 3 or not all(given) or isinstance(columns, str):
            raise InputError("--columns takes three different columns: HEAD,RELATION,TAIL")
        if not all(column.isdecimal() for column in given):
            self._named = given
        elif min(map(int, given)) < 1:
            raise InputError("--columns counts from 1")
        else:
            self.numbered = _by_field([int(column) - 1 for column in given])

    def advice(self, option: str, otherwise: str) -> str:
        return f"pass {option}"

    def is_column_name(self, cell: str) -> bool:
        if self._named is not None:
            return any(_matching(name, [cell]) for name in self._named)
        return _word(cell) in _NAMES or header_key(cell) in ("p", "r")

    def is_header(self, cells: Sequence[str]) -> bool:
        if self._named is not None:
            return all(_matching(name, cells) for name in self._named)
        return self.numbered is None and all(_candidates(cells))

    def is_plain_header(self, cells: Sequence[str]) -> bool:
        """Whether it can only be a header of triples, as `start,type,end` need not be."""
        words = set(map(_word, cells))
        has_ends = any(words.issuperset(pair) for pair in _ENDS[:2])
        # In `name,relationship,start,end` the first column is what the rows are about.
        leads = any(_word(cell) in _NAMES for cell in [*filter(None, cells)][:1])
        return self._named is not None or has_ends or (leads and bool(words & _SURE_RELATIONS))

    def columns(self, header: Sequence[str]) -> dict[str, int]:
        if self._named is None:
            found = _candidates(header)
        else:
            found = [_matching(name, header) for name in self._named]
        for field, name, columns in zip(FIELDS, self._named or FIELDS, found, strict=True):
            if not columns:
                raise ValueError(f"no {name!r} among {shown(header)}; {_ASK}")
            if len(columns) > 1:
                names = " or ".join(repr(header[column]) for column in columns)
                raise ValueError(f"the {field} could be {names}; {_ASK}, or pass --as table")
        return _by_field([columns[0] for columns in found])

    def columns_without_header(self, rows: Sequence[Row]) -> dict[str, int]:
        line, first = rows[0]
        if self._named is not None:
            names = ", ".join(self._named)
            raise ValueError(f"no header has the --columns {names}; this row is {shown(first)}")
        if self.numbered is not None:
            if all(_candidates(first)):
                warn(self._file, line, f"read {shown(first)} as a fact; --skip {line} drops it")
            return self.numbered
        start = min(filled(cells)[0] for _, cells in rows)
        count = filled(first)[-1] + 1 - start
        if count == 2 and all(_word(cell) in _NAMES for cell in first if cell):
            missing = FIELDS[_candidates(first).index([])]
            raise ValueError(f"the header {shown(first)} has no column for the {missing}")
        if count < 3:
            raise ValueError(
                f"short row: {count} of 3 cells (head, relation, tail) in {shown(first)};"
                f" pass --skip {line} if it is a title, --delimiter if it was split wrongly,"
                " or --as table if it is a header"
            )
        if count > 3:
            raise ValueError(
                f"{count} cells and no known header in {shown(first)}; {_ASK} (or numbers, such"
                " as 1,2,3), or quote a name that holds the delimiter"
            )
        self._check_not_header(rows, start + 1)
        return _by_field([start, start + 1, start + 2])

    def _check_not_header(self, rows: Sequence[Row], middle: int) -> None:
        """A header in unknown words would be read as a fact, and its columns perhaps backwards."""
        line, first = rows[0]
        relations = [cells[middle] for _, cells in rows[1:] if len(cells) > middle]
        words = [_word(cell) for cell in first]
        known = sum(word in _NAMES for word in words) > 1 or _SURE_RELATIONS.intersection(words)
        if known and first[middle] not in relations:
            cause = f"{shown(first)} could be a header or a fact"
            raise ValueError(f"{cause}; {_ASK}, or pass --columns 1,2,3 if it is a fact")
        recurs = any(cell in cells for cell in first if cell for _, cells in rows[1:])
        stands_out = 3 * len(set(relations)) <= len(relations) or not are_verbs([first[middle]])
        if relations and not (recurs or self._is_sure) and (stands_out or not are_verbs(relations)):
            advice = f"if it is a header, pass --as table, or {_ASK}; if not, pass --as triples"
            warn(self._file, line, f"read {shown(first)} as a fact; {advice}")


def are_verbs(cells: Sequence[str]) -> bool:
    """Whether most read as relations: `causes`, `part of`, `worksFor`, `ACTED_IN`, `rdf:type`."""
    return 2 * sum(_VERB.fullmatch(cell) is not None for cell in cells) > len(cells)


def _by_field(columns: list[int]) -> dict[str, int]:
    return dict(zip(FIELDS, columns, strict=True))


def _matching(name: str, cells: Sequence[str]) -> list[int]:
    exact = [column for column, cell in enumerate(cells) if cell == name]
    key = header_key(name)
    return exact or [column for column, cell in enumerate(cells) if key and header_key(cell) == key]


def _candidates(cells: Sequence[str]) -> list[list[int]]:
    """For each field, the columns that have the best claim to it."""
    words = [_word(cell) for cell in cells]

    def having(*names: str) -> list[int]:
        return [column for column, word in enumerate(words) if word in names]

    for initials in _INITIALS:
        if [word for word in words if word] == list(initials):
            return [having(letter) for letter in initials]
    pairs = [pair for pair in _ENDS if pair[0] in words and pair[1] in words]
    pairs = [pair for pair in pairs if pair in _ENDS[:2]] or pairs or list(_ENDS)
    return [
        having(*(head for head, _ in pairs)),
        having(*_SURE_RELATIONS) or having(*_RELATIONS),
        having(*(tail for _, tail in pairs)),
    ]
