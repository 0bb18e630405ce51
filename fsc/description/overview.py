"""The kinds and relations of some facts, for a person or a program that is new to them."""

from dataclasses import asdict, dataclass
from typing import Any, Final

import numpy as np

from ..facts.arrays import run_starts
from ..facts.fact_set import Facts
from ..facts.kinds import KindInfo
from ..facts.schema import Join
from ..runtime import ChatRuntime
from .examples import Example, examples_for
from .samples import Samples

_MOST_STATED_KINDS: Final = 50  # in a taxonomy, every term with a child is a kind
_VALUES_SHOWN: Final = 3
_LONGEST_VALUE: Final = 60


@dataclass(frozen=True)
class Field:
    """One relation of one kind. It `links_to` another kind, or else holds values of a `type`.

    The `kind` is None for things that have none.
    """

    kind: str | None
    relation: str
    links_to: str | None
    type: str | None
    facts: int
    distinct: int
    samples: list[str]
    inferred: bool
    transitive: bool


@dataclass(frozen=True)
class Description:
    """`kinds` and `relations` count things and facts. `tables` are the kinds read from rows."""

    kinds: dict[str, int]
    relations: dict[str, int]
    fields: list[Field]
    tables: dict[str, KindInfo]
    notes: list[str]
    examples: list[Example]

    @property
    def questions(self) -> list[str]:
        """Questions in English. Each was asked, and was answered as it was meant."""
        return [example.question for example in self.examples]

    def to_json(self) -> dict[str, Any]:
        return {
            "kinds": self.kinds,
            "relations": self.relations,
            "fields": [asdict(field) for field in self.fields],
            "tables": {
                kind: {"key": info.key, "label": info.label, "lists": info.lists}
                for kind, info in self.tables.items()
            },
            "notes": self.notes,
            "questions": self.questions,
            "queries": [example.query for example in self.examples],
        }


def describe(runtime: ChatRuntime) -> Description:
    """Describe the facts that a conversation has loaded. The conversation does not change."""
    facts = runtime.knowledge.facts
    samples, kinds = Samples(facts), _main_kinds(facts)
    notes = list(facts.notes)
    if len(kinds) < (count := len(facts.kinds.numbers)):
        notes.append(f"Of {count:,} kinds, only the {len(kinds):,} main ones are listed.")
    sizes = {kind: len(facts.members(kind)) for kind in kinds}
    return Description(
        kinds=dict(sorted(sizes.items(), key=lambda item: (-item[1], item[0]))),
        relations={relation: facts.column(relation).count for relation in facts.forward},
        fields=[_field(join, runtime, samples) for join in facts.schema.joins],
        tables={
            kind: info for kind, info in facts.kind_info.items() if info.columns and kind in sizes
        },
        notes=notes,
        examples=examples_for(runtime, samples),
    )


def _main_kinds(facts: Facts) -> list[str]:
    """Those that readers gave, and those that the facts state most often."""
    kinds = facts.kinds
    if len(kinds.numbers) <= len(kinds.declared) + _MOST_STATED_KINDS:
        return kinds.names
    relations = kinds.instance_of + kinds.kind_of
    stated = np.sort(np.concatenate([facts.column(relation).tails for relation in relations]))
    stated = stated[np.isin(stated, kinds.numbers)]
    starts = np.flatnonzero(run_starts(stated))
    commonest = np.argsort(-np.diff(starts, append=len(stated)), kind="stable")
    main = facts.store.names.of(stated[starts[commonest[:_MOST_STATED_KINDS]]])
    return list(dict.fromkeys([*kinds.declared, *filter(None, facts.schema.sorts), *main]))


def _field(join: Join, runtime: ChatRuntime, samples: Samples) -> Field:
    facts, relations = runtime.knowledge.facts, runtime.knowledge.relations
    info = facts.kind_info.get(join.source, KindInfo())
    values = dict.fromkeys(facts.label(tail) for _, tail in samples.of(join))
    return Field(
        kind=join.source or None,
        relation=join.relation,
        links_to=join.target or None,
        type=None if join.target else "truth" if join.is_flag and join.tails == 2 else join.type,
        facts=join.facts,
        distinct=join.tails,
        samples=[value for value in values if len(value) <= _LONGEST_VALUE][:_VALUES_SHOWN],
        inferred=bool(join.target) and join.relation in info.inferred,
        transitive=any(each.is_transitive for each in relations.matching(join.relation)),
    )
