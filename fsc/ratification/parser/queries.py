"""From what a noun phrase means to the plainest query that gives it.

None stands for "anything", which no query gives: a condition must first say where to start.
"""

from ...query.paths import hop_text
from ...query.tree import (
    Aggregate,
    Both,
    Either,
    Every,
    Fold,
    Follow,
    Having,
    Measure,
    Name,
    Pair,
    Query,
    Step,
    Top,
    Where,
    Without,
)
from ..general.nouns import AMOUNTS
from ..lexicon.edges import Edge, Graph
from .follow_ups import sorts_of
from .meaning import (
    ANYTHING,
    INDIRECT,
    OF_PARTS,
    ONCE,
    REPEATED,
    THE_ONE,
    Filter,
    Hop,
    Rank,
    Things,
    combined,
    is_bare,
    is_quantity,
    is_value,
    narrowed,
)


def hop_along(edge: Edge, repeat: str | None = None) -> Hop:
    if edge.chain:
        chain = tuple([hop_along(each) for each in edge.chain])
        return Hop(edge.relation, edge.backward, chain=turned(chain) if edge.backward else chain)
    if repeat is None:
        repeat = REPEATED if edge.is_transitive else ONCE
    return Hop(edge.relation, edge.backward, repeat, bool(repeat) and not edge.is_open)


def role_hops(role: Things) -> tuple[Hop, ...]:
    assert role.edge is not None
    return (hop_along(role.edge, role.repeat),) if role.edge.relation else ()


def path_text(hops: tuple[Hop, ...]) -> str:
    plain = [
        each for hop in hops for each in (turned(hop.chain) if hop.backward else hop.chain) or [hop]
    ]
    return "/".join([hop_text(hop.relation, hop.backward) + hop.repeat for hop in plain])


def turned(hops: tuple[Hop, ...]) -> tuple[Hop, ...]:
    return tuple([hop._replace(backward=not hop.backward) for hop in reversed(hops)])


def followed(source: Query, hops: tuple[Hop, ...]) -> Query:
    if not hops:
        return source
    if hops[0].skips_start and isinstance(source, Name):
        return followed(Follow(source, path_text(hops[:1]), True), hops[1:])
    if isinstance(source, Follow) and not source.leave_out and "|" not in source.path:
        return Follow(source.source, f"{source.path}/{path_text(hops)}")
    return Follow(source, path_text(hops))


class Queries:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def of(self, things: Things) -> Query | None:
        """The things themselves, whatever is to be counted or compared."""
        if things.needs_noun:
            return None
        if things.options:
            return self._of_options(things)
        if things.repeat == INDIRECT:
            each = (things._replace(repeat=REPEATED), things._replace(repeat=ONCE))
            return None if things.rank else self.of(Things(options=each, joiner="but_not"))
        if _is_one_of_many(things):
            return None
        source, owner = things.base, None
        if things.owner is not None:
            owner = self.of(things.owner)
            if owner is None and not is_bare(things.owner):
                return None
            if is_of_the_whole(things):
                if self._graph.root is None or things.edge is not self._graph.root.edge:
                    return None
                owner = Name(self._graph.root.name)
            source = None if owner is None else followed(owner, role_hops(things))
        query = self.filtered(source, things.filters)
        if query is None and source is None and things.owner is None and things.sorts:
            query = self.filtered(self._all_of(things.sorts), things.filters)
        rank = things.rank
        if query is None or rank is None:
            return query
        if rank.by_frequency:
            rows, weight = turned(role_hops(things)), self.weight(things.owner or ANYTHING)
            if weight is None:
                return _top(query, rank, Aggregate("count", path_text(rows), owner))
            return _top(query, rank, Aggregate("sum", path_text((*rows, hop_along(weight))), owner))
        return None if rank.measure is None else _top(query, rank, rank.measure)

    def _all_of(self, sorts: frozenset[str]) -> Query | None:
        """For "who" or "what", once a verb has said which sorts those can be."""
        whole: Query | None = None
        for sort in sorted(sorts) if sorts <= self._graph.declared else []:
            whole = Every(sort) if whole is None else Either(whole, Every(sort))
        return whole

    def answer(self, things: Things) -> Query | None:
        """The things, or the number that "how many", "the total" or "the highest" makes of them."""
        function, extreme = things.fold, things.extreme
        if function == "count" and extreme is not None and is_quantity(things):
            function = ""  # "the highest number of points"
        if things.needs_noun:
            return None
        if things.bound or (extreme is not None and (function or not is_value(things))):
            return None
        is_of_each = things.owner is not None and things.owner.determiner == "each"
        if is_of_each and (function or extreme is not None):
            return None
        if not function and extreme is None:
            return None if things.determiner == OF_PARTS else self.of(things)
        is_amount = is_quantity(things) and things.edge is not None and not things.edge.is_ordinal
        if function == "count" and (not is_amount or things.determiner == "distinct"):
            if _is_one_cell(things):
                return None  # it would be 1, whatever number the cell holds
            query = self.of(things)
            return None if query is None else Fold(query, "count")
        if things.rank or not (is_quantity(things) or (extreme and not extreme.by_frequency)):
            return None
        owners = self.of(self.as_owner(things) if things.filters else things.owner or ANYTHING)
        path = path_text(role_hops(things))
        if owners is None:
            return None
        if extreme is None:
            return Fold(owners, "sum" if function == "count" else function, path)
        if extreme.n > 1:
            return followed(_top(owners, extreme, path), role_hops(things))
        return Fold(owners, "min" if extreme.lowest else "max", path)

    def weight(self, counted: Things) -> Edge | None:
        """The column to add up in place of counting rows, unless it is rows that are asked for."""
        if counted.edge is not None or counted.determiner in ("distinct", "rows"):
            return None
        if any(each.measure for each in counted.filters if each.op not in ("=", "leads")):
            return None
        return self._graph.weight_of(counted.sorts)

    def as_owner(self, role: Things) -> Things:
        """The things that have this role filled as its filters say: "engineers" for a job."""
        assert role.owner is not None and role.edge is not None
        held = self.holding(role)
        owner = role.owner if held is None else narrowed(role.owner, held)
        return owner._replace(used=(*owner.used, role.edge.relation))

    def holding(self, role: Things) -> Filter | None:
        """A role as a condition on its owner."""
        assert role.edge is not None
        hops, filters = role_hops(role), role.filters
        if role.rank is not None or role.is_closed:
            values = self.of(role)
            return None if values is None or not hops else Filter("leads", hops, values)
        if not filters and role.determiner == THE_ONE:
            return None  # each system has a `hottest_planet`, but only one has "the hottest"
        if not filters and role.edge.is_flag:
            return Filter("=", measure=path_text(hops), value=True)
        if not filters and role.edge.is_tally():
            return Filter(">", measure=path_text(hops), value=0)
        if (
            not filters
            and role.edge.type == "number"
            and AMOUNTS.intersection(role.edge.words[-1:])
        ):
            return Filter("!=", measure=path_text(hops), value=0)
        if not filters:
            cells = [Filter("!=", measure=path_text(hops), value=each) for each in role.edge.blanks]
            return combined("all", cells or [Filter("leads", hops)]) if hops else None
        whole = combined("all", list(filters))
        is_cell = is_value(role) or role.form == "value" or whole.op == "in"
        lifted = _lifted(whole, hops) if is_cell else None
        if lifted is not None and (role.edge.is_single or not _has_conjunction(whole)):
            return lifted
        ends = None if is_value(role) else self.ends(role)
        return Filter("ends", hops, parts=filters) if ends is None else Filter("leads", hops, ends)

    def ends(self, role: Things) -> Query | None:
        """All that could fill a role and pass its filters, whoever owns them."""
        if is_value(role):
            return self.of(role)
        sorts = sorted(role.sorts)
        is_known = len(sorts) == 1 and sorts[0] in self._graph.declared
        return self.filtered(Every(sorts[0]) if is_known else None, role.filters)

    def _of_options(self, things: Things) -> Query | None:
        queries = [self.of(option) for option in things.options]
        whole = queries[0]
        for query in queries[1:]:
            if whole is None or query is None:
                return None
            if things.joiner == "but_not":
                whole = Without(whole, query)
            else:
                whole = Both(whole, query) if things.joiner == "both" else Either(whole, query)
        return whole

    def filtered(self, source: Query | None, filters: tuple[Filter, ...]) -> Query | None:
        """A walk starts from a named thing where it can, so that its chains start there too."""
        pending = list(filters)
        for filter in filters if source is None or isinstance(source, Every) else ():
            start = self._start(filter)
            if start is not None and (source is None or _is_anchored(start) or start == source):
                pending.remove(filter)
                is_implied = (
                    source is None or start == source or self._gives_only(filter, start, source)
                )
                source = start if source is None or is_implied else Both(start, source)
                break
        for filter in pending:
            source = None if source is None else self._applied(filter, source)
        return source

    def _start(self, filter: Filter) -> Query | None:
        """All that passes a filter, if that can be found without trying everything."""
        if filter.op in ("leads", "in") and filter.query is not None:
            return followed(filter.query, turned(filter.hops))
        if filter.op not in ("all", "any") or not filter.parts:
            return None
        starts = [self._start(part) for part in filter.parts]
        if filter.op == "all":
            return None if starts[0] is None else self.filtered(starts[0], filter.parts[1:])
        whole = starts[0]
        for start in starts[1:]:
            whole = None if whole is None or start is None else Either(whole, start)
        return whole

    def _gives_only(self, filter: Filter, start: Query, kind: Query) -> bool:
        if not isinstance(kind, Every) or kind.kind not in self._graph.declared:
            return False
        if filter.op == "in" and isinstance(filter.query, Name):
            return self._graph.schema.sort_of(filter.query.name) == kind.kind
        if filter.op != "leads":
            return False
        edges = self._graph.by_relation.get((filter.hops[0].relation, not filter.hops[0].backward))
        if edges is not None and all(edge.targets == {kind.kind} for edge in edges):
            return True
        is_typed = not self._graph.has_triples and not isinstance(filter.query, Pair)
        return is_typed and sorts_of(start, self._graph) == {kind.kind}

    def _applied(self, filter: Filter, source: Query) -> Query | None:
        op, query, path = filter.op, filter.query, path_text(filter.hops)
        if op == "leads" and isinstance(query, Name) and filter.hops[-1].skips_start:
            return Both(source, followed(query, turned(filter.hops)))
        if op == "leads":
            return Having(source, path, query)
        if op == "in":
            return None if query is None else Both(source, query)
        if op == "ends":
            ends = self.filtered(Follow(source, path), filter.parts)
            return None if ends is None else Having(source, path, ends)
        if op == "all":
            return self.filtered(source, filter.parts)
        if op == "not":
            part = filter.parts[0]
            start = self._start(part)
            is_near = start is not None and (part.op == "in" or _is_anchored(start))
            removed = start if is_near else self._applied(part, source)
            return None if removed is None else Without(source, removed)
        if op == "any":
            whole = self._applied(filter.parts[0], source)
            for part in filter.parts[1:]:
                more = self._applied(part, source)
                whole = None if whole is None or more is None else Either(whole, more)
            return whole
        return Where(source, filter.measure, op, filter.value)


def _top(query: Query, rank: Rank, measure: Measure) -> Query:
    top = Top(query, rank.n, measure, rank.lowest)
    return Without(top, Top(query, rank.n - 1, measure, rank.lowest)) if rank.is_nth else top


def _lifted(filter: Filter, hops: tuple[Hop, ...]) -> Filter | None:
    """A condition on a value, as the same condition on the thing that has it."""
    if filter.op in ("not", "all", "any"):
        parts = [_lifted(part, hops) for part in filter.parts]
        kept = tuple([part for part in parts if part is not None])
        return Filter(filter.op, parts=kept) if len(kept) == len(parts) else None
    if filter.op == "in":
        return Filter("leads" if hops else "in", hops, filter.query)
    is_own = filter.op not in ("leads", "ends") and filter.measure == ""
    return filter._replace(measure=path_text(hops)) if is_own else None


def _has_conjunction(filter: Filter) -> bool:
    return filter.op == "all" or any(_has_conjunction(part) for part in filter.parts)


def _is_anchored(query: Query) -> bool:
    """Whether a query starts from named things, and not from a whole kind."""
    while isinstance(query, Step | Pair):
        query = query.source if isinstance(query, Step) else query.left
    return isinstance(query, Name)


def is_of_the_whole(role: Things) -> bool:
    """ "The direct dependencies", with no word of whose, are not those of just anything."""
    edge, owner = role.edge, role.owner
    is_unowned = owner is not None and owner.form == "unsaid" and is_bare(owner)
    is_direct = edge is not None and edge.is_transitive and role.repeat == ONCE
    is_commonest = role.rank is not None and role.rank.by_frequency
    return is_unowned and is_direct and not is_commonest and edge is not None and not edge.backward


def _is_one_of_many(role: Things) -> bool:
    """ "The hottest planet" of several systems is not that of each."""
    owner = role.owner
    if role.determiner != THE_ONE or owner is None or role.form == "value" or role.rank:
        return False
    is_one = owner.form in ("name", "pronoun") or owner.rank is not None
    is_of_one = any(
        isinstance(each.query, Name | Top) and len(each.hops) == 1 for each in owner.filters
    )
    return not (is_one or is_of_one or owner.determiner == "each")


def _is_one_cell(role: Things) -> bool:
    is_named = role.owner is not None and role.owner.form == "name"
    return is_named and role.edge is not None and role.edge.is_value and role.edge.is_single
