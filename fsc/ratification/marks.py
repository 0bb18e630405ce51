"""The marks of a query: what it names, follows and does. A sense holds only if it left one."""

import re
from functools import lru_cache

from ..query.paths import compile_path
from ..query.tree import (
    Aggregate,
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
    Table,
    Top,
    Where,
    Without,
    literal,
)


def marks_of(query: Query) -> set[str]:
    marks: set[str] = set()
    pending = [query]
    while pending:
        part = pending.pop()
        if isinstance(part, Name):
            marks.add("name:" + part.name)
        elif isinstance(part, Every):
            marks.add("every:" + part.kind)
        elif isinstance(part, Step):
            pending.append(part.source)
            _mark_step(part, marks, pending)
        elif isinstance(part, Pair):
            pending += [part.left, part.right]
            if isinstance(part, Without | Either):
                marks.add("not" if isinstance(part, Without) else "or")
    return marks


def _mark_step(step: Step, marks: set[str], pending: list[Query]) -> None:
    if isinstance(step, Follow):
        marks.update(_path_marks(step.path))
    elif isinstance(step, Having):
        marks.update(_path_marks(step.path))
        pending += [] if step.other is None else [step.other]
    elif isinstance(step, Where):
        _mark_measure(step.measure, marks, pending)
        marks.add("op:" + step.op)
        value = step.value
        if isinstance(value, Query):
            pending.append(value)
        else:
            marks.add("value:" + (value if isinstance(value, str) else literal(value)))
    elif isinstance(step, Top):
        _mark_measure(step.measure, marks, pending)
        marks.update(["top", f"value:{step.n}"])
    elif isinstance(step, Fold):
        _mark_measure(step.path, marks, pending)
        marks.add("fold:" + step.function)
    elif isinstance(step, Table):
        for measure in step.measures:
            _mark_measure(measure, marks, pending)


def _mark_measure(measure: Measure, marks: set[str], pending: list[Query]) -> None:
    if isinstance(measure, Aggregate):
        marks.add("fold:" + measure.function)
        pending += [] if measure.among is None else [measure.among]
    marks.update(_path_marks(measure.path if isinstance(measure, Aggregate) else measure))


@lru_cache(maxsize=4096)
def _path_marks(text: str) -> frozenset[str]:
    if not text:
        return frozenset()
    relations: list[str] = []

    def noted(name: str) -> str:
        relations.append(name)
        return name

    compile_path(text, noted)
    depths = {"deep": text.count("+"), "bounded": text.count("{1,")}
    depths["direct"] = len(relations) - sum(depths.values())
    hops = ["hop:" + name for name in relations]
    hops += ["value:" + bound for bound in re.findall(r"\{1,(\d+)\}", text)]
    return frozenset(["hop", *hops, *[depth for depth, count in depths.items() if count > 0]])
