"""What the name of a table's column says, once its short forms are spelt out."""

from typing import Final

from ...facts.fact_set import Facts
from ..general.nouns import ABBREVIATIONS, GENERIC, IDENTIFIERS, NUMBERINGS, PRICES, QUANTITIES
from .edges import Edge, Graph, stems_of

_ENDINGS: Final = ("id", "name", "no", "num", "code", "date", "type")
_TIMES: Final = frozenset("duration time length runtime wait delay".split())


def read_column_names(facts: Facts, graph: Graph) -> None:
    """Give each edge that starts at one sort its words, and say which are keys and labels."""
    for edge in graph.edges.values():
        if not edge.is_open:
            info = facts.kind_info.get(edge.source)
            edge.words = _spelled_out(edge, graph)
            edge.stems = stems_of(edge.words)
            edge.is_label = info is not None and info.label == [edge.relation]
            is_key = info is not None and info.key == [edge.relation] and len(graph.sorts) > 1
            is_named_so = not IDENTIFIERS.isdisjoint(edge.words[-1:]) or _is_serial(edge, graph)
            edge.is_identifier = is_key or is_named_so
            if edge.type == "number" and not PRICES.isdisjoint(edge.words):
                others = [word for each in graph.leaving[edge.source] for word in each.words]
                is_listed = "unit" in edge.words and edge.source not in graph.nameless
                is_of_a_line = "total" not in edge.words and not QUANTITIES.isdisjoint(others)
                edge.is_per_unit = is_listed or is_of_a_line


def _is_serial(edge: Edge, graph: Graph) -> bool:
    """`card_number` and `prof_num` number things, where `number_of_cards` counts them."""
    if NUMBERINGS.isdisjoint(edge.words[-1:]):
        return False
    lead = edge.words[-2] if len(edge.words) > 1 else ""
    return edge.is_unique or (len(lead) > 2 and any(w.startswith(lead) for w in graph.kind_words))


def _spelled_out(edge: Edge, graph: Graph) -> list[str]:
    """`stuid` and `cName` as "student id" and "college name", in the tables of those."""
    own, words = graph.sort_words[edge.source], []
    initials = "".join([word[0] for word in own])
    for word in edge.words:
        ending = next((e for e in _ENDINGS if word.endswith(e) and word != e), "")
        lead = word.removesuffix(ending)
        full = [each for each in own if each.startswith(lead) or lead == initials]
        short = [each for each, shorts in ABBREVIATIONS.items() if lead in shorts]
        if ending and (full or short or lead in graph.kind_words):
            words += [(full or short or [lead])[0], ending]
        elif not ending and full and word not in GENERIC and len(edge.words) > 1:
            words.append(full[0] if word == edge.words[0] and len(word) < 5 else word)
        else:
            words.append(word)
    is_minutes = words[-1:] == ["min"] and not _TIMES.isdisjoint(words)
    return [*words[:-1], "minute"] if is_minutes else words
