"""Read several phrases as one: "A, B and C", "either A or B", "A but not B"."""

from typing import Final

from ..lexicon.senses import SLIGHT
from .chart import Chart, Parse, Phrases, Rule, best
from .meaning import (
    Things,
    is_value,
)

_JOINERS: Final = frozenset({"and", "or", "nor", "but"})


def coordinated(chart: Chart, start: int, rule: Rule) -> Phrases:
    """What `rule` reads, alone or as "A, B and C", "either A or B" or "A but not B"."""
    if not chart.has_later(start, _JOINERS):
        return rule(start)
    found = list(rule(start))
    openings = [word.meaning("both") for word in chart.at(start, "both")]
    for opening in [Parse(start, ""), *openings, *chart.after(Parse(start, ""), "either")]:
        lists = [opening.then(first, [first.value]) for first in rule(opening.end)]
        for listed in lists:
            for joiner in _joiners(chart, listed):
                said = "both" if opening.value and joiner.value == "and" else joiner.value
                for last in rule(joiner.end):
                    whole = _coordination([*listed.value, last.value], said)
                    if whole is not None and (said == "both" or not opening.value):
                        found.append(joiner.then(last, whole, SLIGHT))
            if chart.follows_comma(listed.end) and len(listed.value) < 12:
                more = [each for each in rule(listed.end) if _alike(listed.value[0], each.value)]
                lists += [listed.then(each, [*listed.value, each.value]) for each in more[:4]]
    return best(found)


def _joiners(chart: Chart, before: Parse[list[Things]]) -> list[Parse[str]]:
    found = chart.after(before.meaning("and"), "and") + chart.after(
        before.meaning("or"), "or", "nor"
    )
    for but in chart.after(before.meaning("but_not"), "but", "and"):
        found += chart.after(but, "not")
    again = [
        each.meaning(each.value, 1)
        for one in found
        for each in chart.after(one, "preposition")
        if chart.was_said_before(one.end)
    ]
    return found + again


def _alike(first: Things, second: Things) -> bool:
    if first.options or second.options or (first.form == "value") != (second.form == "value"):
        return False
    if first.form == "value":
        return first.edge is second.edge
    if is_value(first) or is_value(second):
        return is_value(first) and is_value(second) and not first.filters and not second.filters
    return not first.sorts.isdisjoint(second.sorts) or first.form == second.form == "name"


def _coordination(options: list[Things], joiner: str) -> Things | None:
    if not all(_alike(options[0], other) for other in options[1:]):
        return None
    sorts = frozenset().union(*[option.sorts for option in options])
    forms = {option.form for option in options}
    form = options[0].form if len(forms) == 1 else "noun"
    needs_noun = any(option.needs_noun for option in options)
    options = [option._replace(needs_noun=False) for option in options]
    return Things(sorts, options=tuple(options), joiner=joiner, form=form, needs_noun=needs_noun)
