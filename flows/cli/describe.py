"""`fsc describe`"""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from fsc.ratification.pack import Pack

from . import options
from .loading import load_runtime
from .output import print_json, print_table, say

if TYPE_CHECKING:
    from fsc.description.overview import Description, Field

_VALUES_SHOWN: Final = 24  # for each kind
_KINDS_SHOWN: Final = 12  # of those with no relations of their own
_RELATIONS_SHOWN: Final = 60
_OVERRULING: Final = "To overrule a label or a link, edit lines like these into a --pack file"


@click.command(cls=options.WithSources)
@options.facts_and_pack
@click.option("--all", "show_all", is_flag=True, help="Cut no list of kinds or relations.")
@options.as_json
def describe(
    facts: tuple[Path | str, ...],
    pack: Path | None,
    show_all: bool,
    as_json: bool,
    **read_options: Any,
) -> None:
    """Show what the facts hold, and some questions to ask of them.

    \b
    Example:
      fsc describe --facts shop.sqlite
    """
    from fsc import description

    runtime, wording = load_runtime(facts, pack, read_options)
    found = description.describe(runtime)
    if as_json:
        print_json(found.to_json())
    else:
        print_description(found, wording, show_all)


def print_description(found: "Description", pack: Pack | None, show_all: bool = False) -> None:
    total = _counted(sum(found.relations.values()), "fact")
    say(f"{total} in {_counted(len(found.relations), 'relation')}.")
    most = None if show_all else _RELATIONS_SHOWN
    without_kind = sum(field.facts for field in found.fields if field.kind is None)
    if 2 * without_kind > sum(found.relations.values()):
        _print_kinds(found, set(), show_all)
        _print_cut(["relation", "facts", "leads to, for example", ""], _relations(found), most)
    else:
        _print_kinds(found, {x for y in found.fields for x in (y.kind, y.links_to)}, show_all)
        _print_cut(["from", "link", "to", "facts", ""], _links(found), most)
    _print_section(_OVERRULING, _pack_section(found, pack))
    _print_section("Notes", found.notes)
    _print_section("Questions to try", found.questions)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _print_section(heading: str, lines: list[str]) -> None:
    if lines:
        say()
        say(f"{heading}:")
    for line in lines:
        say(f"  {line}")


def _listed(items: list[str], most: int | None) -> str:
    more = len(items) - len(items[:most])
    return ", ".join(items[:most]) + (f" and {more:,} more (--all)" if more else "")


def _print_kinds(found: "Description", in_full: set[str | None], show_all: bool) -> None:
    lines, others = [], []
    for kind, count in found.kinds.items():
        if kind not in in_full:
            others.append(f"{kind} ({count:,})")
            continue
        lines.append(f"{kind} ({count:,}){_identity(kind, found)}")
        values = [_value(each) for each in found.fields if each.kind == kind and each.type]
        if values:
            lines.append(f"    {_listed(values, None if show_all else _VALUES_SHOWN)}")
    if others:
        listed = _listed(others, None if show_all else _KINDS_SHOWN)
        lines.append(f"also: {listed}" if lines else listed)
    _print_section("Kinds", lines)


def _identity(kind: str, found: "Description") -> str:
    if (table := found.tables.get(kind)) is None:
        return ""
    label = f"label {' + '.join(table.label)}" if table.label else "no label"
    return f": {label}, key {' + '.join(table.key)}" if table.key else f": {label}"


def _value(field: "Field") -> str:
    return field.relation if field.type == "text" else f"{field.relation} ({field.type})"


def _links(found: "Description") -> list[list[str | None]]:
    links = [field for field in found.fields if field.links_to or not field.kind]
    links.sort(key=lambda field: (field.kind or "", -field.facts, field.relation))
    return [[x.kind, x.relation, x.links_to, f"{x.facts:,}", _remark(x)] for x in links]


def _relations(found: "Description") -> list[list[str | None]]:
    main = {x.relation: x for x in sorted(found.fields, key=lambda field: field.facts)}
    return [
        [relation, f"{count:,}", ", ".join(main[relation].samples), _remark(main[relation])]
        for relation, count in sorted(found.relations.items(), key=lambda item: -item[1])
    ]


def _remark(field: "Field") -> str:
    remarks = {"inferred": field.inferred, "transitive": field.transitive}
    return ", ".join(remark for remark, holds in remarks.items() if holds)


def _print_cut(header: list[str], rows: list[list[str | None]], most: int | None) -> None:
    if rows:
        say()
        print_table(header, rows[:most])
    if more := len(rows) - len(rows[:most]):
        say(f"  … and {more:,} more; --all shows them all")


def _pack_section(found: "Description", pack: Pack | None) -> list[str]:
    """What was inferred for one table, as a pack would state it."""
    tables = [(kind, info) for kind, info in found.tables.items() if info.label or info.inferred]
    if not tables:
        return []
    # A pack knows a table by its own name, which is not always its kind.
    names = {kind: next(iter(info.words), kind) for kind, info in found.tables.items()}
    names |= {rules.kind: name for name, rules in (pack or Pack()).tables.items() if rules.kind}
    kind, info = max(tables, key=lambda table: len(table[1].inferred))
    lines = [f"[tables.{_toml_key(names[kind])}]", f"label = {_toml(info.label)}"]
    if info.inferred:
        links = [f"{_toml_key(name)} = {_toml(names[info.links[name]])}" for name in info.inferred]
        lines.append(f'links = {{ {", ".join(links)} }}  # "" for no link')
    return lines


def _toml(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)


def _toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)
