"""Attach a clause to a role. It may say what fills the role, who has it, or what a group shares."""

from decimal import Decimal

from ...facts.schema import PLAIN
from ...query.tree import TEXT_TESTS
from ..general.nouns import EXTREMES
from ..lexicon.edges import Edge, Graph, is_had
from ..lexicon.forms import is_agent, verb_of_agent
from ..lexicon.senses import FAR, LOOSE, SLIGHT, STEP
from .conditions import Attached, Condition, Conditions, restricted
from .joins import holds_names, is_a_group
from .meaning import (
    COMPOUND,
    INDIRECT,
    NAMED,
    OF_PARTS,
    Clause,
    Filter,
    Link,
    Things,
    combined,
    is_bare,
    is_counted,
    is_grouped,
    is_having,
    is_identity,
    is_measured,
    is_value,
    names_a_relation,
    narrowed,
    negated,
    role_of,
)
from .queries import role_hops, turned
from .ways import direction

_BOUNDS = ("<", "<=", ">", ">=")
_FILLING = ("", "of", "as", "at", "in", COMPOUND, NAMED)


def filled(head: Things, clause: Clause) -> Attached:
    """ "Whose country is Peru", "the state of Utah": the clause says what fills the role."""
    link, other = clause.link, clause.other
    if other is None or head.owner is None or link.is_gap or is_measured(head):
        return []
    if head.is_closed and not link.negated:
        return []
    options = other.options or (other,)
    if all(each.form == "value" and each.edge is head.edge for each in options):
        is_said = link.verb is None or link.verb.category == "light"
        if not is_said or link.preposition not in _FILLING:
            return []
        filters = [combined("all", list(each.filters)) for each in options]
    elif all(each.form == "name" for each in options) and _may_be_named(head, link, other):
        filters = [Filter("in", query=each.base) for each in options]
    else:
        return []
    head = head._replace(needs_noun=False)
    if link.negated and link.preposition == "as" and head.edge and not head.edge.is_single:
        return []  # to speak a language other than Dutch is not to lack Dutch
    if link.negated:
        return [(narrowed(head, negated(combined("any", filters))), 0)]
    if other.joiner in ("", "or"):
        return [(narrowed(head, combined("any", filters))._replace(form="value"), -SLIGHT)]
    each = tuple([narrowed(head, filter)._replace(form="value") for filter in filters])
    return [(Things(head.sorts, options=each, joiner=other.joiner, form="value"), 0)]


def _may_be_named(head: Things, link: Link, name: Things) -> bool:
    is_open = head.owner is not None and head.owner.form == "unsaid" and not is_value(head)
    fits = PLAIN in head.sorts or not head.sorts or not head.sorts.isdisjoint(name.sorts)
    is_among = link.verb is not None and link.verb.category == "light" and not link.preposition
    return is_open and fits and (is_identity(link) or is_among)


def _as_a_sum(head: Things, clause: Clause) -> Clause | None:
    """A file that "has more than 150 lines" may have them in all, or in one of its functions."""
    link, other = clause.link, clause.other
    if other is None or other.edge is None or len(other.filters) != 1 or head.is_closed:
        return None
    test = other.filters[0]
    is_had = link.auxiliary == "have" and link.verb is None and not link.negated
    if not (is_had and is_a_group(head) and other.edge.is_tally() and test.op in _BOUNDS):
        return None
    if not isinstance(test.value, Decimal):
        return None
    total = role_of(other.edge)._replace(fold="sum", bound=((test.op, test.value),))
    return clause._replace(other=total)


def _counts_its_own(role: Things, clause: Clause) -> bool:
    """The employees that a manager "has" are those whose manager she is."""
    link, other, edge = clause.link, clause.other, role.edge
    if other is None or edge is None or edge.backward or not edge.is_single:
        return False
    if edge.source not in role.sorts:  # and what a buyer "spent" is the sum of her orders
        is_most = other.extreme is not None and other.extreme.by_frequency
        if other.edge is None:
            return is_having(link) and is_measured(other) and other.sorts == {edge.source}
        return other.edge.source == edge.source and is_value(other) and bool(is_most or other.fold)
    is_them = other.edge is None and other.sorts == role.sorts
    return is_having(link) and is_them and (is_measured(other) or link.negated)


def _is_lacked_by_a_group(head: Things, link: Link) -> bool:
    """An assignee with no bugs has none, rather than one ticket that is no bug."""
    edge, is_had = head.edge, is_having(link) and not link.is_gap
    is_shared = edge is not None and not (edge.is_unique or edge.is_label or head.is_closed)
    return is_shared and link.negated and not is_identity(link) and (is_value(head) or is_had)


class Roles:
    def __init__(self, graph: Graph, conditions: Conditions) -> None:
        self._graph = graph
        self._conditions = conditions

    def attach(self, head: Things, clause: Clause) -> Attached:
        link, other, edge = clause.link, clause.other, head.edge
        assert edge is not None and head.owner is not None
        if link == Link(preposition="on") and not edge.backward and edge.words[-1:] == ["on"]:
            return []  # "the dependencies on X" are not those that X has
        if head.is_closed and link.preposition == "of" and other is not None and other.edge is edge:
            return []  # "Ada's friends of friends" are not her friends who have friends
        found = filled(head, clause)
        names_owner = link.preposition in ("of", "for", COMPOUND) or (link.is_gap and not link.verb)
        if not is_value(head):
            if _counts_its_own(head, clause):
                return found + self._grouped(head, clause)
            column = None if other is None or not is_value(other) else other.edge
            is_of_row = column is not None and column.source in {edge.source} - head.sorts
            if is_of_row or (not head.is_closed and (names_owner or not is_identity(link))):
                extra = 0 if names_owner else LOOSE
                found += [(things, cost + extra) for things, cost in self.owned(head, clause)]
            return found
        if head.form == "value" or (edge.is_open and not names_owner):
            return found
        if other is not None and edge.words and not link.negated and _is_its_own_name(head, other):
            return [(narrowed(head, *other.filters), 0)]
        groups = self._grouped(head, clause)
        if groups or is_grouped(head):
            return found + groups
        summed = _as_a_sum(head, clause)
        if summed is not None:  # it ties with the bound on each row, and is refused if they differ
            of_rows = self.owned(head, clause)
            least = min([cost for _, cost in of_rows], default=0)
            return found + of_rows + [(each, least) for each, _ in self._grouped(head, summed)]
        # "Which columns of X are tested?" is not about X.
        is_settled = head.owner.form == "name" and not edge.is_single
        return found if is_settled else found + self.owned(head, clause)

    def owned(self, head: Things, clause: Clause) -> Attached:
        """The clause is about whatever has this role: "the capital of Peru"."""
        owner, edge = head.owner, head.edge
        assert owner is not None and edge is not None
        clause = _without_own_verb(clause, edge)
        link, other = clause.link, clause.other
        if other is not None and other.edge is edge and is_value(other) and not other.is_closed:
            return []
        if _is_lacked_by_a_group(head, link):
            return []
        is_unsaid = other is not None and other.determiner == "unsaid"
        if is_unsaid and other and other.is_own and not (head.is_closed or edge.is_label):
            return []  # the owners who are "over 10" are not those of the pets that are
        is_adjective = is_unsaid and other and other.extreme
        if is_adjective and is_identity(link) and is_a_group(head):
            return []
        if other is not None and self._is_someone_else(head, link, other):
            return []  # "How old is Ida?" does not ask about the pet that she owns
        if other is not None and head.is_closed and _restates_owner(other, link, edge):
            return []
        if other is not None and _stands_for_rows(other, link, head):
            assert other.owner is not None
            filled_in = narrowed(other.owner, Filter("leads", role_hops(other)))
            rows = self.owned(head, clause._replace(other=filled_in))
            return [(things, cost + STEP) for things, cost in rows]
        if other is not None and other.joiner in ("both", "but_not") and not link.negated:
            each = [self.owned(head, clause._replace(other=option)) for option in other.options]
            best = [min(ways, key=lambda way: way[1]) for ways in each if ways]
            if is_value(head) and edge.is_unique:
                best = []  # "the names of those with both" are about one owner
            if len(best) == len(each):
                options = tuple([things for things, _ in best])
                return [(Things(head.sorts, options=options, joiner=other.joiner), best[0][1])]
        if link.repeat is not None and not names_a_relation(link):
            if link.repeat == INDIRECT and is_value(head):
                return []
            head, link = head._replace(repeat=link.repeat), link._replace(repeat=None)
        is_class = other is not None and link.preposition == COMPOUND and is_bare(other)
        head = head._replace(is_closed=head.is_closed or not is_class)
        if other is not None and is_bare(owner) and _is_the_owner(other, link, edge):
            named = other if edge.is_open else other._replace(sorts=owner.sorts)
            cost = -FAR - STEP if link.auxiliary == "have" and is_had(edge) else 0
            return [(head._replace(owner=named), cost)]
        if edge.is_open or owner.options or (owner.form == "name" and not is_value(head)):
            return []
        may_be_named = owner.form == "unsaid" and not is_bare(owner)
        return [
            (_with_owner(head, things, each), each.cost)
            for each in self._conditions.of(owner, clause._replace(link=link), edge)
            for things in restricted(owner, each, may_be_named)
        ]

    def _is_someone_else(self, head: Things, link: Link, other: Things) -> bool:
        column = other.edge
        if head.determiner != "unsaid" or link.preposition != "of" or other.form != "value":
            return False
        if column is None or holds_names(column) or column.source in self._graph.nameless:
            return False
        return is_agent(column.words[-1:]) or bool(verb_of_agent("".join(column.words[-1:])))

    def _grouped(self, head: Things, clause: Clause) -> Attached:
        """The clause is about all the rows that share a value: "cities with two airports"."""
        owner, edge, other, link = head.owner, head.edge, clause.other, clause.link
        assert owner is not None and edge is not None
        if other is None or not edge.relation or not is_bare(owner):
            return []
        first = other.options[0] if other.options else other
        is_kind = first.edge is None and first.form == "noun"
        is_row = is_kind and not owner.sorts.isdisjoint(first.sorts)
        is_paired = other.joiner in ("both", "but_not") or (
            other.joiner == "and" and link.preposition != "of"
        )
        is_most = first.extreme is not None and first.extreme.by_frequency
        is_whole = is_counted(first) or is_most or bool(first.fold)
        is_lacked = (link.negated and is_kind) or _is_lacked_by_a_group(head, link)
        if not (is_whole or is_paired or is_lacked):
            return []
        if not is_row and (edge.is_unique or (head.is_closed and not is_paired)):
            return []
        found = self._conditions.of(owner, clause, edge, turned(role_hops(head)))
        return [
            (things, each.cost)
            for each in found
            for things in restricted(head, each._replace(sorts=head.sorts))
        ]


def _restates_owner(other: Things, link: Link, edge: Edge) -> bool:
    """The X of "the names of the tracks in X" is no track, though one may be called so."""
    is_place = link.preposition in ("in", "on", "at", "from", "by", "with") and not link.verb
    return is_place and other.form == "name" and other.sorts == {edge.source}


def _is_its_own_name(role: Things, other: Things) -> bool:
    """In "publishers whose name contains X", the name is the cell itself."""
    if role.edge is None or other.edge is None or role.is_closed or other.is_closed:
        return False
    is_text = bool(other.filters) and all(each.op in TEXT_TESTS for each in other.filters)
    is_name = other.edge.words[-1:] == ["name"] or not other.edge.relation or other.edge.is_label
    is_unowned = other.owner is not None and other.owner.form == "unsaid"
    is_a_name = role.edge.is_label or holds_names(role.edge) or role.edge.is_identifier
    has_a_name = bool(verb_of_agent(role.edge.words[-1])) or (is_unowned and not is_a_name)
    return is_text and is_name and role.edge.type == "text" and has_a_name


def _with_owner(role: Things, owner: Things, condition: Condition) -> Things:
    """ "How long is the album?" does not ask for the length of each of its tracks."""
    is_of_parts = role.determiner == "unsaid" and bool(condition.used)
    return role._replace(owner=owner, determiner=OF_PARTS if is_of_parts else role.determiner)


def _stands_for_rows(other: Things, link: Link, role: Things) -> bool:
    """In "the captain of the team whose coach is X", a column of the same table names the row."""
    column, owner = other.edge, other.owner
    if column is None or owner is None or role.edge is None or column.source != role.edge.source:
        return False
    if not (column.is_value and other.is_closed) or other.filters or other.rank or link.verb:
        return False
    if {EXTREMES.get("".join(each.words[:1])) for each in (column, role.edge)} == {True, False}:
        return False  # `lowest_elevation` is not that of the `highest_point`
    is_one_row = column.is_unique or not (role.fold or owner.rank or owner.form == "name")
    return is_one_row and not is_measured(other) and link.preposition in ("of", "for", "in")


def _without_own_verb(clause: Clause, edge: Edge) -> Clause:
    """In "Which owner owns X?" the verb only says "of"."""
    link = clause.link
    if link.verb is None or link.verb.category != "verb" or link.verb.text != edge.relation:
        return clause
    found = direction(link, True)
    if found is None or found[0] == edge.backward or clause.other is None:
        return clause
    return Clause(Link(link.negated, preposition="of"), clause.other)


def _is_the_owner(other: Things, link: Link, edge: Edge) -> bool:
    """Whether `other` has the role itself, and is not just tied to what has it."""
    if other.joiner in ("both", "but_not"):
        return False
    if other.form == "value" or link.negated or is_measured(other) or is_value(other):
        return False
    if link.verb is not None and link.verb.category != "light":
        return False
    is_of = (
        link.preposition in ("of", "for")
        or link.auxiliary == "have"
        or (link.is_gap and link.verb is not None and not link.preposition and bool(other.edge))
        or (link.preposition == COMPOUND and other.form == "noun")
    )
    if edge.is_open:
        return is_of
    is_things = other.edge is None or other.is_closed or is_of
    return edge.source in other.sorts and is_things and not is_identity(link)
