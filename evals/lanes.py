"""A lane: cases, and the facts and pack that they are asked of."""

import tomllib
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from pydantic import BaseModel, ValidationError

from fsc import ChatRuntime, Facts, InputError, InputWarning, load_facts, load_pack
from fsc.ratification.pack import Pack
from fsc.readers import FACT_SUFFIXES
from fsc.readers.text import read_text

from .cases import CASE_SUFFIXES, Case, load_cases

_HERE: Final = Path(__file__).resolve().parent
BUNDLED: Final = {
    "dev": _HERE / "forward_semantic_control" / "dev",
    "public/v1": _HERE / "forward_semantic_control" / "public" / "v1",
    "incidents": _HERE / "incidents",
}


@dataclass(frozen=True)
class Lane:
    """`name` is what its history goes by: a bundled name, or the path of its folder or cases."""

    name: str
    cases: list[Case]
    facts: Facts
    pack: Pack
    runtime: ChatRuntime
    cases_file: Path
    fact_files: list[Path]
    pack_file: Path | None

    def files(self) -> list[Path]:
        return [self.cases_file, *self.fact_files, *filter(None, [self.pack_file])]

    def as_options(self) -> list[str]:
        """Its facts and pack, as the command line takes them."""
        pack = [] if self.pack_file is None else [f"--pack={self.pack_file}"]
        return [f"--facts={file}" for file in self.fact_files] + pack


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
    fact_files: Sequence[Path] = (),
    pack_file: Path | None = None,
    read_options: Mapping[str, Any] | None = None,
) -> Lane:
    """A folder or a cases file. Facts and a pack, if given, replace the folder's own."""
    cases_file = path
    options = {name: value for name, value in (read_options or {}).items() if value is not None}
    if path.is_dir():
        found = _named("cases", CASE_SUFFIXES, path)
        if len(found) != 1:
            cause = f"a lane holds one cases file, such as cases.jsonl; this has {len(found)}"
            raise InputError.at(path, None, cause)
        cases_file = found[0]
        if not fact_files:
            fact_files = _named("facts", FACT_SUFFIXES, path)
            options = _own_options(path / "lane.toml") | options
        if pack_file is None and (path / "pack.toml").exists():
            pack_file = path / "pack.toml"
    cases = load_cases(cases_file)
    facts = load_facts(*fact_files, **options)
    pack = Pack() if pack_file is None else load_pack(pack_file)
    runtime = ChatRuntime(facts, pack)
    return Lane(
        lane_name(path), cases, facts, pack, runtime, cases_file, list(fact_files), pack_file
    )


def lane_name(path: Path) -> str:
    names = {folder: name for name, folder in BUNDLED.items()}
    return names.get(path.resolve(), str(path.resolve()))


class _ReadOptions(BaseModel, extra="forbid"):
    """A folder's lane.toml: how its own facts are read, for runs that nobody types."""

    delimiter: str | None = None
    columns: list[str] | None = None
    skip: int | None = None
    sheet: str | None = None


def _own_options(file: Path) -> dict[str, Any]:
    if not file.exists():
        return {}
    try:
        return dict(_ReadOptions(**tomllib.loads(read_text(file))))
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
                message = f"{file}: left out, as {stem} are not read from {file.suffix} files"
                warnings.warn(message, InputWarning, stacklevel=1)
    return found
