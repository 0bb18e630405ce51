"""Merge what a conversation was taught into the store, for work that is done by number."""

import numpy as np

from .fact_set import Facts
from .links import Links
from .names import ABSENT, NO_NUMBERS, Names, Numbers
from .store import PLACE_BITS, Column, Store, paired

TAUGHT = "taught in this conversation"

_NO_FACTS = Column(NO_NUMBERS, NO_NUMBERS, np.empty(0, np.int64))


def merged(facts: Facts, amended: list[Links], names: list[str]) -> Facts:
    """`facts` with the forward links `amended`, and with the sorted `names` among its own."""
    store = _with_names(facts.store, names)
    columns = dict(store.columns)
    for links in amended:
        loaded = columns.get(links.spelling, _NO_FACTS)
        columns[links.spelling] = _amended(loaded, links, store)
    return Facts(
        Store(store.names, columns, [*store.sources, TAUGHT]),
        aliases=facts.aliases,
        relation_aliases=facts.relation_aliases,
        transitive=facts.transitive,
        kinds=facts.kind_info,
        formats=facts.formats,
        rules=facts.rules,
        infer=facts.infer,
        hints=facts.hints,
        notes=facts.notes,
    )


def _with_names(store: Store, names: list[str]) -> Store:
    new = [name for name in names if store.names.number(name) == ABSENT]
    if not new:
        return store
    table = Names(sorted(store.names.all() + new))
    renumbered = np.delete(np.arange(table.count(), dtype=np.int32), _numbers(table, new))
    columns = {
        relation: Column(renumbered[column.heads], renumbered[column.tails], column.places)
        for relation, column in store.columns.items()
    }
    return Store(table, columns, store.sources)


def _amended(column: Column, links: Links, store: Store) -> Column:
    taught = links.taught()
    heads = _numbers(store.names, [head for head, tails in taught.items() for _ in tails.names])
    tails = _numbers(store.names, [tail for tails in taught.values() for tail in tails.names])
    loaded, stated = paired(column.heads, column.tails), paired(heads, tails)
    kept = np.isin(loaded, stated) | ~np.isin(column.heads, _numbers(store.names, list(taught)))
    places = np.full(len(stated), len(store.sources) << PLACE_BITS)
    # A loaded fact comes first, so it keeps its origin.
    pairs, rows = np.unique(np.concatenate([loaded[kept], stated]), return_index=True)
    places = np.concatenate([column.places[kept], places])[rows]
    return Column((pairs >> 32).astype(np.int32), pairs.astype(np.int32), places)


def _numbers(table: Names, names: list[str]) -> Numbers:
    return np.array([table.number(name) for name in names], np.int32)
