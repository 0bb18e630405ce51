"""Whether a route can be the join that a clause leaves unsaid."""

from typing import Final

from ...query.tree import Top
from ..general.nouns import CLASSES, ENDS, PAYMENTS, PLACES, PRICES, ROOMS, SALES
from ..general.verbs import STAYING
from ..lexicon.edges import Edge, Graph, Route, stems_of
from ..lexicon.forms import is_agent, stem, verb_of_agent
from ..lexicon.times import holds_time
from .meaning import (
    COMPOUND,
    IMPLIED,
    NAMED,
    Link,
    Things,
    has_used,
    is_bare,
    is_having,
    is_identity,
    is_value,
)

STAYING_STEMS: Final = frozenset(map(stem, STAYING))
WHEREABOUTS: Final = PLACES | ROOMS
_GENERIC: Final = frozenset("name id description detail title type code status date amount".split())
_PARTS_OF_A_NAME: Final = frozenset({"first", "middle", "last", "given", "family", "full", "name"})
_PAYING: Final = ("sell", "spend", "pay", "earn")
_BETWEEN_PEOPLE: Final = ("for", "with", "under", "to", "by")
TOWARDS: Final = ("to", "into", "onto")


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


def holds_names(column: Edge) -> bool:
    return column.words[-1:] == ["name"] and _PARTS_OF_A_NAME.issuperset(column.words[-2:])


def is_a_group(noun: Things) -> bool:
    """The largest region is not the region of the largest country."""
    edge = noun.edge
    if edge is None or not is_value(noun) or edge.is_unique:
        return False
    return not (holds_names(edge) or is_agent(edge.words))


def is_a_sum_paid(column: Edge, graph: Graph) -> bool:
    """Whether it is the amount of a payment, which "the payment" itself may stand for."""
    own = graph.sort_words.get(column.source, [])[-1:]
    is_amount = [word for word in column.words if word not in own] in (["amount"], ["total"])
    return is_amount and column.type == "number" and not PAYMENTS.isdisjoint(own)


def may_stay(tie: Tie) -> bool:
    """Whether the clause can be about the noun's own row."""
    link, last = tie.link, tie.last
    if tie.role is None and last is not None and holds_names(last):
        is_tie = link.verb is not None or link.auxiliary == "be"
        if is_tie and link.preposition in _BETWEEN_PEOPLE:
            return False  # those who "work for Nancy" are not those whose own name is Nancy
    if last is not None and link.preposition in TOWARDS and _names_the_doer(last, link):
        return False  # what is "reported to Ida" does not have her as its reporter
    is_active = not (link.is_gap or link.preposition or link.auxiliary == "be" or tie.role)
    if last is not None and is_active and not tie.head.sorts and _names_the_doer(last, link):
        return False  # whoever "composed Ida" is no song that she composed
    is_broad = link.verb is not None and link.verb.category == "light"
    if last is not None and link.is_gap and tie.role is None and (last.is_label or is_broad):
        return False  # "the shop that X is in" is not X, nor is "what X owns"
    is_aimed = tie.has_hint and link.preposition in TOWARDS and not link.is_gap
    if is_aimed and last is not None and WHEREABOUTS.intersection(last.words[-1:]):
        # To fly to Texas is not to be there, but what is shipped there has it as `ship_state`.
        is_named = link.verb is not None and link.verb.text in stems_of(last.words[:-1])
        return is_named or not ENDS.isdisjoint(last.words)
    is_goal = tie.has_hint and link.is_gap and link.preposition in TOWARDS
    if is_goal and tie.role is not None and WHEREABOUTS.intersection(tie.role.words[-1:]):
        return not ENDS.isdisjoint(tie.role.words)  # an airport does not fly to its own city
    is_column = tie.tail is not None and tie.tail.form == "noun" and not tie.is_implied
    if is_column and not tie.head.sorts and (is_identity(link) or link.preposition == "of"):
        return False  # "What is the highest price?" does not ask what has it
    is_condition = last is not None or tie.role is not None or tie.rows.form == "unsaid"
    is_stated = link.verb is not None or bool(link.auxiliary)
    is_among = link.preposition in ("of", "among", "out of") and tie.rows.form != "name"
    is_among = is_among or (link.preposition == "in" and is_bare(tie.rows) and not is_stated)
    return is_condition or is_identity(link) or link.preposition == COMPOUND or is_among


def may_cross(tie: Tie, route: Route, met: list[str], graph: Graph) -> bool:
    link, last, role, first = tie.link, tie.last, tie.role, route[0]
    goes_back = last is not None and route[-1].relation == last.relation and route[-1].backward
    goes_out = role is not None and first.relation == role.relation and not first.backward
    if goes_back or goes_out or link.preposition == NAMED:
        return False
    is_owning = link.verb is not None and link.verb.category == "light" and bool(link.verb.nouns)
    if is_owning and tie.head.determiner == "unsaid" and not (first.backward or link.is_gap):
        return False  # those who belong to a team do not own it
    if tie.tail is not None and tie.tail.is_own:
        return False
    if IMPLIED in tie.rows.used and has_used(tie.rows, route[-1].relation, met[-2]):
        return False  # in "bought two books in May", May is not said of anyone's purchases
    if any(edge.is_verb for edge in route):
        is_broad = link.verb is not None and link.verb.text == "broad"
        if is_broad or len(route) > 1 or last is not None or role is not None:
            return False
    if last is None and is_identity(link) and not _is_a_class(tie, route, met, graph):
        return False
    if last is None and role is not None and _is_misowned(tie, role, route, graph.leaving[met[-1]]):
        return False
    if _is_misplaced(tie, route, graph.leaving[met[0]]) or _has_wrong_doer(link, route):
        return False
    if _is_a_share(tie, route, graph) or _is_anothers_time(tie, route, met, graph):
        return False
    if _is_a_list_price(tie, route, graph):
        return False
    is_adjective = tie.is_implied and tie.tail is not None and tie.tail.extreme is not None
    if is_adjective and not (tie.has_hint or _is_its_other_half(route, met, graph)):
        return False  # the largest town is not the one in the largest state
    is_ranking = last is not None and tie.tail is not None and tie.tail.extreme is not None
    is_far_up = len(route) > 1 and not any(edge.backward for edge in route)
    if is_ranking and is_far_up and tie.rows.form == "unsaid" and is_having(link):
        return False  # a show that "had the fewest people" is not one in the smallest town
    is_implied_cell = tie.is_implied and tie.tail is not None and tie.tail.form == "value"
    if is_implied_cell and not (first.backward or first.is_unique or link.verb):
        return False  # "customers in 2023" are not those whose adviser was born then
    return all(edge.is_single for edge in route) or _may_fan_out(tie, route, met)


def _is_misplaced(tie: Tie, route: Route, own: list[Edge]) -> bool:
    """Employees have a country, so those "in Peru" are not those with a customer there."""
    last, verb = tie.last, tie.link.verb
    if last is None or tie.rows.form != "unsaid" or tie.link.preposition != "in":
        return False
    is_where = verb is None or verb.category == "light" or verb.text in STAYING_STEMS
    has_its_own = any(edge.is_value and edge.words == last.words[-1:] for edge in own)
    return is_where and has_its_own and not route[0].is_single and last.type == "text"


def _has_wrong_doer(link: Link, route: Route) -> bool:
    """What "is called" is not the caller, and who "coaches Ada" is not one whom she coaches."""
    first = route[0]
    if link.form == "past" and link.auxiliary == "be" and not link.is_gap:
        return first.backward and _names_the_doer(first, link)
    is_active = link.form in ("s", "base") and not link.preposition
    return is_active and any(
        _names_the_doer(edge, link) and edge.backward == link.is_gap for edge in route
    )


def _names_the_doer(edge: Edge, link: Link) -> bool:
    return link.verb is not None and link.verb.text in map(verb_of_agent, edge.words)


def _is_anothers_time(tie: Tie, route: Route, met: list[str], graph: Graph) -> bool:
    """A trip does not end when its station opened, nor is an album released when it is sold."""
    verb, is_asked = tie.link.verb, tie.role is not None and tie.head.form == "unsaid"
    time = tie.role if is_asked else tie.last if tie.is_implied else None
    if time is None or verb is None or verb.category != "hint" or not holds_time(time):
        return False
    is_parent = route[0].backward if is_asked else not route[-1].backward
    if is_parent and time.source not in graph.nameless:
        return not _is_its_other_half(route, met, graph)
    words = [*time.words, *graph.sort_words[time.source]]
    is_named = verb.text in stems_of(words) or not verb.nouns.isdisjoint(words)
    return len(route) > 1 and not is_named


def _is_a_share(tie: Tie, route: Route, graph: Graph) -> bool:
    """A product's revenue is a part of each order's total, and not the whole of it."""
    if tie.role is not None and tie.head.form == "unsaid":
        amount, is_by_lines = tie.role, route[0].backward
    elif tie.last is not None and tie.rows.form == "unsaid":
        amount, is_by_lines = tie.last, not route[-1].backward
    else:
        return False
    is_sale = amount.type == "number" and not SALES.isdisjoint(graph.sort_words[amount.source])
    return is_sale and is_by_lines and len(route) > 1 and "total" in amount.words


def _is_a_list_price(tie: Tie, route: Route, graph: Graph) -> bool:
    """What Ben "sold" does not come to the price of each product once."""
    verb, price = tie.link.verb, tie.last if tie.is_implied else tie.role
    if verb is None or verb.text not in _PAYING or price is None or price.source in graph.nameless:
        return False
    is_by_sales = not route[-1].backward if tie.is_implied else route[0].backward and len(route) > 1
    return is_by_sales and not PRICES.isdisjoint(price.words)


def _is_a_class(tie: Tie, route: Route, met: list[str], graph: Graph) -> bool:
    """Tracks "are Rock" and an employee "is a professor", but nobody "is team-a"."""
    if tie.link.auxiliary != "be":
        return False
    if tie.rows.form not in ("name", "pronoun"):
        return is_one_to_one(route) and not route[0].is_verb
    if len(route) == 1 and route[0].backward and is_bare(tie.head):  # "What breed is Rex?"
        return route[0].is_unique and not CLASSES.isdisjoint(graph.sort_words[met[0]])
    is_someone = tie.head.determiner == "unsaid" or is_agent(graph.sort_words[met[-1]])
    return all(edge.is_single for edge in route) and not is_someone


def is_one_to_one(route: Route) -> bool:
    return len(route) == 1 and route[0].is_single and route[0].is_unique


def _is_its_other_half(route: Route, met: list[str], graph: Graph) -> bool:
    """As a row of `people` is of an entrepreneur, and a flagship is not of a company."""
    target = graph.sort_words[met[not route[0].backward]]
    return is_one_to_one(route) and not set(route[0].words).isdisjoint(target)


def _is_misowned(tie: Tie, role: Edge, route: Route, theirs: list[Edge]) -> bool:
    """Every table has a name, so "the name of the customer" is not a loan's."""
    said, form = tie.link.preposition, tie.rows.form
    own = role.words[-1:] or ["name"]
    has_its_own = len(role.words) < 2 and any(each.words[-1:] == own for each in theirs)
    if tie.head.form != "unsaid" or (is_one_to_one(route) and not has_its_own):
        return False
    is_amount = role.type == "number" and not role.is_identifier
    is_shared = all(edge.backward for edge in route) and not route[0].is_single
    is_object = (
        said in ("", "to") and tie.link.verb is not None and tie.link.verb.category == "light"
    )
    if is_amount and is_shared and said in ("of", "in"):
        return True  # nor is the area of a town that of its state
    is_anothers = is_shared or route[0].is_unique
    if is_amount and is_object and is_anothers and not tie.link.is_gap:
        return True  # nor are the people who "use" a station the population of its region
    if is_amount and said == COMPOUND and form == "noun" and is_bare(tie.rows):
        return True  # nor is an album's length that of a track
    is_generic = (role.is_unique and not is_amount) or not _GENERIC.isdisjoint(role.words[-1:])
    is_of_noun = form == "noun" and said in ("of", "for", COMPOUND)
    is_of_far_name = form == "name" and said == "of" and len(route) > 1
    return role.is_value and is_generic and (is_of_noun or is_of_far_name)


def _may_fan_out(tie: Tie, route: Route, met: list[str]) -> bool:
    """Whether a clause can be about any one of the many rows that a thing leads to."""
    link, tail, first = tie.link, tie.tail, route[0]
    is_taken = has_used(tie.head, first.relation, met[1])
    if is_taken and not (first.is_single or link.verb or link.auxiliary):
        return False  # it would be about the same rows as the clause before it
    is_ranked = tie.rows.rank is not None or isinstance(tie.rows.base, Top)
    if link.relative == "whose" and is_ranked and tie.rows.filters:
        return False  # "whose last order was in May" ranks each one's own orders
    if tail is None or not tie.is_implied or tie.has_hint:
        return True
    # "The longest album" is not the one with the longest track.
    is_event = len(route) == 1 and tie.last is not None and tie.last.type != "text"
    return is_event and tail.form == "value"
