"""A pack: the wording of a domain, its transitive relations, and how its tables are read."""

from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Final

from ..errors import InputError
from ..facts.vocabulary import closest, did_you_mean, quoted
from ..readers.table_rules import TableRules
from .learned_wording import LearnedWording, NoOtherKeys
from .meanings import SENSES, Meaning
from .words import NEGATIONS, Words


@dataclass(frozen=True)
class RelationWording(NoOtherKeys):
    """A phrase is what stands between head and tail in a statement; an inverse one swaps them."""

    transitive: bool | None = None
    spellings: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)
    inverse_phrases: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Question(NoOtherKeys):
    """A whole question, with `{}` for the name."""

    text: str
    path: str
    exclude_subject: bool = False


@dataclass(frozen=True)
class ListedQuery(NoOtherKeys):
    """A whole question and its query. Both have slots, such as `{employer}`."""

    text: str
    query: str

    def __str__(self) -> str:
        return f'"{self.text}" asks for {self.query}, in just these words'


@dataclass(frozen=True)
class _Contents(NoOtherKeys):
    relations: dict[str, RelationWording] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    learned: LearnedWording | None = None
    tables: dict[str, TableRules] = field(default_factory=dict)
    meanings: list[Meaning] = field(default_factory=list)
    preferences: dict[str, int] = field(default_factory=dict)
    queries: list[ListedQuery] = field(default_factory=list)


@dataclass(frozen=True)
class Pack(_Contents):
    """`text` is the TOML that the rest was read from, and `file` names it in messages."""

    text: str = ""
    file: str = "pack"

    def error(self, key: str, cause: str) -> InputError:
        return InputError.at(self.file, None, f"{key}: {cause}")


BUILT_IN: Final = {
    "cause": RelationWording(True, ["causes"], ["causes", "is the cause of"]),
    "means": RelationWording(True, ["mean"], ["means"], ["is the meaning of"]),
    "precedes": RelationWording(
        True, ["precede"], ["precedes", "comes before"], ["follows", "comes after"]
    ),
    "part_of": RelationWording(True, ["is part of", "partof"], ["is part of"]),
    "is_a": RelationWording(
        True,
        ["isa", "is an", "kind of", "is kind of", "is a kind of", "subClassOf", "subclass of"],
        ["is a kind of", "is a type of"],
    ),
}
_KEYS: Final = [
    key
    for part in (_Contents, RelationWording, Question, ListedQuery, TableRules, Meaning)
    for key in part.__dataclass_fields__
]


def load_pack(file: str | PathLike[str]) -> Pack:
    """Read a `pack.toml`. A mistake in it raises an InputError that names the key."""
    from ..readers.text import read_text

    return parse_pack(read_text(file), str(file))


def parse_pack(text: str, file: str = "pack") -> Pack:
    pack = Pack(text=text, file=file)
    if not text:
        return pack
    import tomli
    from pydantic import TypeAdapter, ValidationError

    try:
        contents = TypeAdapter(_Contents).validate_python(tomli.loads(text))
    except tomli.TOMLDecodeError as error:
        raise InputError.at(file, error.lineno, f"not TOML: {error.msg}") from error
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"]
        if first["type"] == "unexpected_keyword_argument":
            cause = "unknown key." + did_you_mean(closest(str(first["loc"][-1]), _KEYS)[:1])
        raise pack.error(".".join(map(str, first["loc"])), cause) from error
    for index, word in enumerate(contents.words):
        if not word or "\0" in word:
            raise pack.error(f"words.{index}", "a word cannot be empty or hold a NUL character")
    for index, meaning in enumerate(contents.meanings):
        if fault := fault_in(meaning):
            raise pack.error(f"meanings.{index}", fault)
    return replace(pack, **vars(contents))


def fault_in(meaning: Meaning) -> str:
    """Why no pack may hold this meaning, whatever the facts. Empty if one may."""
    if len(meaning.senses()) != 1:
        return f"give exactly one of {', '.join(SENSES)}"
    words = [] if "\0" in meaning.words else Words(meaning.words).words
    if not words:
        return "words: it cannot be empty or hold a NUL character"
    if not (meaning.name or meaning.where or meaning.same_as or meaning.unclear):
        for word in words:
            if word in NEGATIONS or (word.isdigit() and (meaning.nothing or meaning.joins)):
                return f"{quoted(word)} changes what a question asks, so it cannot be passed over"
    return ""
