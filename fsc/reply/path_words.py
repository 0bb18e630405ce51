"""The words for a path: for each hop, and for the things at either end."""

from typing import Final

import numpy as np

from ..facts.fact_set import Facts
from ..facts.kinds import KIND
from ..facts.knowledge import Knowledge
from ..facts.relations import name_words
from ..query.hops import Hop, hops_of
from ..ratification.english import plural_phrase
from ..ratification.inflection import PREPOSITIONS, is_past
from ..ratification.lexicon.pairs import pair_aside
from ..ratification.relation_wording import phrase_of
from .phrasing import Clause, Phrase, article, kind_noun, plural

COPULAS: Final = ("is", "are", "was", "were")
_SAMPLE: Final = 20


def followed(source: Phrase, path: str, knowledge: Knowledge) -> Phrase:
    """The things that `path` leads to from `source`."""
    hops = hops_of(path)
    if hops is None:
        way = f"reached from {source.inner()} by the path {path}"
        return Phrase("", (Clause(f"that are {way}", f"that are not {way}"),))
    for hop in hops:
        source = HopWords(hop, knowledge).ends(source)
    return source


def leading_to(other: Phrase | None, path: str, knowledge: Knowledge) -> Clause:
    """Said of the things from which `path` leads into `other`, or anywhere."""
    hops = hops_of(path)
    if not hops:
        end = "anywhere" if other is None else f"to {other.inner()}"
        lead = f"from which the path {path}" if path else "from which no hop"
        return Clause(f"{lead} leads {end}", f"{lead} does not lead {end}")
    words = [HopWords(hop, knowledge) for hop in hops]
    clause = words[-1].leading_anywhere() if other is None else words[-1].leading_to(other)
    for each in reversed(words[:-1]):
        clause = each.leading_to(Phrase(each.end_noun(), (clause,)))
    return clause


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
        self.is_many = False  # its noun is plural even for one thing
        self.verb = f"has {name}" if relation is None else phrase_of(relation)
        self.is_past = is_past(self.verb.partition(" ")[0])
        self.noun = self.verb.removeprefix("has ") if self.verb.startswith("has ") else ""
        is_table = bool(tables) or name in facts.kind_info  # a column, or a table that joins two
        if is_table and words[-1] not in PREPOSITIONS and not (relation and relation.phrases):
            self.noun = name if name.isupper() and name.isalpha() else " ".join(words)
        ends = _kinds_at_tails(name, facts) if tables else set()
        if ends and len(words) > 1 and words[-1] == "id":
            self.noun = " ".join(words[:-1])
        # "Albums" says which column is meant if it is called `artist`, but not if it is `producer`.
        self.is_implied = bool(self.noun) and plural(self.noun) in {
            plural(kind_noun(k, facts)) for k in ends
        }
        tables = [kind for kind in tables if facts.kind_info[kind].key != [name]] or tables
        self.holders = plural(kind_noun(tables[0], facts)) if len(tables) == 1 else ""
        pair = "" if tables or (relation and relation.phrases) else pair_aside(name, facts)
        if pair:
            self.noun, self.verb = "", "connects to"
        elif not tables and not (relation and relation.phrases):
            self._word_as_a_join(name, facts)
        self.holds_dates = name in facts.forward and facts.values(name).type == "date"
        is_transitive = relation is not None and relation.is_transitive
        self.is_direct = is_transitive and hop.most == 1
        self.depth = _depth(hop, is_transitive)
        if pair:  # only the columns' names say which way round the two are
            self.depth += f" {pair}"

    def _word_as_a_join(self, table: str, facts: Facts) -> None:
        """The name of a table that joins two others is no noun for what lies beyond it."""
        ends = _kinds_joined(table, facts)
        if not ends or sum(set(_kinds_joined(t, facts)) == set(ends) for t in facts.kind_info) > 1:
            return
        self.noun, self.is_implied = kind_noun(ends[1], facts), True
        self.holders, self.is_many = plural(kind_noun(ends[0], facts)), True

    def forward_noun(self, is_plural: bool) -> str:
        noun = plural(self.noun) if is_plural or self.is_many else self.noun
        return f"direct {noun}" if self.is_direct else noun

    def verb_for(self, is_plural: bool, denied: bool = False) -> str:
        """As in "depends on", "do not directly depend on" or "is directly part of"."""
        directly = "directly " if self.is_direct else ""
        first, _, rest = self.verb.partition(" ")
        if first in COPULAS:
            copula = {"is": "are", "was": "were"}.get(first, first) if is_plural else first
            return f"{copula} {'not ' if denied else ''}{directly}{rest}".strip()
        if denied and self.is_past:
            return f"{'have' if is_plural else 'has'} not {directly}{self.verb}"
        if denied:
            return f"{'do' if is_plural else 'does'} not {directly}{plural_phrase(self.verb)}"
        return directly + (plural_phrase(self.verb) if is_plural else self.verb)

    def end_noun(self) -> str:
        """What the hop leads to, if the tables say."""
        if self.hop.backward:
            return self.holders
        return plural(self.noun) if self.is_implied else ""

    def ends(self, source: Phrase) -> Phrase:
        """The things that the hop leads to from `source`."""
        if self.noun and not self.hop.backward:
            head = f"{self.forward_noun(source.is_plural)} of {source.inner()}{self.depth}"
            return Phrase(head, is_plural=source.is_plural or self.is_many)
        return Phrase(self.end_noun(), (self._joined_to(source, self.hop.backward),))

    def leading_to(self, other: Phrase) -> Clause:
        """Said of the things from which the hop leads into `other`."""
        is_held = self.hop.backward and self.is_implied and self.holders and not other.is_whole
        if is_held and other.head in ("", self.holders):
            held = other._replace(head=self.holders).bare()
            return Clause(f"that have {held}", f"that have no {held}")
        if self.noun and not self.hop.backward and other.head in ("", plural(self.noun)):
            own = other._replace(head=self.forward_noun(True)).bare()
            return self._clause(f"that have {own}", f"that have no {own}")
        return self._joined_to(other, not self.hop.backward)

    def _joined_to(self, other: Phrase, as_heads: bool) -> Clause:
        """Said of the heads of the facts whose tails are `other`, or the reverse."""
        them = other.inner()
        if self.noun and as_heads:
            whose = f"whose {self.forward_noun(False)} is"
            them = f"one of {them}" if other.is_plural else them
            if plural(self.noun) == self.noun or self.is_many:
                whose = f"whose {self.forward_noun(False)}"
                return self._clause(f"{whose} include {them}", f"{whose} do not include {them}")
            return self._clause(f"{whose} {them}", f"{whose} not {them}")
        if self.noun:
            role = f"the {self.forward_noun(False)} of {them}"
            return self._clause(f"that are {role}", f"that are not {role}")
        said, denied = (self.verb_for(as_heads or other.is_plural, no) for no in (False, True))
        if as_heads:
            return self._clause(f"that {said} {them}", f"that {denied} {them}")
        return self._clause(f"that {them} {said}", f"that {them} {denied}")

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
            return self._clause(f"that something {verb}", f"that nothing {verb}")
        return self._clause(f"that {verb} something", f"that {verb} nothing")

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


def _kinds_joined(table: str, facts: Facts) -> list[str]:
    """The kinds at the head and the tail of the direct relation that a table gives, if it does."""
    info = facts.kind_info.get(table)
    if info is None or not info.columns or len(info.links) < 2 or table not in facts.forward:
        return []
    column = facts.column(table)
    ends = [facts.store.names.of(each[:1]) for each in (column.heads, column.tails)]
    kinds = [kind for names in ends for name in names for kind in facts.linked(name, KIND)[:1]]
    return kinds if len(kinds) == 2 else []


def _kinds_at_tails(relation: str, facts: Facts) -> set[str]:
    """What a column links to, going by a sample. Nothing, if it only holds values."""
    if relation not in facts.forward:
        return set()
    column = facts.column(relation)
    rows = np.arange(0, column.count, column.count // _SAMPLE + 1)
    sample = facts.store.names.of(column.seen_from(False).targets_at(rows))
    return {kind for tail in sample for kind in facts.linked(tail, KIND)}
