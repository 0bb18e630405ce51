"""--infer, against a reasoner and against SPARQL."""

import random
import warnings
from itertools import product

import pytest
from support import SHARED, needs_shared

from fsc import ChatRuntime, CognitiveTurnPipeline, every, name
from fsc.errors import InputWarning
from fsc.readers import load_facts

PREFIXES = """@prefix : <http://e/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
RELATIONS = ["p", "q", "r", "s"]
THINGS = [f"n{number}" for number in range(7)]


@pytest.fixture
def ontology(tmp_path):
    def ontology(text, suffix=".ttl", infer=True):
        file = tmp_path / f"o{suffix}"
        file.write_text(PREFIXES + text if suffix == ".ttl" else text)
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return CognitiveTurnPipeline(ChatRuntime(load_facts(file, infer=infer)))

    return ontology


def answers(pipeline, subject, path):
    return set(pipeline.run(subject, path=path).answers)


def some(head, relation, tail):
    return f":{head} rdfs:subClassOf [ owl:onProperty :{relation} ; owl:someValuesFrom :{tail} ] ."


def reasoned(turtle):
    """What OWL 2 RL derives, by local names."""
    import owlrl
    import rdflib

    graph = rdflib.Graph().parse(data=PREFIXES + turtle, format="turtle")
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    return {tuple(term.replace("#", "/").rpartition("/")[2] for term in fact) for fact in graph}


def random_rules(chance, with_inverses):
    forms = [
        ":{0} a owl:TransitiveProperty .",
        ":{0} rdfs:subPropertyOf :{1} .",
        ":{0} owl:equivalentProperty :{1} .",
        ":{0} owl:propertyChainAxiom (:{1} :{2}) .",
        ":{0} owl:propertyChainAxiom (:{0} :{1}) .",
        ":{0} owl:propertyChainAxiom (:{1} :{2} :{0}) .",
    ]
    if with_inverses:
        forms += [":{0} a owl:SymmetricProperty .", *[":{0} owl:inverseOf :{1} ."] * 2]
    return [chance.choice(forms).format(*chance.sample(RELATIONS, 3)) for _ in range(4)]


def random_links(chance):
    links = [(chance.choice(THINGS), each, chance.choice(THINGS)) for each in RELATIONS * 2]
    return links, [f':{thing} rdfs:label "{thing}" .' for thing in THINGS]


def agrees(pipeline, expected):
    """Never an answer too many, and none missing unless a note says that some may be."""
    stated = set(pipeline.runtime.knowledge.facts.triples())
    for relation, thing in product(RELATIONS, THINGS):
        result = pipeline.run(thing, path=f"{relation}+")
        reached, pending = set(), [thing]
        while pending:
            more = expected(pending.pop(), relation) - reached
            reached |= more
            pending += more
        is_cut = any("may be missing" in note for note in result.notes)
        assert set(result.answers) <= reached if is_cut else set(result.answers) == reached
        assert set(result.support) <= stated


@pytest.mark.parametrize("seed", range(25))
def test_rules_between_individuals_agree_with_a_reasoner(ontology, seed):
    chance = random.Random(seed)
    links, labels = random_links(chance)
    text = "\n".join([*random_rules(chance, True), *(":{} :{} :{} .".format(*f) for f in links)])
    derived = reasoned(text)
    pipeline = ontology("\n".join([text, *labels]))
    agrees(pipeline, lambda head, relation: {t for t in THINGS if (head, relation, t) in derived})


@pytest.mark.parametrize("seed", range(15))
def test_rules_between_classes_agree_with_a_reasoner(ontology, seed):
    """The reasoner is given one typical member of each class, which stands for "some"."""
    chance = random.Random(seed)
    links, labels = random_links(chance)
    shared = random_rules(chance, False)
    shared += [":{} rdfs:subClassOf :{} .".format(*chance.sample(THINGS, 2)) for _ in range(3)]
    typical = [f":a_{thing} a :{thing} ." for thing in THINGS]
    typical += [some(h, r, f"a_{t}").replace("someValuesFrom", "hasValue") for h, r, t in links]
    derived = reasoned("\n".join(shared + typical))

    def expected(head, relation):
        members = [f"a_{t}" for t in THINGS if (f"a_{head}", relation, f"a_{t}") in derived]
        return {thing for thing in THINGS for each in members if (each, "type", thing) in derived}

    agrees(ontology("\n".join([*shared, *labels, *(some(*link) for link in links)])), expected)


@needs_shared
def test_the_plant_ontology_agrees_with_sparql():
    from pyoxigraph import NamedNode, Quad, Store

    with pytest.warns(InputWarning):
        facts = load_facts(SHARED / "data/plant-obo/po.obo", infer=True)
    names, store = facts.names, Store()
    nodes = {name: NamedNode(f"n:{number}") for number, name in enumerate(names)}
    for head, relation, tail in facts.triples():
        store.add(Quad(nodes[head], NamedNode(f"r:{relation}"), nodes[tail]))
    pipeline, step = CognitiveTurnPipeline(ChatRuntime(facts)), "(<r:is_a>|<r:part_of>)*"
    for term in names[::4]:
        rows = store.query(f"SELECT ?x {{ {nodes[term]} {step}/<r:part_of>/{step} ?x }}")
        assert answers(pipeline, term, "part_of+") == {names[int(x.value[2:])] for (x,) in rows}


MILL = f"""{some("wheel", "partOf", "mill")} :overshot rdfs:subClassOf :wheel .
:mill rdfs:subClassOf :building . :partOf a owl:TransitiveProperty ."""


def test_a_link_is_inherited_and_lifted_and_its_chain_is_stated(ontology):
    result = ontology(MILL).run("What is overshot part of?")
    assert set(result.answers) == {"mill", "building"}
    assert [tuple(fact) for fact in result.chains["mill"]] == [
        ("overshot", "subClassOf", "wheel"),
        ("wheel", "partOf", "mill"),
    ]
    assert result.notes == []
    assert answers(ontology(MILL), "building", "^partOf") == {"wheel", "overshot"}


def test_rules_hold_in_a_condition_too(ontology):
    query = every("wheel").having("partOf", name("building"))
    assert ontology(MILL).run(query).answers == ["overshot"]
    assert ontology(MILL, infer=False).run(query).answers == []


def test_without_the_flag_only_a_note_tells_of_the_rules(ontology):
    pipeline = ontology(MILL, infer=False)
    result = pipeline.run("What is wheel part of?")
    assert result.answers == ["mill"]
    assert result.notes == ["The declared rules on part_of were not applied; --infer applies them."]
    assert pipeline.run("What is overshot a kind of?").notes == []


def test_a_member_has_the_links_and_the_kinds_of_its_class(ontology):
    pipeline = ontology(MILL + ":old_wheel a :overshot .")
    assert answers(pipeline, "old_wheel", "partOf") == {"mill", "building"}
    assert answers(pipeline, "old_wheel", "type") == {"overshot", "wheel"}


def test_a_statement_about_a_class_is_not_inherited(ontology):
    assert not answers(ontology(MILL + ":wheel :drawnBy :Ove ."), "overshot", "drawnBy")
    text = "[Term]\nid: a\nis_a: b\n[Term]\nid: b\nrelationship: see c\n[Term]\nid: c\n"
    assert answers(ontology(text, ".obo"), "a", "see") == {"c"}
    text += "[Typedef]\nid: see\nis_metadata_tag: true\n"
    assert not answers(ontology(text, ".obo"), "a", "see")


def test_a_link_between_classes_is_turned_with_a_note_and_goes_no_further(ontology):
    text = f"""{MILL} :hasPart owl:inverseOf :partOf . {some("farm", "hasPart", "building")}
    {some("village", "hasPart", "mill")}"""
    result = ontology(text).run("What is building part of?")
    assert result.answers == ["farm"]
    assert "perhaps not for all" in result.notes[-1]
    assert answers(ontology(text), "wheel", "partOf+") == {"mill", "building"}


def test_a_relation_that_only_a_rule_defines(ontology):
    text = """:shelteredBy owl:propertyChainAxiom ( :storedIn [ owl:inverseOf :holds ] ) .
    :hay :storedIn :loft . :barn :holds :loft ."""
    assert ontology(text).run("What is hay sheltered by?").answers == ["barn"]
    refused = ontology(text, infer=False).run("What is hay sheltered by?")
    assert not refused.answers and "shelteredBy were not applied" in refused.notes[0]


def test_skos_declares_its_own_rules(ontology):
    pipeline = ontology(":raku skos:broader :pottery . :crafts skos:narrower :pottery, :weaving .")
    assert answers(pipeline, "raku", "broader") == {"pottery"}
    assert answers(pipeline, "weaving", "broader") == {"crafts"}
    assert answers(pipeline, "crafts", "narrowerTransitive+") == {"pottery", "raku", "weaving"}


@pytest.mark.parametrize(
    ("rule", "path", "expected"),
    [
        ("inverse_of: q", "p", {"b", "c"}),
        ("is_symmetric: true", "^p", {"b"}),
        ("is_a: r", "r", {"b"}),
        ("equivalent_to: q", "q", {"b"}),
        ("transitive_over: q", "p", {"b", "c", "a"}),
        ("[Typedef]\nid: r\nholds_over_chain: p q", "r", {"c"}),
    ],
)
def test_obo_rules(ontology, rule, path, expected):
    terms = "[Term]\nid: a\nrelationship: p b\n[Term]\nid: b\nrelationship: q c\n[Term]\nid: c\n"
    pipeline = ontology(f"{terms}relationship: q a\n[Typedef]\nid: p\n{rule}\n", ".obo")
    assert answers(pipeline, "a", path) == expected


BELL = "(:Bell [ owl:onProperty :partOf ; owl:someValuesFrom :Ship ])"


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".ttl", f":ShipBell owl:equivalentClass [ owl:intersectionOf {BELL} ] ."),
        (".ttl", f"[ owl:intersectionOf {BELL} ] owl:equivalentClass :ShipBell ."),
        (".ttl", f":ShipBell rdfs:subClassOf [ owl:intersectionOf {BELL} ] ."),
        (".ttl", f":ShipBell owl:intersectionOf {BELL} ."),
        (
            ".obo",
            "[Term]\nid: Bell\n[Term]\nid: Ship\n[Term]\nid: ShipBell\n"
            "intersection_of: Bell\nintersection_of: part_of Ship\n",
        ),
    ],
)
def test_a_definition_gives_links_only_with_the_flag(ontology, suffix, text):
    for question, expected in [("a kind of", "Bell"), ("part of", "Ship")]:
        assert ontology(text, suffix).run(f"What is ShipBell {question}?").answers == [expected]
        plain = ontology(text, suffix, infer=False).run(f"What is ShipBell {question}?")
        assert not plain.answers and "not applied" in plain.notes[0]


def test_circular_rules_end_with_a_note(ontology):
    text = """:up owl:propertyChainAxiom (:down :down) . :down owl:propertyChainAxiom (:up :down) .
    :a :down :b . :b :down :c ."""
    result = ontology(text).run("a", path="up")
    assert result.answers == ["c"]
    assert "answers may be missing" in result.notes[0]


def test_rules_apply_to_a_table_and_to_taught_facts(tmp_path):
    (tmp_path / "o.ttl").write_text(PREFIXES + ":employs owl:inverseOf :worksFor .")
    (tmp_path / "t.csv").write_text("head,relation,tail\nTannery,employs,Ida\n")
    pipeline = CognitiveTurnPipeline(ChatRuntime(load_facts(*tmp_path.iterdir(), infer=True)))
    assert answers(pipeline, "Ida", "worksFor") == {"Tannery"}
    pipeline.run("Actually Ove works for Tannery.")
    assert answers(pipeline, "Tannery", "employs") == {"Ida", "Ove"}
