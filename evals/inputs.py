"""A lane's inputs as records, each named by its digest, and back again."""

import json
from dataclasses import dataclass
from typing import Any

from fsc import Facts
from fsc.facts.tokens import digest_of
from fsc.hashing.records import Records, token_set_columns

from .cases import Case
from .lanes import Lane
from .player import prime_digest
from .scoring import is_scored

_STORED_AS_IS = [name for name in Case.model_fields if name not in ("id", "prime")]


@dataclass(frozen=True)
class Digests:
    facts_digest: str
    pack_digest: str
    cases_digest: str


def pack_digest(text: str) -> str:
    return digest_of([text])


def cases_digest(cases: list[Case]) -> str:
    return digest_of([json.dumps([c.id, c.prime, *_stored_fields(c)]) for c in cases])


def _stored_fields(case: Case) -> list[object]:
    return [getattr(case, name) for name in _STORED_AS_IS]


def digests_of(lane: Lane) -> Digests:
    return Digests(lane.facts.digest(), pack_digest(lane.pack.text), cases_digest(lane.cases))


def input_records(lane: Lane, digests: Digests) -> Records:
    cases, triples = lane.cases, list(lane.facts.triples())
    primed_by = [prime_digest(case.prime) for case in cases]
    primes = {digest: case.prime for digest, case in zip(primed_by, cases, strict=True)}
    return {
        "fact_sets": {
            "digest": [digests.facts_digest],
            "declarations": [json.dumps(lane.facts.declarations())],
        },
        "facts": {
            "digest": [digests.facts_digest] * len(triples),
            "head": [fact[0] for fact in triples],
            "relation": [fact[1] for fact in triples],
            "tail": [fact[2] for fact in triples],
        },
        "packs": {"digest": [digests.pack_digest], "text": [lane.pack.text]},
        "primes": {"digest": list(primes), "turns": list(primes.values())},
        "cases": {
            "digest": [digests.cases_digest] * len(cases),
            "position": list(range(len(cases))),
            "case_id": [case.id for case in cases],
            "prime_digest": primed_by,
            "is_scored": [is_scored(case) for case in cases],
            **{name: [getattr(case, name) for case in cases] for name in _STORED_AS_IS},
        },
        "token_sets": token_set_columns([lane.runtime.knowledge.vocabulary.tokens]),
    }


def stored_case(row: dict[str, Any]) -> Case:
    """`row` is from `cases`, with the `turns` of its prime."""
    fields = {name: row[name] for name in _STORED_AS_IS}
    return Case.model_construct(id=row["case_id"], prime=row["turns"] or [], **fields)


def stored_facts(triples: list[tuple[str, str, str]], declarations: str) -> Facts:
    return Facts(triples, **json.loads(declarations))
