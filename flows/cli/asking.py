"""The conversation of one `fsc ask`: each turn is played, stored and shown as the options say."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from fsc import ChatRuntime, CognitiveTurnPipeline, CognitiveTurnResult, Query
from fsc.ratification.pack import Pack
from fsc.regions.limits import caller_limits
from fsc.reply.drawing import draw_walk
from fsc.reply.why_not import why_not

from .loading import keeper, load_runtime
from .output import print_json, say
from .turns import print_diagram, print_turn

Form = Literal["text", "json", "mermaid", "dot"]


@dataclass(frozen=True)
class Settings:
    facts: tuple[Path | str, ...]
    pack: Path | None
    read_options: dict[str, Any]
    as_query: bool
    path: str | None
    only: list[str] | None
    never: tuple[str, ...]
    form: Form
    explain: bool
    show_all: bool
    missing: str | None
    store: bool
    warehouse: Path | None


class Asking:
    """`taught` holds the turns that taught or retracted a fact."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.taught: list[CognitiveTurnResult] = []
        self._begin(*load_runtime(settings.facts, settings.pack, settings.read_options))

    def _begin(self, runtime: ChatRuntime, pack: Pack | None) -> None:
        self.runtime, self.pack = runtime, pack
        is_stored, warehouse = self.settings.store, self.settings.warehouse
        self._keep = keeper(warehouse, runtime, pack, "ask") if is_stored else None

    def reword(self, pack: Pack) -> None:
        """Go on with another pack. A stored run has one pack, so this starts another."""
        previous, taught, self.taught = self.runtime.previous, self.taught, []
        self._begin(ChatRuntime(self.runtime.knowledge.facts, pack), pack)
        pipeline = CognitiveTurnPipeline(self.runtime)
        for turn in taught:
            assert turn.amendment is not None and turn.ratification_outcome is not None
            self._record(pipeline.rerun(turn.prompt, turn.amendment, turn.ratification_outcome))
        self.runtime.previous = previous

    def play(self, prompt: str | Query, path: str | None = None) -> CognitiveTurnResult:
        only, never = self.settings.only, self.settings.never
        turn = CognitiveTurnPipeline(self.runtime).run(prompt, path=path, only=only, never=never)
        self._record(turn)
        return turn

    def _record(self, turn: CognitiveTurnResult) -> None:
        if self._keep is not None:
            self._keep(turn, only=self.settings.only, never=self.settings.never)
        if turn.amendment is not None and turn.refusal is None:
            self.taught.append(turn)

    def show(self, turn: CognitiveTurnResult, missing: str | None) -> None:
        """With what kept the name `missing` out, if one is given."""
        settings = self.settings
        cause = None if missing is None else self.why_not(turn, missing)
        if settings.form == "json":
            explained = {"explain": list(draw_walk(turn))} if settings.explain else {}
            print_json(turn.to_json() | explained | ({} if cause is None else {"why_not": cause}))
        elif settings.form == "text":
            print_turn(turn, explain=settings.explain, show_all=settings.show_all)
            if cause is not None:
                say(cause)
        else:
            print_diagram(turn, settings.form)

    def why_not(self, turn: CognitiveTurnResult, name: str) -> str:
        vocabulary, settings = turn.space.knowledge.vocabulary, self.settings
        return why_not(turn, name, caller_limits(vocabulary, settings.only, settings.never))
