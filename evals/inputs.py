"""A lane's inputs as records, each named by its digest, and back again."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Final

from fsc import ChatRuntime, Facts
from fsc.facts.tokens import digest_of
from fsc.hashing.records import Records, token_set_columns
from fsc.ratification.pack import Pack

from .cases import Case
from .lanes import Lane
from .packed import in_groups
from .player import prime_digest
from .scoring import is_scored

# Stored digests cover these, in this order. A later field counts only where it is given.
_FIRST_FIELDS: Final = (
    "kind prompt expected_answers expected_endpoint expect_refusal forbidden_token chain_tokens "
    "baseline_must_fail"
).split()
_STORED_AS_IS: Final = (*_FIRST_FIELDS, "query_text")
_FACTS_AT_ONCE: Final = 50_000
_CASES_AT_ONCE: Final = 2_000


@dataclass(frozen=True)
class Digests:
    facts_digest: str
    pack_digest: str
    cases_digest: str


def pack_digest(text: str) -> str:
    return digest_of([text])


def cases_digest(cases: Iterable[Case]) -> str:
    digest, separator = sha256(), ""
    for case in cases:
        fields = [case.id, case.prime, *(getattr(case, name) for name in _FIRST_FIELDS)]
        if case.query_text is not None:
            fields.append({"query_text": case.query_text})
        digest.update((separator + json.dumps(fields)).encode())
        separator = "\0"
    return digest.hexdigest()


def digests_of(lane: Lane) -> Digests:
    return Digests(lane.facts.digest(), pack_digest(lane.pack.text), cases_digest(lane.cases))


def input_records(lane: Lane, digests: Digests) -> Iterator[Records]:
    yield from fact_records(lane.facts)
    yield wording_records(lane.pack, lane.runtime)
    yield from _case_records(lane.cases, digests.cases_digest)


def fact_records(facts: Facts) -> Iterator[Records]:
    digest = facts.digest()
    yield {"fact_sets": {"digest": [digest], "declarations": [json.dumps(facts.declarations())]}}
    origins = facts.store.origins()
    for triples in in_groups(facts.triples(), _FACTS_AT_ONCE):
        columns = {
            "digest": [digest] * len(triples),
            "head": [fact[0] for fact in triples],
            "relation": [fact[1] for fact in triples],
            "tail": [fact[2] for fact in triples],
        }
        yield {"facts": {**columns, "origin": [next(origins) or None for _ in triples]}}


def wording_records(pack: Pack, runtime: ChatRuntime) -> Records:
    """The pack, and the vocabulary of a runtime that has been taught nothing."""
    return {
        "packs": {"digest": [pack_digest(pack.text)], "text": [pack.text]},
        "token_sets": token_set_columns([runtime.knowledge.vocabulary.tokens]),
    }


def _case_records(all_cases: Iterable[Case], digest: str) -> Iterator[Records]:
    for group in in_groups(enumerate(all_cases), _CASES_AT_ONCE):
        cases = [case for _, case in group]
        primed_by = [prime_digest(case.prime) for case in cases]
        primes = {each: case.prime for each, case in zip(primed_by, cases, strict=True)}
        yield {
            "primes": {"digest": list(primes), "turns": list(primes.values())},
            "cases": {
                "digest": [digest] * len(cases),
                "position": [position for position, _ in group],
                "case_id": [case.id for case in cases],
                "prime_digest": primed_by,
                "is_scored": [is_scored(case) for case in cases],
                **{name: [getattr(case, name) for case in cases] for name in _STORED_AS_IS},
            },
        }


def stored_case(row: dict[str, Any]) -> Case:
    """`row` is from `cases`, with the `turns` of its prime."""
    fields = {name: row[name] for name in _STORED_AS_IS}
    return Case.model_construct(id=row["case_id"], prime=row["turns"] or [], **fields)


def stored_facts(triples: Iterable[tuple[str, str, str]], declarations: str) -> Facts:
    return Facts(triples, **json.loads(declarations))
