"""Take a measure of some things, and say what it had to leave out."""

from collections.abc import Callable
from typing import Final, cast

import numpy as np

from ..facts.amounts import Amounts
from ..facts.arrays import run_starts
from ..facts.cells import ValueType
from ..facts.name_sets import NameSet, distinct
from ..facts.names import Numbers
from ..facts.store import Rows
from ..facts.vocabulary import did_you_mean, quoted
from ..query.tree import Aggregate, Follow, Measure, Query, Step
from .extremes import best_of_each
from .measures import Cells, Measured, Totals, for_arithmetic
from .plans import NO_LIMIT, RegionPlan
from .set_moves import Moves, joined, last_moves, owned, owners_of, reached
from .set_plans import SetPlan

_MAX_KEPT: Final = 256
_PLURALS: Final = {"number": "numbers", "date": "dates", "truth": "true or false"}


def is_one_hop(route: RegionPlan) -> bool:
    is_short = route.accepting == [False, True] and not route.passages[1]
    return is_short and all(passage.target == 1 for passage in route.passages[0])


class Measurer:
    """`things_of` walks a query inside a measure. Sentences for the user go into `notes`."""

    def __init__(self, plan: SetPlan, things_of: Callable[[Query], NameSet]) -> None:
        self.plan = plan
        self.things_of = things_of
        self.notes: dict[str, None] = {}

    def measure(self, source: Query, things: NameSet, measure: Measure, by_owner: bool) -> Measured:
        """Without `by_owner`, a value that several of `things` lead to is taken once."""
        if isinstance(measure, str):
            return self._cells(source, things, measure, by_owner, None)
        among = None if measure.among is None else self.things_of(measure.among)
        if measure.function == "count":
            return self._counts(things, measure.path, among)
        cells = self._cells(source, things, measure.path, True, among)
        cells = cast(Cells, for_arithmetic(cells, measure.path))
        if measure.function in ("min", "max"):
            self.note_order(cells, measure)
            return cells.only(best_of_each(cells, measure.function == "min"))
        self.note_unread(cells, measure.path, "number")
        return _sums(cells, measure.function == "mean")

    def _cells(
        self, source: Query, things: NameSet, path: str, by_owner: bool, among: NameSet | None
    ) -> Cells:
        plan, numbers = self.plan, things.numbers
        route = plan.route(path, plan.ban)
        one_hop = is_one_hop(route)
        # A column of a whole kind is the same for every query, so what is parsed of it is kept.
        is_plain = among is None and plan.ban is NO_LIMIT and (one_hop or not by_owner)
        is_kept = is_plain and plan.numbered.is_kind(things)
        if is_kept and (things, path) in plan.space.kept:
            return cast(Cells, plan.space.kept[things, path])
        found = last_moves(
            plan.space, route, owned(numbers) if by_owner and not one_hop else numbers
        )
        if among is not None:
            found = [_held_by(among, each) for each in found]
            numbers = things.both(among).numbers
        found = [each for each in found if len(each.rows)]
        if len(found) == 1 and not found[0].links.backward and not route.accepting[0]:
            links, places, rows, ends = found[0]
            own_rows = _as_slice(rows) if is_kept else rows
            cells = Cells(plan.numbered, owners_of(places), ends, links.spelling, own_rows)
        else:
            itself = [numbers] if route.accepting[0] else []
            owners = joined([*itself, *[owners_of(each.places) for each in found]])
            ends = joined([*itself, *[each.ends for each in found]])
            cells = Cells(plan.numbered, owners, ends, "" if path else self._last_relation(source))
        if is_kept and len(plan.space.kept) < _MAX_KEPT:
            plan.space.kept[things, path] = cells
        return cells

    def _last_relation(self, query: Query) -> str:
        """The one relation whose cells `query` gives, if there is one: it knows their format."""
        while isinstance(query, Step) and not isinstance(query, Follow):
            query = query.source
        if not isinstance(query, Follow):
            return ""
        route = self.plan.route(query.path, NO_LIMIT)
        last = [p for state in route.passages for p in state if route.accepting[p.target]]
        opened = {
            links for passage in last for links in self.plan.space.opened(passage.region.blade)
        }
        links = opened.pop() if len(opened) == 1 else None
        return "" if links is None or links.backward else links.spelling

    def _counts(self, things: NameSet, path: str, among: NameSet | None) -> Totals:
        """How many distinct ends the path has from each thing."""
        space, numbers = self.plan.space, things.numbers
        route = self.plan.route(path, self.plan.ban)
        first = [passage.region for passage in route.passages[0]]
        opened = [links for region in first for links in space.opened(region.blade)]
        if is_one_hop(route) and len(opened) == 1 and self.plan.ban is NO_LIMIT:
            numbered, links = self.plan.numbered, opened[0]
            stored = numbered.counts(links.spelling, links.backward, numbers, among)
            if stored is not None:
                return Totals(numbers, Amounts(stored, 0))
        places = reached(space, route, owned(numbers))
        owners, ends = owners_of(places), places.astype(np.int32)
        if among is not None:
            owners = owners[among.holds(ends)]
        counts = np.diff(owners.searchsorted(numbers), append=len(owners))
        return Totals(numbers, Amounts(counts, 0))

    def note_unread(self, measured: Measured, measure: Measure, type: ValueType) -> None:
        if isinstance(measured, Totals) or type == "text" or not len(measured.unread(type)):
            return
        unread, path = measured.unread(type), measure if isinstance(measure, str) else measure.path
        examples = measured.numbered.names.of(distinct(unread)[:4])
        shown = ", ".join(map(quoted, examples[:3])) + (", …" if len(examples) > 3 else "")
        values = f"{len(unread):,} of the {len(measured.owners):,} values{path and ' of ' + path}"
        self.notes[f"Left out, since they are not {_PLURALS[type]}: {values} ({shown})."] = None

    def note_spelling(self, text: str) -> None:
        vocabulary = self.plan.space.knowledge.vocabulary
        near = [] if vocabulary.has(text) else vocabulary.find_folded(text)
        if near:
            self.notes[f"No value is exactly {quoted(text)}.{did_you_mean(near[:3])}"] = None

    def note_order(self, measured: Measured, measure: Measure) -> None:
        """For the highest or the lowest."""
        self.note_unread(measured, measure, measured.type)
        if measured.type == "text" and len(measured.owners):
            what = measure.path if isinstance(measure, Aggregate) else measure
            self.notes[f"The {f'values of {what}' if what else 'names'} are ordered as text."] = (
                None
            )

    def note_missing(self, measured: Measured, measure: Measure, things: NameSet) -> None:
        """For a measure that was taken by owner, or is one hop."""
        missing = len(things) - len(
            measured.owners if measured.is_one_each else distinct(measured.owners)
        )
        if missing:
            what = measure.path if isinstance(measure, Aggregate) else measure
            self.notes[f"Left out, for having no {what}: {missing:,} of {len(things):,}."] = None


def _held_by(holders: NameSet, each: Moves) -> Moves:
    kept = holders.holds(each.places.astype(np.int32, copy=False))
    return Moves(each.links, each.places[kept], each.rows[kept], each.ends[kept])


def _as_slice(rows: Rows) -> Rows | slice:
    """Sorted `rows`, as a slice if none is missing: that reads a column without a copy."""
    first, last = int(rows[0]), int(rows[-1])
    return slice(first, last + 1) if last - first + 1 == len(rows) else rows


def _sums(cells: Cells, is_mean: bool) -> Totals:
    units, places = cells.amounts()
    owners: Numbers = cells.owners
    if len(cells.unread("number")):
        is_number = ~np.isnan(cells.keys("number"))
        units, owners = units[is_number], owners[is_number]
    if (owners[1:] < owners[:-1]).any():
        order = owners.argsort()
        units, owners = units[order], owners[order]
    starts = run_starts(owners).nonzero()[0]
    sums = np.add.reduceat(units, starts) if len(starts) else units
    shares = np.diff(starts, append=len(units)) if is_mean else None
    return Totals(owners[starts], Amounts(sums, places), shares)
