"""Put the rows of waiting files into the tables. An input that is already there adds nothing."""

from typing import Final

from .database import Connection, fetch, literal
from .schema import BY_RUN
from .spool import Spool, scan
from .versions import FACTS, NAMES

_MOST_NAMES_LISTED: Final = 2000  # a larger set is kept as the difference from one like it


def insert_batches(db: Connection, spool: Spool, batches: list[str]) -> None:
    def rows_of(table: str) -> str:
        files = spool.files(table, batches)
        return scan(files) if files else ""

    for table in BY_RUN:
        if rows := rows_of(table):
            db.execute(f"INSERT INTO {table} BY NAME FROM {rows}")
    for table, once in (("packs", ""), ("primes", "DISTINCT ON (digest)"), ("cases", "")):
        if rows := rows_of(table):
            new = f"SELECT {once} * FROM {rows} ANTI JOIN {table} USING (digest)"
            db.execute(f"INSERT INTO {table} BY NAME {new}")
    if rows := rows_of("fact_sets"):
        _insert_facts(db, rows, rows_of("facts"))
    if rows := rows_of("token_sets"):
        _insert_token_sets(db, rows)


def _insert_facts(db: Connection, fact_sets: str, facts: str) -> None:
    for new in fetch(db, f"FROM {fact_sets} ANTI JOIN fact_declarations USING (digest)"):
        insert = """
            INSERT INTO fact_declarations
            SELECT $digest, CASE WHEN min(digest) IS NULL THEN $declarations END, min(digest)
            FROM fact_declarations WHERE declarations = $declarations
        """
        db.execute(insert, new)
        if facts:
            FACTS.store(db, new["digest"], f"SELECT * EXCLUDE (digest) FROM {facts}")


def _insert_token_sets(db: Connection, token_sets: str) -> None:
    known = "ANTI JOIN listed_sets USING (digest) ANTI JOIN name_versions USING (digest)"
    new = f"(FROM {token_sets} {known})"
    is_large = f"base_digest IS NULL AND len(names) > {_MOST_NAMES_LISTED}"
    for large in fetch(db, f"SELECT DISTINCT digest FROM {new} WHERE {is_large}"):
        one = f"FROM {token_sets} WHERE digest = {literal(large['digest'])} LIMIT 1"
        db.execute(
            f"CREATE OR REPLACE TEMP TABLE large_set AS SELECT unnest(names) AS name FROM ({one})"
        )
        NAMES.store(db, large["digest"], "FROM large_set")
    db.execute(f"INSERT INTO listed_sets BY NAME SELECT DISTINCT ON (digest) * FROM {new}")
