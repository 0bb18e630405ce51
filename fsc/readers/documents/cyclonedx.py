"""CycloneDX 1.2 to 1.7."""

import re
from typing import Final
from urllib.parse import unquote

from .document import Node, snake_case
from .inventory import Inventory, Item, Reference

# How one document points into another: urn:cdx:serial/version#reference.
_BOM_LINK: Final = re.compile(r"urn:cdx:([^/]+)/\d+#(.+)")
# `author` is one text, in which tools join several people.
_BETWEEN_AUTHORS: Final = re.compile(r",\s+(?!(?:Inc|Ltd|LLC|Co|Corp|GmbH|Jr|Sr)\b)")
_DEVELOPMENT: Final = ("cdx:npm:package:development", "cdx:composer:package:isDevRequirement")
_CLEARED: Final = ("not_affected", "false_positive", "resolved", "resolved_with_pedigree")
_LINKS: Final = {"website": "website", "vcs": "repository"}
_SECTIONS_NOT_READ: Final = ("annotations", "compositions", "formulation")


def read_cyclonedx(bom: Node, inventory: Inventory) -> None:
    _Bom(bom, inventory).read()


class _Bom:
    def __init__(self, root: Node, inventory: Inventory) -> None:
        self.root = root
        self.inventory = inventory
        self.serial = root["serialNumber"].text.removeprefix("urn:uuid:")
        self.unscoped: list[Item] = []
        self.has_scopes = False

    def read(self) -> None:
        root, recorder = self.root, self.inventory.recorder
        for node in [*root["metadata"]["component"], *root["components"]]:
            self._component(node)
        for node in root["services"]:
            self._service(node)
        for item in self.unscoped if self.has_scopes else []:
            item.state("scope", item.node.saying("required"))  # the specification's default
        for entry in root["dependencies"]:
            head = self._reference(entry["ref"])
            for key, relation in (("dependsOn", "depends_on"), ("provides", "provides")):
                for target in entry[key]:
                    self.inventory.link(head, relation, self._reference(target), target)
        for node in root["vulnerabilities"]:
            self._vulnerability(node)
        for section in _SECTIONS_NOT_READ:
            recorder.leave_out(root.file, section, len(list(root[section])))

    def _component(self, node: Node) -> Item:
        own_type = snake_case(node["type"].text)
        kinds = ["file"] if own_type == "file" else ["package", *filter(None, [own_type])]
        item = self._item(node, kinds)
        item.state("type", node["type"].saying(own_type))
        item.state_purl(node["purl"])
        for key in ("copyright", "cpe"):
            item.state(key, node[key])
        for party in ("supplier", "manufacturer"):
            item.state_party(party, node[party]["name"])
        item.state_party("publisher", node["publisher"])
        for name in _BETWEEN_AUTHORS.split(node["author"].text):
            item.state_party("author", node["author"].saying(name))
        for author in node["authors"]:
            item.state_party("author", author["name"] or author["email"])
        self._scope(item, node)
        self._add(item, [self._component(part) for part in node["components"]])
        return item

    def _service(self, node: Node) -> Item:
        item = self._item(node, ["service"])
        item.state_party("supplier", node["provider"]["name"])
        item.state("endpoint", node["endpoints"])
        self._add(item, [self._service(part) for part in node["services"]])
        return item

    def _item(self, node: Node, kinds: list[str]) -> Item:
        """What components and services have in common."""
        name, group = node["name"].required(), node["group"].text
        is_whole = not group or name.startswith(f"{group}/")
        item = Item(kinds, name if is_whole else f"{group}/{name}", node)
        item.aliases += [] if is_whole else [name, f"{group}:{name}"]
        item.state_version(node["version"])
        item.state("group", node["group"])
        item.state("description", node["description"])
        item.state("tag", node["tags"])
        for choice in node["licenses"]:
            item.state("license", choice["license"]["id"] or choice["license"]["name"])
            item.state("license_expression", choice["expression"])
            item.state_licenses("license", choice["expression"])
            if not choice["license"]["id"] and not choice["license"]["name"]:
                item.state("license", choice["license"]["url"])
        for link in node["externalReferences"]:
            if relation := _LINKS.get(link["type"].text):
                item.state(relation, link["url"])
            else:
                self.inventory.recorder.leave_out(node.file, "other links")
        return item

    def _scope(self, item: Item, node: Node) -> None:
        item.state("scope", node["scope"])
        self.has_scopes |= bool(node["scope"])
        is_scoped = bool(node["scope"])
        for entry in node["properties"]:
            if entry["name"].text in _DEVELOPMENT and entry["value"].text == "true":
                item.state("scope", entry.saying("dev"))
                is_scoped = True
            else:
                self.inventory.recorder.leave_out(node.file, "properties")
        if not is_scoped and not node.path.endswith("metadata.component"):
            self.unscoped.append(item)

    def _add(self, item: Item, parts: list[Item]) -> None:
        node = item.node["bom-ref"]
        scopes = filter(None, [str(node.file), self.serial])
        self.inventory.add(item, *(Reference(scope, node.text, node) for scope in scopes))
        for part in parts:
            self.inventory.link(item, "contains", part, part.node)

    def _reference(self, node: Node) -> Reference:
        if link := _BOM_LINK.fullmatch(node.required()):
            return Reference(link[1], unquote(link[2]), node)
        return Reference(str(node.file), node.text, node)

    def _vulnerability(self, node: Node) -> None:
        item = Item(["vulnerability"], (node["id"] or node["bom-ref"]).text or node.path, node)
        item.aliases += [other["id"].text for other in node["references"]]
        for key in ("description", "recommendation", "published"):
            item.state(key, node[key])
        for rating in node["ratings"]:
            item.state("severity", rating["severity"])
            if (rating["method"].text or "CVSS").startswith("CVSS"):
                item.state("cvss_score", rating["score"])
        for weakness in node["cwes"]:
            item.state("cwe", weakness.saying(f"CWE-{weakness.text}"))
        state = node["analysis"]["state"]
        item.state("status", state)
        for target in node["affects"]:
            statuses = {version["status"].text for version in target["versions"]}
            is_cleared = state.text in _CLEARED or statuses == {"unaffected"}
            relation = "cleared_for" if is_cleared else "affects"
            self.inventory.link(item, relation, self._reference(target["ref"]), target)
        self._add(item, [])
