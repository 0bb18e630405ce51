"""What it costs to take a route for the join that a clause leaves unsaid."""

from typing import Final

from ..general.nouns import BUYERS, ENDS, PLACES, STARTS
from ..general.verbs import EVENTS, PASSING
from ..lexicon.edges import Edge, Graph, Route
from ..lexicon.forms import is_agent, stem
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP, Sense
from ..lexicon.times import is_plain_time
from .doers import has_wrong_end, is_picked_out
from .holders import is_had_and_not_been
from .joins import STAYING_STEMS, TOWARDS, WHEREABOUTS, Tie, may_cross, may_stay
from .meaning import Link, has_used, is_measured
from .rival_routes import cost_of_choice

_EVENTS: Final = frozenset(map(stem, EVENTS))
_ARRIVING: Final = (stem("arrive"), stem("land"))
_LEAVING: Final = (stem("leave"), stem("depart"))
_SENDING: Final = ("ship", stem("deliver"))
_CROSSING: Final = (stem("cross"), stem("traverse"))
_FROM: Final = ("from", "out of")
# These say more than that two things are connected, so a column's name must bear them out.
_MEANS: Final = {"via", "channel", "method"}
_TELLING: Final = {"against": {"opponent", "against"}, "via": _MEANS, "through": _MEANS}


def cost_of_join(tie: Tie, route: Route, met: list[str], graph: Graph) -> int | None:
    """None if the words cannot mean this route, which passes the sorts in `met`."""
    if tie.link.repeat is not None and len(route) + (tie.last is not None) != 1:
        return None
    if not (may_cross(tie, route, met, graph) if route else may_stay(tie)):
        return None
    if has_wrong_end(tie, route, graph) or (not route and is_had_and_not_been(tie, graph)):
        return None
    wording, length = _cost_of_words(tie, route, met, graph), _cost_of_route(tie, route, met, graph)
    if wording is None or length is None:
        return None
    tail, last = tie.tail, tie.last
    is_bare_tally = last is not None and tail is not None and not tail.filters and last.is_tally()
    # "Has a loan" is about the loans themselves before a column that counts them.
    return wording + length + STEP * (is_bare_tally and tail is not None and not is_measured(tail))


def _cost_of_route(tie: Tie, route: Route, met: list[str], graph: Graph) -> int | None:
    if not route:
        return 0
    link, rows = tie.link, tie.rows
    # "Flights to Orn" do not also come from the airport that has them.
    is_taken = has_used(tie.head, route[0].relation, met[1]) and link.auxiliary != "have"
    is_the_best = rows.rank is not None and isinstance(rows.rank.measure, str)
    is_theirs = not is_the_best and has_used(rows, route[-1].relation, met[-2])
    cost = FAR * (is_taken or is_theirs)
    cost += STEP * (tie.is_implied and link.verb is None)
    for at, edge in enumerate(route):
        cost += STEP + STEP * edge.is_transitive
        is_meant = is_picked_out(tie, route, at, graph)
        if not is_meant and _is_special(edge, met[at + (not edge.backward)], link.verb, graph):
            cost += LOOSE + LOOSE * (edge.is_single and edge.is_unique)  # a fleet before a flagship
        # Up to a parent and down to its other children: they need have nothing in common.
        if at and edge.backward and not route[at - 1].backward:
            is_pairing = not graph.pairings.isdisjoint([edge.relation, route[at - 1].relation])
            if not (is_pairing or edge.is_single or tie.has_hint):
                return None
            cost += 0 if is_pairing else STEP
    detour = cost_of_choice(tie, route, met, graph)
    if rows.has_namesakes and all(edge.is_single for edge in route):
        cost -= STEP * (len(route) - 1)  # which is nearer says nothing of which is meant
    return None if detour is None else cost + detour


def _is_special(edge: Edge, target: str, verb: Sense | None, graph: Graph) -> bool:
    """A department's employees are those with its id, rather than the one who manages it."""
    if edge.relation in graph.declared or (verb is not None and verb.text in edge.stems):
        return False
    return graph.has_rival(edge) and set(edge.words).isdisjoint(graph.sort_words[target])


def _cost_of_words(tie: Tie, route: Route, met: list[str], graph: Graph) -> int | None:
    """What it costs to take the link's verb and preposition for these edges."""
    verb, said = tie.link.verb, tie.link.preposition
    if _is_a_crossing(tie.link, route, met, graph):
        return 0 if verb is None else LOOSE
    cost = _cost_of_preposition(tie.link, route[0] if route else tie.last)
    if cost is None:
        return None
    if verb is None:
        is_by_name = said == "by" and tie.rows.form == "name"
        return cost + STEP * (is_by_name and not is_agent(graph.sort_words[met[-1]]))
    if verb.category == "light":
        return cost
    is_active = not (tie.link.is_gap or said or tie.link.auxiliary == "be") and tie.role is None
    if verb.text == stem("sell") and is_active and BUYERS.intersection(graph.sort_words[met[0]]):
        return None
    edges = [*route, *[edge for edge in (tie.last, tie.role) if edge is not None]]
    named = _cost_of_verb(verb, edges, met, graph)
    if named is None and verb.text in STAYING_STEMS and said in ("in", "at"):
        return cost + STEP if any(not WHEREABOUTS.isdisjoint(e.words) for e in edges) else None
    return None if named is None else cost + named


def _is_a_crossing(link: Link, route: Route, met: list[str], graph: Graph) -> bool:
    """What has several places of one kind "goes through" or "crosses" them."""
    verb, said = "" if link.verb is None else link.verb.text, link.preposition
    is_passive = link.form == "past" and said == "by"
    is_said = said == "through" and (not verb or verb in PASSING)
    if len(route) != 1 or not (is_said or (verb in _CROSSING and (is_passive or not said))):
        return False
    is_from_the_place = link.is_gap != is_passive
    is_several = not (route[0].is_unique if is_from_the_place else route[0].is_single)
    is_own = route[0].backward == is_from_the_place
    return (
        is_own
        and is_several
        and not PLACES.isdisjoint(graph.sort_words[met[not is_from_the_place]])
    )


def _cost_of_preposition(link: Link, first: Edge | None) -> int | None:
    said = link.preposition
    if link.verb is not None and link.verb.text in _ARRIVING and said in ("at", "in"):
        said = "to"
    if link.verb is not None and link.verb.text in _LEAVING and not said:
        said = "from"
    words = [] if first is None or first.backward else first.words
    if said in _FROM or said in TOWARDS:
        own, opposite = (STARTS, ENDS) if said in _FROM else (ENDS, STARTS)
        if not own.isdisjoint(words):
            return -LOOSE
        if link.verb is not None and link.verb.text in _SENDING and said in _FROM:
            return None  # only a column such as `origin` says that; `ship_country` is where it goes
        return 0 if opposite.isdisjoint(words) else None
    is_passing = said == "through" and link.verb is not None and link.verb.text in PASSING
    return 0 if is_passing or said not in _TELLING or _TELLING[said].intersection(words) else None


def _cost_of_verb(verb: Sense, edges: list[Edge], met: list[str], graph: Graph) -> int | None:
    stems = {"cost", "price"} if verb.text == "cost" else {verb.text}
    if any(not stems.isdisjoint(edge.stems) for edge in edges):
        return 0
    if any(verb.text in graph.sort_stems[sort] for sort in met):
        return SLIGHT + 1
    if len(met) > 1 and any(verb.text in graph.sort_stems[sort] for sort in graph.nameless):
        return None  # to register for a course is not to attend it, where attendance has a table
    if any(not verb.nouns.isdisjoint(_own_words(edge, graph)) for edge in edges):
        return LOOSE
    if verb.text in _EVENTS and any(is_plain_time(edge, graph) for edge in edges):
        return STEP
    is_typical = any(not verb.nouns.isdisjoint(graph.sort_words[sort]) for sort in met)
    return STEP + SLIGHT if is_typical and not any(edge.is_verb for edge in edges) else None


def _own_words(edge: Edge, graph: Graph) -> list[str]:
    """A `product_line` is not more about selling than any other column of a product."""
    is_prefixed = edge.is_value and edge.words[:1] == graph.sort_words.get(edge.source, [])[-1:]
    return edge.words[1:] if is_prefixed and edge.type == "text" and edge.words[1:] else edge.words
