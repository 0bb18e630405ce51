"""The record of one move."""

from mypy_extensions import mypyc_attr

from ..facts.fact_set import Fact
from ..facts.tokens import TokenSet
from ..regions.admissibility import AdmissibilityVerdict


@mypyc_attr(acyclic=True)
class AdmissibilityTraceStep:
    """One move. The candidate sets are shared between steps, never copied.

    `source` is empty for a first move that starts from the prompt and not from a token. `depth`
    counts the moves from the subject, this one included. `fact` is the fact that backs the move.
    A step that moves or narrows a whole set has no source, destination or fact; its `depth` is
    how far inside other queries it lies.
    """

    def __init__(
        self,
        region_label: str,
        candidates_before: TokenSet,
        candidates_after: TokenSet,
        source: str,
        destination: str,
        verdict: AdmissibilityVerdict,
        depth: int,
        fact: Fact | None,
    ) -> None:
        self.region_label = region_label
        self.candidates_before = candidates_before
        self.candidates_after = candidates_after
        self.source = source
        self.destination = destination
        self.verdict = verdict
        self.depth = depth
        self.fact = fact

    def __repr__(self) -> str:
        sizes = f"{self.candidates_before.size():,} → {self.candidates_after.size():,}"
        move = f"{self.source} → {self.destination}, " if self.destination else ""
        return f"<AdmissibilityTraceStep {self.region_label!r}: {move}{sizes} candidates>"

    def to_json(self) -> dict[str, object]:
        return {
            "region_label": self.region_label,
            "candidates_before": self.candidates_before.size(),
            "candidates_after": self.candidates_after.size(),
            "source": self.source,
            "destination": self.destination,
            "verdict": self.verdict.value,
        }
