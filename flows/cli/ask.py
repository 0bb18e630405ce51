"""`fsc ask`"""

import os
from pathlib import Path
from typing import Any

import click

from fsc import Query, parse_query
from fsc.ratification.teaching import is_teaching
from fsc.ratification.words import Words
from fsc.readers import FACT_SUFFIXES
from fsc.readers.text import read_names

from . import options
from .asking import Asking, Form, Settings
from .loading import check_store, store_options


@click.command()
@click.argument("turns", nargs=-1, metavar="[TURN]...")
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
@click.option("--mermaid", is_flag=True, help="Print the chains as a Mermaid diagram.")
@click.option("--dot", is_flag=True, help="Print the chains as a Graphviz diagram.")
@store_options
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
    mermaid: bool,
    dot: bool,
    store: bool,
    warehouse: Path | None,
    as_json: bool,
    **read_options: Any,
) -> int:
    """Ask questions, in order, as one conversation.

    With no TURN, this is a prompt; piped input is one question a line.

    \b
    Example:
      fsc ask "What does disk full cause?" --facts facts.csv --explain
      fsc ask --facts shop.sqlite
      fsc ask "Actually a causes b." "Does a cause b?"
      fsc ask db01 --path '^depends_on+/owned_by' --facts facts.csv
      fsc ask --query 'name("db01").follow("^depends_on+").count()' --facts facts.csv
    """
    if as_query and path is not None:
        raise click.UsageError("give --query or --path, not both")
    check_store(store, warehouse)
    forms: dict[Form, bool] = {"json": as_json, "mermaid": mermaid, "dot": dot}
    form, *others = [form for form, is_wanted in forms.items() if is_wanted] or ["text"]
    if others:
        raise click.UsageError(f"give --{form} or --{others[0]}, not both")
    if (mermaid or dot) and (explain or missing is not None):
        raise click.UsageError(f"--{form} prints only the diagram, so no --explain or --why-not")
    if facts and path is None:  # with --path, a turn is a name, which a file may have too
        files = list(filter(_is_file_of_facts, turns))
        facts, turns = (*facts, *map(Path, files)), tuple(t for t in turns if t not in files)
    # Before the facts are loaded, so that a slip or a long prompt is refused at once.
    teaches = [is_teaching(Words(text)) for text in turns]
    prompts: list[str | Query] = [
        parse_query(text) if as_query and not is_taught else text
        for text, is_taught in zip(turns, teaches, strict=True)
    ]
    asking = Asking(
        Settings(
            facts=facts,
            pack=pack,
            read_options=read_options,
            as_query=as_query,
            path=path,
            only=None if only is None else read_names(only),
            never=never,
            form=form,
            explain=explain,
            show_all=show_all,
            missing=missing,
            store=store,
            warehouse=warehouse,
        )
    )
    if not turns:
        from .prompt import take_turns

        return take_turns(asking)
    for number, prompt in enumerate(prompts, 1):
        is_last = number == len(turns)
        turn = asking.play(prompt, None if teaches[number - 1] and not is_last else path)
        asking.show(turn, missing if is_last else None)
    return 0 if turn.refusal is None else 1


def _is_file_of_facts(turn: str) -> bool:
    """The shell puts all but the first file of `--facts *.csv` among the turns."""
    is_file = os.path.isfile(turn)  # noqa: PTH113 (Path's raises on a long turn)
    return is_file and turn.lower().endswith(FACT_SUFFIXES)
