"""What a prompt is taken to ask, or why it is refused."""

from dataclasses import dataclass
from typing import Literal

from .paths import Path

Action = Literal["ask", "teach", "retract"]
Reason = Literal[
    "no_intent", "unknown_subject", "ambiguous_subject", "unexplained_words", "empty_region"
]


@dataclass(frozen=True)
class Refusal:
    reason: Reason
    message: str


class Intent:
    """A subject, a path of relations and perhaps an object.

    `accounted` are the prompt's words that this reading explains, or None when the caller gave
    the path. `doubt` is what to tell the user if the gate demotes it, and `is_contested` says
    that another reading is too close to call.
    """

    def __init__(
        self,
        subject: str,
        path: Path,
        accounted: list[str] | None,
        *,
        target: str | None = None,
        excludes_subject: bool = False,
        action: Action = "ask",
    ) -> None:
        self.subject = subject
        self.path = path
        self.accounted = accounted
        self.target = target
        self.excludes_subject = excludes_subject
        self.action: Action = action
        self.doubt: Refusal | None = None
        self.is_contested = False

    def fact(self) -> tuple[str, str, str]:
        """The fact that a teaching turn states."""
        hop, other = self.path.transitions[0][0], self.target or self.subject
        if hop.backward:
            return (other, hop.relation, self.subject)
        return (self.subject, hop.relation, other)


def left_over(quoted_words: str, hint: str = "") -> Refusal:
    return Refusal("unexplained_words", f"No wording accounts for {quoted_words}.{hint}")
