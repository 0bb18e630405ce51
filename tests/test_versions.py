"""Facts and large sets of names are stored as differences, and read back whole."""

import random
from pathlib import Path

from fsc_warehouse.database import count, in_memory
from fsc_warehouse.schema import migration
from fsc_warehouse.versions import NAMES


def test_every_version_reads_back_as_it_was_stored():
    """Two lanes take turns. Rows leave and come back, and lines fill up."""
    rng, versions = random.Random(0), {}
    lanes = [set(range(200)), set(range(1000, 1200))]
    with in_memory() as db:
        db.execute(migration(0))
        for night in range(30):
            lane = lanes[night % 2]
            lane ^= set(rng.sample(range(190, 215), rng.randrange(12)))
            versions[str(night)] = sorted(map(str, lane))
            NAMES.store(db, str(night), f"SELECT unnest({versions[str(night)]}) AS name")
        assert dict(db.sql("SELECT digest, names FROM token_sets").fetchall()) == versions
        assert 2 < count(db, "name_versions WHERE step = 0") <= 6
        assert not count(db, "name_versions WHERE changes > size / 4")


def test_a_night_stores_the_changed_fact_and_old_nights_replay(fsc):
    Path("lane").mkdir()
    Path("lane/cases.txt").write_text("What does n0 cause?")
    facts = [(f"n{number}", "causes", f"m{number}") for number in range(3000)]
    nights = {}
    for night in range(3):
        facts[0] = ("n0", "causes", f"new {night}")
        Path("lane/facts.csv").write_text("\n".join(map(",".join, facts)))
        nights[fsc.run("lane")["run_id"]] = sorted(facts)
    tables = ("fact_lines", "fact_changes", "name_lines", "name_changes")
    counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
    assert fsc.sql(f"SELECT {counts}") == [(3000, 4, 6000, 4)]
    assert fsc.sql("SELECT count(declarations) FROM fact_declarations") == [(1,)]
    for run_id, stored in nights.items():
        join = f"facts JOIN runs ON digest = facts_digest AND run_id = '{run_id}'"
        assert sorted(fsc.sql(f"SELECT head, relation, tail FROM {join}")) == stored
        assert fsc("replay", "--run", run_id).code == 0
