"""`fsc ask`"""

from pathlib import Path
from typing import Any

import click

from fsc import ChatRuntime, CognitiveTurnPipeline, Query, load_facts, load_pack, parse_query
from fsc.ratification.teaching import is_teaching
from fsc.ratification.words import Words
from fsc.readers.text import read_names
from fsc.regions.limits import caller_limits
from fsc.reply.drawing import draw_walk
from fsc.reply.why_not import why_not

from . import options
from .output import print_json, say
from .turns import print_turn


@click.command()
@click.argument("turns", nargs=-1, required=True, metavar="TURN...")
@options.facts_and_pack
@click.option("--query", "as_query", is_flag=True, help="Each TURN is a query, not English.")
@options.once("--path", help="A SPARQL property path to follow; each TURN is then just a name.")
@options.once("--only", type=options.FILE, help="A file of names: no hop may leave them.")
@click.option(
    "--never", multiple=True, metavar="NAME", help="No hop may reach it. May be repeated."
)
@click.option("--explain", is_flag=True, help="Draw the walk as a tree.")
@click.option("--all", "show_all", is_flag=True, help="Cut no list of answers, rows or facts.")
@options.once("--why-not", "missing", metavar="NAME", help="Say what kept a name out.")
@click.option("--store", is_flag=True, help="Keep the turns in the warehouse, for replay.")
@options.warehouse
@options.as_json
def ask(
    turns: tuple[str, ...],
    facts: tuple[Path | str, ...],
    pack: Path | None,
    as_query: bool,
    path: str | None,
    only: Path | None,
    never: tuple[str, ...],
    explain: bool,
    show_all: bool,
    missing: str | None,
    store: bool,
    warehouse: Path | None,
    as_json: bool,
    **read_options: Any,
) -> int:
    """Ask questions, in order, as one conversation.

    \b
    Example:
      fsc ask "What does disk full cause?" --facts facts.csv --explain
      fsc ask "Actually a causes b." "Does a cause b?"
      fsc ask db01 --path '^depends_on+/owned_by' --facts facts.csv
      fsc ask --query 'name("db01").follow("^depends_on+").count()' --facts facts.csv
    """
    if as_query and path is not None:
        raise click.UsageError("give --query or --path, not both")
    if warehouse is not None and not store:
        raise click.UsageError("--warehouse is where --store keeps the turns; add --store")
    # Before the facts are loaded, so that a slip or a long prompt is refused at once.
    teaches = [is_teaching(Words(text)) for text in turns]
    prompts: list[str | Query] = [
        parse_query(text) if as_query and not is_taught else text
        for text, is_taught in zip(turns, teaches, strict=True)
    ]
    only_names = None if only is None else read_names(only)
    wording = None if pack is None else load_pack(pack)
    tables = None if wording is None else wording.tables
    runtime = ChatRuntime(load_facts(*facts, tables=tables, **read_options), wording)
    pipeline = CognitiveTurnPipeline(runtime)
    stored = None
    if store:
        from ..runs.conversation import Conversation

        stored = Conversation(warehouse, runtime, wording, "ask")
        click.get_current_context().call_on_close(stored.close)
    for number, prompt in enumerate(prompts, 1):
        is_last = number == len(turns)
        own_path = None if teaches[number - 1] and not is_last else path
        turn = pipeline.run(prompt, path=own_path, only=only_names, never=never)
        if stored is not None:
            stored.keep(turn, only=only_names, never=never)
        notes: dict[str, object] = {"explain": list(draw_walk(turn))} if explain else {}
        if missing is not None and is_last:
            limits = caller_limits(runtime.knowledge.vocabulary, only_names, never)
            notes["why_not"] = why_not(turn, missing, limits)
        if as_json:
            print_json(turn.to_json() | notes)
        else:
            print_turn(turn, explain=explain, show_all=show_all)
            if "why_not" in notes:
                say(str(notes["why_not"]))
    return 0 if turn.refusal is None else 1
