"""Decide which wordings to list, and with which query."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from ...query.tree import Query
from ...ratification.lexicon.lattice import Lattice
from ...ratification.listed import Wording, namesakes
from ...ratification.marks import marks_of
from ...ratification.pack import ListedQuery
from ..evidence import CHANCE, weight_of
from ..trials import Trials
from .cues import Cues
from .nodes import Filling
from .steps import Steps
from .trees import Tree, TreeSearch
from .wordings import Parts, Use, uses_of
from .world import World

MOST_FACTS: Final = 300_000
_MOST_SEARCHED: Final = 400
_COMMON: Final = 3  # examples of one wording, with other names in each
_ONE_IN: Final = 10  # examples may have a wrong answer
_FILLINGS: Final = 4  # tried at once; those that no example has show whether two queries differ
_MOST_SHOWN: Final = 7
# For one example, two, and more: the dearest query, and the lead that it needs over a rival.
_BOUNDS: Final = [(9, 2), (14, 1), (18, 0)]


class Listing(NamedTuple):
    listed: ListedQuery
    examples: list[int]


class Lister:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._world = World(trials.knowledge, trials.parser.lexicon.graph)

    def listings(
        self, lattices: Mapping[int, Lattice], failing: set[int], done: Callable[[int, int], None]
    ) -> list[Listing]:
        """For the commonest wordings of the `failing` examples."""
        groups: dict[Parts, dict[int, Use]] = {}
        for index, lattice in lattices.items():
            for use in uses_of(lattice):
                groups.setdefault(use.parts, {}).setdefault(index, use)
        wanted = [group for group in groups.values() if not failing.isdisjoint(group)]
        wanted = sorted(wanted, key=lambda group: -len(group))[:_MOST_SEARCHED]
        found, left = [], set(failing)
        for at, group in enumerate(wanted, 1):
            listing = None if left.isdisjoint(group) else self._listing(group, lattices)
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
        if not cues.is_common and (cues.has_unread or first.is_doubtful()):
            return None
        may_miss = len(distinct) // _ONE_IN
        for start in range(0, _COMMON * (may_miss + 1), _COMMON):
            shown = distinct[start : start + _COMMON]
            # An example that the query does not fit is added to those that it is sought for.
            while len(shown) <= _MOST_SHOWN:
                query = self._query(first, cues, {at: group[at].filling() for at in shown})
                if query is None:
                    break
                fits = self._fits(Wording(first.text(), query), lattices)
                missed = [at for at in group if not fits.get(at)]
                if len(missed) <= may_miss:
                    own = [at for at, is_right in fits.items() if is_right]
                    return Listing(ListedQuery(first.text(), str(query)), own)
                if missed[0] in shown:
                    break
                shown.append(missed[0])
        return None

    def _query(self, use: Use, cues: Cues, known: dict[int, Filling]) -> Query | None:
        """The cheapest, if no other that is nearly as cheap would answer other names apart."""
        gold = [self._trials.gold[index] for index in known]
        evidence = sum(map(weight_of, gold))
        has_number = any(slot.category == "number" for slot in use.slots())
        is_measured = has_number or any(cue.does in ("rank", "compare") for cue in cues.all)
        if evidence <= (1 if is_measured else CHANCE):  # too many measures fit one example
            return None
        most, margin = _BOUNDS[min(int(evidence + 0.5), len(_BOUNDS)) - 1]
        fillings = [*known.values(), *self._others(use, max(1, _FILLINGS - len(known)))]
        steps = Steps(self._world, cues, use.slots(), fillings, len(known))
        trees = TreeSearch(self._world, steps, cues, gold).cheapest(most, margin)
        if len(known) == 1:
            sorts = {slot.of for slot in use.slots()}
            trees = [t for t in trees if not cues.nouns_left_out(marks_of(t.query), sorts)]
        if not trees or any(each.others != trees[0].others for each in trees):
            return None
        return trees[0].query if _depends_on_slots(trees[0], gold) else None

    def _others(self, use: Use, count: int) -> list[Filling]:
        """Fillings that differ from the example's in one slot each, spread over the facts."""
        found, slots = [], use.slots()
        open = [at for at, slot in enumerate(slots) if slot.category != "number"]
        for turn in range(count if open else 0):
            at, filling = open[turn % len(open)], list(use.filling())
            sense = use.fillers[at].sense
            names = sorted(self._world.members(sense.edge or sense.sort) - {filling[at]})
            filling[at] = (
                names[len(names) * (2 * turn + 1) // (2 * count)] if names else filling[at]
            )
            found.append(tuple(filling))
        return found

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
