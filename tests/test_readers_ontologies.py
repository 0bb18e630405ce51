import random
from pathlib import Path

import pytest

from fsc import ChatRuntime, CognitiveTurnPipeline
from fsc.errors import InputError, InputWarning, LimitError
from fsc.readers import load_facts

DATA = Path(__file__).parents[2] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the shared data is absent")

PREFIXES = """@prefix e: <http://e/> . @prefix f: <http://f#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""


@pytest.fixture
def load(tmp_path):
    def load(**texts):
        paths = [tmp_path / name.replace("_", ".") for name in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.write_text(PREFIXES * (path.suffix == ".ttl") + text, encoding="utf-8")
        facts, backwards = load_facts(*paths), load_facts(*reversed(paths))
        assert list(facts.triples()) == list(backwards.triples())
        assert facts.declarations() == backwards.declarations()
        return facts

    return load


def test_labels_and_ids(load):
    facts = load(
        a_ttl="""e:q1 rdfs:label "Londres"@fr, "London"@en ; e:p1 e:uk ; a e:City .
        e:p1 rdfs:label "lies in" ; a owl:TransitiveProperty . e:q2 rdfs:label "Alone" ."""
    )
    assert {("London", "lies in", "uk"), ("London", "type", "City")} < set(facts.triples())
    for alias in ["q1", "e:q1", "http://e/q1", "<http://e/q1>", "Londres"]:
        assert facts.aliases[alias] == ["London"]
    for alias in ["p1", "e:p1", "http://e/p1", "<http://e/p1>"]:
        assert facts.relation_aliases[alias] == ["lies in"]
    assert facts.relation_aliases["a"] == ["type"]
    assert facts.transitive == ["lies in"]
    assert "Alone" in facts.names


def test_a_shared_label_across_files(load):
    facts = load(
        a_ttl='e:p1 rdfs:label "Paris" ; e:in e:France .',
        b_nt="<http://e/p2> <http://e/in> <http://e/Texas> .",
        c_ttl='e:p2 rdfs:label "Paris" .',
    )
    assert list(facts.triples()) == [("Paris (p1)", "in", "France"), ("Paris (p2)", "in", "Texas")]
    assert facts.aliases["Paris"] == ["Paris (p1)", "Paris (p2)"]


def test_a_table_cannot_choose_between_things_with_one_label(load):
    with pytest.warns(InputWarning, match="a table's 'x' is kept apart"):
        facts = load(a_ttl="e:x e:p f:x .", b_csv="x,p,y")
    assert sorted(facts.names) == ["x", "x (e:x)", "x (f:x)", "y"]


def test_shared_local_names(load):
    facts = load(a_ttl='e:x e:p f:x . f:x f:p e:y . e:y rdfs:label "x (e:x)" .')
    assert list(facts.triples()) == [
        ("x (e:x) (e:x)", "p (e:p)", "x (f:x)"),
        ("x (f:x)", "p (f:p)", "x (e:x)"),
    ]
    assert facts.relation_aliases["p"] == ["p (e:p)", "p (f:p)"]


def test_literals_stay_distinct(load):
    facts = load(a_ttl='e:a e:p "a", "b", "1", 1, 007, "" .')
    tails = ['""', "007", "1 (integer)", "1 (literal)", "a (literal)", "b"]
    assert list(facts.triples()) == [("a", "p", tail) for tail in tails]


def test_restrictions(load):
    text = "e:a rdfs:subClassOf [ a owl:Restriction ; owl:onProperty e:in ; owl:{} e:b ] ."
    assert list(load(a_ttl=text.format("someValuesFrom")).triples()) == [("a", "in", "b")]
    with pytest.warns(InputWarning, match="1 link.* to a class expression"):
        assert "in" not in load(a_ttl=text.format("allValuesFrom")).forward


def test_blank_nodes_ignore_order_and_other_rows(load):
    rows = ["e:a e:p _:a, _:b .", "_:a e:q _:c .", "_:b e:q _:d .", "_:c e:q 1 .", "_:d e:q 1 ."]
    facts = load(a_ttl="\n".join(rows))
    assert len(facts.names) == 6
    for seed in range(10):
        random.Random(seed).shuffle(rows)
        more = load(a_ttl="\n".join([*rows, "[] e:other 2 ."]))
        assert list(more.triples())[1:] == list(facts.triples())


def test_blank_nodes_belong_to_their_file(load):
    assert len(load(a_ttl="_:x e:p e:a .", b_ttl="_:x e:q e:a .").names) == 3


def test_lookalike_blank_nodes_are_a_limit_not_a_hang(load):
    with pytest.raises(LimitError, match="give them IRIs"):
        load(a_ttl="".join(f"_:n{a} e:p _:n{b} ." for a in range(12) for b in range(12)))
    assert len(load(a_ttl=f"e:a e:p ({' '.join(map(str, range(500)))}) .").names) == 1002


def test_empty_turtle(load):
    assert load(a_ttl="", b_nt="").names == []


OBO = """! a comment
[Term]
id: X:1
name: leaf
alt_id: X:9
is_a: X:2 ! organ
relationship: RO:1 X:3

[Term]
id: X:2
name: organ

[Typedef]
id: RO:1
name: part of
is_transitive: true
"""


def test_obo(load):
    with pytest.warns(InputWarning, match=r"left out 1 fact\(s\) whose target"):
        facts = load(a_obo=OBO)
    assert list(facts.triples()) == [("leaf", "is_a", "organ")]
    assert facts.aliases["X:1"] == facts.aliases["X:9"] == ["leaf"]
    assert facts.relation_aliases["RO:1"] == facts.transitive == ["part of"]


def test_formats_meet_by_id(load):
    facts = load(
        a_obo=OBO,
        b_ttl='<http://purl.obolibrary.org/obo/X_3> rdfs:label "leaf" .',
        c_csv="X:2,has,colour\n",
    )
    assert list(facts.triples()) == [
        ("organ", "has", "colour"),
        ("leaf (X:1)", "is_a", "organ"),
        ("leaf (X:1)", "part of", "leaf (X:3)"),
    ]


def test_obo_links_have_their_line_and_reach_a_term_by_its_alternative_id(load):
    facts = load(a_obo=OBO.replace("X:3", "X:2") + "[Term]\nid: X:4\nis_a: X:9\n")
    assert facts.origin(("X:4", "is_a", "leaf")).endswith("a.obo line 19")
    assert facts.origin(("leaf", "part of", "organ")).endswith("a.obo line 7")


@pytest.mark.parametrize(
    "qualifier",
    ['gci_relation="r", gci_filler="X:2"', 'source="a", all_only="true"', 'cardinality="0"'],
)
def test_a_conditional_link_is_no_fact(load, qualifier):
    with pytest.warns(InputWarning, match="1 conditional link"):
        facts = load(a_obo=OBO.replace("X:3", f"X:2 {{{qualifier}}}"))
    assert list(facts.triples()) == [("leaf", "is_a", "organ")]


def test_obo_escapes(load):
    names = [r"toll\Wgate", r"halt\! 2\:1 ! a comment", r'a\\W {source="x"}']
    text = "".join(f"[Term]\nid: X:{n}\nname: {name}\n" for n, name in enumerate(names))
    assert load(a_obo=text).names == [r"a\W", "halt! 2:1", "toll gate"]


RETIRED_OBO = """[Term]\nid: X:1\nname: knife\nis_a: X:2\n[Term]\nid: X:2\nname: tool
[Term]\nid: X:3\nname: obsolete iron\nis_a: X:2\nis_obsolete: true\nreplaced_by: X:1\n"""
RETIRED_RDF = """@prefix X: <http://purl.obolibrary.org/obo/X_> .
X:1 rdfs:label "knife" ; rdfs:subClassOf X:2 . X:2 rdfs:label "tool" .
X:3 rdfs:label "iron" ; rdfs:subClassOf X:2 ; owl:deprecated true ;
    <http://purl.obolibrary.org/obo/IAO_0100001> "X:1" ."""


@pytest.mark.parametrize("texts", [{"a_obo": RETIRED_OBO}, {"a_ttl": RETIRED_RDF}])
def test_a_retired_term_is_left_out_and_points_to_its_successor(load, texts):
    with pytest.warns(InputWarning, match="left out 1 (obsolete|deprecated) term"):
        facts = load(**texts)
    assert facts.names == ["knife", "tool"]
    for text in ("iron", "X:3"):
        [[name, sentence]] = facts.hints[text]
        assert name == "knife" and "is obsolete, and was replaced by knife" in sentence


def test_only_an_exact_synonym_that_is_free_names_a_term(load):
    synonyms = ['"basket boat" EXACT', '"Crane" EXACT', '"currach" RELATED']
    text = "[Term]\nid: crane\n[Term]\nid: coracle\n"
    facts = load(a_obo=text + "".join(f"synonym: {synonym} []\n" for synonym in synonyms))
    assert facts.aliases == {"basket boat": ["coracle"]}
    assert facts.hints == {
        "Crane": [["coracle", '"Crane" is also a synonym of coracle.']],
        "currach": [["coracle", '"currach" is only a related synonym of coracle.']],
    }


def test_synonyms_and_retired_names_in_a_question(load):
    alternative = 'X:1 <http://www.w3.org/2004/02/skos/core#altLabel> "blade", "Tool" .'
    with pytest.warns(InputWarning, match="deprecated"):
        ask = CognitiveTurnPipeline(ChatRuntime(load(a_ttl=RETIRED_RDF + alternative))).run
    assert ask("What is blade a kind of?").answers == ["tool"]
    assert '"Tool" is also a synonym of knife.' in ask("What is a kind of tool?").notes
    assert "replaced by knife" in ask("What is iron a kind of?").surface


def test_a_label_in_another_language_that_looks_like_an_english_one(load):
    facts = load(a_ttl='e:1 rdfs:label "poison"@en, "Gift"@de . e:2 rdfs:label "gift", "don"@fr .')
    assert list(facts.hints) == ["Gift"]


@pytest.mark.parametrize(
    "texts",
    [
        {"a_obo": "import: http://e/base.owl\n[Term]\nid: a\n"},
        {"a_ttl": "e:o owl:imports <http://e/base.owl> ."},
    ],
)
@pytest.mark.filterwarnings("error")
def test_an_import_that_is_not_given_is_named(load, texts):
    with pytest.warns(InputWarning, match="give these too: http://e/base.owl"):
        load(**texts)
    load(**texts, base_obo="[Term]\nid: b\n")
    load(**texts, b_ttl="<http://e/base.owl> a owl:Ontology .")


XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [<!ENTITY e "http://e/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://e/">
  <rdf:Description rdf:about="&e;café"><e:in rdf:resource="&e;b"/></rdf:Description>
</rdf:RDF>
"""


@pytest.mark.parametrize("text", [XML, "<http://e/café> <http://e/in> <http://e/b> ."])
def test_an_owl_file_is_read_by_its_content(load, text):
    assert list(load(a_owl=text).triples()) == [("café", "in", "b")]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"a_ttl": "e:a e:b"}, "a.ttl:4: not valid RDF at line 4"),
        ({"a_owl": ""}, "a.owl: the file is empty"),
        ({"a_owl": XML[:-12]}, "a.owl:4: .* it is cut off"),
        ({"a_owl": XML.replace("</rdf:D", "</D")}, "a.owl:4: not valid XML: mismatched tag"),
        ({"a_owl": '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>'}, "this is OWL/XML"),
        ({"a_owl": "Prefix(:=<http://e/>)\nOntology()"}, "functional or Manchester syntax"),
        ({"a_obo": "[Term]\nid: X:1\nis_a\n"}, "a.obo:3: not valid OBO"),
        ({"a_obo": "[Instance]\nid: X:1\nrelationship: r X:1\n"}, "a.obo:1: .* not supported"),
    ],
)
def test_errors(load, texts, message):
    with pytest.raises(InputError, match=message):
        load(**texts)


@needs_data
def test_the_plant_ontology_gives_the_plant_facts():
    with pytest.warns(InputWarning) as caught:
        facts = load_facts(DATA / "plant-obo/po.obo")
    assert "134 obsolete term" in str(caught[0].message)
    assert list(facts.triples()) == list(load_facts(DATA / "plant/facts.csv").triples())
    assert facts.transitive == ["develops_from", "has_part", "part_of", "preceded_by"]


@needs_data
def test_w3c_graphs_keep_every_triple_by_iri():
    from pyoxigraph import NamedNode, parse

    for path in sorted((DATA / "w3c-property-path").glob("*.ttl")):
        facts = load_facts(path)
        for quad in parse(path=path, base_iri=f"file:///{path.name}"):
            if isinstance(quad.subject, NamedNode) and isinstance(quad.object, NamedNode):
                [head], [tail] = facts.aliases[str(quad.subject)], facts.aliases[str(quad.object)]
                [relation] = facts.relation_aliases[str(quad.predicate)]
                assert facts.forward[relation].joins(head, tail)
