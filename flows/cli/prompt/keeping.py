"""Keep a question in a lane, as a case with no expectation: one whose answer is watched."""

import csv
import io
import json
import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fsc import CognitiveTurnPipeline, CognitiveTurnResult, InputError, parse_query
from fsc_evals.case import columns_of
from fsc_evals.cases import Case, load_cases
from fsc_evals.lanes import load_lane

from ...runs import new_lane
from ..asking import Asking


def keep_in_lane(turn: CognitiveTurnResult, lane: Path, asking: Asking) -> str:
    """Add the turn's question to the lane, or make the lane. Gives a sentence on what was done."""
    if turn.query is None:
        raise InputError("the last turn was no question that was understood, so it is not kept")
    if asking.settings.only is not None or asking.settings.never:
        raise InputError("a lane has no --only or --never, so it would watch another answer")
    if lane.is_file() or any(lane.glob("cases.*")):
        return _add(turn, lane, asking)
    return _make(turn, lane, asking)


def _case(
    turn: CognitiveTurnResult, asking: Asking, there: CognitiveTurnPipeline
) -> dict[str, Any]:
    """The question as it was typed if it means the same `there`; a follow-up does not."""
    prime = [taught.prompt for taught in asking.taught]
    for lesson in prime:
        there.run(lesson)
    is_same = there.run(turn.prompt).query == turn.query
    if not is_same and (again := there.run(parse_query(str(turn.query)))).query is None:
        raise InputError(f"that lane has other facts, where this is refused: {again.surface}")
    case = {"prompt": turn.prompt} if is_same else {"query_text": turn.query}
    return case | ({"prime": prime} if prime else {})


def _make(turn: CognitiveTurnResult, lane: Path, asking: Asking) -> str:
    settings = asking.settings
    new_lane.refuse_if_taken(lane, settings.pack)
    listed, passwords = new_lane.as_listed(settings.facts, lane)
    os.environ.update(passwords)  # the next question that is kept loads this lane
    alone = asking.runtime.fork()
    alone.previous = None
    case = {"id": "q1"} | _case(turn, asking, CognitiveTurnPipeline(alone))
    files = {
        "lane.toml": new_lane.settings_text(listed, settings.read_options),
        "cases.jsonl": _json_line(case),
        **({} if asking.pack is None else {"pack.toml": asking.pack.text}),
    }
    with new_lane.written(lane, {name: text.encode() for name, text in files.items()}):
        needs = "".join(f" No password is saved: set {name} where it runs." for name in passwords)
        return f"Made the lane {lane}.{needs} Run it with: {shlex.join(['fsc', 'run', str(lane)])}"


def _add(turn: CognitiveTurnResult, path: Path, asking: Asking) -> str:
    lane = load_lane(path)
    # A lone file of cases is run with facts that it does not name, most likely those in use here.
    runtime = (lane.runtime if lane.sources else asking.runtime).fork()
    runtime.previous = None
    case, cases = _case(turn, asking, CognitiveTurnPipeline(runtime)), list(lane.cases)
    if any(_asks(old, case) for old in cases):
        return f"{lane.cases_file} already has this question."
    ids = {old.id for old in cases}
    case = {"id": next(f"q{n}" for n in count(len(ids) + 1) if f"q{n}" not in ids)} | case
    old_bytes = lane.cases_file.read_bytes()
    for line in _spellings(case, old_bytes):
        added = (line if old_bytes.endswith(b"\n") else f"\n{line}").encode()
        now = _cases_in(old_bytes + added, lane.cases_file.name)
        if now[:-1] == cases and _asks(now[-1], case):
            with lane.cases_file.open("ab") as file:
                file.write(added)
            return f"Kept in {lane.cases_file}, as case {now[-1].id}."
    cause = f"cannot take this case as a line at its end. Add it yourself: {_json_line(case)}"
    raise InputError.at(lane.cases_file, None, cause)


def _asks(case: Case, wanted: dict[str, Any]) -> bool:
    asked = {"query_text": case.query_text} if case.query_text else {"prompt": case.prompt}
    return asked.items() <= wanted.items() and case.prime == wanted.get("prime", [])


def _spellings(case: dict[str, Any], old_bytes: bytes) -> Iterator[str]:
    """The case as a line of each format. Reading the file back shows which of them fits."""
    yield _json_line(case)
    if "prompt" in case:
        yield f"{case['prompt']}\n"
    header = old_bytes.decode("utf-8-sig", "replace").partition("\n")[0]
    for delimiter in ",;\t":
        with suppress(ValueError, csv.Error):  # the first line is no header
            names = next(csv.reader([header], delimiter=delimiter), [])
            fields = {column: field for field, column in columns_of(tuple(names)).items()}
            cells = [case.get(fields.get(column, ""), "") for column in range(len(names))]
            row = io.StringIO()
            csv.writer(row, delimiter=delimiter, lineterminator="\n").writerow(
                json.dumps(cell) if isinstance(cell, list) else cell for cell in cells
            )
            yield row.getvalue()


def _cases_in(content: bytes, file_name: str) -> list[Case]:
    """None at all, if such a file could not be read."""
    with TemporaryDirectory() as folder, suppress(InputError):
        Path(folder, file_name).write_bytes(content)
        return load_cases(Path(folder, file_name))
    return []


def _json_line(case: dict[str, Any]) -> str:
    return json.dumps(case, ensure_ascii=False) + "\n"
