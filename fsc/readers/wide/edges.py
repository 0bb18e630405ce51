"""Tables whose rows are edges, and the direct relation that each gives between its two ends."""

from dataclasses import dataclass
from typing import Final

from ...errors import InputError
from .links import Link
from .model import WideTable
from .naming import ROW
from .roles import BARE_ENDS, edge_ends, end_word, is_relational
from .texts import MISSING
from .words import is_id, is_named_for, squashed, word_set

_RELATION_COLUMNS: Final = word_set("relation relationship predicate rel type edgetype interaction")
_OFTEN: Final = 0.25
_UNNAMED: Final = "links_to"


@dataclass(frozen=True)
class Edges:
    """A row is a fact from `head` to `tail`, of `relation` or else of what `named_by` holds.

    The nodes in the `kinded` columns are of the kind that the header `head` names.
    """

    head: str
    tail: str
    relation: str
    named_by: str = ""
    keeps_rows: bool = True
    kinded: tuple[str, ...] = ()


def find_edges(table: WideTable, links: list[Link], is_referred_to: bool) -> Edges | None:
    if (table.rules.shape == "table" and not links) or table.one_thing_by:
        return None
    linked = {link.relation for link in links if link.columns == [link.relation]}
    names = [name for name in table.names if name in linked or not _is_row_number(table, name)]
    ends = edge_ends(names)
    if table.rules.shape == "edges":
        if is_referred_to and not ends:
            return None  # the table of nodes that came with the edges
        if len(names) < 2:
            raise InputError.at(table.home, None, "a list of edges needs two columns")
        ends = ends or names[:2]
    elif not _is_edge_list(table, names, ends, links, is_referred_to):
        return None
    head, tail = ends or names[:2]
    if table.columns[head].is_list:
        return None
    is_bare = len(table.names) == 2 and not (links or is_referred_to or table.from_database)
    named_by = next((name for name in names if squashed(name) in _RELATION_COLUMNS), "")
    if named_by in (head, tail) or table.rules.shape != "edges":
        named_by = ""
    if is_bare and end_word(tail) not in BARE_ENDS:
        nodes = (head, tail) if _are_one_kind(table, head, tail) else (head,)
        return Edges(head, tail, tail, keeps_rows=False, kinded=() if edge_ends(names) else nodes)
    return Edges(head, tail, _table_name(table), named_by, not is_bare)


def _table_name(table: WideTable) -> str:
    return table.kind if table.kind not in (ROW, *table.names) else _UNNAMED


def _is_row_number(table: WideTable, name: str) -> bool:
    is_own_id = is_id(name) and is_named_for(name, table.kind)
    return len(table.names) > 2 and is_own_id and table.identifies(table.columns[name])


def _is_edge_list(
    table: WideTable, names: list[str], ends: list[str], links: list[Link], is_referred_to: bool
) -> bool:
    targets = {link.relation: link.target for link in links}
    if len(names) < 2:
        return False
    if links:
        head, tail = (targets.get(name) for name in names[:2])
        # Only two links; or more columns beside an edge between two rows of one other table.
        joins = {head, tail}.isdisjoint([None, table]) and (len(names) == 2 or head is tail)
        return joins and set(ends) <= set(names[:2])
    first, second = (table.columns[name] for name in names[:2])
    if set(ends) == set(names[:2]):
        return first.type != "date"
    if is_referred_to or table.from_database or not first.type == second.type == "text":
        return False
    is_graph = _are_one_kind(table, names[0], names[1])
    if len(table.names) > 2:  # a row for each of a service's dependencies, with more about it
        return is_graph and first.has_repeats and is_relational(names[1])
    return is_graph or (first.has_repeats and not all(squashed(n).endswith("name") for n in names))


def _are_one_kind(table: WideTable, head: str, tail: str) -> bool:
    """Whether tails are heads in other rows. `Monaco,Monaco` does not make capitals countries."""
    heads, tails = table.columns[head], table.columns[tail]
    places = heads.values.places_of(tails.values)[tails.codes]
    recur = (places != MISSING) & (places != heads.by_row(table.height)[tails.rows])
    return bool(recur.any() and (is_relational(tail) or recur.mean() >= _OFTEN))
