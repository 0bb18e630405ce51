"""Add to the text of a pack. What it held stays as it was written, comments and order too."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from ..ratification.learned_wording import LearnedWording
from ..ratification.meanings import Meaning
from ..ratification.pack import ListedQuery, Question


class PackWriter:
    def __init__(self, text: str) -> None:
        # tomlkit would start a new table on an unfinished last line.
        self._document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
        self._line_end = "\r\n" if "\r\n" in text else "\n"

    def text(self) -> str:
        return tomlkit.dumps(self._document).replace("\r\n", "\n").replace("\n", self._line_end)

    def add_meaning(self, meaning: Meaning, comment: str) -> None:
        self._append("meanings", meaning.stated(), comment)

    def add_question(self, question: Question, comment: str = "") -> None:
        stated = {key: value for key, value in asdict(question).items() if value}
        self._append("questions", stated, comment)

    def add_query(self, listed: ListedQuery, comment: str) -> None:
        query = tomlkit.string(
            listed.query, literal=listed.query.isprintable() and "'" not in listed.query
        )
        self._append("queries", {"text": listed.text, "query": query}, comment)

    def set_preferences(self, preferences: Mapping[str, int]) -> None:
        if preferences:
            self._document.setdefault("preferences", tomlkit.table()).update(preferences)

    def set_learned(self, learned: LearnedWording | None) -> None:
        """One entry a line and in a fixed order, so that two packs diff well."""
        self._document.pop("learned", None)
        if learned is None:
            return
        table = tomlkit.table()
        table.add(tomlkit.comment("Raise this to refuse more close calls."))
        for key, value in asdict(learned).items():
            if isinstance(value, dict):
                value = {name: _inline(each) for name, each in value.items()}
            table[key] = _lines(value) if isinstance(value, list) else value
        self._document["learned"] = table

    def drop_learned(self) -> None:
        """The `[learned]` table, and the meanings that go with it."""
        self.set_learned(None)
        meanings = self._document.get("meanings", [])
        own = [at for at, meaning in enumerate(meanings) if meaning.get("learned")]
        for at in reversed(own):
            del meanings[at]
        if own and not meanings:
            del self._document["meanings"]

    def _append(self, key: str, entries: Mapping[str, object], comment: str) -> None:
        entries = {k: list(v) if isinstance(v, tuple) else v for k, v in entries.items()}
        if key not in self._document:
            self._document[key] = tomlkit.aot()
        tables = self._document[key]
        if isinstance(tables, Array):
            tables.append(_inline(entries))
            return
        assert isinstance(tables, AoT)
        table: Table = tomlkit.table()
        if comment:
            table.add(tomlkit.comment("".join(c if c.isprintable() else " " for c in comment)))
        table.update(entries)
        tables.append(table)


def _lines(texts: Sequence[str]) -> Array:
    array = tomlkit.array()
    array.extend(texts)
    return array.multiline(True)


def _inline(value: object) -> InlineTable | object:
    if not isinstance(value, Mapping):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table
