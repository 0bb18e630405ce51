"""A Backstage software catalogue."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from ...facts.kinds import KindInfo
from .document import Node, Recorder, listed, snake_case


class _Link(NamedTuple):
    relation: str
    default_kind: str  # that of a reference which gives none
    backward: bool = False


_LINKS: Final = {
    "owner": _Link("owned_by", "group"),
    "system": _Link("system", "system"),
    "domain": _Link("domain", "domain"),
    "subdomainOf": _Link("subdomain_of", "domain"),
    "subcomponentOf": _Link("subcomponent_of", "component"),
    "providesApis": _Link("provides_api", "api"),
    "consumesApis": _Link("consumes_api", "api"),
    "dependsOn": _Link("depends_on", ""),
    "dependencyOf": _Link("depends_on", "", backward=True),
    "parent": _Link("parent", "group"),
    "children": _Link("parent", "group", backward=True),
    "memberOf": _Link("member_of", "group"),
    "members": _Link("member_of", "user", backward=True),
}
_RELATIONS: Final = {
    *(link.relation for link in _LINKS.values()),
    *("name", "namespace", "title", "description", "tag", "link", "annotation"),
    *("type", "lifecycle", "display_name", "email"),
}
_KINDS: Final = ("component", "api", "resource", "system", "domain", "group", "user", "template")
_WORDS: Final = {"user": ["person"]}
_REFERENCE: Final = re.compile(r"(?:([^:/]+):)?(?:([^:/]+)/)?(.+)", re.DOTALL)


def read_backstage(documents: Sequence[Node], recorder: Recorder) -> None:
    """Read the entities together, since they refer to each other across files."""
    entities = []
    for document in documents:
        if document["kind"].required().lower() == "location":
            recorder.leave_out(document.file, "Location entities, whose targets are not fetched")
        else:
            entities.append(document)
    if not entities:
        return
    ids = Counter(map(_id, entities))
    catalogue = _Catalogue(set(ids), recorder)
    for entity in entities:
        catalogue.read(entity)
    if repeated := [id for id, count in ids.items() if count > 1]:
        recorder.note(f"Defined more than once, with every definition read: {listed(repeated)}.")
    if unknown := {id.partition(":")[0] for id in ids}.difference(_KINDS):
        recorder.note(f"Not among Backstage's kinds, but read like them: {listed(unknown)}.")
    texts = ("name", "namespace", "title", "description", "tag")
    recorder.builder.formats.update(dict.fromkeys(texts, "text"))
    recorder.builder.transitive.add("depends_on")


def _namespace(entity: Node) -> str:
    return entity["metadata"]["namespace"].text.lower() or "default"


def _id(entity: Node) -> str:
    """Backstage compares references without regard to case."""
    name = entity["metadata"]["name"].required()
    return f"{entity['kind'].text}:{_namespace(entity)}/{name}".lower()


def _short_forms(id: str) -> list[str]:
    kind, _, rest = id.partition(":")
    return [rest, f"{kind}:{rest.partition('/')[2]}"] if rest.startswith("default/") else [rest]


class _Catalogue:
    def __init__(self, ids: set[str], recorder: Recorder) -> None:
        self.ids = ids
        self.recorder = recorder

    def read(self, entity: Node) -> None:
        id, metadata, spec = _id(entity), entity["metadata"], entity["spec"]
        recorder = self.recorder
        recorder.thing(id, metadata["name"].text, self._kinds(entity), metadata["name"])
        titles = [metadata["title"].text, spec["profile"]["displayName"].text]
        recorder.aliases(id, [*_short_forms(id), *titles])
        for key in ("title", "description"):
            recorder.values(id, key, metadata[key])
        recorder.values(id, "namespace", metadata["namespace"].saying(_namespace(entity)))
        recorder.values(id, "tag", metadata["tags"])
        for link in metadata["links"]:
            recorder.values(id, "link", link["url"])
        for key in ("type", "lifecycle"):
            recorder.values(id, key, spec[key])
        for key in ("displayName", "email"):
            recorder.values(id, snake_case(key), spec["profile"][key])
        for key, rule in _LINKS.items():
            for reference in filter(None, spec[key]):
                other = self._referred(reference, rule.default_kind, _namespace(entity))
                head, tail = (other, id) if rule.backward else (id, other)
                recorder.link(head, rule.relation, tail, reference)
        if spec["definition"]:
            recorder.leave_out(entity.file, "API definitions")
        for key, value in metadata["annotations"].fields():
            recorder.values(id, "annotation", value.saying(key))
        own_fields = [(key, spec[key]) for key in spec.unread()]
        for key, value in [
            *own_fields,
            *metadata["labels"].fields(),
            *metadata["annotations"].fields(),
        ]:
            self._free_form(id, key, value)

    def _kinds(self, entity: Node) -> list[str]:
        """Its kind, and its type: a component of type `api` is still no API."""
        kind, own_type = snake_case(entity["kind"].text), entity["spec"]["type"].text.lower()
        kind = "API" if kind == "api" else kind
        self.recorder.builder.kinds[kind] = KindInfo(words=_WORDS.get(kind, []))
        return [kind, own_type] if own_type and own_type not in _KINDS else [kind]

    def _free_form(self, id: str, key: str, value: Node) -> None:
        """A label, an annotation, or a field that an organisation added to `spec`."""
        relation = snake_case(key)
        if relation and value.is_plain:
            self.recorder.values(id, "custom_" * (relation in _RELATIONS) + relation, value)
        else:
            self.recorder.leave_out(value.file, "nested fields")

    def _referred(self, reference: Node, default_kind: str, default_namespace: str) -> str:
        """The id that `[kind:][namespace/]name` stands for."""
        parts = _REFERENCE.fullmatch(reference.required())
        assert parts is not None  # any text is at least a name
        kind, name = parts[1] or default_kind, parts[3]
        place = f"{parts[2] or default_namespace}/{name}".lower()
        if not kind:  # Backstage wants one here, but only one entity may fit
            fitting = [each for each in _KINDS if f"{each}:{place}" in self.ids]
            if len(fitting) > 1:
                choices = " or ".join(f"{each}:{reference.text}" for each in fitting)
                raise reference.error(f"needs a kind: write {choices}")
            kind = fitting[0] if fitting else "entity"
        id = f"{kind.lower()}:{place}"
        if id not in self.ids:
            self.recorder.undefined(id, name.lower(), reference)
            self.recorder.aliases(id, _short_forms(id))
        return id
