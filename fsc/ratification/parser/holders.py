"""Keep apart those who hold a role, as managers do, and those who have one of them."""

from ...query.tree import Aggregate
from ..lexicon.edges import Edge, Graph
from ..lexicon.forms import is_agent
from .joins import Tie, is_a_group
from .meaning import COMPOUND, Things, is_having, role_of


def passes_its_holders(tie: Tie, met: list[str], is_group: bool) -> bool:
    """Whether a route meets things that could hold the role, and goes on to others that do."""
    role, last = tie.role, tie.last
    if role is not None and _is_a_link(role) and tie.link.preposition == COMPOUND:
        return not role.targets.isdisjoint(met[:-1])  # "the Sales managers" are in Sales
    if last is None or tie.rows.form != "unsaid" or not _is_a_link(last) or tie.link.verb:
        return False
    if role is not None and tie.head.form == "unsaid":
        is_group = is_group or (role.type == "text" and is_a_group(role_of(role)))
    return not last.targets.isdisjoint(met if is_group else met[1:])


def is_had_and_not_been(tie: Tie, graph: Graph) -> bool:
    """Who "has an engineer" need not be one."""
    if tie.tail is None or tie.last is None or tie.role is not None or not tie.tail.is_job:
        return False
    return is_having(tie.link) and is_agent(graph.sort_words.get(tie.last.source, []))


def is_of_the_same_row(other: Things, column: Edge) -> bool:
    """A match that "the home team won" has two columns alike, which no query can say."""
    edge, owner = other.edge, other.owner
    if edge is None or owner is None or owner.form != "unsaid" or other.rank is not None:
        return False
    is_beside = edge is not column and edge.source == column.source
    return is_beside and _is_a_link(edge) and _is_a_link(column) and edge.source not in edge.targets


def is_summed_up(role: Things) -> bool:
    """Whether a role's holders are ranked or bounded by a count or a sum of their rows."""
    is_open = role.edge is not None and _is_a_link(role.edge) and not role.is_closed
    return is_open and bool(folds_in(role))


def folds_in(things: Things) -> list[str]:
    """The function of each count or sum that these are ranked or bounded by."""
    measures = [each.measure for each in things.filters]
    measures += [things.rank.measure] if things.rank and things.rank.measure else []
    return [each.function for each in measures if isinstance(each, Aggregate)]


def _is_a_link(edge: Edge) -> bool:
    """A column that refers to one row of a table."""
    return edge.is_single and not (edge.is_value or edge.is_open or edge.backward)
