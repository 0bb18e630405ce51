"""The prompt on a terminal, with history and completion."""

import sys
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.output import create_output

from fsc import FscError

from ..output import complain
from .completion import Completions
from .session import Session


def converse(session: Session) -> int:
    """All but the answers goes to standard error, so that they can be redirected."""
    prompt: PromptSession[str] = PromptSession(
        "fsc> ",
        history=_history(),
        completer=Completions(lambda: session.asking.runtime.knowledge),
        complete_while_typing=False,
        output=create_output(sys.stderr),
    )
    click.echo("Ask a question. :describe suggests some, :help says more, Ctrl-D leaves.", err=True)
    while not session.is_over:
        try:
            for line in filter(None, map(str.strip, prompt.prompt().splitlines())):
                session.handle(line)
                if session.hint:
                    click.echo(f"  {session.hint}", err=True)
        except EOFError:
            break
        except KeyboardInterrupt:  # drops the line, or gives up on its answer
            continue
        except (FscError, OSError) as error:
            complain(str(error))
    return 0


def _history() -> History:
    file = Path(click.get_app_dir("fsc"), "history")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)  # questions name what is in the data
    except OSError as error:
        complain(f"warning: no history is kept in {file}: {error.strerror}")
        return InMemoryHistory()
    return FileHistory(file)
