"""Find a sum or a mean of a number that several rows repeat, as each line does an order's total."""

from typing import Final

import numpy as np

from ...facts.arrays import distinct
from ...facts.fact_set import Facts
from ...facts.store import paired
from ...query.hops import hops_of
from ...query.paths import unquoted
from ...query.tree import Aggregate, Every, Fold, Measure, Query, Table, Top, Where
from ..general.nouns import AMOUNTS, IDENTIFIERS, NUMBERINGS, PRICES, QUANTITIES
from ..lexicon.forms import words_in

_REPEATED: Final = (
    "{} is repeated on each row of one {}, so a total or an average of the rows would count it"
    " more than once."
)
_PER_ROW: Final = PRICES | AMOUNTS | QUANTITIES | {"amount", "total"}
_FEWEST_SHOWN: Final = 5  # different values, each the same on all the rows of its group


def counted_twice(query: Query, facts: Facts, asks_how_many: bool) -> str:
    """Why the query's figure would be wrong, or nothing."""
    for column in _added_up(query) if facts.kind_info else []:
        for table, info in facts.kind_info.items():
            for group in info.columns if column in info.columns else []:
                if _is_named_for(column, group) and _repeats(table, column, group, facts):
                    return _REPEATED.format(column, group)
    return _one_for_all(query, facts) if asks_how_many else ""


def _one_for_all(query: Query, facts: Facts) -> str:
    """A dish has its calories once, however many menus list it. Its price is paid each time."""
    if not (isinstance(query, Fold) and query.function == "sum" and isinstance(query.path, str)):
        return ""
    rows, column = query.source, unquoted(query.path)
    if not (isinstance(rows, Where) and isinstance(rows.source, Every) and rows.op == "="):
        return ""
    group, is_own = unquoted(str(rows.measure)), rows.source.kind in facts.kind_info
    if not is_own or not _PER_ROW.isdisjoint(words_in(column)):
        return ""
    is_repeated = _repeats(rows.source.kind, column, group, facts, _FEWEST_SHOWN)
    return _REPEATED.format(column, group) if is_repeated else ""


def _added_up(query: Query) -> list[str]:
    measures: list[Measure] = []
    for part in query.tree():
        if isinstance(part, Fold):
            is_path = isinstance(part.path, str)
            measures.append(Aggregate(part.function, str(part.path)) if is_path else part.path)
        elif isinstance(part, Where | Top):
            measures.append(part.measure)
        elif isinstance(part, Table):
            measures += part.measures
    sums = [m for m in measures if isinstance(m, Aggregate) and m.function in ("sum", "mean")]
    return [hop.relation for each in sums for hop in (hops_of(each.path) or [])[-1:]]


def _is_named_for(column: str, group: str) -> bool:
    """As `order_total` is for `order_id`. A `product_price` is paid again on each row."""
    words = words_in(column)
    noun = [word for word in words_in(group) if word not in IDENTIFIERS | NUMBERINGS]
    is_prefixed = bool(noun) and words[: len(noun)] == noun and len(words) > len(noun)
    return is_prefixed and column != group and not (noun == ["product"] and words[-1] in PRICES)


def _repeats(table: str, column: str, group: str, facts: Facts, fewest: int = 0) -> bool:
    if column not in facts.forward or group not in facts.forward:
        return False
    numbers, groups = facts.column(column), facts.column(group)
    rows, left, right = np.intersect1d(numbers.heads, groups.heads, return_indices=True)
    own = np.isin(rows, facts.members(table))
    values, keys = numbers.tails[left[own]], groups.tails[right[own]]
    is_repeated = len(np.unique(paired(keys, values))) == len(distinct(keys)) < len(keys)
    return is_repeated and len(distinct(values)) >= fewest
