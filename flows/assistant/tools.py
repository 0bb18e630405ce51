"""The tools. Their docstrings and annotations are what an assistant reads."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Final

from pydantic import Field

from fsc import ChatRuntime, CognitiveTurnPipeline, CognitiveTurnResult, InputError, parse_query
from fsc.description import describe
from fsc.query.paths import hop_text
from fsc.ratification.teaching import is_teaching
from fsc.ratification.words import Words
from fsc.reply.why_not import why_not

from .guide import LANGUAGE, MEND_ERROR, MEND_TEACHING
from .results import Answer, invalid, page_of

_PAGE: Final = 50
_FIELDS_ON_PAGE: Final = 200
_TURNS_HELD: Final = 16

Offset = Annotated[int, Field(ge=0, description="Where to start: the last page's `next_offset`.")]
Limit = Annotated[int, Field(ge=1, le=1000, description="The most answers on this page.")]


class TeachingError(InputError):
    """A turn that would change the facts."""


class Tools:
    """One conversation, one call at a time. `keep` is given each turn before it is answered."""

    def __init__(self, runtime: ChatRuntime, keep: Callable[[CognitiveTurnResult], None]) -> None:
        self._pipeline = CognitiveTurnPipeline(runtime)
        self._keep = keep
        # A later page comes from the same turn: played again, "those" would mean something else.
        self._recent: dict[tuple[str, bool], CognitiveTurnResult] = {}

    def describe(self, offset: Offset = 0) -> dict[str, Any]:
        """Call this first. Gives the kinds of thing in the data, each kind's fields with sample
        values, the query language, and `examples` of questions and queries that work on this data.
        """
        end, fields = offset + _FIELDS_ON_PAGE, self._description["fields"]
        shown = {field["relation"] for field in fields[offset:end]}
        relations = self._description["relations"]
        return self._description | {
            "relations": {name: count for name, count in relations.items() if name in shown},
            "fields": fields[offset:end],
            "total_fields": len(fields),
            "next_offset": end if end < len(fields) else None,
        }

    @cached_property
    def _description(self) -> dict[str, Any]:
        description = describe(self._pipeline.runtime)
        found = description.to_json()
        del found["queries"]
        links_first = sorted(found["fields"], key=lambda x: (not x["links_to"], x["kind"] or ""))
        return found | {
            "fields": [
                {key: value for key, value in field.items() if value}
                | {"path": hop_text(field["relation"])}
                for field in links_first
            ],
            "language": LANGUAGE,
            "examples": [example._asdict() for example in description.examples],
        }

    def ask(self, question: str, offset: Offset = 0, limit: Limit = _PAGE) -> Answer:
        """Ask one question in plain English, in the data's own words. "It" and "those" refer to
        the call before. Gives exact answers with the facts behind them, or a refusal.
        """
        return self._answer(lambda: page_of(self._turn(question, False, offset), offset, limit))

    def query(self, query: str, offset: Offset = 0, limit: Limit = _PAGE) -> Answer:
        """Run one query in the language that `describe` shows, such as
        every("host").where("size", ">", 10).count(). Gives exact answers with the facts behind
        them, or a refusal.
        """
        return self._answer(lambda: page_of(self._turn(query, True, offset), offset, limit))

    def why_not(self, name: str, query: str | None = None, question: str | None = None) -> Answer:
        """Say which condition or missing fact kept `name` out of the answers to a `query` or a
        `question`. With neither, it is about the last call to `ask` or `query`.
        """

        def explained() -> Answer:
            if query is not None and question is not None:
                raise InputError("give a query or a question, not both")
            if (text := question if query is None else query) is not None:
                turn = self._turn(text, query is not None, 0)
            elif self._recent:
                turn = next(reversed(self._recent.values()))
            else:
                raise InputError("nothing was asked yet; give a query or a question")
            cause = why_not(turn, name, [])
            return page_of(turn, 0, 0).model_copy(update={"surface": cause, "why_not": cause})

        return self._answer(explained)

    def _answer(self, work_out: Callable[[], Answer]) -> Answer:
        try:
            return work_out()
        except TeachingError as error:
            return invalid(str(error), MEND_TEACHING)
        except InputError as error:
            return invalid(str(error), MEND_ERROR)

    def _turn(self, text: str, is_query: bool, offset: int) -> CognitiveTurnResult:
        turn = self._recent.pop((text, is_query), None)
        if turn is None or not offset:
            if is_teaching(Words(text)):
                raise TeachingError(
                    "These tools are read-only: no fact can be taught or retracted."
                )
            turn = self._pipeline.run(parse_query(text) if is_query else text)
            self._keep(turn)
        self._recent[text, is_query] = turn
        if len(self._recent) > _TURNS_HELD:
            del self._recent[next(iter(self._recent))]
        return turn
