"""dbt's manifest.json."""

import re
from collections.abc import Sequence
from typing import Final

from ...errors import InputError
from ...facts.kinds import KindInfo
from .document import Node, Recorder, snake_case

_SECTIONS: Final = (
    *("nodes", "sources", "exposures", "metrics"),
    *("semantic_models", "saved_queries", "unit_tests", "functions"),
)
_SECTIONS_NOT_READ: Final = {"macros": "macros", "disabled": "disabled nodes"}
_FIELDS: Final = {
    "description": "description",
    "package_name": "package",
    "original_file_path": "path",
    "tags": "tag",
    "group": "group",
    "access": "access",
    "version": "version",
    "language": "language",
    "source_name": "source_name",
    "loader": "loader",
    "identifier": "identifier",
    "type": "type",
    "maturity": "maturity",
    "url": "url",
}
_MODEL_CONFIG: Final = {
    "materialized": "materialized_as",
    "incremental_strategy": "incremental_strategy",
    "unique_key": "unique_key",
}
_RELATIONS: Final = {
    *_FIELDS.values(),
    *_MODEL_CONFIG.values(),
    *("name", "depends_on", "database", "schema", "alias", "column", "owned_by"),
    *("has_test", "has_unit_test", "test_type", "tested_column", "severity"),
}
_WORDS: Final = {"source": ["source table"], "test": ["data test"]}
_KEYWORD: Final = re.compile(r",\s*\w+\s*=")
_QUOTED: Final = re.compile(r"""['"]([^'"]+)['"]""")


def read_dbt(manifests: Sequence[Node], recorder: Recorder) -> None:
    """Read the manifests together, since one project may use the models of another."""
    nodes = [entry for manifest in manifests for entry in _enabled_nodes(manifest, recorder)]
    if not nodes:
        return
    groups = [group for manifest in manifests for _, group in manifest["groups"].fields()]
    project = _Project(dict(nodes), {group["name"].text: group for group in groups}, recorder)
    for unique_id, node in nodes:
        project.read(unique_id, node)
    builder = recorder.builder
    for kind in sorted({_kind(unique_id) for unique_id, _ in nodes}):
        builder.kinds[kind] = KindInfo(words=_WORDS.get(kind, []))
    builder.formats.update(dict.fromkeys(("name", "description", "version", "tag"), "text"))
    builder.transitive.add("depends_on")


def _enabled_nodes(manifest: Node, recorder: Recorder) -> list[tuple[str, Node]]:
    schema = manifest["metadata"]["dbt_schema_version"].text
    if "/manifest/" not in schema:
        cause = f"this dbt artifact follows {schema}; give the manifest.json beside it"
        raise InputError.at(manifest.file, None, cause)
    for section, what in _SECTIONS_NOT_READ.items():
        entries = manifest[section]  # `disabled` was a list before it was a mapping
        count = len(list(entries.fields()) if entries.is_mapping else list(entries))
        recorder.leave_out(manifest.file, what, count)
    nodes = [entry for section in _SECTIONS for entry in manifest[section].fields()]
    enabled = [entry for entry in nodes if entry[1]["config"]["enabled"].text != "false"]
    recorder.leave_out(manifest.file, "disabled nodes", len(nodes) - len(enabled))
    return enabled


def _kind(unique_id: str) -> str:
    return unique_id.partition(".")[0]


def _id(unique_id: str) -> str:
    return unique_id.replace(".", ":", 1)


class _Project:
    def __init__(self, nodes: dict[str, Node], groups: dict[str, Node], recorder: Recorder) -> None:
        self.nodes = nodes
        self.groups = groups
        self.recorder = recorder

    def read(self, unique_id: str, node: Node) -> None:
        id, kind, name = _id(unique_id), _kind(unique_id), node["name"].required()
        recorder = self.recorder
        recorder.thing(id, name, [kind], node)
        recorder.aliases(id, [unique_id, *_other_names(name, node)])
        for key, relation in _FIELDS.items():
            recorder.values(id, relation, node[key])
        for parent in node["depends_on"]["nodes"]:
            recorder.link(id, "depends_on", self._referred(parent), parent)
        owner = node["owner"] or self.groups.get(node["group"].text, node)["owner"]
        recorder.values(id, "owned_by", owner["name"] or owner["email"])
        self._meta(id, node)
        if kind in ("test", "unit_test"):
            self._test(id, kind, node)
        else:
            self._table(id, kind, node)

    def _table(self, id: str, kind: str, node: Node) -> None:
        recorder = self.recorder
        for key in ("database", "schema"):
            recorder.values(id, key, node[key])
        if node["alias"].text != node["name"].text:
            recorder.values(id, "alias", node["alias"])
        for key, relation in _MODEL_CONFIG.items() if kind == "model" else ():
            recorder.values(id, relation, node["config"][key])
        for name, column in node["columns"].fields():
            recorder.values(id, "column", column["name"] or column.saying(name))
            if column["description"] or column["data_type"]:
                recorder.leave_out(node.file, "descriptions and types of columns")

    def _test(self, id: str, kind: str, node: Node) -> None:
        recorder = self.recorder
        for subject in self._tested(node):
            recorder.link(self._referred(subject), f"has_{kind}", id, subject)
        if kind == "test":
            severity = node["config"]["severity"]
            recorder.values(id, "severity", severity.saying(severity.text.lower()))
            recorder.values(
                id, "test_type", node["test_metadata"]["name"] or node.saying("singular")
            )
            recorder.values(id, "tested_column", node["column_name"])

    def _tested(self, test: Node) -> list[Node]:
        """A `relationships` test depends on two tables, but is a test of only one."""
        if test["attached_node"]:
            return [test["attached_node"]]
        parents = list(test["depends_on"]["nodes"])
        # Tests of sources, and all tests before dbt 1.5, name it only in a ref() or source().
        call = test["test_metadata"]["kwargs"]["model"].text
        names = _QUOTED.findall(_KEYWORD.split(call)[0]) or [test["model"].text]
        named = [parent for parent in parents if names in self._calls(parent.text)]
        return named or parents

    def _calls(self, unique_id: str) -> list[list[str]]:
        """The arguments with which `ref()` or `source()` finds a node."""
        package, *names = unique_id.partition(".")[2].split(".")
        return [names] if _kind(unique_id) == "source" else [names[:1], [package, *names[:1]]]

    def _meta(self, id: str, node: Node) -> None:
        """`meta` is free-form. Each plain entry is a relation of its own."""
        for key, value in [*node["meta"].fields(), *node["config"]["meta"].fields()]:
            relation = snake_case(key)
            if not relation or not value.is_plain:
                self.recorder.leave_out(node.file, "nested meta entries")
            elif relation == "owner":
                self.recorder.values(id, "owned_by", value)
            else:
                self.recorder.values(id, "meta_" * (relation in _RELATIONS) + relation, value)

    def _referred(self, reference: Node) -> str:
        unique_id = reference.required()
        if unique_id not in self.nodes:
            self.recorder.undefined(_id(unique_id), unique_id.split(".", 2)[-1], reference)
        return _id(unique_id)


def _other_names(name: str, node: Node) -> list[str]:
    """The ways in which dbt's own selectors and `ref()` tell namesakes apart."""
    names = [f"{node[key].text}.{name}" for key in ("source_name", "package_name") if node[key]]
    if node["version"]:
        names += [f"{name}{mark}v{node['version'].text}" for mark in "._"]
    return names[:1] if node["source_name"] else names
