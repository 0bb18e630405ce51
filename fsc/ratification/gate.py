"""The gate: a prompt's field against the anchor of the intent proposed for it."""

from enum import StrEnum

from ..geometry.conformal import Point
from ..geometry.field import field_of
from ..query.intent import Intent


class RatificationOutcome(StrEnum):
    RATIFIED = "ratified"
    DEMOTED = "demoted"
    PASSTHROUGH = "passthrough"


def ratify_intent(intent: Intent, field: Point) -> RatificationOutcome:
    """Field and anchor coincide exactly when the intent leaves no word of the prompt over."""
    if intent.accounted is None:
        return RatificationOutcome.PASSTHROUGH
    anchor = field_of(intent.accounted)
    if field.inner(anchor) == 0.0 and not intent.is_contested:
        return RatificationOutcome.RATIFIED
    return RatificationOutcome.DEMOTED
