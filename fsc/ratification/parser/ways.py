"""The ways from a noun to the things that a clause ties it to: by a verb, or by a join unsaid."""

from typing import Final, NamedTuple

from ...facts.schema import PLAIN
from ..general.nouns import ENDS, PLACES, ROOMS, STARTS
from ..general.verbs import EVENTS, PASSING, STAYING
from ..lexicon.edges import Edge, Graph, Route
from ..lexicon.forms import is_agent, stem
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP, Sense
from ..lexicon.times import is_plain_time
from .meaning import (
    COMPOUND,
    INDIRECT,
    NAMED,
    REPEATED,
    Hop,
    Link,
    Things,
    all_of,
    is_grouped,
    is_identity,
    is_measured,
    is_value,
)
from .queries import Queries, hop_along

WHERE: Final = "(where)"
_EVENTS: Final = frozenset(map(stem, EVENTS))
_STAYING: Final = frozenset(map(stem, STAYING))
_PLACES: Final = PLACES | ROOMS
_GENERIC: Final = frozenset("name id description detail title type code status date amount".split())
_PARTS_OF_A_NAME: Final = frozenset({"first", "middle", "last", "given", "family", "full", "name"})
_BETWEEN_PEOPLE: Final = ("for", "with", "under", "to", "by")
_FROM: Final = ("from", "out of")
_TO: Final = ("to", "into", "onto")
# These say more than that two things are connected, so a column's name must bear them out.
_TELLING: Final = {"against": {"opponent", "against"}, "via": {"via"}, "through": {"via"}}


class Way(NamedTuple):
    """`hops` lead from things of `sorts` to `rows`, and then `tail`, a role, leads on from those.

    `fence` is a sort that must be checked after so many hops, as its columns' names are shared.
    """

    sorts: frozenset[str]
    hops: tuple[Hop, ...]
    rows: Things | None
    tail: Things | None
    cost: int
    is_single: bool = False
    is_exact: bool = False  # the hops lead to things of no other sort
    fence: tuple[int, str] | None = None


def direction(link: Link, has_object: bool) -> tuple[bool, int] | None:
    """Whether a verb's relation is followed backward from the noun, and what its wording costs."""
    verb, said = link.verb, link.preposition
    assert verb is not None
    if said == WHERE and verb.particle in ("in", "at", "on"):
        said = verb.particle
    is_state = link.auxiliary in ("", "be")
    is_passive = (
        link.form == "past"
        and is_state
        and (said == f"{verb.particle} by".lstrip() or (not has_object and said == verb.particle))
    )
    if not is_passive:
        agrees = {
            "": is_state,
            "ing": is_state,
            "infinitive": link.auxiliary == "do",
            "base": link.auxiliary in ("", "do", "modal"),
            "past": link.auxiliary in ("", "have", "do"),
            "s": not link.auxiliary,
        }[link.form]
        if not agrees or said != verb.particle:
            return None
    tense = link.tense or ("past" if link.form == "past" else "present")
    is_other_tense = verb.tense not in ("", tense) and not (is_passive or verb.is_passive)
    cost = FAR * (is_passive != verb.is_passive and bool(verb.tense)) + STEP * is_other_tense
    return verb.backward ^ is_passive ^ link.is_gap, cost


class Ways:
    def __init__(self, graph: Graph, queries: Queries) -> None:
        self._graph = graph
        self._queries = queries

    def between(
        self, head: Things, link: Link, other: Things | None, role: Edge | None
    ) -> list[Way]:
        """With a `role`, `head` is its owner: "the capital of Peru" ties countries to Peru."""
        verb = link.verb
        if link.repeat == INDIRECT:
            return []
        if verb is not None and verb.category in ("verb", "impact"):
            return self._by_verb(head, link, other)
        if other is None:
            return []
        is_thing = other.is_closed or (is_identity(link) and other.form != "value")
        is_thing = is_thing and not is_value(other)
        tail = None if other.edge is None or is_thing else other
        rows = other
        if tail is not None and not _may_be_held(tail, link, head):
            return []
        if tail is not None:
            assert tail.edge is not None and tail.owner is not None
            if tail.edge.is_open:
                return [] if verb else [Way(head.sorts, (), None, tail, 0)]
            is_shared = tail.is_closed and not tail.fold
            rows = all_of(tail.edge.source, "unsaid") if is_shared else tail.owner
        is_plain = PLAIN in rows.sorts or PLAIN in head.sorts or not rows.sorts
        if tail is None and is_plain and verb is None:
            is_same = is_identity(link) or (role is not None and link.preposition == "of")
            if is_same and self._graph.has_triples and head.sorts:
                return [Way(head.sorts, (), rows, None, 0)]
        return [
            way
            for end in sorted(rows.sorts - {PLAIN})
            for start in sorted(head.sorts or {end} - self._graph.nameless)
            for route, met in self._graph.routes(start, end)
            for way in self._along(route, met, head, link, rows, tail, role)
        ]

    def _by_verb(self, head: Things, link: Link, other: Things | None) -> list[Way]:
        verb = link.verb
        assert verb is not None
        found = (False, 0) if verb.category == "impact" else direction(link, other is not None)
        if found is None:
            return []
        backward, cost = found
        edges = self._graph.by_relation.get((verb.text, backward), [])
        own = [e for e in edges if e.is_open or not head.sorts or e.source in head.sorts]
        if (
            other is not None
            and other.is_closed
            and is_value(other)
            and not (own and own[0].is_open)
        ):
            return []
        if other is not None and other.edge not in own and _names_someone(other):
            other = self._queries.as_owner(other)  # "reports to Nancy"
        if other is not None and is_value(other) and not (own and own[0].is_open):
            is_same = other.edge in own and other.edge is not None and other.owner is not None
            return (
                [Way(other.owner.sorts, (), None, other, cost)] if other.owner and is_same else []
            )
        is_deep = verb.depth == "deep" or verb.category == "impact"
        repeat = REPEATED if is_deep and link.repeat is None else link.repeat
        if other is not None and other.sorts:
            repeats = bool(own) and bool(hop_along(own[0], repeat).repeat)
            onward = frozenset().union(*[edge.targets for edge in edges]) if repeats else set()
            own = [e for e in own if e.is_open or not other.sorts.isdisjoint(e.targets | onward)]
        if not own:
            return []
        sorts = frozenset([edge.source for edge in own])
        if own[0].is_open:
            sorts = head.sorts or self._graph.by_relation[verb.text, not backward][0].targets
        hop = hop_along(own[0], repeat)
        is_single = all(edge.is_single for edge in own) and not hop.repeat
        return [Way(sorts, (hop,), other, None, cost, is_single)]

    def _along(
        self,
        route: Route,
        met: list[str],
        head: Things,
        link: Link,
        rows: Things,
        tail: Things | None,
        role: Edge | None,
    ) -> list[Way]:
        last = None if tail is None else tail.edge
        if not self._is_allowed(route, link, rows, last, role):
            return []
        is_someone = head.determiner == "unsaid" or is_agent(self._graph.sort_words[met[-1]])
        if route and last is None and rows.form == "name" and is_identity(link) and is_someone:
            return []  # tracks "are Rock", but those who "are team-a" are not its members
        if (
            route
            and role is not None
            and last is None
            and _is_misowned(role, head, link, rows, route)
        ):
            return []
        if not all(edge.is_single for edge in route) and not _may_fan_out(route, head, link, tail):
            return []
        is_unsaid = tail is not None and tail.determiner == "unsaid" and tail.form == "value"
        if (
            is_unsaid
            and route
            and not route[0].backward
            and not route[0].is_unique
            and not link.verb
        ):
            return []  # "customers in 2023" are not those whose adviser was born then
        implied = (
            STEP
            if route and tail is not None and tail.determiner == "unsaid" and not link.verb
            else 0
        )
        if last is not None and tail is not None and not (tail.filters or is_measured(tail)):
            implied += STEP * last.is_tally()  # "has a loan" is first about the loans themselves
        if route and (route[0].relation in head.used or route[-1].relation in rows.used):
            cost = FAR  # "flights to Orn" do not also come from the airport that has them
        else:
            cost = 0
        if link.repeat is not None and len(route) + (last is not None) != 1:
            return []
        edges = [*route, *[edge for edge in (last, role) if edge is not None]]
        fit = self._fit(link, edges, met, route[:1] if route else (last,) if last else ())
        if fit is None:
            return []
        for at, edge in enumerate(route):
            cost += STEP + STEP * edge.is_transitive
            cost += LOOSE * self._is_special(edge, met[at + (not edge.backward)], link)
            # Up to a parent and down to its other children: they need have nothing in common.
            if at and edge.backward and not route[at - 1].backward:
                is_pairing = {edge.relation, route[at - 1].relation} & self._graph.declared
                is_loose = not (
                    is_pairing or edge.is_single or (link.verb and link.verb.category == "hint")
                )
                if is_loose:
                    return []
                cost += 0 if is_pairing else STEP
        if rows.has_namesakes and route and all(edge.is_single for edge in route):
            cost -= STEP * (
                len(route) - 1
            )  # which of them is nearer says nothing of which is meant
        if link.preposition == "by" and not link.verb and rows.form == "name":
            cost += STEP * (not is_agent(self._graph.sort_words[met[-1]]))
        hops = tuple([hop_along(edge, link.repeat if len(route) == 1 else None) for edge in route])
        is_single = all(edge.is_single for edge in route) and (last is None or last.is_single)

        fence = self._fence(list(route), met)
        is_exact = not route or (route[-1].targets == {met[-1]} and fence is None)
        return [
            Way(
                frozenset(met[:1]),
                hops,
                rows,
                tail,
                cost + fit + implied,
                is_single,
                is_exact,
                fence,
            )
        ]

    def _is_allowed(
        self, route: Route, link: Link, rows: Things, last: Edge | None, role: Edge | None
    ) -> bool:
        if not route:
            if role is None and last is not None and _is_someone_else(link, last):
                return False
            is_condition = last is not None or role is not None or rows.form == "unsaid"
            is_among = link.preposition in ("of", "among", "out of") and rows.form != "name"
            return is_condition or is_identity(link) or link.preposition == COMPOUND or is_among
        if last is not None and route[-1].relation == last.relation and route[-1].backward:
            return False
        if role is not None and route[0].relation == role.relation and not route[0].backward:
            return False
        if any(edge.is_verb for edge in route):
            is_broad = link.verb is not None and link.verb.text == "broad"
            if is_broad or len(route) > 1 or last is not None or role is not None:
                return False
        if is_identity(link) and not link.relative.startswith("wh") and last is None:
            is_class = rows.form == "name" and all(edge.is_single for edge in route)
            is_class = is_class or (len(route) == 1 and route[0].is_single and route[0].is_unique)
            return is_class and link.auxiliary == "be" and link.preposition != NAMED
        return link.preposition != NAMED

    def _fit(self, link: Link, edges: list[Edge], met: list[str], first: Route) -> int | None:
        """What it costs to take the link's verb and preposition for these edges, if they can be."""
        words = {word for edge in first if not edge.backward for word in edge.words}
        said, cost = link.preposition, 0
        own, opposite = (STARTS, ENDS) if said in _FROM else (ENDS, STARTS)
        if said in _FROM or said in _TO:
            if words & opposite and not words & own:
                return None
            cost -= LOOSE * bool(words & own)
        elif said in _TELLING and not words & _TELLING[said]:
            if said != "through" or link.verb is None or link.verb.text not in PASSING:
                return None
        verb = link.verb
        if verb is None or verb.category == "light":
            return cost
        named = self._named_by(verb, edges, met)
        if named is None and verb.text in _STAYING and said in ("in", "at"):
            return cost + STEP if any(_PLACES.intersection(edge.words) for edge in edges) else None
        return None if named is None else cost + named

    def _named_by(self, verb: Sense, edges: list[Edge], met: list[str]) -> int | None:
        if any(verb.text in edge.stems for edge in edges):
            return 0
        if any(verb.text in self._graph.sort_stems[sort] for sort in met):
            return SLIGHT + 1
        if any(not verb.nouns.isdisjoint(edge.words) for edge in edges):
            return LOOSE
        if verb.text in _EVENTS and any(is_plain_time(edge, self._graph) for edge in edges):
            return STEP
        is_typical = any(not verb.nouns.isdisjoint(self._graph.sort_words[sort]) for sort in met)
        return STEP + SLIGHT if is_typical and not any(edge.is_verb for edge in edges) else None

    def _is_special(self, edge: Edge, target: str, link: Link) -> bool:
        """A department's employees are those with its id, rather than the one who manages it."""
        if edge.relation in self._graph.declared or (link.verb and link.verb.text in edge.stems):
            return False
        rivals = [
            e
            for e in self._graph.leaving[edge.source]
            if (e.relation, e.backward) != (edge.relation, edge.backward)
            and e.targets & edge.targets
        ]
        return bool(rivals) and set(edge.words).isdisjoint(self._graph.sort_words[target])

    def _fence(self, edges: list[Edge], met: list[str]) -> tuple[int, str] | None:
        """A place on the way where things of another sort could take the same two hops."""
        known = self._graph.edges
        for at in range(1, len(edges)):
            before, after = edges[at - 1], edges[at]
            for sort in before.targets - {met[at]}:
                if (sort, after.relation, after.backward) in known:
                    return at, met[at]
        return None


def _may_be_held(role: Things, link: Link, head: Things) -> bool:
    """Whether a role can be a condition on a noun: "with a price over 5", "with no owner"."""
    assert role.edge is not None and role.owner is not None
    if role.needs_noun or role.repeat == INDIRECT:
        return False
    if not is_value(role):
        return True
    if role.is_closed and not role.fold:  # "with the currency of Peru"
        is_named = role.owner.form == "name" and not role.edge.is_unique
        is_had = link.auxiliary == "have" or link.preposition in ("with", "in") or bool(link.verb)
        return is_named and is_had and head.form == "noun" and bool(head.sorts)
    if role.filters or role.rank or is_measured(role):
        return not is_grouped(role) and (bool(head.sorts) or role.rank is None)
    return bool(head.sorts) and (link.auxiliary == "have" or link.preposition == "with")


def _may_fan_out(route: Route, head: Things, link: Link, tail: Things | None) -> bool:
    """Whether a clause can be about any one of the many rows that a thing leads to."""
    if (
        route[0].relation in head.used
        and not route[0].is_single
        and not (link.verb or link.auxiliary)
    ):
        return False  # in "bought Jazz in 2023" it is the same purchase, which no path can say
    if tail is None or tail.determiner != "unsaid":
        return True
    # "The longest album" is not the one with the longest track.
    is_event = len(route) == 1 and tail.edge is not None and tail.edge.type != "text"
    return (link.verb is not None and link.verb.category == "hint") or (
        is_event and tail.form == "value"
    )


def _is_someone_else(link: Link, column: Edge) -> bool:
    """Those who "work for Nancy" are not those whose own name is Nancy."""
    is_tie = link.verb is not None or link.auxiliary == "be"
    return _holds_names(column) and is_tie and link.preposition in _BETWEEN_PEOPLE


def _names_someone(things: Things) -> bool:
    return things.form == "value" and things.edge is not None and _holds_names(things.edge)


def _holds_names(column: Edge) -> bool:
    return column.words[-1:] == ["name"] and _PARTS_OF_A_NAME.issuperset(column.words[-2:])


def _is_misowned(role: Edge, owner: Things, link: Link, other: Things, route: Route) -> bool:
    """Every table has a name or an id, so "the name of the customer" is not a loan's."""
    is_own = role.is_unique and (role.type != "number" or role.is_identifier)
    if role.type == "number" and other.form == "name" and owner.form == "unsaid":
        is_shared = all(edge.backward for edge in route) and not route[0].is_single
        if is_shared and not role.is_identifier and link.preposition == "of":
            return True  # and the area of a town is not that of its state
    is_generic = role.is_value and (is_own or not _GENERIC.isdisjoint(role.words[-1:]))
    is_pair = len(route) == 1 and route[0].is_single and route[0].is_unique
    is_far_name = other.form == "name" and link.preposition == "of" and len(route) > 1
    is_of = (link.preposition in ("of", "for", COMPOUND) and other.form == "noun") or is_far_name
    return is_generic and is_of and owner.form == "unsaid" and not is_pair
