"""The scorer: the one place that reads a case's expectations. Names are compared whole."""

import warnings
from decimal import Decimal
from typing import Final

from fsc import AdmissibilityTraceStep, ChatResponse, InputWarning
from fsc.facts.cells import as_number
from fsc.facts.knowledge import Knowledge
from fsc.facts.vocabulary import did_you_mean
from fsc.query.intent import PathQuestion
from fsc.regions.space import Space

from .cases import Case

_ROUNDING: Final = Decimal("0.0000005")  # an answer has six decimal places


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


class Scorer:
    """Judges the legs of one case. If the question asks for a number, answers count by value."""

    def __init__(self, case: Case, asks_for_number: bool, strict: bool) -> None:
        self._case = case
        self._asks_for_number = asks_for_number
        self._strict = strict

    def first_answer_hits(self, turn: ChatResponse) -> bool | None:
        """A case that names only its endpoint is held against the first endpoint."""
        expected = _expected(self._case)
        given = self._spelled(turn.answers if self._case.expected_answers else turn.endpoints)
        return (bool(given) and given[0] in expected) if expected else None

    def passes(self, turn: ChatResponse, subject: str | None, one_chain: bool) -> bool | None:
        """A leg of one chain has one answer, and passes when that is an expected one."""
        case = self._case
        if not is_scored(case):
            return None
        if one_chain and _expected(case):
            return self.first_answer_hits(turn)
        answers, endpoints = self._spelled(turn.answers), self._spelled(turn.endpoints)
        return (
            (case.expected_answers is None or set(answers) == set(case.expected_answers))
            and (case.expected_endpoint is None or endpoints == [case.expected_endpoint])
            and self._is_refused_as_expected(turn)
            and (case.forbidden_token is None or case.forbidden_token not in turn.tokens)
            and (not case.chain_tokens or set(case.chain_tokens) <= {subject, *turn.tokens})
        )

    def _is_refused_as_expected(self, turn: ChatResponse) -> bool:
        case, reason = self._case, turn.refusal and turn.refusal.reason
        if not self._strict:
            return reason is not None or not case.expect_refusal
        if case.expects_nothing:
            return reason == "empty_region"
        is_understood = reason in (None, "empty_region")
        return is_understood != case.expect_refusal

    def _spelled(self, answers: list[str]) -> list[str]:
        """A number as the case spells it, so that 12.5 is the expected 12.50."""
        if not self._asks_for_number:
            return answers
        expected = _expected(self._case)
        return [next((e for e in expected if _same_number(e, a)), a) for a in answers]


def _same_number(expected: str, answer: str) -> bool:
    wanted, given = as_number(expected), as_number(answer)
    return wanted is not None and given is not None and abs(wanted - given) <= _ROUNDING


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
