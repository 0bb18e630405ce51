"""A whole turn against a graph database's bare answer, the gate's share of it, and its cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from fsc import CognitiveTurnPipeline, FscError, InputError, ratify_intent

from ..lanes import Lane
from . import sparql
from .figures import Figure, interleaved, microseconds_each


@dataclass(frozen=True)
class Prices:
    """In dollars: for an hour of this machine, and for a million of a hosted model's tokens."""

    machine_hour: float
    tokens_in: int
    tokens_out: int
    price_in: float
    price_out: float


def answered_prompts(lane: Lane) -> list[str]:
    """The lane's questions that need no teaching first and get an answer."""
    prompts = [case.prompt for case in lane.cases if not case.prime]
    answered = [p for p in prompts if CognitiveTurnPipeline(lane.runtime.fork()).run(p).answers]
    if not answered:
        raise InputError(f"{lane.name}: no case is answered from the loaded facts alone")
    return answered


def turn_figures(lane: Lane, rounds: int, prices: Prices) -> Iterator[Figure]:
    runtime, knowledge = lane.runtime, lane.runtime.knowledge
    run, store = (
        CognitiveTurnPipeline(runtime).run,
        sparql.loaded_store(sparql.n_triples(knowledge)),
    )
    prompts, queries, judged = [], [], []
    for prompt in answered_prompts(lane):
        turn = run(prompt)
        assert turn.intent is not None
        query = None if turn.question is None else sparql.equivalent_query(turn.question, knowledge)
        if query is None:
            continue
        if set(map(sparql.name_of, sparql.answers(store, query))) != set(turn.answers):
            raise FscError(f"pyoxigraph gives other answers to {prompt!r}, as {query}")
        prompts.append(prompt)
        queries.append(query)
        judged.append((turn.intent, runtime.field(prompt)))
    if not prompts:
        raise InputError(f"{lane.name}: no answered case has an equivalent in SPARQL")
    turns, peer, gate = interleaved(
        rounds,
        lambda: microseconds_each(run, prompts),
        lambda: microseconds_each(partial(sparql.answers, store), queries),
        lambda: microseconds_each(lambda pair: ratify_intent(*pair), judged),
    )
    yield Figure(f"whole turn ({len(prompts):,} questions)", "µs", turns, "pyoxigraph", peer, 1.0)
    yield Figure("gate", "µs", gate, "whole turn", turns)
    yield Figure("turns a second, on one core", "", [1e6 / us for us in turns])
    hosted = prices.tokens_in * prices.price_in + prices.tokens_out * prices.price_out
    costs = [us / 3600 * prices.machine_hour for us in turns]  # µs a turn is seconds a million
    yield Figure("a million turns", "$", costs, "hosted model", [hosted] * rounds)
