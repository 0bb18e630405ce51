"""The seed: it proposes an intent for a prompt. It is loose, and the gate is strict."""

from ..errors import InputError
from ..facts.knowledge import Knowledge
from ..facts.relations import Relations
from ..facts.vocabulary import either, quoted
from ..query.intent import Gives, Intent, Refusal, path_query
from ..query.paths import compile_path
from ..query.tree import Query
from .grammar import Grammar, pack_questions
from .learned.seed import LearnedSeed
from .near_miss import near_miss, unknown_name
from .pack import Pack
from .readings import choose, derived_readings, literal_readings
from .teaching import is_teaching, read_statement
from .words import Words, plain_form


class Seed:
    def __init__(self, relations: Relations, pack: Pack) -> None:
        self._relations = relations
        self._literal = pack_questions(pack, relations)
        self._grammar: Grammar | None = None
        try:
            self._learned = None if pack.learned is None else LearnedSeed(pack.learned, relations)
        except InputError as error:
            raise pack.error("learned", str(error)) from error

    def propose(
        self, words: Words, knowledge: Knowledge, previous: Query | None, gives: Gives
    ) -> Intent | Refusal:
        """The first that fits: a pack's question, a relation's wording, learned wording.

        `previous` is the last query that was understood, and `gives` tries a query on the facts.
        """
        vocabulary = knowledge.vocabulary
        readings = literal_readings(self._literal.fitting(words.words, 0), words, vocabulary)
        if readings:
            return choose(readings, words)
        if self._grammar is None:
            self._grammar = Grammar(self._relations)
        plain = [plain_form(word) for word in words.words]
        if is_teaching(words):
            return read_statement(self._grammar, words, plain, knowledge)
        readings = derived_readings(self._grammar, words, plain, vocabulary)
        if readings:
            return choose(readings, words)
        learned = None if self._learned is None else self._learned.propose(words, vocabulary)
        if learned is not None:
            return learned
        return near_miss(self._literal, self._grammar, words, plain, knowledge)


def given_intent(words: Words, path: str, knowledge: Knowledge) -> Intent | Refusal:
    """The intent of a caller who gives the path. The prompt is just the subject."""
    compile_path(path, knowledge.relations.resolve)
    vocabulary = knowledge.vocabulary
    typed = words.text.strip()
    if not vocabulary.has(typed) and words.is_pinned(0, len(words.words)):
        typed = words.typed(0, 1)
    names = vocabulary.find(typed)
    if len(names) > 1:
        choices = either(names)
        return Refusal("ambiguous_subject", f"{quoted(typed)} may mean {choices}.")
    if names:
        return Intent(path_query(names[0], path, None, False), None)
    if typed.startswith("<") and typed.endswith(">") and ":" in typed:
        # As in SPARQL, an IRI need not occur in the data.
        return Intent(path_query(typed, path, None, False), None)
    return unknown_name(typed, vocabulary)
