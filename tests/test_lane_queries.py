"""Real data as it was published, asked by the queries in tests/queries, one for each case."""

import csv
import json
import re
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
import sqlalchemy
from support import SHARED, needs_shared
from tables import write_folder, write_workbook

from fsc import ChatRuntime, CognitiveTurnPipeline, load_facts, parse_query

pytestmark = needs_shared

DATA = SHARED / "data"
QUERIES = Path(__file__).parent / "queries"


def source_of(lane):
    return next((DATA / lane).glob("facts*"))


def turns(lane, source):
    pipeline = CognitiveTurnPipeline(ChatRuntime(load_facts(source)))
    lines = (QUERIES / f"{lane}.txt").read_text(encoding="utf-8").splitlines()
    queries = [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]
    return {case: pipeline.run(parse_query(text)) for case, text in queries}


@cache
def own_turns(lane):
    return turns(lane, source_of(lane))


def check(lane, found):
    lines = (DATA / lane / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if "expected_answers" in case]
    expected = {case["id"]: sorted(case["expected_answers"]) for case in cases}
    assert {case: sorted(turn.answers) for case, turn in found.items()} == expected
    assert {turn.refusal.reason for turn in found.values() if turn.refusal} <= {"empty_region"}


@pytest.mark.parametrize("lane", sorted(file.stem for file in QUERIES.glob("*.txt")))
def test_each_query_gives_the_expected_answer(lane):
    check(lane, own_turns(lane))


def chinook_file():
    return closing(sqlite3.connect(f"{source_of('chinook').as_uri()}?mode=ro", uri=True))


@cache
def chinook():
    """Each table as a header and its rows, in the order of its key."""
    with chinook_file() as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        found = {name: database.execute(f"SELECT * FROM {name} ORDER BY 1, 2") for (name,) in names}
        return {name: [[c[0] for c in rows.description], *rows] for name, rows in found.items()}


@cache
def csv_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def row_at(lane, origin):
    name, unit, number = origin.split()
    if unit == "row":
        rows, index = chinook()[name], int(number)
    else:
        rows, index = csv_rows(next((DATA / lane).rglob(name))), int(number) - 1
    return dict(zip(rows[0], map(str, rows[index]), strict=True))


@pytest.mark.parametrize("lane", ["countries", "chinook", "routes"])
def test_origins_point_at_the_right_row(lane):
    facts = load_facts(source_of(lane))
    cited = {
        (*fact, origin)
        for turn in own_turns(lane).values()
        for answer, chain in turn.chains.items()
        for fact, origin in zip(chain, turn.origins[answer], strict=True)
    }
    assert len(cited) > 200
    for head, relation, tail, origin in cited:
        row = row_at(lane, origin)
        cells = {*row.values(), *row.get(relation, "").split(",")}
        cells.update(facts.kind_info)  # a chain may say only that a thing is of its kind
        for shown in (head, tail):
            # A row names a thing by its key, which is what follows the kind in its id.
            things = facts.linked(shown, "fsc:label", backward=True) or [shown.rstrip(")")]
            keys = [thing.rpartition(":")[2].split(",") for thing in things]
            assert shown in cells or any(map(cells.issuperset, keys)), (shown, origin)


def in_postgresql(postgres):
    """With its keys and types, as SQLAlchemy carries them over."""
    url, schema = postgres.create("chinook"), sqlalchemy.MetaData()
    with chinook_file() as database:
        schema.reflect(sqlalchemy.create_engine("sqlite://", creator=lambda: database))
    for table in schema.tables.values():
        for column in table.columns:
            column.type = column.type.as_generic()
    address = re.sub("^postgresql", "postgresql+psycopg", url)
    schema.create_all(sqlalchemy.create_engine(address, poolclass=sqlalchemy.NullPool))
    with postgres.connect("chinook") as connection:
        for table in schema.sorted_tables:
            with connection.cursor().copy(f'COPY "{table.name}" FROM STDIN') as copy:
                for row in chinook()[table.name][1:]:
                    copy.write_row(row)
    return url


@pytest.mark.parametrize("form", ["postgresql", "folder", "workbook"])
def test_chinook_gives_the_same_answers_in_any_form(form, tmp_path, request):
    if form == "postgresql":
        source = in_postgresql(request.getfixturevalue("postgres"))
    elif form == "folder":
        source = write_folder(tmp_path / "chinook", chinook())
    else:
        source = write_workbook(tmp_path / "chinook.xlsx", chinook())
    found = turns("chinook", source)
    check("chinook", found)
    hashes = {case: turn.trace_hash for case, turn in own_turns("chinook").items()}
    assert {case: turn.trace_hash for case, turn in found.items()} == hashes


@pytest.mark.filterwarnings("ignore::fsc.errors.InputWarning")
def test_every_database_and_table_loads_with_all_its_rows():
    sources = [*DATA.glob("spider/*/facts.sqlite"), *DATA.glob("wikisql/*/facts.csv")]
    assert len(sources) == 124 + 109
    for source in sources:
        facts = load_facts(source)
        if source.suffix == ".csv":
            counts = {"row": len(csv_rows(source)) - 1}
        else:
            with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as database:
                listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != ?"
                counts = {
                    name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0]
                    for (name,) in database.execute(listed, ["sqlite_sequence"]).fetchall()
                }
        assert {kind: len(facts.members(kind)) for kind in counts} == counts, source


@pytest.mark.parametrize("lane", sorted(file.stem for file in QUERIES.glob("*.txt")))
def test_a_reading_asked_as_a_question_gives_the_same_answers_or_is_refused(lane):
    loaded, understood = ChatRuntime(load_facts(source_of(lane))), 0
    for turn in own_turns(lane).values():
        again = CognitiveTurnPipeline(loaded.fork()).run(turn.reading)
        if again.query is not None:
            assert sorted(again.answers) == sorted(turn.answers), (turn.reading, again.query)
            understood += 1
    assert understood >= 0.8 * len(own_turns(lane))
