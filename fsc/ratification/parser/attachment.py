"""Attach a clause to a noun phrase. Each way to do so gives the new phrase and its cost."""

from dataclasses import replace
from typing import Final

from ...query.tree import Both, Name, Top
from ..lexicon.edges import Edge, Graph
from ..lexicon.forms import verb_of_agent
from ..lexicon.senses import STEP, Sense
from ..lexicon.times import is_plain_time
from .conditions import Attached, Condition, Conditions, restricted
from .holders import folds_in, is_summed_up
from .meaning import (
    COMPOUND,
    NAMED,
    NO_LINK,
    RANKED_BY,
    Clause,
    Link,
    Things,
    is_bare,
    is_identity,
    is_measured,
    is_value,
    names_a_relation,
    role_of,
)
from .occasions import Occasions
from .quantities import Quantities
from .queries import followed
from .roles import Roles, filled
from .ways import direction

_OF_A_SUM: Final = ("on", "for", "to", "at")


class Attachment:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.conditions = Conditions(graph)
        self.queries = self.conditions.queries
        self.quantities = Quantities(graph, self.conditions)
        self._occasions = Occasions(graph, self.queries)
        self._roles = Roles(graph, self.conditions)

    def attach(self, head: Things, clause: Clause) -> Attached:
        link, other = clause.link, clause.other
        if head.options:
            return self._to_each(head, clause)
        if link.when is not None:
            return self._at_the_latest(head, clause, link.when)
        if clause.test is not None:
            return [] if head.needs_noun else self.quantities.tested(head, link, clause.test)
        if any(each.test is not None for each in clause.options):
            return self.quantities.tested_either(head, clause.options)
        if clause.rank is not None:
            return self.quantities.ranked(head, clause.rank)
        is_called = link.preposition == NAMED and not head.sorts.isdisjoint(self.graph.declared)
        if is_called and other is not None and other.has_twins:
            return []  # "a town called X" is any that is, which the cell's reading gives
        if other is not None and link.preposition == RANKED_BY:
            return self.quantities.ranked_by(head, other)
        if head.needs_noun or (
            other is not None and other.needs_noun and not _is_its_noun(head, link)
        ):
            return filled(head, clause)
        if other is not None and other.needs_noun and other.form == "name":
            clause = clause._replace(other=other._replace(needs_noun=False))
        if link.negated and head.owner and self._occasions.attach(head.owner, clause) is not None:
            return []  # what a shared value lacks is not what one of its rows lacks
        if head.edge is not None and is_summed_up(head):
            return self._after_a_sum(head, head.edge, clause)
        if head.edge is not None and not _describes_its_holder(head, clause):
            found = self._roles.attach(head, clause)
            is_closing = (
                not head.is_closed and link.preposition in ("of", "for", COMPOUND) and bool(found)
            )
            if is_value(head) or head.form == "value" or is_closing:
                return found
            return found + self._to_things(head, clause)
        if not head.sorts and names_a_relation(link):
            return self._to_things(head, clause) or self._asking_for_value(clause)
        if not head.sorts and not head.filters and link.verb and link.verb.category == "hint":
            return self._to_things(head, clause) + self._asking_for_agent(link.verb, clause)
        return self._to_things(head, clause)

    def are_neighbours(self, first: Things, second: Things) -> bool:
        edges = [edge for sort in second.sorts for edge in self.graph.leaving.get(sort, [])]
        return any(first.sorts <= edge.targets for edge in edges if first.sorts)

    def members_of(self, sort: str) -> set[str]:
        """The sorts that refer to this one."""
        return {each for edge in self.graph.leaving[sort] if edge.backward for each in edge.targets}

    def _at_the_latest(self, head: Things, clause: Clause, when: Sense) -> Attached:
        """Who "last ordered X" placed the latest of the orders of X."""
        if not is_bare(head) or clause.other is None or is_measured(clause.other):
            return []
        verb, graph = clause.link.verb, self.graph
        named = {sort for sort in graph.declared if verb and verb.text in graph.sort_stems[sort]}
        undated = clause._replace(link=clause.link._replace(when=None))
        return [
            (dated, cost + STEP * (not is_plain_time(edge, self.graph)))
            for things, cost in self._to_things(head, undated)
            for edge, is_turned, _ in when.measures
            if not is_turned and things.filters and edge.source in (named or graph.nameless)
            for dated in self._occasions.at_an_extreme(things, edge, when.text == "lowest")
        ]

    def _after_a_sum(self, head: Things, role: Edge, clause: Clause) -> Attached:
        """What is said of the orders of "buyers who spent over 200" must narrow that sum."""
        other = clause.other
        column = None if other is None else other.edge
        sorts = {column.source} if column else set() if other is None else set(other.sorts)
        if role.source in sorts - head.sorts and other is not None and not is_measured(other):
            return [(things, 0) for things in self._occasions.attach(head, clause) or []]
        return self._to_things(head, clause)

    def _to_each(self, head: Things, clause: Clause) -> Attached:
        each = [self.attach(option, clause) for option in head.options]
        if not all(each):
            return []
        others = [_cheapest(attached)[0] for attached in each[1:]]
        return [(head._replace(options=(first, *others)), cost) for first, cost in each[0]]

    def _to_things(self, head: Things, clause: Clause) -> Attached:
        timed = self._occasions.attach(head, clause)
        if timed is not None:
            return [(things, 0) for things in timed]
        if _narrows_the_last_ranking(head, clause):
            return []
        found = self.conditions.of(head, clause)
        if head.sorts and head.edge is None and all(each.is_single for each in found):
            spread = self._spread(head, clause)
            if spread:
                return spread
        found = [each for each in found if not _belongs_in_the_sum(head, clause.link, each)]
        found = [self._among_its_own(head, clause.link, each) for each in found]
        return [(things, each.cost) for each in found for things in restricted(head, each)]

    def _among_its_own(self, head: Things, link: Link, condition: Condition) -> Condition:
        """The Italian supplier with "the dearest product" has the dearest of Italian ones."""
        filter = condition.filter
        if filter is None or not isinstance(filter.query, Top) or isinstance(head.base, Name):
            return condition
        is_had = link.auxiliary == "have" or link.preposition == "with" or link.verb is not None
        is_owned = all(hop.backward and not hop.repeat for hop in filter.hops)
        is_narrowed = bool(head.filters) or head.is_closed or head.form == "pronoun"
        own = self.queries.of(head) if is_had and is_owned and is_narrowed else None
        if own is None or link.is_gap or is_measured(head):
            return condition
        top = replace(filter.query, source=Both(followed(own, filter.hops), filter.query.source))
        return condition._replace(filter=filter._replace(query=top))

    def _spread(self, head: Things, clause: Clause) -> Attached:
        """No track is both Rock and Jazz, so "Rock and Jazz tracks" are two sets of tracks."""
        other = clause.other
        if other is None or other.joiner in ("", "or") or clause.link.negated:
            return []
        if other.joiner == "but_not" and any(each.form != "name" for each in other.options):
            return []
        each = [self.attach(head, clause._replace(other=option)) for option in other.options]
        if not all(each):
            return []
        best = [_cheapest(attached) for attached in each]
        options = tuple([things for things, _ in best])
        return [(Things(head.sorts, options=options, joiner=other.joiner), best[0][1])]

    def _asking_for_value(self, clause: Clause) -> Attached:
        """ "Who composed X?" asks for a cell of X's."""
        verb = clause.link.verb
        found = None if verb is None or clause.link.negated else direction(clause.link, True)
        if verb is None or found is None or not found[0]:
            return []
        other = clause.other
        if other is not None and other.form == "value" and other.edge and not other.edge.is_label:
            return []  # whoever "handles Ida" does not handle the tickets that she reported
        is_of_each = other is not None and is_measured(other)  # "composed the most songs"
        attach = self._roles.attach if is_of_each else self._roles.owned
        said = Clause(Link(auxiliary="have") if is_of_each else Link(preposition="of"), other)
        return [
            (things, cost + found[1])
            for edge in self.graph.by_relation.get((verb.text, False), [])
            if edge.is_value
            for things, cost in attach(role_of(edge), said)
        ]

    def _asking_for_agent(self, verb: Sense, clause: Clause) -> Attached:
        """ "Who wrote X?" asks for its composer, if that is who is said to write."""
        link, other = clause.link, clause.other
        is_active = link.form in ("past", "s") and link._replace(verb=None, form="") == NO_LINK
        if other is None or other.form != "name" or not is_active:
            return []
        return [
            (things, cost + STEP)
            for sort in sorted(other.sorts)
            for edge in self.graph.leaving.get(sort, [])
            if edge.is_value and edge.words and edge.words[-1] in verb.nouns
            if edge.type == "text" and verb_of_agent(edge.words[-1])
            for things, cost in self._roles.owned(
                role_of(edge), Clause(Link(preposition="of"), other)
            )
        ]


def _cheapest(attached: Attached) -> tuple[Things, int]:
    return min(attached, key=lambda way: way[1])


def _belongs_in_the_sum(head: Things, link: Link, condition: Condition) -> bool:
    """Who "spent the most on lamps" is not the biggest spender of those who bought one."""
    hops = () if condition.filter is None else condition.filter.hops
    is_run_on = link == Link(preposition=link.preposition) and link.preposition in _OF_A_SUM
    return is_run_on and bool(hops) and hops[0].backward and "sum" in folds_in(head)


def _narrows_the_last_ranking(head: Things, clause: Clause) -> bool:
    """The planet "with the biggest moon in X" need not have the biggest of all."""
    is_a_place = clause.link == Link(preposition="in") and not is_bare(clause.other or head)
    return is_a_place and bool(head.filters) and isinstance(head.filters[-1].query, Top)


def _describes_its_holder(role: Things, clause: Clause) -> bool:
    """ "Female managers" are not the managers of women."""
    cells = () if clause.other is None else clause.other.options or (clause.other,)
    columns = [each.edge for each in cells if each.form == "value" and is_value(each)]
    is_own = bool(columns) and all(each and each.source in role.sorts for each in columns)
    return is_own and clause.link.preposition == COMPOUND and not is_value(role)


def _is_its_noun(head: Things, link: Link) -> bool:
    """Whether "7" can be meant here, as it is in "room 7"."""
    return is_bare(head) and is_identity(link) and not link.auxiliary
