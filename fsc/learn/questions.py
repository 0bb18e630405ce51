"""The wordings that are common enough to list word for word, and the examples that they miss."""

from ..intent import Intent
from ..learned_reader import PathReader
from ..learned_terms import NAME
from ..pack import Question
from ..runtime import ChatRuntime
from ..templates import parts_of
from .graph import Graph
from .model import WELL_SUPPORTED, Lesson
from .search import agreement
from .wordings import Asked

_MIN_SUBJECTS = 3


def leaves_out(lesson: Lesson, reader: PathReader) -> bool:
    """What the wording's own answers show, or else what like wordings do."""
    if lesson.fit.kept != lesson.fit.left_out:
        return lesson.fit.left_out > lesson.fit.kept
    return reader.leaves_out(reader.sentence(lesson.wording.words), lesson.path)


def missed(lesson: Lesson, leave_out: bool, graph: Graph) -> list[Asked]:
    return [
        asked
        for asked in lesson.wording.asked
        if not agreement(graph.follow(asked.subject, lesson.path, leave_out)[0], asked.answers)
    ]


def question_for(
    lesson: Lesson, leave_out: bool, misses: int, reader: PathReader, unlearned: ChatRuntime
) -> Question | None:
    """None if the wording has too little support, or already means something else."""
    words, asked = lesson.wording.words, lesson.wording.asked
    if len({a.subject for a in asked}) - misses < _MIN_SUBJECTS or 3 * misses > len(asked):
        return None
    if len(asked) < WELL_SUPPORTED:
        reading = reader.read(words)
        if reading is None or reading.path != lesson.path:
            return None
    text, name = min(a.text for a in asked).strip(), words.index(NAME)
    if parts_of(text, False) != [words[:name], words[name + 1 :]]:
        return None
    path = "/".join(lesson.path)
    before = unlearned.read(asked[0].example.prompt)
    if isinstance(before, Intent) and before.doubt is None:
        if before.path.text != path:
            return None
        leave_out = before.excludes_subject
    return Question(text, path, leave_out)
