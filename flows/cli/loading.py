"""From the options that name facts and a pack to a conversation."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fsc import ChatRuntime, load_facts, load_pack
from fsc.ratification.pack import Pack


def load_runtime(
    facts: Sequence[Path | str], pack: Path | None, read_options: dict[str, Any]
) -> tuple[ChatRuntime, Pack | None]:
    wording = None if pack is None else load_pack(pack)
    tables = None if wording is None else wording.tables
    return ChatRuntime(load_facts(*facts, tables=tables, **read_options), wording), wording
