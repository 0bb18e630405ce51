"""dbt manifests and Backstage catalogues."""

import json
from pathlib import Path

import pytest

from fsc.errors import InputError
from fsc.readers import load_facts


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(**texts):
        files = [name.replace("_", ".") for name in texts]
        for file, text in zip(files, texts.values(), strict=True):
            Path(file).write_text(text)
        facts = load_facts(*files)
        assert facts.digest() == load_facts(*reversed(files)).digest()
        return facts

    return load


def manifest(nodes, artifact="manifest", **sections):
    for unique_id, fields in nodes.items():
        section = {"source": "sources", "exposure": "exposures"}.get(unique_id.split(".")[0])
        node = {"name": unique_id.split(".")[-1], "package_name": "p", **fields}
        sections.setdefault(section or "nodes", {})[unique_id] = node
    schema = f"https://schemas.getdbt.com/dbt/{artifact}/v12.json"
    return json.dumps({"metadata": {"dbt_schema_version": schema}, **sections})


def on(*parents):
    return {"depends_on": {"nodes": parents, "macros": ["macro.dbt.m"]}}


def test_dbt_nodes(load):
    config = {
        "materialized": "view",
        "meta": {"containsPii": True, "schema": "x", "deep": {"a": 1}},
    }
    nodes = {
        "source.p.raw.orders": {"source_name": "raw", "columns": {"id": {"name": "id"}}},
        "model.p.orders": {"config": config, "group": "g", **on("source.p.raw.orders")},
        "model.p.sales.v2": {"name": "sales", "version": 2, "description": "", **on("model.q.far")},
        "model.p.off": {"config": {"enabled": False}},
        "exposure.p.board": {"owner": {"email": "a@example.org"}, **on("model.p.orders")},
    }
    groups = {"group.p.g": {"name": "g", "owner": {"name": "Finance"}}}
    facts = load(m_json=manifest(nodes, groups=groups, disabled={"model.p.old": []}))
    assert facts.linked("orders", "name", True) == ["model:p.orders", "source:p.raw.orders"]
    assert facts.aliases["raw.orders"] == ["source:p.raw.orders"]
    assert facts.aliases["sales.v2"] == ["model:p.sales.v2"]
    assert set(facts.triples()) > {
        ("model:p.orders", "materialized_as", "view"),
        ("model:p.orders", "contains_pii", "true"),
        ("model:p.orders", "meta_schema", "x"),
        ("model:p.orders", "owned_by", "Finance"),
        ("model:p.sales.v2", "depends_on", "model:q.far"),
        ("exposure:p.board", "owned_by", "a@example.org"),
        ("source:p.raw.orders", "column", "id"),
    }
    assert "description" not in facts.forward
    assert len(facts.members("model")) == 2
    assert facts.origin(("model:p.orders", "depends_on", "source:p.raw.orders")) == (
        'm.json nodes["model.p.orders"].depends_on.nodes[0]'
    )
    assert facts.notes == [
        "Left out of m.json: disabled nodes (2), nested meta entries (1).",
        "Referred to but not defined, so nothing more is known of: far.",
    ]


def generic(call):
    return {"test_metadata": {"name": "relationships", "kwargs": {"model": f"{{{{ {call} }}}}"}}}


@pytest.mark.parametrize(
    ("fields", "tested"),
    [
        ({"attached_node": "model.p.a", **generic("ref('a')")}, ["model:p.a"]),
        (generic("get_where_subquery(ref('a'))"), ["model:p.a"]),
        (generic("ref('p', 'a')"), ["model:p.a"]),
        (generic("ref('a', version='1')"), ["model:p.a"]),
        (generic("get_where_subquery(source('raw', 'a'))"), ["source:p.raw.a"]),
        ({}, ["model:p.a", "source:p.raw.a"]),
    ],
)
def test_a_dbt_test_belongs_to_the_table_that_it_is_defined_on(load, fields, tested):
    nodes = {"model.p.a": {}, "source.p.raw.a": {"source_name": "raw"}}
    facts = load(m_json=manifest({**nodes, "test.p.t": {**fields, **on(*nodes)}}))
    assert facts.linked("test:p.t", "has_test", True) == tested
    assert facts.linked("test:p.t", "test_type") == ["relationships" if fields else "singular"]


def entity(kind, name, spec="", metadata=""):
    return (
        f"---\napiVersion: backstage.io/v1alpha1\nkind: {kind}\n"
        f"metadata: {{name: {name}, {metadata}}}\nspec: {{{spec}}}\n"
    )


@pytest.mark.parametrize(
    "owner", ["crew", "Crew", "group:crew", "default/crew", "GROUP:Default/crew"]
)
def test_every_form_of_a_reference(load, owner):
    facts = load(
        a_yaml=entity("Component", "a", f"owner: '{owner}'"), b_yml=entity("Group", "Crew")
    )
    assert facts.linked("component:default/a", "owned_by") == ["group:default/crew"]
    assert facts.label("group:default/crew") == "Crew"
    assert (
        facts.origin(("component:default/a", "owned_by", "group:default/crew")) == "a.yaml line 5"
    )
    assert facts.notes == []


def test_a_reference_stays_in_its_namespace_and_is_kept_if_undefined(load):
    annex = entity("Component", "b", "dependsOn: ['component:a']", "namespace: annex")
    facts = load(a_yaml=entity("Component", "a") + annex)
    assert facts.linked("component:annex/b", "depends_on") == ["component:annex/a"]
    assert len(facts.members("component")) == 2
    assert "not defined" in facts.notes[0]


def test_a_relation_has_one_direction_whichever_side_states_it(load):
    text = entity("Group", "top", "children: [crew]") + entity("Group", "crew", "members: [ove]")
    text += entity("User", "ove") + entity("User", "ida", "memberOf: [crew]")
    text += entity("Resource", "db", "dependencyOf: ['component:a']")
    facts = load(a_yaml=text + entity("Component", "a") + entity("Component", "b", "dependsOn: db"))
    assert facts.linked("group:default/crew", "parent") == ["group:default/top"]
    assert len(facts.linked("group:default/crew", "member_of", True)) == 2
    assert len(facts.linked("resource:default/db", "depends_on", True)) == 2


def test_values_stay_as_typed_and_a_type_is_a_kind(load):
    text = entity("Component", "no", "type: service", "tags: [1.10, on], labels: {tier: 007}")
    facts = load(a_yaml=text + entity("Component", "b", "type: api") + entity("API", "no"))
    assert facts.linked("component:default/no", "tag") == ["1.10", "on"]
    assert facts.linked("component:default/no", "tier") == ["007"]
    assert facts.kinds.names == ["API", "component", "service"]


def test_anchors_strangers_and_an_export_of_the_api(load):
    text = (
        entity("Component", "a", "<<: &common {owner: crew}, system: s") + "---\n---\nkind: Pod\n"
    )
    group = {"apiVersion": "backstage.io/v1alpha1", "kind": "Group", "metadata": {"name": "crew"}}
    facts = load(a_yaml=text, b_json=json.dumps({"items": [group]}))
    assert facts.linked("component:default/a", "owned_by") == ["group:default/crew"]
    assert len(facts.members("group")) == 1
    assert facts.notes[0] == "Left out of a.yaml: documents that are not Backstage entities (1)."


AMBIGUOUS = (
    entity("API", "x") + entity("Resource", "x") + entity("Component", "a", "dependsOn: [x]")
)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"a_json": manifest({}, "run-results")}, "give the manifest.json"),
        ({"a_yaml": "kind: Pod"}, "a.yaml: holds no Backstage entity"),
        ({"a_yaml": ""}, "a.yaml: holds no Backstage entity"),
        ({"a_yaml": entity("Group", "a")[:-2]}, "a.yaml:[56]: not valid YAML"),
        ({"a_yaml": entity("Group", "a") + entity("Group", "b")[4:]}, "a.yaml:6: .*`---` missing"),
        ({"a_yaml": entity("Group", "")}, "a.yaml:4: metadata.name is missing"),
        ({"a_yaml": AMBIGUOUS}, "a.yaml:15: .* write api:x or resource:x"),
    ],
)
def test_errors(load, texts, message):
    with pytest.raises(InputError, match=message):
        load(**texts)


def test_other_yaml_beside_a_table_is_noted_and_not_parsed(load):
    facts = load(a_csv="head,relation,tail\na,p,b\n", b_yaml="{{- if .Values }}")
    assert list(facts.triples()) == [("a", "p", "b")]
    assert "not Backstage entities (1)" in facts.notes[0]
