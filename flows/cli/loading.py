"""From a command's options to a conversation, and to where its turns are stored."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from fsc import ChatRuntime, load_facts, load_pack
from fsc.ratification.pack import Pack

from . import options

store_options = options.together(
    click.option("--store", is_flag=True, help="Keep the turns in the warehouse, for replay."),
    options.warehouse,
)


def load_runtime(
    facts: Sequence[Path | str], pack: Path | None, read_options: dict[str, Any]
) -> tuple[ChatRuntime, Pack | None]:
    wording = None if pack is None else load_pack(pack)
    tables = None if wording is None else wording.tables
    return ChatRuntime(load_facts(*facts, tables=tables, **read_options), wording), wording


def check_store(store: bool, warehouse: Path | None) -> None:
    if warehouse is not None and not store:
        raise click.UsageError("--warehouse is where --store keeps the turns; add --store")


def keeper(
    warehouse: Path | None, runtime: ChatRuntime, pack: Pack | None, asked_by: str
) -> Callable[..., None]:
    """What stores each turn for `--store`. They move into the warehouse when the command ends."""
    from ..runs.conversation import Conversation

    conversation = Conversation(warehouse, runtime, pack, asked_by)
    click.get_current_context().call_on_close(conversation.close)
    return conversation.keep
