"""Write a set of tables to the builder: a thing for each row, and a fact for each cell."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...facts.builder import FactsBuilder
from ...facts.kinds import KIND, LABEL, KindInfo
from ...facts.names import Numbers
from .edges import Edges, find_edges
from .formats import find_formats
from .inferred_links import LinkFinder
from .keys import key_columns, row_ids
from .labels import label_columns, labels
from .links import Link, declared_links
from .lists import split_lists
from .model import Column, WideTable
from .repeats import repeated_thing
from .texts import MISSING, Ints, Texts


@dataclass(frozen=True)
class _Plan:
    """All that was declared or inferred of one table."""

    table: WideTable
    links: list[Link]
    key: list[str]
    label: list[str]
    edges: Edges | None

    @property
    def has_things(self) -> bool:
        return self.edges is None or self.edges.keeps_rows

    def info(self) -> KindInfo:
        table = self.table
        links = {link.relation: link.target.kind for link in self.links}
        return KindInfo(
            key=self.key,
            label=self.label,
            words=table.words,
            columns=list(dict.fromkeys([*table.names, *links])),
            links=links,
            lists=[name for name in table.names if table.columns[name].is_list],
            inferred=[link.relation for link in self.links if link.is_inferred],
        )


def add_tables(tables: Sequence[WideTable], builder: FactsBuilder) -> None:
    plans = _plans(tables, builder.notes)
    builder.formats.update(find_formats(tables))
    writer = _Writer(builder, plans)
    for plan in plans:
        writer.write(plan)


def _plans(tables: Sequence[WideTable], notes: list[str]) -> list[_Plan]:
    for table in tables:
        split_lists(table)
        if table.height and len(table.names) > 2 and (repeated := repeated_thing(table)):
            table.one_thing_by, varying = repeated
            notes.append(
                f"{table.kind}: rows with the same {table.one_thing_by} differ only in {varying},"
                " and are taken as one thing."
            )
    finder = LinkFinder(tables)
    links = {table: declared_links(table, tables, notes) for table in tables}
    for table, found in links.items():
        taken = {*table.rules.links, *(name for link in found for name in link.columns)}
        found.extend(finder.links(table, taken, notes))
    return [_plan(table, links) for table in tables]


def _plan(table: WideTable, links: dict[WideTable, list[Link]]) -> _Plan:
    own = links[table]
    incoming = [link for found in links.values() for link in found if link.target is table]
    # A bare list of edges needs no links to its own rows: the same name is the same node.
    outward = [link for link in own if link.target is not table or not link.is_inferred]
    is_referred_to = any(link not in own or not link.is_inferred for link in incoming)
    edges = find_edges(table, outward, is_referred_to)
    if edges is not None:
        own = outward
    spoken_for = {name for link in own for name in link.spoken_for}
    label = label_columns(table, spoken_for, may_guess=edges is None)
    return _Plan(table, own, key_columns(table, own, incoming, label), label, edges)


def _as_written(table: WideTable, link: Link, column: Column, codes: Ints) -> Texts:
    """Some values of a link, less any cell that only tells namesakes apart."""
    if link.spoken_for == link.columns:
        return column.values.taken(codes)
    own = table.columns[link.relation]
    return own.values.taken(own.by_row(table.height)[column.rows_of(column.values.taken(codes))])


class _Writer:
    def __init__(self, builder: FactsBuilder, plans: list[_Plan]) -> None:
        self._builder = builder
        self._values: dict[Column, Numbers] = {}
        self._things = {
            plan.table: builder.intern(row_ids(plan.table, plan.key).items)
            for plan in plans
            if plan.has_things
        }

    def write(self, plan: _Plan) -> None:
        table = plan.table
        cells = {link.relation: self._linked(table, link) for link in plan.links}
        for name in table.names:
            if name not in cells:
                cells[name] = self._plain(table.columns[name])
        if plan.edges is not None:
            self._write_edges(table, plan.edges, cells)
        if not plan.has_things:
            return
        self._builder.kinds[table.kind] = plan.info()
        if plan.label:
            cells[LABEL] = self._plain(labels(table, plan.label))
        cells[KIND] = self._each(np.arange(table.height), table.kind)
        for relation, (rows, tails) in cells.items():
            self._add(table, relation, self._things[table][rows], tails, rows)

    def _write_edges(
        self, table: WideTable, edges: Edges, cells: dict[str, tuple[Ints, Numbers]]
    ) -> None:
        head_of = np.full(table.height, MISSING, np.int32)
        head_of[cells[edges.head][0]] = cells[edges.head][1]
        rows, tails = cells[edges.tail]
        heads = head_of[rows]
        if not edges.keeps_rows and (lone := int((heads == MISSING).sum())):
            self._builder.notes.append(f"{table.kind}: {lone} rows have no {edges.head}.")
        relations = table.columns[edges.named_by] if edges.named_by else Column.of([])
        codes = relations.by_row(table.height)[rows]
        for code, relation in enumerate([edges.relation, *relations.values], MISSING):
            kept = (heads != MISSING) & (codes == code)
            self._add(table, relation, heads[kept], tails[kept], rows[kept])
        for name in edges.kinded:
            rows, nodes = cells[name]
            self._add(table, KIND, nodes, self._each(rows, edges.head)[1], rows)
            self._builder.kinds[edges.head] = KindInfo(columns=[edges.relation])

    def _add(
        self, table: WideTable, relation: str, heads: Numbers, tails: Numbers, rows: Ints
    ) -> None:
        self._builder.add_column(relation, heads, tails, table.origin, table.places[rows])

    def _each(self, rows: Ints, name: str) -> tuple[Ints, Numbers]:
        number = self._builder.add_name(name) if len(rows) else MISSING
        return rows, np.full(len(rows), number, np.int32)

    def _plain(self, column: Column) -> tuple[Ints, Numbers]:
        if column not in self._values:
            self._values[column] = self._builder.intern(column.values.items)
        return column.rows, self._values[column][column.codes]

    def _linked(self, table: WideTable, link: Link) -> tuple[Ints, Numbers]:
        """A cell that names no row is kept as it is."""
        column = table.combined(link.columns)
        targets = link.target.combined(link.target_columns).rows_of(column.values)
        is_found = targets != MISSING
        tails = np.empty(len(targets), np.int32)
        tails[is_found] = self._things[link.target][targets[is_found]]
        if dangling := _as_written(table, link, column, np.flatnonzero(~is_found)):
            tails[~is_found] = self._builder.intern(dangling.items)
            count = int((~is_found)[column.codes].sum())
            self._builder.notes.append(
                f"{table.kind}.{link.relation}: {count:,} of {len(column.codes):,} references,"
                f" such as {min(dangling)!r}, name no row of {link.target.kind} and stay as text."
            )
        return column.rows, tails[column.codes]
