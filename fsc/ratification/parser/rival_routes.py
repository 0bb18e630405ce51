"""Choose among the routes between two sorts: the plain one before one through a role."""

from ..general.nouns import PLACES
from ..lexicon.edges import Edge, Graph, Route
from ..lexicon.senses import FAR, LOOSE, STEP, Sense
from .joins import Tie, is_one_to_one
from .meaning import is_counted


def cost_of_choice(tie: Tie, route: Route, met: list[str], graph: Graph) -> int | None:
    """What it costs to take this route, and not another between the same sorts."""
    verb, routes = tie.link.verb, graph.routes(met[0], met[-1])
    has_role = _passes_a_role(route, met, verb, graph)
    if _is_not_the_owner(tie, route, met, graph):
        return None
    if len(route) == 1:
        is_broad = verb is not None and verb.text == "broad" and not verb.nouns
        is_a_seat = not PLACES.isdisjoint(route[0].words)
        if is_broad and has_role and is_a_seat and is_one_to_one(route):
            return None  # the stations that a company "serves" are not its `headquarters`
        is_coming = verb is not None and verb.category == "light" and tie.link.preposition == "to"
        is_active = tie.link.auxiliary != "be" and not tie.link.is_gap
        if has_role and is_coming and is_active and route[0].backward:
            return None  # nor are those who "came to" a show its curator
        return (STEP + LOOSE) * _is_bypassed(route[0], met, verb, graph)
    shortest = routes[0][0]
    has_just_one = len(shortest) == 1 and shortest[0].is_single
    if has_just_one and not route[0].backward and tie.tail is None and is_counted(tie.rows):
        return None  # a tunnel has one region, however many its line has
    plain = [(a, b) for a, b in routes if len(a) == 1 or _is_through_pairs(a, b, graph)]
    has_plainer = has_role and not _is_through_pairs(route, met, graph)
    has_plainer = has_plainer and any(not _passes_a_role(a, b, verb, graph) for a, b in plain)
    return FAR * has_plainer + LOOSE * (len(route) > len(shortest) and not tie.has_hint)


def _is_not_the_owner(tie: Tie, route: Route, met: list[str], graph: Graph) -> bool:
    """Where a thing has a link for its owner, nobody else "owns" it."""
    link = tie.link
    if link.verb is None or link.verb.category != "light" or not link.verb.nouns or link.is_gap:
        return False
    is_passive = link.preposition == "by"
    owned, first = (met[0], route[0]) if is_passive else (met[-1], route[-1])
    edges = [edge for edge in graph.leaving[owned] if not edge.backward]
    owners = [edge.relation for edge in edges if not link.verb.nouns.isdisjoint(edge.words)]
    return bool(owners) and (first.relation not in owners or len(route) > 1)


def _passes_a_role(route: Route, met: list[str], verb: Sense | None, graph: Graph) -> bool:
    """A line's stations are its stops, rather than its operator's `headquarters`."""
    return any(
        edge.relation not in graph.declared
        and (verb is None or verb.text not in edge.stems)
        and graph.is_a_role(edge, met[at + (not edge.backward)])
        for at, edge in enumerate(route)
    )


def _is_bypassed(edge: Edge, met: list[str], verb: Sense | None, graph: Graph) -> bool:
    """Those on a project are those that a table pairs with it, rather than the one who leads it."""
    target = graph.sort_words[met[not edge.backward]]
    is_said = verb is not None and (
        verb.text in edge.stems or not verb.nouns.isdisjoint(edge.words)
    )
    if is_said or edge.relation in graph.declared or not set(edge.words).isdisjoint(target):
        return False
    return met[0] != met[1] and any(
        _is_through_pairs(route, via, graph)
        for route, via in graph.routes(met[0], met[1])
        if all(each.relation != edge.relation for each in route)
    )


def _is_through_pairs(route: Route, met: list[str], graph: Graph) -> bool:
    is_in_and_out = len(route) == 2 and route[0].backward and not route[1].backward
    return is_in_and_out and met[1] in graph.nameless
