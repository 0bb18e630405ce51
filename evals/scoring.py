"""The scorer: the one place that reads a case's expectations. Names are compared whole."""

import warnings

from fsc import AdmissibilityTraceStep, ChatResponse, InputWarning
from fsc.facts.knowledge import Knowledge
from fsc.facts.vocabulary import did_you_mean
from fsc.query.intent import PathQuestion
from fsc.regions.space import Space

from .cases import Case


def is_scored(case: Case) -> bool:
    stated = (case.expected_answers, case.expected_endpoint, case.forbidden_token)
    return case.expect_refusal or bool(case.chain_tokens) or any(x is not None for x in stated)


def warn_if_forbidden_in_vain(case: Case, knowledge: Knowledge) -> None:
    """Any other misspelt expectation fails its case. This one would pass."""
    name = case.forbidden_token
    if name is not None and not knowledge.vocabulary.has(name):
        hint = did_you_mean(knowledge.vocabulary.suggest(name))
        message = f"case {case.id}: no fact names its forbidden_token {name!r}.{hint}"
        warnings.warn(message, InputWarning, stacklevel=1)


def _expected(case: Case) -> list[str]:
    endpoint = [] if case.expected_endpoint is None else [case.expected_endpoint]
    return (case.expected_answers or []) + endpoint


def first_answer_hits(case: Case, turn: ChatResponse) -> bool | None:
    """A case that names only its endpoint is held against the first endpoint."""
    expected, given = _expected(case), turn.answers if case.expected_answers else turn.endpoints
    return (bool(given) and given[0] in expected) if expected else None


def passes(case: Case, turn: ChatResponse, subject: str | None, one_chain: bool) -> bool | None:
    """A leg of one chain has one answer, and passes when that is an expected one."""
    if not is_scored(case):
        return None
    if one_chain and _expected(case):
        return first_answer_hits(case, turn)
    return (
        (case.expected_answers is None or set(turn.answers) == set(case.expected_answers))
        and (case.expected_endpoint is None or turn.endpoints == [case.expected_endpoint])
        and (not case.expect_refusal or turn.refusal is not None)
        and (case.forbidden_token is None or case.forbidden_token not in turn.tokens)
        and (not case.chain_tokens or set(case.chain_tokens) <= {subject, *turn.tokens})
    )


def chain_is_true(
    steps: list[AdmissibilityTraceStep], question: PathQuestion, space: Space
) -> bool:
    """Whether each move of the first chain is a fact of the relation asked for at that hop."""
    source, states, path = question.subject, {0}, space.walked_path(question.path)
    for number, step in enumerate(steps, 1):
        if step.depth != number:
            break
        states = {
            move.target
            for state in states
            for move in path.transitions[state]
            for links in space.knowledge.links.get(move.relation, [])
            if links.backward == move.backward and links.joins(source, step.destination)
        }
        source = step.destination
    return bool(states)
