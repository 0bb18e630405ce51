"""What a prompt is taken to ask, or why it is refused."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .paths import hop_text
from .tree import Both, Follow, Name, Query

Action = Literal["ask", "teach", "retract"]
Reason = Literal[
    "no_intent", "unknown_subject", "ambiguous_subject", "unexplained_words", "empty_region"
]
Amendment = tuple[Action, str, str, str]  # what to do with a head, a relation and a tail
# What a query would give: the ids of its things, its one value, or its rows as text.
Gives = Callable[[Query], frozenset[str]]


@dataclass(frozen=True)
class Refusal:
    """`near` holds queries that the user may have meant."""

    reason: Reason
    message: str
    notes: tuple[str, ...] = ()
    near: tuple[Query, ...] = ()


class PathQuestion:
    """A query that is one name and one path. With a `target`, it asks "does it lead there?".

    Such a query is walked fact by fact. Any other is walked a set at a time.
    """

    def __init__(self, subject: str, path: str, target: str | None, leave_out: bool) -> None:
        self.subject = subject
        self.path = path
        self.target = target
        self.leave_out = leave_out


def path_question(query: Query) -> PathQuestion | None:
    """The parts of `name(a).follow(path)` or `name(a).follow(path) & name(b)`, else None."""
    target = None
    if isinstance(query, Both) and isinstance(query.right, Name):
        target = query.right.name
        query = query.left
    if isinstance(query, Follow) and isinstance(query.source, Name) and query.path:
        return PathQuestion(query.source.name, query.path, target, query.leave_out)
    return None


def path_query(subject: str, path: str, target: str | None, leave_out: bool) -> Query:
    query = Follow(Name(subject), path, leave_out)
    return query if target is None else Both(query, Name(target))


class Intent:
    """A query, whose names are exact, and what to do with it.

    To teach or retract a fact, the query is the yes/no question that the fact would answer.
    `accounted` are the prompt's words that this reading explains, or None when the caller gave
    the query. `doubt` is what to tell the user if the gate demotes it, and `is_contested` says
    that another reading is too close to call. `notes` say what the reading assumes, and `rivals`
    are readings that lost narrowly, such as another relation's passive.
    """

    def __init__(
        self,
        query: Query,
        accounted: list[str] | None,
        *,
        action: Action = "ask",
        notes: tuple[str, ...] = (),
    ) -> None:
        self.query = query
        self.question = path_question(query)
        self.accounted = accounted
        self.action: Action = action
        self.notes = notes
        self.rivals: list[Query] = []
        self.doubt: Refusal | None = None
        self.is_contested = False

    def __repr__(self) -> str:
        return f"<Intent: {self.action} {self.query}>"


def amending(amendment: Amendment) -> Intent:
    action, head, relation, tail = amendment
    return Intent(path_query(head, hop_text(relation), tail, False), None, action=action)


def left_over(quoted_words: str, hint: str = "") -> Refusal:
    return Refusal("unexplained_words", f"No wording accounts for {quoted_words}.{hint}")
