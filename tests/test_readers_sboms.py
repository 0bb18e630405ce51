import json

import pytest

from fsc import ChatRuntime, CognitiveTurnPipeline
from fsc.errors import InputError, InputWarning
from fsc.readers import load_facts


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(*documents):
        files = [f"bom{number}.json" for number in range(len(documents))]
        for file, document in zip(files, documents, strict=True):
            text = document if isinstance(document, str) else json.dumps(document, indent=1)
            (tmp_path / file).write_text(text)
        facts = load_facts(*files)
        assert facts.digest() == load_facts(*reversed(files)).digest()
        return facts

    return load


def pairs(facts, relation):
    found = [(head, tail) for head, each, tail in facts.triples() if each == relation]
    return {tuple(name.removeprefix("package:") for name in pair) for pair in found}


def component(ref, name=None, **fields):
    return {"type": "library", "bom-ref": ref, "name": name or ref, **fields}


def bom(*components, needs=None, **fields):
    dependencies = [{"ref": ref, "dependsOn": on} for ref, on in (needs or {}).items()]
    return {
        "bomFormat": "CycloneDX",
        "components": components,
        "dependencies": dependencies,
        **fields,
    }


def test_a_package_goes_by_every_name_that_people_type(load):
    purl = "pkg:pypi/tide-tables@1.10"
    facts = load(
        bom(
            component("a", "Tide_Tables", version="1.10", purl=purl),
            component("b", "core", group="org.knots", version=2),
        )
    )
    assert facts.label("package:org.knots/core@2") == "org.knots/core"
    for alias in ["core", "org.knots:core", "core@2", "org.knots/core 2"]:
        assert facts.aliases[alias] == ["package:org.knots/core@2"]
    assert facts.aliases["tide-tables"] == facts.aliases[purl] == ["package:Tide_Tables@1.10"]
    assert pairs(facts, "ecosystem") == {("Tide_Tables@1.10", "pypi")}
    assert "does not say what depends on what" in facts.notes[0]


def test_two_versions_are_two_things_and_two_listings_are_one(load):
    knots = [component(ref, "knots", version=ref[1]) for ref in ("k1", "k2", "x2")]
    needs = {"k1": ["hemp"], "k2": ["nylon"], "x2": ["k2"]}
    facts = load(bom(*knots, component("hemp"), component("nylon"), needs=needs))
    assert pairs(facts, "depends_on") == {("knots@1", "hemp"), ("knots@2", "nylon")}
    assert facts.transitive == ["depends_on"]
    assert facts.origin(("package:knots@2", "depends_on", "package:nylon")) == (
        "bom0.json dependencies[1].dependsOn[0]"
    )
    assert facts.notes[0].startswith("Listed more than once") and "knots@2" in facts.notes[0]


def test_a_name_still_names_a_package_where_many_come_in_two_versions(load):
    knots = [component(version, "knots", version=version) for version in "12"]
    facts = load(bom(component("quay"), *knots, needs={"quay": ["1", "2"]}))
    result = CognitiveTurnPipeline(ChatRuntime(facts)).run("What does quay depend on?")
    assert sorted(result.answers) == ["knots (package:knots@1)", "knots (package:knots@2)"]


def test_namesakes_in_two_ecosystems_stay_apart(load):
    twins = [
        component(kind, "six", version="1", purl=f"pkg:{kind}/six@1") for kind in ("npm", "pypi")
    ]
    assert len(load(bom(*twins)).members("package")) == 2


def test_a_reference_holds_only_in_its_own_file(load):
    first = bom(component("1", "a"), component("2", "b"), needs={"1": ["2"]})
    second = bom(component("1", "b"), component("2", "c"), needs={"1": ["2"]})
    assert pairs(load(first, second), "depends_on") == {("a", "b"), ("b", "c")}


def test_a_shared_or_missing_reference_is_kept_and_leads_no_further(load):
    parts = component("quay"), component("dup", "knots"), component("dup", "hemp")
    with pytest.warns(InputWarning, match="package:hemp and package:knots share .*'dup'"):
        facts = load(bom(*parts, needs={"quay": ["dup", "gone"]}))
    assert pairs(facts, "depends_on") == {("quay", "reference:dup"), ("quay", "reference:gone")}
    assert len(facts.members("package")) == 3
    assert facts.notes[-1].endswith("nothing more is known of: dup, gone.")


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({"license": {"id": "MIT"}}, {"MIT"}),
        ({"license": {"name": "Ours and no other's"}}, {"Ours and no other's"}),
        ({"license": {"url": "https://example.org/terms"}}, {"https://example.org/terms"}),
        ({"expression": "(MIT OR GPL-2.0+) AND Zlib"}, {"MIT", "GPL-2.0+", "Zlib"}),
        ({"expression": "GPL-2.0-only WITH Classpath-exception-2.0"}, {"GPL-2.0-only"}),
        ({"expression": "GPLv2 or later"}, {"GPLv2 or later"}),
        ({"expression": "GPL (>= 2)"}, {"GPL (>= 2)"}),
    ],
)
def test_licences(load, choice, expected):
    facts = load(bom(component("a", licenses=[choice])))
    assert {name for _, name in pairs(facts, "license")} == expected


def test_parts_people_and_scopes(load):
    development = {"name": "cdx:npm:package:development", "value": "true"}
    parts = [component("b", scope="optional"), component("c.h", type="file", hashes=[{}])]
    facts = load(
        bom(
            component("a", components=parts, author="Ove Berg <o@example.org>, Knots, Inc."),
            component("d", properties=[development], supplier={"name": "Quay"}, licenses=None),
            metadata={"component": component("app", type="application")},
        )
    )
    assert pairs(facts, "contains") == {("a", "b"), ("a", "file:c.h")}
    assert pairs(facts, "author") == {("a", "Ove Berg"), ("a", "Knots, Inc.")}
    assert {("a", "required"), ("b", "optional"), ("d", "dev")} < pairs(facts, "scope")
    assert [len(facts.members(kind)) for kind in ("package", "library", "file")] == [4, 3, 1]
    assert facts.notes[-1] == "Left out of bom0.json: hashes (1)."


def test_vulnerabilities_in_a_file_of_their_own(load):
    target = [{"ref": "urn:cdx:1234/1#pkg%3Aa"}]
    ratings = [{"score": 9.8, "severity": "critical"}, {"score": 40, "method": "OWASP"}]
    found = [
        {"id": "V-1", "ratings": ratings, "cwes": [79], "affects": target},
        {"id": "V-2", "analysis": {"state": "not_affected"}, "affects": target},
    ]
    inventory = bom(component("pkg:a", "a"), serialNumber="urn:uuid:1234")
    facts = load(inventory, bom(vulnerabilities=found))
    assert pairs(facts, "affects") == {("vulnerability:V-1", "a")}
    assert pairs(facts, "cleared_for") == {("vulnerability:V-2", "a")}
    assert pairs(facts, "cvss_score") == {("vulnerability:V-1", "9.8")}
    assert pairs(facts, "cwe") == {("vulnerability:V-1", "CWE-79")}


def spdx(packages, relationships):
    keys = ("spdxElementId", "relationshipType", "relatedSpdxElement")
    return {
        "spdxVersion": "SPDX-2.3",
        "SPDXID": "doc",
        "packages": [{"SPDXID": name, "name": name, **fields} for name, fields in packages.items()],
        "relationships": [dict(zip(keys, each.split(), strict=True)) for each in relationships],
    }


@pytest.mark.parametrize("wrapper", [None, "sbom", "predicate"])
def test_spdx_2(load, wrapper):
    document = spdx(
        {
            "a": {"licenseConcluded": "NOASSERTION", "licenseDeclared": "MIT OR ISC"},
            "b": {"licenseConcluded": "Zlib", "licenseDeclared": "MIT", "supplier": "NOASSERTION"},
            "c": {"licenseDeclared": "NONE", "supplier": "Organization: Quay (q@example.org)"},
        },
        ["doc DESCRIBES a", "a DEPENDS_ON b", "c DEV_DEPENDENCY_OF a", "c DEPENDS_ON NONE"],
    )
    facts = load({wrapper: document} if wrapper else document)
    assert pairs(facts, "depends_on") == {("a", "b"), ("a", "c")}
    assert pairs(facts, "license") == {("a", "MIT"), ("a", "ISC"), ("b", "Zlib")}
    assert ("b", "MIT") in pairs(facts, "declared_license")
    assert pairs(facts, "supplier") == {("c", "Quay")}
    assert pairs(facts, "scope") == {("c", "dev")}
    assert facts.notes == []


def test_spdx_2_documents_refer_to_each_other(load):
    link = {"externalDocumentId": "DocumentRef-x", "spdxDocument": "urn:x"}
    first = spdx({"a": {}}, ["a DEPENDS_ON DocumentRef-x:b"]) | {"externalDocumentRefs": [link]}
    second = spdx({"b": {}}, []) | {"documentNamespace": "urn:x"}
    assert pairs(load(first, second), "depends_on") == {("a", "b")}


def test_spdx_3(load):
    def element(kind, id, **fields):
        return {"type": kind, "spdxId": id, **fields}

    def related(head, kind, *tails, element_type="Relationship", **fields):
        ends = {"from": head, "to": tails}
        return element(element_type, head + kind, relationshipType=kind, **ends, **fields)

    either = ["https://spdx.org/licenses/MIT", "https://spdx.org/licenses/ISC"]
    graph = [
        element("Organization", "o", name="Quay"),
        element("software_Package", "1", name="a", software_packageVersion="2", suppliedBy="o"),
        element("software_Package", "2", name="b", software_primaryPurpose="library"),
        element("simplelicensing_LicenseExpression", "z", simplelicensing_licenseExpression="Zlib"),
        element("expandedlicensing_DisjunctiveLicenseSet", "e", expandedlicensing_member=either),
        element("security_Vulnerability", "v", name="V-1"),
        related("1", "dependsOn", "2", scope="development"),
        related("1", "hasDeclaredLicense", "z"),
        related("1", "hasConcludedLicense", "expandedlicensing_NoAssertionLicense"),
        related("2", "hasConcludedLicense", "e"),
        related("1", "hasAssociatedVulnerability", "v"),
        related("2", "hasAssociatedVulnerability", "v"),
        related("v", "doesNotAffect", "1"),
        related(
            *("v", "hasAssessmentFor", "2"),
            element_type="security_CvssV3VulnAssessmentRelationship",
            security_score=7.5,
        ),
    ]
    facts = load({"@context": "https://spdx.org/rdf/3.0.1/spdx-context.jsonld", "@graph": graph})
    assert pairs(facts, "depends_on") == {("a@2", "b")}
    assert pairs(facts, "scope") == {("b", "dev")}
    assert pairs(facts, "license") == {("a@2", "Zlib"), ("b", "MIT"), ("b", "ISC")}
    assert pairs(facts, "supplier") == {("a@2", "Quay")}
    assert pairs(facts, "affects") == {("vulnerability:V-1", "b")}
    assert pairs(facts, "cvss_score") == {("vulnerability:V-1", "7.5")}
    assert facts.notes == []


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (json.dumps(bom(component("abc")))[:-30], "bom0.json:1: .*the file is cut off"),
        (bom({"type": "library"}), r"bom0.json: components\[0\].name is missing"),
        (bom("knots"), r"components\[0\] should hold named fields"),
        (bom(component("a", version=[1])), r"components\[0\].version should be a single value"),
        ("SPDXVersion: SPDX-2.3\n", "SPDX in tag-value form"),
    ],
)
def test_errors(load, document, message):
    with pytest.raises(InputError, match=message):
        load(document)
