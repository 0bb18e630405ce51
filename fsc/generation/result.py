"""What a walk gives."""

from mypy_extensions import mypyc_attr

from ..facts.fact_set import Fact
from .trace import AdmissibilityTraceStep

TableRows = list[list[str | None]]


@mypyc_attr(allow_interpreted_subclasses=True)
class GenerationResult:
    """A walk. `tokens` are the names that it moved to, and `answers` are as people know them.

    `things` are the ids of the answers; for a number, there are none. `first_chain` counts the
    moves before the walk first backtracks.
    """

    def __init__(self) -> None:
        self.admissibility_trace: list[AdmissibilityTraceStep] = []
        self.tokens: list[str] = []
        self.things: list[str] = []
        self.answers: list[str] = []
        self.endpoints: list[str] = []
        self.support: list[Fact] = []
        self.rows: TableRows | None = None
        self.first_chain = 0
        self.query = ""  # its text, if the walk was of whole sets

    def __repr__(self) -> str:
        return (
            f"<GenerationResult: {brief(self.answers)} in {len(self.admissibility_trace):,} steps>"
        )


def brief(answers: list[str]) -> str:
    return (
        repr(answers)
        if len(answers) <= 5
        else f"{repr(answers[:5])[:-1]}, … {len(answers):,} in all]"
    )


def told_apart(things: list[str], labels: list[str]) -> list[str]:
    """`labels`, but `label (id)` wherever two things share one."""
    if len(set(labels)) == len(labels):
        return labels
    counts: dict[str, int] = {}
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    return [
        label if counts[label] == 1 or label == thing else f"{label} ({thing})"
        for thing, label in zip(things, labels, strict=True)
    ]
