"""The regions for a query that is walked a set at a time."""

from ..facts.name_sets import NameSet, name_set
from ..facts.names import Names
from ..query.tree import Every, Follow, Name, Query
from .admissibility import AdmissibilityRegion, intersect
from .plans import NO_LIMIT, RegionPlan, passages_of
from .space import Space


class SetPlan:
    """Gives the region for each part of `query`; those of conditions are in conditions.py.

    `limit` binds every hop, and where a walk may end. A measure reads values, which a list of the
    only things to visit would not name, so it is bound just by the names that `limit` excludes.
    """

    def __init__(self, query: Query, space: Space, limit: AdmissibilityRegion | None) -> None:
        self.query = query
        self.space = space
        self.numbered = space.knowledge.numbered()
        self.limit = self.ban = NO_LIMIT
        if limit is not None:
            names = self.numbered.names
            only, never = _numbered(names, limit.tokens), _numbered(names, limit.excluded)
            self.limit = AdmissibilityRegion(
                limit.label, blade=limit.blade, members=only, non_members=never
            )
            self.ban = AdmissibilityRegion(limit.label, non_members=never)

    def __repr__(self) -> str:
        return f"<SetPlan: {self.query}>"

    def start(self, query: Name | Every) -> NameSet:
        if isinstance(query, Name):
            return name_set(self.numbered.names, [query.name])
        return narrowed(self.numbered.members(query.kind), self.limit)

    def route(self, path: str, bound: AdmissibilityRegion) -> RegionPlan:
        """The automaton of `path`, with a region within `bound` on each transition."""
        walked = self.space.walked_path(path)
        return RegionPlan("", passages_of(walked, self.space, bound), walked.accepting)

    def bound_of(self, query: Follow, sources: NameSet) -> AdmissibilityRegion:
        if not query.leave_out:
            return self.limit
        return intersect(self.limit, AdmissibilityRegion("not the subject", non_members=sources))


def narrowed(things: NameSet, region: AdmissibilityRegion) -> NameSet:
    """Those of `things` that `region` holds."""
    if region is NO_LIMIT:
        return things
    joined = intersect(AdmissibilityRegion("", members=things), region)
    kept = things if joined.members is None else joined.members
    return kept if joined.non_members is None else kept.without(joined.non_members)


def _numbered(table: Names, names: set[str] | None) -> NameSet | None:
    return None if names is None else name_set(table, list(names))
