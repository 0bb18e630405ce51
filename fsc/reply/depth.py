"""Whether an answer that is one hop away hides more that lies deeper."""

from ..facts.name_sets import NameSet
from ..generation.answering import what_it_gives
from ..generation.set_walk import SetWalk
from ..query.intent import PathQuestion, path_query
from ..query.paths import Transition, hop_text
from ..query.tree import Follow, Query
from ..regions.plans import NO_LIMIT
from ..regions.set_moves import leading_to, reached
from ..regions.space import Space


def single_hop(path: str, space: Space) -> Transition | None:
    """The one hop that `path` is. Not one along a key, which leads to a row and on to its key."""
    compiled = space.path(path)
    if not compiled.is_one_way or compiled.is_transitive:
        return None
    hop, tables = compiled.transitions[0][0], space.knowledge.facts.kind_info.values()
    return None if any(hop.relation in info.key for info in tables) else hop


def has_more_deeper(question: PathQuestion, things: list[str], space: Space) -> bool:
    hop = single_hop(question.path, space)
    if hop is None or question.target is not None:
        return False
    known, has_more = set(things), False
    for links in space.opened(space.hop(hop.relation, hop.backward).blade):
        if things and all(links.joins(thing, question.subject) for thing in things):
            return False  # a mutual relation, such as a border, has no "deeper"
        for thing in things:
            targets = links.targets(thing)
            onward = [] if targets is None else targets.names
            has_more = has_more or any(n not in known and n != question.subject for n in onward)
    return has_more


def set_has_more_deeper(query: Follow, walk: SetWalk) -> bool:
    plan = walk.plan
    if single_hop(query.path, plan.space) is None:
        return False
    sources, things = walk.things_of(query.source), walk.things_of(query)
    route = plan.route(query.path, NO_LIMIT)
    onward = NameSet(things.table, reached(plan.space, route, things.numbers))
    if not len(onward.without(things).without(sources)):
        return False
    return len(things.without(leading_to(plan.space, route, sources))) > 0  # or it is mutual


def deeper_yes(question: PathQuestion, space: Space) -> Query | None:
    """A yes/no question of one hop, asked again at any depth, if then the answer is yes."""
    hop = single_hop(question.path, space)
    if hop is None or question.target is None or question.target == question.subject:
        return None
    if what_it_gives(path_query(question.subject, question.path, question.target, False), space):
        return None  # only the caller's limits kept it out
    path = hop_text(hop.relation, hop.backward, repeated=True)
    query = path_query(question.subject, path, question.target, question.leave_out)
    return query if what_it_gives(query, space) else None
