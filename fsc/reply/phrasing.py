"""The words for one hop, and for the things that it leads to."""

from typing import Final, NamedTuple

import numpy as np

from ..facts.fact_set import Facts
from ..facts.kinds import KIND
from ..facts.knowledge import Knowledge
from ..facts.relations import name_words
from ..query.hops import Hop
from ..ratification.english import plural_phrase
from ..ratification.inflection import PREPOSITIONS, ends_in_s, noun_forms
from ..ratification.relation_wording import phrase_of

_SAMPLE: Final = 20


class Clause(NamedTuple):
    """What is said of some things, and its denial."""

    said: str
    denied: str


def plural(noun: str) -> str:
    is_plural = ends_in_s(noun.partition(" of ")[0]) or noun.endswith(("people", "children"))
    return noun if is_plural else noun_forms(noun)[-1]


def kind_noun(kind: str) -> str:
    return kind if kind.isupper() else " ".join(name_words(kind)) or kind


def article(noun: str) -> str:
    return noun if plural(noun) == noun else f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


class HopWords:
    """A relation is worded by a `noun` ("the owner of X") or else by a `verb` ("depends on").

    `holders` are the things that have it, if they are the rows of one table.
    """

    def __init__(self, hop: Hop, knowledge: Knowledge) -> None:
        relations, facts = knowledge.relations, knowledge.facts
        name = relations.resolve(hop.relation) if relations.matching(hop.relation) else hop.relation
        relation, words = relations.by_name.get(name), name_words(name) or [name]
        tables = [kind for kind, info in facts.kind_info.items() if name in info.columns]
        self.hop = hop
        self.verb = f"has {name}" if relation is None else phrase_of(relation)
        self.noun = self.verb.removeprefix("has ") if self.verb.startswith("has ") else ""
        if tables and words[-1] not in PREPOSITIONS and not (relation and relation.phrases):
            self.noun = name if name.isupper() and name.isalpha() else " ".join(words)
        ends = _kinds_at_tails(name, facts) if tables else set()
        if ends and len(words) > 1 and words[-1] == "id":
            self.noun = " ".join(words[:-1])
        # "Albums" says which column is meant if it is called `artist`, but not if it is `producer`.
        self.is_implied = bool(self.noun) and plural(self.noun) in {
            plural(kind_noun(k)) for k in ends
        }
        tables = [kind for kind in tables if facts.kind_info[kind].key != [name]] or tables
        self.holders = plural(kind_noun(tables[0])) if len(tables) == 1 else ""
        self.holds_dates = name in facts.forward and facts.values(name).type == "date"
        is_transitive = relation is not None and relation.is_transitive
        self.is_direct = is_transitive and hop.most == 1
        self.depth = _depth(hop, is_transitive)

    def forward_noun(self, is_plural: bool) -> str:
        noun = plural(self.noun) if is_plural else self.noun
        return f"direct {noun}" if self.is_direct else noun

    def verb_for(self, is_plural: bool, denied: bool = False) -> str:
        """As in "depends on", "do not directly depend on" or "is directly part of"."""
        directly = "directly " if self.is_direct else ""
        first, _, rest = self.verb.partition(" ")
        if first in ("is", "are", "was", "were"):
            copula = {"is": "are", "was": "were"}.get(first, first) if is_plural else first
            return f"{copula} {'not ' if denied else ''}{directly}{rest}".strip()
        if denied:
            return f"{'do' if is_plural else 'does'} not {directly}{plural_phrase(self.verb)}"
        return directly + (plural_phrase(self.verb) if is_plural else self.verb)

    def reached_from(self, source: str, is_plural: bool) -> Clause:
        """Said of the things that the hop leads to from `source`."""
        if self.noun and self.hop.backward:
            whose, which = f"whose {self.forward_noun(False)} is", "one of " if is_plural else ""
            return self._clause(f"{whose} {which}{source}", f"{whose} not {which}{source}")
        if self.noun:
            role = f"the {self.forward_noun(False)} of {source}"
            return self._clause(f"that are {role}", f"that are not {role}")
        if self.hop.backward:
            said, denied = (self.verb_for(True, denied) for denied in (False, True))
            return self._clause(f"that {said} {source}", f"that {denied} {source}")
        said, denied = (self.verb_for(is_plural, denied) for denied in (False, True))
        return self._clause(f"that {source} {said}", f"that {source} {denied}")

    def leading_anywhere(self) -> Clause:
        """Said of the things from which the hop leads to anything."""
        if self.noun and not self.hop.backward:
            noun = self.forward_noun(False)
            return Clause(f"that have {article(noun)}", f"that have no {noun}")
        if self.is_implied and self.holders:
            return Clause(f"that have {self.holders}", f"that have no {self.holders}")
        if self.noun:
            return Clause(
                f"that are the {self.noun} of something", f"that are the {self.noun} of nothing"
            )
        verb = self.verb_for(not self.hop.backward)
        if self.hop.backward:
            return Clause(f"that something {verb}", f"that nothing {verb}")
        return Clause(f"that {verb} something", f"that {verb} nothing")

    def _clause(self, said: str, denied: str) -> Clause:
        return Clause(said + self.depth, denied + self.depth)


def _depth(hop: Hop, is_transitive: bool) -> str:
    least, most = hop.least, hop.most
    if most is None:
        if least == 1:
            return "" if is_transitive else " at any depth"
        return f" in {least} or more hops" if least else " in zero or more hops"
    if least == most:
        return "" if most == 1 else f" in exactly {most} hops"
    return f" within {most} hops" if least == 1 else f" in {least} to {most} hops"


def _kinds_at_tails(relation: str, facts: Facts) -> set[str]:
    """What a column links to, going by a sample. Nothing, if it only holds values."""
    if relation not in facts.forward:
        return set()
    column = facts.column(relation)
    rows = np.arange(0, column.count, column.count // _SAMPLE + 1)
    sample = facts.store.names.of(column.seen_from(False).targets_at(rows))
    return {kind for tail in sample for kind in facts.linked(tail, KIND)}
