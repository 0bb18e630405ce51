"""Give each table its kind, and the pack's rules for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from ...errors import InputError
from ...facts.vocabulary import closest, did_you_mean
from ..table_rules import Shape, TableRules
from ..text import warn
from .model import WideTable
from .words import word_set, words

ROW: Final = "row"
# Names that say nothing of what the rows are.
_BLANK: Final = word_set("fact data dataset table sheet export row")


def name_tables(
    tables: Sequence[WideTable], rules: Mapping[str, TableRules], shape: Shape | None
) -> None:
    for table in tables:
        own = rules.get(table.name, TableRules())
        table.rules = own if own.shape else replace(own, shape=shape)
        _check_columns(table)
        table.kind = own.kind or table.name
        if own.kind is None and is_blank(table.name) and table.home and not table.from_database:
            _name_by_place(table)
    for qualified in (_by_name, _by_file, _by_folder):
        counts = Counter(table.kind for table in tables)
        for table in tables:
            if counts[table.kind] > 1:
                table.kind = qualified(table)
    for kind, count in Counter(table.kind for table in tables).items():
        if count > 1:
            homes = " and ".join(table.home for table in tables if table.kind == kind)
            raise InputError(f"{homes} hold tables of the same name; rename one")
    names = [table.name for table in tables]
    for name in rules:
        if name not in names and rules[name].shape != "triples":
            warn("pack", None, f"no table is called {name!r}.{_near(name, names)}")


def is_blank(name: str) -> bool:
    return all(word in _BLANK or word.isdigit() for word in words(name)) and not name.isdigit()


def _name_by_place(table: WideTable) -> None:
    """A folder's name is a word for the rows, but not their kind: moving a file changes no id."""
    file = Path(table.home).absolute()
    table.kind = ROW if is_blank(file.stem) or not file.suffix else file.stem
    folder = next((part.name for part in file.parents[:2] if not is_blank(part.name)), "")
    is_noun = table.kind == ROW and folder.replace("_", "").replace("-", "").isalpha()
    table.words = [table.name, *[folder] * is_noun]


def _by_name(table: WideTable) -> str:
    return table.name


def _by_file(table: WideTable) -> str:
    file = Path(table.home)
    return file.name.replace(".", "_") if file.stem == table.name else f"{file.stem}.{table.name}"


def _by_folder(table: WideTable) -> str:
    return f"{Path(table.home).absolute().parent.name}.{table.name}"


def _check_columns(table: WideTable) -> None:
    for field in ("key", "label", "links", "lists", "formats"):
        for name in getattr(table.rules, field) or ():
            if name not in table.names:
                cause = f"there is no column {name!r}.{_near(name, table.names)}"
                raise InputError(f"the pack's tables.{table.name}.{field}: {cause}")


def _near(name: str, names: list[str]) -> str:
    return did_you_mean(closest(name, names)[:1])
