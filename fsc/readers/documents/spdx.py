"""SPDX 2.2 and 2.3."""

import re
from typing import Final

from .document import Node, snake_case
from .inventory import Inventory, Item, Reference

_NOTHING: Final = ("NOASSERTION", "NONE")
_PARTY_KIND: Final = re.compile(r"^(?:Person|Organization|Tool):\s*")
_SCOPED_DEPENDENCY: Final = re.compile(r"(\w+)_DEPENDENCY_OF")
# A relationship that can be stated from either end is kept in one direction.
_SAME_AS: Final = {"HAS_PREREQUISITE": "depends_on"}
_REVERSE_OF: Final = {
    "DEPENDENCY_OF": "depends_on",
    "PREREQUISITE_FOR": "depends_on",
    "CONTAINED_BY": "contains",
    "GENERATED_FROM": "generates",
    "DESCENDANT_OF": "ancestor_of",
}
_PACKAGE_FIELDS: Final = {
    "homepage": "website",
    "downloadLocation": "download_location",
    "copyrightText": "copyright",
    "releaseDate": "released",
}


def read_spdx(document: Node, inventory: Inventory) -> None:
    own = document["documentNamespace"].text or str(document.file)
    others = {
        entry["externalDocumentId"].text: entry["spdxDocument"].text
        for entry in document["externalDocumentRefs"]
    }

    def reference(node: Node) -> Reference:
        prefix, _, name = node.required().rpartition(":")
        if prefix in others:
            return Reference(others[prefix], name, node)
        return Reference(str(node.file), node.text, node)

    def add(item: Item) -> None:
        node = item.node["SPDXID"]
        inventory.add(item, reference(node), Reference(own, node.text, node))

    for node in document["packages"]:
        item = _package(node)
        for part in node["hasFiles"]:
            inventory.link(item, "contains", reference(part), part)
        add(item)
    for node in document["files"]:
        item = Item(["file"], node["fileName"].required(), node)
        state_licenses(item, [node["licenseConcluded"]], list(node["licenseInfoInFiles"]))
        add(item)
    for entry in document["relationships"]:
        ends = entry["spdxElementId"], entry["relatedSpdxElement"]
        kind = entry["relationshipType"].required().upper().replace("-", "_")
        if kind in ("DESCRIBES", "DESCRIBED_BY") or not all(map(asserted, ends)):
            continue
        if kind == "OTHER":
            inventory.recorder.leave_out(document.file, "relationships of type OTHER")
        elif document["SPDXID"].text in (ends[0].text, ends[1].text):
            inventory.recorder.leave_out(document.file, "relationships of the document itself")
        else:
            _relate(reference(ends[0]), kind, reference(ends[1]), entry, inventory)
    inventory.recorder.leave_out(document.file, "snippets", len(list(document["snippets"])))


def _package(node: Node) -> Item:
    item = package(node, node["primaryPackagePurpose"])
    item.state_version(asserted(node["versionInfo"]))
    for key, relation in _PACKAGE_FIELDS.items():
        item.state(relation, asserted(node[key]))
    for key, relation in (("supplier", "supplier"), ("originator", "author")):
        item.state_party(relation, asserted(node[key].saying(_PARTY_KIND.sub("", node[key].text))))
    for link in node["externalRefs"]:
        if link["referenceType"].text == "purl":
            item.state_purl(link["referenceLocator"])
        elif link["referenceType"].text.startswith("cpe"):
            item.state("cpe", link["referenceLocator"])
    state_licenses(item, [node["licenseConcluded"]], [node["licenseDeclared"]])
    return item


def _relate(head: Reference, kind: str, tail: Reference, entry: Node, inventory: Inventory) -> None:
    if scoped := _SCOPED_DEPENDENCY.fullmatch(kind):
        inventory.state(head, "scope", entry.saying(scoped[1].lower()))
        kind = "DEPENDENCY_OF"
    if kind in _REVERSE_OF:
        inventory.link(tail, _REVERSE_OF[kind], head, entry)
    else:
        inventory.link(head, _SAME_AS.get(kind, kind.lower()), tail, entry)


def package(node: Node, purpose: Node) -> Item:
    """What a package has in every version of SPDX."""
    own_type = snake_case(purpose.text)
    is_kind = own_type not in ("", "other", "file")
    item = Item(["package", own_type] if is_kind else ["package"], node["name"].required(), node)
    item.state("type", purpose.saying(own_type))
    item.state("description", asserted(node["description"] or node["summary"]))
    return item


def state_licenses(item: Item, concluded: list[Node], declared: list[Node]) -> None:
    """The licence is the one that the SBOM's author concluded, or else the one declared."""
    concluded, declared = (list(filter(asserted, nodes)) for nodes in (concluded, declared))
    for relation, nodes in (
        ("license", concluded or declared),
        ("concluded_license", concluded),
        ("declared_license", declared),
    ):
        for node in nodes:
            item.state_licenses(relation, node)
    for node in concluded or declared:
        item.state("license_expression", node)


def asserted(node: Node) -> Node:
    """SPDX has words for "not known" and "none", where other formats leave a field out."""
    return node.saying("") if node.text in _NOTHING else node
