"""Why a question has no whole reading: an unknown name, words left over, or no wording at all."""

from typing import Final

from ...facts.knowledge import Knowledge
from ...facts.schema import PLAIN
from ...facts.vocabulary import fold, quoted
from ...query.intent import Refusal, left_over, path_question
from ...query.tree import Query
from ..english import example_question
from ..gate import Proposal
from ..lexicon.lattice import Lattice
from ..lexicon.senses import Claim, Sense
from ..near_miss import unknown_name
from ..relation_wording import phrase_of
from ..words import NEGATIONS, Words
from .search import Parser, Reading

_LIKE_LETTERS: Final = 5  # "manufacture" is shown a question on `manufactured_by`
_MOST_SORTS_TRIED: Final = 30
_NAMES: Final = ("name", "value", "number")


class Diagnosis:
    def __init__(
        self, parser: Parser, lattice: Lattice, knowledge: Knowledge, previous: Query | None
    ) -> None:
        self._parser = parser
        self._lattice = lattice
        self._words = lattice.words
        self._knowledge = knowledge
        self._previous = previous
        self._unknown = lattice.unknown()

    def verdict(self, partial: list[Reading]) -> Proposal | Refusal:
        """A loose reading, which the gate will demote for its left-over words, or a refusal."""
        words, vocabulary = self._words, self._knowledge.vocabulary
        loose = self._loose(partial)
        typed = self._unknown_name()
        if (
            loose is None
            and not typed
            and self._unknown
            and self._parser.taught.claims(words.words)
        ):
            return left_over(words.quote(self._unknown))
        if loose is None:
            return self._no_such_name(typed) if typed else no_wording(words, self._knowledge)
        read = {at for claim in loose.claims for at in range(claim.start, claim.end)}
        unexplained = [at for at in range(len(words.words)) if at not in read]
        if typed and not any(words.words[at] in NEGATIONS for at in unexplained):
            named = [self._knowledge.facts.label(c.sense.text) for c in loose.claims]
            nearest = vocabulary.suggest(typed)
            is_cut_short = loose.end < len(words.words) and bool(self._knowledge.facts.kind_info)
            if is_cut_short or self._hints(typed) or (nearest and nearest[0] not in named):
                return self._no_such_name(typed)
        proposal = Proposal(loose.query, loose.claims, self._lattice)
        proposal.doubt = left_over(
            words.quote(unexplained), f" The rest asks for {_meaning(loose.query)}."
        )
        return proposal

    def _loose(self, partial: list[Reading]) -> Reading | None:
        """The reading of most words once the unknown ones, and then the negations, are left out."""
        words, unknown = self._words.words, self._unknown
        negations = [at for at, word in enumerate(words) if word in NEGATIONS]
        found = partial[:1]
        for skipped in (unknown, sorted({*unknown, *negations}) if negations else []):
            if skipped and not (found and found[-1].end == len(words)):
                found += self._parser.readings(self._lattice, self._previous, skipped, [])[:1]
        return max(found, key=lambda each: (each.end, -each.cost), default=None)

    def _unknown_name(self) -> str:
        """The shortest run of words that would complete the question if it were a name."""
        words, unknown = self._words, self._unknown
        for pin in words.pins:
            if pin in unknown:
                return words.typed(pin, pin + 1)
        for start, end in self._gaps() if unknown else []:
            supposed = [Claim(start, end, sense) for sense in self._stand_ins()]
            readings = self._parser.readings(self._lattice, self._previous, [], supposed)
            if readings and readings[0].end == len(words.words):
                return words.typed(start, end).strip("'‘’")
        return ""

    def _gaps(self) -> list[tuple[int, int]]:
        """The unknown words, with as much of what is written beside them as may be one name."""
        words, starting = self._words, self._lattice.starting
        start, end = words.whole_word(self._unknown[0], self._unknown[-1] + 1)
        named = [c for each in starting for category in _NAMES for c in each.get(category, [])]
        starts = {start, *[claim.start for claim in named if claim.start < start <= claim.end]}
        ends = {end, *[claim.end for claim in named if claim.start <= end < claim.end]}
        gaps = sorted(
            [(a, b) for a in starts for b in ends], key=lambda gap: (gap[1] - gap[0], gap)
        )
        return [*gaps[:1], *gaps[1:][-2:]]

    def _stand_ins(self) -> list[Sense]:
        senses = []
        for sort in [PLAIN, *self._parser.lexicon.graph.sorts[:_MOST_SORTS_TRIED]]:
            senses.append(Sense("name", "?"))
            senses[-1].sort = sort
        roles = [
            claim.sense.edge for each in self._lattice.starting for claim in each.get("role", [])
        ]
        for edge in dict.fromkeys(roles):
            if edge is not None and edge.is_value and edge.type == "text":
                senses.append(Sense("value", "?"))
                senses[-1].edge, senses[-1].spellings, senses[-1].needs_noun = edge, ["?"], True
        return senses

    def _hints(self, typed: str) -> list[list[str]]:
        hints = self._knowledge.facts.hints
        return hints.like(fold(typed)) if hints else []

    def _no_such_name(self, typed: str) -> Refusal:
        said = " ".join([hint[1] for hint in self._hints(typed)])
        if said:
            return Refusal("unknown_subject", f"No fact names {quoted(typed)}. {said}")
        return unknown_name(typed, self._knowledge.vocabulary)


def _meaning(query: Query) -> str:
    question = path_question(query)
    if question is None:
        return str(query)
    to = "" if question.target is None else f" to {quoted(question.target)}"
    return f"{question.path} from {quoted(question.subject)}{to}"


def no_wording(words: Words, knowledge: Knowledge) -> Refusal:
    message = f"No known wording fits this question. {knowledge.relations.listing()}"
    if knowledge.facts.kind_info:
        return Refusal("no_intent", f"{message} `fsc describe` shows what can be asked.")
    opened = {word[:_LIKE_LETTERS] for word in words.words if len(word) >= _LIKE_LETTERS}
    for relation in sorted(
        knowledge.relations.all, key=lambda each: each.name[:_LIKE_LETTERS].lower() not in opened
    ):
        for links in knowledge.links[relation.name]:
            name = "" if links.backward else links.some_source()
            if name:
                shown = name if name.replace(" ", "").isalnum() else f"[{name}]"
                example = example_question(phrase_of(relation), shown)
                return Refusal("no_intent", f"{message} Try: {example}")
    return Refusal("no_intent", f'{message} There are no facts yet. Try: "Actually A causes B."')
