"""A turn's chains as a graph, and that graph in Mermaid and in DOT."""

import re
from typing import Final

from ...errors import InputError
from ...facts.fact_set import Fact
from ...facts.vocabulary import quoted
from ...query.tree import Name
from ..evidence import Evidence
from ..played import Played

MAX_FACTS_EXPORTED: Final = 400  # Mermaid draws no more than 500

_CONTROL: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Mermaid reads Markdown, HTML, icons and formulas in a label, but leaves these as they are.
_MERMAID_SIGN: Final = re.compile(r"[^\w ,/'.+-]|(?<![^\W_])[_.+-]|[_.+-](?![^\W_])|(?<=www)\.")


class Diagram:
    """The chains of one `answer`, or of the first answers, up to `most` facts.

    Things go by their ids, so two that share a label stay apart. `rest` says what was left out.
    """

    def __init__(
        self, turn: Played, evidence: Evidence, answer: str | None, most: int = MAX_FACTS_EXPORTED
    ) -> None:
        if answer is not None and answer not in turn.walk.answers:
            raise InputError(f"{quoted(answer)} is not among the answers")
        is_one = answer is not None and bool(turn.walk.things)  # and not a number
        chains = [evidence.grounds(None)[answer]] if answer and is_one else None
        chains = chains or list(evidence.grounds(most).values())
        self.chains: list[list[Fact]] = []
        self.facts: dict[Fact, list[str]] = {}  # each with its labels
        for chain in chains:
            new = [fact for fact in dict.fromkeys(chain) if fact not in self.facts]
            if self.facts and len(self.facts) + len(new) > most:
                break
            self.facts.update((fact, evidence.labelled(fact)) for fact in new[:most])
            self.chains.append([fact for fact in chain if fact in self.facts])
        self.labels: dict[str, str] = {}
        for (head, _, tail), labels in self.facts.items():
            self.labels |= {head: labels[0], tail: labels[2]}
        self.answers = set(turn.walk.things).intersection(self.labels)
        parts = [] if turn.intent is None else turn.intent.query.tree()
        self.subjects = {part.name for part in parts if isinstance(part, Name)}
        more = 0 if is_one else evidence.count() - len(self.chains)
        left_out = ["the rest of a long chain"] if self.chains[:1] != chains[:1] else []
        left_out += [f"the facts for {more:,} more"] if more else []
        self.rest = f"… and {', and '.join(left_out)}" if left_out else ""

    def mermaid(self) -> str:
        ids, lines = self._ids(), ["flowchart LR"]
        for thing, id in ids.items():
            shape = "([{}])" if thing in self.answers else "[{}]"
            lines.append(f"  {id}{shape.format(_mermaid(self.labels[thing]))}")
        for (head, _, tail), (_, relation, _) in self.facts.items():
            lines.append(f"  {ids[head]} -->|{_mermaid(relation)}| {ids[tail]}")
        return "\n".join([*lines, f"  rest[{_mermaid(self.rest)}]"] if self.rest else lines)

    def dot(self) -> str:
        ids, lines = self._ids(), ["digraph {", "  rankdir=LR", "  node [shape=box]"]
        for thing, id in ids.items():
            style = ', style="rounded,bold"' if thing in self.answers else ""
            lines.append(f"  {id} [label={_dot(self.labels[thing])}{style}]")
        for (head, _, tail), (_, relation, _) in self.facts.items():
            lines.append(f"  {ids[head]} -> {ids[tail]} [label={_dot(relation)}]")
        return "\n".join([*lines, *[f"  label={_dot(self.rest)}"] * bool(self.rest), "}"])

    def _ids(self) -> dict[str, str]:
        return {thing: f"n{number}" for number, thing in enumerate(self.labels, 1)}


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _mermaid(text: str) -> str:
    return '"' + _MERMAID_SIGN.sub(lambda sign: f"#{ord(sign[0])};", one_line(text)) + '"'


def _dot(text: str) -> str:
    escaped = one_line(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'
