"""What the tools return. The keys that `fsc ask --json` also has mean the same here."""

from typing import Final, Literal

from pydantic import BaseModel, Field

from fsc import CognitiveTurnResult
from fsc.query.tree import Table
from fsc.reply.reading import column_names

from .guide import MENDS

_LONGEST_CHAIN: Final = 50


class Refused(BaseModel):
    reason: str
    message: str


class Suggestion(BaseModel):
    reading: str
    query: str


class Answer(BaseModel):
    """One page of a turn's answers, or why there are none."""

    status: Literal["answered", "refused", "invalid"]
    surface: str = Field(description="The reply as a sentence.")
    reading: str | None = Field(
        default=None, description="How the call was understood, in English."
    )
    query: str | None = None
    answers: list[str] = []
    total: int = Field(default=0, description="How many answers there are, on all pages.")
    offset: int = 0
    next_offset: int | None = Field(
        default=None, description="The next page's offset, if there is one."
    )
    columns: list[str] | None = None
    rows: list[list[str | None]] | None = Field(
        default=None, description="For a table: one per answer."
    )
    chains: dict[str, list[list[str]]] = Field(
        default={}, description="For each answer, the facts behind it, as [head, relation, tail]."
    )
    origins: dict[str, list[str]] = Field(
        default={}, description="Where each fact of a chain came from."
    )
    notes: list[str] = Field(default=[], description="What the answer leaves out or assumes.")
    refusal: Refused | None = None
    suggestions: list[Suggestion] = []
    error: str | None = Field(default=None, description="What is wrong with an invalid call.")
    how_to_mend: str | None = None
    why_not: str | None = Field(default=None, description="From `why_not`: what kept the name out.")
    trace_hash: str | None = Field(
        default=None, description="Names this turn, with all of its pages."
    )


def invalid(error: str, how_to_mend: str) -> Answer:
    return Answer(status="invalid", surface=error, error=error, how_to_mend=how_to_mend)


def page_of(turn: CognitiveTurnResult, offset: int, limit: int) -> Answer:
    end, total, refusal = offset + limit, len(turn.answers), turn.refusal
    answers, notes = turn.answers[offset:end], list(turn.notes)
    evidence = turn.evidence
    whole = evidence.page(offset, end)
    chains = {answer: chain[:_LONGEST_CHAIN] for answer, chain in whole.items()}
    if chains != whole:
        notes.append(f"Only the first {_LONGEST_CHAIN} facts of a chain are shown.")
    if answers and len(answers) < total:
        notes.append(f"These are answers {offset + 1:,} to {offset + len(answers):,} of {total:,}.")
    query = None if turn.intent is None or turn.rows is None else turn.intent.query
    return Answer(
        status="answered" if refusal is None else "refused",
        surface=turn.surface,
        reading=turn.reading,
        query=turn.query,
        answers=answers,
        total=total,
        offset=offset,
        next_offset=end if answers and end < total else None,
        columns=column_names(query, turn.space.knowledge) if isinstance(query, Table) else None,
        rows=None if turn.rows is None else turn.rows[offset:end],
        chains={answer: list(map(evidence.labelled, chain)) for answer, chain in chains.items()},
        origins={answer: list(map(evidence.origin, chain)) for answer, chain in chains.items()},
        notes=notes,
        refusal=None
        if refusal is None
        else Refused(reason=refusal.reason, message=refusal.message),
        suggestions=[Suggestion(**suggestion) for suggestion in turn.suggestions],
        how_to_mend=None if refusal is None else MENDS[refusal.reason],
        trace_hash=turn.trace_hash,
    )
