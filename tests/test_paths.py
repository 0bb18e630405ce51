"""Answers against pyoxigraph and the W3C tests, and the walk's own promises."""

import gc
import json
import random
import re
import warnings
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pyoxigraph as ox
import pytest
from support import SHARED, needs_shared, pipeline

from fsc import (
    ChatRuntime,
    CognitiveTurnPipeline,
    FscError,
    InputError,
    LimitError,
    Ranker,
    load_facts,
)
from fsc.regions.plans import MAX_MOVES
from fsc.reply.evidence import MAX_FACTS_IN_LONG_CHAINS


def random_facts(draws, relations):
    nodes = [f"n{number}" for number in range(draws.randint(2, 9))]
    return sorted(
        {
            (draws.choice(nodes), relation, draws.choice(nodes))
            for relation in relations
            for _ in range(draws.randint(1, 8))
        }
    )


def random_path(draws, depth):
    if depth == 0 or draws.random() < 0.2:
        return draws.choice("pqr")
    a, b = random_path(draws, depth - 1), random_path(draws, depth - 1)
    forms = ["{}/{}", "{}|{}", "({})/({})", "^({})", "({})+", "({})*", "({})?"]
    return draws.choice(forms).format(a, b)


def oracle(facts, subject, path):
    store = ox.Store()
    store.extend(ox.Quad(*(ox.NamedNode(f"x:{name}") for name in fact)) for fact in facts)
    path = re.sub(r"\w+", r"<x:\g<0>>", path)
    return {row[0].value[2:] for row in store.query(f"SELECT ?x {{ <x:{subject}> {path} ?x }}")}


def test_random_paths_on_random_graphs_agree_with_pyoxigraph():
    draws = random.Random(7)
    for _ in range(600):
        facts, path = random_facts(draws, "pqr"), random_path(draws, 4)
        subject = draws.choice(facts)[0]
        turn = pipeline(facts).run(subject, path=path)
        assert sorted(turn.answers) == sorted(oracle(facts, subject, path)), (facts, path)
        assert set(turn.support) <= set(facts)
        assert oracle([*turn.support, (subject, "s", subject)], subject, path) == set(turn.answers)


def test_questions_on_random_graphs_agree_with_pyoxigraph():
    draws = random.Random(8)
    for _ in range(200):
        facts = random_facts(draws, ["causes", "part_of"])
        a, b, ask = draws.choice(facts)[0], draws.choice(facts)[2], pipeline(facts).run
        effects = oracle(facts, a, "causes+")
        turn = ask(f"What does {a} cause?")
        assert set(turn.answers) == effects
        assert set(turn.endpoints) == {e for e in effects if not oracle(facts, e, "causes")}
        assert set(ask(f"What is part of {a}?").answers) == oracle(facts, a, "^part_of+")
        verdict = ask(f"Does {a} cause {b}?")
        assert verdict.answers == ([b] if b in effects else [])
        assert (b in oracle(verdict.support, a, "causes+")) == (b in effects)


def test_limits_bind_every_hop():
    draws = random.Random(9)
    for _ in range(200):
        facts, path = random_facts(draws, "pqr"), random_path(draws, 3)
        subject, banned = draws.choice(facts)[0], draws.choice(facts)[2]
        if subject != banned:
            kept = [fact for fact in facts if banned not in fact] + [(subject, "s", subject)]
            others = {name for fact in facts for name in fact[::2]} - {banned}
            for limit in ({"never": [banned]}, {"only": others}):
                turn = pipeline(facts).run(subject, path=path, **limit)
                assert set(turn.answers) == oracle(kept, subject, path)
                assert banned not in turn.tokens


def w3c_tests():
    folder = SHARED / "data" / "w3c-property-path"
    store = ox.Store()
    store.load(path=folder / "manifest.ttl", base_iri=folder.as_uri() + "/")
    listing = """
        PREFIX mf: <http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#>
        PREFIX qt: <http://www.w3.org/2001/sw/DataAccess/tests/test-query#>
        PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
        SELECT ?query ?data ?result {
            ?list mf:entries/rdf:rest*/rdf:first [ mf:action ?action; mf:result ?result ] .
            ?action qt:query ?query; qt:data ?data . FILTER NOT EXISTS { ?action qt:graphData ?g }
        }"""
    for row in store.query(listing):
        query, data, result = (Path(url2pathname(urlparse(term.value).path)) for term in row)
        text = query.read_text()
        for prefix, iri in re.findall(r"(?i)prefix\s+(\w*):\s*<(.*?)>", text):
            text = re.sub(rf"(?<![\w<]){prefix}:(\w+)", rf"<{iri}\1>", text)
        pattern = re.search(r"\{\s*(<\S+>|\?\w+)\s+([^\s!{]+)\s+(<\S+>|\?\w+)\s*\}", text)
        if pattern and not (pattern[1][0] == pattern[3][0] == "?") and text.count("{") == 1:
            yield data, *pattern.groups(), ox.parse_query_results(path=result)


@needs_shared
def test_the_w3c_paths_from_or_to_a_fixed_node():
    tests = list(w3c_tests())
    assert len(tests) == 21
    for data, start, path, end, expected in tests:
        if start[0] == "?":
            start, path, end = end, f"^({path})", start
        runtime = ChatRuntime(load_facts(data))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "no fact has the relation")
            answers = set(CognitiveTurnPipeline(runtime).run(start, path=path).answers)

        def named(iri, vocabulary=runtime.knowledge.vocabulary):
            return (vocabulary.find(iri) or [iri])[0]

        if end[0] == "?":
            assert answers == {named(str(row[0])) for row in expected}, (data.name, path)
        else:
            holds = bool(expected) if isinstance(expected, ox.QueryBoolean) else bool([*expected])
            assert (named(end) in answers) == holds, (data.name, path)


@pytest.mark.parametrize("shape", ["chain", "star"])
def test_fifty_thousand_facts_are_answered_in_full_with_linear_output(shape):
    count = 50_000
    facts = [(f"n{i if shape == 'chain' else 0}", "causes", f"n{i + 1}") for i in range(count)]
    asking = pipeline(facts)
    turn = asking.run("What does n0 cause?")
    assert len(turn.answers) == len(turn.support) == count
    assert len(turn.endpoints) == (1 if shape == "chain" else count)
    assert turn.surface.endswith("49,980 more (cut short; 50,000 in all).")
    assert gc.isenabled()
    shown = turn.to_json()
    assert sum(map(len, shown.pop("chains").values())) <= count + MAX_FACTS_IN_LONG_CHAINS
    assert any("left empty" in note for note in shown["notes"]) == (shape == "chain")
    assert len(json.dumps(shown | {"origins": None})) < 250 * count
    assert asking.run(f"Does n0 cause n{count}?").answers == [f"n{count}"]


def test_a_dead_end_is_pruned_before_the_walk():
    turn = pipeline("a|p|b; a|p|dead; b|q|c").run("a", path="p/q")
    assert turn.tokens == ["b", "c"]
    assert [step.candidates_after.names for step in turn.admissibility_trace] == [["b"], ["c"]]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("p/", "ends where a relation should follow"),
        ("(p", "not closed"),
        ("p++", "unexpected '\\+'"),
        ("!p", "unexpected '!'"),
        ("", "ends where"),
        ("prat_of", 'no relation is named "prat_of". Did you mean "part of"'),
    ],
)
def test_a_bad_path_is_an_error(path, cause):
    with pytest.raises(InputError, match=cause):
        pipeline("a|p|b; a|part of|c").run("a", path=path)


def test_input_past_a_limit_is_an_error():
    asking = pipeline("a|p|b")
    assert asking.run("a", path="(" * 100 + "p" + ")" * 100).answers == ["b"]
    with pytest.raises(LimitError, match="nests deeper"):
        asking.run("a", path="(" * 100_000 + "p" + ")" * 100_000)
    with pytest.raises(LimitError, match="500 relations"):
        asking.run("a", path="/".join("p" * 501))
    with pytest.raises(LimitError, match="10,000"):
        asking.run("a" * 10_001)


def test_a_walk_past_the_limit_of_moves_gives_no_partial_answer():
    size = MAX_MOVES // 400
    ring = [(f"n{i}", "p", f"n{(i + 1) % size}") for i in range(size)]
    with pytest.raises(LimitError, match="1,000,000 moves"):
        pipeline(ring).run("n0", path="p*/" + "/".join("p" * 450))


def test_a_ranker_orders_but_cannot_admit():
    class LastFirst(Ranker):
        def order(self, viewpoint, names):
            return list(reversed(range(len(names))))

    class Dropping(Ranker):
        def order(self, viewpoint, names):
            return [0]

    facts = "a|causes|b; a|causes|c; a|causes|d"
    assert pipeline(facts, ranker=LastFirst()).run("What does a cause?").answers == ["d", "c", "b"]
    with pytest.raises(FscError, match="exactly once"):
        pipeline(facts, ranker=Dropping()).run("What does a cause?")
