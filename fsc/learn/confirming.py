"""Save what the words of a refused question mean, once its user has picked a suggestion."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from ..errors import InputError
from ..facts.fact_set import Facts
from ..pipeline import CognitiveTurnPipeline
from ..query.tree import Query
from ..ratification.guessing.candidates import Candidates, sense_of
from ..ratification.guessing.supposing import Guess, Supposer
from ..ratification.lexicon.taught import are_forms_of
from ..ratification.meanings import Meaning
from ..ratification.pack import Pack, parse_pack
from ..ratification.words import Words
from ..reply.reading import reading_of
from ..reply.response import CognitiveTurnResult
from ..reply.suggestions import best_guesses
from ..runtime import ChatRuntime
from .listing.abstracting import listed_as
from .writer import PackWriter

CONFIRMED: Final = "Confirmed for:"  # opens the comment on each entry that is saved


class Confirmation(NamedTuple):
    """`pack` now reads the question as `query`. `learned` has a sentence for each new entry."""

    pack: Pack
    query: str
    learned: list[str]


def confirm_suggestion(
    question: str,
    number: int,
    facts: Facts,
    pack: Pack | None = None,
    *,
    previous: Query | None = None,
) -> Confirmation:
    """`pack` with suggestion `number`, from 1, saved in its text. Nothing is written to disk.

    `previous` is the query that "it" or "those" in the question stands for.
    """
    pack = pack or Pack()
    turn = _play(question, facts, pack, previous)
    if turn.intent is not None:
        return _repeated(turn, number, facts, pack, previous)
    guess = _pick(turn, number)
    for meaning in guess.meanings:
        _refuse_contradiction(meaning, pack)
    for taught, learned in _lessons(turn, guess, pack, previous):
        again = _play(question, facts, taught, previous)
        if again.intent is not None and _is_same(again.intent.query, guess.query, facts, taught):
            return Confirmation(taught, str(again.intent.query), learned)
    raise InputError(
        f"no meaning of its words would make this question ask for suggestion {number}, "
        f"so nothing was saved. Ask it as a query: {guess.query}"
    )


def _lessons(
    turn: CognitiveTurnResult, guess: Guess, pack: Pack, previous: Query | None
) -> Iterator[tuple[Pack, list[str]]]:
    """The pack with what the words mean or, failing that, with the whole question."""
    writer, source = PackWriter(pack.text), f"{CONFIRMED} {turn.prompt}"
    learned = [f"{meaning}." for meaning in guess.meanings]
    for meaning in guess.meanings:
        writer.add_meaning(meaning, source)
    if guess.question is not None:
        writer.add_question(guess.question, source)
        learned = [f'"{guess.question.text}" asks for {guess.question.path}, in just these words.']
    knowledge = turn.space.knowledge
    parser = turn.played().seed.parser(knowledge)
    lattice = parser.lattice(Words(turn.prompt), knowledge)
    supposer = Supposer(parser, knowledge, Candidates(parser.lexicon, knowledge))
    doubts = [
        f'nothing of "{each.words}" itself, as the kinds {each.kind} and {rival} both fit.'
        for each in guess.meanings
        for rival in supposer.rival_kinds(each, guess, lattice, previous)[:1]
    ]
    if not doubts:
        yield parse_pack(writer.text(), pack.file), learned
    for listed in listed_as(lattice, guess.query, previous is not None):
        writer = PackWriter(pack.text)
        writer.add_query(listed, source)
        yield parse_pack(writer.text(), pack.file), [f"{listed}.", *doubts]


def _play(question: str, facts: Facts, pack: Pack, previous: Query | None) -> CognitiveTurnResult:
    runtime = ChatRuntime(facts, pack)
    runtime.previous = previous
    return CognitiveTurnPipeline(runtime).run(question)


def _is_same(query: Query, other: Query, facts: Facts, pack: Pack) -> bool:
    """The parser may reach the same things by a plainer query, once it knows the words."""
    runtime = ChatRuntime(facts, pack)
    return query == other or runtime.gives(query) == runtime.gives(other)


def _pick(turn: CognitiveTurnResult, number: int) -> Guess:
    guesses = best_guesses(turn.played())
    if not guesses:
        raise InputError(f"this question has no suggestion to confirm. {turn.surface}")
    if not 1 <= number <= len(guesses):
        listed = "; ".join(f"{n}. {s['reading']}" for n, s in enumerate(turn.suggestions, 1))
        raise InputError(f"there is no suggestion {number}. The suggestions are: {listed}")
    return guesses[number - 1]


def _repeated(
    turn: CognitiveTurnResult, number: int, facts: Facts, pack: Pack, previous: Query | None
) -> Confirmation:
    """A question that is understood has no suggestions. It had some before its words were saved."""
    used = turn.played().seed.parser(turn.space.knowledge).taught.within(Words(turn.prompt).words)
    earlier = replace(pack, meanings=[m for m in pack.meanings if m not in used], queries=[])
    before = _play(turn.prompt, facts, earlier, previous)
    if before.intent is not None or turn.intent is None:
        raise InputError(f"this question is already understood, as: {turn.reading}")
    guess = _pick(before, number)
    if not _is_same(guess.query, turn.intent.query, facts, pack):
        saved = "; ".join([str(each) for each in pack.meanings if each in used])
        saved = saved or f"this question asks for {turn.intent.query}"
        new = "; ".join(map(str, guess.meanings)) or reading_of(guess.query, turn.space.knowledge)
        raise _contradiction(pack, saved, new)
    return Confirmation(pack, str(turn.intent.query), [])


def _refuse_contradiction(meaning: Meaning, pack: Pack) -> None:
    """A word may be both a noun and a verb, or mean one thing for each kind."""
    for saved in pack.meanings:
        is_rival = saved.senses() == meaning.senses() or saved.nothing or meaning.nothing
        is_apart = bool(saved.of and meaning.of) and saved.of != meaning.of
        differs = sense_of(saved) != sense_of(meaning)
        are_alike = are_forms_of(Words(saved.words).words, Words(meaning.words).words)
        if is_rival and differs and are_alike and not is_apart:
            raise _contradiction(pack, str(saved), str(meaning))


def _contradiction(pack: Pack, saved: str, new: str) -> InputError:
    return InputError.at(
        pack.file,
        None,
        f"this contradicts an earlier entry, so nothing was saved. Earlier: {saved}. "
        f"Now: {new}. To change it, delete the earlier entry and confirm again",
    )
