"""`fsc ask`"""

from pathlib import Path
from typing import Any, Final

import click

from fsc import ChatRuntime, CognitiveTurnPipeline, CognitiveTurnResult, load_facts, load_pack
from fsc.ratification.teaching import is_teaching
from fsc.ratification.words import Words
from fsc.readers.text import read_names
from fsc.regions.limits import caller_limits
from fsc.reply.explain import draw_walk, why_not

from . import options
from .output import print_json, say

_FACTS_SHOWN: Final = 40


@click.command()
@click.argument("turns", nargs=-1, required=True, metavar="TURN...")
@options.facts_and_pack
@options.once("--path", help="A SPARQL property path to follow; each TURN is then just a name.")
@options.once("--only", type=options.FILE, help="A file of names: no hop may leave them.")
@click.option(
    "--never", multiple=True, metavar="NAME", help="No hop may reach it. May be repeated."
)
@click.option("--explain", is_flag=True, help="Draw the walk as a tree.")
@options.once("--why-not", "missing", metavar="NAME", help="Say what kept a name out.")
@options.as_json
def ask(
    turns: tuple[str, ...],
    facts: tuple[Path | str, ...],
    pack: Path | None,
    path: str | None,
    only: Path | None,
    never: tuple[str, ...],
    explain: bool,
    missing: str | None,
    as_json: bool,
    **read_options: Any,
) -> int:
    """Ask questions, in order, as one conversation. Nothing is stored.

    \b
    Example:
      fsc ask "What does disk full cause?" --facts facts.csv --explain
      fsc ask "Actually a causes b." "Does a cause b?"
      fsc ask db01 --path '^depends_on+/owned_by' --facts facts.csv
    """
    teaches = [is_teaching(Words(prompt)) for prompt in turns]  # also refuses a long prompt early
    only_names = None if only is None else read_names(only)
    wording = None if pack is None else load_pack(pack)
    tables = None if wording is None else wording.tables
    runtime = ChatRuntime(load_facts(*facts, tables=tables, **read_options), wording)
    pipeline = CognitiveTurnPipeline(runtime)
    for number, prompt in enumerate(turns, 1):
        is_last = number == len(turns)
        own_path = None if teaches[number - 1] and not is_last else path
        turn = pipeline.run(prompt, path=own_path, only=only_names, never=never)
        notes: dict[str, object] = {"explain": list(draw_walk(turn))} if explain else {}
        if missing is not None and is_last:
            limits = caller_limits(runtime.knowledge.vocabulary, only_names, never)
            notes["why_not"] = why_not(turn, missing, runtime.space, limits)
        if as_json:
            print_json(turn.to_json() | notes)
        else:
            _print_turn(turn, explain)
            if "why_not" in notes:
                say(str(notes["why_not"]))
    return 0 if turn.refusal is None else 1


def _print_turn(turn: CognitiveTurnResult, explain: bool) -> None:
    say(
        turn.surface if turn.refusal is None else f"Refused ({turn.refusal.reason}): {turn.surface}"
    )
    if explain:
        for line in draw_walk(turn):
            say(f"  {line}")
        say(f"  {turn.ratification_outcome}, hash {turn.trace_hash}")
        return
    for head, relation, tail in turn.support[:_FACTS_SHOWN]:
        say(f"  {head} —{relation}→ {tail}")
    if len(turn.support) > _FACTS_SHOWN:
        say(f"  … and {len(turn.support) - _FACTS_SHOWN:,} more facts; --json gives them all")
