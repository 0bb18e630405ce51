import sqlite3
import traceback
from contextlib import closing

import duckdb
import pytest
from postgres import PASSWORD
from tables import cells, labels

from fsc import ChatRuntime, CognitiveTurnPipeline, InputError, InputWarning, load_facts
from fsc.readers import redact
from fsc.readers.databases import url as database_url

pytestmark = pytest.mark.filterwarnings("error::fsc.errors.InputWarning")

SCRIPT = """
    CREATE TABLE potter (id INT PRIMARY KEY, name TEXT, rate DECIMAL(5, 2), born DATE);
    CREATE TABLE shelf (hall TEXT, place INT, title TEXT, PRIMARY KEY (hall, place));
    CREATE TABLE "the ""pot"" %" (
        id INT PRIMARY KEY, name TEXT, maker INT REFERENCES potter, hall TEXT, place INT,
        FOREIGN KEY (hall, place) REFERENCES shelf (hall, place)
    );
    CREATE TABLE fired (who INT REFERENCES potter (id), what INT REFERENCES "the ""pot"" %" (id));
    CREATE TABLE wage (potter_id INT, amount INT);
    CREATE TABLE unused (id INT);
    CREATE VIEW veteran AS SELECT id AS potter_id, born FROM potter WHERE rate > 2;
    INSERT INTO potter VALUES (7, 'Ove', 2.50, '1990-04-13'), (3, 'Ida', NULL, NULL);
    INSERT INTO shelf VALUES ('a,1', 2, 'top'), ('a', 2, 'low');
    INSERT INTO "the ""pot"" %" VALUES (1, 'cup', 7, 'a', 2), (2, 'jug', NULL, 'a,1', NULL);
    INSERT INTO fired VALUES (3, 1), (3, 2);
    INSERT INTO wage VALUES (7, 10), (7, 10);
"""


def sqlite_file(path, script=SCRIPT):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path


def duckdb_file(path, script=SCRIPT):
    with duckdb.connect(path) as database:
        database.execute(script)
    return path


@pytest.fixture(scope="module")
def pottery(postgres):
    return postgres.create("pottery", SCRIPT)


def test_keys_links_and_views(tmp_path):
    facts = load_facts(sqlite_file(tmp_path / "no suffix #1"))
    assert cells(facts, "cup", "maker") == ["Ove"]
    assert (cells(facts, "cup", "shelf"), cells(facts, "jug", "shelf")) == (["low"], [])
    assert cells(facts, "Ida", "fired") == ["cup", "jug"]
    assert cells(facts, "Ove", "rate") == ["2.5"]
    assert len(facts.linked("potter:7", "potter_id", backward=True)) == 3  # two wages, one veteran
    assert facts.origin(("potter:7", "name", "Ove")) == "potter row 2"


def test_every_database_gives_the_same_facts(tmp_path, pottery):
    file = sqlite_file(tmp_path / "a.db")
    sources = [file, f"sqlite:///{file}", duckdb_file(tmp_path / "b.db"), pottery]
    assert len({load_facts(source).digest() for source in sources}) == 1


@pytest.mark.parametrize("create", [sqlite_file, duckdb_file])
def test_a_file_is_left_as_it_was(tmp_path, create):
    script = "CREATE TABLE t (name TEXT, photo BLOB); INSERT INTO t VALUES ('a', {});"
    script += "CREATE TABLE gone (n INT); CREATE VIEW stale AS SELECT n FROM gone; DROP TABLE gone;"
    file = create(tmp_path / "f.db", script.format("x'00'" if create is sqlite_file else "'x'"))
    before = file.read_bytes()
    with pytest.warns(InputWarning, match="left out stale") as warned:
        facts = load_facts(file)
    assert len(warned) == 1
    assert labels(facts, "t") == ["a"]
    assert "t.photo" in facts.notes[0]
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], before)
    file.write_bytes(before[: len(before) // 3])
    with pytest.raises(InputError, match="cannot be read as"):
        load_facts(file)


def test_a_table_of_triples(tmp_path):
    script = "CREATE TABLE t (subject, predicate, object); INSERT INTO t VALUES ('a', 'r', 1);"
    assert list(load_facts(sqlite_file(tmp_path / "a.db", script)).triples()) == [("a", "r", "1")]
    with pytest.raises(InputError, match="no table has the columns of triples"):
        load_facts(sqlite_file(tmp_path / "b.db"), read_as="triples")


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load_facts(f"sqlite:///{tmp_path}/f.db")
    assert not list(tmp_path.iterdir())


def test_one_snapshot(postgres, monkeypatch):
    url = postgres.create("busy", "CREATE TABLE a (n INT); CREATE TABLE b (n INT)")
    read_one = database_url.table_of_values

    def write_meanwhile(*arguments):
        with postgres.connect("busy") as other:
            other.execute("INSERT INTO a VALUES (1); INSERT INTO b VALUES (1)")
        return read_one(*arguments)

    monkeypatch.setattr(database_url, "table_of_values", write_meanwhile)
    assert not list(load_facts(url).triples())


def test_a_view_cannot_write(postgres):
    url = postgres.create("counter", "CREATE SEQUENCE s; CREATE VIEW v AS SELECT nextval('s')")
    with pytest.raises(InputError, match="read-only transaction"):
        load_facts(url)


def test_what_only_postgresql_has(postgres):
    script = """
        CREATE SCHEMA yard;
        CREATE TABLE yard.kiln (id UUID PRIMARY KEY, name TEXT);
        CREATE TABLE pot (
            name TEXT, kiln UUID REFERENCES yard.kiln, tags TEXT[], size JSONB, at TIMESTAMPTZ
        ) PARTITION BY LIST (name);
        CREATE TABLE pot_rest PARTITION OF pot DEFAULT;
        CREATE TABLE private (n INT);
        INSERT INTO yard.kiln VALUES (gen_random_uuid(), 'old');
        INSERT INTO pot SELECT 'cup', id, '{a,b}', '{"cm": 9}', '2024-01-01 12:00+02'
        FROM yard.kiln;
        CREATE USER guest PASSWORD 'guest';
        GRANT USAGE ON SCHEMA yard TO guest;
        GRANT SELECT ON pot, yard.kiln TO guest;
    """
    assert "Schemas that are not read: yard" in load_facts(postgres.create("own", script)).notes[0]
    with pytest.warns(InputWarning, match="left out private, which this user cannot read"):
        facts = load_facts(postgres.url("own", "guest", "guest") + "?schema=public,yard")
    found = [cells(facts, "cup", column) for column in ["kiln", "tags", "size.cm", "at"]]
    assert found == [["old"], ["a", "b"], ["9"], ["2024-01-01 10:00:00+00:00"]]
    assert facts.kinds.names == ["pot", "yard.kiln"]


def test_a_url_or_its_password_from_the_environment(postgres, pottery, monkeypatch):
    with pytest.raises(InputError, match="the environment variable POTTERY is not set"):
        load_facts("${POTTERY}")
    monkeypatch.setenv("POTTERY", pottery)
    monkeypatch.setenv("SECRET", PASSWORD)
    monkeypatch.setenv("HOST", f"127.0.0.1:{postgres.port}")
    for source in ["${POTTERY}", "postgresql://owner:${SECRET}@${HOST}/pottery"]:
        assert labels(load_facts(source), "potter") == ["Ida", "Ove"]
        assert redact(source) == source


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("owner", "nobody"), "password authentication failed"),
        (("/pottery", "/absent"), 'database "absent" does not exist'),
        (("%40kiln%2F", "@kiln/"), "write @ in a password as %40"),
        (("://", ":/"), "not a database URL"),
        (("postgresql", "jdbc:postgresql"), "not a database URL"),
        (("postgresql", "postgresql+absent"), "knows no database"),
        (("/pottery", "/pottery?absent=1&sslpassword=s3cret"), "invalid connection option"),
    ],
)
def test_no_error_holds_the_password(pottery, change, message):
    with pytest.raises(InputError, match=message) as raised:
        load_facts(pottery.replace(*change))
    text = "".join(traceback.format_exception(raised.value))
    assert "s3cret" not in text and "kiln" not in text
    assert raised.value.__context__ is None


def test_no_run_stores_the_password(fsc, tmp_path, pottery):
    (tmp_path / "c.jsonl").write_text("""{"query_text": "name('cup').follow('maker')"}""")
    outcome = fsc("run", "--cases", "c.jsonl", "--facts", pottery, "--inline", "--out", "a.jsonl")
    tables = fsc.sql("SELECT table_name FROM duckdb_tables()")
    stored = [fsc.sql(f"FROM {name}") for (name,) in tables]
    assert "Ove" in str(stored)
    assert "s3cret" not in f"{outcome}{stored}{(tmp_path / 'a.jsonl').read_text()}"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("postgresql://ida:a@b:c/d@host/db", "postgresql://ida:***@host/db"),
        ("mysql://host:3306/db?password=x&ssl=1", "mysql://host:3306/db?password=***&ssl=1"),
        ("postgresql://ida@host:5432/db", "postgresql://ida@host:5432/db"),
        ("data/a:b@c.csv", "data/a:b@c.csv"),
    ],
)
def test_redact(source, shown):
    assert redact(source) == shown


def test_a_column_of_a_composite_key_links_where_its_target_does(tmp_path):
    script = """
        CREATE TABLE pupil (id INT PRIMARY KEY, name TEXT);
        CREATE TABLE course (id INT PRIMARY KEY, name TEXT);
        CREATE TABLE registration (
            who INT REFERENCES pupil, what INT REFERENCES course, day DATE, PRIMARY KEY (who, what)
        );
        CREATE TABLE attendance (
            who INT, what INT, day DATE, FOREIGN KEY (who, what) REFERENCES registration
        );
        INSERT INTO pupil VALUES (1, 'Ida'), (2, 'Ove');
        INSERT INTO course VALUES (5, 'Glazing');
        INSERT INTO registration VALUES (1, 5, '2024-01-02'), (2, 5, '2024-01-03');
        INSERT INTO attendance VALUES (2, 5, '2024-02-01');
    """
    facts = load_facts(sqlite_file(tmp_path / "school.db", script))
    ask = CognitiveTurnPipeline(ChatRuntime(facts)).run
    assert ask("Which pupils attended a course?").answers == ["Ove"]
    assert ask("Which pupils have never attended a course?").answers == ["Ida"]
