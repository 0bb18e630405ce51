import json
import os
from dataclasses import dataclass

import pytest
from hypothesis import settings
from postgres import running_server

from fsc_flows.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_prefect_home(tmp_path_factory):
    """No test may reach the Prefect server or warehouse of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("PREFECT_API", "FSC_WARE"))]:
            patch.delenv(name)
        patch.setenv("PREFECT_HOME", str(tmp_path_factory.mktemp("prefect")))
        yield


@pytest.fixture(scope="session")
def postgres():
    with running_server() as server:
        yield server


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Fsc:
    """The command line, called in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        code = main(list(map(str, arguments)))
        return Outcome(code, *self._capsys.readouterr())

    def run(self, *arguments):
        """Run one lane without Prefect, and give its line of JSON."""
        outcome = self("run", *arguments, "--inline", "--json")
        assert outcome.code in (0, 1), outcome.err
        (row,) = outcome.rows
        return row

    def sql(self, query):
        outcome = self("sql", query, "--json")
        assert outcome.code == 0, outcome.err
        return [tuple(row.values()) for row in outcome.rows]


@pytest.fixture
def fsc(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Fsc(capsys)


@pytest.fixture
def tamper(tmp_path):
    """Change the warehouse behind fsc's back."""
    import duckdb

    def tamper(statement):
        with duckdb.connect(tmp_path / "fsc.duckdb") as db:
            db.execute(statement)

    return tamper
