"""A pack as TOML, one entry a line and in a fixed order, so that two packs diff well."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from ..ratification.learned_wording import LearnedWording
from ..ratification.pack import Pack

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_NEEDS_ESCAPE = re.compile(r'["\\]|[\x00-\x1f\x7f-\x9f\u2028\u2029]')


def pack_text(pack: Pack) -> str:
    return "\n\n".join("\n".join(block) for block in _blocks(pack)) + "\n"


def _blocks(pack: Pack) -> Iterator[list[str]]:
    yield ["# Written by `fsc learn`."]
    if pack.words:
        yield _listed("words", pack.words)
    for name, wording in pack.relations.items():
        given = {key: value for key, value in asdict(wording).items() if value not in (None, [])}
        yield [f"[relations.{_key(name)}]", *_entries(given)]
    for question in pack.questions:
        given = {key: value for key, value in asdict(question).items() if value is not False}
        yield ["[[questions]]", *_entries(given)]
    if pack.learned is not None:
        yield from _learned_blocks(pack.learned)


def _learned_blocks(learned: LearnedWording) -> Iterator[list[str]]:
    yield ["[learned]", "# Raise this to refuse more close calls.", f"margin = {learned.margin}"]
    yield _listed("words", learned.words)
    yield _listed("turning", learned.turning)
    yield _listed("paths", learned.paths)
    yield _listed("implied", learned.implied)
    yield _listed("leave_out", learned.leave_out)
    yield ["[learned.cues]", *_entries({term: asdict(cue) for term, cue in learned.cues.items()})]
    yield ["[learned.hops]", *_entries(learned.hops)]
    yield ["[learned.weights]", *_entries(learned.weights)]


def _listed(key: str, texts: list[str]) -> list[str]:
    return [f"{key} = [", *[f"    {_value(text)}," for text in texts], "]"]


def _entries(table: Mapping[str, object]) -> list[str]:
    return [f"{_key(key)} = {_value(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, str):
        return f'"{_NEEDS_ESCAPE.sub(_escaped, value)}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_entries(value))} }}"
    return str(value).lower()


def _escaped(match: re.Match[str]) -> str:
    mark = match.group()
    return f"\\{mark}" if mark in '"\\' else f"\\u{ord(mark):04X}"
