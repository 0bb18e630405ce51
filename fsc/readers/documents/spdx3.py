"""SPDX 3, in which packages, people, licences and relationships are all elements of one list."""

from typing import Final

from .document import Node, snake_case
from .inventory import Inventory, Item, Reference
from .spdx import asserted, package, state_licenses

_PACKAGES: Final = ("software_Package", "ai_AIPackage", "dataset_DatasetPackage")
_PACKAGE_FIELDS: Final = {
    "software_homePage": "website",
    "software_downloadLocation": "download_location",
    "software_copyrightText": "copyright",
    "releaseTime": "released",
}
_LICENSINGS: Final = ("hasConcludedLicense", "hasDeclaredLicense")
_SAME_AS: Final = {
    "hasPrerequisite": "depends_on",
    "hasOptionalDependency": "depends_on",
    "hasProvidedDependency": "depends_on",
    "doesNotAffect": "cleared_for",
    "fixedIn": "cleared_for",
}
_SCOPES: Final = {
    "hasOptionalDependency": "optional",
    "hasProvidedDependency": "provided",
    "development": "dev",
}
_JOINERS: Final = {"ConjunctiveLicenseSet": " AND ", "DisjunctiveLicenseSet": " OR "}
_LISTED_LICENSES: Final = "spdx.org/licenses/"
_NOTHING: Final = ("NoAssertionLicense", "NoneLicense", "NoAssertionElement", "NoneElement")


def read_spdx3(document: Node, inventory: Inventory) -> None:
    _Graph(document, inventory).read()


def _id(node: Node) -> str:
    """An element may be given by its id, or in place."""
    return ((node["spdxId"] or node["@id"]) if node.is_mapping else node).text


def _type(node: Node) -> str:
    return (node["type"] or node["@type"]).text


def _reference(node: Node) -> Reference:
    return Reference("", _id(node), node)  # ids are IRIs, which hold in every document


class _Graph:
    def __init__(self, document: Node, inventory: Inventory) -> None:
        self.inventory = inventory
        self.nodes = list(document["@graph"] or document)
        self.elements = {_id(node): node for node in self.nodes}
        self.relationships = [node for node in self.nodes if node["relationshipType"]]
        self.items: dict[str, Item] = {}
        self.licenses: dict[tuple[str, str], list[Node]] = {}
        # A package is associated with a vulnerability even where VEX says that it is not affected.
        self.cleared = {
            (_id(node["from"]), _id(target))
            for node in self.relationships
            if _SAME_AS.get(node["relationshipType"].text) == "cleared_for"
            for target in node["to"]
        }

    def read(self) -> None:
        for node in self.nodes:
            if item := self._item(node):
                self.items[_id(node)] = item
        for node in self.relationships:
            for target in node["to"]:
                if not _id(target).endswith(_NOTHING):
                    self._relate(node, target)
        for id, item in self.items.items():
            state_licenses(item, *(self.licenses.get((id, kind), []) for kind in _LICENSINGS))
            self.inventory.add(item, _reference(item.node))

    def _item(self, node: Node) -> Item | None:
        if _type(node) in _PACKAGES:
            return self._package(node)
        if _type(node) == "software_File":
            return Item(["file"], node["name"].required(), node)
        if _type(node) == "security_Vulnerability":
            names = [other["identifier"].text for other in node["externalIdentifier"]]
            item = Item(["vulnerability"], [*names, node["name"].text or _id(node)][0], node)
            item.aliases += [*names, node["name"].text]
            item.state("description", node["description"] or node["summary"])
            item.state("published", node["security_publishedTime"])
            return item
        return None

    def _package(self, node: Node) -> Item:
        item = package(node, node["software_primaryPurpose"])
        item.state_version(asserted(node["software_packageVersion"]))
        item.state_purl(node["software_packageUrl"])
        for other in node["externalIdentifier"]:
            if other["externalIdentifierType"].text == "packageUrl":
                item.state_purl(other["identifier"])
            elif other["externalIdentifierType"].text.startswith("cpe"):
                item.state("cpe", other["identifier"])
        for key, relation in _PACKAGE_FIELDS.items():
            item.state(relation, asserted(node[key]))
        for key, relation in (("suppliedBy", "supplier"), ("originatedBy", "author")):
            for party in node[key]:
                name = self._element(party)["name"].text or _id(party)
                item.state_party(relation, asserted(party.saying(name)))
        return item

    def _relate(self, node: Node, target: Node) -> None:
        kind, head, tail = node["relationshipType"].text, _id(node["from"]), _id(target)
        if kind in _LICENSINGS:
            expression = target.saying(self._expression(target, []))
            self.licenses.setdefault((head, kind), []).append(expression)
        elif kind == "hasAssessmentFor" and "Cvss" in _type(node) and head in self.items:
            self.items[head].state("cvss_score", node["security_score"])
            self.items[head].state("severity", node["security_severity"])
        elif kind == "hasAssociatedVulnerability":
            if (tail, head) not in self.cleared:
                self.inventory.link(_reference(target), "affects", _reference(node["from"]), node)
        elif kind in ("other", "hasAssessmentFor") or any(
            end in self.elements and end not in self.items for end in (head, tail)
        ):
            if kind != "describes":
                self.inventory.recorder.leave_out(node.file, f"relationships of type {kind}")
        else:
            relation = _SAME_AS.get(kind, snake_case(kind))
            self.inventory.link(_reference(node["from"]), relation, _reference(target), node)
            if relation == "depends_on":
                scope = _SCOPES.get(kind) or _SCOPES.get(node["scope"].text, node["scope"].text)
                self.inventory.state(_reference(target), "scope", node.saying(scope))

    def _element(self, node: Node) -> Node:
        return node if node.is_mapping else self.elements.get(node.text, node.saying(""))

    def _expression(self, node: Node, within: list[str]) -> str:
        """A licence element, as the text of an SPDX expression."""
        element, id = self._element(node), _id(node)
        if id and id in within:
            raise node.error("is a licence that is made of itself")
        kind = _type(element).removeprefix("expandedlicensing_")
        parts = [
            self._expression(part, [*within, id])
            for key in ("member", "subjectLicense", "subjectExtendableLicense", "subjectAddition")
            for part in element[f"expandedlicensing_{key}"]
        ]
        if kind in _JOINERS:
            return f"({_JOINERS[kind].join(parts)})" if within else _JOINERS[kind].join(parts)
        if parts:
            return " WITH ".join(parts) + "+" * (kind == "OrLaterOperator")
        if _LISTED_LICENSES in id:
            return id.partition(_LISTED_LICENSES)[2]
        return (element["simplelicensing_licenseExpression"] or element["name"]).text or id
