"""A query in plain English. It is made from the tree, so it shows how a prompt was read."""

from typing import Final, NamedTuple

from ..facts.kinds import KIND
from ..facts.knowledge import Knowledge
from ..facts.relations import name_words
from ..facts.vocabulary import quoted
from ..query.hops import Hop, hops_of
from ..query.intent import PathQuestion, path_question
from ..query.tree import (
    Aggregate,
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
    literal,
)
from ..ratification.english import plural_phrase
from ..ratification.inflection import is_past
from .phrasing import Clause, HopWords, kind_noun, plural

_FUNCTIONS: Final = {"sum": "total", "mean": "average", "min": "lowest", "max": "highest"}
_TESTS: Final = {
    "=": ("is", "is not"),
    "!=": ("is other than", "is not other than"),
    "<": ("is less than", "is not less than"),
    "<=": ("is at most", "is not at most"),
    ">": ("is greater than", "is not greater than"),
    ">=": ("is at least", "is not at least"),
    "contains": ("contains", "does not contain"),
    "starts_with": ("starts with", "does not start with"),
    "ends_with": ("ends with", "does not end with"),
}


class _Phrase(NamedTuple):
    """A noun phrase: the `head`, if there is one, narrowed by `clauses`."""

    head: str = ""
    clauses: tuple[Clause, ...] = ()
    is_plural: bool = True
    is_whole: bool = False  # the head has its article, and takes no clause as it stands

    def text(self) -> str:
        return self.head if self.is_whole else f"the {self.bare()}"

    def bare(self) -> str:
        said = [clause.said for clause in self.clauses]
        return f"{self.head or 'things'} {' and '.join(said)}".strip().replace(" and (", " (")

    def inner(self) -> str:
        """For use inside another phrase, where it must be clear which clause belongs to which."""
        return f"({self.text()})" if len(self.clauses) > 1 else self.text()

    def narrowed(self, *clauses: Clause) -> "_Phrase":
        if self.is_whole:
            return _Phrase(f"things among {self.head}", clauses)
        return _Phrase(self.head, (*map(_closed, self.clauses), *clauses))


def _closed(clause: Clause) -> Clause:
    """End a clause that holds another with a comma, so that the next is not read as part of it."""
    is_open = any(word in clause.said[4:] for word in (" that ", " whose ", " with the "))
    mark = "," if is_open and not clause.said.endswith((",", ")")) else ""
    return Clause(clause.said + mark, clause.denied + mark)


def reading_of(query: Query, knowledge: Knowledge) -> str:
    """A question if the query is one hop from one name, and a noun phrase otherwise."""
    wording, question = _Wording(knowledge), path_question(query)
    return wording.whole(query) if question is None else wording.question(query, question)


def noun_phrase(query: Query, knowledge: Knowledge) -> str:
    return _Wording(knowledge).whole(query)


def column_names(query: Table, knowledge: Knowledge) -> list[str]:
    wording = _Wording(knowledge)
    return ["name", *[wording.measure(measure) for measure in query.measures]]


class _Wording:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge

    def question(self, query: Query, question: PathQuestion) -> str:
        hops, subject = hops_of(question.path), self._name(question.subject)
        target = None if question.target is None else self._name(question.target)
        words = HopWords(hops[0], self.knowledge) if hops and len(hops) == 1 else None
        if words is None or words.noun or question.leave_out:
            things = self.whole(query.left if isinstance(query, Both) else query)
            return things if target is None else f"Is {target} among {things}?"
        if words.hop.backward and target is None:
            return f"What {words.verb_for(False)} {subject}{words.depth}?"
        head, tail = (target, subject) if words.hop.backward else (subject, target)
        first, _, rest = words.verb_for(False).partition(" ")
        if first not in ("is", "are", "was", "were"):
            first, rest = "does", words.verb_for(True)
            if is_past(words.verb.split()[0]) and plural_phrase(words.verb) == words.verb:
                first = "has"
        if tail is None:
            return f"What {first} {head} {rest}{words.depth}?"
        return f"{first.capitalize()} {head} {rest} {tail}{words.depth}?"

    def whole(self, query: Query) -> str:
        if isinstance(query, Table):
            each = self._things(query.source).text()
            columns = [f"the {self.measure(measure)}" for measure in query.measures]
            return f"{' and '.join(columns)} for each of {each}" if columns else each
        if not isinstance(query, Fold):
            return self._things(query).text()
        things = self._things(query.source)
        if query.function == "count":
            if isinstance(query.path, str) and query.path:
                things = self._things(Follow(query.source, query.path))
            return f"the number of {self._counted(things)}"
        measure = self.measure(query.path) + " " if query.path else ""
        return f"the {_FUNCTIONS[query.function]} {measure}of {things.text()}"

    def _counted(self, things: _Phrase) -> str:
        return f"things among {things.head}" if things.is_whole else things.bare()

    def _name(self, thing: str) -> str:
        """Its label, with its kind or its id if that is what it takes to tell it apart."""
        facts = self.knowledge.facts
        label = facts.label(thing)
        others = [] if label == thing else [t for t in facts.things_called(label) if t != thing]
        if not others:
            return label
        taken = {kind for other in others for kind in facts.linked(other, KIND)}
        own = [kind for kind in facts.linked(thing, KIND) if kind not in taken]
        return f"the {kind_noun(own[0])} {label}" if own else f"{label} ({thing})"

    def _things(self, query: Query) -> _Phrase:
        if isinstance(query, Name):
            return _Phrase(self._name(query.name), is_plural=False, is_whole=True)
        if isinstance(query, Every):
            return _Phrase(plural(kind_noun(query.kind)))
        if isinstance(query, Pair):
            return self._pair(query)
        assert isinstance(query, Follow | Having | Where | Top)
        source = self._things(query.source)
        if isinstance(query, Follow):
            ends = self._followed(source, query.path)
            if not query.leave_out:
                return ends
            aside = f"(leaving out {source.text()})"
            return ends.narrowed(Clause(aside, aside))
        if isinstance(query, Top):
            return self._top(query, source)
        return source.narrowed(
            self._having(query) if isinstance(query, Having) else self._where(query)
        )

    def _followed(self, source: _Phrase, path: str, hops: list[Hop] | None = None) -> _Phrase:
        hops = hops or hops_of(path)
        if hops is None:
            way = f"reached from {source.inner()} by the path {path}"
            return _Phrase("", (Clause(f"that are {way}", f"that are not {way}"),))
        for hop in hops:
            words = HopWords(hop, self.knowledge)
            if words.noun and not hop.backward:
                head = f"{words.forward_noun(source.is_plural)} of {source.inner()}{words.depth}"
                source = _Phrase(head, is_plural=source.is_plural)
            else:
                clause = words.reached_from(source.inner(), source.is_plural)
                source = _Phrase(words.holders if hop.backward else "", (clause,))
        return source

    def _having(self, query: Having) -> Clause:
        hops = hops_of(query.path)
        other = None if query.other is None else self._things(query.other)
        if not hops:
            end = "anywhere" if other is None else f"to {other.inner()}"
            path = f"from which the path {query.path or quoted('')}"
            return Clause(f"{path} leads {end}", f"{path} does not lead {end}")
        if other is None:
            clause = HopWords(hops.pop(), self.knowledge).leading_anywhere()
            if not hops:
                return clause
            other = _Phrase("", (clause,))
        other = self._followed(other, "", [hop.turned() for hop in hops[:0:-1]])
        words = HopWords(hops[0].turned(), self.knowledge)
        are_held = words.noun and words.holders and hops[0].backward and not other.is_whole
        if are_held and other.head in ("", words.holders):
            held = other._replace(head=words.holders).bare()
            return Clause(f"that have {held}", f"that have no {held}")
        return words.reached_from(other.inner(), other.is_plural)

    def _where(self, query: Where) -> Clause:
        value, measure = query.value, self.measure(query.measure)
        if isinstance(value, Query):
            shown = self.whole(value)
        else:
            shown = quoted(value) if isinstance(value, str) else literal(value).lower()
        said, denied = _TESTS[query.op]
        return Clause(f"whose {measure} {said} {shown}", f"whose {measure} {denied} {shown}")

    def _top(self, query: Top, source: _Phrase) -> _Phrase:
        measure = self.measure(query.measure)
        extreme = f"with the {'lowest' if query.lowest else 'highest'} {measure}"
        if measure.startswith("number of "):
            extreme = f"with the {'fewest' if query.lowest else 'most'} {measure[10:]}"
        count = "" if query.n == 1 else f"{query.n} "
        if source.clauses or source.is_whole or " of " in source.head:
            text = f"the {count or 'one '}{extreme} among {source.text()}"
        else:
            text = f"the {count}{source.head} {extreme}"
        return _Phrase(text, is_plural=text[4:8] != "one ", is_whole=True)

    def _pair(self, query: Pair) -> _Phrase:
        left, right = self._things(query.left), self._things(query.right)
        is_same_head = not left.is_whole and not right.is_whole and right.head in ("", left.head)
        if isinstance(query, Either):
            if (
                is_same_head
                and left.head == right.head
                and len(left.clauses) == len(right.clauses) == 1
            ):
                one, other = _closed(left.clauses[0]), right.clauses[0]
                either = Clause(
                    f"either {one.said} or {other.said}", f"{one.denied} and {other.denied}"
                )
                return _Phrase(left.head, (either,))
            is_plural = left.is_plural or right.is_plural
            return _Phrase(f"{left.inner()} or {right.inner()}", (), is_plural, is_whole=True)
        if isinstance(query, Both):
            if is_same_head:
                return left.narrowed(*right.clauses)
            if not left.head and not right.is_whole:
                return right.narrowed(*left.clauses)
        elif is_same_head and len(right.clauses) == 1:
            return left.narrowed(Clause(right.clauses[0].denied, right.clauses[0].said))
        if isinstance(query.right, Every):
            which = right.head
        else:
            which = f"among {right.inner()}" if right.is_plural else right.inner()
        clause = Clause(f"that are {which}", f"that are not {which}")
        return left.narrowed(
            clause if isinstance(query, Both) else Clause(clause.denied, clause.said)
        )

    def measure(self, measure: Measure) -> str:
        """A noun, with no article."""
        if not isinstance(measure, Aggregate):
            return self._value_noun(measure)
        among = None if measure.among is None else self._things(measure.among)
        if measure.function != "count":
            of = "" if among is None else f" of {among.inner()}"
            return f"{_FUNCTIONS[measure.function]} {self._value_noun(measure.path)}{of}"
        hops = hops_of(measure.path)
        words = HopWords(hops[-1], self.knowledge) if hops else None
        if hops and words and words.noun and not words.hop.backward and len(hops) == 1:
            ends = _Phrase(words.forward_noun(True) + words.depth)
        elif hops and words and words.noun and words.holders and all(h.backward for h in hops):
            ends = _Phrase(words.holders + words.depth)
        else:
            ends = self._followed(_Phrase("them", is_whole=True), measure.path)
            ends = ends._replace(clauses=tuple(_they(clause) for clause in ends.clauses))
        if among is not None and not among.is_whole and ends.head in ("", among.head):
            ends = _Phrase(among.head, (*among.clauses, *ends.clauses))
        elif among is not None:
            ends = ends.narrowed(Clause(f"among {among.inner()}", ""))
        return f"number of {self._counted(ends)}"

    def _value_noun(self, path: str) -> str:
        """As in "size", or "owner's size"."""
        hops = hops_of(path)
        if hops is None:
            return f"value along the path {path}"
        nouns = []
        for hop in hops:
            words = HopWords(hop, self.knowledge)
            noun = words.noun or " ".join(name_words(hop.relation))
            nouns.append(
                (words.holders or f"inverse {noun}" if hop.backward else noun) + words.depth
            )
        owners = [noun + ("'" if noun.endswith("s") else "'s") for noun in nouns[:-1]]
        return " ".join(owners + nouns[-1:]) or "name"


def _they(clause: Clause) -> Clause:
    return Clause(clause.said.replace("that them ", "that they "), clause.denied)
