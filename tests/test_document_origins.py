"""Each fact of the shared SBOM, manifest and catalogue is where its origin says."""

import json
import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from support import SHARED, needs_shared

from fsc import load_facts

pytestmark = needs_shared


def stated(facts, relations):
    found = [fact for fact in facts.triples() if fact[1] in relations]
    assert {fact[1] for fact in found} == relations
    return found


@pytest.mark.parametrize(
    ("lane", "relations"),
    [
        ("sbom", {"depends_on", "license", "version", "purl"}),
        ("dbt", {"depends_on", "materialized_as", "schema", "column", "test_type"}),
    ],
)
def test_a_json_path_starts_at_the_head_and_leads_to_the_tail(lane, relations):
    file = SHARED / "data" / lane / "facts.json"
    facts, document = load_facts(file), json.loads(file.read_text())
    for head, relation, tail in stated(facts, relations):
        path = facts.origin((head, relation, tail)).partition("facts.json ")[2]
        steps = re.findall(r'\["(.*?)"\]|\[(\d+)\]|(\w+)', path)
        keys = [quoted or word or int(index) for quoted, index, word in steps]
        holder = reduce(getitem, keys[:2], document)
        assert facts.label(head).rpartition("/")[2] in (holder.get("name") or holder["ref"])
        assert facts.label(tail) in reduce(getitem, keys, document)


def test_a_yaml_line_holds_the_field_that_states_the_fact():
    keys = {"owned_by": "owner", "provides_api": "providesApis", "member_of": "memberOf"}
    facts = load_facts(SHARED / "data/catalog/facts")
    for head, relation, tail in stated(facts, set(keys)):
        file, _, number = facts.origin((head, relation, tail)).rpartition(" line ")
        lines = Path(file).read_text().splitlines()
        above, below = "\n".join(lines[: int(number)]), "\n".join(lines[int(number) - 1 :])
        assert below.strip().startswith(keys[relation])
        assert f"name: {facts.label(head)}\n" in above.rpartition("---")[2]
        assert facts.label(tail) in below.partition("---")[0]
