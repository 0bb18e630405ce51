"""Sentences on what an answer leaves out or assumes."""

import re
from collections.abc import Iterator
from typing import Final

import numpy as np

from ..facts.fact_set import Facts
from ..facts.knowledge import Knowledge
from ..facts.store import paired
from ..facts.vocabulary import quoted
from ..generation.answering import what_it_gives
from ..generation.set_walk import SetWalk
from ..query.hops import hops_of
from ..query.intent import Intent, PathQuestion, path_question
from ..query.tree import Every, Follow, Name, Query, Without, paths_in
from ..ratification.general.nouns import MUTUAL
from ..ratification.lexicon.forms import are_twin_columns, words_in
from ..ratification.lexicon.pairs import pair_columns
from .depth import deeper_yes, has_more_deeper, set_has_more_deeper
from .played import Played

_MAX_ON_SOURCES: Final = 3
_MAX_NAMED: Final = 5


def notes_on(turn: Played) -> list[str]:
    intent, space = turn.intent, turn.space
    notes = [*(intent.notes if intent else ()), *(turn.refusal.notes if turn.refusal else ())]
    if intent is not None and intent.action != "ask":
        return notes
    if isinstance(turn.walk, SetWalk):
        notes += _on_sets(turn.walk)
    elif intent is not None and intent.question is not None:
        notes += _on_depth(intent.question, turn)
    notes += _on_rivals(intent, turn) if intent else []
    notes += _on_pairs(intent.query, space.knowledge.facts) if intent else []
    for part in intent.query.tree() if intent else ():
        if isinstance(part, Name):
            notes += _on_spelling(part.name, space.knowledge)
    notes += space.inference().notes(paths_in(intent.query) if intent else [])
    return list(dict.fromkeys(notes + (_on_sources(space.knowledge.facts) if intent else [])))


def _on_rivals(intent: Intent, turn: Played) -> Iterator[str]:
    for rival in intent.rivals:
        found, question = what_it_gives(rival, turn.space), path_question(rival)
        if found and question is not None and found != set(turn.walk.answers):
            more = ", …" if len(found) > _MAX_NAMED else ""
            shown = ", ".join(sorted(found)[:_MAX_NAMED]) + more
            yield f"The wording also fits {question.path}, which gives {shown}."


def _on_pairs(query: Query, facts: Facts) -> Iterator[str]:
    """Friends may be listed once for each pair, and a path goes only one way."""
    for table in facts.kind_info:
        ends = pair_columns(table, facts)
        if not ends or not _follows_pairs(query, table, ends, facts):
            continue
        words = [word for name in (table, ends[1]) for word in words_in(name)]
        if are_twin_columns(*ends) or not MUTUAL.isdisjoint(words):
            heads, tails = facts.column(table).heads, facts.column(table).tails
            if not np.isin(paired(tails, heads), paired(heads, tails)).all():
                yield (
                    f"{table} lists some pairs only one way round, as {ends[0]} and {ends[1]}. "
                    "They are not taken to hold the other way, so the answer may not be whole."
                )


def _follows_pairs(query: Query, table: str, ends: list[str], facts: Facts) -> bool:
    followed = {hop.relation for path in paths_in(query) for hop in hops_of(path) or []}
    others = [info.links for kind, info in facts.kind_info.items() if kind != table]
    is_named = Every(table) in query.tree()
    own = [end for end in ends if is_named or not any(end in links for links in others)]
    return not followed.isdisjoint([table, *own])


def _on_sources(facts: Facts) -> list[str]:
    """What the readers found amiss. What a format's reader always passes over is not repeated."""
    notes = [note for note in facts.notes if not note.startswith("Left out of ")]
    if len(notes) <= _MAX_ON_SOURCES:
        return notes
    more = len(notes) - _MAX_ON_SOURCES
    return [*notes[:_MAX_ON_SOURCES], f"fsc describe has {more:,} more on how the facts were read."]


def _more_deeper(path: str) -> str:
    how = f'ask "at any depth", or follow {path}+'
    return f"This is only what {path} leads to directly. More lies deeper: {how}."


def _on_depth(question: PathQuestion, turn: Played) -> Iterator[str]:
    if has_more_deeper(question, turn.walk.things, turn.space):
        yield _more_deeper(question.path)
    if not turn.walk.things and question.target and deeper_yes(question, turn.space):
        target = quoted(turn.space.knowledge.facts.label(question.target))
        yield f'{target} is not reached directly, but it is at a greater depth: ask "at any depth".'


def _on_sets(walk: SetWalk) -> Iterator[str]:
    yield from walk.measurer.notes
    for part in walk.plan.query.tree():
        if isinstance(part, Follow) and set_has_more_deeper(part, walk):
            yield _more_deeper(part.path)
        if isinstance(part, Without) and not isinstance(part.right, Name):
            yield "This holds in these facts: what they do not state is taken not to be so."


def _on_spelling(thing: str, knowledge: Knowledge) -> Iterator[str]:
    """Facts that were gathered from several places often spell one thing in several ways."""
    label = knowledge.facts.label(thing)
    words = re.split(r"[-_. ]+|(?<=[a-z])(?=[A-Z])", label)
    if not any(map(str.isalpha, label)):  # 1.5 is not 15
        return
    spellings = {label, *[mark.join(words) for mark in ("-", " ", ".", "")]}
    others = {name for text in spellings for name in knowledge.vocabulary.find_folded(text)}
    squashed = _squashed(label)
    alike = sorted(name for name in others - {label, thing} if _squashed(name) == squashed)
    if alike:
        names = ", ".join(map(quoted, alike))
        yield (
            f"{names} {'differs' if len(alike) == 1 else 'differ'} from {quoted(label)} only in "
            "case and punctuation. The facts do not say that they are one thing, so they "
            "are kept apart."
        )


def _squashed(text: str) -> str:
    return re.sub(r"[-_. ]", "", text.casefold())
