"""Random queries on random graphs, against plain set arithmetic."""

import os
import random
from itertools import pairwise

import pytest
from query_oracle import THINGS, Oracle, decimal, number, random_facts
from support import pipeline

from fsc import RatificationOutcome, parse_query
from fsc.query.tree import Aggregate
from fsc.reply.why_not import why_not

GRAPHS = int(os.environ.get("FSC_RANDOM_GRAPHS", "60"))
QUERIES_EACH = 12


def taught_in_part(facts):
    """A conversation that knows `facts`, but was loaded with a few fewer and one more."""
    later = [fact for fact in facts if fact[0] == "t8" or fact[2] == "t8"]
    wrong = [fact for fact in [("t0", "p", "t5")] if fact not in facts]
    asking = pipeline([fact for fact in facts if fact not in later] + wrong)
    for action, some in (("teach", later), ("retract", wrong)):
        for fact in some:
            assert asking.rerun("", (action, *fact), RatificationOutcome.RATIFIED).refusal is None
    return asking


def worlds(seed):
    for graph in range(GRAPHS):
        draw = random.Random(f"{seed} {graph}")
        facts = random_facts(draw)
        asking = taught_in_part(facts) if graph % 4 == 0 else pipeline(facts)
        never = ["t2"] if graph % 3 == 0 else None
        for _ in range(QUERIES_EACH):
            yield Oracle(facts, draw, never or ()), asking, never


def test_sets_agree_and_each_chain_is_a_shortest_one():
    answered = 0
    for oracle, asking, never in worlds("sets"):
        expected = oracle.things(oracle.draw.randint(1, 4))
        query, hops = expected.query, expected.hops
        turn = asking.run(parse_query(str(query)), never=never)
        assert sorted(turn.answers) == sorted(hops.keys() - oracle.never), query
        assert (turn.refusal is None) == bool(turn.answers)
        assert parse_query(turn.query) == query
        assert turn.to_json()["reading"]
        assert set(turn.support) <= set(oracle.facts)
        for answer, chain in turn.chains.items():
            assert set(map(tuple, chain)) <= set(oracle.facts), query
            if hops[answer]:
                assert len(chain) == hops[answer], (query, answer)
                assert answer in chain[-1]
                assert all({a[0], a[2]} & {b[0], b[2]} for a, b in pairwise(chain))
        missing = oracle.draw.choice(THINGS)
        assert ("is an answer" in why_not(turn, missing, [])) == (missing in turn.answers)
        answered += bool(turn.answers)
    assert answered > GRAPHS * QUERIES_EACH / 2


def test_numbers_agree():
    for oracle, asking, never in worlds("numbers"):
        source = oracle.things(oracle.draw.randint(0, 2))
        source.hops = {thing: 0 for thing in source.hops if thing not in oracle.never}
        query, value = oracle.fold(source)
        turn = asking.run(query, never=never)
        assert turn.answers == ([] if value is None else [decimal(value)]), query
        assert set(turn.support) <= set(oracle.facts)


def test_tables_agree():
    for oracle, asking, _ in worlds("tables"):
        oracle.never = set()
        source, (measure, values) = oracle.things(oracle.draw.randint(0, 2)), oracle.measure()
        turn = asking.run(source.query.table(measure))
        assert [row[0] for row in turn.rows] == turn.answers
        assert set(turn.answers) == set(source.hops)
        for thing, cell in turn.rows:
            if isinstance(measure, Aggregate):
                assert cell == next(map(decimal, values(thing)), None), (turn.query, thing)
            else:
                assert set(map(number, cell.split(", ") if cell else [])) == set(values(thing))


@pytest.mark.parametrize("seed", range(3))
def test_a_hash_does_not_depend_on_row_order_and_comes_back_on_a_rerun(seed):
    draw = random.Random(seed)
    facts = random_facts(draw)
    shuffled = pipeline(draw.sample(facts, len(facts)))
    for _ in range(30):
        query = Oracle(facts, draw).things(3).query
        turn = pipeline(facts).run(query)
        again = shuffled.rerun(turn.prompt, parse_query(turn.query), turn.ratification_outcome)
        assert (again.trace_hash, again.chains) == (turn.trace_hash, turn.chains)
