"""Printing. Users' text never reaches the terminal as markup or control codes."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time
from decimal import Decimal
from typing import Any

import click

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(line: str = "") -> None:
    click.echo(printable(line))


def complain(message: str) -> None:
    click.echo(printable("fsc: " + " ".join(message.splitlines())), err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, default=_as_json))


def finite(value: Any) -> Any:
    """`value` with null for NaN and infinity, which JSON lacks."""
    if isinstance(value, dict):
        return {str(key): finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _as_json(value: object) -> object:
    if isinstance(value, date | time):
        return value.isoformat()
    return float(value) if isinstance(value, Decimal) else str(value)


def _cell(value: object) -> str:
    if value is None or isinstance(value, bool | list):
        return json.dumps(value, ensure_ascii=False, default=str).replace(
            "null", "-", value is None
        )
    if isinstance(value, float):
        return f"{value:.4g}" if 0 < abs(value) < 0.001 else f"{value:.4f}".rstrip("0").rstrip(".")
    return str(value)


def print_table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(Text(printable(name)), overflow="fold") for name in header]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(_cell(value))) for value in row))
    # Only a terminal has a width to fit; in a pipe, a hash stays on one line.
    console = Console()
    if not console.is_terminal:
        console.width = 10_000
    with console.capture() as drawn:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def print_rows(rows: Sequence[Mapping[str, object]]) -> None:
    print_table(list(rows[0]), (row.values() for row in rows))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A function that shows (label, done, total): a bar on a terminal, else a line now and then."""
    from time import monotonic

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    is_live = console.is_terminal
    with Progress(
        *columns, console=console, transient=True, disable=not is_live, redirect_stdout=False
    ) as bar:
        task, due = bar.add_task("starting", total=None), monotonic() + 5

        def show(label: str, done: int, total: int) -> None:
            nonlocal due
            bar.update(task, description=printable(label), completed=done, total=total)
            if not is_live and monotonic() > due:
                click.echo(printable(f"{label}: {done:,} of {total:,}"), err=True)
                due = monotonic() + 5

        yield show
