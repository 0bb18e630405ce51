"""Judge one route as the join that a clause leaves unsaid: whether it can be, and what it costs."""

from typing import Final

from ..general.nouns import ENDS, PLACES, ROOMS, STARTS
from ..general.verbs import EVENTS, PASSING, STAYING
from ..lexicon.edges import Edge, Graph, Route
from ..lexicon.forms import is_agent, stem
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP, Sense
from ..lexicon.times import is_plain_time
from .meaning import COMPOUND, IMPLIED, NAMED, Link, Things, is_bare, is_identity, is_measured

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


class Tie:
    """`link` ties `head` to `rows`, or to their `tail`. With a `role`, `head` is its owner."""

    def __init__(
        self, head: Things, link: Link, rows: Things, tail: Things | None, role: Edge | None
    ) -> None:
        self.head = head
        self.link = link
        self.rows = rows
        self.tail = tail
        self.role = role
        self.last = None if tail is None else tail.edge
        self.is_implied = tail is not None and tail.determiner == "unsaid"
        self.has_hint = link.verb is not None and link.verb.category == "hint"


def cost_of_join(tie: Tie, route: Route, met: list[str], graph: Graph) -> int | None:
    """None if the words cannot mean this route, which passes the sorts in `met`."""
    if tie.link.repeat is not None and len(route) + (tie.last is not None) != 1:
        return None
    if not (_may_cross(tie, route, met, graph) if route else _may_stay(tie)):
        return None
    wording, length = _cost_of_words(tie, route, met, graph), _cost_of_route(tie, route, met, graph)
    if wording is None or length is None:
        return None
    tail, last = tie.tail, tie.last
    is_bare_tally = last is not None and tail is not None and not tail.filters and last.is_tally()
    # "Has a loan" is about the loans themselves before a column that counts them.
    return wording + length + STEP * (is_bare_tally and tail is not None and not is_measured(tail))


def holds_names(column: Edge) -> bool:
    return column.words[-1:] == ["name"] and _PARTS_OF_A_NAME.issuperset(column.words[-2:])


def _may_stay(tie: Tie) -> bool:
    """Whether the clause can be about the noun's own row."""
    link, last = tie.link, tie.last
    if tie.role is None and last is not None and holds_names(last):
        is_tie = link.verb is not None or link.auxiliary == "be"
        if is_tie and link.preposition in _BETWEEN_PEOPLE:
            return False  # those who "work for Nancy" are not those whose own name is Nancy
    is_column = tie.tail is not None and tie.tail.form == "noun" and not tie.is_implied
    if is_column and not tie.head.sorts and (is_identity(link) or link.preposition == "of"):
        return False  # "What is the highest price?" does not ask what has it
    is_condition = last is not None or tie.role is not None or tie.rows.form == "unsaid"
    is_stated = link.verb is not None or bool(link.auxiliary)
    is_among = link.preposition in ("of", "among", "out of") and tie.rows.form != "name"
    is_among = is_among or (link.preposition == "in" and is_bare(tie.rows) and not is_stated)
    return is_condition or is_identity(link) or link.preposition == COMPOUND or is_among


def _may_cross(tie: Tie, route: Route, met: list[str], graph: Graph) -> bool:
    link, last, role, first = tie.link, tie.last, tie.role, route[0]
    goes_back = last is not None and route[-1].relation == last.relation and route[-1].backward
    goes_out = role is not None and first.relation == role.relation and not first.backward
    if goes_back or goes_out or link.preposition == NAMED:
        return False
    if IMPLIED in tie.rows.used and route[-1].relation in tie.rows.used:
        return False  # in "bought two books in May", May is not said of anyone's purchases
    if any(edge.is_verb for edge in route):
        is_broad = link.verb is not None and link.verb.text == "broad"
        if is_broad or len(route) > 1 or last is not None or role is not None:
            return False
    if last is None and is_identity(link) and not _is_a_class(tie, route, met, graph):
        return False
    if last is None and role is not None and _is_misowned(tie, role, route, graph.leaving[met[-1]]):
        return False
    is_adjective = tie.is_implied and tie.tail is not None and tie.tail.extreme is not None
    if is_adjective and not (tie.has_hint or _is_its_other_half(route, met, graph)):
        return False  # the largest town is not the one in the largest state
    is_implied_cell = tie.is_implied and tie.tail is not None and tie.tail.form == "value"
    if is_implied_cell and not (first.backward or first.is_unique or link.verb):
        return False  # "customers in 2023" are not those whose adviser was born then
    return all(edge.is_single for edge in route) or _may_fan_out(tie, route)


def _is_a_class(tie: Tie, route: Route, met: list[str], graph: Graph) -> bool:
    """Tracks "are Rock" and an employee "is a professor", but nobody "is team-a"."""
    if tie.link.auxiliary != "be":
        return False
    if tie.rows.form != "name":
        return _is_one_to_one(route)
    is_someone = tie.head.determiner == "unsaid" or is_agent(graph.sort_words[met[-1]])
    return all(edge.is_single for edge in route) and not is_someone


def _is_one_to_one(route: Route) -> bool:
    return len(route) == 1 and route[0].is_single and route[0].is_unique


def _is_its_other_half(route: Route, met: list[str], graph: Graph) -> bool:
    """As a row of `people` is of an entrepreneur, and a flagship is not of a company."""
    target = graph.sort_words[met[not route[0].backward]]
    return _is_one_to_one(route) and not set(route[0].words).isdisjoint(target)


def _is_misowned(tie: Tie, role: Edge, route: Route, theirs: list[Edge]) -> bool:
    """Every table has a name, so "the name of the customer" is not a loan's."""
    said, form = tie.link.preposition, tie.rows.form
    own = role.words[-1:] or ["name"]
    has_its_own = len(role.words) < 2 and any(each.words[-1:] == own for each in theirs)
    if tie.head.form != "unsaid" or (_is_one_to_one(route) and not has_its_own):
        return False
    is_amount = role.type == "number" and not role.is_identifier
    is_shared = all(edge.backward for edge in route) and not route[0].is_single
    if is_amount and is_shared and said in ("of", "in"):
        return True  # nor is the area of a town that of its state
    is_generic = (role.is_unique and not is_amount) or not _GENERIC.isdisjoint(role.words[-1:])
    is_of_noun = form == "noun" and said in ("of", "for", COMPOUND)
    is_of_far_name = form == "name" and said == "of" and len(route) > 1
    return role.is_value and is_generic and (is_of_noun or is_of_far_name)


def _may_fan_out(tie: Tie, route: Route) -> bool:
    """Whether a clause can be about any one of the many rows that a thing leads to."""
    link, tail, first = tie.link, tie.tail, route[0]
    if first.relation in tie.head.used and not (first.is_single or link.verb or link.auxiliary):
        return False  # it would be about the same rows as the clause before it
    if tail is None or not tie.is_implied or tie.has_hint:
        return True
    # "The longest album" is not the one with the longest track.
    is_event = len(route) == 1 and tie.last is not None and tie.last.type != "text"
    return is_event and tail.form == "value"


def _cost_of_route(tie: Tie, route: Route, met: list[str], graph: Graph) -> int | None:
    if not route:
        return 0
    link, rows = tie.link, tie.rows
    # "Flights to Orn" do not also come from the airport that has them.
    is_taken = route[0].relation in tie.head.used and link.auxiliary != "have"
    cost = FAR * (is_taken or route[-1].relation in rows.used)
    cost += STEP * (tie.is_implied and link.verb is None)
    for at, edge in enumerate(route):
        cost += STEP + STEP * edge.is_transitive
        if _is_special(edge, met[at + (not edge.backward)], link.verb, graph):
            cost += LOOSE + LOOSE * (edge.is_single and edge.is_unique)  # a fleet before a flagship
        # Up to a parent and down to its other children: they need have nothing in common.
        if at and edge.backward and not route[at - 1].backward:
            is_pairing = edge.relation in graph.declared or route[at - 1].relation in graph.declared
            if not (is_pairing or edge.is_single or tie.has_hint):
                return None
            cost += 0 if is_pairing else STEP
    is_detour = len(route) > len(graph.routes(met[0], met[-1])[0][0])
    cost += LOOSE * (is_detour and not tie.has_hint)
    if rows.has_namesakes and all(edge.is_single for edge in route):
        cost -= STEP * (len(route) - 1)  # which is nearer says nothing of which is meant
    return cost


def _is_special(edge: Edge, target: str, verb: Sense | None, graph: Graph) -> bool:
    """A department's employees are those with its id, rather than the one who manages it."""
    if edge.relation in graph.declared or (verb is not None and verb.text in edge.stems):
        return False
    return graph.has_rival(edge) and set(edge.words).isdisjoint(graph.sort_words[target])


def _cost_of_words(tie: Tie, route: Route, met: list[str], graph: Graph) -> int | None:
    """What it costs to take the link's verb and preposition for these edges."""
    verb, said = tie.link.verb, tie.link.preposition
    cost = _cost_of_preposition(tie.link, route[0] if route else tie.last)
    if cost is None:
        return None
    if verb is None:
        is_by_name = said == "by" and tie.rows.form == "name"
        return cost + STEP * (is_by_name and not is_agent(graph.sort_words[met[-1]]))
    if verb.category == "light":
        return cost
    edges = [*route, *[edge for edge in (tie.last, tie.role) if edge is not None]]
    named = _cost_of_verb(verb, edges, met, graph)
    if named is None and verb.text in _STAYING and said in ("in", "at"):
        return cost + STEP if any(not _PLACES.isdisjoint(e.words) for e in edges) else None
    return None if named is None else cost + named


def _cost_of_preposition(link: Link, first: Edge | None) -> int | None:
    said = link.preposition
    words = [] if first is None or first.backward else first.words
    if said in _FROM or said in _TO:
        own, opposite = (STARTS, ENDS) if said in _FROM else (ENDS, STARTS)
        if not own.isdisjoint(words):
            return -LOOSE
        return 0 if opposite.isdisjoint(words) else None
    is_passing = said == "through" and link.verb is not None and link.verb.text in PASSING
    return 0 if is_passing or said not in _TELLING or _TELLING[said].intersection(words) else None


def _cost_of_verb(verb: Sense, edges: list[Edge], met: list[str], graph: Graph) -> int | None:
    if any(verb.text in edge.stems for edge in edges):
        return 0
    if any(verb.text in graph.sort_stems[sort] for sort in met):
        return SLIGHT + 1
    if any(not verb.nouns.isdisjoint(edge.words) for edge in edges):
        return LOOSE
    if verb.text in _EVENTS and any(is_plain_time(edge, graph) for edge in edges):
        return STEP
    is_typical = any(not verb.nouns.isdisjoint(graph.sort_words[sort]) for sort in met)
    return STEP + SLIGHT if is_typical and not any(edge.is_verb for edge in edges) else None
