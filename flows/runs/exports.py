"""Files that commands write for other programs: answers, and JUnit XML."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, TextIO
from xml.etree import ElementTree

from fsc import InputError
from fsc_warehouse.checking import Verdict
from fsc_warehouse.database import Connection, Row, sql_text, stream

from ..files import replacing

_FORMULA_STARTS: Final = ("=", "+", "-", "@")


class AnswerFile:
    def __init__(self, file: TextIO, as_csv: bool) -> None:
        self._file = file
        self._as_csv = as_csv
        self._has_header = False

    def add(self, lane: str, run_id: str, results: Connection) -> None:
        for answer in stream(results, sql_text("answers"), run_id=run_id):
            row = {"lane": lane, **answer}
            if self._as_csv:
                self._write_csv(row)
            else:
                reason = row.pop("refusal_reason")
                row["refusal"] = reason and {"reason": reason, "message": row["surface"]}
                self._file.write(json.dumps(row, ensure_ascii=False) + "\n")

    def _write_csv(self, row: Row) -> None:
        writer = csv.writer(self._file)
        if not self._has_header:
            self._file.write("\ufeff")  # or Excel reads UTF-8 as the local code page
            writer.writerow(row)
            self._has_header = True
        writer.writerow(map(_cell, row.values()))


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value, ensure_ascii=False)
    return "'" + value if value.lstrip().startswith(_FORMULA_STARTS) else value


@contextmanager
def answer_file(path: Path) -> Iterator[AnswerFile]:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".jsonl", ".ndjson"):
        raise InputError.at(path, None, "--out writes .csv or .jsonl")
    with replacing(path) as file:
        yield AnswerFile(file, suffix == ".csv")


def write_junit(verdicts: list[Verdict], path: Path) -> None:
    """A suite for each run and a case for each check. A warning's rows are its output."""
    root = ElementTree.Element("testsuites")
    for verdict in verdicts:
        name = _xml_text(verdict.lane)
        failures = sum(finding.fails for finding in verdict.findings)
        counts = {"tests": str(len(verdict.findings)), "failures": str(failures)}
        suite = ElementTree.SubElement(root, "testsuite", counts, name=name, id=verdict.run_id)
        for finding in verdict.findings:
            check = _xml_text(finding.check_name)
            case = ElementTree.SubElement(suite, "testcase", classname=name, name=check)
            if finding.row_count:
                detail = ElementTree.SubElement(case, "failure" if finding.fails else "system-out")
                detail.text = "\n".join(json.dumps(row, default=str) for row in finding.first_rows)
                if finding.fails:
                    detail.set("message", f"{finding.row_count} offending rows")
    with replacing(path) as file:
        file.write(ElementTree.tostring(root, encoding="unicode"))


def _xml_text(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", text)
