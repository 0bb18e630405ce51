"""A walk drawn as a tree."""

from collections.abc import Iterator
from typing import Final

from ..generation.trace import AdmissibilityTraceStep
from .response import CognitiveTurnResult

_MAX_INDENT: Final = 12  # deeper moves state their depth, so that output stays linear


def draw_walk(turn: CognitiveTurnResult) -> Iterator[str]:
    if turn.region is None:
        return
    steps, label = turn.admissibility_trace, turn.space.knowledge.facts.label
    if turn.question is None:
        for step in steps:
            indent = "│  " * min(step.depth - 1, _MAX_INDENT)
            yield f"{indent}{step.region_label}  [{_counts(step)}]"
        return
    yield label(turn.question.subject)
    answers, has_sibling = set(turn.walk.things), _has_later_sibling([step.depth for step in steps])
    rails: list[str] = []
    for step, continues in zip(steps, has_sibling, strict=True):
        del rails[step.depth - 1 :]
        deep = (
            f"(move {step.depth}, from {label(step.source)}) " if step.depth > _MAX_INDENT else ""
        )
        mark = ", answer" if step.destination in answers else ""
        yield (
            f"{''.join(rails[:_MAX_INDENT])}{'├─' if continues else '└─'} {deep}"
            f"{label(step.destination)}  [{step.region_label}: {_counts(step)}, "
            f"{step.verdict.value}{mark}]"
        )
        rails.append("│  " if continues else "   ")


def _counts(step: AdmissibilityTraceStep) -> str:
    return f"{step.candidates_before.size():,} → {step.candidates_after.size():,} candidates"


def _has_later_sibling(depths: list[int]) -> list[bool]:
    found, open_depths = [], [0]
    for depth in reversed(depths):
        while open_depths[-1] > depth:
            open_depths.pop()
        found.append(open_depths[-1] == depth)
        open_depths.append(depth)
    return found[::-1]
