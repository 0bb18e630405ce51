"""The words for one hop, and for the things that it leads to."""

from typing import NamedTuple

from ..facts.kinds import KIND
from ..facts.knowledge import Knowledge
from ..facts.relations import name_words
from ..query.hops import Hop
from ..ratification.english import plural_phrase
from ..ratification.inflection import PREPOSITIONS, ends_in_s, noun_forms
from ..ratification.relation_wording import phrase_of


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
    """A relation is worded by a `noun` ("the owner of X") or else by a `verb` ("depends on")."""

    def __init__(self, hop: Hop, knowledge: Knowledge) -> None:
        relations, tables = knowledge.relations, knowledge.facts.kind_info
        name = relations.resolve(hop.relation) if relations.matching(hop.relation) else hop.relation
        relation, words = relations.by_name.get(name), name_words(name) or [name]
        self.hop = hop
        self.verb = f"has {name}" if relation is None else phrase_of(relation)
        self.noun = self.verb.removeprefix("has ") if self.verb.startswith("has ") else ""
        holders = [kind for kind, info in tables.items() if name in info.columns]
        if holders and words[-1] not in PREPOSITIONS and not (relation and relation.phrases):
            self.noun = " ".join(words)
        if len(words) > 1 and words[-1] == "id" and _leads_to_things(name, knowledge):
            self.noun = " ".join(words[:-1])
        holders = [kind for kind in holders if tables[kind].key != [name]] or holders
        # What a backward hop leads to, where the tables say.
        self.holders = plural(kind_noun(holders[0])) if len(holders) == 1 else ""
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
        if self.noun and self.holders:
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


def _leads_to_things(relation: str, knowledge: Knowledge) -> bool:
    """Whether some table has this column as a link, rather than only as its own key."""
    facts = knowledge.facts
    if relation not in facts.forward:
        return False
    tails = facts.column(relation).tails
    sample = facts.store.names.of(tails[:: len(tails) // 20 + 1])
    return any(facts.linked(tail, KIND) for tail in sample)
