"""YAML, with every value as it was typed and every key with its line."""

from typing import Final

import yaml

from ...errors import InputError
from ..text import File
from .document import LinedMapping, Node

try:
    from yaml import CSafeLoader as SafeLoader
except ImportError:  # PyYAML was built without libyaml, and is only slower
    from yaml import SafeLoader  # type: ignore[assignment]

_TAG: Final = "tag:yaml.org,2002:"


class _Loader(SafeLoader):
    """YAML 1.1 would make `no` false and `1.10` the number 1.1. Here they stay text."""

    def typed_text(self, node: yaml.ScalarNode) -> str:
        return self.construct_scalar(node)

    def lined_mapping(self, node: yaml.MappingNode) -> LinedMapping:
        seen: set[str] = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode) or (key.value in seen and key.value != "<<"):
                cause = "a key is repeated, or is not text; is a `---` missing between entities?"
                raise yaml.MarkedYAMLError(problem=cause, problem_mark=key.start_mark)
            seen.add(key.value)
        fields = self.construct_mapping(node, deep=True)
        mapping = LinedMapping({str(key): value for key, value in fields.items()})
        mapping.lines = {key.value: key.start_mark.line + 1 for key, _ in node.value}
        return mapping


for _name in ("bool", "int", "float", "timestamp", "value"):
    _Loader.add_constructor(_TAG + _name, _Loader.typed_text)
_Loader.add_constructor(_TAG + "map", _Loader.lined_mapping)


def yaml_documents(file: File, text: str) -> list[Node]:
    """Each document of the file that holds anything."""
    try:
        values = list(yaml.load_all(text, _Loader))
    except yaml.MarkedYAMLError as error:
        line = None if error.problem_mark is None else error.problem_mark.line + 1
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError.at(file, line, f"not valid YAML: {cause}") from error
    except yaml.YAMLError as error:
        raise InputError.at(file, None, f"not valid YAML: {str(error).splitlines()[0]}") from error
    except RecursionError as error:
        raise InputError.at(file, None, "the YAML is nested too deeply") from error
    return [Node(value, file, line=_first_line(value)) for value in values if value]


def _first_line(value: object) -> int:
    return min(value.lines.values()) if isinstance(value, LinedMapping) else 1
