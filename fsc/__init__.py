"""Answers from your own facts, with the chain behind each one or a refusal that says why."""

from . import backend  # noqa: F401 (first: it decides how the rest is imported)
from .errors import FscError, InputError, InputWarning, LimitError
from .facts.fact_set import Facts
from .generation.result import GenerationResult
from .generation.trace import AdmissibilityTraceStep
from .geometry.ranking import Ranker
from .hashing.hashes import compute_trace_hash, hash_admissibility_trace
from .pipeline import CognitiveTurnPipeline
from .query.text import parse_query
from .query.tree import Aggregate, Query, every, name
from .ratification.gate import RatificationOutcome, ratify_intent
from .ratification.pack import load_pack
from .readers import load_facts
from .regions.admissibility import AdmissibilityRegion, AdmissibilityVerdict, intersect
from .reply.response import ChatResponse, CognitiveTurnResult
from .runtime import ChatRuntime
from .stages import generate, propose, region_for_intent

__all__ = [
    "AdmissibilityRegion",
    "AdmissibilityTraceStep",
    "AdmissibilityVerdict",
    "Aggregate",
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
    "Query",
    "Ranker",
    "RatificationOutcome",
    "compute_trace_hash",
    "every",
    "generate",
    "hash_admissibility_trace",
    "intersect",
    "load_facts",
    "load_pack",
    "name",
    "parse_query",
    "propose",
    "ratify_intent",
    "region_for_intent",
]
