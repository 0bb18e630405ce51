"""One self-contained HTML page on some checked runs."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from fsc_warehouse.changed_facts import labelled
from fsc_warehouse.checking import Verdict
from fsc_warehouse.database import Connection
from fsc_warehouse.loader import reading

from ..files import replacing
from ..replay.turns import Difference
from .cases import listed_cases
from .sections import Section, section_of
from .text import FILTERS

_MOST_BYTES: Final = 4_500_000
_MOST_MISFITS: Final = 20


def write_report(
    warehouse: Path,
    verdicts: list[Verdict],
    out: Path,
    replay_differences: Sequence[Difference] = (),
) -> None:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    warehouse_option = f"--warehouse {shlex.quote(str(warehouse))}"
    environment.globals.update(warehouse_option=warehouse_option, labelled=labelled, zip=zip)
    page = environment.get_template("page.html")
    with reading(warehouse) as db:
        sections = [section_of(db, verdict) for verdict in verdicts]
        sections.sort(key=lambda section: not section.verdict.fails)
        context = {"sections": sections, "replay_differences": replay_differences}
        # Long lists above the cases give way if they would take half of the page.
        for most_names in (500, 20):
            room = _MOST_BYTES - len(page.render(context, most_names=most_names).encode())
            if room > _MOST_BYTES / 2:
                break
        # Small lanes go first, so that what they leave of their share goes to the large ones.
        for index, section in enumerate(sorted(sections, key=lambda each: each.case_count)):
            share = room // (len(sections) - index)
            room -= _draw_cases(db, section, environment.get_template("case.html"), share)
    with replacing(out) as file:
        file.write(page.render(context, most_names=most_names))


def _draw_cases(db: Connection, section: Section, template: Template, room: int) -> int:
    """Add the cases that fit, and say how many bytes they take."""
    taken = misfits = 0
    for case in listed_cases(db, section):
        drawn = template.render(case=case)
        size = len(drawn.encode())
        if taken + size <= room:
            taken += size
            section.cases[case["case_id"]] = Markup(drawn)
        elif (misfits := misfits + 1) > _MOST_MISFITS:
            break
    return taken
