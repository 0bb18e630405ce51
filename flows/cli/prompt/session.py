"""What each line at the prompt does."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Final

from fsc import CognitiveTurnResult, InputError, Query, load_pack, parse_query
from fsc.ratification.teaching import is_teaching
from fsc.ratification.words import Words

from ..asking import Asking
from ..output import say
from ..turns import print_diagram, print_turn

QUERY_START: Final = re.compile(r"[(\s]*(name|every)\(")
_NEW_PACK: Final = Path("pack.toml")

# Each command, with its argument and what it does.
COMMANDS: Final = {
    ":describe": ("", "what the facts hold, and questions to try"),
    ":all": ("", "the last answer, with nothing cut"),
    ":explain": ("", "the last answer's walk and hash"),
    ":why-not": ("NAME", "what kept a name out of the last answer"),
    ":mermaid": ("", "the last answer's chains, as Mermaid"),
    ":dot": ("", "the same for Graphviz"),
    ":save": ("[PACK]", "teach the pack the suggestion that was just run; or just s"),
    ":keep": ("LANE", "watch the last question in a lane, which is made if need be"),
    ":help": ("", "this list"),
    ":quit": ("", "leave; or Ctrl-D"),
}
_SHORTHANDS: Final = {"s": ":save", "?": ":help", "help": ":help", ":q": ":quit"}
_SHORTHANDS.update(dict.fromkeys(("quit", "exit"), ":quit"))


class Session:
    """`last` is the last turn. `hint` says what can be typed next, if there is something."""

    def __init__(self, asking: Asking, is_typed: bool = False) -> None:
        self.asking = asking
        self._is_typed = is_typed
        self.last: CognitiveTurnResult | None = None
        self.hint = ""
        self.is_over = False
        self._pack_file = asking.settings.pack
        self._refused: CognitiveTurnResult | None = None  # whose suggestions are on offer
        self._chosen = 0

    def handle(self, line: str) -> None:
        """Raises `InputError` for a bad line, after which the session can go on."""
        self.hint = ""
        takes_names = self.asking.settings.path is not None  # and any word may be one
        line = line if takes_names else _SHORTHANDS.get(line, line)
        if line.startswith(":") and (not takes_names or line.split()[0] in COMMANDS):
            command, _, argument = line.partition(" ")
            self._obey(command, argument.strip())
        elif not takes_names and re.fullmatch("[0-9]", line):
            self._run_suggestion(int(line))
        else:
            self._ask(line)

    def _ask(self, line: str) -> None:
        settings = self.asking.settings
        if is_teaching(Words(line)):
            turn = self._play(line)
        elif settings.path is None and (settings.as_query or QUERY_START.match(line)):
            turn = self._play(parse_query(line))
        else:
            turn = self._play(line, settings.path)
        self._refused, self._chosen = turn if turn.suggestions else None, 0
        if self._refused and settings.path is None:
            self.hint = "Type a number to run that suggestion."

    def _play(self, prompt: str | Query, path: str | None = None) -> CognitiveTurnResult:
        runtime = self.asking.runtime
        previous = runtime.previous
        self.last = self.asking.play(prompt, path)
        if self._is_typed and runtime.previous is None:
            # Whoever sees a refusal and rewords a follow-up still means the last answer.
            runtime.previous = previous
        self.asking.show(self.last, self.asking.settings.missing)
        return self.last

    def _run_suggestion(self, number: int) -> None:
        refused = self._refused
        if refused is None or not 1 <= number <= len(refused.suggestions):
            raise InputError(f"there is no suggestion {number}")
        self._play(parse_query(refused.suggestions[number - 1]["query"]))
        self._chosen = number
        if refused.query is None and not QUERY_START.match(refused.prompt):
            self.hint = "If that is what you meant, type s to save it."

    def _obey(self, command: str, argument: str) -> None:
        if command not in COMMANDS:
            raise InputError(f"there is no command {command}; :help lists them")
        wanted = COMMANDS[command][0]
        if bool(argument) != bool(wanted) and not wanted.startswith("["):
            raise InputError(f"write it as {command} {wanted}".strip())
        actions: dict[str, Callable[[], None]] = {
            ":describe": self._describe,
            ":all": lambda: print_turn(self._last_turn(), show_all=True),
            ":explain": lambda: print_turn(self._last_turn(), explain=True),
            ":why-not": lambda: say(self.asking.why_not(self._last_turn(), argument)),
            ":mermaid": lambda: print_diagram(self._last_turn(), "mermaid"),
            ":dot": lambda: print_diagram(self._last_turn(), "dot"),
            ":save": lambda: self._save(_as_path(argument) if argument else None),
            ":keep": lambda: self._keep(_as_path(argument)),
            ":help": _print_help,
            ":quit": self._quit,
        }
        actions[command]()

    def _last_turn(self) -> CognitiveTurnResult:
        if self.last is None:
            raise InputError("ask a question first")
        return self.last

    def _quit(self) -> None:
        self.is_over = True

    def _describe(self) -> None:
        from fsc.description import describe

        from ..describe import print_description

        print_description(describe(self.asking.runtime), self.asking.pack)

    def _save(self, given: Path | None) -> None:
        from ..confirm import save_suggestion

        if self._refused is None or not self._chosen:
            raise InputError("run a suggestion first, by its number")
        file = given or self._pack_file or _NEW_PACK
        if self._pack_file is not None and file.resolve() != self._pack_file.resolve():
            raise InputError(f"the pack in use is {self._pack_file}, so save it there")
        if self._pack_file is None and file.exists():
            cause = "is not in use; start with it as --pack, or name a new one with :save PACK"
            raise InputError.at(file, None, cause)
        refused, facts = self._refused.played(), self.asking.runtime.knowledge.facts
        _, learned = save_suggestion(refused.prompt, self._chosen, facts, file, refused.previous)
        self.asking.reword(load_pack(file))
        for sentence in learned:
            say(f"Learned: {sentence}")
        say(f"Saved in {file}." + ("" if self._pack_file else " Next time, give it as --pack."))
        self._pack_file, self._refused = file, None

    def _keep(self, lane: Path) -> None:
        from .keeping import keep_in_lane

        say(keep_in_lane(self._last_turn(), lane, self.asking))


def _as_path(typed: str) -> Path:
    """No shell has taken off its quotes."""
    return Path(typed.strip("\"'")).expanduser()


def _print_help() -> None:
    say('Type a question, a query such as every("host").count(), or "Actually" and a fact.')
    say("Tab completes names, kinds and relations. A number runs that suggestion.")
    for command, (argument, meaning) in COMMANDS.items():
        say(f"  {f'{command} {argument}':15} {meaning}")
