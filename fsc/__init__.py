"""Answers from your own facts, with the chain behind each one or a refusal that says why."""

from . import backend  # noqa: F401 (first: it decides how the rest is imported)
from .admissibility import AdmissibilityRegion, AdmissibilityVerdict, intersect
from .constrain import region_for_intent
from .errors import FscError, InputError, InputWarning, LimitError
from .facts import Facts
from .hashing import compute_trace_hash, hash_admissibility_trace
from .pack import load_pack
from .pipeline import CognitiveTurnPipeline
from .ranking import Ranker
from .ratify import RatificationOutcome, ratify_intent
from .readers import load_facts
from .response import ChatResponse, CognitiveTurnResult
from .runtime import ChatRuntime
from .trace import AdmissibilityTraceStep
from .walk import GenerationResult, generate, propose

__all__ = [
    "AdmissibilityRegion",
    "AdmissibilityTraceStep",
    "AdmissibilityVerdict",
    "ChatResponse",
    "ChatRuntime",
    "CognitiveTurnPipeline",
    "CognitiveTurnResult",
    "Facts",
    "FscError",
    "GenerationResult",
    "InputError",
    "InputWarning",
    "LimitError",
    "Ranker",
    "RatificationOutcome",
    "compute_trace_hash",
    "generate",
    "hash_admissibility_trace",
    "intersect",
    "load_facts",
    "load_pack",
    "propose",
    "ratify_intent",
    "region_for_intent",
]
