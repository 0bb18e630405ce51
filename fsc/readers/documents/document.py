"""A JSON or YAML document, read field by field, so that each fact and each error has its place."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from ...errors import InputError
from ...facts.builder import FactsBuilder
from ..text import File, clean

_MOST_LISTED: Final = 5
_WORD_START: Final = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


class LinedMapping(dict[str, object]):
    """A YAML mapping that knows the line of each key."""

    lines: dict[str, int]


class Node:
    """One value of a document. A field that is absent or null is an empty node, not an error."""

    def __init__(self, value: object, file: File, path: str = "", line: int | None = None) -> None:
        self.value = value
        self.file = file
        self.path = path
        self.line = line
        self._read: set[str] = set()

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __getitem__(self, key: str) -> "Node":
        fields = self._fields()
        self._read.add(key)
        line = fields.lines.get(key, self.line) if isinstance(fields, LinedMapping) else self.line
        step = f".{key}" if key.replace("-", "_").isidentifier() else f'["{key}"]'
        return Node(fields.get(key), self.file, (self.path + step).removeprefix("."), line)

    def __iter__(self) -> Iterator["Node"]:
        """The items of a list. A lone value is a list of one."""
        if isinstance(self.value, list):
            for index, item in enumerate(self.value):
                yield Node(item, self.file, f"{self.path}[{index}]", self.line)
        elif self:
            yield self

    def fields(self) -> Iterator[tuple[str, "Node"]]:
        return ((key, self[key]) for key in self._fields())

    def unread(self) -> list[str]:
        """The fields that hold something, and that nobody has asked for."""
        return [key for key in self._fields() if key not in self._read and self[key]]

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_plain(self) -> bool:
        """Whether this is a single value, or a list of them."""
        return not any(isinstance(item.value, dict | list) for item in self)

    @property
    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.error("should be a single value")
        if isinstance(self.value, bool):
            return str(self.value).lower()
        try:
            return "" if self.value is None else clean(str(self.value))
        except ValueError as error:
            raise self.error(str(error)) from error

    def required(self) -> str:
        if not self.text:
            raise self.error("is missing")
        return self.text

    def saying(self, text: str) -> "Node":
        """The same place, with the value that it stands for."""
        return Node(text, self.file, self.path, self.line)

    @property
    def origin(self) -> str:
        return f"{self.file} {self.path}" if self.line is None else f"{self.file} line {self.line}"

    def error(self, cause: str) -> InputError:
        return InputError.at(self.file, self.line, f"{self.path or 'the document'} {cause}")

    def _fields(self) -> dict[str, object]:
        if isinstance(self.value, dict):
            return self.value
        if self:
            raise self.error("should hold named fields")
        return {}


class Recorder:
    """Gives a builder what documents state, and keeps count of what they hold besides."""

    def __init__(self, builder: FactsBuilder) -> None:
        self.builder = builder
        self._left_out: dict[File, Counter[str]] = {}
        self._undefined: dict[str, str] = {}

    def thing(self, id: str, label: str, kinds: list[str], node: Node) -> None:
        self.builder.add_thing(id, label, kinds, node.origin)
        self.link(id, "name", label, node)

    def undefined(self, id: str, label: str, node: Node) -> None:
        """A thing that is only referred to. It has no kind, so that no count includes it."""
        if id not in self._undefined:
            self._undefined[id] = label
            self.builder.add_thing(id, label, [], node.origin)

    def link(self, head: str, relation: str, tail: str, node: Node) -> None:
        self.builder.add(head, relation, tail, node.origin)

    def values(self, head: str, relation: str, node: Node) -> None:
        """A fact for the value of `node`, or for each of its values."""
        for item in node:
            if item.text:
                self.link(head, relation, item.text, item)

    def aliases(self, id: str, texts: Iterable[str]) -> None:
        for text in texts:
            if text and text != id:
                self.builder.aliases[text] = sorted({id, *self.builder.aliases.get(text, [])})

    def leave_out(self, file: File, what: str, count: int = 1) -> None:
        if count:
            self._left_out.setdefault(file, Counter())[what] += count

    def note(self, sentence: str) -> None:
        self.builder.notes.append(sentence)

    def finish(self) -> None:
        """Write one note on what was left out, and one on what is not defined."""
        if self._left_out:
            counts = sum(self._left_out.values(), Counter[str]())
            first, *others = self._left_out
            files = f"{len(others) + 1} files" if others else Path(first).name
            parts = [f"{what} ({count:,})" for what, count in sorted(counts.items())]
            self.note(f"Left out of {files}: {', '.join(parts)}.")
        if self._undefined:
            names = listed(self._undefined.values())
            self.note(f"Referred to but not defined, so nothing more is known of: {names}.")


def listed(names: Iterable[str]) -> str:
    ordered = sorted(set(names))
    more = len(ordered) - _MOST_LISTED
    return ", ".join(ordered[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def snake_case(name: str) -> str:
    """`operating-system`, `costCentre` and `GENERATED_FROM` as relations and kinds are spelled."""
    return "_".join(re.findall(r"[^\W_]+", _WORD_START.sub("_", name))).lower()
