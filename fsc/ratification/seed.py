"""The seed: it proposes an intent for a prompt. It is loose, and the gate is strict."""

from ..errors import InputError
from ..facts.knowledge import Knowledge
from ..facts.relations import Relations
from ..query.intent import Gives, Intent, Refusal
from ..query.paths import compile_path
from ..query.tree import Query
from .frames import Frames
from .gate import Proposal
from .learned.seed import LearnedSeed
from .lexicon.lattice import Lexicon
from .lexicon.taught import Taught
from .listed import Listed, borne_out, wordings_in
from .pack import Pack
from .pack_questions import PackQuestions
from .parser.chart import MAX_WORDS, TooMuchWorkError
from .parser.choice import choose
from .parser.diagnosis import Diagnosis
from .parser.search import Parser
from .second_reading import SecondReader
from .teaching import Statements, is_teaching
from .words import Words


class Seed:
    """The lexicon and the statements are built when a prompt first needs them."""

    def __init__(self, relations: Relations, pack: Pack) -> None:
        self.pack = pack
        self._questions = PackQuestions(pack, relations)
        self._wordings = wordings_in(pack)
        self._has_taught = not all(meaning.learned for meaning in pack.meanings)
        self._statements: Statements | None = None
        self._parser: Parser | None = None
        self._frames: Frames | None = None
        self._second: SecondReader | None = None
        try:
            self.learned = None if pack.learned is None else LearnedSeed(pack.learned, relations)
        except InputError as error:
            raise pack.error("learned", str(error)) from error

    def parser(self, knowledge: Knowledge) -> Parser:
        if self._parser is None:
            lexicon = Lexicon(knowledge)
            listed = Listed(borne_out(self._wordings, self.pack, knowledge))
            self._parser = Parser(lexicon, Taught(self.pack, lexicon, knowledge), listed)
            self._frames = (
                None if lexicon.graph.declared or self.pack.queries else Frames(self._parser)
            )
        return self._parser

    def second_reader(self, knowledge: Knowledge) -> SecondReader | None:
        """None unless the pack has meanings that were learned with its `[learned]` table."""
        pack = self.pack
        if self._second is None and pack.learned and any(each.learned for each in pack.meanings):
            lexicon = self.parser(knowledge).lexicon
            parser = Parser(lexicon, Taught(pack, lexicon, knowledge, True))
            self._second = SecondReader(parser, pack.learned)
        return self._second

    def propose(
        self, words: Words, knowledge: Knowledge, previous: Query | None, gives: Gives
    ) -> Intent | Refusal:
        """`previous` is the last query that was understood; `gives` tries a query on the facts."""
        asked = self._questions.propose(words, knowledge.vocabulary)
        if asked is not None:
            return asked
        if is_teaching(words):
            if self._statements is None:
                self._statements = Statements(knowledge.relations)
            return self._statements.read(words, knowledge)
        if self.learned is None:
            return self._parse(words, knowledge, previous, gives)
        # A `[learned]` table gives way only to a relation's own wording, and to what was taught.
        is_taught = self._has_taught and bool(self.parser(knowledge).taught.claims(words.words))
        learned = self.learned.propose(words, knowledge)
        is_sure = isinstance(learned, Intent) and learned.doubt is None
        is_sure = is_sure and not is_taught
        if learned is not None and is_sure and not self.learned.may_be_own_wording(words):
            return learned
        parsed = self._parse(words, knowledge, previous, gives)
        if isinstance(parsed, Intent) and parsed.doubt is None:
            is_own = parsed.question is not None and _has_facts(parsed.question.path, knowledge)
            if is_own or not is_sure:
                return parsed
        second = None if is_sure else self.second_reader(knowledge)
        again = None if second is None else second.propose(words, knowledge, previous, gives)
        return again or learned or parsed

    def _parse(
        self, words: Words, knowledge: Knowledge, previous: Query | None, gives: Gives
    ) -> Intent | Refusal:
        if len(words.words) > MAX_WORDS:
            return Refusal("no_intent", f"A question can have at most {MAX_WORDS} words.")
        parser, frames = self.parser(knowledge), self._frames
        recalled = None if frames is None else frames.recall(words, knowledge)
        if recalled is not None:
            return recalled
        lattice = parser.lattice(words, knowledge)
        try:
            readings = [] if lattice.unknown() else parser.in_context(lattice, previous, gives)
            if readings and readings[0].end == len(words.words):
                chosen = choose(readings, lattice, knowledge, gives)
                if frames is not None and isinstance(chosen, Proposal):
                    frames.remember(chosen, words, knowledge)
                return chosen
            verdict = Diagnosis(parser, lattice, knowledge, previous).verdict(readings)
        except TooMuchWorkError:
            message = "This has too many possible readings to try. Ask it in parts, or as a query."
            return Refusal("no_intent", message)
        if isinstance(verdict, Refusal) and verdict.reason == "no_intent":
            return self._questions.missing_name(words, knowledge.vocabulary) or verdict
        return verdict


def _has_facts(path: str, knowledge: Knowledge) -> bool:
    moves = compile_path(path, knowledge.relations.resolve).transitions
    return all(knowledge.links[move.relation] for state in moves for move in state)
