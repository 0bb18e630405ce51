"""A diagram as SVG. It is a tree of chains that share their starts, so no lines cross."""

from dataclasses import dataclass, field
from html import escape
from typing import Final
from unicodedata import east_asian_width

from ...facts.fact_set import Fact
from .diagram import Diagram, one_line

# In pixels. The font is monospaced, so a text's width is known without measuring it.
_LETTER: Final = 7.3
_ROW: Final = 32
_BOX: Final = 22
_GAP: Final = 12
_LONGEST_LABEL: Final = 40


@dataclass(eq=False)
class _Node:
    """One place where a thing is drawn. `fact` joins it to its parent."""

    thing: str
    parent: "_Node | None" = None
    fact: Fact | None = None
    children: list["_Node"] = field(default_factory=list)
    column: int = 0
    row: int = 0


def picture_of(diagram: Diagram) -> str:
    nodes = _placed(_roots(diagram))
    if not nodes:
        return ""
    widths = {node: _width(diagram.labels[node.thing]) + _GAP for node in nodes}
    lefts, right = [], 1
    for column in range(max(node.column for node in nodes) + 1):
        here = [node for node in nodes if node.column == column]
        arrows = [_width(diagram.facts[node.fact][1]) + 4 * _GAP for node in here if node.fact]
        lefts.append((right, right + max(arrows, default=0)))
        right = lefts[-1][1] + max(widths[node] for node in here)
    parts = []
    for node in nodes:
        (arrow_left, left), y = lefts[node.column], _middle(node)
        parts.append(_box(diagram, node.thing, left, y, widths[node]))
        if node.parent is not None and node.fact is not None:
            start = lefts[node.column - 1][1] + widths[node.parent], _middle(node.parent)
            bend, is_backward = arrow_left + _GAP, node.fact[2] != node.thing
            tip = (
                f"M{bend + 9} {y - 4}l-7 4l7 4" if is_backward else f"M{left - 8} {y - 4}l7 4l-7 4"
            )
            line = f"M{start[0]} {start[1]}H{bend}V{y}H{left}{tip}"
            parts.append(f'<path d="{line}" fill="none" stroke="#888"/>')
            parts.append(_text(diagram.facts[node.fact][1], bend + _GAP, y - 5))
    height = _ROW * (max(node.row for node in nodes) + 1) + _GAP // 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right + 2}" height="{height}" '
        f'font-family="monospace" font-size="12" fill="currentColor" style="max-width:none">'
        f"{''.join(parts)}</svg>"
    )


def _roots(diagram: Diagram) -> list[_Node]:
    roots: dict[str, _Node] = {}
    drawn: dict[Fact, _Node] = {}
    for chain in diagram.chains:
        reached: dict[str, _Node] = {}
        for at, fact in enumerate(chain):
            head, _, tail = fact
            if fact not in drawn:
                parent = reached.get(head) or reached.get(tail)
                if parent is None:
                    start = _start(fact, chain[at + 1 : at + 2], diagram)
                    parent = roots.setdefault(start, _Node(start))
                other = tail if parent.thing == head else head
                drawn[fact] = _Node(other, parent, fact, column=parent.column + 1)
                parent.children.append(drawn[fact])
            reached |= {node.thing: node for node in (drawn[fact].parent, drawn[fact]) if node}
    return list(roots.values())


def _start(fact: Fact, following: list[Fact], diagram: Diagram) -> str:
    """The end of its first fact at which a chain starts."""
    head, _, tail = fact
    if diagram.subjects & {head, tail}:
        return head if head in diagram.subjects else tail
    goes_on_from_head = any(head in (other[0], other[2]) for other in following)
    return tail if goes_on_from_head and head not in diagram.answers else head


def _placed(roots: list[_Node]) -> list[_Node]:
    """Each leaf gets a row of its own, and a parent that of its first child."""
    placed, pending, row = [], roots[::-1], 0
    while pending:
        node = pending.pop()
        node.row = row
        row += not node.children
        placed.append(node)
        pending += node.children[::-1]
    return placed


def _middle(node: _Node) -> int:
    return node.row * _ROW + _ROW // 2 + _GAP // 3


def _box(diagram: Diagram, thing: str, left: int, middle: int, width: int) -> str:
    paint = 'fill="none" stroke="#888"'
    if thing in diagram.answers:
        paint = 'fill="#2f81f7" fill-opacity=".15" stroke="#2f81f7" rx="11"'
    box = f'<rect x="{left}" y="{middle - _BOX // 2}" width="{width}" height="{_BOX}" {paint}/>'
    return box + _text(diagram.labels[thing], left + _GAP // 2, middle + 4)


def _text(text: str, x: int, y: int) -> str:
    tip = f"<title>{escape(one_line(text))}</title>" if len(text) > _LONGEST_LABEL else ""
    return f'<text x="{x}" y="{y}">{escape(_shortened(text))}{tip}</text>'


def _shortened(text: str) -> str:
    return one_line(text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…")


def _width(text: str) -> int:
    return round(_LETTER * sum(1 + (east_asian_width(x) in "WF") for x in _shortened(text)))
