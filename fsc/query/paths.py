"""SPARQL property paths over relation names, compiled to a small automaton.

This is Glushkov's construction: each relation in the text is a position, and a state is what may
follow a position. It has no empty transitions, so every transition is one move by one fact.
"""

import json
import re
from collections.abc import Callable
from typing import Final

from ..errors import InputError, LimitError

MAX_PATH_NESTING: Final = 100
MAX_PATH_RELATIONS: Final = 500

_BARE: Final = r'[^\s/^|+*?()<>"!{}]+(?:\ +[^\s/^|+*?()<>"!{}]+)*'
_BOUNDS: Final = r"\{\s*(?:[0-9]{1,9}|[0-9]{0,9}\s*,\s*[0-9]{0,9})\s*\}"
_TOKEN: Final = re.compile(rf'<[^<>]+>|"(?:[^"\\]|\\.)+"|{_BARE}|{_BOUNDS}|\S')
_BARE_NAME: Final = re.compile(_BARE)
_SHORTHANDS: Final = {"+": "{1,}", "*": "{0,}", "?": "{0,1}"}


def hop_text(relation: str, backward: bool = False, repeated: bool = False) -> str:
    name = relation if _BARE_NAME.fullmatch(relation) else json.dumps(relation, ensure_ascii=False)
    return ("^" if backward else "") + name + ("+" if repeated else "")


def rewrite_relations(text: str, rewrite: Callable[[str], str]) -> str:
    """A valid path, with each relation's name replaced."""
    tokens = tokens_of(text)
    return "".join([rewrite(unquoted(token)) if is_name(token) else token for token in tokens])


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


def is_name(token: str) -> bool:
    return not is_repeat(token) and (len(token) > 1 or _BARE_NAME.fullmatch(token) is not None)


def is_repeat(token: str) -> bool:
    return token in _SHORTHANDS or (token.startswith("{") and token.endswith("}"))


def bounds_of(repeat: str) -> tuple[int, int | None]:
    """The least and the most times that `+`, `*`, `?` or `{1,2}` allows."""
    low, comma, high = _SHORTHANDS.get(repeat, repeat)[1:-1].partition(",")
    least = int(low.strip() or "0")
    return least, (int(high) if high.strip() else None) if comma else least


def unquoted(token: str) -> str:
    return str(json.loads(token)) if token.startswith('"') else token


class Transition:
    def __init__(self, relation: str, backward: bool, target: int) -> None:
        self.relation = relation
        self.backward = backward
        self.target = target


class Path:
    """An automaton that starts in state 0."""

    def __init__(
        self, text: str, transitions: list[list[Transition]], accepting: list[bool]
    ) -> None:
        self.text = text
        self.transitions = transitions
        self.accepting = accepting
        hops = {(move.relation, move.backward) for state in transitions for move in state}
        # One relation in one direction, once or to the end: what a plain question asks.
        targets = {move.target for state in transitions for move in state}
        self.is_one_relation = len(hops) == 1 and accepting == [False, True]
        self.is_one_way = self.is_one_relation and targets == {1}  # unlike `p*/p`
        self.is_transitive = self.is_one_relation and bool(transitions[1])


class _Part:
    """A sub-path: the positions that may start and end it, and whether it may be skipped."""

    def __init__(self, first: set[int], last: set[int], optional: bool) -> None:
        self.first = first
        self.last = last
        self.optional = optional


class _Group:
    """An open parenthesis: its finished alternatives, and the sequence being read."""

    def __init__(self, inverted: bool, start: int) -> None:
        self.inverted = inverted
        self.start = start  # its first position
        self.alternatives: list[_Part] = []
        self.sequence: list[_Part] = []


class _Parser:
    def __init__(self, text: str, resolve: Callable[[str], str]) -> None:
        self.text = text
        self.resolve = resolve
        self.hops: list[tuple[str, bool]] = []
        self.follow: list[set[int]] = []
        self.groups = [_Group(False, 0)]
        self.latest = 0  # the first position of the part that a repeat would apply to

    def parse(self) -> _Part:
        previous = "("
        for match in _TOKEN.finditer(self.text):
            token: str = match.group()
            named = is_name(token)
            if previous in ("(", "/", "|", "^"):
                allowed = named or token == "(" or (token == "^" and previous != "^")
            elif is_repeat(token):
                allowed = not is_repeat(previous)
            else:
                allowed = token in ("/", "|") or (token == ")" and len(self.groups) > 1)
            if not allowed:
                raise self._error(f"unexpected {token!r} at character {match.start() + 1}")
            self._take(token, named, self.groups[-1].inverted != (previous == "^"))
            previous = token
        if previous in ("(", "/", "|", "^"):
            raise self._error("it ends where a relation should follow")
        if len(self.groups) > 1:
            raise self._error("a parenthesis is not closed")
        return self._close_group()

    def _take(self, token: str, named: bool, inverted: bool) -> None:
        group = self.groups[-1]
        if named:
            self.latest = len(self.hops)
            group.sequence.append(self._position(token, inverted))
        elif token == "(":
            if len(self.groups) > MAX_PATH_NESTING:
                raise LimitError(f"the path nests deeper than the limit of {MAX_PATH_NESTING}")
            self.groups.append(_Group(inverted, len(self.hops)))
        elif token == ")":
            self.latest = group.start
            closed = self._close_group()
            self.groups[-1].sequence.append(closed)
        elif token == "|":
            self._close_sequence(group)
        elif token in ("+", "*", "?"):
            part = group.sequence[-1]
            if token != "?":
                self._connect(part, part)
            if token != "+":
                part.optional = True
        elif is_repeat(token):
            group.sequence.append(self._bounded(group.sequence.pop(), token))

    def _bounded(self, part: _Part, token: str) -> _Part:
        """`a{2,3}` is three copies of `a` in a row, of which the last two may end it."""
        least, bound = bounds_of(token)
        most = max(least, 1) if bound is None else bound
        if most < max(least, 1):
            raise self._error(f"{token} allows no hop")
        least = 0 if part.optional else least
        size = len(self.hops) - self.latest
        self._make_room(size * (most - 1))
        copies = [part]
        for number in range(1, most):
            shift = size * number
            for index in range(self.latest, self.latest + size):
                self.hops.append(self.hops[index])
                self.follow.append({at + shift for at in self.follow[index]})
            first, last = {at + shift for at in part.first}, {at + shift for at in part.last}
            copies.append(_Part(first, last, False))
        for number in range(1, most):
            self._connect(copies[number - 1], copies[number])
        if bound is None:
            self._connect(copies[-1], copies[-1])
        ends = {at for copy in copies[max(least, 1) - 1 :] for at in copy.last}
        return _Part(part.first, ends, least == 0)

    def _make_room(self, positions: int) -> None:
        if len(self.hops) + positions > MAX_PATH_RELATIONS:
            raise LimitError(f"the path has more than the limit of {MAX_PATH_RELATIONS} relations")

    def _position(self, token: str, inverted: bool) -> _Part:
        self._make_room(1)
        try:
            name = unquoted(token)
        except ValueError as error:
            raise self._error(f"{token} is not a JSON string") from error
        index = len(self.hops)
        self.hops.append((self.resolve(name), inverted))
        self.follow.append(set())
        return _Part({index}, {index}, False)

    def _connect(self, before: _Part, after: _Part) -> None:
        for index in before.last:
            self.follow[index] |= after.first

    def _close_sequence(self, group: _Group) -> None:
        # ^(a/b) is ^b/^a.
        parts = group.sequence[::-1] if group.inverted else group.sequence
        whole = parts[0]
        for part in parts[1:]:
            self._connect(whole, part)
            whole = _Part(
                whole.first | part.first if whole.optional else whole.first,
                whole.last | part.last if part.optional else part.last,
                whole.optional and part.optional,
            )
        group.alternatives.append(whole)
        group.sequence = []

    def _close_group(self) -> _Part:
        group = self.groups.pop()
        self._close_sequence(group)
        whole = _Part(set(), set(), False)
        for part in group.alternatives:
            whole = _Part(
                whole.first | part.first, whole.last | part.last, whole.optional or part.optional
            )
        return whole

    def _error(self, cause: str) -> InputError:
        return InputError(
            f"cannot read the path {self.text[:200]!r}: {cause}. "
            "A path has relation names, / ^ | + * ? {1,2} and parentheses"
        )


def compile_path(text: str, resolve: Callable[[str], str]) -> Path:
    """Parse `text`. `resolve` turns a name in it into a relation, or raises."""
    parser = _Parser(text, resolve)
    whole = parser.parse()
    # Positions with the same future are one state.
    states = {(frozenset(whole.first), whole.optional): 0}
    targets = []
    for index, follow in enumerate(parser.follow):
        future = (frozenset(follow), index in whole.last)
        targets.append(states.setdefault(future, len(states)))
    transitions = []
    for positions, _ in states:
        moves = dict.fromkeys([(parser.hops[at], targets[at]) for at in sorted(positions)])
        transitions.append([Transition(hop[0], hop[1], target) for hop, target in moves])
    return Path(text, transitions, [accepts for _, accepts in states])
