"""`fsc ask` with no turn: a prompt on a terminal, and otherwise one question a line."""

import sys

from ..asking import Asking
from .piped import read_lines
from .session import Session


def take_turns(asking: Asking) -> int:
    if not sys.stdin.isatty():
        return read_lines(Session(asking))
    from .terminal import converse

    return converse(Session(asking, is_typed=True))
