"""Remember how the words around a name were read, so that the next name needs no search.

This only saves time. A frame is used just where the parser would give the same query: on plain
triples, for an exact name that holds no wording, and that no longer name could overlap.
"""

import re
from typing import Final

from ..facts.folding import fold
from ..facts.knowledge import Knowledge
from ..query.intent import Intent, PathQuestion, path_query, path_question
from .gate import Proposal
from .parser.search import Parser
from .words import Words

_MOST_FRAMES: Final = 200
_MOST_NAMES_JUDGED: Final = 100_000
_NAMES_PER_PROMPT: Final = 2_000  # looking through this many costs about as much as one search
_PLAIN_NAME: Final = re.compile(r"[^\W_](?:[\w -]*[^\W_])?")
_FRAMING: Final = frozenset(
    {"what", "who", "be", "do", "have", "verb", "role", "preposition", "particle", "article"}
)


class Frame:
    """`before`, a name, then `after`; or with `middle` and a second name before `after`."""

    def __init__(self, parts: list[str], question: PathQuestion, proposal: Proposal) -> None:
        self.before = parts[0]
        self.middle = parts[1] if len(parts) == 3 else ""
        self.after = parts[-1]
        self.path = question.path
        self.rivals = [each.path for each in map(path_question, proposal.rivals) if each]
        self.sorts: list[str] = []
        # Words with which a name may not open or close, as a longer one would then fit too.
        self.overlapping: set[str] = set()

    def names_in(self, text: str) -> list[str]:
        if not (text.startswith(self.before) and text.endswith(self.after)):
            return []
        gap = text[len(self.before) : len(text) - len(self.after)]
        names = gap.split(self.middle) if self.middle else [gap]
        return names if len(names) == len(self.sorts) else []


class Frames:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._schema = parser.lexicon.graph.schema
        self._by_first_word: dict[str, list[Frame]] = {}
        self._seen: set[tuple[str, ...]] = set()
        self._ends: dict[str, list[str]] = {}
        self._searches = 0

    def recall(self, words: Words, knowledge: Knowledge) -> Intent | None:
        if not words.words or knowledge.vocabulary.is_taught():
            return None
        for frame in self._by_first_word.get(words.words[0], []):
            names = frame.names_in(words.text)
            if names and self._fit(names, frame, knowledge):
                target = names[1] if len(names) == 2 else None
                intent = Intent(path_query(names[0], frame.path, target, False), words.words)
                if frame.rivals:
                    intent.rivals = [path_query(names[0], p, target, False) for p in frame.rivals]
                return intent
        return None

    def _fit(self, names: list[str], frame: Frame, knowledge: Knowledge) -> bool:
        for at, name in enumerate(names):
            ends = self._ends.get(name)
            if ends is None:
                ends = self._judged(name, knowledge)
            if not ends or ends[0] in frame.overlapping or ends[1] in frame.overlapping:
                return False
            if ends[2] != frame.sorts[at]:
                return False
        return True

    def _judged(self, name: str, knowledge: Knowledge) -> list[str]:
        """A plain name's first and last words and its sort; for any other text, nothing."""
        facts = knowledge.facts
        if not knowledge.vocabulary.has(name):
            return []
        if len(self._ends) == _MOST_NAMES_JUDGED:
            self._ends.clear()
        is_plain = _PLAIN_NAME.fullmatch(name) is not None and not facts.aliases.under(name)
        is_plain = is_plain and not facts.hints.like(fold(name))
        parts = re.split("[ -]", fold(name))
        is_usable = is_plain and not self._parser.holds_wording(Words(name).words)
        self._ends[name] = [parts[0], parts[-1], self._schema.sort_of(name)] if is_usable else []
        return self._ends[name]

    def remember(self, proposal: Proposal, words: Words, knowledge: Knowledge) -> None:
        """Keep the frame of a question about one name and one path, if it had no equal."""
        question, facts = proposal.question, knowledge.facts
        self._searches += 1
        is_due = self._searches * _NAMES_PER_PROMPT > facts.store.names.count()
        if question is None or not is_due or len(self._seen) == _MOST_FRAMES:
            return
        if proposal.notes or proposal.was_tied or knowledge.vocabulary.is_taught():
            return
        names = [question.subject] + ([] if question.target is None else [question.target])
        parts = _around(names, proposal, words)
        if not parts or tuple(parts) in self._seen:
            return
        judged = [self._judged(name, knowledge) for name in names]
        frame = Frame(parts, question, proposal)
        others = [fold(name) for name in [*knowledge.vocabulary.tokens.all_names(), *facts.aliases]]
        frame.overlapping = _overlapping(parts, others)
        frame.sorts = [ends[2] for ends in judged if ends]
        if len(frame.sorts) == len(names) and self._fit(names, frame, knowledge):
            self._seen.add(tuple(parts))
            self._by_first_word.setdefault(words.words[0], []).append(frame)


def _around(names: list[str], proposal: Proposal, words: Words) -> list[str]:
    """The prompt's text around its names, if they are typed exactly and all else is wording."""
    parts, reached = [], 0
    typed = []
    for claim in proposal.claims:
        if claim.sense.category == "name":
            parts.append(words.text[reached : words.starts[claim.start]])
            reached = words.ends[claim.end - 1]
            typed.append(words.text[words.starts[claim.start] : reached])
        elif claim.sense.category not in _FRAMING:
            return []
    parts.append(words.text[reached:])
    is_spaced = all(part.endswith(" ") for part in parts[:-1]) and parts[-1][:1] in ("", " ", "?")
    has_lower_case = any(word.islower() for word in " ".join(parts).split())
    is_apart = len(parts) == 2 or (parts[1].startswith(" ") and bool(parts[1].strip()))
    return parts if typed == names and is_spaced and has_lower_case and is_apart else []


def _overlapping(parts: list[str], names: list[str]) -> set[str]:
    """Words of each name that opens or closes with some of a frame's words, or spans them."""
    leads = [fold(part).split() for part in parts[:-1]]
    openings = tuple([" ".join(lead[at:]) + " " for lead in leads for at in range(len(lead))])
    trails = [re.findall(r" ?\w+| ?\S", part.lower()) for part in parts[1:]]
    closings = tuple(["".join(each[: at + 1]) for each in trails for at in range(len(each))])
    middle = f" {fold(parts[1])} " if len(parts) == 3 else ""
    found: set[str] = set()
    for name in names:
        if middle and middle in name:
            found.update(re.findall(r"[^\W_]+", name.rpartition(middle)[0]))
        if name.startswith(openings) or name.endswith(closings):
            found.update(re.findall(r"[^\W_]+", name))
    return found
