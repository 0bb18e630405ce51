"""The `fsc` command. Each subcommand imports what it needs, so that `ask` starts quickly."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence

import click

from fsc import FscError, InputWarning, backend

from . import ask, bench, confirm, describe, history, index, init, learn, mcp, run, serve
from .output import complain


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        reason = f": {backend.WHY_INTERPRETED}" if backend.WHY_INTERPRETED else ""
        click.echo(f"fsc {version('fsc')} ({backend.name()}{reason})")
        context.exit()


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the engine is compiled.",
)
def fsc() -> None:
    """Answers from your own facts, with the chain behind each one or a refusal that says why.

    \b
    Example:
      fsc ask "What does disk full cause?" --facts facts.csv

    Exit codes: 0 done; 1 refused, or a lane, check or replay failed; 2 bad input or a fault.
    """


for _command in (
    *(describe.describe, ask.ask, mcp.mcp, confirm.confirm, learn.learn, index.index),
    *(init.init, run.run, run.sweep, serve.serve, bench.bench),
    *(history.sql, history.check, history.compare, history.replay, history.report),
):
    fsc.add_command(_command)


def _message(error: BaseException) -> str:
    if isinstance(error, click.UsageError) and error.ctx is not None:
        text = f"{error.format_message()} See `{error.ctx.command_path} --help`."
    elif isinstance(error, FscError | click.ClickException):
        text = str(error)
    elif isinstance(error, OSError):
        text = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    else:
        text = f"{type(error).__name__}: {error} (FSC_DEBUG=1 shows the traceback)"
    return ". ".join([text, *getattr(error, "__notes__", [])])


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        # The process is ours. Loading makes many lasting objects, and exit need not sweep them.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    with warnings.catch_warnings():
        warnings.simplefilter("default", InputWarning)
        warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
        try:
            return int(fsc.main(arguments, "fsc", standalone_mode=False) or 0)
        except click.exceptions.NoArgsIsHelpError as error:
            click.echo(error.format_message(), file=sys.stderr)
            return 2
        except click.Abort as error:
            complain(". ".join(["interrupted", *getattr(error.__cause__, "__notes__", [])]))
            return 130
        except Exception as error:
            if os.environ.get("FSC_DEBUG"):
                raise
            complain(_message(error))
            return 2
