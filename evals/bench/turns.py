"""A whole turn against a graph database's bare answer, the gate's share of it, and its cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, NamedTuple

from fsc import (
    ChatRuntime,
    CognitiveTurnPipeline,
    CognitiveTurnResult,
    InputError,
    Query,
    parse_query,
    ratify_intent,
)

from ..lanes import Lane
from . import sparql
from .figures import Figure, check_same, interleaved, microseconds_each

_TARGET_BY_HOPS: Final = {1: 1.5, 2: 1.0, 3: 0.7}


class _Asked(NamedTuple):
    """One question, in each contestant's form. `hops` is 0 unless its path is plain."""

    prompt: str
    query: Query
    text: str
    lookups: sparql.Lookups
    hops: int


@dataclass(frozen=True)
class Prices:
    """In dollars: for an hour of this machine, and for a million of a hosted model's tokens."""

    machine_hour: float
    tokens_in: int
    tokens_out: int
    price_in: float
    price_out: float


def answered_turns(lane: Lane) -> list[CognitiveTurnResult]:
    """The lane's questions that need no teaching first and get an answer."""
    prompts = [case.prompt for case in lane.cases if not case.prime]
    turns = (CognitiveTurnPipeline(lane.runtime.fork()).run(prompt) for prompt in prompts)
    answered = [turn for turn in turns if turn.answers]
    if not answered:
        raise InputError(f"{lane.name}: no case is answered from the loaded facts alone")
    return answered


def answered_prompts(lane: Lane) -> list[str]:
    return [turn.prompt for turn in answered_turns(lane)]


def turn_figures(lane: Lane, rounds: int, prices: Prices) -> Iterator[Figure]:
    runtime, turns = lane.runtime.fork(), answered_turns(lane)
    run, prompts = CognitiveTurnPipeline(runtime).run, [turn.prompt for turn in turns]
    judged = [(turn.intent, runtime.field(turn.prompt)) for turn in turns if turn.intent]
    texts = [turn.query or "" for turn in turns]
    english, gate, parsing, explained = interleaved(
        rounds,
        lambda: microseconds_each(run, prompts),
        lambda: microseconds_each(lambda pair: ratify_intent(*pair), judged),
        lambda: microseconds_each(parse_query, texts),
        lambda: microseconds_each(lambda prompt: run(prompt).to_json(), prompts),
    )
    yield Figure(f"an English turn ({len(prompts):,} questions)", "µs", english)
    yield Figure("the same with its sentence, chains and notes", "µs", explained)
    yield Figure("gate", "µs", gate, "an English turn", english)
    yield Figure("reading a query's text", "µs", parsing)
    yield Figure("turns a second, on one core", "", [1e6 / us for us in english])
    hosted = prices.tokens_in * prices.price_in + prices.tokens_out * prices.price_out
    costs = [us / 3600 * prices.machine_hour for us in english]  # µs a turn is seconds a million
    yield Figure("a million turns", "$", costs, "hosted model", [hosted] * rounds)
    yield from _Race(runtime).figures(turns, rounds)


class _Race:
    """Turns of one name and one path, against pyoxigraph in each way that it can answer them."""

    def __init__(self, runtime: ChatRuntime) -> None:
        self._knowledge = runtime.knowledge
        self._run = CognitiveTurnPipeline(runtime).run
        self._store = sparql.loaded_store(sparql.n_triples(self._knowledge))

    def figures(self, turns: list[CognitiveTurnResult], rounds: int) -> Iterator[Figure]:
        by_hops: dict[int, list[_Asked]] = {}
        for asked in filter(None, map(self._checked, turns)):
            by_hops.setdefault(asked.hops, []).append(asked)
        for hops, group in sorted(by_hops.items()):
            yield from self._group_figures(hops, group, rounds)

    def _checked(self, turn: CognitiveTurnResult) -> _Asked | None:
        question = turn.question
        text = None if question is None else sparql.equivalent_query(question, self._knowledge)
        if question is None or text is None or turn.intent is None:
            return None
        ours = set(turn.walk.things)
        theirs = set(map(sparql.name_of, sparql.answers(self._store, text)))
        check_same("pyoxigraph", repr(turn.prompt), ours, theirs)
        hops = sparql.plain_hops(question, self._knowledge) or []
        lookups = sparql.Lookups(question, hops)
        if hops:
            theirs = {sparql.name_of(node.value) for node in lookups.answers(self._store)}
            check_same("pyoxigraph", repr(turn.prompt), ours, theirs)
        return _Asked(turn.prompt, turn.intent.query, text, lookups, len(hops))

    def _group_figures(self, hops: int, group: list[_Asked], rounds: int) -> Iterator[Figure]:
        store = self._store
        prompts, queries, texts, lookups, _ = map(list, zip(*group, strict=True))
        contestants: list[tuple[Callable[[Any], object], list[Any]]] = [
            (self._run, prompts),
            (self._run, queries),
            (partial(sparql.answers, store), texts),
            *([(lambda each: each.answers(store), lookups)] if hops else []),
        ]
        timers = (partial(microseconds_each, *each) for each in contestants)
        english, given, parsed, *direct = interleaved(rounds, *timers)
        what = f"{hops}-hop" if hops else "other paths"
        what += f" ({len(group):,} questions)"
        yield Figure(f"English, {what}", "µs", english, "pyoxigraph SPARQL", parsed)
        yield Figure(f"query, {what}", "µs", given, "pyoxigraph SPARQL", parsed)
        for times in direct:
            target = _TARGET_BY_HOPS.get(hops)
            yield Figure(f"query, {what}", "µs", given, "quads_for_pattern", times, target)
