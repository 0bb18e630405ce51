"""Write the files of a strict lane that reads live sources."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Final

import tomlkit

from fsc import InputError
from fsc.readers.sources import Source, is_url, redact
from fsc_evals.lanes import seen_from, stated

_PASSWORD_VARIABLE: Final = "FSC_PASSWORD"


def refuse_if_taken(folder: Path, *own: Path | None) -> None:
    """`own` are the user's cases and pack, which may already be where the lane needs them."""
    if folder.exists() and not folder.is_dir():
        raise InputError.at(folder, None, "is a file; a lane is a folder")
    given = {file.resolve() for file in own if file is not None}
    for file in [folder / "lane.toml", folder / "pack.toml", *folder.glob("cases.*")]:
        if file.exists() and file.resolve() not in given:
            raise InputError.at(file, None, "already exists; edit that lane, or name a new folder")


def as_listed(sources: Sequence[Source], folder: Path) -> tuple[list[str], dict[str, str]]:
    """The sources as lane.toml lists them, and the variables that stand for their passwords."""
    passwords: dict[str, str] = {}
    listed = [
        _without_passwords(str(seen_from(Path.cwd(), str(source))), passwords)
        if is_url(source)
        else _path_from(folder, Path(source))
        for source in sources
    ]
    return listed, passwords


def _path_from(folder: Path, source: Path) -> str:
    """Relative if it was given so. Links are kept, as one may lead to a newer file each night."""
    if source.is_absolute() or ".." in source.parts:
        return str(source.absolute())
    return Path(os.path.relpath(source, folder.resolve())).as_posix()


def _without_passwords(url: str, passwords: dict[str, str]) -> str:
    first, *rest = parts = redact(url).split("***")
    hidden = re.fullmatch("(.*)".join(map(re.escape, parts)), url, re.DOTALL)
    assert hidden is not None
    for password, following in zip(hidden.groups(), rest, strict=True):
        name = f"{_PASSWORD_VARIABLE}_{len(passwords) + 1}" if passwords else _PASSWORD_VARIABLE
        passwords[name] = password
        first += f"${{{name}}}{following}"
    return first


def settings_text(sources: list[str], read_options: Mapping[str, Any]) -> str:
    keys = {"as" if key == "read_as" else key: value for key, value in stated(read_options).items()}
    return tomlkit.dumps({"strict": True, "facts": sources, **keys})


def cases_text(questions: Sequence[str]) -> str:
    cases = ({"id": f"q{n}", "prompt": question} for n, question in enumerate(questions, 1))
    return "".join(json.dumps(case, ensure_ascii=False) + "\n" for case in cases)


@contextmanager
def written(folder: Path, files: Mapping[str, bytes]) -> Iterator[None]:
    """Add the files that the folder lacks. If the block fails, they are taken away again."""
    with ExitStack() as undo:
        for each in reversed([folder, *folder.parents]):
            if not each.exists():
                each.mkdir()
                undo.callback(each.rmdir)
        for name, content in files.items():
            if not (folder / name).exists():
                undo.callback((folder / name).unlink, missing_ok=True)
                (folder / name).write_bytes(content)
        yield
        undo.pop_all()
