"""The ways from a noun to the things that a clause ties it to: by a verb, or by a join unsaid."""

from typing import Final, NamedTuple

from ...facts.schema import PLAIN
from ..lexicon.edges import Edge, Graph, Route
from ..lexicon.senses import FAR, STEP
from .doers import round_trips
from .holders import is_of_the_same_row, passes_its_holders
from .join_costs import cost_of_join
from .joins import Tie, holds_names
from .meaning import (
    INDIRECT,
    OTHER,
    REPEATED,
    Hop,
    Link,
    Things,
    all_of,
    is_grouped,
    is_having,
    is_identity,
    is_measured,
    is_value,
)
from .queries import Queries, hop_along

WHERE: Final = "(where)"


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
    first_met: str = ""  # the sort of the many named things that the first hop leads back to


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
        self, head: Things, link: Link, other: Things | None, role: Edge | None, is_group: bool
    ) -> list[Way]:
        """With a `role`, `head` is its owner: "the capital of Peru" ties countries to Peru.

        `is_group` if the clause is about all of `head` that share a value.
        """
        verb = link.verb
        if link.repeat == INDIRECT:
            return []
        is_other = other is not None and other.determiner == OTHER and bool(head.sorts)
        if is_other and other is not None and other.sorts.isdisjoint(head.sorts):
            return []  # "owned by other teams" is not owned by just any
        if verb is not None and verb.category in ("verb", "impact"):
            return self._by_verb(head, link, other)
        if other is None:
            return []
        is_thing = other.is_closed or (is_identity(link) and other.form != "value")
        is_thing = is_thing and not is_value(other) and not _is_the_same_one(other, link)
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
        pairs = "" if head.edge is None or head.is_closed else head.edge.relation
        if is_measured(other) and pairs in self._graph.pairings and pairs in rows.sorts:
            return []  # "by reviewer" goes by the column, which says which rows are his
        is_plain = PLAIN in rows.sorts or PLAIN in head.sorts or not rows.sorts
        if tail is None and is_plain and verb is None:
            is_same = is_identity(link) or (role is not None and link.preposition == "of")
            if is_same and self._graph.has_triples and head.sorts:
                return [Way(head.sorts, (), rows, None, 0)]
        return self._unsaid(Tie(head, link, rows, tail, role), is_group)

    def _unsaid(self, tie: Tie, is_group: bool) -> list[Way]:
        """A country's "sellers" are its users who sell, and not those that its users buy from."""
        routes = self._routes(tie)
        kept = [each for each in routes if not passes_its_holders(tie, each[1], is_group)]
        found = [way for route, met in kept for way in self._along(tie, route, met)]
        if len(kept) == len(routes) or tie.tail is None or tie.last is None:
            return found
        holders = Tie(tie.head, tie.link, tie.tail, None, tie.role)
        return found + [
            way
            for route, met in self._routes(holders)
            if tie.last.source not in met[:-1]
            for way in self._along(holders, route, met)
        ]

    def _routes(self, tie: Tie) -> list[tuple[Route, list[str]]]:
        graph = self._graph
        return [
            each
            for end in sorted(tie.rows.sorts - {PLAIN})
            for start in sorted(tie.head.sorts or {end} - graph.nameless)
            for each in graph.routes(start, end)
            + (round_trips(tie, end, graph) if start == end else [])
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
        if not own or (other is not None and is_of_the_same_row(other, own[0])):
            return []
        sorts = frozenset([edge.source for edge in own])
        if own[0].is_open:
            sorts = head.sorts or self._graph.by_relation[verb.text, not backward][0].targets
        hop = hop_along(own[0], repeat)
        is_single = all(edge.is_single for edge in own) and not hop.repeat
        return [Way(sorts, (hop,), other, None, cost, is_single)]

    def _along(self, tie: Tie, route: Route, met: list[str]) -> list[Way]:
        cost, last = cost_of_join(tie, route, met, self._graph), tie.last
        if cost is None:
            return []
        repeat = tie.link.repeat if len(route) == 1 else None
        hops = tuple([hop_along(edge, repeat) for edge in route])
        is_single = all(edge.is_single for edge in route) and (last is None or last.is_single)
        fence = self._fence(list(route), met)
        is_exact = not route or (route[-1].targets == {met[-1]} and fence is None)
        way = Way(frozenset(met[:1]), hops, tie.rows, tie.tail, cost, is_single, is_exact, fence)
        is_to_many = bool(route) and route[0].backward and not route[0].is_single
        is_to_things = is_to_many and met[1] not in self._graph.nameless
        return [way._replace(first_met=met[1]) if is_to_things else way]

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
    if not is_value(role):  # "in the capital" does not just say that there is one
        is_bare_role = not (role.filters or role.rank or is_measured(role))
        is_held = link.verb is not None or link.preposition not in ("in", "at", "of")
        return not is_bare_role or (is_held and not link.is_gap)
    if role.is_closed and not role.fold:  # "with the currency of Peru"
        is_named = role.owner.form == "name" and not role.edge.is_unique
        is_had = link.auxiliary == "have" or link.preposition in ("with", "in") or bool(link.verb)
        return is_named and is_had and head.form == "noun" and bool(head.sorts)
    if role.filters or role.rank or is_measured(role):
        return not is_grouped(role) and (bool(head.sorts) or role.rank is None)
    return bool(head.sorts) and (link.auxiliary == "have" or link.preposition == "with")


def _is_the_same_one(role: Things, link: Link) -> bool:
    """Who has "the same manager as Di" has him as a manager."""
    return role.apart_from is not None and role.edge is not None and is_having(link)


def _names_someone(things: Things) -> bool:
    return things.form == "value" and things.edge is not None and holds_names(things.edge)
