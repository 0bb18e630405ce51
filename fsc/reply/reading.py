"""A query in plain English. It is made from the tree, so it shows how a prompt was read."""

import re
from dataclasses import replace

from ..facts.kinds import KIND
from ..facts.knowledge import Knowledge
from ..query.hops import hops_of
from ..query.intent import PathQuestion, path_question
from ..query.tree import (
    Both,
    Either,
    Every,
    Fold,
    Follow,
    Having,
    Measure,
    Name,
    Pair,
    Query,
    Table,
    Top,
    Where,
    Without,
)
from .measure_words import MeasureWords
from .path_words import COPULAS, HopWords, followed, leading_to
from .phrasing import Clause, Phrase, kind_noun, plural


def reading_of(query: Query, knowledge: Knowledge) -> str:
    """A question if the query is one hop from one name, and a noun phrase otherwise."""
    wording, question = _Wording(knowledge), path_question(query)
    return wording.whole(query) if question is None else wording.question(query, question)


def noun_phrase(query: Query, knowledge: Knowledge) -> str:
    return _Wording(knowledge).whole(query)


def column_names(query: Table, knowledge: Knowledge) -> list[str]:
    wording = _Wording(knowledge)
    return ["name", *[wording.measure(measure).noun for measure in query.measures]]


class _Wording:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge

    def question(self, query: Query, question: PathQuestion) -> str:
        hops, subject = hops_of(question.path), self._name(question.subject)
        target = None if question.target is None else self._name(question.target)
        words = HopWords(hops[0], self.knowledge) if hops and len(hops) == 1 else None
        if words is None or words.noun or (question.leave_out and not words.hop.least):
            things = self.whole(query.left if isinstance(query, Both) else query)
            return things if target is None else f"Is {target} among {things}?"
        if words.hop.backward and target is None:
            return f"What {words.verb_for(False)} {subject}{words.depth}?"
        head, tail = (target, subject) if words.hop.backward else (subject, target)
        first, _, rest = words.verb_for(False).partition(" ")
        if first not in COPULAS:
            first, rest = "has" if words.is_past else "does", words.verb_for(True)
        if tail is None:
            return f"What {first} {head} {rest}{words.depth}?"
        return f"{first.capitalize()} {head} {rest} {tail}{words.depth}?"

    def whole(self, query: Query) -> str:
        if isinstance(query, Table):
            each = self._things(query.source).text()
            columns = [f"the {self.measure(measure).noun}" for measure in query.measures]
            return f"{' and '.join(columns)} for each of {each}" if columns else each
        if not isinstance(query, Fold):
            return self._things(query).text()
        things = self._things(query.source)
        if query.function == "count":
            if isinstance(query.path, str) and query.path:
                things = self._things(Follow(query.source, query.path))
            return f"the number of {things.bare()}"
        return f"the {self.measure(query.path).folded(query.function)} of {things.text()}"

    def _name(self, thing: str) -> str:
        """Its label, with its kind or its id if that is what it takes to tell it apart."""
        facts = self.knowledge.facts
        label = facts.label(thing)
        others = [] if label == thing else [t for t in facts.things_called(label) if t != thing]
        if not others:
            return label
        taken = {kind for other in others for kind in facts.linked(other, KIND)}
        own = [kind for kind in facts.linked(thing, KIND) if kind not in taken]
        return f"the {kind_noun(own[0], facts)} {label}" if own else f"{label} ({thing})"

    def _things(self, query: Query) -> Phrase:
        if isinstance(query, Name):
            return Phrase(self._name(query.name), is_plural=False, is_whole=True)
        if isinstance(query, Every):
            return Phrase(plural(kind_noun(query.kind, self.knowledge.facts)))
        if isinstance(query, Pair):
            return self._pair(query)
        assert isinstance(query, Follow | Having | Where | Top)
        source = self._things(query.source)
        if isinstance(query, Follow):
            ends = followed(source, query.path, self.knowledge)
            hops = hops_of(query.path) or []
            # "What X depends on" is not taken to include X, whatever cycles there are.
            goes_unsaid = isinstance(query.source, Name) and len(hops) == 1 and hops[0].least > 0
            if not query.leave_out or goes_unsaid:
                return ends
            aside = f"(leaving out {source.text()})"
            return ends.narrowed(Clause(aside, aside))
        if isinstance(query, Top):
            return self._top(query, source)
        if isinstance(query, Having):
            other = None if query.other is None else self._things(query.other)
            return source.narrowed(leading_to(other, query.path, self.knowledge))
        if isinstance(query.source, Where) and self.measure(query.measure).holds_dates:
            year = _year_between(query.source, query)
            if year:
                return self._things(Where(query.source.source, query.measure, "=", year))
        value = self.whole(query.value) if isinstance(query.value, Query) else ""
        return source.narrowed(self.measure(query.measure).comparison(query, value))

    def _top(self, query: Top, source: Phrase, is_nth: bool = False) -> Phrase:
        is_plural = query.n > 1 and not is_nth
        extreme = self.measure(query.measure).extreme(query.lowest, is_plural)
        if is_nth:
            extreme = extreme.replace("the ", f"the {_ordinal(query.n)} ", 1)
        start = query.source
        while isinstance(start, Where | Having | Pair) and not isinstance(start, Either):
            start = start.left if isinstance(start, Pair) else start.source
        if isinstance(start, Every) and not source.is_whole:
            one = kind_noun(start.kind, self.knowledge.facts)
            text = f"the {f'{query.n} {source.head}' if is_plural else one} {extreme}"
            text += f" among {source._replace(head='those').bare()}" if source.clauses else ""
        elif source.head and source.clauses and " of " not in source.head:
            count = f"{query.n} " if is_plural else ""
            text = (
                f"the {count}{source.head} {extreme} among {source._replace(head='those').bare()}"
            )
        else:
            text = f"the {query.n if is_plural else 'one'} {extreme} among {source.text()}"
        return Phrase(text, is_plural=is_plural, is_whole=True)

    def _pair(self, query: Pair) -> Phrase:
        first = query.left
        if isinstance(first, Top) and query == Without(first, replace(first, n=first.n - 1)):
            return self._top(first, self._things(first.source), is_nth=True)
        left, right = self._things(query.left), self._things(query.right)
        is_same_head = not left.is_whole and not right.is_whole and right.head in ("", left.head)
        if isinstance(query, Either):
            are_alike = is_same_head and left.head == right.head
            if are_alike and len(left.clauses) == len(right.clauses) == 1:
                one, other = left.clauses[0].closed(), right.clauses[0]
                either = Clause(f"{one.said} or {other.said}", f"{one.denied} and {other.denied}")
                return Phrase(left.head, (either,))
            is_plural = left.is_plural or right.is_plural
            return Phrase(f"{left.inner()} or {right.inner()}", (), is_plural, is_whole=True)
        # In `a - a.where(...)`, only the condition is news.
        said = {clause.said.rstrip(",") for clause in left.clauses}
        news = [clause for clause in right.clauses if clause.said.rstrip(",") not in said]
        if isinstance(query, Both):
            if is_same_head:
                return left.narrowed(*news)
            if isinstance(query.right, Every) and left.head.startswith(f"{right.head} of "):
                return left
            if not left.head and not right.is_whole:
                return right.narrowed(*left.clauses)
        elif is_same_head and len(news) == 1:
            return left.narrowed(news[0].negated())
        which = f"among {right.inner()}" if right.is_plural else right.inner()
        which = right.head if isinstance(query.right, Every) else which
        clause = Clause(f"that are {which}", f"that are not {which}")
        return left.narrowed(clause if isinstance(query, Both) else clause.negated())

    def measure(self, measure: Measure) -> MeasureWords:
        return MeasureWords(measure, self.knowledge, self._things)


def _year_between(start: Where, end: Where) -> str:
    """The year that two comparisons bound, or nothing."""
    year = re.fullmatch(r"(\d{4})-01-01", start.value) if isinstance(start.value, str) else None
    if year is None or start.op != ">=":
        return ""
    is_bounded = end == Where(start, start.measure, "<", f"{int(year[1]) + 1}-01-01")
    return year[1] if is_bounded else ""


def _ordinal(n: int) -> str:
    endings = {} if 10 < n % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{n}{endings.get(n % 10, 'th')}"
