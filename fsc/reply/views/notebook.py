"""A result as Jupyter shows it."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Final, Protocol

from ...query.boxes import in_notebook
from ...query.tree import Table
from ..evidence import Evidence
from ..played import Played
from ..reading import column_names
from ..surface import is_said
from .diagram import Diagram
from .picture import picture_of

_FACTS_SHOWN: Final = 30
_ROWS_SHOWN: Final = 40


class Reply(Protocol):
    """What a result says in words."""

    trace_hash: str

    @property
    def surface(self) -> str: ...
    @property
    def reading(self) -> str | None: ...
    @property
    def query(self) -> str | None: ...
    @property
    def notes(self) -> list[str]: ...
    @property
    def suggestions(self) -> list[dict[str, str]]: ...


def result_html(reply: Reply, turn: Played, evidence: Evidence) -> str:
    refused = "" if turn.refusal is None else f"Refused ({turn.refusal.reason}): "
    parts = [f"<p><b>{escape(refused + reply.surface)}</b></p>"]
    if reply.reading and not is_said(reply.reading, turn.prompt, reply.surface):
        parts.append(f"<p>Read as: {escape(reply.reading)}</p>")
    query, rows = turn.intent and turn.intent.query, turn.walk.rows
    if rows and isinstance(query, Table):
        parts.append(_table(column_names(query, turn.space.knowledge), rows[:_ROWS_SHOWN]))
        if len(rows) > _ROWS_SHOWN:
            parts.append(f"<p>… and {len(rows) - _ROWS_SHOWN:,} more rows, in to_frame()</p>")
    if turn.walk.answers:
        diagram = Diagram(turn, evidence, None, _FACTS_SHOWN)
        cited = [[*labels, evidence.origin(fact)] for fact, labels in diagram.facts.items()]
        facts = _table(["head", "relation", "tail", "origin"], cited)
        rest = f"<p>{escape(diagram.rest)}</p>" if diagram.rest else ""
        if cited:
            parts.append("" if rows else picture_of(diagram) + rest)
            parts.append(f"<details><summary>Facts and origins</summary>{facts}{rest}</details>")
    parts += [f"<p>Note: {escape(note)}</p>" for note in reply.notes]
    offers = [f"<li>{escape(x['reading'])}<br>{_code(x['query'])}</li>" for x in reply.suggestions]
    if offers:
        parts.append(f"<p>Did you mean:</p><ol>{''.join(offers)}</ol>")
    codes = "<br>".join(map(_code, filter(None, [reply.query, reply.trace_hash])))
    return in_notebook(f"{''.join(parts)}<p><small>{codes}</small></p>")


def _code(text: str) -> str:
    return f"<code>{escape(text)}</code>"


def _table(header: Sequence[str], rows: Iterable[Sequence[str | None]]) -> str:
    def line(cells: Sequence[str | None], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(x or '')}</{tag}>" for x in cells) + "</tr>"

    body = "".join(line(row, "td") for row in rows)
    return f"<table><thead>{line(header, 'th')}</thead><tbody>{body}</tbody></table>"
