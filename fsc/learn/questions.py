"""The wordings that are common enough to list word for word, and the examples that they miss."""

from ..pipeline import CognitiveTurnPipeline
from ..query.intent import Intent
from ..ratification.learned.reader import PathReader
from ..ratification.learned.terms import NAME
from ..ratification.pack import Question
from ..ratification.templates import parts_of
from ..runtime import ChatRuntime
from .graph import Graph
from .habits import WELL_SUPPORTED
from .model import Lesson, Model
from .search import agreement

_MIN_SUBJECTS = 3


def list_questions(
    model: Model, graph: Graph, unlearned: ChatRuntime
) -> tuple[list[Question], list[tuple[str, str]]]:
    """The questions, and the id of each example that is not explained, with the reason."""
    reader = PathReader(model.learned)
    questions, unexplained = [], []
    for lesson in model.lessons:
        asked, path = lesson.wording.asked, "/".join(lesson.path)
        if lesson.fault:
            unexplained += [(one.example.id, lesson.fault) for one in asked]
            continue
        leave_out = _leaves_out(lesson, reader)
        before = unlearned.read(asked[0].example.prompt)
        # Wording that needed no learning keeps its meaning, whatever the examples say.
        if isinstance(before, Intent) and before.doubt is None:
            question = before.question
            leave_out = question is not None and question.leave_out
            if question is None or question.path != path:
                meaning = str(before.query) if question is None else question.path
                unexplained += _overruled(lesson, meaning, unlearned)
                continue
        missed = [
            one.example.id
            for one in asked
            if not agreement(graph.follow(one.subject, lesson.path, leave_out)[0], one.answers)
        ]
        reason = f"its wording asks for {path}, which gives other answers"
        unexplained += [(name, reason) for name in missed]
        text = min(one.text for one in asked).strip()
        if _is_worth_listing(lesson, text, len(missed), reader):
            questions.append(Question(text, path, leave_out))
    return sorted(questions, key=lambda question: (question.path, question.text)), unexplained


def _leaves_out(lesson: Lesson, reader: PathReader) -> bool:
    """What the wording's own answers show, or else what like wordings do."""
    if lesson.fit.kept != lesson.fit.left_out and len(lesson.wording.asked) >= _MIN_SUBJECTS:
        return lesson.fit.left_out > lesson.fit.kept
    return reader.leaves_out(reader.sentence(lesson.wording.words), lesson.path)


def _overruled(lesson: Lesson, meaning: str, unlearned: ChatRuntime) -> list[tuple[str, str]]:
    pipeline = CognitiveTurnPipeline(unlearned)
    reason = f"its wording already means {meaning}, which gives other answers"
    return [
        (asked.example.id, reason)
        for asked in lesson.wording.asked
        if not agreement(set(pipeline.run(asked.example.prompt).answers), asked.answers)
    ]


def _is_worth_listing(lesson: Lesson, text: str, misses: int, reader: PathReader) -> bool:
    words, asked, _ = lesson.wording
    if len({one.subject for one in asked}) - misses < _MIN_SUBJECTS or 3 * misses > len(asked):
        return False
    if len(asked) < WELL_SUPPORTED:
        reading = reader.read(words)
        if reading is not None and reading.path != lesson.path:
            return False
    name = words.index(NAME)
    return parts_of(text, False) == [words[:name], words[name + 1 :]]
