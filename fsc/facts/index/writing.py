"""Write facts as an index, with all that a question may need worked out beforehand."""

import json
import os
from array import array
from pathlib import Path
from typing import Any, BinaryIO, Final
from zlib import crc32

import numpy as np

from ..arrays import Array
from ..derived import Derived
from ..fact_set import Facts
from ..glossary import Glossary
from ..names import Names
from ..packed_names import PackedNames, packed
from ..store import Column
from .layout import ALIGNMENT, BLOCK, MARK, OPENING, TRAILER, VERSION, Extent

# Linux caches a file in pieces as large as the writes, and a reader maps a whole piece at a touch.
_MOST_WRITTEN: Final = 1 << 16


def write_index(facts: Facts, path: Path, provenance: object) -> None:
    """`provenance` is any JSON, which `open_index` gives back."""
    with path.open("wb") as file:
        out = _Output(file)
        out.finish(
            {
                "columns": {name: _column(out, each) for name, each in facts.store.columns.items()},
                "names": _names(out, facts.store.names),
                "aliases": _glossary(out, facts.aliases),
                "hints": _glossary(out, facts.hints),
                "derived": _derived_from_facts(out, facts),
                "sources": facts.store.sources,
                "declarations": facts.relation_declarations(),
                "notes": facts.notes,
                "provenance": provenance,
            }
        )


class _Output:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._checksums = array("I", [0])  # the last is that of an unfinished block
        self._write(OPENING.pack(MARK, VERSION))

    def add(self, values: Array) -> Extent:
        self._write(bytes(-self._file.tell() % ALIGNMENT))
        start, whole = self._file.tell(), np.ascontiguousarray(values.whole())
        self._write(whole.view(np.uint8).data)
        return start, whole.dtype.str, len(whole)

    def finish(self, header: dict[str, object]) -> None:
        self._write(bytes(-self._file.tell() % BLOCK))
        table_start = self._file.tell()
        self._file.write(np.array(self._checksums[:-1], "<u4").tobytes())
        header_start, text = self._file.tell(), json.dumps(header).encode()
        self._file.write(text + TRAILER.pack(table_start, header_start, crc32(text), MARK))
        self._file.flush()
        os.fsync(self._file.fileno())

    def _write(self, data: bytes | memoryview) -> None:
        start = 0
        for end in range(BLOCK - self._file.tell() % BLOCK, len(data) + 1, BLOCK):
            self._checksums[-1] = crc32(data[start:end], self._checksums[-1])
            self._checksums.append(0)
            start = end
        self._checksums[-1] = crc32(data[start:], self._checksums[-1])
        for start in range(0, len(data), _MOST_WRITTEN):
            self._file.write(data[start : start + _MOST_WRITTEN])


def _column(out: _Output, column: Column) -> list[Extent]:
    forward, backward = column.seen_from(False), column.seen_from(True)
    arrays = [forward.source_array, forward.target_array, column.place_array]
    return [out.add(each) for each in (*arrays, backward.source_array, backward.target_array)]


def _names(out: _Output, names: Names) -> dict[str, object]:
    table = names if isinstance(names, PackedNames) else packed(names.all())
    table.derive_all()
    return _packed(out, table)


def _packed(out: _Output, table: PackedNames) -> dict[str, object]:
    derived = {"values": table.derived.values, "arrays": _moved(out, table.derived)}
    return {"text": out.add(table.text), "offsets": out.add(table.offsets), "derived": derived}


def _glossary(out: _Output, glossary: Glossary[Any]) -> list[dict[str, object]]:
    lists = packed([json.dumps(glossary[text]) for text in glossary.texts.all()])
    return [_names(out, glossary.texts), _packed(out, lists)]


def _derived_from_facts(out: _Output, facts: Facts) -> dict[str, object]:
    """Each of these calls leaves its result in `facts.derived`."""
    facts.digest()
    _ = facts.kinds.numbers
    for kind in {*facts.kinds.declared, *facts.schema.sorts}:
        facts.schema.sorts_of(kind)
    typed = {(join.relation, join.type) for join in facts.schema.joins}
    typed |= {(join.relation, "truth") for join in facts.schema.joins if join.is_flag}
    typed |= {(relation, facts.values(relation).type) for relation in facts.store.columns}
    arrays = _moved(out, facts.derived)
    for relation, type in sorted(typed):
        if type != "text":
            facts.values(relation).derive_all(type)
            arrays |= _moved(out, facts.derived)
    return {"values": facts.derived.values, "arrays": arrays}


def _moved(out: _Output, derived: Derived) -> dict[str, Extent]:
    """Write the arrays, and let go of them."""
    return {key: out.add(derived.arrays.pop(key)) for key in list(derived.arrays)}
