"""Complete commands, kinds, relations and names, in English or within a query's strings."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Final

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from fsc import Facts
from fsc.facts.knowledge import Knowledge
from fsc.facts.names import Names
from fsc.facts.relations import name_words
from fsc.query.paths import hop_text
from fsc.query.tree import literal
from fsc.reply.phrasing import kind_noun, plural

from ..output import printable
from .session import COMMANDS, QUERY_START

_MOST_OFFERED: Final = 50
_MOST_WORDS: Final = 10  # in a name
_LONGEST_NAME: Final = 100
_WORD_START: Final = re.compile(r"""(?<![^\s"'(^/|])\S""")
_LAST_CHARACTER: Final = chr(0x10FFFF)


class Completions(Completer):
    def __init__(self, knowledge: Callable[[], Knowledge]) -> None:
        self._knowledge = knowledge

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        """For the longest run of last words that starts something."""
        line = document.text_before_cursor
        if line.startswith(":") and " " not in line:
            yield from (Completion(name, -len(line)) for name in COMMANDS if name.startswith(line))
            return
        in_query = QUERY_START.match(line) is not None
        for start in [word.start() for word in _WORD_START.finditer(line)][-_MOST_WORDS:]:
            found: dict[str, str] = {}
            for text, what in islice(self._starting(line[start:], in_query), _MOST_OFFERED):
                found.setdefault(literal(text)[1:-1] if in_query else printable(text), what)
            for text, what in found.items():
                yield Completion(text, start - len(line), display_meta=what)
            if found:
                return

    def _starting(self, typed: str, in_query: bool) -> Iterator[tuple[str, str]]:
        knowledge = self._knowledge()
        facts = knowledge.facts
        for kind in facts.kinds.declared or filter(None, facts.schema.sorts):
            noun = kind if in_query else plural(kind_noun(kind, facts))
            if _starts(noun, typed):
                yield noun, "kind"
        for relation in facts.forward:
            words = hop_text(relation) if in_query else " ".join(name_words(relation))
            if _starts(words, typed) or _starts(relation, typed):
                yield words, "relation"
        yield from ((x, "name") for x in knowledge.vocabulary.taught_names() if _starts(x, typed))
        for name in _names_starting(typed, facts):
            if len(name) <= _LONGEST_NAME and name not in facts.kinds.declared:
                yield name, "name"


def _starts(text: str, typed: str) -> bool:
    return text.casefold().startswith(typed.casefold())


def _names_starting(typed: str, facts: Facts) -> Iterator[str]:
    """In any letter case, and found by search, since an index may hold many millions."""
    names = facts.store.names
    spellings = [""]
    for letter in typed:
        cases = sorted({letter, letter.lower(), letter.upper()})
        spellings = [start + case for start in spellings for case in cases]
        spellings = [start for start in spellings if _span(start, names)]
    for start in spellings:
        span = _span(start, names)
        number = span.start
        while number < span.stop:
            name = names.name(number)
            kind, colon, _ = name.partition(":")
            if colon and ":" not in typed and kind in facts.kinds.declared:
                number = _span(kind + colon, names).stop  # ids, which people do not ask by
            else:
                number += 1
                yield name


def _span(start: str, names: Names) -> range:
    """The numbers of the names that start so."""
    numbers = range(names.count())
    first = bisect_left(numbers, start, key=names.name)
    return range(first, bisect_left(numbers, start + _LAST_CHARACTER, first, key=names.name))
