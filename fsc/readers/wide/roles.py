"""Column names that speak of another row without naming its table."""

from collections.abc import Sequence
from typing import Final

from .words import noun, subject, word_set

# A person who works here, and the tables that list such people.
_SUPERIORS: Final = word_set("manager mgr boss supervisor mentor reportto reportsto")
_STAFF_ROLES: Final = _SUPERIORS | word_set(
    "rep representative salesperson agent owner assignee assignedto author creator reviewer"
    " approver reporter lead leader head chair by"
)
_STAFF_TABLES: Final = word_set("employee emp staff user person worker personnel")
# One side of a dealing between two people, and the tables that list those who may be either.
_PARTIES: Final = word_set(
    "buyer seller sender recipient receiver payer payee lender borrower follower followee"
)
_PARTY_TABLES: Final = word_set("user person member")
# Another of the same kind.
_PEERS: Final = word_set(
    "parent child previous prev next predecessor successor prerequisite prereq require dependency"
    " depend dependon dependson upstream downstream border neighbour neighbor adjacent related"
    " sibling friend spouse partner father mother replace supersede block partof"
    " referrer referredby invitedby adjoin abut touch"
)
_PREPOSITIONS: Final = word_set("to by on of with from")
_ENDS: Final = [
    pair.split("/")
    for pair in (
        "source/target source/destination src/dst src/dest from/to origin/destination origin/dest"
        " node1/node2 parent/child upstream/downstream caller/callee head/tail subject/object"
    ).split()
]
# Those that only say which way an edge points, and so make no name for its relation.
BARE_ENDS: Final = word_set("target destination dst dest to node2 tail object")


def _is_among(column: str, roles: frozenset[str]) -> bool:
    about = subject(column)
    return bool(about) and not roles.isdisjoint([about[-1], "".join(about)])


def is_superior(column: str) -> bool:
    return _is_among(column, _SUPERIORS)


def is_staff_role(column: str) -> bool:
    return _is_among(column, _STAFF_ROLES)


def lists_staff(table: str) -> bool:
    return noun(table)[-1] in _STAFF_TABLES


def may_be_a_party(column: str, table: str) -> bool:
    return _is_among(column, _PARTIES) and noun(table)[-1] in _PARTY_TABLES


def is_peer(column: str) -> bool:
    return _is_among(column, _PEERS)


def is_relational(column: str) -> bool:
    """Whether it reads as a link between things of one kind: `borders`, `flows_into`."""
    is_phrase = len(subject(column)) > 1 and _is_among(column, _PREPOSITIONS | {"into"})
    return is_peer(column) or is_superior(column) or is_phrase


def end_word(column: str) -> str:
    """`source`, for `Source ID` and `source_node`."""
    about = subject(column)
    if len(about) > 1 and about[1].isdigit():
        return about[0] + about[1]
    return about[0] if about else ""


def edge_ends(columns: Sequence[str]) -> list[str]:
    """The two columns that are named as the ends of an edge, or none."""
    for pair in _ENDS:
        found = [[name for name in columns if end_word(name) == end] for end in pair]
        if all(found):
            return [names[0] for names in found]
    return []
