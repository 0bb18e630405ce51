"""The two hashes of a turn. Stored hashes depend on every byte of these forms.

A form is a list of fields. No name is empty, so an empty field closes a list of names.
"""

import json

from ..facts.fact_set import Fact
from ..facts.tokens import digest_of
from ..generation.result import TableRows
from ..generation.trace import AdmissibilityTraceStep
from ..query.intent import path_question
from ..query.tree import Query


def hash_admissibility_trace(steps: list[AdmissibilityTraceStep]) -> str:
    """The hash of the moves; empty when there are none.

    Moves in a row that share region, source, candidates and verdict state those once.
    """
    if not steps:
        return ""
    fields = ["fsc-moves-1"]
    previous: AdmissibilityTraceStep | None = None
    for step in steps:
        if previous is None or not _same_choice(previous, step):
            fields.append("")
            fields.append(step.region_label)
            fields.append(step.source)
            fields.append(step.candidates_after.digest())
            fields.append(step.verdict)
        fields.append(step.destination)
        previous = step
    return digest_of(fields)


def _same_choice(a: AdmissibilityTraceStep, b: AdmissibilityTraceStep) -> bool:
    return (
        a.source == b.source
        and a.region_label == b.region_label
        and a.verdict is b.verdict
        and a.candidates_after.digest() == b.candidates_after.digest()
    )


def sealed_query(query: Query) -> str:
    """The text that a turn's hash covers. The moves of a name and a path speak for themselves."""
    return "" if path_question(query) is not None else str(query)


def compute_trace_hash(
    prompt: str,
    tokens: list[str],
    answers: list[str],
    support: list[Fact],
    refusal_reason: str = "",
    *,
    admissibility_trace_hash: str = "",
    ratification_outcome: str | None = None,
    region_was_unconstrained: bool = True,
    query: str = "",
    rows: TableRows | None = None,
) -> str:
    """The hash of a turn. A keyword field at its default adds nothing, and so must any new one.

    `query` is what `sealed_query` gives. It stands in for `tokens` and `support`, since a walk of
    whole sets makes no single moves.
    """
    if query:
        tokens, support = [], []
    fields = ["fsc-turn-1", prompt]
    fields.extend(tokens)
    fields.append("")
    fields.extend(answers)
    fields.append("")
    for head, relation, tail in support:
        fields.append(head)
        fields.append(relation)
        fields.append(tail)
    fields.append("")
    fields.append(refusal_reason)
    if admissibility_trace_hash:
        fields.extend(["admissibility_trace_hash", admissibility_trace_hash])
    if ratification_outcome is not None:
        fields.extend(["ratification_outcome", ratification_outcome])
    if not region_was_unconstrained:
        fields.extend(["region_was_unconstrained", "false"])
    if query:
        fields.extend(["query", query])
    if rows is not None:
        fields.extend(["rows", json.dumps(rows)])
    return digest_of(fields)
