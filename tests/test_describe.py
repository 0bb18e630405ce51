import json
import random
from pathlib import Path

import pytest
from support import SHARED, needs_shared, triples

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, load_facts, parse_query
from fsc.description import describe
from fsc.ratification.pack import parse_pack

CUSTOMERS = "id,name,city\n1,Ida,Orn\n2,Ove,Bree\n3,Una,Orn\n"
ORDERS = "id,item,customer_id,total\n7,teapot,1,1200\n8,jug,1,35.5\n9,cup,2,12\n10,bowl,9,4\n"


@pytest.fixture
def shop(fsc):
    Path("shop").mkdir()
    Path("shop/customers.csv").write_text(CUSTOMERS)
    Path("shop/orders.csv").write_text(ORDERS)
    return "shop"


def test_it_counts_kinds_and_relations(fsc, shop):
    (found,) = fsc("describe", "--facts", shop, "--json").rows
    assert found["kinds"] == {"orders": 4, "customers": 3}
    assert found["relations"] == {
        "city": 3,
        "customer_id": 4,
        "id": 7,
        "item": 4,
        "name": 3,
        "total": 4,
    }
    (link,) = [field for field in found["fields"] if field["links_to"]]
    assert (link["kind"], link["relation"], link["inferred"]) == ("orders", "customer_id", True)
    assert found["notes"] == load_facts(shop).notes != []


def test_every_question_is_answered_with_the_query_beside_it(fsc, shop):
    (found,) = fsc("describe", "--facts", shop, "--json").rows
    assert "Which customer has the most orders?" in found["questions"]
    assert len(set(found["queries"])) == len(found["questions"]) >= 5
    for question, query in zip(found["questions"], found["queries"], strict=True):
        (turn,) = fsc("ask", question, "--facts", shop, "--json").rows
        assert (turn["refusal"], turn["query"]) == (None, query)


@pytest.mark.parametrize("pack", ["", '[tables.orders]\nkind = "sale"'])
def test_the_section_that_it_prints_overrules_a_link(fsc, shop, pack):
    Path("old.toml").write_text(pack)
    out = fsc("describe", "--facts", shop, "--pack", "old.toml").out
    assert "customers (3): label name, key id" in out
    section = out.partition("--pack file:")[2].partition("\n\n")[0]
    Path("pack.toml").write_text(section.replace('"customers"', '""'))
    outcome = fsc("describe", "--facts", shop, "--pack", "pack.toml", "--json")
    assert outcome.err == ""
    assert not any(field["links_to"] for field in outcome.rows[0]["fields"])


def test_an_index_is_described_as_its_sources_are(fsc, shop):
    assert fsc("index", "--facts", shop, "--out", "shop.fsc").code == 0
    assert fsc("describe", "--facts", "shop.fsc") == fsc("describe", "--facts", shop)


def test_plain_triples_in_any_order():
    facts = triples("a1|causes|b1; b1|causes|c1; d1|causes|c1; b1|owned_by|Ada; d1|owned_by|Bo")
    found = describe(ChatRuntime(Facts(facts)))
    assert (found.kinds, found.relations) == ({}, {"causes": 3, "owned_by": 2})
    assert found.questions[0] == "What causes c1?"
    random.Random(1).shuffle(facts)
    assert describe(ChatRuntime(Facts(facts))) == found


def test_a_question_that_the_pack_gives_another_meaning_is_not_offered():
    facts = Facts(triples("a1|causes|b1; a1|owned_by|Ada; b1|owned_by|Bo"))
    assert "What does a1 cause?" in describe(ChatRuntime(facts)).questions
    pack = parse_pack('[[questions]]\ntext = "What does {} cause?"\npath = "owned_by"')
    runtime = ChatRuntime(facts, pack)
    assert "What does a1 cause?" not in describe(runtime).questions
    assert runtime.previous is None


def test_all_that_a_lone_root_reaches_is_asked_first_however_much_it_is():
    facts = [(f"p{number // 2}", "depends_on", f"p{number}") for number in range(2, 200)]
    found = describe(ChatRuntime(Facts(facts, transitive=["depends_on"])))
    assert found.examples[0] == ("What does p1 depend on?", 'name("p1").follow("depends_on+")')


def test_a_large_transitive_relation_is_followed_for_one_hop():
    facts = [(f"n{number}", "causes", f"n{(number + 1) % 4000}") for number in range(4000)]
    questions = describe(ChatRuntime(Facts(facts))).questions
    assert questions and all("directly" in question for question in questions)


def test_a_taxonomy_lists_its_main_kinds_and_says_so():
    facts = [(f"n{number}", "is_a", f"n{number // 2}") for number in range(2, 256)]
    found = describe(ChatRuntime(Facts(facts)))
    assert (len(found.kinds), found.kinds["n1"]) == (50, 254)
    assert found.notes == ["Of 127 kinds, only the 50 main ones are listed."]


def test_no_facts_and_odd_names(fsc):
    assert "--facts" in fsc("describe").err
    assert describe(ChatRuntime()).to_json()["questions"] == []
    odd = [{"name": "[red]$(x)", "a/b^": "\x1b[2J"}, {"name": '"', "a/b^": "`y`"}]
    Path("odd.json").write_text(json.dumps(odd))
    outcome = fsc("describe", "--facts", "odd.json")
    assert (outcome.code, outcome.err) == (0, "")
    assert not set(outcome.out) & set("\x1b$`")


@needs_shared
@pytest.mark.parametrize("lane", "sbom dbt catalog countries chinook routes plant".split())
def test_published_data_gets_varied_questions(lane):
    runtime = ChatRuntime(load_facts(next((SHARED / "data" / lane).glob("facts*"))))
    examples = describe(runtime).examples
    assert len(examples) >= 5
    assert len({type(parse_query(example.query)) for example in examples}) >= 3
    for example in examples:
        assert CognitiveTurnPipeline(runtime.fork()).run(example.question).answers
