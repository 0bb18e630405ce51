"""Wording with gaps for names, indexed by the words around the gaps."""

from ..query.intent import Action
from .words import Words, plain_form


class Template:
    """`before {} after`, or `before {} middle {} after`. The first gap is the subject."""

    def __init__(
        self, parts: list[list[str]], path: str, action: Action, rank: int, excludes_subject: bool
    ) -> None:
        self.before = parts[0]
        self.middle = parts[1] if len(parts) == 3 else None
        self.after = parts[-1]
        self.size = sum([len(part) for part in parts])
        self.path = path
        self.action: Action = action
        self.rank = rank
        self.excludes_subject = excludes_subject

    def gaps(self, words: list[str], start: int) -> list[tuple[int, int, int, int]]:
        """Each way to lay two gaps over `words`, as the start and end of both."""
        first, last = start + len(self.before), len(words) - len(self.after)
        middle = self.middle or []
        return [
            (first, at, at + len(middle), last)
            for at in range(first + 1, last - len(middle))
            if _stands_at(middle, words, at)
        ]


def parts_of(text: str, plain: bool) -> list[list[str]]:
    """The words between the `{}` of `text`, cut as a prompt's would be."""
    words = Words(text.replace("{}", " [_] "))
    parts: list[list[str]] = [[]]
    for word in words.words:
        if word == "[_]":
            parts.append([])
        else:
            parts[-1].append(plain_form(word) if plain else word)
    return parts


def _stands_at(part: list[str], words: list[str], at: int) -> bool:
    for offset, word in enumerate(part):  # noqa: SIM110 (a plain loop compiles well)
        if words[at + offset] != word:
            return False
    return True


class Templates:
    """A trie over the words before the first gap. Each node files its templates by last word."""

    def __init__(self) -> None:
        self.all: list[Template] = []
        self._next: dict[str, Templates] = {}
        self._by_last_word: dict[str, list[Template]] = {}

    def add(self, template: Template) -> None:
        self.all.append(template)
        node = self
        for word in template.before:
            if word not in node._next:
                node._next[word] = Templates()
            node = node._next[word]
        last = template.after[-1] if template.after else ""
        node._by_last_word.setdefault(last, []).append(template)

    def fitting(self, words: list[str], start: int) -> list[Template]:
        """The templates that open and close as `words[start:]` does, with room for a name."""
        found: list[Template] = []
        node = self
        for at in range(start, len(words)):
            if node._by_last_word:
                node._collect(words[-1], words, at, found)
                node._collect("", words, at, found)
            child = node._next.get(words[at])
            if child is None:
                break
            node = child
        return found

    def _collect(self, last: str, words: list[str], at: int, found: list[Template]) -> None:
        templates = self._by_last_word.get(last)
        if templates is not None:
            for template in templates:
                closing = len(words) - len(template.after)
                if closing > at and _stands_at(template.after, words, closing):
                    found.append(template)
