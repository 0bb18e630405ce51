"""Answers from your own facts, with the chain behind each one or a refusal that says why."""

from . import backend  # noqa: F401 (first: it decides how the rest is imported)
