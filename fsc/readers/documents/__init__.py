"""SBOMs, dbt manifests and Backstage catalogues: tell them by content, and read them."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from ...errors import InputError
from ...facts.builder import FactsBuilder
from ..text import File, read_text
from .document import Node, Recorder

_YAML_SUFFIXES: Final = (".yaml", ".yml")
DOCUMENT_SUFFIXES: Final = (".json", ".jsonld", ".cdx", ".spdx", *_YAML_SUFFIXES)

# A cheap first look, so that JSON records are not parsed twice, and other tools' YAML not at all.
_SIGNS: Final = re.compile(
    r'(?:bomFormat|spdxVersion|SPDXID|spdxId|dbt_schema_version)"?\s*:|backstage\.io\\?/v'
)
# GitHub's API and in-toto attestations wrap an SBOM; Backstage's API wraps its entities.
_WRAPPERS: Final = ("sbom", "predicate", "items")


def read_documents(
    files: Sequence[File], builder: FactsBuilder, has_others: bool = False
) -> list[File]:
    """Read those of `files` that are in one of these formats, and return the rest.

    Other YAML is only noted, unless there is nothing else to read, here or by `has_others`.
    """
    found = {file: _documents(file) for file in files}
    by_format: dict[str, list[Node]] = {}
    for documents in found.values():
        for document in documents:
            by_format.setdefault(_format(document), []).append(document)
    strangers = by_format.pop("", [])
    rest = [file for file, documents in found.items() if not documents]
    if strangers and not (by_format or rest or has_others):
        cause = "holds no Backstage entity (apiVersion: backstage.io/...), SBOM or dbt manifest"
        raise InputError.at(strangers[0].file, None, cause)

    if strangers or by_format:
        _read(by_format, strangers, Recorder(builder))
    return rest


def _read(by_format: dict[str, list[Node]], strangers: list[Node], recorder: Recorder) -> None:
    from . import backstage, cyclonedx, dbt, inventory, spdx, spdx3

    for document in strangers:
        recorder.leave_out(document.file, "documents that are not Backstage entities")
    packages = inventory.Inventory(recorder)
    for name, read in (
        ("cyclonedx", cyclonedx.read_cyclonedx),
        ("spdx", spdx.read_spdx),
        ("spdx3", spdx3.read_spdx3),
    ):
        for document in by_format.get(name, []):
            read(document, packages)
    packages.record()
    dbt.read_dbt(by_format.get("dbt", []), recorder)
    backstage.read_backstage(by_format.get("backstage", []), recorder)
    recorder.finish()


def _documents(file: File) -> list[Node]:
    """The documents of a file, or none if it is another reader's."""
    suffix = Path(file).suffix.lower()
    if suffix not in DOCUMENT_SUFFIXES:
        return []
    text = read_text(file)
    if suffix in _YAML_SUFFIXES:
        from .yaml_documents import yaml_documents

        roots = yaml_documents(file, text) if _SIGNS.search(text) else []
        return [each for root in roots for each in _unwrapped(root)] or [Node(None, file)]
    if text.lstrip().startswith("SPDXVersion:"):
        raise InputError.at(file, None, "this is SPDX in tag-value form; export it as JSON")
    if not _SIGNS.search(text):
        return []
    try:
        value = json.loads(text, parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON ends too soon: the file is cut off" if is_cut else error.msg
        raise InputError.at(file, error.lineno, f"not valid JSON: {cause}") from error
    except RecursionError as error:
        raise InputError.at(file, None, "the JSON is nested too deeply") from error
    documents = _unwrapped(Node(value, file))
    return documents if any(map(_format, documents)) else []


def _unwrapped(root: Node) -> list[Node]:
    if root.is_mapping and not _format(root):
        root = next((root[key] for key in _WRAPPERS if any(map(_format, root[key]))), root)
    return list(root)


def _format(document: Node) -> str:
    if not document.is_mapping:
        return ""
    if document["bomFormat"].value == "CycloneDX":
        return "cyclonedx"
    if document["spdxVersion"]:
        return "spdx"
    if "spdx.org/rdf/3" in str(document["@context"].value):
        return "spdx3"
    if document["metadata"].is_mapping and document["metadata"]["dbt_schema_version"]:
        return "dbt"
    version = document["apiVersion"].value
    is_entity = isinstance(version, str) and version.partition("/")[0].endswith("backstage.io")
    return "backstage" if is_entity else ""
