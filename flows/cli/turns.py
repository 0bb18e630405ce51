"""A turn as the terminal shows it."""

from typing import Final, Literal

from fsc import CognitiveTurnResult
from fsc.query.tree import Table
from fsc.reply.drawing import draw_walk
from fsc.reply.reading import column_names
from fsc.reply.surface import MAX_NAMES_IN_SENTENCE, is_said

from .output import complain, print_table, say

_FACTS_SHOWN: Final = 40
_ROWS_SHOWN: Final = 40
_SEE_ALL: Final = "--all shows them all"


def print_turn(turn: CognitiveTurnResult, *, explain: bool = False, show_all: bool = False) -> None:
    refusal, surface, reading = turn.refusal, turn.surface, turn.reading
    say(surface if refusal is None else f"Refused ({refusal.reason}): {surface}")
    if reading is not None and not is_said(reading, turn.prompt, surface):
        say(f"  Read as: {reading}")
    if turn.rows:
        _print_rows(turn, show_all)
    elif show_all and len(turn.answers) > MAX_NAMES_IN_SENTENCE:
        for answer in turn.answers:
            say(f"  - {answer}")
    if explain:
        for line in draw_walk(turn):
            say(f"  {line}")
        say(f"  {turn.ratification_outcome}, hash {turn.trace_hash}")
    elif turn.answers and (show_all or not turn.rows):
        _print_chains(turn, show_all)
    for note in turn.notes:
        say(f"  Note: {note}")
    if turn.suggestions:
        say("  Did you mean:")
    for number, suggestion in enumerate(turn.suggestions, 1):
        say(f"    {number}. {suggestion['reading']}")
        say(f"       {suggestion['query']}")


def print_diagram(turn: CognitiveTurnResult, form: Literal["mermaid", "dot"]) -> None:
    """Only the diagram goes to standard output, so that it can be piped to what draws it."""
    if turn.refusal is not None:
        complain(f"refused ({turn.refusal.reason}): {turn.surface}")
    elif turn.answers:
        for line in (turn.to_mermaid() if form == "mermaid" else turn.to_dot()).split("\n"):
            say(line)
    for note in turn.notes:
        complain(f"note: {note}")


def _print_rows(turn: CognitiveTurnResult, show_all: bool) -> None:
    assert turn.rows and turn.intent and isinstance(turn.intent.query, Table)
    rows = turn.rows if show_all else turn.rows[:_ROWS_SHOWN]
    print_table(column_names(turn.intent.query, turn.space.knowledge), rows)
    if len(rows) < len(turn.rows):
        say(f"  … and {len(turn.rows) - len(rows):,} more rows; {_SEE_ALL}")


def _print_chains(turn: CognitiveTurnResult, show_all: bool) -> None:
    """Each fact once: the chains of several answers often start alike."""
    evidence = turn.evidence
    chains = evidence.grounds(None if show_all else MAX_NAMES_IN_SENTENCE)
    facts = list(dict.fromkeys(fact for chain in chains.values() for fact in chain))
    for fact in facts if show_all else facts[:_FACTS_SHOWN]:
        head, relation, tail = evidence.labelled(fact)
        origin = evidence.origin(fact)
        say(f"  {head} —{relation}→ {tail}" + (f"  ({origin})" if origin else ""))
    more = []
    if not show_all and len(facts) > _FACTS_SHOWN:
        more.append(f"{len(facts) - _FACTS_SHOWN:,} more facts")
    if evidence.count() > len(chains):
        more.append(f"the facts for {evidence.count() - len(chains):,} more")
    if more:
        say(f"  … and {', and '.join(more)}; {_SEE_ALL}")
