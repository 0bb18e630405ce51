"""Whether rows are triples or a wide table. Three columns could be either."""

from collections.abc import Sequence
from typing import Final

from .rows.header import header_index, looks_like_data
from .rows.layout import HEADER_ROWS, Row, filled, find_header, is_remark
from .triples.fact_layout import FactLayout, are_verbs
from .wide.roles import edge_ends
from .wide.words import ID_WORDS, is_named_for, word_set, words

_COLUMN_NOUNS: Final = word_set(
    "name title code date year month time city country state region address email phone team"
    " department owner manager role status category type kind description note price cost amount"
    " total count quantity qty score value weight size age salary version product customer"
    " employee user item service package group population capital rank level"
)
_MANY: Final = 10


def are_triples(name: str, rows: Sequence[Row], layout: FactLayout, is_alone: bool) -> bool:
    """Judge a table by its first rows. `is_alone` is false among a folder's or a book's tables."""
    found = find_header([cells for _, cells in rows[:HEADER_ROWS]], layout)
    if found is not None:
        return header_means_triples(rows[found][1], layout, is_alone)
    rows = [row for row in rows if not is_remark(row[1])]
    if not rows:
        return True  # whose reader says that the file is empty
    rows = rows[header_index(rows) :]
    columns = filled(rows[0][1])
    if len(columns) == 1:
        return is_alone  # more likely split wrongly, or no table at all; its reader says so
    if len(columns) != 3 or columns[2] - columns[0] != 2:
        return False
    first = rows[0][1][columns[0] : columns[0] + 3]
    below = [(line, cells[columns[0] :]) for line, cells in rows[1:] if len(cells) > columns[2]]
    return not _is_header(name, first, below, is_alone)


def header_means_triples(header: Sequence[str], layout: FactLayout, is_alone: bool) -> bool:
    """`name,type,start,end,town` has the words of triples, but perhaps only by chance."""
    return is_alone or layout.is_plain_header(header) or len(filled(header)) == 3


def _is_header(name: str, first: list[str], below: list[Row], is_alone: bool) -> bool:
    """Where nothing speaks for either, a lone file is triples, whose reader warns of the doubt."""
    rest = [cells for _, cells in below if cells[:3] != first]
    if looks_like_data(first, below) or any(cell in cells for cell in first for cells in rest):
        return False
    nouns = list(map(_is_noun, first))
    is_own = first[0].isascii() and not first[0][-1].isdigit() and is_named_for(first[0], name)
    if not rest:
        return is_own and all(nouns)
    middle = [cells[1] for cells in rest]
    if are_verbs(middle) and are_verbs([first[1]]) and not all(nouns):
        return False
    has_no_words = not any(char.isalpha() for cell in middle for char in cell)
    if not is_alone or has_no_words or (is_own and nouns[1]):
        return True
    # `db01,type,host` over `db02,size,12`: attributes make relations as well as verbs do.
    if 2 * sum(_is_noun(cell) or are_verbs([cell]) for cell in middle) > len(middle):
        return False
    never_repeats = len(rest) >= _MANY and 2 * len(set(middle)) > len(middle)
    has_blanks = any("" in cells[:3] for cells in rest)
    return sum(nouns) + has_blanks > 1 or is_own or never_repeats or bool(edge_ends(first))


def _is_noun(cell: str) -> bool:
    return words(cell)[-1] in _COLUMN_NOUNS | ID_WORDS
