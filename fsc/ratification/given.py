"""The intent of a caller who gives the query, or a path. Only its names have to be read."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from ..errors import InputError
from ..facts.kinds import KIND
from ..facts.knowledge import Knowledge
from ..facts.vocabulary import closest, did_you_mean, either, fold, quoted
from ..query.checks import bare_subject, checked_text
from ..query.intent import Intent, Refusal, path_query
from ..query.paths import Path, compile_path
from ..query.tree import Both, Either, Every, Follow, Having, Name, Pair, Query, Step, swapped
from .inflection import noun_forms
from .near_miss import unknown_name
from .words import Words

_MAX_LISTED: Final = 30

Fits = Callable[[str], bool]  # whether a thing can stand where a name does


def given_path(
    words: Words, path: str, knowledge: Knowledge, paths: Callable[[str], Path]
) -> Intent | Refusal:
    """The prompt is just the subject."""
    if not path:
        compile_path(path, knowledge.relations.resolve)  # for its message
    typed = words.text.strip()
    if _is_id(typed, knowledge):
        paths(path)  # a bad path is an error, whatever the gate says
        return Intent(path_query(typed, path, None, False), None)
    if not knowledge.vocabulary.has(typed) and words.is_pinned(0, len(words.words)):
        typed = words.typed(0, 1)
    return _Names(knowledge, paths).intent(path_query(typed, path, None, False))


def prompt_for(query: object) -> str:
    """The text of a query, once it is checked. A bare name and path is asked as with `path=`."""
    if not isinstance(query, Query):
        raise InputError(f"a turn is a string or a query, not {query!r}")
    return bare_subject(query) or checked_text(query)


def given_query(
    query: Query, knowledge: Knowledge, paths: Callable[[str], Path]
) -> Intent | Refusal:
    """`query` with each name, label or key replaced by the id of the thing that it means."""
    intent = Intent(query, None)
    question = intent.question
    if question is not None and question.target is None and _is_id(question.subject, knowledge):
        return intent
    return _Names(knowledge, paths).intent(query)


def _is_id(text: str, knowledge: Knowledge) -> bool:
    if not knowledge.vocabulary.has(text):
        return False
    return not knowledge.has_things or len(knowledge.facts.linked(text, KIND)) > 0


class _Names:
    def __init__(self, knowledge: Knowledge, paths: Callable[[str], Path]) -> None:
        self.knowledge = knowledge
        self.paths = paths
        self.notes: list[str] = []
        self.refusal: Refusal | None = None
        self.meant: list[tuple[str, str]] = []  # a refused name, and a thing that it may be for

    def intent(self, query: Query) -> Intent | Refusal:
        exact = self._exact(query, query, None)
        if self.refusal is None:
            return Intent(exact, None, notes=tuple(self.notes))
        near = [swapped(exact, Name(text), Name(thing)) for text, thing in self.meant]
        return replace(self.refusal, near=tuple(near))

    def _exact(self, query: Query, place: Query, parent: Query | None) -> Query:
        """`place` is the part of `parent` that `query` is, or that it is one alternative of."""
        if isinstance(query, Name):
            thing = self._thing(query.name, place, parent)
            return query if thing == query.name else Name(thing)
        if isinstance(query, Every):
            kind = self._kind(query.kind)
            return query if kind == query.kind else Every(kind)
        if isinstance(query, Follow | Having):
            self.paths(query.path)  # a bad path is an error, whatever the names
        parts = query.parts()
        if isinstance(query, Either):
            exact = [self._exact(part, place, parent) for part in parts]
        else:
            exact = [self._exact(part, part, query) for part in parts]
        is_same = all(new is old for new, old in zip(exact, parts, strict=True))
        return query if is_same else query.with_parts(exact)

    def _thing(self, text: str, place: Query, parent: Query | None) -> str:
        vocabulary = self.knowledge.vocabulary
        if _is_id(text, self.knowledge):
            return text
        things = vocabulary.find(text)
        fits = self._fits(place, parent) if self.knowledge.has_things else None
        if fits is not None:
            things = self._fitting(text, things, fits)
        if len(things) == 1:
            return things[0]
        if self.refusal is None:
            near = things or [each for n in vocabulary.suggest(text) for each in vocabulary.find(n)]
            self.meant = [(text, thing) for thing in near[:_MAX_LISTED]]
        if things:
            more = f" or {len(things) - _MAX_LISTED:,} more" if len(things) > _MAX_LISTED else ""
            message = f"{quoted(text)} may mean {either(things[:_MAX_LISTED])}{more}."
            self.refusal = self.refusal or Refusal("ambiguous_subject", message)
        elif not (text.startswith("<") and text.endswith(">") and ":" in text):
            # As in SPARQL, an IRI need not occur in the data.
            self.refusal = self.refusal or unknown_name(text, vocabulary)
        return text

    def _fitting(self, text: str, things: list[str], fits: Fits) -> list[str]:
        """Of the kinds of thing with this label, those that fit; or else the plain text."""
        facts, vocabulary = self.knowledge.facts, self.knowledge.vocabulary
        plain = vocabulary.find_exact(text) or vocabulary.find_folded(text)
        fitting = [t for t in things if fits(t)] or [name for name in plain if fits(name)]
        if not fitting or fitting == things:
            return things
        kinds = {kind for thing in fitting for kind in facts.linked(thing, KIND)}
        fitting += [
            t for t in things if t not in fitting and kinds.intersection(facts.linked(t, KIND))
        ]
        if len(fitting) == 1 and len(things) > 1 and fitting[0] in things:
            self.notes.append(f"{quoted(text)} is taken as {fitting[0]}, the only one that fits.")
        return fitting

    def _fits(self, place: Query, parent: Query | None) -> Fits | None:
        if isinstance(parent, Follow):
            return self._has_hop(parent.path, last=False)
        if isinstance(parent, Having):
            return self._has_hop(parent.path, last=parent.other is place)
        if not isinstance(parent, Pair):
            return None
        other = parent.right if parent.left is place and isinstance(parent, Both) else parent.left
        while isinstance(other, Step) and not isinstance(other, Follow):
            other = other.source
        if isinstance(other, Every):
            return self.knowledge.numbered().members(self._kind(other.kind)).has
        return self._has_hop(other.path, last=True) if isinstance(other, Follow) else None

    def _has_hop(self, text: str, last: bool) -> Fits:
        """Whether a thing has a fact with which the path could start, or end."""
        path = self.paths(text)
        moves = path.transitions[0]
        if last:
            moves = [m for state in path.transitions for m in state if path.accepting[m.target]]
        ways = [
            links
            for move in moves
            for links in self.knowledge.links.get(move.relation, [])
            if links.backward == (move.backward != last)
        ]
        return lambda thing: any(links.leads_from(thing) for links in ways)

    def _kind(self, text: str) -> str:
        """A kind by its name, in any case or number, or else by another noun for it."""
        facts = self.knowledge.settled()
        if text in facts.kind_info or len(facts.members(text)):
            return text
        kinds = sorted({*facts.kinds.names, *facts.kind_info})
        forms = {fold(text), *noun_forms(fold(text))}
        found = (
            [kind for kind in kinds if fold(kind) == fold(text)]
            or [kind for kind in kinds if fold(kind) in forms]
            or [
                k
                for k, info in facts.kind_info.items()
                if forms.intersection(map(fold, info.words))
            ]
        )
        if len(found) == 1:
            return found[0]
        if found:
            refusal = Refusal("ambiguous_subject", f"{quoted(text)} may mean {either(found)}.")
        else:
            hint = did_you_mean(closest(text, kinds)) or _listing(kinds)
            refusal = Refusal("unknown_subject", f"No thing is of the kind {quoted(text)}.{hint}")
        self.refusal = self.refusal or refusal
        return text


def _listing(kinds: list[str]) -> str:
    if not kinds:
        return ' These facts state no kinds; "db01, type, host" would be one.'
    more = f" and {len(kinds) - _MAX_LISTED:,} more" if len(kinds) > _MAX_LISTED else ""
    return f" The kinds are: {', '.join(kinds[:_MAX_LISTED])}{more}."
