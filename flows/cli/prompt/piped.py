"""Lines from a pipe or a file. Each is answered as it arrives."""

import sys

import click

from fsc import InputError

from ..output import complain
from .session import Session


def read_lines(session: Session) -> int:
    """The exit code: 2 if any line was bad, and otherwise that of the last turn."""
    has_bad_line = has_line = False
    lines = (line.decode("utf-8-sig", "surrogateescape") for line in sys.stdin.buffer)
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if line and not line.startswith("# "):
                has_line = True
                session.handle(line)
        except InputError as error:
            complain(f"line {number}: {error}")
            has_bad_line = True
        if session.is_over:
            break
    if not has_line:
        raise click.UsageError("no question was given, as an argument or on standard input.")
    return 2 if has_bad_line else int(bool(session.last and session.last.refusal))
