"""Follow the passages of a plan from many names at once.

A place is the number of a name. To remember which thing each place was reached from, that thing's
number is put in the upper half of a 64-bit one.
"""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..facts.links import Links
from ..facts.name_sets import Mask, NameSet, distinct, found_in
from ..facts.names import NO_NUMBERS, Numbers
from ..facts.numbered import too_many_pairs
from ..facts.store import Rows, paired
from .admissibility import AdmissibilityRegion, Blade
from .plans import RegionPlan
from .space import Space

MAX_PAIRS: Final = 20_000_000

Places = NDArray[Any]


class Moves(NamedTuple):
    """Moves along one relation: the place that each left, its row, and the name that it reached."""

    links: Links
    places: Places
    rows: Rows
    ends: Numbers


def admitted(region: AdmissibilityRegion, numbers: Numbers) -> Mask | None:
    """Which of `numbers` the region holds. None if it holds every name."""
    mask = None if region.members is None else region.members.holds(numbers)
    if region.non_members is not None:
        outside = ~region.non_members.holds(numbers)
        mask = outside if mask is None else mask & outside
    return mask


def moves(
    space: Space, region: AdmissibilityRegion, places: Places, back: bool = False
) -> list[Moves]:
    """The moves that `region` admits from `places`. With `back`, onto them, in reverse."""
    numbered, found = space.knowledge.numbered(), []
    if back and (mask := admitted(region, places)) is not None:
        places = places[mask]
    for links in space.opened(region.blade):
        adjacency = numbered.adjacency(links.spelling, links.backward != back)
        sources = places.astype(np.int32, copy=False)
        left, rows = adjacency.rows(sources, None if sources is places else MAX_PAIRS)
        origins = places[left] if isinstance(left, slice) else places.take(left)
        ends = adjacency.edges.targets_at(rows)
        if not back and (mask := admitted(region, ends)) is not None:
            origins, rows, ends = origins[mask], rows[mask], ends[mask]
        found.append(Moves(links, origins, rows, ends))
    return found


class _Seen:
    """Sorted runs, each larger than the next, so that a deep walk does not sort all it has seen."""

    def __init__(self) -> None:
        self.runs: list[Places] = []

    def add(self, arrivals: list[Places]) -> Places:
        """Those of `arrivals` that are new."""
        run = new = distinct(joined(arrivals))
        for earlier in self.runs:
            run = new = new[~found_in(earlier, new)]
        while self.runs and len(self.runs[-1]) <= len(run):
            run = np.sort(np.concatenate([self.runs.pop(), run]))
        if len(run):
            self.runs.append(run)
        return new


def _spread(
    space: Space,
    arrows: list[list[tuple[AdmissibilityRegion, int]]],
    arriving: dict[int, list[Places]],
    back: bool,
) -> list[list[Places]]:
    """For each state, the places reached in it, breadth first."""
    seen, pairs = [_Seen() for _ in arrows], 0
    while arriving:
        frontier, arriving = arriving, {}
        for state, arrivals in frontier.items():
            places = seen[state].add(arrivals)
            has_owners = places.itemsize == 8
            if has_owners and (pairs := pairs + len(places)) > MAX_PAIRS:
                raise too_many_pairs(MAX_PAIRS)
            for region, target in arrows[state] if len(places) else ():
                for each in moves(space, region, places, back):
                    ends = each.places >> 32 << 32 | each.ends if has_owners else each.ends
                    arriving.setdefault(target, []).append(ends)
    return [each.runs for each in seen]


def reached(space: Space, route: RegionPlan, places: Places, on_the_way: bool = False) -> Places:
    """The places at which `route` can end; or also those `on_the_way`, wherever that leads."""
    arrows = [[(p.region, p.target) for p in state] for state in route.passages]
    runs = _spread(space, arrows, {0: [places]}, False)
    ends = [
        run for at, found in enumerate(runs) if on_the_way or route.accepting[at] for run in found
    ]
    return ends[0] if len(ends) == 1 else distinct(joined([places[:0], *ends]))


def leading_to(space: Space, route: RegionPlan, ends: NameSet) -> NameSet:
    """The names from which `route` can end at one of `ends`."""
    arrows: list[list[tuple[AdmissibilityRegion, int]]] = [[] for _ in route.passages]
    for state, passages in enumerate(route.passages):
        for passage in passages:
            arrows[passage.target].append((passage.region, state))
    final = {state: [ends.numbers] for state, accepts in enumerate(route.accepting) if accepts}
    starts = _spread(space, arrows, final, True)[0]
    return NameSet(ends.table, starts[0] if len(starts) == 1 else distinct(joined(starts)))


def last_moves(space: Space, route: RegionPlan, places: Places) -> list[Moves]:
    """Each move with which `route` can end, once."""
    arrows = [
        [(p.region, p.target) for p in state if route.passages[p.target]]
        for state in route.passages
    ]
    runs = _spread(space, arrows, {0: [places]}, False) if arrows[0] else [[places]]
    before: dict[Blade, tuple[AdmissibilityRegion, list[Places]]] = {}
    for state, found in enumerate(runs):
        for passage in route.passages[state] if found else ():
            if route.accepting[passage.target]:
                before.setdefault(passage.region.blade, (passage.region, []))[1].extend(found)
    return [
        each
        for region, found in before.values()
        for each in moves(space, region, found[0] if len(found) == 1 else distinct(joined(found)))
    ]


def owned(things: Numbers) -> Places:
    """Places that remember where they started."""
    return paired(things, things)


def owners_of(places: Places) -> Numbers:
    """The thing that each place was reached from; or else, the place itself."""
    return (places >> 32).astype(np.int32) if places.itemsize == 8 else places


def joined(arrays: list[Places]) -> Places:
    return arrays[0] if len(arrays) == 1 else np.concatenate([NO_NUMBERS, *arrays])
