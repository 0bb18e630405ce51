"""From a ratified intent and the facts to the regions that a walk must stay in."""

from ..query.intent import Intent
from .admissibility import AdmissibilityRegion
from .plans import RegionPlan, plan_for
from .set_plans import SetPlan
from .space import Space

Plan = RegionPlan | SetPlan


def constrain(intent: Intent, space: Space, limit: AdmissibilityRegion | None) -> Plan:
    """`limit` is the caller's own region, and binds every hop."""
    question = intent.question
    if question is None:
        return SetPlan(intent.query, space, limit)
    return plan_for(question, space, limit)
