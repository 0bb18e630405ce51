"""Which of a row's links to one kind a clause means: its buyer, say, or its seller."""

from typing import Final

from ..general.verbs import OTHER_PARTY
from ..lexicon.edges import Edge, Graph, Route
from ..lexicon.forms import stem, verb_of_agent
from .joins import Tie
from .meaning import Link, is_having, is_value

_MAKERS: Final = frozenset({"maker", "author", "writer", "creator", "sender"})
_OTHER_PARTY: Final = {stem(verb): word for verb, word in OTHER_PARTY.items()}


def has_wrong_end(tie: Tie, route: Route, graph: Graph) -> bool:
    """The reviews that Al "wrote" are not those of Al, and a seller "spent" nothing on a sale."""
    if tie.role is not None and tie.link.verb is not None and not route:
        return _fits(tie.role, tie.link, True, graph) is False
    if tie.last is not None and _fits(tie.last, tie.link, False, graph) is False:
        return True
    return any(_fit_at(tie, route, at, graph) is False for at in range(len(route)))


def is_picked_out(tie: Tie, route: Route, at: int, graph: Graph) -> bool:
    return _fit_at(tie, route, at, graph) is True


def round_trips(tie: Tie, sort: str, graph: Graph) -> list[tuple[Route, list[str]]]:
    """From a thing to another of its sort, by a row that has both: "Who sold to Ann?"."""
    link, verb = tie.link, tie.link.verb
    if verb is None or not tie.has_hint or tie.tail is not None or is_value(tie.rows):
        return []
    party = _OTHER_PARTY.get(verb.text, "")
    if tie.role is not None or link.preposition not in (party, party or "by"):
        return []
    found: list[tuple[Route, list[str]]] = []
    for rows in sorted(graph.nameless - {sort}):
        ends = _links(rows, sort, graph)
        if len(ends) == 2 and len([end for end in ends if _is_doer(end, link, graph)]) == 1:
            for out, back in (ends, ends[::-1]):
                inward = graph.edges[sort, out.relation, True]
                found.append(((inward, back), [sort, rows, sort]))
    return found


def _fit_at(tie: Tie, route: Route, at: int, graph: Graph) -> bool | None:
    edge = route[at]
    if at == 0 and edge.backward and tie.role is None:
        own = graph.by_relation.get((edge.relation, False), [])
        fits = [_fits(each, tie.link, True, graph) for each in own if each.source in edge.targets]
        return fits[0] if len(set(fits)) == 1 else None
    if at == len(route) - 1 and not edge.backward and tie.tail is None:
        return _fits(edge, tie.link, False, graph)
    return None


def _fits(edge: Edge, link: Link, is_head: bool, graph: Graph) -> bool | None:
    """Whether the link's words mean this column, for the noun or the other. None if unsaid."""
    if edge.backward or edge.is_value or edge.is_open or len(edge.targets) != 1:
        return None
    if not graph.has_rival(edge) or edge.source in edge.targets:
        return None
    acts, verb = _acts(link, is_head), link.verb
    is_given = is_having(link) if verb is None else "recipient" in verb.doers
    if is_given and is_head != link.is_gap and _is_its_maker(edge, graph):
        return False  # the reviews that Al "has" or "got" are not those that he wrote
    ends = _links(edge.source, min(edge.targets), graph)
    doers = [end for end in ends if _is_doer(end, link, graph)]
    return (edge in doers) == acts if doers and acts is not None else None


def _acts(link: Link, is_head: bool) -> bool | None:
    """Whether that side of the clause does the verb. None if its part is not plain."""
    verb, said = link.verb, link.preposition
    is_subject = is_head != link.is_gap
    if verb is None:
        return True if said in ("by", "from") and not is_subject else None
    is_passive = link.form == "past" and (link.auxiliary == "be" or said == "by")
    if is_subject:
        return not is_passive
    if said == "by":
        return True
    return False if said in ("to", "from") else None


def _links(rows: str, sort: str, graph: Graph) -> list[Edge]:
    leaving = graph.leaving.get(rows, [])
    return [edge for edge in leaving if not edge.backward and edge.targets == {sort}]


def _is_doer(edge: Edge, link: Link, graph: Graph) -> bool:
    verb = link.verb
    doers = _MAKERS if verb is None else verb.doers
    if verb is not None and verb.text in map(verb_of_agent, edge.words):
        return True
    return not doers.isdisjoint(edge.words) or ("maker" in doers and _is_its_maker(edge, graph))


def _is_its_maker(edge: Edge, graph: Graph) -> bool:
    """As the `reviewer` of a review is. An `owner` of rows of owners is only named for them."""
    words = graph.sort_words[edge.source]
    return any(verb_of_agent(w) in map(stem, words) and w not in words for w in edge.words)
