"""Decide which wordings to list, and with which query."""

from collections.abc import Callable, Iterator, Mapping
from typing import Final, NamedTuple

from ...query.tree import Query
from ...ratification.lexicon.lattice import Lattice
from ...ratification.listed import Wording, namesakes
from ...ratification.marks import marks_of
from ...ratification.pack import ListedQuery
from ..evidence import CHANCE, weight_of
from ..trials import Trials
from .checks import Checks
from .cues import Cues
from .nodes import Filling
from .steps import Steps
from .trees import Tree, TreeSearch
from .wordings import Parts, Use, uses_of
from .world import World

_MOST_WORK: Final = 400_000_000  # over all searches, as `TreeSearch` counts it
_COMMON: Final = 3  # examples of one wording, with other names in each
_ONE_IN: Final = 10  # examples may have a wrong answer
_FILLINGS: Final = 4  # tried at once; those that no example has show whether two queries differ
_MOST_SHOWN: Final = 7
# For so much evidence: the dearest query, and the lead that it needs over a rival.
_BOUNDS: Final = {2.5: (18, 0), 1.5: (14, 1), 0: (9, 2)}


class Listing(NamedTuple):
    listed: ListedQuery
    examples: list[int]


class _Found(NamedTuple):
    """`rivals` pairs the query, or a part of it, with another that is nearly as cheap."""

    query: Query
    rivals: list[tuple[Query, Query]]


class Lister:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._work = 0
        self._world = World(trials.knowledge, trials.parser.lexicon.graph)

    def listings(
        self, lattices: Mapping[int, Lattice], failing: set[int], done: Callable[[int, int], None]
    ) -> list[Listing]:
        """For the commonest wordings of the `failing` examples."""
        groups: dict[Parts, dict[int, Use]] = {}
        for index, lattice in lattices.items():
            for parts, use in uses_of(lattice).items():
                groups.setdefault(parts, {})[index] = use
        wanted = [group for group in groups.values() if not failing.isdisjoint(group)]
        wanted = sorted(wanted, key=lambda group: -len(group))
        found, left, self._work = [], set(failing), 0
        for at, group in enumerate(wanted, 1):
            is_wanted = not left.isdisjoint(group) and self._work < _MOST_WORK
            listing = self._listing(group, lattices) if is_wanted else None
            if listing is not None and not left.isdisjoint(listing.examples):
                found.append(listing)
                left.difference_update(listing.examples)
            done(at, len(wanted))
        return found

    def _listing(self, group: dict[int, Use], lattices: Mapping[int, Lattice]) -> Listing | None:
        """An example whose name may be of another kind counts only if there are no others."""
        sure = {at: use for at, use in group.items() if not namesakes([*use.fillers], use.lattice)}
        group = sure or group
        first = next(iter(group.values()))
        distinct = list({use.filling(): at for at, use in group.items()}.values())
        cues = Cues(first.lattice, first.places(), len(distinct) >= _COMMON)
        is_doubtful = not cues.is_common and (cues.has_unread or first.is_doubtful())
        if is_doubtful or cues.is_a_follow_up:
            return None
        checks = Checks(self._trials, self._world, first, [group[at].filling() for at in distinct])
        may_miss = len(distinct) // _ONE_IN
        for start in range(0, _COMMON * (may_miss + 1), _COMMON):
            shown = {at: group[at].filling() for at in distinct[start : start + _COMMON]}
            for found, fits in self._attempts(group, cues, checks, shown, lattices):
                if sum([not fits.get(at) for at in group]) <= may_miss:
                    listed = ListedQuery(first.text(), str(found.query))
                    own = [at for at, is_right in fits.items() if is_right]
                    return Listing(listed, own) if checks.bear_out(*found) else None
        return None

    def _attempts(
        self,
        group: dict[int, Use],
        cues: Cues,
        checks: Checks,
        shown: dict[int, Filling],
        lattices: Mapping[int, Lattice],
    ) -> Iterator[tuple[_Found, dict[int, bool]]]:
        """An example that one query does not fit joins those that the next is sought for."""
        first = next(iter(group.values()))
        while len(shown) <= _MOST_SHOWN and (found := self._query(first, cues, checks, shown)):
            fits = self._fits(Wording(first.text(), found.query), lattices)
            yield found, fits
            missed = next(at for at in group if not fits.get(at))
            if missed in shown:
                return
            shown = shown | {missed: group[missed].filling()}

    def _query(
        self, use: Use, cues: Cues, checks: Checks, known: dict[int, Filling]
    ) -> _Found | None:
        gold = [self._trials.gold[index] for index in known]
        evidence = sum(map(weight_of, gold))
        has_number = any(slot.category == "number" for slot in use.slots())
        is_measured = has_number or any(cue.does in ("rank", "compare") for cue in cues.all)
        if evidence <= (1 if is_measured else CHANCE):  # too many measures fit one example
            return None
        most, margin = next(bounds for least, bounds in _BOUNDS.items() if evidence >= least)
        fillings = [*known.values(), *checks.others(_FILLINGS - len(known))]
        steps = Steps(self._world, cues, use.slots(), fillings, len(known))
        search = TreeSearch(self._world, steps, cues, gold)
        trees = search.cheapest(most, margin)
        self._work += search.work
        if len(known) == 1:
            trees = [t for t in trees if not cues.leaves_a_noun_out(marks_of(t.query), t.places())]
        if not trees or not _depends_on_slots(trees[0], gold):
            return None
        best, *others = trees
        twins = [(q, twin) for q in best.node.whole_trail() for twin in search.twins.get(q, [])]
        return _Found(best.query, [(best.query, each.query) for each in others] + twins)

    def _fits(self, wording: Wording, lattices: Mapping[int, Lattice]) -> dict[int, bool]:
        """For each example that has the wording, whether the engine gives its answers."""
        trials = self._trials
        queries = {at: wording.matches(lattice, []) for at, lattice in lattices.items()}
        return {
            at: all(trials.answers(query) == trials.gold[at] for query, _ in own)
            for at, own in queries.items()
            if own
        }


def _depends_on_slots(tree: Tree, gold: list[frozenset[object]]) -> bool:
    return len({*gold, *tree.others}) > 1 or not tree.others
