"""Links that nobody declared. Names propose one, and the values must bear it out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Final

from .links import Link
from .model import WideTable
from .roles import (
    edge_ends,
    is_peer,
    is_relational,
    is_staff_role,
    is_superior,
    lists_staff,
    may_be_a_party,
)
from .texts import MISSING
from .value_links import link_by_values
from .words import (
    NAME_WORDS,
    abbreviates,
    is_id,
    is_named_for,
    noun,
    squashed,
    subject,
    words,
)

# Small whole numbers are found in any column of ids, so under a vague name they prove less.
_ENOUGH: Final = 0.5
_ENOUGH_NUMBERS: Final = 0.9
_ENOUGH_OWN_NAMES: Final = 0.2  # what a service depends on is often not listed itself


class _Claim(IntEnum):
    """How plainly a column's name points at a table."""

    END = 1  # origin
    ROLE = 2  # manager_id, borders
    PART = 3  # home_team_id, cust_id
    KEY = 4  # the name of that table's key
    TABLE = 5  # customer_id, customer


_Proposal = tuple[_Claim, WideTable, str]


class LinkFinder:
    def __init__(self, tables: Sequence[WideTable]) -> None:
        self._tables = [table for table in tables if table.height and not table.is_view]
        self._by_noun: defaultdict[str, list[tuple[_Claim, WideTable]]] = defaultdict(list)
        self._by_key: defaultdict[str, list[tuple[WideTable, str]]] = defaultdict(list)
        for table in self._tables:
            for name in dict.fromkeys([table.kind, table.name, *table.words]):
                self._by_noun["".join(noun(name))].append((_Claim.TABLE, table))
                self._by_noun[noun(name)[-1]].append((_Claim.PART, table))
            for name in _unique(table):
                if subject(name) and _is_own_key(table, name):
                    self._by_key[squashed(name)].append((table, name))

    def links(self, table: WideTable, taken: set[str], notes: list[str]) -> Iterator[Link]:
        """One for each column, other than those `taken`, that points at exactly one table."""
        for name in table.names:
            if name in taken or not table.columns[name].values:
                continue
            scored = [
                ((claim, share, is_named_for(column, target.kind)), target, column)
                for claim, target, column in self._proposals(table, name)
                if (target, column) != (table, name)
                and (share := _share_found(table, name, claim, target, column))
            ]
            best = max((score for score, _, _ in scored), default=None)
            found = [(target, column) for score, target, column in scored if score == best]
            kinds = sorted({target.kind for target, _ in found})
            if len(kinds) == 1:
                yield Link(name, [name], found[0][0], [found[0][1]], is_inferred=True)
            elif kinds:
                notes.append(
                    f"{table.kind}.{name} could refer to {' or '.join(kinds)}, and is not linked;"
                    f" say which under [tables.{table.name}.links] in a pack."
                )
            elif (link := link_by_values(table, name, self._tables)) is not None:
                yield link

    def _proposals(self, table: WideTable, name: str) -> Iterator[_Proposal]:
        if not subject(name):
            yield from self._by_plain_key(table, name)
        is_own = "".join(subject(name)) == "".join(noun(table.kind)) and not _is_paired(table, name)
        if not subject(name) or is_own:
            return  # its own id or name
        yield from self._by_key_name(table, name)
        is_text = table.columns[name].type == "text"
        for claim, target in self._tables_meant(table, name):
            for column in _unique(target):
                # Numbers are in many columns by chance, and so are a table's own texts.
                is_telling = is_text and (target is not table or table.columns[name].is_list)
                is_name = is_text and is_named_for(column, target.kind)
                if (
                    is_telling
                    or is_name
                    or _is_own_key(target, column)
                    or _ends_alike(name, column)
                ):
                    yield claim, target, column

    def _by_plain_key(self, table: WideTable, name: str) -> Iterator[_Proposal]:
        """A `title` or a `code` that repeats here is not the row's own, if it is another's key."""
        column = table.columns[name]
        for target in self._tables if column.type == "text" and column.has_repeats else []:
            is_key = (target.rules.key or target.primary_key) == [name]
            if is_key and (target.columns[name].rows_of(column.values) != MISSING).all():
                yield _Claim.KEY, target, name

    def _by_key_name(self, table: WideTable, name: str) -> Iterator[_Proposal]:
        own, column = words(name), table.columns[name]
        for start in range(len(own)):
            for target, key in self._by_key.get("".join(own[start:]), ()):
                if not (is_id(key) or [key] == target.primary_key or column.type == "text"):
                    continue  # two tables by year, or by rank
                if start or not _is_twin(table, name, target):
                    yield (_Claim.PART if start else _Claim.KEY), target, key

    def _tables_meant(self, table: WideTable, name: str) -> Iterator[tuple[_Claim, WideTable]]:
        about, column = subject(name), table.columns[name]
        is_text = column.type == "text"
        # `num_orders` and `total_goals` count things; `order` and `last_order_id` name one.
        for start in range(len(about) if is_text or is_id(name) else 1):
            for claim, target in self._by_noun.get("".join(about[start:]), ()):
                is_count = not (is_text or is_id(name) or column.is_list) and name.endswith("s")
                if not is_count and (start or target is not table):
                    yield (_Claim.PART if start else claim), target
        if is_id(name):
            for target in self._tables:
                if target is not table and abbreviates(about[-1], noun(target.kind)[-1]):
                    yield _Claim.PART, target
        if _is_a_count(table, name):
            return  # `followers` and `num_chairs` name nobody
        staff = [target for target in self._tables if lists_staff(target.kind)]
        if is_staff_role(name):
            yield from ((_Claim.ROLE, each) for each in ([table] if table in staff else staff))
        yield from ((_Claim.ROLE, each) for each in self._tables if may_be_a_party(name, each.kind))
        if (
            is_peer(name)
            or (is_superior(name) and not staff)
            or (is_text and (column.is_list or is_relational(name)))
        ):
            yield _Claim.ROLE, table
        if _is_paired(table, name) or name in edge_ends(table.names):
            yield from ((_Claim.END, target) for target in self._tables if target is not table)


def _is_a_count(table: WideTable, name: str) -> bool:
    column, said = table.columns[name], words(name)
    is_plural = name.lower().endswith("s") and not name.lower().endswith("ss")
    is_one_number = column.type == "number" and not (is_id(name) or column.is_list)
    return is_one_number and (is_plural or not {"num", "count", "total"}.isdisjoint(said))


def _is_paired(table: WideTable, name: str) -> bool:
    """As in `person, friend`, even where the table is called `friends`."""
    return len(table.names) == 2 and table.columns[name].type == "text" and is_peer(name)


def _unique(table: WideTable) -> list[str]:
    """The columns that could be referred to, the key first."""
    names = [name for name in table.names if table.identifies(table.columns[name])]
    return sorted(names, key=lambda name: not _is_own_key(table, name))


def _is_own_key(table: WideTable, name: str) -> bool:
    if key := table.rules.key or table.primary_key:
        return [name] == key
    return name == table.names[0] or (is_id(name) and is_named_for(name, table.kind))


def _ends_alike(name: str, column: str) -> bool:
    return words(name)[-1] == words(column)[-1] and (is_id(name) or words(name)[-1] in NAME_WORDS)


def _is_twin(table: WideTable, name: str, target: WideTable) -> bool:
    """Of two tables with one key, only the lesser refers to the other, unless they are alike."""
    if any(key.target == table.name for key in target.foreign_keys):
        return True
    if not (_is_own_key(table, name) and table.identifies(table.columns[name])):
        return False

    def standing(each: WideTable) -> tuple[bool, int, int, str]:
        return is_named_for(name, each.kind), each.height, len(each.columns), each.kind

    return set(table.names) == set(target.names) or standing(table) > standing(target)


def _share_found(table: WideTable, name: str, claim: _Claim, target: WideTable, key: str) -> float:
    """How many of the column's values the key has, or 0 if too few to believe it."""
    column = table.columns[name]
    rows = target.columns[key].rows_of(column.values)
    if target is table and 2 * (rows[column.codes] == column.rows).sum() >= len(column.rows):
        return 0  # another spelling of its own name
    share = float((rows != MISSING).mean())
    if column.type != "text":
        return share if share >= (_ENOUGH if claim > _Claim.ROLE else _ENOUGH_NUMBERS) else 0
    is_own = target is table and is_relational(name)
    return share if share >= (_ENOUGH_OWN_NAMES if is_own else _ENOUGH) else 0
