"""Read the questions that ask whether something is so, or why."""

from typing import Final

from ...query.paths import is_name, unquoted
from ...query.tree import Both, Follow, Name, Query, Without
from ..lexicon.senses import STEP, Sense
from .chart import Parse, Phrases, Readings
from .links import merged
from .meaning import (
    ANYTHING,
    INDIRECT,
    NO_LINK,
    ONCE,
    REPEATED,
    Clause,
    Hop,
    Link,
    Things,
    is_identity,
    is_measured,
    is_value,
)
from .phrases import Grammar
from .queries import followed, role_hops, turned

_PLURAL: Final = ("are", "were", "do", "have")


class YesOrNo:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chart = grammar.chart
        self._attachment = grammar.attachment
        self._queries = grammar.attachment.queries

    def whether(self, start: int) -> Readings:
        """Yes is the second thing named, or else the subject."""
        grammar, found = self._grammar, []
        for opening in grammar.links.at(start):
            before = opening.value
            if not before.auxiliary or before != Link(
                auxiliary=before.auxiliary, tense=before.tense
            ):
                continue
            found += self._any(opening) + self._would_harm(opening)
            for subject in grammar.phrase(opening.end):
                things = subject.value
                if (
                    not (things.form in ("name", "pronoun") or things.is_closed)
                    or things.options
                    or is_measured(things)
                    or self._is_several(opening.end, subject)
                ):
                    continue
                for clause in grammar.clauses.at(subject.end) + self._complements(subject.end):
                    said = _as_stated(before, clause.value)
                    if said is not None:
                        whole = opening.then(subject, None).then(clause, None)
                        found += [
                            whole.meaning(query, cost)
                            for query, cost in self._verified(things, said)
                        ]
        return found

    def _would_harm(self, opening: Parse[Link]) -> Readings:
        """ "Would removing B break A?"."""
        grammar, found = self._grammar, []
        for cause in grammar.clauses.changed(opening.end) if self._chart.has("impact") else []:
            for verb in self._chart.at(cause.end, "impact"):
                for name in grammar.nouns.atoms(verb.end):
                    whole = opening.then(cause, None).then(verb, None).then(name, None)
                    clause = Clause(Link(verb=verb.value.sense), cause.value)
                    if name.value.form == "name" and not name.value.options:
                        found += [
                            whole.meaning(*each) for each in self._verified(name.value, clause)
                        ]
        return found

    def _is_several(self, start: int, subject: Parse[Things]) -> bool:
        """ "Are its dependencies MIT?" asks about them all, and some that are would be no yes."""
        chart, things = self._chart, subject.value
        if chart.at(start, "some"):
            return False
        if things.form == "pronoun":
            return chart.word(start) in ("they", "those", "these")
        is_many = things.edge is not None and not things.edge.is_single
        return bool(chart.at(start, "all")) or (is_many and chart.word(start - 1) in _PLURAL)

    def _any(self, opening: Parse[Link]) -> Readings:
        """ "Does anything depend on X?" is answered by what does."""
        grammar = self._grammar
        heads = self._chart.after(opening.meaning(ANYTHING), "someone")
        for word in self._chart.after(opening, "some"):
            nouns = [each for each in grammar.nouns.core(word.end) if each.value.form == "noun"]
            heads += [word.then(each, each.value) for each in nouns if each.value.edge is None]
        found: Phrases = []
        for head in heads:
            for clause in grammar.clauses.at(head.end):
                said = _as_stated(opening.value, clause.value)
                if said is not None:
                    found += grammar.nouns.attached(head, clause.meaning(said))
        queries = [(each, self._queries.of(each.value)) for each in grammar.modified(found, False)]
        return [each.meaning(query) for each, query in queries if query is not None]

    def _complements(self, start: int) -> list[Parse[Clause]]:
        found = [each.meaning(Clause(NO_LINK, each.value)) for each in self._grammar.phrase(start)]
        for word in self._chart.at(start, "article"):  # "Is a cat an animal?"
            for verb in self._grammar.lexicon.schema_words.verbs.unsaid.get("kind", []):
                for name in (
                    self._grammar.nouns.atoms(word.end) if word.value.sense.text != "the" else []
                ):
                    clause = Clause(Link(verb=verb, preposition="of"), name.value)
                    found.append(word.then(name, clause, verb.cost))
        return found

    def _verified(self, subject: Things, clause: Clause) -> list[tuple[Query, int]]:
        link, other, attach = clause.link, clause.other, self._attachment.attach
        source = self._queries.of(subject)
        if source is None or clause.rank is not None:
            return []
        if link.verb is not None and link.verb.category == "impact":
            return self._would_break(source, link.verb, other) if attach(ANYTHING, clause) else []
        if other is not None and is_identity(link) and not other.options:
            owner = other.owner
            if (
                owner
                and owner.form == "unsaid"
                and self._chart.has("depth")
                and other.repeat == "+"
            ):
                return []  # "a transitive dependency" may or may not take in the direct ones
            if isinstance(other.base, Name) and subject.is_closed and not other.filters:
                return [(Both(source, other.base), 0)]
            if (
                owner is not None
                and isinstance(owner.base, Name)
                and not (other.filters or owner.filters or is_measured(other))
            ):
                return [(Both(_owners(source, other), owner.base), 0)]
        elif other is not None and isinstance(other.base, Name) and other.form == "name":
            head = (
                ANYTHING
                if link.verb and link.verb.category == "verb"
                else other._replace(base=None, form="noun")
            )
            reached = attach(head, Clause(link._replace(is_gap=True), subject))
            fitting = [each for each in reached if self._may_be(other, each[0])]
            queries = [(self._queries.of(things), cost) for things, cost in fitting]
            return [(Both(query, other.base), cost) for query, cost in queries if query is not None]
        if other is not None and other.extreme is not None:
            return []
        head = (
            subject
            if subject.edge is not None and is_value(subject)
            else Things(subject.sorts, source)
        )
        queries = [(self._queries.of(things), cost) for things, cost in attach(head, clause)]
        return [
            (query, cost + STEP) for query, cost in queries if query is not None and query != source
        ]

    def _may_be(self, name: Things, things: Things) -> bool:
        """A "no" would mislead if the verb's relation never ends at that kind of thing."""
        declared = self._grammar.lexicon.graph.declared
        is_known = bool(things.sorts) and name.sorts | things.sorts <= declared
        return not (is_known and name.sorts.isdisjoint(things.sorts))

    def _would_break(
        self, subject: Query, verb: Sense, cause: Things | None
    ) -> list[tuple[Query, int]]:
        """A breaks when B does if A depends on B, at any depth."""
        failing = None if cause is None or cause.options else self._queries.of(cause)
        needed = followed(subject, (Hop(verb.text, False, REPEATED, True),))
        return [] if failing is None else [(Both(needed, failing), 0)]

    def why(self, start: int) -> Readings:
        """The chain is the reason. "Why is X installed?" asks what needs X, as "where" does."""
        chart, found = self._chart, []
        named: Phrases = []
        for why in chart.at(start, "why_here"):
            named += [why.then(each, each.value) for each in self._grammar.phrase(why.end)]
        for why in chart.at(start, "why"):
            verified = [each for each in self.whether(why.end) if isinstance(each.value, Both)]
            found += [why.then(each, each.value) for each in verified]
            found += [
                why.then(each, deep, -STEP)
                for each in verified
                if (deep := self._up_a_hierarchy(each.value)) is not None
            ]
            for be in chart.after(why, "be"):
                for subject in self._grammar.phrase(be.end):
                    named += chart.after(be.then(subject, subject.value), "installed")
        for be in [each for where in chart.at(start, "where") for each in chart.after(where, "be")]:
            for subject in self._grammar.phrase(be.end):
                named += chart.after(be.then(subject, subject.value), "used")
        for whole in [each for each in named if each.value.form == "name"]:
            for verb in self._grammar.lexicon.schema_words.verbs.impacts:
                for things, _ in self._attachment.attach(
                    ANYTHING, Clause(Link(verb=verb), whole.value)
                ):
                    query = self._queries.of(things)
                    found += [] if query is None else [whole.meaning(query)]
        return found

    def _up_a_hierarchy(self, query: Query) -> Query | None:
        """To ask why Ada is under Bo is to ask for those between them."""
        assert isinstance(query, Both)
        step, graph = query.left, self._grammar.lexicon.graph
        if not (isinstance(step, Follow) and isinstance(step.source, Name) and is_name(step.path)):
            return None
        sort = graph.schema.sort_of(step.source.name)
        edge = graph.edges.get((sort, unquoted(step.path), False))
        if edge is None or sort not in graph.declared & edge.targets or not edge.is_single:
            return None
        return Both(Follow(step.source, step.path + REPEATED), query.right)


def _owners(source: Query, role: Things) -> Query:
    """Whatever has one of `source` in this role."""
    if role.repeat == INDIRECT:
        deep, near = role._replace(repeat=REPEATED), role._replace(repeat=ONCE)
        return Without(_owners(source, deep), _owners(source, near))
    return followed(source, turned(role_hops(role)))


def _as_stated(auxiliary: Link, clause: Clause) -> Clause | None:
    """The clause with the auxiliary that stood before its subject, if it is a plain claim."""
    link = merged(auxiliary, clause.link)
    if link is None or link.negated or clause.link.is_gap or clause.link.relative:
        return None
    return clause._replace(link=link._replace(is_gap=False))
