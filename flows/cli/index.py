"""`fsc index`"""

from pathlib import Path
from typing import Any

import click

from fsc import load_pack
from fsc.readers import Source, is_url

from . import options
from .output import say


@click.command(cls=options.WithSources)
@options.facts_and_pack
@options.once("--out", type=options.FILE, required=True, help="The index, such as facts.fsci.")
def index(facts: tuple[Source, ...], pack: Path | None, out: Path, **read_options: Any) -> None:
    """Write facts to one file that opens at once, however many they are.

    Give the index to --facts in place of its sources. Of a pack, only [tables] counts here.

    \b
    Example:
      fsc index --facts data/ --out facts.fsci
      fsc ask "What depends on db01?" --facts facts.fsci
    """
    from fsc.indexing import build_index
    from fsc.readers.reading import Reading

    tables = None if pack is None else load_pack(pack).tables
    indexed = build_index(facts, out, Reading(tables=tables, **read_options))
    count = sum(indexed.column(relation).count for relation in indexed.forward)
    kilobytes = out.stat().st_size / 1000
    size = f"{kilobytes:,.0f} KB" if kilobytes < 10_000 else f"{kilobytes / 1000:,.0f} MB"
    say(f"Wrote {out}: {count:,} facts in {len(indexed.forward):,} relations, {size}.")
    if any(is_url(source) and not str(source).startswith(("sqlite", "duckdb")) for source in facts):
        say("It is a snapshot: a change on a database server is not noticed.")
