"""The packages and vulnerabilities of any number of SBOMs, in terms that their formats share.

An SBOM links its parts by references that mean nothing outside it, and that many tools draw at
random. So a package is known by its name and version, and links wait until every file is read.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from ...facts.kinds import KindInfo
from ..text import warn
from .document import Node, Recorder, listed

_TEXT_RELATIONS: Final = ("name", "version", "group", "description")
_ADDRESS: Final = re.compile(r"\s*(?:<[^<>]*>|\([^()]*@[^()]*\)|\(\))")


@dataclass(eq=False)
class Item:
    """A package, file, service or vulnerability. Its first kind starts its id."""

    kinds: list[str]
    label: str
    node: Node
    version: str = ""
    purl: str = ""
    aliases: list[str] = field(default_factory=list)
    values: list[tuple[str, Node]] = field(default_factory=list)

    def state(self, relation: str, node: Node) -> None:
        self.values.append((relation, node))

    def state_party(self, relation: str, node: Node) -> None:
        """A person or an organisation, without the e-mail address that may follow the name."""
        self.state(relation, node.saying(_ADDRESS.sub("", node.text) or node.text))

    def state_version(self, node: Node) -> None:
        self.version = node.text
        self.state("version", node)

    def state_licenses(self, relation: str, node: Node) -> None:
        """Each licence that an SPDX expression mentions."""
        for name in _licenses_in(node.text):
            self.state(relation, node.saying(name))

    def state_purl(self, node: Node) -> None:
        from packageurl import PackageURL

        if not node.text:
            return
        self.purl = node.text
        self.state("purl", node)
        self.aliases.append(node.text)
        try:
            purl = PackageURL.from_string(node.text)
        except ValueError:
            warn(node.file, node.line, f"{node.path} is not a package URL: {node.text!r}")
            return
        self.state("ecosystem", node.saying(purl.type))
        self.aliases.append(purl.name)
        if purl.namespace:
            self.aliases.append(f"{purl.namespace}/{purl.name}")

    @property
    def key(self) -> str:
        return f"{self.kinds[0]}:{self.label}" + (f"@{self.version}" if self.version else "")


@dataclass(frozen=True)
class Reference:
    """What `name` stands for in the SBOM `document`."""

    document: str
    name: str
    node: Node = field(compare=False)


class Inventory:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self._items: list[Item] = []
        self._holders: dict[Reference, list[Item]] = {}
        self._links: list[tuple[Item | Reference, str, Item | Reference, Node]] = []
        self._values: list[tuple[Reference, str, Node]] = []
        self._ids: dict[Item, str] = {}
        self._by_purl: dict[str, list[Item]] = {}

    def add(self, item: Item, *references: Reference) -> None:
        self._items.append(item)
        self._by_purl.setdefault(item.purl, []).append(item)
        for reference in references:
            if reference.name:
                self._holders.setdefault(reference, []).append(item)
        for key in item.node.unread():
            self.recorder.leave_out(item.node.file, key)

    def link(self, head: Item | Reference, relation: str, tail: Item | Reference, at: Node) -> None:
        self._links.append((head, relation, tail, at))

    def state(self, head: Reference, relation: str, node: Node) -> None:
        self._values.append((head, relation, node))

    def record(self) -> None:
        """Give the recorder everything, once the last SBOM is read."""
        if not self._items and not self._links:
            return
        self._declare()
        self._identify()
        for item, id in self._ids.items():
            self.recorder.thing(id, item.label, item.kinds, item.node)
            names = [item.label, *(alias for alias in item.aliases if alias != item.purl)]
            versioned = [f"{name}{mark}{item.version}" for name in names for mark in "@ "]
            others = [alias for alias in item.aliases if alias != item.label]
            self.recorder.aliases(id, others + versioned if item.version else others)
            for relation, node in item.values:
                self.recorder.values(id, relation, node)
        for head, relation, tail, node in self._links:
            head_id, tail_id = self._id(head), self._id(tail)
            if head_id != tail_id:  # two listings of one package may be linked
                self.recorder.link(head_id, relation, tail_id, node)
        for reference, relation, node in self._values:
            self.recorder.values(self._id(reference), relation, node)

    def _declare(self) -> None:
        builder = self.recorder.builder
        kinds = {kind for item in self._items for kind in item.kinds}
        words = {
            "package": ["component", "artifact"],
            "vulnerability": ["CVE", "advisory", "known vulnerability"],
        }
        for kind in sorted(kinds.intersection(words)):
            builder.kinds[kind] = KindInfo(words=words[kind])
        builder.formats.update(dict.fromkeys(_TEXT_RELATIONS, "text"))
        used = {link[1] for link in self._links}
        builder.transitive.update(used & {"depends_on", "contains"})
        if "package" in kinds and "depends_on" not in used:
            self.recorder.note("The SBOM lists packages, but does not say what depends on what.")

    def _identify(self) -> None:
        """Listings with the same name, version and package URL are one thing."""
        purls = Counter(key for key, _ in {(item.key, item.purl) for item in self._items})
        for item in self._items:
            self._ids[item] = (
                item.key if purls[item.key] == 1 else f"{item.key} {item.purl}".strip()
            )
        listings = Counter(self._ids.values())
        repeated = {
            item.key.removeprefix("package:")
            for item, id in self._ids.items()
            if listings[id] > 1 and "package" in item.kinds
        }
        if repeated:
            self.recorder.note(
                "Listed more than once, and read as one package with the dependencies of every "
                f"listing: {listed(repeated)}."
            )
        shared = {}
        for reference, holders in self._holders.items():
            if len(ids := sorted({self._ids[item] for item in holders})) > 1:
                shared[reference.name, " and ".join(ids)] = holders[0].node.file
        for (name, both), file in shared.items():
            cause = f"{both} share the reference {name!r}, so its links lead to neither"
            warn(file, None, cause)
            self.recorder.note(f"{cause}.")

    def _id(self, end: Item | Reference) -> str:
        if isinstance(end, Item):
            return self._ids[end]
        holders = self._holders.get(end) or self._by_purl.get(end.name, [])
        ids = {self._ids[item] for item in holders}
        if len(ids) == 1:
            return ids.pop()
        id = f"reference:{end.name}"
        self.recorder.undefined(id, end.name, end.node)
        return id


@lru_cache(maxsize=1024)
def _licenses_in(expression: str) -> list[str]:
    """Text that is no expression, such as `Apache License, Version 2.0`, is one licence."""
    if not re.search(r"[()]|\s(?:and|or|with)\s", expression, re.IGNORECASE):
        return [expression]
    from license_expression import ExpressionError, Licensing

    try:
        symbols = Licensing().license_symbols(expression, decompose=False)
    except (ExpressionError, IndexError):  # the second is what it raises for `()`
        return [expression]
    names = [getattr(symbol, "license_symbol", symbol).key for symbol in symbols]
    # An id has no space: `GPL 2 or later` is prose, and `later` is no licence.
    return [expression] if any(" " in name or name == "later" for name in names) else names
