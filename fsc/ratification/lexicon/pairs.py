"""Tables that pair two things of one kind, and the aside that says which way round they go."""

from ...facts.fact_set import Facts
from ...readers.wide.roles import edge_ends
from ..words import Words
from .grammar import Phrases
from .senses import Sense, marked


def pair_columns(table: str, facts: Facts) -> list[str]:
    """The columns at the head and the tail of the table's direct relation, if it is such a one."""
    info = facts.kind_info.get(table)
    if info is None or table not in facts.forward:
        return []
    links = [name for name in info.columns if name in info.links]
    ends = edge_ends(links) or links[:2]
    return ends if len(ends) == 2 and info.links[ends[0]] == info.links[ends[1]] else []


def pair_aside(table: str, facts: Facts) -> str:
    ends = pair_columns(table, facts)
    return f"(in {table}, {ends[0]} → {ends[1]})" if ends else ""


def aside_phrases(facts: Facts) -> Phrases:
    """A reading can be asked again. Its aside only demands that the table is followed."""
    phrases = Phrases()
    for table in facts.kind_info:
        aside = pair_aside(table, facts)
        if aside:
            phrases.add(Words(aside).words, Sense("idle", marks=marked("hop", table)))
    return phrases
