"""A prompt cut into words, and the runs of words that are names."""

import re
from typing import Final

from ..errors import InputError, LimitError
from ..facts.vocabulary import Vocabulary, quoted

MAX_PROMPT_LENGTH: Final = 10_000
NEGATIONS: Final = frozenset(
    {"not", "never", "no", "none", "nothing", "neither", "nor", "cannot", "without", "except", "'t"}
    | set("dont doesnt didnt isnt arent wasnt werent hasnt havent".split())
)

_WORD: Final = re.compile(
    r"""
      (?<![^\s(]) \[ (?: [^\[\]] | \[[^\[\]]*\] )++ \] (?!\w)   # a name pinned by brackets
    | (?<![^\s(]) ["“] [^"“”]++ ["”] (?!\w)                     # or by double quotes
    | [^\W_]+
    | ['’][sStT] (?!\w)
    | [^\s_,] | ,(?!\s)        # a symbol is a word, so "C++" is never read as "C"
    """,
    re.VERBOSE,
)
_CLOSING: Final = "?.! \t\r\n"
_MAX_CLOSING_IN_NAME: Final = 12
_MAX_WORDS_IN_SEARCH: Final = 24  # a longer name is found where wording or a pin marks its ends
_ARTICLES: Final = ("the", "a", "an")
_PLAIN_FORMS: Final = {
    **dict.fromkeys(["who", "whom", "which"], "what"),
    **dict.fromkeys(["do", "did"], "does"),
    **dict.fromkeys(["are", "was", "were"], "is"),
    "an": "a",
}


def check_prompt(text: str) -> None:
    if len(text) > MAX_PROMPT_LENGTH:
        raise LimitError(
            f"the prompt has {len(text):,} characters; the limit is {MAX_PROMPT_LENGTH:,}"
        )
    if "\0" in text or (not text.isascii() and re.search(r"[\ud800-\udfff]", text)):
        raise InputError("the prompt holds a NUL character or bytes that are not text")


def plain_form(word: str) -> str:
    """One form for words that built-in wording does not tell apart, such as "is" and "are"."""
    return _PLAIN_FORMS.get(word, word)


class Mention:
    """Words `start` to `end` of a prompt, and the names they may mean: one, unless ambiguous."""

    def __init__(self, start: int, end: int, names: list[str], exact: bool) -> None:
        self.start = start
        self.end = end
        self.names = names
        self.exact = exact


class Words:
    """The words that count, in lower case.

    Filler is left out: closing punctuation, a comma before a space, "please" at either end.
    """

    def __init__(self, text: str) -> None:
        check_prompt(text)
        self.text = text
        self.words: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.pins: list[int] = []
        end = 0
        found: list[str] = _WORD.findall(text.rstrip(_CLOSING))
        for index, typed in enumerate(found):
            start = text.find(typed, end)
            end = start + len(typed)
            word = self._lowered(typed)
            if word == "please" and (index == 0 or index == len(found) - 1):
                continue
            if len(typed) > 2 and _opens_pin(ord(typed[0])):
                self.pins.append(len(self.words))
            self.words.append(word)
            self.starts.append(start)
            self.ends.append(end)

    def _lowered(self, typed: str) -> str:
        if typed == "A" and self._capitals_count():
            return typed  # as in "vitamin A": no article
        word = typed.lower()
        if len(word) == 2:
            word = word.replace("’", "'")
            if word == "'s" and len(self.words) == 1 and plain_form(self.words[0]) == "what":
                return "is"
        return word

    def _capitals_count(self) -> bool:
        return not (self.text.isupper() or self.text.istitle())

    def typed(self, start: int, end: int) -> str:
        """Words `start` to `end` as they were typed, less the marks that pin a name."""
        text = self.text[self.starts[start] : self.ends[end - 1]]
        return text[1:-1].strip() if self.is_pinned(start, end) else text

    def without(self, places: list[int]) -> list[str]:
        dropped = set(places)
        return [word for at, word in enumerate(self.words) if at not in dropped]

    def quote(self, places: list[int]) -> str:
        """The words at `places`, in order, as typed, with neighbours in one pair of quotes."""
        among = set(places)
        starts = [at for at in places if at - 1 not in among]
        ends = [at + 1 for at in places if at + 1 not in among]
        return ", ".join([quoted(self.typed(a, b)) for a, b in zip(starts, ends, strict=True)])

    def is_pinned(self, start: int, end: int) -> bool:
        return end == start + 1 and start in self.pins

    def has_pin_among(self, start: int, end: int) -> bool:
        return any(start <= pin < end for pin in self.pins)

    def after_article(self, start: int, end: int) -> int:
        """`start`, or the next word if that one is an article before others."""
        word = self.words[start]
        is_article = word in _ARTICLES or (word == "A" and start == 0)
        if not is_article or start + 1 == end or not self.text[self.ends[start]].isspace():
            return start
        is_in_title = start > 0 and self.text[self.starts[start]].isupper()  # "The Thing"
        return start if is_in_title and self._capitals_count() else start + 1

    def name_in(self, start: int, end: int, vocabulary: Vocabulary) -> Mention | None:
        """The name that fills words `start` to `end`, but for an article before it."""
        bare = self.after_article(start, end)
        whole = self.mention(start, end, vocabulary)
        if bare == start or (whole is not None and whole.exact):
            return whole
        rest = self.mention(bare, end, vocabulary)
        if rest is None:
            return whole
        if whole is None or rest.exact:
            return Mention(start, end, rest.names, rest.exact)
        return Mention(start, end, sorted({*whole.names, *rest.names}), False)

    def mention(self, start: int, end: int, vocabulary: Vocabulary) -> Mention | None:
        """The name that is just words `start` to `end`."""
        spellings = self._spellings(start, end)
        for spelling in spellings:
            names = vocabulary.find_exact(spelling)
            if names:
                return Mention(start, end, names, True)
        if end > start + 1 and self.has_pin_among(start, end):
            return None
        for spelling in spellings:
            names = vocabulary.find_folded(spelling)
            if names:
                return Mention(start, end, names, False)
        return None

    def _spellings(self, start: int, end: int) -> list[str]:
        """The run with and without the filler beside it: "D.C." and "__init__" need theirs."""
        text, first, last = self.text, self.starts[start], self.ends[end - 1]
        if self.is_pinned(start, end):
            return [text[first + 1 : last - 1].strip(), text[first:last]]
        reach = self.starts[end] if end < len(self.words) else len(text)
        spellings = []
        for stop in range(min(reach, last + _MAX_CLOSING_IN_NAME), last - 1, -1):
            if stop == last or not text[stop - 1].isspace():
                spellings.append(text[first:stop])
        opening = first
        while opening > 0 and text[opening - 1] == "_":
            opening -= 1
        if opening < first:
            return [text[opening:first] + spelling for spelling in spellings] + spellings
        return spellings

    def mentions(self, vocabulary: Vocabulary) -> list[Mention]:
        """Every name in the prompt, longest first; only the pinned ones if there are any."""
        spans = [(pin, pin + 1) for pin in self.pins] or self.spans(2 * vocabulary.longest)
        found = []
        for start, end in spans:
            mention = self.mention(start, end, vocabulary)
            if mention is not None:
                found.append(mention)
        return sorted(found, key=lambda mention: (mention.start - mention.end, not mention.exact))

    def spans(self, longest: int) -> list[tuple[int, int]]:
        """The runs of words that could be a name of at most `longest` characters."""
        count = len(self.words)
        spans = []
        for start in range(count):
            if self._is_glued(start):
                continue
            for end in range(start + 1, min(count, start + _MAX_WORDS_IN_SEARCH) + 1):
                is_long = self.ends[end - 1] - self.starts[start] > longest
                if is_long and not self.is_pinned(start, end):
                    break
                if not self._is_glued(end):
                    spans.append((start, end))
        return spans

    def whole_word(self, start: int, end: int) -> tuple[int, int]:
        """A run, with whatever is written on to it without a space: all of "left-pad"."""
        while start > 0 and self._is_joined(start):
            start -= 1
        while end < len(self.words) and self._is_joined(end) and self.words[end] != "'s":
            end += 1
        return start, end

    def _is_joined(self, index: int) -> bool:
        """Whether no space stands between word `index` and the one before it."""
        return not any(map(str.isspace, self.text[self.ends[index - 1] : self.starts[index]]))

    def _is_glued(self, index: int) -> bool:
        """Whether an underscore ties word `index` to the one before it."""
        if index == 0 or index == len(self.words):
            return False
        return self.text[self.ends[index - 1] : self.starts[index]] == "_"


def _opens_pin(code: int) -> bool:
    return code == ord("[") or code == ord('"') or code == ord("“")
