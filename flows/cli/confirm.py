"""`fsc confirm`"""

from pathlib import Path
from typing import Any

import click

from fsc import Facts, load_facts, load_pack
from fsc.query.tree import Query

from ..files import refuse_to_overwrite, replacing
from . import options
from .output import print_json, say


@click.command(cls=options.WithSources)
@click.argument("question")
@click.argument("number", metavar="N", type=int)
@options.facts_and_pack
@options.as_json
def confirm(
    question: str,
    number: int,
    facts: tuple[Path | str, ...],
    pack: Path | None,
    as_json: bool,
    **read_options: Any,
) -> None:
    """Save suggestion N of a refused question in --pack, which is created if need be.

    What is saved is the meaning of the words that were not known, so other questions can use them.

    \b
    Example:
      fsc confirm "Who looks after billing?" 1 --facts facts.csv --pack pack.toml
    """
    if not facts or pack is None:
        raise click.UsageError(f"Missing option '{'--pack' if facts else '--facts'}'.")
    refuse_to_overwrite(pack, map(Path, facts))
    tables = load_pack(pack).tables if pack.exists() else None
    loaded = load_facts(*facts, tables=tables, **read_options)
    query, learned = save_suggestion(question, number, loaded, pack)
    if as_json:
        print_json({"pack": str(pack), "query": query, "learned": learned})
        return
    for sentence in learned:
        say(f"Learned: {sentence}")
    say(f"Saved in {pack}." if learned else f"{pack} already says so.")
    say(f"The question now asks: {query}")


def save_suggestion(
    question: str, number: int, facts: Facts, file: Path, previous: Query | None = None
) -> tuple[str, list[str]]:
    """Add to the pack in `file`, whole or not at all. Gives the query and what was learned."""
    from fsc.learn import confirm_suggestion

    pack = load_pack(file) if file.exists() else None
    confirmed = confirm_suggestion(question, number, facts, pack, previous=previous)
    if confirmed.learned:
        with replacing(file) as out:
            out.write(confirmed.pack.text)
    return confirmed.query, confirmed.learned
