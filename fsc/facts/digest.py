"""The digest of a set of facts. Warehouses hold these, so every byte of the form is fixed."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, Final

from .names import Names, Numbers
from .packed_names import PackedNames
from .store import Store

_ROWS: Final = 1 << 16


def facts_digest(store: Store, declarations: dict[str, object]) -> str:
    """SHA-256 of the declarations as JSON, and then of each part of each fact after a NUL."""
    digest = sha256(json.dumps(declarations, sort_keys=True).encode())
    for relation, column in sorted(store.columns.items()):
        for text in _texts(store.names, column.heads, f"\0{relation}\0", column.tails):
            digest.update(text)
    return digest.hexdigest()


def _texts(names: Names, heads: Numbers, between: str, tails: Numbers) -> Iterator[Any]:
    parts = [(heads[at : at + _ROWS], tails[at : at + _ROWS]) for at in range(0, len(heads), _ROWS)]
    if isinstance(names, PackedNames):
        from .arrow_text import joined

        texts = names.as_arrow()
        for left, right in parts:
            yield joined("\0", texts.take(left), between, texts.take(right))
    else:
        for left, right in parts:
            facts = map(between.join, zip(names.of(left), names.of(right), strict=True))
            yield "\0".join(["", *facts]).encode()
