"""The `[[meanings]]` that go with a `[learned]` table, so that the parser has its words too."""

from collections import Counter
from dataclasses import replace

from ..errors import InputError
from ..ratification.gate import Proposal
from ..ratification.learned.cues import reverse
from ..ratification.learned.terms import Glossary
from ..ratification.learned_wording import LearnedWording
from ..ratification.lexicon.taught import Entry, Taught
from ..ratification.meanings import Meaning
from ..ratification.pack import Pack
from ..ratification.parser.search import Parser
from ..ratification.second_reading import SecondReader
from ..ratification.words import Words
from ..runtime import ChatRuntime
from .graph import Graph
from .habits import WELL_SUPPORTED
from .model import Lesson, Model
from .word_uses import key_of, word_uses

_MOST_CHECKED = 600  # wordings, the commonest first
_NEARLY_ALL = 0.95


def path_meanings(model: Model, graph: Graph, runtime: ChatRuntime) -> list[tuple[Meaning, str]]:
    """Each with a comment. `runtime` has the pack that is added to."""
    lessons = [lesson for lesson in model.lessons if not lesson.fault]
    lessons.sort(key=lambda lesson: -len(lesson.wording.asked))
    uses = word_uses(lessons, model.learned)
    glossary, plain = Glossary([*model.learned.words, *model.learned.cues]), model.learned.words
    general = {each for each in uses if each.noun and glossary.known(each.words) in plain}
    senses = Counter(map(key_of, uses))
    comments = {
        meaning: f"Learned from {count:,} examples."
        for meaning, count in uses.items()
        if count >= WELL_SUPPORTED and (meaning in general or senses[key_of(meaning)] == 1)
    }
    for meaning in _same_things([each for each in comments if each in general], graph):
        comments.setdefault(meaning, "In the facts, this leads to the same things.")
    parser = runtime.seed.parser(runtime.knowledge)
    meanings = [meaning for meaning in comments if _is_new(meaning, parser, runtime)]
    while wrong := _misleading(meanings, lessons[:_MOST_CHECKED], model.learned, runtime):
        meanings = [meaning for meaning in meanings if meaning not in wrong]
    meanings.sort(key=lambda meaning: (key_of(meaning), meaning.noun))
    return [(meaning, comments[meaning]) for meaning in meanings]


def _same_things(nouns: list[Meaning], graph: Graph) -> list[Meaning]:
    """If "songs" are what `^voice` leads to, so are the same things where `^year` leads to them."""
    by_word: dict[tuple[str, ...], list[Meaning]] = {}
    for noun in nouns:
        by_word.setdefault(key_of(noun), []).append(noun)
    found = []
    for own in by_word.values():
        things = set[str]().union(*[graph.ends(noun.noun) for noun in own])
        said = {noun.noun.removesuffix("+") for noun in own}
        for hop in sorted({*graph.names, *map(reverse, graph.names)} - said):
            ends = graph.ends(hop)
            if len(things.intersection(ends)) > _NEARLY_ALL * len(ends):
                found.append(replace(own[0], noun=hop))
    return found


def _is_new(meaning: Meaning, parser: Parser, runtime: ChatRuntime) -> bool:
    """Whether the parser can take it, and has no such word from a relation or from the pack."""
    try:
        entry = Entry(meaning, parser.taught.senses)
    except InputError:
        return False
    words = Words(meaning.words.removeprefix("is "))
    own = {claim.sense.category for claim in entry.claims(words.words, 0)}
    known = parser.lattice(words, runtime.knowledge).starting[0]
    has_sense = any(known.get(category) for category in own & {"verb", "role"})
    return not (has_sense or parser.taught.claims(words.words))


def _misleading(
    meanings: list[Meaning], lessons: list[Lesson], learned: LearnedWording, runtime: ChatRuntime
) -> set[Meaning]:
    """Those with which the parser answers an example's question by another path than its own."""
    knowledge = runtime.knowledge
    lexicon = runtime.seed.parser(knowledge).lexicon
    taught = Taught(Pack(meanings=meanings), lexicon, knowledge)
    reader = SecondReader(Parser(lexicon, taught), learned)
    wrong: set[Meaning] = set()
    for wording, path, _, _ in lessons if meanings else []:
        words = Words(wording.asked[0].example.prompt)
        read = reader.propose(words, knowledge, None, runtime.gives)
        if not isinstance(read, Proposal) or (
            read.question and read.question.path == "/".join(path)
        ):
            continue
        given = runtime.gives(read.query)
        if given and given != wording.asked[0].answers:
            used = {(claim.start, claim.sense) for claim in read.claims}
            wrong.update(
                entry.meaning
                for at, word in enumerate(words.words)
                for entry in taught.entries(word)
                if any((at, claim.sense) in used for claim in entry.claims(words.words, at))
            )
    return wrong
