"""Read the fragments that ask the last question again, changed: "What about Bo?"."""

from dataclasses import replace

from ...query.paths import hop_text, is_name
from ...query.tree import Fold, Follow, Having, Name, Query, Where, swapped
from ..lexicon.edges import Graph
from ..lexicon.senses import Moment, Sense
from .chart import Chart, Parse, Readings

Change = tuple[Query, Query]  # a part of a query, and what takes its place


def variations(chart: Chart, previous: Query | None, graph: Graph) -> Readings:
    """If the earlier query has two parts that fit, both are readings."""
    if previous is None:
        return []
    found = _counted(chart, previous) + _directly(chart, previous)
    for lead in chart.at(0, "what_about"):
        for place in chart.maybe(lead, "preposition"):
            for opening in chart.maybe(place, "article"):
                for category in ("name", "value", "number", "date"):
                    for word in chart.at(opening.end, category):
                        changes = _changes(previous, word.value.sense, graph)
                        found += [opening.then(word, swapped(previous, *c)) for c in changes]
    return found


def _counted(chart: Chart, previous: Query) -> Readings:
    """ "Which ones?", after a count."""
    if not isinstance(previous, Fold) or previous.function != "count":
        return []
    asked = chart.after(Parse(0, previous.source), "what", "who", "command")
    asked = [each for one in asked for each in chart.maybe(one, "be", "me")]
    return [each for one in asked for each in chart.after(one, "ones", "earlier")]


def _directly(chart: Chart, previous: Query) -> Readings:
    """ "Only the direct ones", after a question that follows one relation to its end."""
    parts = _parts(previous) if chart.has("depth") else []
    deep = [each for each in parts if isinstance(each, Follow | Having) and "+" in each.path]
    if len(deep) != 1 or not is_name(deep[0].path.removeprefix("^").removesuffix("+")):
        return []
    near = swapped(previous, deep[0], replace(deep[0], path=deep[0].path[:-1]))
    leads = chart.maybe(Parse(0, near), "just", "what_about")
    leads = [each for lead in leads for each in chart.maybe(lead, "article")]
    said = [each for lead in leads for each in chart.after(lead, "depth")]
    return [each for one in said for each in chart.maybe(one, "ones")]


def _changes(previous: Query, sense: Sense, graph: Graph) -> list[Change]:
    found: list[Change] = []
    for part in _parts(previous):
        if isinstance(part, Name) and sense.category == "name":
            is_alike = graph.has_triples or sense.sort in _sorts_like(part, graph)
            found += [(part, Name(sense.text))] * is_alike
        elif isinstance(part, Where) and sense.edge is not None:
            is_same = part.op == "=" and part.measure == hop_text(sense.edge.relation)
            found += [(part, replace(part, value=sense.text))] * is_same
        elif isinstance(part, Where) and sense.moment is not None:
            found += _during(part, sense.moment)
    return found


def _during(until: Where, moment: Moment) -> list[Change]:
    """A span of dates is two comparisons, one after the other."""
    since = until.source
    if not isinstance(since, Where) or since.measure != until.measure:
        return []
    if (since.op, until.op) != (">=", "<") or not isinstance(until.value, str):
        return []
    span = replace(until, source=replace(since, value=moment.start), value=moment.end)
    return [(until, span)] * (moment.start != moment.end)


def _sorts_like(name: Name, graph: Graph) -> set[str]:
    """Its own, and those in one transitive relation with it, as models and sources are."""
    own = graph.schema.sort_of(name.name)
    edges = [edge for edge in graph.leaving.get(own, []) if edge.is_transitive]
    return {own}.union(*[edge.targets for edge in edges])


def _parts(query: Query) -> list[Query]:
    return list(dict.fromkeys(query.tree()))
