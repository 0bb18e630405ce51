"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from fsc.readers.sources import Source, as_source

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path)


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _only_one(_: click.Context, __: click.Parameter, values: tuple[object, ...]) -> object:
    if len(values) > 1:
        raise click.BadParameter("it can be given only once.")
    return values[0] if values else None


def once(*names: str, **settings: Any) -> Callable[[Command], Command]:
    """An option that one might expect to repeat. Click would keep the last, and say nothing."""
    return click.option(*names, multiple=True, callback=_only_one, **settings)


def comma_list(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else [part.strip() for part in text.split(",")]


def _sources(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> tuple[Source, ...]:
    return tuple(map(as_source, given))


class WithSources(click.Command):
    """A command that needs --facts. Words left over are more sources, as from `--facts *.csv`."""

    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        if not ctx.params["facts"]:
            ctx.fail("Name the sources with --facts.")
        ctx.params["facts"] += tuple(map(as_source, ctx.args))
        return super().invoke(ctx)


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
warehouse = click.option(
    "--warehouse", type=FILE, help="The DuckDB file.  [default: $FSC_WAREHOUSE, else fsc.duckdb]"
)
checks = once("--checks", type=FILE, metavar="DIR", help="A folder of your own .sql checks.")
# Those after the first two reach a command as **read_options, for load_facts.
facts_and_pack = together(
    click.option(
        "--facts",
        multiple=True,
        callback=_sources,
        metavar="SOURCE",
        help="A file, a folder, a database URL or an index. May be repeated.",
    ),
    once("--pack", type=FILE, help="A pack.toml of wording."),
    click.option(
        "--as",
        "read_as",
        type=click.Choice(["table", "edges", "triples"]),
        help="What the rows of a file are, where that is in doubt.",
    ),
    click.option(
        "--infer", is_flag=True, default=None, help="Apply the rules that an ontology declares."
    ),
    click.option("--delimiter", help="What splits the cells of a facts file."),
    click.option(
        "--columns",
        callback=comma_list,
        metavar="HEAD,RELATION,TAIL",
        help="The facts' columns, by header name or by number from 1.",
    ),
    click.option("--skip", type=click.IntRange(0), metavar="N", help="Lines above the facts."),
    click.option("--sheet", help="The sheet that holds the facts."),
)
