"""A lane: cases, and the facts and pack that they are asked of."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import BaseModel, Field, StrictBool, ValidationError

from fsc import ChatRuntime, Facts, InputError, load_facts, load_pack
from fsc.ratification.pack import Pack
from fsc.readers import FACT_SUFFIXES
from fsc.readers.sources import Source, expand, is_url
from fsc.readers.text import read_text, warn

from .cases import CASE_SUFFIXES, Case, read_cases
from .packed import Packed

_HERE: Final = Path(__file__).resolve().parent
BUNDLED: Final = {
    "dev": _HERE / "forward_semantic_control" / "dev",
    "public/v1": _HERE / "forward_semantic_control" / "public" / "v1",
    "incidents": _HERE / "incidents",
}
# A database in a file, named by a relative path.
_RELATIVE_URL: Final = re.compile(r"(?:sqlite|duckdb)[\w+]*:///(?![/$:])")


@dataclass(frozen=True)
class Lane:
    """`name` is what its history goes by: a bundled name, or the path of its folder or cases."""

    name: str
    strict: bool
    cases: Sequence[Case]
    facts: Facts
    pack: Pack
    runtime: ChatRuntime
    cases_file: Path
    sources: list[Source] = field(repr=False)  # a URL may hold a password
    pack_file: Path | None

    def files(self) -> list[Path]:
        sources = [Path(source) for source in self.sources if not is_url(source)]
        within = [file for source in sources for file in source.glob("*")]
        return [self.cases_file, *sources, *within, *filter(None, [self.pack_file])]

    def as_options(self) -> list[str]:
        """Its facts and pack, as the command line takes them."""
        pack = [] if self.pack_file is None else [f"--pack={self.pack_file}"]
        return [f"--facts={source}" for source in self.sources] + pack


class _Settings(BaseModel, extra="forbid"):
    """A folder's lane.toml. All but `strict` say where its own facts are, and how they are read."""

    strict: StrictBool = False
    facts: list[str] | str = []
    read_as: Literal["table", "edges", "triples"] | None = Field(default=None, alias="as")
    infer: StrictBool | None = None
    delimiter: str | None = None
    columns: list[str] | None = None
    skip: int | None = None
    sheet: str | None = None


def lane_location(given: str) -> Path:
    """A user's own folder wins over a bundled lane of the same name."""
    path = Path(given).expanduser()
    bundled = BUNDLED.get(given.removeprefix("forward_semantic_control/"))
    return path if bundled is None or any(path.glob("cases.*")) else bundled


def lane_path(given: str) -> Path:
    path = lane_location(given)
    if not path.exists():
        cause = f"no such lane folder or file. The bundled lanes are {', '.join(BUNDLED)}"
        raise InputError.at(given, None, cause)
    return path


def load_lane(
    path: Path,
    sources: Sequence[Source] = (),
    pack_file: Path | None = None,
    read_options: Mapping[str, Any] | None = None,
) -> Lane:
    """A folder or a cases file. Facts and a pack, if given, replace the folder's own."""
    cases_file, settings, options = path, _Settings(), stated(read_options or {})
    if path.is_dir():
        cases_file, settings = _cases_file(path), _settings(path / "lane.toml")
        if not sources:
            sources = _own_sources(path, settings)
            options = stated(settings.model_dump(exclude={"strict", "facts"})) | options
        if pack_file is None and (path / "pack.toml").exists():
            pack_file = path / "pack.toml"
    cases = Packed(_noting_ignored_keys(cases_file, read_cases(cases_file)))
    pack = Pack() if pack_file is None else load_pack(pack_file)
    facts = load_facts(*sources, tables=pack.tables, **options)
    runtime = ChatRuntime(facts, pack)
    name = lane_name(path)
    return Lane(
        name, settings.strict, cases, facts, pack, runtime, cases_file, [*sources], pack_file
    )


def lane_name(path: Path) -> str:
    names = {folder: name for name, folder in BUNDLED.items()}
    return names.get(path.resolve(), str(path.resolve()))


def stated(options: Mapping[str, Any]) -> dict[str, Any]:
    """A flag that was not given must not overrule lane.toml."""
    return {
        key: value for key, value in options.items() if value is not None and value is not False
    }


def _cases_file(folder: Path) -> Path:
    found = _named("cases", CASE_SUFFIXES, folder)
    if len(found) != 1:
        cause = f"a lane holds one cases file, such as cases.jsonl; this has {len(found)}"
        raise InputError.at(folder, None, cause)
    return found[0]


def _noting_ignored_keys(file: Path, cases: Iterable[Case]) -> Iterator[Case]:
    seen: set[str] = set()
    for case in cases:
        for key in sorted(set(case.ignored_keys) - seen):
            seen.add(key)
            advice = "rename it to expected_answers if that is meant, or else to note"
            warn(file, None, f"case {case.id} expects no answer, and {key!r} is not read; {advice}")
        yield case


def _own_sources(folder: Path, settings: _Settings) -> list[Source]:
    listed = [settings.facts] if isinstance(settings.facts, str) else settings.facts
    held = [file for file in folder.iterdir() if file.name.lower() == "facts" and file.is_dir()]
    held += _named("facts", FACT_SUFFIXES, folder)
    return list(dict.fromkeys([*(seen_from(folder, source) for source in listed), *held]))


def seen_from(folder: Path, source: str) -> Source:
    if relative := _RELATIVE_URL.match(source):
        return f"{relative[0]}{folder.absolute()}/{source[relative.end() :]}"
    if is_url(source):
        return source
    parts = Path(expand(source)).expanduser().parts
    while parts[:1] == ("..",):  # or every origin would show the detour
        folder, parts = folder.resolve().parent, parts[1:]
    return folder.joinpath(*parts)


def _settings(file: Path) -> _Settings:
    if not file.exists():
        return _Settings()
    try:
        return _Settings.model_validate(tomllib.loads(read_text(file)))
    except tomllib.TOMLDecodeError as error:
        raise InputError.at(file, None, f"not TOML: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError.at(file, None, f"{first['loc'][0]}: {first['msg']}") from error


def _named(stem: str, suffixes: Sequence[str], folder: Path) -> list[Path]:
    found = []
    for file in sorted(folder.iterdir()):
        if file.name.lower().startswith(f"{stem}."):
            if file.suffix.lower() in suffixes:
                found.append(file)
            else:
                warn(file, None, f"left out, as {stem} are not read from {file.suffix} files")
    return found
