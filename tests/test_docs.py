"""The examples in the README and the manual. docs/contributing.md says how blocks are run."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from support import BIN, ROOT

from fsc_evals.legs import SWEEP_LEGS
from fsc_flows.cli import fsc as commands
from fsc_warehouse.checking import load_checks

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
OWN_TABLE = re.compile(
    r"schema_version|loaded_batches|listed_sets|name_\w+|fact_(lines|changes|versions|declarations)"
)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_console(text):
    env = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        done = subprocess.run(line, shell=True, env=env, capture_output=True, text=True)
        assert done.returncode in (0, 1) and not done.stderr, f"{line}\n{done.stderr}"
        is_same = doctest.OutputChecker().check_output(expected, done.stdout, LOOSELY)
        assert is_same, f"{line}\n{done.stdout}"


def parse_commands(text):
    lines = re.findall(r"^\s*fsc (.*)", text.replace("\\\n", ""), re.MULTILINE)
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        commands.commands[name].make_context(name, arguments)
    return len(lines)


@each_page
def test_examples_run(page, fsc):
    shutil.copytree(ROOT / "evals/incidents", "evals/incidents")
    shutil.copytree(ROOT / "samples", "samples")
    names = {}
    for language, file, text in BLOCK.findall(page.read_text()):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(text)
        elif language == "console":
            run_console(text)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs
        elif language == "sql":
            assert fsc.sql(text), text
        else:
            assert language == "sh"
            parse_commands(text)


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", commands.commands)
def test_each_command_has_an_example_and_is_in_the_manual(name):
    assert parse_commands(commands.commands[name].help.partition("Example:")[2])
    assert any(f"fsc {name}" in page.read_text() for page in PAGES)


def test_each_leg_check_metric_and_column_is_in_the_manual(fsc):
    names = [*SWEEP_LEGS, *(check.file.stem for check in load_checks())]
    names += fsc.run("dev")["metrics"]
    for row in fsc.sql("SELECT name, column_names FROM (SHOW ALL TABLES) WHERE NOT temporary"):
        if not OWN_TABLE.fullmatch(row[0]):
            names += [row[0], *row[1]]
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in names if f"`{name}`" not in manual] == []
